// Places a particle's quad, and lights it once for all its pixels.

layout(location = 0) in vec4 centre_and_size;
layout(location = 1) in vec4 trail_and_shape;  // The trail is the way that it has just come.
layout(location = 2) in vec4 colour_and_opacity;
layout(location = 3) in vec4 age_angle_seed_rest;  // Age and rest run from 0 to 1.

uniform mat4 to_clip;
uniform float pixel_angle;

out vec4 place;  // Across and along the quad from -1 to 1, then its radius, then its sunny side.
flat out vec4 bright_and_opacity;
flat out vec4 dark_and_cover;  // Cover is how much of the background it hides: light hides little.
flat out vec4 shape_seed_sharpness_age;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  int shape = int(trail_and_shape.w);
  vec3 centre = centre_and_size.xyz;
  float radius = 0.5 * centre_and_size.w;
  vec3 colour = colour_and_opacity.rgb;
  float opacity = colour_and_opacity.a;
  float age = age_angle_seed_rest.x, angle = age_angle_seed_rest.y, seed = age_angle_seed_rest.z;
  float rest = age_angle_seed_rest.w;

  float range = distance(eye, centre);
  vec3 to_eye = (eye - centre) / range;
  float pixel = pixel_angle * range;
  vec3 right = normalize(vec3(to_clip[0][0], to_clip[1][0], to_clip[2][0]));
  vec3 above = normalize(cross(to_eye, right));
  right = cross(above, to_eye);
  vec2 turn = vec2(cos(angle), sin(angle));
  vec3 along = turn.x * above + turn.y * right;
  vec3 across = turn.x * right - turn.y * above;
  vec2 extent = vec2(radius);

  if (shape != puff) centre.y += shape == clod ? 0.4 * radius : 0.004 + 0.2 * radius * rest;
  // A puff is partly in any shadow, so it looks from its upper half and over a wider disc.
  vec3 probe = centre + sun * (0.03 + 0.005 * reach) + vec3(0.0, shape == puff ? 0.4 * radius : 0.0, 0.0);
  float sunlit = lit_share(sun_shadow, (to_sun_shadow * vec4(probe, 1.0)).xyz, 0.5 * radius / reach, 0.0, FAST != 0 ? 2 : 6);
  vec3 skylight = ambient(vec3(0.0, 0.3, 0.0));
  vec3 bright = colour * (skylight + 0.75 * sunlight * sunlit);
  vec3 dark = colour * skylight * 0.6;
  float cover = 1.0;

  if (shape <= flake) {
    float yaw = 40.0 * seed + 0.31 * angle;
    vec3 level = vec3(cos(yaw), 0.0, sin(yaw));
    vec3 side = vec3(-level.z, 0.0, level.x);
    // It pitches and rolls in the air, and lies nearly flat. A leaf rocks more than it turns over.
    float pitch = (shape == leaf ? 0.9 : 1.5) * sin(0.63 * angle) * (1.0 - 0.88 * rest);
    float roll = mix(asin(turn.y) * (shape == leaf ? 0.8 : 1.0), 0.3 * turn.y, rest);
    along = cos(pitch) * level + vec3(0.0, sin(pitch), 0.0);
    across = cos(roll) * side + sin(roll) * cross(side, along);
    vec3 normal = cross(along, across);
    normal *= sign(dot(normal, to_eye));
    float facing = dot(normal, sun);
    // Leaves and flakes are thin enough to glow from behind.
    float lit = max(facing, (shape == sliver ? -0.15 : -0.6) * facing);
    bright = colour * (ambient(0.6 * normal) + sunlight * sunlit * (0.1 + 0.8 * lit));
    dark = 0.62 * bright;
    extent.x *= shape == sliver ? 0.1 + 0.1 * fract(7.0 * seed) : shape == leaf ? 0.62 : 0.8;
    // A sliver has thickness, so it never turns edge on.
    if (shape == sliver) across = normalize(mix(cross(along, to_eye), side, 0.001) + 0.001 * across);
    if (shape == glint) {
      float gleam = sunlit * pow(abs(dot(normal, normalize(sun + to_eye))), 24.0);
      float grazing = 1.0 - dot(normal, to_eye);
      bright = colour * (0.3 + 0.9 * grazing) * (0.5 + 0.8 * sunlit) + 5.0 * sunlight * gleam;
      dark = 0.4 * bright;
      extent *= 1.0 + 0.5 * gleam;
      cover = 0.8;
    }
  } else if (shape == droplet || shape == streak) {
    vec3 trail = trail_and_shape.xyz;
    vec3 seen = trail - to_eye * dot(trail, to_eye);
    across = normalize(cross(seen + 1e-5 * above, to_eye));
    vec3 half_length = 0.5 * trail + cross(to_eye, across) * max(radius, pixel);
    centre -= 0.5 * trail;
    extent.y = length(half_length);
    along = half_length / extent.y;
    dark = mix(dark, bright, 0.45);
    if (shape == streak) {
      // The film turns the hottest white, and they redden as they cool. The quad has room for a halo.
      float heat = (1.0 - age) * (0.75 + 0.25 * sin(40.0 * age + 90.0 * seed));
      bright = colour * (0.7 + 13.0 * heat * heat * heat) * vec3(1.0, 0.45 + 0.55 * heat, 0.2 + 0.8 * heat);
      dark = colour * vec3(1.6, 0.6, 0.25) * (0.5 + heat);
      extent.x = max(2.4 * radius, 1.3 * pixel);
      opacity *= sqrt(2.4 * radius / extent.x);
      cover = 0.6;
    }
  } else if (shape == flash) {
    bright = 5.0 * colour;
    dark = colour * vec3(1.0, 0.6, 0.3);
    cover = 0.15;
    centre += to_eye * min(0.5 * radius, 0.5 * range);
  } else if (shape == puff) {
    float against_sun = pow(0.5 - 0.5 * dot(to_eye, sun), 3.0);
    vec3 direct = sunlight * mix(0.2, 1.0, sunlit);
    bright = colour * (skylight + direct * (0.62 + 0.3 * against_sun));
    dark = colour * (0.85 * skylight + direct * (0.16 + 0.3 * against_sun));
    // One that reaches the eye would fill the picture.
    opacity *= FAST != 0 ? smoothstep(2.5, 4.5, range / radius) : smoothstep(1.2, 3.0, range / radius);
    // The faintest are also the largest.
    if (FAST != 0) opacity -= 0.05;
    // It is drawn at its near side, and thins where something lies within it.
    centre += to_eye * 0.35 * radius;
  }

  // What is thinner than a pixel would flicker, so it is drawn wider and fainter.
  vec2 drawn = max(extent, 0.9 * pixel);
  opacity *= sqrt(extent.x * extent.y / (drawn.x * drawn.y));
  vec3 out_of_centre = corner.x * drawn.x * across + corner.y * drawn.y * along;
  vec3 point = centre + out_of_centre;
  if (shape != puff && shape != flash) point.y = max(point.y, 0.002);

  float haze = 1.0 - exp(-0.004 * range);
  const vec3 air = vec3(0.14, 0.17, 0.18);
  place = vec4(corner, drawn.y, dot(out_of_centre, normalize(sun + vec3(0.0, 0.5, 0.0))) / drawn.y);
  bright_and_opacity = vec4(film(mix(bright, air, haze)), opacity);
  dark_and_cover = vec4(film(mix(dark, air, haze)), cover);
  shape_seed_sharpness_age = vec4(shape, seed, drawn.x / pixel, age);
  gl_Position = opacity > 0.004 ? to_clip * vec4(point, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
