// Crumple: what the other includes share.
// Every point and direction is in body space. docs/drawing.md gives the atlas's format.

#ifndef CRUMPLE_COMMON_INCLUDED
#define CRUMPLE_COMMON_INCLUDED

// Every product with a matrix is written so, since the languages spell it differently.
#define CRUMPLE_MUL(a, b) ((a) * (b))

// One body's place in the atlas: the C++ struct SlotConstants.
struct CrumpleSlot {
  vec3 origin;
  vec3 cells_per_metre;
  vec3 node_counts;
  vec2 texel;
  bool dented;
  bool worn;
  bool dirty;
};

CrumpleSlot crumple_slot(vec4 constants[3]) {
  int contents = int(constants[2].w + 0.5);
  return CrumpleSlot(constants[0].xyz, constants[1].xyz, constants[2].xyz,
                     vec2(constants[0].w, constants[1].w), (contents & 1) != 0, (contents & 2) != 0,
                     (contents & 4) != 0);
}

vec3 crumple_coordinates(CrumpleSlot slot, vec3 rest) {
  return clamp((rest - slot.origin) * slot.cells_per_metre, vec3(0.0), slot.node_counts - 1.0);
}

vec4 crumple_filtered(sampler2DArray atlas, CrumpleSlot slot, vec3 rest, int layer) {
  vec3 at = crumple_coordinates(slot, rest);
  float y = min(floor(at.y), slot.node_counts.y - 2.0);
  vec2 per_texel = 1.0 / vec2(textureSize(atlas, 0).xy);
  vec2 low = slot.texel + vec2(at.z + slot.node_counts.z * y, at.x) + 0.5;
  vec2 high = low + vec2(slot.node_counts.z, 0.0);
  return mix(textureLod(atlas, vec3(low * per_texel, layer), 0.0),
             textureLod(atlas, vec3(high * per_texel, layer), 0.0), at.y - y);
}

// The paint and dirt at one point.
struct CrumpleCoat {
  vec3 along;    // Scratch cover along X, Y and Z; their sum is the whole cover.
  vec3 between;  // With these, XY, YZ and ZX, it is a tensor whose axis is that of the scratches.
  float wear;    // The share of the paint that is gone.
  float travel;  // m that the metal has moved, up to 1.
  vec4 dirt;     // Dust, mud, snow and wet.
};

// Call it in the vertex stage and hand it on, or in the fragment stage if triangles are long.
CrumpleCoat crumple_coat(sampler2DArray atlas, CrumpleSlot slot, vec3 rest) {
  vec4 first = slot.worn ? crumple_filtered(atlas, slot, rest, 5) : vec4(0.0);
  vec4 second = slot.worn ? crumple_filtered(atlas, slot, rest, 6) : vec4(0.0);
  return CrumpleCoat(first.xyz, second.xyz, first.w, second.w,
                     slot.dirty ? crumple_filtered(atlas, slot, rest, 7) : vec4(0.0));
}

uint crumple_scramble(uint x) {
  x = (x ^ (x >> 16u)) * 0x7feb352du;
  x = (x ^ (x >> 15u)) * 0x846ca68bu;
  return x ^ (x >> 16u);
}

float crumple_corner_height(ivec3 corner) {
  uvec3 bits = uvec3(corner);
  uint hash = crumple_scramble(bits.x * 73856093u ^ bits.y * 19349663u ^ bits.z * 83492791u);
  float size = 0.25 + 0.75 * float(hash >> 16u) / 65535.0;
  return ((bits.z & 1u) != 0u) != ((hash & 7u) == 0u) ? size : -size;
}

// The pattern that squeezed metal folds into: curved facets that meet at sharp ridges.
// xyz is its gradient per metre, and w its height from -1 to 1.
vec4 crumple_fold(vec3 rest) {
  const mat3 to_pattern = mat3(2.9, -1.1, 0.9, 1.3, 3.6, -1.4, -1.9, 2.3, 5.6);
  vec3 straight = CRUMPLE_MUL(to_pattern, rest);
  vec3 phase = straight.yzx * vec3(2.1, 1.3, 2.6) + straight.zxy * 0.9;
  vec3 place = straight + 0.27 * sin(phase);
  ivec3 corner = ivec3(floor(place));
  vec3 fraction = place - vec3(corner);

  // The tetrahedron that holds the point steps along the largest fraction first.
  vec3 ahead = vec3(fraction.x >= fraction.y, fraction.y >= fraction.z, fraction.z > fraction.x);
  vec3 first = min(ahead, 1.0 - ahead.zxy);
  vec3 second = max(ahead, 1.0 - ahead.zxy);
  float h0 = crumple_corner_height(corner);
  float h1 = crumple_corner_height(corner + ivec3(first));
  float h2 = crumple_corner_height(corner + ivec3(second));
  float h3 = crumple_corner_height(corner + 1);
  vec3 gradient = first * (h1 - h0) + (second - first) * (h2 - h1) + (1.0 - second) * (h3 - h2);
  float height = h0 + dot(gradient, fraction);
  vec3 bend = gradient * 0.27 * cos(phase);
  gradient += (bend * vec3(2.1, 1.3, 2.6)).zxy + bend.yzx * 0.9;
  return vec4(CRUMPLE_MUL(gradient, to_pattern) * (1.5 - 1.5 * height * height), height * (1.5 - 0.5 * height * height));
}

// A normal as it is once the surface has risen along `crease` by a height with this gradient.
vec3 crumple_tilt(vec3 normal, vec3 crease, vec3 gradient) {
  return (1.0 + dot(gradient, crease)) * normal - dot(crease, normal) * gradient;
}

// The lattice at one point. The vertex stage hands this to the fragment stage.
struct CrumpleDent {
  vec3 crease;         // m, to be multiplied by the fold pattern's height.
  float strain;        // 0 for untouched metal, 1 for fully squeezed.
  mat3 normal_matrix;  // Turns an authored normal into the dented one, up to its length.
};

#endif
