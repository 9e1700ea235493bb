// Cuts a particle's outline from its quad, and shades it between its dark and bright colours.

uniform sampler2D depths;
uniform float depth_slope, depth_constant;

in vec4 place;
flat in vec4 bright_and_opacity;
flat in vec4 dark_and_cover;
flat in vec4 shape_seed_sharpness_age;

out vec4 pixel;

// Smooth, from 0 to 1.
float billow(vec2 at) {
  vec2 cell = floor(at);
  vec2 within = at - cell;
  within *= within * (3.0 - 2.0 * within);
  vec4 hash = fract((cell.x + vec4(0, 1, 0, 1)) * 0.1731 + (cell.y + vec4(0, 0, 1, 1)) * 0.3197);
  hash = fract(hash * (hash * 97.3 + 31.7));
  vec2 rows = mix(hash.xz, hash.yw, within.x);
  return mix(rows.x, rows.y, within.y);
}

// From 0 where the sprite meets something solid, to 1 where that is a radius behind it.
float softness() {
  float solid = depth_constant / (2.0 * texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r - 1.0 - depth_slope);
  return smoothstep(0.0, 1.0, (solid - 1.0 / gl_FragCoord.w) / place.z);
}

void main() {
  int shape = int(shape_seed_sharpness_age.x);
  float seed = shape_seed_sharpness_age.y;
  float age = shape_seed_sharpness_age.w;
  vec2 at = place.xy;
  float disc = 1.0 - dot(at, at);
  vec2 field = at * 1.7 + 61.0 * seed + vec2(0.0, shape == puff ? 0.9 * age : 0.0);
  float noise = billow(field);

  float alpha, light;
  if (shape == puff) {
#if !FAST
    noise = 0.58 * noise + 0.28 * billow(2.3 * field + noise) + 0.14 * billow(5.1 * field - age);
#endif
    // It frays as it ages.
    float body = max(disc, 0.0);
    alpha = min(2.0 * body, 1.0) * smoothstep(0.0, 1.0, body * (1.9 * noise + 0.1) - 0.15 * age);
    light = 0.5 + 0.5 * place.w + 0.7 * (noise - 0.5);
  } else if (shape == streak) {
    float core = max(1.0 - abs(at.x) / (0.75 + 0.25 * at.y), 0.0);
    alpha = min(1.7 * core, 1.0) * min(0.6 + 0.6 * at.y, 1.0) * min(6.0 - 6.0 * at.y, 1.0);
    light = 1.9 * core - 0.6 + 0.3 * at.y;
  } else if (shape == flash) {
    light = max(disc, 0.0);
    light *= light * light;
    alpha = light;
    light *= light;
  } else {
    // How far inside the outline it is, in half widths.
    float inside = 0.5 * disc;
    light = 0.5 + 0.6 * place.w;
    if (shape == sliver) {
      inside = min(1.0, 1.15 * min((1.0 - at.y) * (0.5 + seed), 3.0 + 3.0 * at.y)) - abs(at.x + 0.5 * (noise - 0.5));
      light = 0.6 + at.x;
    } else if (shape == leaf) {
      inside = (1.0 - at.y * at.y) * (0.92 - 0.3 * at.y) - abs(at.x);
      light = at.x > 0.0 ? 1.0 : 0.3 - 0.5 * at.x;
    } else if (shape == glint || shape == flake) {
      inside = min(0.45 - 0.45 * at.y - abs(at.x) * 0.9 + (shape == flake ? 0.6 * noise : 0.0), 0.7 + at.y + (seed - 0.5) * at.x);
      inside = min(inside, 1.0 - max(abs(at.x), at.y));
      light = shape == glint ? 1.2 - 2.0 * inside : 1.0;
    } else if (shape == clod) {
      inside -= 0.35 * noise;
      light += 0.5 * (0.5 - noise);
    }
    alpha = clamp(inside * shape_seed_sharpness_age.z + 0.5, 0.0, 1.0);
  }
  if (shape >= flash) alpha *= softness();
  alpha = clamp(alpha, 0.0, 1.0) * bright_and_opacity.a;
  if (alpha < 0.003) discard;
  pixel = vec4(mix(dark_and_cover.rgb, bright_and_opacity.rgb, clamp(light, 0.0, 1.0)), dark_and_cover.a) * alpha;
}
