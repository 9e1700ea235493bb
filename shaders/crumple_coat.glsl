// Crumple: paint wear and dirt over any material, in the fragment stage. It follows the common
// include, needs no texture coordinates and reads no texture.

#ifndef CRUMPLE_COAT_INCLUDED
#define CRUMPLE_COAT_INCLUDED

// What a game's material hands in, and gets back. Colours are linear.
struct CrumpleMaterial {
  vec3 colour;
  float metallic;
  float roughness;
  float clear_coat;
  float opacity;  // Dirt makes glass opaque.
  float glow;     // Multiplies emission: dirt dims a lamp.
  vec3 slope;     // Of the bumps that the coat adds, in body space. See crumple_bumped.
};

// The raw masks, for a game's own look. Each is the share of the pixel that is covered.
struct CrumpleWear {
  float primer;  // Chipped at least to the primer.
  float metal;   // Chipped right through.
  float scratch;
  float crack;
};

struct CrumpleDirt {
  float dust;
  float mud;
  float snow;
  float wet;
  float drops;  // Beads and runs of water.
  float shade;  // From -1 to 1: the mud's and the snow's own mottling.
  vec3 slope;
};

// The size of a pixel on the surface, in m. It takes derivatives, so call it outside branches.
float crumple_footprint(vec3 rest) { return 0.5 * (length(dFdx(rest)) + length(dFdy(rest))); }

vec3 crumple_bumped(vec3 normal, vec3 slope) {
  return normalize(normal - (slope - normal * dot(slope, normal)));
}

vec4 crumple_randoms(uvec4 x) {
  x = (x ^ (x >> 15u)) * 0x2c1b3c6du;
  x = (x ^ (x >> 13u)) * 0x297a2d39u;
  return vec4(x >> 16u) / 65535.0;
}

vec4 crumple_cell_randoms(vec3 cell) {
  uvec3 c = uvec3(ivec3(cell));
  return crumple_randoms((c.x * 73856093u + c.y * 19349663u + c.z * 83492791u) + uvec4(0u, 0x9e3779b9u, 0x3c6ef372u, 0xdaa66d2bu));
}

// Smooth noise with a deviation of about 1 in w, and its gradient in xyz.
vec4 crumple_noise(vec3 place) {
  vec3 cell = floor(place);
  vec3 f = place - cell;
  uvec3 c = uvec3(ivec3(cell));
  uvec4 corners = c.x * 73856093u + c.y * 19349663u + c.z * 83492791u + uvec4(0u, 73856093u, 19349663u, 93205756u);
  vec4 near = crumple_randoms(corners);
  vec4 far = crumple_randoms(corners + 83492791u);
  vec3 t = f * f * (3.0 - 2.0 * f);
  vec4 z = mix(near, far, t.z);
  vec2 y = mix(z.xy, z.zw, t.y);
  vec2 along_z = mix(far.xy - near.xy, far.zw - near.zw, t.y);
  vec3 gradient = vec3(y.y - y.x, mix(z.z - z.x, z.w - z.y, t.x), mix(along_z.x, along_z.y, t.x));
  return 5.4 * vec4(gradient * 6.0 * f * (1.0 - f), mix(y.x, y.y, t.x) - 0.5);
}

// A sum of noises. Those too fine for the pixel are left out, and counted as blur.
struct CrumplePattern {
  vec4 sum;
  float blur;  // The variance that was left out.
};

void crumple_add(inout CrumplePattern pattern, vec3 rest, vec3 per_metre, float weight, float footprint) {
  // Turned off the axes, along which a car's panels would show the noise's cells.
  const mat3 turn = mat3(0.8, 0.36, -0.48, -0.6, 0.48, -0.64, 0.0, 0.8, 0.6);
  float seen = 1.0 - smoothstep(0.3, 0.9, footprint * max(per_metre.x, max(per_metre.y, per_metre.z)));
  vec4 noise = crumple_noise(CRUMPLE_MUL(turn, rest * per_metre));
  pattern.sum += weight * seen * vec4(CRUMPLE_MUL(noise.xyz, turn) * per_metre, noise.w);
  pattern.blur += weight * weight * (1.0 - seen * seen);
}

// Covers about `amount` of the surface, where a pattern with a deviation of 1 is highest.
float crumple_cover(float amount, CrumplePattern pattern, float softness, float footprint) {
  float share = clamp(amount, 1e-4, 0.9999);
  float level = pattern.sum.w + log(share / (1.0 - share)) / 1.7;
  float edge = 0.33 * footprint * length(pattern.sum.xyz);
  float spread = sqrt(pattern.blur + softness * softness + edge * edge);
  return smoothstep(0.0, 0.01, amount) / (1.0 + exp(clamp(-1.7 * level / spread, -20.0, 20.0)));
}

// The two body axes that lie most nearly in a surface. On a side or an end, the second is up.
mat2x3 crumple_axes(vec3 normal) {
  vec3 n = abs(normal);
  if (n.y > max(n.x, n.z)) return mat2x3(0.0, 0.0, 1.0, 1.0, 0.0, 0.0);
  return n.x > n.z ? mat2x3(0.0, 0.0, 1.0, 0.0, 1.0, 0.0) : mat2x3(1.0, 0.0, 0.0, 0.0, 1.0, 0.0);
}

// Tapering lines along x, in lanes. `density` is the share of the places that have one.
float crumple_lines(vec2 place, float lanes, float span, float density, float footprint) {
  float lane = floor(place.y * lanes);
  float along = place.x / span + 7.0 * fract(lane * 0.618);
  vec4 random = crumple_cell_randoms(vec3(floor(along), lane, lanes));
  float t = 2.0 * fract(along) - 1.0;
  float middle = 0.5 + 0.2 * (random.y - 0.5) + 0.3 * (random.z - 0.5) * t + 0.04 * sin(5.0 * t + 6.0 * random.w);
  float half_width = (0.05 + 0.13 * random.w) * (1.0 - t * t) * (0.8 + 0.2 * sin(t * 31.0 * (0.5 + random.y)));
  float offset = place.y * lanes - lane - middle;
  float pixel = max(0.5 * footprint * lanes, 1e-3);
  float stroke = max(min(offset + pixel, half_width) - max(offset - pixel, -half_width), 0.0) / (2.0 * pixel);
  return mix(stroke * smoothstep(random.x, random.x + 0.08, density), 0.125 * min(density, 1.0), smoothstep(0.2, 0.5, pixel));
}

// x is the cover of scratches at an angle, and y a streaky pattern for the chips among them.
vec2 crumple_family(vec2 place, float angle, float density, float footprint) {
  vec2 way = vec2(cos(angle), sin(angle));
  place = vec2(dot(place, way), place.y * way.x - place.x * way.y) + 3.0 * angle;
  float cover = 0.7 * crumple_lines(place, 190.0, 0.22, density, footprint) +
                crumple_lines(place, 75.0, 0.5, 0.8 * density, footprint) +
                crumple_lines(place, 28.0, 0.95, 0.55 * density, footprint);
  float streaks = crumple_noise(vec3(place * vec2(1.1, 9.0), 0.23)).w * 0.5 +
                  crumple_noise(vec3(place * vec2(1.9, 34.0), 3.23)).w * 0.62 * (1.0 - smoothstep(0.3, 0.9, footprint * 34.0)) +
                  crumple_noise(vec3(place * vec2(4.5, 110.0), 7.23)).w * 0.55 * (1.0 - smoothstep(0.3, 0.9, footprint * 110.0));
  return vec2(cover, streaks);
}

// `rest` and `normal` are the undented ones. `ridge` is CrumpleSurface.ridge, or 0.
// `footprint` is crumple_footprint(rest).
CrumpleWear crumple_wear(CrumpleCoat coat, vec3 rest, vec3 normal, float ridge, float footprint) {
  CrumpleWear wear = CrumpleWear(0.0, 0.0, 0.0, 0.0);
  float cover = coat.along.x + coat.along.y + coat.along.z;
  if (coat.wear + cover < 0.0005 && coat.travel < 0.03) return wear;

  CrumplePattern chips = CrumplePattern(vec4(0.0), 0.0);
  crumple_add(chips, rest, vec3(8.0), 0.55, footprint);
  crumple_add(chips, rest, vec3(36.0), 0.7, footprint);
  crumple_add(chips, rest, vec3(110.0), 0.42, footprint);

  if (cover > 0.0002) {
    // Lines that followed the direction from pixel to pixel would swirl. So there are twelve
    // families of straight ones, and the two nearest to the direction share the cover.
    mat2x3 axes = crumple_axes(normal);
    mat3 tensor = mat3(coat.along.x, coat.between.x, coat.between.z, coat.between.x, coat.along.y,
                       coat.between.y, coat.between.z, coat.between.y, coat.along.z);
    mat2 seen = CRUMPLE_MUL(CRUMPLE_MUL(transpose(axes), tensor), axes);
    vec2 lean = vec2(seen[0][0] - seen[1][1], 2.0 * seen[0][1]);
    float in_plane = max(seen[0][0] + seen[1][1], 0.0);
    float crossing = max(0.5 * (in_plane - length(lean)), 0.0);
    const float step_angle = 3.14159265 / 12.0;
    float family = 0.5 * atan(lean.y, lean.x + 1e-9) / step_angle;
    float first = floor(family);
    float share = smoothstep(0.15, 0.85, family - first);
    vec2 place = CRUMPLE_MUL(rest, axes);
    vec3 densities = sqrt(vec3((in_plane - crossing) * vec2(1.0 - share, share), crossing) / 0.36) * 1.45;
    vec2 low = crumple_family(place, mod(first, 12.0) * step_angle, densities.x, footprint);
    vec2 high = crumple_family(place, mod(first + 1.0, 12.0) * step_angle, densities.y, footprint);
    wear.scratch = low.x + high.x;
    if (crossing > 0.001) wear.scratch += crumple_family(place, mod(first + 6.0, 12.0) * step_angle, densities.z, footprint).x;
    wear.scratch = min(wear.scratch, 1.0);

    float dragged = 0.975 * smoothstep(0.0, 0.008, in_plane);
    float kept = sqrt(1.0 - dragged * dragged);
    chips.sum = chips.sum * kept + vec4(0.0, 25.0, 0.0, low.y * sqrt(1.0 - share) + high.y * sqrt(share)) * dragged;
    chips.blur = chips.blur * kept * kept + dragged * dragged * dot(vec2(0.38, 0.3), smoothstep(0.3, 0.9, footprint * vec2(34.0, 110.0)));
  }

  // Paint comes off the crests of folds first.
  float amount = coat.wear * (1.0 + 6.0 * ridge);
  wear.primer = crumple_cover(amount, chips, 0.02, footprint);
  wear.metal = crumple_cover(0.5 * amount, chips, 0.02, footprint);

  float cracked = smoothstep(0.03, 0.12, coat.travel) * smoothstep(-0.4, 0.7, chips.sum.w + 2.0 * ridge);
  if (cracked > 0.0) {
    vec4 fold = crumple_fold(rest.yzx * 6.0);
    float gap = abs(fold.w) / (6.0 * length(fold.xyz) + 1e-3);
    float half_width = 0.0007 * cracked;
    wear.crack = min(half_width / (0.5 * footprint), 1.0) * (1.0 - smoothstep(half_width, half_width + 0.5 * footprint, gap)) *
                 (1.0 - smoothstep(0.01, 0.025, footprint));
  }
  return wear;
}

// One round spot to a cell, in `amount` of the cells. xy is the offset from its middle, over its
// radius, and z its cover.
vec3 crumple_spots(vec2 place, vec2 per_metre, float amount, float footprint) {
  vec2 at = place * per_metre;
  at.x += 0.618 * floor(at.y);
  vec4 random = crumple_cell_randoms(vec3(floor(at), per_metre.y));
  float radius = 0.1 + 0.28 * random.z * random.z;
  vec2 offset = (fract(at) - 0.5 - (random.xy - 0.5) * (1.0 - 2.2 * radius)) / radius;
  float pixel = footprint * max(per_metre.x, per_metre.y);
  float edge = 0.55 * pixel / radius;
  float spot = (1.0 - smoothstep(1.0 - edge, 1.0 + edge, length(offset))) * smoothstep(random.w, random.w + 0.05, amount);
  float blurred = smoothstep(0.25, 0.7, pixel);
  return vec3(offset * spot * (1.0 - blurred), mix(spot, 0.14 * min(amount, 1.0), blurred));
}

CrumpleDirt crumple_dirt(CrumpleCoat coat, vec3 rest, vec3 normal, float footprint) {
  CrumpleDirt dirt = CrumpleDirt(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, vec3(0.0));
  vec4 amounts = coat.dirt;
  if (dot(amounts, vec4(1.0)) < 0.002) return dirt;
  mat2x3 axes = crumple_axes(normal);
  vec2 place = CRUMPLE_MUL(rest, axes);

  // Thrown up and back, so drawn out that way.
  vec3 swept = vec3(rest.x, rest.y + 0.3 * rest.z, rest.z);
  CrumplePattern clumps = CrumplePattern(vec4(0.0), 0.0);
  crumple_add(clumps, swept, vec3(6.0, 8.0, 3.0), 0.5, footprint);
  float broad = 2.0 * clumps.sum.w;
  crumple_add(clumps, swept, vec3(22.0, 27.0, 11.0), 0.58, footprint);
  vec3 lumps = clumps.sum.xyz;
  crumple_add(clumps, swept, vec3(64.0, 70.0, 42.0), 0.5, footprint);
  CrumplePattern grains = CrumplePattern(vec4(0.0), 0.0);
  crumple_add(grains, rest, vec3(190.0), 1.0, footprint);
  dirt.shade = clamp(0.3 * broad + 0.25 * clumps.sum.w + 0.15 * grains.sum.w, -1.0, 1.0);
  clumps.sum += 0.3 * grains.sum;
  clumps.blur += 0.09 * grains.blur;

  if (amounts.w > 0.002) {
    vec2 wobble = place + 0.0012 * vec2(clumps.sum.w, broad);
    vec3 large = crumple_spots(wobble, vec2(27.0, 22.0), 0.8 * amounts.w, footprint);
    vec3 small = crumple_spots(wobble, vec2(62.0, 58.0), 1.6 * amounts.w, footprint);
    float upright = 1.0 - smoothstep(0.5, 0.75, abs(normal.y));
    vec2 down = vec2(place.y, place.x + 0.004 * broad + 0.0012 * clumps.sum.w);
    float run = upright * crumple_lines(down, 24.0, 0.42, 1.1 * amounts.w - 0.15, footprint);
    float run_side = upright * crumple_lines(down + vec2(0.0, 0.002), 24.0, 0.42, 1.1 * amounts.w - 0.15, footprint) - run;
    dirt.wet = smoothstep(0.0, 0.55, amounts.w * (1.0 + 0.25 * broad));
    dirt.drops = min(large.z + small.z + run, 1.0);
    dirt.slope = CRUMPLE_MUL(axes, vec2(0.7 * run_side, 0.0) - 0.7 * large.xy - 0.45 * small.xy) + 0.0009 * dirt.wet * lumps;
  }

  // A film, thicker on ledges, which water clears where it runs.
  float film = amounts.x * (1.0 + 0.4 * max(normal.y, 0.0)) * (1.0 + 0.2 * dirt.shade + 0.06 * clumps.sum.w + 0.1 * grains.sum.w);
  dirt.dust = (1.0 - exp(-2.0 * film - 1.5 * film * film)) * (1.0 - 0.8 * dirt.drops);

  if (amounts.y > 0.002) {
    vec2 ragged = CRUMPLE_MUL(swept, axes) + 0.0022 * clumps.sum.w;
    float flecks = crumple_spots(ragged, vec2(15.0, 26.0), 2.6 * amounts.y, footprint).z +
                   crumple_spots(ragged, vec2(52.0, 70.0), 5.0 * amounts.y, footprint).z;
    float cake = crumple_cover(smoothstep(0.05, 1.0, amounts.y), clumps, 0.07, footprint);
    dirt.mud = min(cake + 0.9 * flecks + 0.3 * amounts.y, 1.0);
    dirt.slope = mix(dirt.slope, 0.002 * lumps + 0.0026 * clumps.sum.xyz, cake);
  }

  if (amounts.z > 0.002) {
    // Rounder than mud, with flakes and a frost of grains around it.
    CrumplePattern drifts = CrumplePattern(vec4(0.0), 0.0);
    crumple_add(drifts, swept, vec3(6.0, 7.0, 3.5), 0.62, footprint);
    crumple_add(drifts, swept, vec3(21.0, 23.0, 12.0), 0.36, footprint);
    vec3 mounds = drifts.sum.xyz;
    crumple_add(drifts, rest, vec3(75.0), 0.3, footprint);
    drifts.sum += 0.45 * grains.sum;
    drifts.blur += 0.2 * grains.blur;
    float packed_snow = crumple_cover(smoothstep(0.03, 0.85, amounts.z * (1.0 + 0.45 * normal.y)), drifts, 0.22, footprint);
    float frost = crumple_cover(min(0.25 * amounts.z, 0.2), grains, 0.25, footprint);
    float flakes = crumple_spots(place + vec2(0.005 * drifts.sum.w, 0.004 * clumps.sum.w), vec2(44.0), 4.0 * amounts.z, footprint).z;
    dirt.snow = max(packed_snow, max(0.85 * frost, flakes));
    dirt.slope = mix(dirt.slope, 0.01 * mounds + 0.0009 * drifts.sum.xyz, packed_snow);
  }
  return dirt;
}

void crumple_layer_over(inout CrumpleMaterial material, vec3 colour, float metallic, float roughness, float cover) {
  material.colour = mix(material.colour * material.opacity, colour, cover);
  material.opacity = mix(material.opacity, 1.0, cover);
  material.colour /= max(material.opacity, 1e-4);
  material.metallic = mix(material.metallic, metallic, cover);
  material.roughness = mix(material.roughness, roughness, cover);
  material.clear_coat *= 1.0 - cover;
  material.glow *= 1.0 - 0.95 * cover;
}

// `painted` is 1 for painted metal, and 0 for glass and plastic, which only scuff.
void crumple_apply_wear(inout CrumpleMaterial material, CrumpleWear wear, float painted) {
  crumple_layer_over(material, mix(vec3(0.16), vec3(0.62), painted), 0.0, 0.6, wear.scratch * mix(0.5, 0.9, painted));
  crumple_layer_over(material, 0.15 * material.colour, 0.0, 0.8, 0.85 * wear.crack * painted);
  crumple_layer_over(material, mix(vec3(0.07), vec3(0.24, 0.235, 0.22), painted), 0.0, 0.75, wear.primer * mix(0.3, 1.0, painted));
  crumple_layer_over(material, vec3(0.5, 0.51, 0.53), 0.85, 0.36, wear.metal * painted);
}

void crumple_apply_dirt(inout CrumpleMaterial material, CrumpleDirt dirt) {
  crumple_layer_over(material, vec3(0.25, 0.165, 0.075) * (1.0 + 0.1 * dirt.shade), 0.0, 0.95, dirt.dust);
  crumple_layer_over(material, mix(vec3(0.15, 0.09, 0.042), vec3(0.07, 0.038, 0.016), 0.5 + 0.5 * dirt.shade), 0.0, 0.85, dirt.mud);

  // Water darkens what is porous, and puts a gloss on everything.
  float porous = material.roughness * (1.0 - material.metallic);
  material.colour *= 1.0 - (0.2 + 0.3 * porous) * dirt.wet - 0.4 * dirt.drops * (1.0 - dirt.mud);
  material.roughness *= 1.0 - 0.5 * max(dirt.wet, dirt.drops);
  material.clear_coat = max(material.clear_coat, max(0.6 * dirt.wet, 1.1 * dirt.drops * (1.0 - dirt.mud)));

  crumple_layer_over(material, vec3(0.8, 0.84, 0.9) * (0.96 + 0.04 * dirt.shade), 0.0, 0.75, dirt.snow);
  material.slope += dirt.slope;
}

#endif
