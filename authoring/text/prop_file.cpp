#include "crumple/authoring/files.h"
#include "crumple/authoring/prop.h"
#include "text/refusal.h"
#include "text/toml_file.h"

namespace crumple::authoring {
namespace {

constexpr int newest_prop_format = 1;

void read_bake(const toml::node& table, BakeSettings& to, Problems& problems) {
  using Value = const toml::node&;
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

}  // namespace

Result<PropSettings> parse_prop_file(std::string bytes, const std::filesystem::path& path) {
  using Value = const toml::node&;
  const Result<toml::table> root = parse_toml(std::move(bytes), path);
  if (!root) return root.error();
  PropSettings to;
  Problems problems(path);
  const auto read_prop = [&](Value table) {
    problems.read_table(
        "prop", table,
        {{"model", [&](Value value) { to.model = to_model(value); }, true},
         {"up", [&](Value value) { to.up = or_refuse(parse_axis(to_text(value))); }},
         {"heading",
          [&](Value value) {
            to.heading = glm::radians(to_quantity(value, Unit::degrees, -720, 720));
          }},
         {"height", [&](Value value) { to.height = to_quantity(value, Unit::metres, 0.001, 60); }},
         {"mass",
          [&](Value value) { to.mass = to_quantity(value, Unit::kilograms, 0.001, 1e7); }}});
  };
  problems.read_table(
      "", root.value(),
      {{"format", [](Value value) { check_format(value, newest_prop_format); }},
       {"prop", read_prop, true},
       {"bake", [&](Value table) { read_bake(table, to.bake.emplace(), problems); }}});
  if (!problems.empty()) return problems.error();
  return to;
}

Result<PropSettings> read_prop_file(const std::filesystem::path& path) {
  Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.error();
  return parse_prop_file(std::move(bytes).value(), find_path(path));
}

}  // namespace crumple::authoring
