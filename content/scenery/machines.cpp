#include "crumple/content.h"
#include "kit/modelling.h"

namespace crumple::content {
namespace {

using authoring::Model;

/// Four posts under a ring of beams, in `colour`, on a floor marked at its edges.
Model machine_frame(Vec3 room, Vec3 colour) {
  Mesh steel;
  Mesh marks{.material = 1};
  const Vec3 corner = 0.5F * (room + Vec3(machine_post, 0, -machine_post));
  const float top = room.y + 0.5F;
  for (const float side : {-1.0F, 1.0F}) {
    for (const float end : {-1.0F, 1.0F}) {
      append(steel, block({side * corner.x, 0.5F * top, end * corner.z},
                          {machine_post, top, machine_post}, 0.0F));
    }
    append(steel, block({side * corner.x, top + 0.25F, 0},
                        {machine_post + 0.04F, 0.5F, room.z + 0.04F}, 0.0F));
    append(steel, block({0, top + 0.25F, side * corner.z}, {room.x, 0.46F, machine_post}, 0.0F));
    append(marks, block({side * 0.45F * room.x, 0.004F, 0}, {0.15F, 0.008F, room.z}, 0.0F));
  }
  return {{std::move(steel), std::move(marks)},
          {{.name = "frame", .colour = {colour, 1}, .roughness = 0.45F},
           {.name = "marks", .colour = {colour, 1}, .roughness = 1.0F}}};
}

}  // namespace

Model crusher_model(Vec3 room) {
  Model model = machine_frame(room, {0.75F, 0.4F, 0.015F});
  for (const float end : {-0.25F, 0.25F}) {
    append(model.meshes[0], block({0, room.y + 0.75F, end * room.z}, {room.x, 0.46F, 0.6F}, 0.0F));
    append(model.meshes[0], placed(cylinder(0.8F * room.y, 0.24F),
                                   {0, 1.4F * room.y + 0.9F, end * room.z}, turn(90, {0, 0, 1})));
  }
  return model;
}

Model crusher_plate_model(Vec3 room) {
  Model model{
      {block({0, 0.2F, 0}, {0.96F * room.x, 0.4F, room.z - 2.2F * machine_post}, 0.02F),
       Mesh{.material = 1}},
      {{.name = "plate", .colour = {0.06F, 0.06F, 0.065F, 1}, .metallic = 0.5F, .roughness = 0.6F},
       {.name = "ram", .colour = {Vec3(0.8F), 1}, .metallic = 1.0F, .roughness = 0.2F}}};
  for (const float end : {-0.25F, 0.25F}) {
    append(model.meshes[1], placed(cylinder(0.8F * room.y, 0.13F),
                                   {0, 0.4F + 0.4F * room.y, end * room.z}, turn(90, {0, 0, 1})));
  }
  return model;
}

Model car_wash_model(Vec3 room) {
  Model model = machine_frame(room, {0.02F, 0.3F, 0.62F});
  append(model.meshes[0], block({0, room.y + 0.3F, 0}, {room.x, 0.25F, 0.3F}, 0.0F));
  return model;
}

Model brush_model(float length) {
  Model model{{Mesh{}, Mesh{.material = 1}},
              {{.name = "blue", .colour = {0.02F, 0.2F, 0.7F, 1}, .roughness = 1.0F},
               {.name = "white", .colour = {0.7F, 0.75F, 0.8F, 1}, .roughness = 1.0F}}};
  constexpr int rings = 10;
  constexpr int flaps = 12;
  const float each = length / rings;
  const Mesh flap =
      polygon({{0, 0, 0}, {0.42F, -0.03F, 0.06F}, {0.42F, each - 0.05F, 0.06F}, {0, each, 0}});
  for (int ring = 0; ring < rings; ++ring) {
    for (int index = 0; index < flaps; ++index) {
      append(
          model.meshes[(index + ring) % 4 == 0 ? 1 : 0],
          placed(flap, {0, each * static_cast<float>(ring) - 0.5F * length, 0},
                 turn(360.0F / flaps * static_cast<float>(index) + 11.0F * static_cast<float>(ring),
                      {0, 1, 0})));
    }
  }
  append(model.meshes[0],
         placed(cylinder(length + 0.3F, 0.06F, 8), Vec3(0.0F), turn(90, {0, 0, 1})));
  return model;
}

}  // namespace crumple::content
