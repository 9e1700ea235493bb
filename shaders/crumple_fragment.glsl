// Crumple: the fragment stage. It needs no texture coordinates and reads no texture.

struct CrumpleSurface {
  vec3 normal;      // Dented and creased, in body space.
  float occlusion;  // 1 in the open, and less in the valley of a fold.
  float ridge;      // 1 on the crest of a sharp fold: a raw mask for a game's own look.
};

// 1 while a pattern with this many facets per metre is well over a pixel across, then down to 0.
float crumple_visible(float footprint, float per_metre) {
  return 1.0 - smoothstep(0.12, 0.4, footprint * per_metre);
}

// `rest` and `normal` are the undented ones, interpolated; `normal` may be normal-mapped.
// `wrinkles` is 1 for sheet metal and 0 for what does not wrinkle, such as glass.
// Call it outside branches that differ from pixel to pixel: it takes derivatives.
CrumpleSurface crumple_surface(CrumpleDent dent, vec3 rest, vec3 normal, float wrinkles) {
  float footprint = length(fwidth(rest));
  if (dent.strain < 0.004) return CrumpleSurface(normalize(dent.normal_matrix * normal), 1.0, 0.0);

  // The large folds are those that the vertex stage has raised. Their ridges are straight there,
  // and a finer pattern bends them here.
  vec4 fine = crumple_fold(rest.yzx * vec3(2.3, -2.3, 2.3) + 7.0);
  fine.xyz = (fine.xyz * vec3(1.0, -1.0, 1.0)).zxy;
  vec4 fold = crumple_fold(rest + 0.012 * fine.w * crumple_visible(footprint, 14.0));
  fold.xyz *= crumple_visible(footprint, 6.0);

  // Metal that is pressed flat cannot rise, but its face still wrinkles.
  float squeezed = smoothstep(0.05, 0.8, dent.strain) * wrinkles;
  float risen = abs(dot(dent.crease, normal));
  vec3 slope = fold.xyz * max(0.022 * squeezed - risen, 0.0) +
               fine.xyz * (0.016 * squeezed * squeezed * crumple_visible(footprint, 14.0));
  vec3 tilted = crumple_tilt(normal, dent.crease, fold.xyz);
  vec3 turned = normalize(dent.normal_matrix * tilted + 1e-6 * normal);
  return CrumpleSurface(normalize(turned - (slope - turned * dot(slope, turned))),
                        1.0 - 0.55 * squeezed * smoothstep(0.1, -0.7, fold.w + 0.3 * fine.w),
                        squeezed * smoothstep(0.45, 0.8, fold.w + 0.2 * fine.w));
}
