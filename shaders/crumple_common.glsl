// Crumple: what the vertex and fragment includes share. GLSL 3.30.
// Every point and direction is in body space. docs/drawing.md gives the atlas's format.

// One body's place in the atlas: the C++ struct SlotConstants.
struct CrumpleSlot {
  vec3 origin;
  vec3 cells_per_metre;
  vec3 node_counts;
  vec2 texel;
  bool dented;
};

CrumpleSlot crumple_slot(vec4 constants[3]) {
  return CrumpleSlot(constants[0].xyz, constants[1].xyz, constants[2].xyz,
                     vec2(constants[0].w, constants[1].w), constants[2].w > 0.5);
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
  vec3 straight = to_pattern * rest;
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
  return vec4(gradient * to_pattern * (1.5 - 1.5 * height * height), height * (1.5 - 0.5 * height * height));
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
