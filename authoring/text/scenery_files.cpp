// The definition files of props, and the species files of trees.

#include "crumple/authoring/tree.h"
#include "text/refusal.h"
#include "text/toml_values.h"

namespace crumple::authoring {
namespace {

constexpr int newest_prop_format = 1;

void read_bake(const TomlValue& table, BakeSettings& to, Problems& problems) {
  constexpr std::array<std::string_view, 3> cuts{"parts", "voronoi", "whole"};
  problems.read_table(
      "bake", table,
      {{"cut", [&](Value value) { to.cut = static_cast<Cut>(to_choice(value, cuts)); }},
       {"pieces", [&](Value value) { to.pieces = to_whole(value, 1, BakeSettings::most_pieces); }},
       {"grain", [&](Value value) { to.grain = to_vector(value, Unit::none, -1e6, 1e6); }},
       {"stretch", [&](Value value) { to.stretch = to_quantity(value, Unit::none, 1, 100); }},
       {"seed", [&](Value value) { to.seed = static_cast<std::uint32_t>(to_whole(value, 0)); }},
       {"thickness",
        [&](Value value) { to.thickness = to_quantity(value, Unit::metres, 0.001, 1); }},
       {"inside", [&](Value value) { to.inside = to_colour(value); }}});
}

/// The keys `model`, `up` and `heading`, followed by `more`.
std::vector<Problems::Key> stance_keys(Stance& to, std::vector<Problems::Key> more) {
  more.insert(more.begin(),
              {{"model", [&](Value value) { to.model = to_model(value); }, true},
               {"up", [&](Value value) { to.up = or_refuse(parse_axis(to_text(value))); }},
               {"heading", [&](Value value) {
                  to.heading = glm::radians(to_quantity(value, Unit::degrees, -720, 720));
                }}});
  return more;
}

}  // namespace

Result<PropSettings> parse_prop_file(std::string_view bytes, const std::filesystem::path& path) {
  const Result<TomlValue> root = parse_toml(bytes, path);
  if (!root) return root.error();
  PropSettings to;
  Problems problems(path);
  const auto read_prop = [&](Value table) {
    const std::vector<Setting> rows = settings_of(to.profile);
    std::vector<std::string> given;
    std::vector<Problems::Key> keys = problems.keys_for(rows, "prop", given);
    keys.insert(
        keys.begin(),
        {{"height",
          [&](Value value) { to.stance.height = to_quantity(value, Unit::metres, 0.001, 60); }},
         {"mass",
          [&](Value value) { to.mass = to_quantity(value, Unit::kilograms, 0.001, 1e7); }}});
    problems.read_table("prop", table, stance_keys(to.stance, std::move(keys)));
  };
  const auto read_pieces = [&](Value table) { read_bake(table, to.bake.emplace(), problems); };
  problems.read_table(
      "", root.value(),
      {format_key(newest_prop_format), {"prop", read_prop, true}, {"bake", read_pieces}});
  if (!problems.empty()) return problems.error();
  return to;
}

Result<TreeSettings> parse_tree_file(std::string_view bytes, const std::filesystem::path& path) {
  const Result<TomlValue> root = parse_toml(bytes, path);
  if (!root) return root.error();
  TreeSettings to;
  Problems problems(path);
  const std::vector<Setting> rows = settings_of(to.species.values);
  const auto read_tree = [&](const TomlValue& table) {
    problems.read_table("tree", table,
                        stance_keys(to.stance, problems.keys_for(rows, "tree", to.species.keys)));
  };
  problems.read_table("", root.value(),
                      {format_key(newest_prop_format), {"tree", read_tree, true}});
  if (!problems.empty()) return problems.error();
  return to;
}

Result<PropSettings> read_prop_file(const std::filesystem::path& path) {
  return read_and_parse(path, parse_prop_file);
}
Result<TreeSettings> read_tree_file(const std::filesystem::path& path) {
  return read_and_parse(path, parse_tree_file);
}

}  // namespace crumple::authoring
