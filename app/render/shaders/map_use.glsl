// How a material's maps are laid on a mesh.

struct MapUse {
  int coordinates;  // The set that it reads, or -1 if there is no map.
  mat3 transform;
};

in vec4 coordinates;

vec2 place(MapUse use) {
  return (use.transform * vec3(use.coordinates == 0 ? coordinates.xy : coordinates.zw, 1.0)).xy;
}
