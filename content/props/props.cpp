#include "crumple/content.h"
#include "scenery/textures.h"

namespace crumple::content {
namespace {

using authoring::Model;

/// A closed board whose outline, in X and Y, is convex and anticlockwise.
Mesh board(const std::vector<glm::vec2>& outline, float thickness) {
  Mesh solid;
  std::vector<Vec3> front;
  std::vector<Vec3> back;
  const float z = 0.5F * thickness;
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const glm::vec2 from = outline[index];
    const glm::vec2 to = outline[(index + 1) % outline.size()];
    append(solid, polygon({{from, z}, {from, -z}, {to, -z}, {to, z}}));
    front.emplace_back(from, z);
    back.emplace(back.begin(), from, -z);
  }
  append(solid, polygon(front));
  append(solid, polygon(back));
  return solid;
}

Mesh plank(float width, float length, float thickness) {
  const glm::vec2 h(0.5F * width, 0.5F * length);
  return board({{-h.x, -h.y}, {h.x, -h.y}, {h.x, h.y}, {-h.x, h.y}}, thickness);
}

/// Collects boards, each with its grain along its own Y.
class Timber {
 public:
  void add(Mesh mesh, Vec3 position, Quat rotation = {1, 0, 0, 0}) {
    const float start = 0.37F * static_cast<float>(++count_);
    for (const Vec3 point : mesh.positions)
      coordinates_.insert(coordinates_.end(),
                          {start + 1.5F * (point.x + point.z), start + 0.6F * point.y});
    append(mesh_, placed(std::move(mesh), position, rotation));
  }

  Model finish(Vec3 dark, Vec3 light) && {
    mesh_.attributes.push_back({"TEXCOORD_0", 2, std::move(coordinates_)});
    const auto grain = [&](glm::vec2 place) {
      return glm::mix(dark, light,
                      glm::smoothstep(0.25F, 0.75F, repeating_noise(place, {40, 3}, 3)));
    };
    return {{std::move(mesh_)},
            {{.name = "wood", .roughness = 0.8F, .colour_map = {0}}},
            {{0}},
            {colour_image(grain)}};
  }

 private:
  Mesh mesh_{{"timber"}};
  std::vector<float> coordinates_;
  int count_ = 0;
};

Model picket_fence() {
  Timber timber;
  const Mesh picket =
      board({{-0.05F, 0}, {0.05F, 0}, {0.05F, 0.92F}, {0, 1.0F}, {-0.05F, 0.92F}}, 0.02F);
  for (int index = 0; index < 10; ++index)
    timber.add(picket, {0.2F * static_cast<float>(index) - 0.9F, 0.06F, 0.03F});
  for (const float y : {0.28F, 0.78F})
    timber.add(plank(0.07F, 1.998F, 0.038F), {0, y, 0}, turn(90, {0, 0, 1}));
  timber.add(plank(0.08F, 1.0F, 0.08F), {-0.955F, 0.5F, -0.06F});
  return std::move(timber).finish({0.55F, 0.54F, 0.5F}, {0.72F, 0.72F, 0.69F});
}

Model crate() {
  Timber timber;
  const std::array<Quat, 6> faces{turn(0, {0, 1, 0}),   turn(90, {0, 1, 0}), turn(180, {0, 1, 0}),
                                  turn(270, {0, 1, 0}), turn(90, {1, 0, 0}), turn(-90, {1, 0, 0})};
  const Vec3 centre{0, 0.4F, 0};
  for (const Quat& face : faces) {
    for (const float y : {-0.25F, 0.0F, 0.25F}) {
      timber.add(plank(0.235F, 0.755F, 0.018F), centre + face * Vec3(0, y, 0.39F),
                 face * turn(90, {0, 0, 1}));
    }
  }
  for (std::size_t side = 0; side < 4; ++side)
    timber.add(plank(0.06F, 0.79F, 0.06F), centre + faces[side] * Vec3(0.375F, 0, 0.375F));
  return std::move(timber).finish({0.2F, 0.11F, 0.04F}, {0.42F, 0.27F, 0.12F});
}

Model chain_link_fence() {
  Mesh frame{{"frame"}};
  for (const float x : {-1.22F, 1.22F})
    append(frame, placed(cylinder(1.8F, 0.025F, 10), {x, 0.9F, 0}, turn(90, {0, 0, 1})));
  for (const float y : {0.1F, 1.76F}) append(frame, placed(cylinder(2.42F, 0.018F, 10), {0, y, 0}));
  Mesh wire = polygon({{-1.2F, 0.1F, 0}, {1.2F, 0.1F, 0}, {1.2F, 1.76F, 0}, {-1.2F, 1.76F, 0}});
  wire.path = {"wire"};
  wire.material = 1;
  project_texture(wire, 0.09F);

  constexpr int side = 64;
  authoring::Pixels diamond{side, side, {}};
  for (int pixel = 0; pixel < side * side; ++pixel) {
    const int x = pixel % side;
    const int y = pixel / side;
    const bool is_wire = (x + y + 3) % side < 7 || (x - y + side + 3) % side < 7;
    diamond.rgba.insert(diamond.rgba.end(),
                        {255, 255, 255, is_wire ? std::uint8_t{255} : std::uint8_t{0}});
  }
  const authoring::Material zinc{
      .name = "zinc", .colour = {0.5F, 0.52F, 0.53F, 1}, .metallic = 0.6F, .roughness = 0.45F};
  authoring::Material mesh = zinc;
  mesh.name = "wire";
  mesh.alpha = authoring::Material::Alpha::blend;
  mesh.colour_map = {0};
  return {
      {std::move(frame), std::move(wire)}, {zinc, mesh}, {{0}}, {authoring::encode_png(diamond)}};
}

Model window() {
  Mesh pane = placed(plank(1.6F, 2.0F, 0.008F), {0, 1.0F, 0});
  pane.path = {"pane"};
  return {{std::move(pane)},
          {{.name = "glass",
            .colour = {0.025F, 0.06F, 0.06F, 0.26F},
            .roughness = 0.03F,
            .alpha = authoring::Material::Alpha::blend}}};
}

}  // namespace

std::optional<Model> prop_model(std::string_view name) {
  if (name == "picket_fence") return picket_fence();
  if (name == "chain_link_fence") return chain_link_fence();
  if (name == "crate") return crate();
  if (name == "window") return window();
  return std::nullopt;
}

}  // namespace crumple::content
