// Places a mesh with its dents, for colour and for shadows alike.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 coordinates_0;
layout(location = 3) in vec2 coordinates_1;
layout(location = 4) in vec4 colour_0;

uniform sampler2DArray atlas;
uniform vec4 slot_constants[3];
uniform mat4 to_world;
uniform mat4 to_clip;

centroid out vec3 world_position;
out vec3 rest_position;
centroid out vec3 rest_normal;
out vec4 coordinates;
centroid out vec4 vertex_colour;
centroid out vec4 crease_and_strain;
centroid out mat3 normal_matrix;

invariant gl_Position;

void main() {
  CrumpleSlot slot = crumple_slot(slot_constants);
  CrumpleDent dent = crumple_dent(atlas, slot, position);
  world_position = (to_world * vec4(crumple_position(atlas, slot, position), 1.0)).xyz;
  rest_position = position;
  rest_normal = normal;
  coordinates = vec4(coordinates_0, coordinates_1);
  vertex_colour = colour_0;
  crease_and_strain = vec4(dent.crease, dent.strain);
  normal_matrix = dent.normal_matrix;
  gl_Position = to_clip * vec4(world_position, 1.0);
}
