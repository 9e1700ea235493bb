// Crumple: curves a trunk or a pole, in the vertex stage. Call it in every pass, shadows included.
// It needs no other include. Everything is in the tree's own space, where the trunk is the Y axis.

#ifndef CRUMPLE_BEND_INCLUDED
#define CRUMPLE_BEND_INCLUDED

// Every product with a matrix is written so, since the languages spell it differently.
#define CRUMPLE_MUL(a, b) ((a) * (b))

struct CrumpleBent {
  vec3 position;
  mat3 turn;  // A rotation, for the normal and the tangent.
};

// `bend` is the level direction in which the top moves, times the radians, up to pi, that the
// trunk has turned by the end of the curve. The curve is an arc that starts at the height `pivot`
// and is `length` m long. Nothing moves below it, and above it the mesh is straight and rigid.
CrumpleBent crumple_bend(vec3 rest, vec3 bend, float pivot, float length) {
  float whole = max(length, 1e-4);
  float along = clamp(rest.y - pivot, 0.0, whole);
  vec2 lean = bend.xz * (along / whole);

  // sin(a) / a - 1 and (1 - cos(a)) / a^2 as series in a^2, which need no special case near zero.
  float a2 = dot(lean, lean);
  float shortfall = -a2 / 6.0 * (1.0 - a2 / 20.0 * (1.0 - a2 / 42.0 * (1.0 - a2 / 72.0 * (1.0 - a2 / 110.0 * (1.0 - a2 / 156.0)))));
  float sag = 0.5 * (1.0 - a2 / 12.0 * (1.0 - a2 / 30.0 * (1.0 - a2 / 56.0 * (1.0 - a2 / 90.0 * (1.0 - a2 / 132.0 * (1.0 - a2 / 182.0))))));

  // Only the changes are computed, so that no bend leaves every bit as it was.
  mat3 spin = mat3(0.0, -lean.x, 0.0, lean.x, 0.0, lean.y, 0.0, -lean.y, 0.0);
  mat3 change = (1.0 + shortfall) * spin + sag * CRUMPLE_MUL(spin, spin);
  vec3 from_arc = vec3(rest.x, rest.y - pivot - along, rest.z);
  vec3 moved = along * vec3(sag * lean.x, shortfall, sag * lean.y) + CRUMPLE_MUL(change, from_arc);
  return CrumpleBent(rest + moved, mat3(1.0) + change);
}

// Presses flat the branches of a fallen tree that a vehicle is driving over, up to the height
// `trodden`. `up` points to the sky. Call it before `crumple_bend`. At 0 nothing moves.
vec3 crumple_tread(vec3 rest, vec3 up, float trodden) {
  vec2 way = up.xz / max(length(up.xz), 1e-4);
  float share = trodden > 0.0 ? 0.95 * (1.0 - smoothstep(trodden, trodden + 1.2, rest.y)) : 0.0;
  vec2 moved = way * (share * max(dot(rest.xz, way) - 0.15, 0.0));
  return rest - vec3(moved.x, 0.0, moved.y);
}

#endif
