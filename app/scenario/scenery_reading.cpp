#include "scenario/scenery_reading.h"

#include <random>

#include "crumple/authoring/typed_text.h"

namespace crumple::app {
namespace {

std::vector<Pose> in_a_row(const Pose& middle, int count, float spacing) {
  std::vector<Pose> poses;
  poses.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index) {
    const float along =
        (static_cast<float>(index) - 0.5F * static_cast<float>(count - 1)) * spacing;
    poses.push_back({middle.to_world({along, 0, 0}), middle.rotation});
  }
  return poses;
}

/// One to each of some cells of a grid, so that no two stand in one place.
std::vector<Pose> scattered(const Pose& middle, int count, glm::vec2 size, std::uint32_t seed) {
  std::minstd_rand random(seed);
  const auto share = [&] { return static_cast<float>(random() % 10000) / 10000.0F; };
  const int columns = std::clamp(
      static_cast<int>(std::lround(std::sqrt(static_cast<float>(count) * size.x / size.y))), 1,
      count);
  const int rows = (count + columns - 1) / columns;
  std::vector<Pose> poses;
  poses.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index) {
    const glm::vec2 jitter{share(), share()};
    const glm::vec2 cell =
        glm::vec2(glm::ivec2(index % columns, index / columns)) + 0.12F + 0.76F * jitter;
    const glm::vec2 place = (cell / glm::vec2(columns, rows) - 0.5F) * size;
    poses.push_back({middle.to_world({place.x, 0, place.y}),
                     middle.rotation * rotation_from(glm::radians(360.0F * share()))});
  }
  return poses;
}

Key count_key(int& count) {
  return {"count",
          [&count](Node node) { count = authoring::to_whole(node, 1, Arena::most_scenery); }};
}

Key spacing_key(std::optional<float>& to) {
  return number_key("spacing", to, Unit::metres, 0.01, 1000);
}

}  // namespace

Key SceneryReader::model_key(bool is_tree, SceneryGroup& group) {
  return required({is_tree ? "species" : "definition", [this, is_tree, &group](Node node) {
                     const std::filesystem::path file = authoring::to_model(node);
                     std::error_code ignored;
                     const std::string name =
                         file.has_extension() || std::filesystem::is_regular_file(file, ignored)
                             ? file.string()
                             : authoring::lower_case(file.string());
                     if (name.empty())
                       refuse("it is empty; allowed: a shipped one's name, or a path");
                     if (file.has_extension()) request_.on_file(file);
                     std::shared_ptr<const SceneryModel>& model = loaded_[{is_tree, name}];
                     if (!model) {
                       model = std::make_shared<SceneryModel>(
                           is_tree
                               ? load_tree(name, overrides_, request_.on_file)
                               : SceneryModel{name, load_prop(name, overrides_, request_.on_file)});
                     }
                     group.model = model;
                   }});
}

void SceneryReader::count_in(Node table, const std::string& kind) {
  SceneryGroup& group = scenario_.scenery.back();
  placed_ += group.poses.size();
  problems_.attempt(kind, table, [&] {
    if (placed_ <= Arena::most_scenery) return;
    group.poses = {};
    refuse("it brings the units and trees to {}; allowed: up to {}", placed_, Arena::most_scenery);
  });
}

void SceneryReader::read_prop(Node table, ScenarioNames& names) {
  SceneryGroup& group = scenario_.scenery.emplace_back();
  PlacementKeys placement;
  int count = 0;
  std::optional<float> spacing;
  const auto length = [&] {
    return spacing.value_or(std::max(group.model->model().bounds().size().x, 0.01F));
  };
  const auto read_path = [&](Node node) {
    std::vector<WorldPoint> path;
    for (Node point : authoring::to_array(node)) place_key("path", path.emplace_back()).read(point);
    if (count != 0) refuse("count is given too; allowed: one or the other");
    if (!group.model) return;
    for (WorldPoint& point : path) point = placement.pose().to_world(Vec3(point));
    group.poses = or_throw<BadInput>(run_along(path, length()));
    if (group.poses.empty()) refuse("it is too short for a unit of {:.3g} m", length());
  };
  std::vector<Key> keys = placement.with(
      {names.key(group.name), model_key(false, group), count_key(count), spacing_key(spacing)});
  keys.push_back({"path", read_path});
  if (!problems_.read_table("prop", table, keys) || !group.model || placed_ > Arena::most_scenery) {
    group.poses = {};
    return;
  }
  if (group.poses.empty()) group.poses = in_a_row(placement.pose(), std::max(count, 1), length());
  count_in(table, "prop");
}

void SceneryReader::read_tree(Node table, ScenarioNames& names) {
  SceneryGroup& group = scenario_.scenery.emplace_back();
  PlacementKeys placement;
  int count = 1;
  std::optional<float> spacing;
  glm::vec2 size(0.0F);
  if (!problems_.read_table(
          "tree", table,
          placement.with({names.key(group.name), model_key(true, group), count_key(count),
                          spacing_key(spacing), area_key(size)})) ||
      !group.model || placed_ > Arena::most_scenery) {
    return;
  }
  if (spacing && size.x > 0.0F)
    problems_.add(table.begin.line, "tree.spacing", "size is given too; allowed: one or the other");
  const auto seed =
      static_cast<std::uint32_t>(scenario_.seed + material_named(group.name).value % 100000);
  group.poses = size.x > 0.0F ? scattered(placement.pose(), count, size, seed)
                              : in_a_row(placement.pose(), count, spacing.value_or(8.0F));
  count_in(table, "tree");
}

}  // namespace crumple::app
