// Crumple: cracked glass, in the fragment stage. It follows the common and coat includes, needs no
// texture coordinates and reads no texture.

#ifndef CRUMPLE_GLASS_INCLUDED
#define CRUMPLE_GLASS_INCLUDED

// The raw masks, for a game's own look.
struct CrumpleCracks {
  float line;     // The share of the pixel that a crack covers.
  float crushed;  // Likewise for the powdered glass around the point that was hit.
  float glint;    // From 0 to 1: how much light the crack's face catches here.
  vec3 slope;     // Of the facet between the cracks. See crumple_bumped.
};

vec4 crumple_glass_randoms(float a, float b, float seed) { return crumple_cell_randoms(vec3(a, b, seed)); }

// Straight runs that meet at kinks, from -1 to 1.
vec2 crumple_kinks(float along, float key, float seed) {
  uint start = uint(along) * 73856093u + uint(key) * 19349663u + uint(seed) * 83492791u;
  vec4 ends = crumple_randoms(start + uvec4(0u, 73856093u, 0x9e3779b9u, 0x9e3779b9u + 73856093u));
  return 2.0 * mix(ends.xz, ends.yw, fract(along)) - 1.0;
}

// The cover of a line `gap` m away. A crack glints, so it looks wider than it is from afar.
float crumple_crack_line(float gap, float weight, float footprint) {
  float half_width = weight * clamp(0.38 * footprint, 0.0007, 0.003);
  float pixel = max(0.65 * footprint, 1e-5);
  return max(min(gap + pixel, half_width) - max(gap - pixel, -half_width), 0.0) / (2.0 * pixel);
}

// Two directions in the pane, which turn smoothly with its normal.
mat2x3 crumple_pane_axes(vec3 normal, vec3 origin) {
  // Both faces of a thick pane must agree. A vehicle's glass faces away from the body's origin, so
  // the choice does not change across a curved pane.
  vec3 n = dot(normal, origin + vec3(0.113, 0.071, 0.137)) < 0.0 ? -normal : normal;
  float k = 1.0 / max(1.0 + n.y, 1e-3);
  return mat2x3(1.0 - k * n.x * n.x, -n.x, -k * n.x * n.z, -k * n.x * n.z, -n.z, 1.0 - k * n.z * n.z);
}

// `rest` and the unit `normal` are the undented ones, and `origin` is the point that was hit, within
// 0.1 m of the pane. Each whole `seed` from 0 to 65535 gives another pattern. `footprint` is
// crumple_footprint(rest). No crack reaches further than 1.1 m.
CrumpleCracks crumple_cracks(vec3 rest, vec3 normal, vec3 origin, float seed, float footprint) {
  const float circle = 6.2831853;
  const float rays = 15.0;
  const float sector = circle / rays;
  mat2x3 axes = crumple_pane_axes(normal, origin);
  vec2 place = CRUMPLE_MUL(rest - origin, axes);
  float radius = max(length(place), 1e-4);
  float on_pane = 1.0 - smoothstep(0.12, 0.2, abs(dot(rest - origin, normal)) - 0.25 * radius);
  if (radius > 1.1 || on_pane <= 0.0) return CrumpleCracks(0.0, 0.0, 0.0, vec3(0.0));
  seed = floor(abs(seed));
  float angle = atan(place.y, place.x + 1e-9) + circle;

  // The three nearest rays, each with two branches. `before` and `after` are the angles at which
  // the rays on either side of the point start, the first with its number.
  float cracked = 0.0;
  float glint = 0.0;
  vec2 before = vec2(angle - 2.0 * sector, 0.0);
  float after = angle + 2.0 * sector;
  for (int step = -1; step <= 1; ++step) {
    float ray = floor(angle / sector) + float(step);
    float key = floor(mod(ray + 0.5, rays));
    vec4 own = crumple_glass_randoms(key, 1.0, seed);
    vec4 forks = crumple_glass_randoms(key, 2.0, seed);
    vec2 broad = crumple_kinks(radius * 6.0 + 9.0 * own.z, key, seed);
    vec2 fine = crumple_kinks(radius * 34.0 + 9.0 * own.w, key + 32.0, seed);
    float start = (ray + 0.5 + 0.8 * (own.x - 0.5)) * sector;
    float aside = (angle - start) * radius - 0.2 * (own.z - 0.5) * radius * radius -
                  0.014 * broad.x * min(radius * 4.0, 1.0) - 0.0017 * fine.x * min(radius * 16.0, 1.0);
    float reach = mix(0.38, 1.1, own.y);
    float cover = crumple_crack_line(abs(aside), (1.25 - 0.6 * radius / reach) * smoothstep(0.0, 0.2, 1.0 - radius / reach), footprint);

    vec2 forked = radius - reach * vec2(0.08 + 0.22 * forks.x, 0.3 + 0.3 * forks.y);
    vec2 spread = (0.14 + 0.17 * forks.zw) * (own.w < 0.5 ? vec2(1.0, -1.0) : vec2(-1.0, 1.0));
    vec2 left = 1.0 - forked / (reach * vec2(0.2 + 0.45 * forks.w, 0.12 + 0.28 * forks.z));
    vec2 gaps = abs(aside - spread * forked - (0.008 * broad.y + 0.0017 * fine.y) * min(forked * 12.0, 1.0));
    vec2 weights = vec2(greaterThan(forked, vec2(0.0))) * 0.75 * smoothstep(0.0, 0.5, left);
    cover = max(cover, max(crumple_crack_line(gaps.x, weights.x, footprint), crumple_crack_line(gaps.y, weights.y, footprint)));
    if (cover > cracked) glint = 0.65 + 0.45 * broad.y + 0.4 * fine.y;
    cracked = max(cracked, cover);

    if (aside >= 0.0) before = vec2(start, key);
    if (aside < 0.0) after = min(after, start);
  }

  // Chords from ray to ray, further apart and rarer as they go out.
  vec4 wedge = crumple_glass_randoms(before.y, 3.0, seed);
  float off_middle = angle - 0.5 * (before.x + after);
  const float rings_per_e = 3.8;
  float out_along = radius * max(cos(off_middle) + 0.6 * (wedge.x - 0.5) * sin(off_middle), 0.1);
  vec2 ragged = crumple_kinks(angle * 13.0, 64.0 + before.y, seed);
  float rings = rings_per_e * log(out_along / 0.004) + 0.7 * wedge.y + 0.045 * ragged.x;
  vec4 chord = crumple_glass_randoms(before.y, 16.0 + floor(rings), seed);
  float beyond = fract(rings) - 0.5 - 0.4 * (chord.x - 0.5) - clamp((chord.w - 0.5) * off_middle, -0.12, 0.12);
  float chord_radius = 0.004 * exp((floor(rings) + 0.5) / rings_per_e);
  float has_chord = float(chord.y < 0.95 - 2.0 * chord_radius && chord_radius < 0.42);
  float chord_cover = crumple_crack_line(abs(beyond) * out_along / rings_per_e, has_chord * (0.5 + 0.5 * chord.z), footprint);

  // Short splinters between the rays.
  const float splinters = 47.0;
  float among = angle / circle * splinters;
  vec4 splinter = crumple_glass_randoms(floor(mod(floor(among) + 0.5, splinters)), 4.0, seed);
  float splinter_gap = abs(fract(among) - 0.25 - 0.5 * splinter.x - 2.0 * (splinter.z - 0.5) * radius) * radius * circle / splinters;
  float splinter_left = 1.0 - radius / (0.04 + 0.17 * splinter.y * splinter.y);
  float lesser = max(chord_cover, crumple_crack_line(splinter_gap, 0.65 * smoothstep(0.0, 0.5, splinter_left), footprint));
  if (lesser > cracked) glint = 0.25 + 0.65 * chord.w + 0.35 * ragged.y;
  cracked = max(cracked, lesser);

  // Powder at the point itself, and flakes around it where the glass has split along its plane.
  float band = floor(rings) + float(beyond > 0.0);
  float facet_radius = 0.004 * exp(band / rings_per_e);
  vec4 facet = crumple_glass_randoms(before.y, 64.0 + band, seed);
  float grain = crumple_noise(vec3(place * 170.0, 0.5)).w * (1.0 - smoothstep(0.002, 0.006, footprint));
  float spot = 0.014 + 0.008 * wedge.z + 0.006 * splinter.w + 0.003 * grain;
  float powder = (1.0 - smoothstep(0.5 * spot, 1.2 * spot + footprint, radius)) * min(0.85 + 0.12 * grain, 1.0);
  float flakes = pow(facet.z, 3.0) * 0.3 * (1.0 - smoothstep(0.02, 0.15, facet_radius)) * (1.0 + 0.2 * grain);

  vec2 tilt = (wedge.zw - 0.5) * 0.12 * (1.0 - smoothstep(0.15, 0.6, radius)) +
              (facet.xy - 0.5) * 0.2 * (1.0 - smoothstep(0.08, 0.3, facet_radius));
  return CrumpleCracks(cracked * on_pane, clamp(max(powder, flakes), 0.0, 1.0) * on_pane, clamp(glint, 0.0, 1.0),
                       CRUMPLE_MUL(axes, tilt) * on_pane * (1.0 - smoothstep(0.01, 0.04, footprint)));
}

// Cracks scatter light, so they whiten the glass and make it more opaque.
void crumple_apply_cracks(inout CrumpleMaterial material, CrumpleCracks cracks) {
  crumple_layer_over(material, vec3(0.62, 0.8, 0.84) * mix(0.04, 1.0, cracks.glint * cracks.glint), 0.0, 0.45, 0.9 * cracks.line);
  crumple_layer_over(material, vec3(0.76, 0.84, 0.84), 0.0, 0.7, cracks.crushed);
  material.slope += cracks.slope;
}

#endif
