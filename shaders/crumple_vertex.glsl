// Crumple: the vertex stage. Call it after skinning, in every pass, shadows included.

#ifndef CRUMPLE_VERTEX_INCLUDED
#define CRUMPLE_VERTEX_INCLUDED

// Hardware filtering has only 8 bits of fraction, which would show as steps in a deep dent.
vec4 crumple_exact(sampler2DArray atlas, CrumpleSlot slot, vec3 rest, int layer) {
  vec3 at = crumple_coordinates(slot, rest);
  vec3 node = min(floor(at), slot.node_counts - 2.0);
  vec3 f = at - node;
  int row = int(slot.node_counts.z);
  ivec3 t = ivec3(slot.texel + vec2(node.z + slot.node_counts.z * node.y, node.x), layer);
  vec4 ends[2];
  for (int x = 0; x < 2; ++x, ++t.y) {
    vec4 low = mix(texelFetch(atlas, t, 0), texelFetch(atlas, t + ivec3(1, 0, 0), 0), f.z);
    vec4 high = mix(texelFetch(atlas, t + ivec3(row, 0, 0), 0),
                    texelFetch(atlas, t + ivec3(row + 1, 0, 0), 0), f.z);
    ends[x] = mix(low, high, f.y);
  }
  return mix(ends[0], ends[1], f.x);
}

vec3 crumple_moved(sampler2DArray atlas, CrumpleSlot slot, vec3 rest, int layer) {
  if (!slot.dented) return rest;
  return rest + crumple_exact(atlas, slot, rest, layer).xyz * (32767.0 / 2048.0) +
         crumple_filtered(atlas, slot, rest, 1).xyz * crumple_fold(rest).w;
}

// Where a vertex of the undented body is now.
vec3 crumple_position(sampler2DArray atlas, CrumpleSlot slot, vec3 rest) {
  return crumple_moved(atlas, slot, rest, 0);
}

// Where it was in the last frame, for motion vectors.
vec3 crumple_previous_position(sampler2DArray atlas, CrumpleSlot slot, vec3 rest) {
  return crumple_moved(atlas, slot, rest, 4);
}

CrumpleDent crumple_dent(sampler2DArray atlas, CrumpleSlot slot, vec3 rest) {
  if (!slot.dented) return CrumpleDent(vec3(0.0), 0.0, mat3(1.0));
  vec4 crease = crumple_filtered(atlas, slot, rest, 1);
  vec4 x = crumple_filtered(atlas, slot, rest, 2);
  vec4 y = crumple_filtered(atlas, slot, rest, 3);
  return CrumpleDent(crease.xyz, crumple_filtered(atlas, slot, rest, 0).w,
                     mat3(x.xyz, y.xyz, vec3(x.w, y.w, crease.w)) * (32767.0 / 8192.0));
}

// The dented normal at a vertex, as the CPU path gives it. Sharp creases need the fragment include.
vec3 crumple_normal(CrumpleDent dent, vec3 rest, vec3 normal) {
  vec3 tilted = crumple_tilt(normal, dent.crease, crumple_fold(rest).xyz);
  return normalize(CRUMPLE_MUL(dent.normal_matrix, tilted) + 1e-6 * normal);
}

// The dented tangent, square to `dented_normal`.
vec3 crumple_tangent(CrumpleDent dent, vec3 tangent, vec3 dented_normal) {
  mat3 m = dent.normal_matrix;
  vec3 turned = CRUMPLE_MUL(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])), tangent);
  return normalize(turned - dented_normal * dot(turned, dented_normal) + 1e-9);
}

#endif
