// Calls all of the includes, and draws one of their results. probe.hlsl does the same.

layout(std140) uniform Probe {
  vec4 constants[3];
  vec4 view;  // m to a pixel, and the result to draw.
};
uniform sampler2DArray atlas;
out vec4 drawn;

void main() {
  vec2 place = (gl_FragCoord.xy - 64.0) * view.x;
  vec3 rest = vec3(place.x, 0.5 + 0.1 * place.x, place.y);
  vec3 normal = normalize(sin(0.04 * gl_FragCoord.xyx + vec3(0.0, 1.0, 2.0)));
  float footprint = crumple_footprint(rest);

  CrumpleSlot slot = crumple_slot(constants);
  CrumpleDent dent = crumple_dent(atlas, slot, rest);
  CrumpleCoat coat = crumple_coat(atlas, slot, rest);
  CrumpleSurface surface = crumple_surface(dent, rest, normal, 1.0);
  CrumpleWear wear = crumple_wear(coat, rest, normal, surface.ridge, footprint);
  CrumpleDirt dirt = crumple_dirt(coat, rest, normal, footprint);
  CrumpleCracks cracks = crumple_cracks(rest, vec3(-0.1, 0.995, 0.0), vec3(0.01, 0.5, 0.02), 7.0, footprint);
  CrumpleBent bent = crumple_bend(crumple_tread(rest.xzy, vec3(0.6, 0.0, 0.8), 0.4), vec3(0.9, 0.0, -0.6), -0.05, 0.3);
  CrumpleMaterial material = CrumpleMaterial(vec3(0.6, 0.1, 0.05), 0.3, 0.4, 1.0, 0.8, 1.0, vec3(0.0));
  crumple_apply_wear(material, wear, 1.0);
  crumple_apply_cracks(material, cracks);
  crumple_apply_dirt(material, dirt);
  vec3 dented_normal = crumple_normal(dent, rest, normal);

  vec4 results[12];
  results[0] = vec4(crumple_position(atlas, slot, rest), footprint);
  results[1] = vec4(crumple_previous_position(atlas, slot, rest), dent.strain);
  results[2] = vec4(dented_normal, surface.ridge);
  results[3] = vec4(crumple_tangent(dent, normal.yzx, dented_normal), cracks.line);
  results[4] = vec4(surface.normal, surface.occlusion);
  results[5] = vec4(wear.primer, wear.metal, wear.scratch, wear.crack);
  results[6] = vec4(dirt.dust, dirt.mud, dirt.snow, dirt.drops);
  results[7] = vec4(cracks.slope, cracks.glint);
  results[8] = vec4(bent.position, cracks.crushed);
  results[9] = vec4(bent.turn * normal, material.opacity);
  results[10] = vec4(material.colour, material.roughness);
  results[11] = vec4(crumple_bumped(surface.normal, material.slope), material.clear_coat);
  drawn = results[int(view.y)];
}
