#pragma once
/// One small entry of each kind, with a value other than the default in all but most settings.
/// fixtures/version_1.cooked holds exactly this, and is never written again.

#include "crumple/cooked.h"

namespace crumple::testing {

inline CookedModel sample_model(CookedMesh::Role role, std::optional<std::size_t> part = {}) {
  using Wrap = CookedTexture::Wrap;
  const auto map = [](int coordinates) {
    return CookedTexture{0, Wrap::clamp, Wrap::mirror, coordinates, {1, 2, 3, 4, 5, 6, 7, 8, 9}};
  };
  return {{{{"root", "panel"},
            role,
            1,
            part,
            2,
            true,
            true,
            0,
            {{0, 1, 2}, {0.5F, 1, 2}, {0, 0.5F, 2}},
            {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}},
            {{"TEXCOORD_0", 2, {0, 0, 1, 0, 0, 1}}},
            {0, 2, 1}}},
          {{"paint",
            {0.1F, 0.2F, 0.3F, 0.4F},
            0.5F,
            0.25F,
            0.75F,
            0.125F,
            0.375F,
            {1, 2, 3},
            CookedMaterial::Alpha::blend,
            0.625F,
            2,
            map(1),
            map(2),
            map(3),
            map(4),
            map(5)}},
          {{"dots", {0, 128, 255}}},
          "nobody"};
}

inline CookedVehicle sample_vehicle() {
  const auto box = [](Vec3 min, Vec3 max) { return CollisionShape::box({min, max}); };
  const CollisionShape door = box({0.75F, 0.25F, -0.5F}, {1, 1, 0.5F});
  return {"cart",
          {.profile = {.resolution = {8, 4, 4},
                       .bounds = Box{{-1.25F, 0, -2.25F}, {1.25F, 1.5F, 2.25F}},
                       .rigid_tags = {"seat", ""},
                       .crush_model = CrushModel::force,
                       .buckle = 0.75F,
                       .stiffness_zones = {{{{0, 0, 0}, {1, 1, 1}}, 3, true}},
                       .sensors = {{"engine", {{-1, 0, 1}, {1, 1, 2}}, 0.25F, {0.25F, 1}}},
                       .mud_shape = {1, 2, 3, 4, 5, 0.25F, 0.75F}},
           .collision = {box({-1, 0.25F, -2}, {0.75F, 1, 2}), door},
           .wheels = {{{1, 0.25F, 1}, 0.25F, {{0, 0, 0}, {1, 1, 1}}}},
           .parts = {{"door",
                      {.open_angle = {1.0F}, .dented_collision = false},
                      {door},
                      {},
                      {1},
                      {CollisionShape::capsule({0.75F, 0.25F, -0.5F}, {0.75F, 0.25F, 0}, 0.125F)}},
                     {"mirror", {}, {CollisionShape::sphere({1, 1, 0.5F}, 0.125F)}, 0}},
           .panes = {{"window", {.shards = 3}, {{1, 1, 0}}, 0}}},
          {{"front_left", 0.25F}},
          900,
          {0, 0.5F, 0.25F},
          {2, 1, 4},
          sample_model(CookedMesh::Role::part, 1)};
}

inline Cooked sample_cooked() {
  const CollisionShape plank = CollisionShape::box({{-1, 0, 0}, {1, 1, 0.125F}});
  const PieceDescription piece{plank.points, {0, 0.5F, 0.0625F}, 4};
  const Surface ice{"ice", {"glaze"}, {1, 2, 3, 4}, {5, 6, 7, 8}, "hiss", true, "frost", "rate"};
  const ImpactRow row{.tag = "Impact.Bell",
                      .sounds = {{"ding", 1.5F}},
                      .effect = "sparks",
                      .pitch = {0.5F, 2},
                      .overrides = {{{"ice"}, std::vector<ImpactSound>{}, ""}, {{"mud"}}}};
  return {{sample_vehicle()},
          {{"gate",
            {{.break_tag = "Impact.Bell", .debris = {.lifetime = 2}}, {plank}, {piece, piece}},
            sample_model(CookedMesh::Role::piece)}},
          {{"post", {.mode = TreeMode::bend, .height = 3}, {.copyright = "a"}, {.copyright = "b"}}},
          {{"winter", {{ice}, {.name = "else"}}}},
          {{"bells", {{row}}}}};
}

}  // namespace crumple::testing
