// Crumple: the fragment stage. It needs no texture coordinates and reads no texture.

#ifndef CRUMPLE_FRAGMENT_INCLUDED
#define CRUMPLE_FRAGMENT_INCLUDED

struct CrumpleSurface {
  vec3 normal;      // Dented and creased, in body space.
  float occlusion;  // 1 in the open, and less in the valley of a fold.
  float ridge;      // 1 on the crest of a sharp fold: a raw mask for a game's own look.
};

// 1 while a pattern with this many facets per metre is well over a pixel across, then down to 0.
float crumple_visible(float footprint, float per_metre) {
  return 1.0 - smoothstep(0.12, 0.4, footprint * per_metre);
}

// The fold pattern, turned, and `scale` times finer. Its slope fades before it can shimmer.
vec4 crumple_layer(vec3 rest, mat3 turn, float scale, float footprint) {
  vec4 fold = crumple_fold(CRUMPLE_MUL(turn, rest) * scale);
  return vec4(CRUMPLE_MUL(fold.xyz, turn) * (scale * crumple_visible(footprint, 5.0 * scale)), fold.w);
}

// `rest` and `normal` are the undented ones, interpolated; `normal` may be normal-mapped.
// `wrinkles` is 1 for sheet metal and 0 for what does not wrinkle, such as glass.
// Call it outside branches that differ from pixel to pixel: it takes derivatives.
CrumpleSurface crumple_surface(CrumpleDent dent, vec3 rest, vec3 normal, float wrinkles) {
  float footprint = length(fwidth(rest));
  if (dent.strain < 0.004) return CrumpleSurface(normalize(CRUMPLE_MUL(dent.normal_matrix, normal)), 1.0, 0.0);

  // The large folds are those that the vertex stage has raised. Metal that is pressed flat cannot
  // rise, but still buckles, and finer wrinkles gather in the valleys of both.
  float squeezed = smoothstep(0.05, 0.8, dent.strain) * wrinkles;
  float risen = min(abs(dot(dent.crease, normal)) / 0.025, 1.0);
  vec4 fold = crumple_layer(rest, mat3(1.0), 1.0, footprint);
  vec4 buckle = crumple_layer(rest, mat3(0.0, 0.6, 0.8, 0.0, -0.8, 0.6, 1.0, 0.0, 0.0), 0.9, footprint);
  vec4 fine = crumple_layer(rest, mat3(0.0, -0.8, 0.6, 0.6, 0.48, 0.64, -0.8, 0.36, 0.48), 2.1, footprint);
  float height = mix(buckle.w, fold.w, risen);
  vec3 slope = buckle.xyz * (0.03 * squeezed * (1.0 - risen)) +
               fine.xyz * (0.007 * squeezed * squeezed * (1.0 - smoothstep(-0.5, 0.8, height)));
  vec3 turned = normalize(CRUMPLE_MUL(dent.normal_matrix, crumple_tilt(normal, dent.crease, fold.xyz)) + 1e-6 * normal);

  float flecks = crumple_fold(rest.zxy * 7.0 + 0.5 * vec3(fine.w, buckle.w, fold.w)).w * crumple_visible(footprint, 25.0);
  float valley = 1.0 - smoothstep(-0.85, 0.1, height + 0.2 * fine.w);
  return CrumpleSurface(normalize(turned - (slope - turned * dot(slope, turned))),
                        1.0 - (0.3 + 0.35 * risen) * squeezed * valley,
                        smoothstep(0.88, 1.0, squeezed * height + 0.16 * fine.w + 0.14 * flecks));
}

#endif
