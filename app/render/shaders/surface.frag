// glTF's metallic-roughness material with a clear coat, with Crumple's creases, wear, dirt
// and cracks.

uniform sampler2D colour_map, emission_map, metallic_roughness_map, normal_map, occlusion_map;
uniform MapUse colour_use, emission_use, metallic_roughness_use, normal_use, occlusion_use;
uniform vec4 colour;
uniform vec4 finish;  // Metallic, roughness, clear coat and its roughness.
uniform vec3 emission;
uniform float transmission;
uniform float normal_scale;
uniform bool blends;
uniform bool is_see_through;
uniform float wrinkles;
uniform float painted;
uniform vec4 crack;  // Its origin and its seed.
#if INSTANCED
centroid in mat3 world_turn;
#else
uniform mat3 world_turn;
#endif

centroid in vec3 world_position;
in vec3 rest_position;
centroid in vec3 rest_normal;
centroid in vec4 vertex_colour;
centroid in vec4 crease_and_strain;
centroid in mat3 normal_matrix;
centroid in vec4 along_and_wear;
centroid in vec4 between_and_travel;
centroid in vec4 dirt_amounts;

out vec4 pixel;

// MAPS is 0 for a material with none, 1 for a colour map alone, and 2 for any.
vec4 read(sampler2D map, MapUse use, int needs) {
  return MAPS < needs || use.coordinates < 0 ? vec4(1.0) : texture(map, place(use));
}

// The tangents come from the undented surface's own slopes, so a mesh needs none.
vec3 mapped(vec3 normal) {
  vec2 uv = place(normal_use);
  vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
  vec3 across_y = cross(dFdy(rest_position), normal);
  vec3 across_x = cross(normal, dFdx(rest_position));
  vec3 tangent = across_y * dFdx(uv.x) + across_x * dFdy(uv.x);
  vec3 bitangent = across_y * dFdx(uv.y) + across_x * dFdy(uv.y);
  float scale = normal_scale * inversesqrt(max(dot(tangent, tangent), dot(bitangent, bitangent)) + 1e-30);
  return normalize((tangent * bump.x - bitangent * bump.y) * scale + normal * bump.z);
}

void main() {
  vec4 base = colour * vertex_colour * read(colour_map, colour_use, 1);
  vec2 metal = finish.xy * read(metallic_roughness_map, metallic_roughness_use, 2).bg;
  vec3 glow = emission * read(emission_map, emission_use, 2).rgb;
  float occlusion = read(occlusion_map, occlusion_use, 2).r;

  vec3 smooth_normal = normalize(rest_normal);
#if DAMAGED
  CrumpleDent dent = CrumpleDent(crease_and_strain.xyz, crease_and_strain.w, normal_matrix);
  CrumpleSurface surface = crumple_surface(dent, rest_position, smooth_normal, wrinkles);
#else
  CrumpleSurface surface = CrumpleSurface(smooth_normal, 1.0, 0.0);
#endif
  // A normal map lies under the clear coat, and tilts the creased normal as it would the smooth one.
  bool is_bumpy = MAPS == 2 && normal_use.coordinates >= 0;
  vec3 bump = !is_bumpy ? vec3(0.0) : mapped(smooth_normal) - smooth_normal;
  float footprint = crumple_footprint(rest_position);

  // The clear coat crazes over a sharp fold, which dulls it and pales the paint.
  float crazed = surface.ridge * min(finish.z * 4.0, 1.0);
  CrumpleMaterial material = CrumpleMaterial(
      mix(base.rgb * (1.0 - transmission), vec3(0.4), 0.6 * crazed), metal.x, mix(metal.y, 0.55, crazed),
      finish.z * (1.0 - 0.8 * crazed), (blends ? base.a : 1.0) * (1.0 - 0.6 * transmission), 1.0, vec3(0.0));
  float own_opacity = material.opacity;
  CrumpleCoat coat = CrumpleCoat(along_and_wear.xyz, between_and_travel.xyz, along_and_wear.w,
                                 between_and_travel.w, dirt_amounts);
  // The back of a panel is inside the car, and the empty part of a decal is not there at all.
  bool is_decal = blends && colour_use.coordinates >= 0;
#if CRACKED
  CrumpleCracks cracks = crumple_cracks(rest_position, smooth_normal, crack.xyz, crack.w, footprint);
  crumple_apply_cracks(material, cracks);
#endif
#if DAMAGED
  if (gl_FrontFacing) {
    crumple_apply_wear(material, crumple_wear(coat, rest_position, smooth_normal, surface.ridge, footprint), painted);
  }
#endif
#if DIRTY
  if (gl_FrontFacing) crumple_apply_dirt(material, crumple_dirt(coat, rest_position, smooth_normal, footprint));
#endif
  float solid = is_decal && own_opacity < 0.05 ? own_opacity : material.opacity;

  // The normals of foliage are those of its crown, from whichever side a leaf is seen.
  mat3 turn = world_turn * (gl_FrontFacing || FOLIAGE != 0 ? 1.0 : -1.0);
  vec3 coat_normal = turn * crumple_bumped(surface.normal, material.slope);
  vec3 normal = turn * crumple_bumped(normalize(surface.normal + bump), material.slope);
  vec3 to_eye = normalize(eye - world_position);
#if FOLIAGE
  // Light comes through leaves, so they shade each other only partly, and glow against the sun.
  float sunlit = mix(0.2, 1.0, leaf_sun_visibility(world_position));
  float wrapped = clamp(0.4 + 0.6 * dot(normal, sun), 0.1, 1.0);
  vec3 through = transmission * vec3(1.3, 1.4, 0.4) * pow(0.5 - 0.5 * dot(to_eye, sun), 2.0);
  vec3 diffuse = base.rgb * (ambient(0.6 * normal) + sunlight * sunlit * (wrapped + through));
  vec3 shine = (0.006 + 0.012 * sunlit * wrapped) * ambient(normal) * vertex_colour.g;
#else
  float sunlit = sun_visibility(world_position, turn * surface.normal);
  float open = sky_visibility(world_position, turn * surface.normal) * occlusion * surface.occlusion;
  vec3 diffuse = material.colour * (1.0 - material.metallic) *
                 (ambient(normal) * open + sunlight * max(dot(normal, sun), 0.0) * sunlit * surface.occlusion);
#if CRACKED
  // A crack lights up from behind as well.
  diffuse += material.colour * sunlight * (0.7 * max(cracks.line, cracks.crushed) * max(-dot(normal, sun), 0.0) * sunlit);
#endif
#if MATT
  vec3 shine = 0.04 * ambient(normal) * open;
#else
  vec3 shine = gloss(mix(vec3(0.04), material.colour, material.metallic), material.roughness, normal, to_eye, sunlit, open);
  if (material.clear_coat > 0.0) {
    shine += material.clear_coat * gloss(vec3(0.05), max(finish.w, 0.04), coat_normal, to_eye, sunlit, open);
  }
#endif
#endif

  float haze = 1.0 - exp(-distance(eye, world_position) * 0.004);
  vec3 light = mix(diffuse + glow * material.glow + shine, vec3(0.14, 0.17, 0.18), haze);
  pixel = vec4(film(light), 1.0);
  // Clear glass still reflects, but the empty part of a decal does not.
  if (is_see_through) pixel = vec4(mix(film(shine) * (is_decal ? 0.0 : 0.6), pixel.rgb, solid), solid);
}
