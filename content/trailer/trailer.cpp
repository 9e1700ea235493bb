#include "crumple/content.h"
#include "kit/modelling.h"

namespace crumple::content {
namespace {

enum TrailerFinish : std::size_t { box_paint, dark_frame, bright_trim, tyre_rubber, tail_light };

constexpr float trailer_wheel_radius = 0.3F;

}  // namespace

authoring::Model trailer_model() {
  authoring::Model model{
      .materials = {
          {.name = "paint",
           .colour = {0.72F, 0.73F, 0.72F, 1},
           .roughness = 0.35F,
           .clearcoat = 0.6F,
           .clearcoat_roughness = 0.08F},
          {.name = "chassis", .colour = {Vec3(0.03F), 1}, .roughness = 0.7F},
          {.name = "trim", .colour = {Vec3(0.6F), 1}, .metallic = 0.9F, .roughness = 0.35F},
          {.name = "rubber", .colour = {Vec3(0.018F), 1}, .roughness = 0.72F},
          {.name = "lamp",
           .colour = {0.5F, 0.005F, 0.005F, 1},
           .roughness = 0.2F,
           .emission = {0.4F, 0.005F, 0.003F}}}};
  const auto add = [&](const std::string& node, TrailerFinish finish, const Mesh& mesh) {
    append(model.meshes.emplace_back(Mesh{{node}, finish}), mesh);
  };
  const auto add_pair = [&](TrailerFinish finish, Mesh left) {
    append(left, mirrored(left));
    add("body", finish, left);
  };

  add("body", box_paint, block({0, 1.17F, -0.55F}, {1.5F, 1.46F, 2.9F}, 0.07F));
  add("body", dark_frame, block({0, 0.41F, -0.55F}, {1.44F, 0.1F, 2.84F}, 0.0F));
  add("body", dark_frame, block({0, 0.45F, 1.85F}, {0.09F, 0.09F, 0.3F}, 0.0F));
  add_pair(dark_frame,
           bar(std::array{Vec3(0.55F, 0.42F, 0.85F), Vec3(0.03F, 0.45F, 1.75F)}, 0.04F));
  add("body", dark_frame, block({0, 1.17F, -2.0F}, {0.015F, 1.3F, 0.008F}, 0.0F));
  Mesh trim = block({0.87F, 0.69F, -0.62F}, {0.26F, 0.03F, 1.16F}, 0.0F);
  for (const float end : {-1.0F, 1.0F}) {
    append(trim, block({0.87F, 0.57F, -0.62F + 0.66F * end}, {0.26F, 0.03F, 0.3F}, 0.0F,
                       turn(55.0F * end, {1, 0, 0})));
  }
  append(trim, block({0.75F, 1.72F, -0.55F}, {0.012F, 0.04F, 2.7F}, 0.0F));
  append(trim, block({0.14F, 1.17F, -2.01F}, {0.025F, 1.3F, 0.025F}, 0.0F));
  add_pair(bright_trim, trim);
  add_pair(tail_light, block({0.56F, 0.6F, -2.0F}, {0.2F, 0.09F, 0.02F}, 0.0F));

  constexpr float r = trailer_wheel_radius;
  const std::array<glm::vec2, 6> tyre{{{-0.09F, 0.0F},
                                       {-0.09F, r - 0.03F},
                                       {-0.06F, r},
                                       {0.06F, r},
                                       {0.09F, r - 0.03F},
                                       {0.08F, 0.6F * r}}};
  const std::array<glm::vec2, 4> hub{
      {{0.08F, 0.6F * r}, {0.04F, 0.5F * r}, {0.075F, 0.18F * r}, {0.075F, 0.0F}}};
  for (const auto& [axle, z] : {std::pair{"front", -0.29F}, {"rear", -0.95F}}) {
    for (const auto& [finish, shape] :
         {std::pair{tyre_rubber, lathe(tyre, 28)}, {bright_trim, lathe(hub, 28)}}) {
      const Mesh left = placed(shape, {0.87F, r, z});
      add(std::string("wheel_") + axle + "_left", finish, left);
      add(std::string("wheel_") + axle + "_right", finish, mirrored(left));
    }
  }
  return model;
}

authoring::VehicleSettings trailer_settings() {
  return {.model = "trailer",
          .forward = authoring::Axis::plus_z,
          .up = authoring::Axis::plus_y,
          .mass = 600.0F,
          .profile = {.dents = false}};
}

}  // namespace crumple::content
