// probe.glsl as a game would write it in HLSL.

#include "crumple_common.hlsl"
#include "crumple_vertex.hlsl"
#include "crumple_fragment.hlsl"
#include "crumple_coat.hlsl"
#include "crumple_glass.hlsl"
#include "crumple_bend.hlsl"

cbuffer Probe : register(b0) {
  float4 constants[3];
  float4 view;
};
Texture2DArray atlas : register(t1);
SamplerState bilinear : register(s2);

float4 main(float4 pixel : SV_Position) : SV_Target {
  float2 place = (pixel.xy - 64.0) * view.x;
  float3 rest = float3(place.x, 0.5 + 0.1 * place.x, place.y);
  float3 normal = normalize(sin(0.04 * pixel.xyx + float3(0.0, 1.0, 2.0)));
  float footprint = crumple_footprint(rest);

  CrumpleSlot slot = crumple_slot(constants);
  CrumpleDent dent = crumple_dent(atlas, bilinear, slot, rest);
  CrumpleCoat coat = crumple_coat(atlas, bilinear, slot, rest);
  CrumpleSurface surface = crumple_surface(dent, rest, normal, 1.0);
  CrumpleWear wear = crumple_wear(coat, rest, normal, surface.ridge, footprint);
  CrumpleDirt dirt = crumple_dirt(coat, rest, normal, footprint);
  CrumpleCracks cracks = crumple_cracks(rest, float3(-0.1, 0.995, 0.0), float3(0.01, 0.5, 0.02), 7.0, footprint);
  CrumpleBent bent = crumple_bend(crumple_tread(rest.xzy, float3(0.6, 0.0, 0.8), 0.4), float3(0.9, 0.0, -0.6), -0.05, 0.3);
  CrumpleMaterial material = crumple_make_material(float3(0.6, 0.1, 0.05), 0.3, 0.4, 1.0, 0.8, 1.0, (float3)0.0);
  crumple_apply_wear(material, wear, 1.0);
  crumple_apply_cracks(material, cracks);
  crumple_apply_dirt(material, dirt);
  float3 dented_normal = crumple_normal(dent, rest, normal);

  float4 results[12];
  results[0] = float4(crumple_position(atlas, bilinear, slot, rest), footprint);
  results[1] = float4(crumple_previous_position(atlas, bilinear, slot, rest), dent.strain);
  results[2] = float4(dented_normal, surface.ridge);
  results[3] = float4(crumple_tangent(dent, normal.yzx, dented_normal), cracks.line_cover);
  results[4] = float4(surface.normal, surface.occlusion);
  results[5] = float4(wear.primer, wear.metal, wear.scratch, wear.crack);
  results[6] = float4(dirt.dust, dirt.mud, dirt.snow, dirt.drops);
  results[7] = float4(cracks.slope, cracks.glint);
  results[8] = float4(bent.position, cracks.crushed);
  results[9] = float4(mul(normal, bent.turn), material.opacity);
  results[10] = float4(material.colour, material.roughness);
  results[11] = float4(crumple_bumped(surface.normal, material.slope), material.clear_coat);
  return results[(int)view.y];
}
