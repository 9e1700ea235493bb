// Places a mesh with its dents and its bend, for colour and for shadows alike.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 coordinates_0;
layout(location = 3) in vec2 coordinates_1;
layout(location = 4) in vec4 colour_0;
#if INSTANCED
layout(location = 5) in mat4 to_world;
layout(location = 9) in vec3 bend;
layout(location = 10) in vec3 pivot_length_and_trodden;
centroid out mat3 world_turn;
#else
uniform mat4 to_world;
#endif

uniform sampler2DArray atlas;
uniform vec4 slot_constants[3];
uniform vec4 coat_point;  // With w = 1, where the coat is read in place of the vertex.
uniform mat4 to_clip;

centroid out vec3 world_position;
out vec3 rest_position;
centroid out vec3 rest_normal;
out vec4 coordinates;
centroid out vec4 vertex_colour;
centroid out vec4 crease_and_strain;
centroid out mat3 normal_matrix;
centroid out vec4 along_and_wear;
centroid out vec4 between_and_travel;
centroid out vec4 dirt_amounts;

invariant gl_Position;

void main() {
  CrumpleSlot slot = crumple_slot(slot_constants);
  slot.dented = DAMAGED != 0 && slot.dented;
  slot.worn = DAMAGED != 0 && slot.worn;
  slot.dirty = DIRTY != 0 && (CRACKED == 0 || slot.dirty);
  CrumpleDent dent = crumple_dent(atlas, slot, position);
  CrumpleCoat coat = crumple_coat(atlas, slot, mix(position, coat_point.xyz, coat_point.w));
  vec3 moved = crumple_position(atlas, slot, position);
#if INSTANCED
  moved = crumple_tread(moved, vec3(0.0, 1.0, 0.0) * mat3(to_world), pivot_length_and_trodden.z);
  CrumpleBent bent = crumple_bend(moved, bend, pivot_length_and_trodden.x, pivot_length_and_trodden.y);
  moved = bent.position;
  world_turn = mat3(to_world) * bent.turn / length(to_world[0].xyz);
#endif
  world_position = (to_world * vec4(moved, 1.0)).xyz;
  rest_position = position;
  rest_normal = normal;
  coordinates = vec4(coordinates_0, coordinates_1);
  vertex_colour = colour_0;
  crease_and_strain = vec4(dent.crease, dent.strain);
  normal_matrix = dent.normal_matrix;
  along_and_wear = vec4(coat.along, coat.wear);
  between_and_travel = vec4(coat.between, coat.travel);
  // A wheel flings off much of what it picks up.
  dirt_amounts = coat.dirt * mix(vec4(1.0), vec4(0.7, 0.7, 0.42, 1.0), coat_point.w);
  gl_Position = to_clip * vec4(world_position, 1.0);
}
