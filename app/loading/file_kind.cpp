#include "loading/file_kind.h"

#include <algorithm>
#include <fstream>

#include "crumple/authoring/files.h"
#include "crumple/cooked.h"
#include "failure.h"
#include "text/toml_file.h"
#include "text/words.h"

namespace crumple::app {

FileKind kind_of_toml(const std::string& file) {
  const toml::table root = or_throw<BadInput>(authoring::read_toml(file));
  if (root.empty()) throw BadInput(file + ": the file is empty, or has only comments");
  const auto has = [&](std::string_view start) {
    return std::ranges::any_of(root, [&](const auto& entry) {
      return authoring::lower_case(entry.first.str()).starts_with(start);
    });
  };
  // A scenario's own [prop] or [tree] names a definition, and not a model.
  const auto defines = [&](std::string_view kind, std::string_view placed_by) {
    const toml::node* table = authoring::find_key(root, kind);
    return table != nullptr && table->is_table() && !has("duration") && !has("vehicle") &&
           authoring::find_key(*table->as_table(), placed_by) == nullptr;
  };
  if (!has("duration") && (has("row") || has("extends"))) return FileKind::impact_set;
  if (!has("duration") && !has("effects") && !has("vehicle") && (has("effect") || has("budget")))
    return FileKind::effects;
  if (has("bake") || defines("prop", "definition")) return FileKind::prop;
  if (defines("tree", "species")) return FileKind::species;
  const std::array vehicle_keys{"model", "mass",  "length",    "forward", "wheel",
                                "part",  "glass", "collision", "profile"};
  if (!has("duration") && std::ranges::any_of(vehicle_keys, has)) return FileKind::vehicle;
  // A slip in a vehicle file's one key is better named as such.
  if (root.size() <= 2 && std::ranges::any_of(root, [](const auto& entry) {
        return entry.second.is_string() &&
               !authoring::suggestion(entry.first.str(), std::array<std::string, 1>{"model"})
                    .empty();
      }))
    return FileKind::vehicle;
  return has("duration") || !has("surface") ? FileKind::scenario : FileKind::surface_table;
}

Bytes mark_of(const std::filesystem::path& file) {
  const std::filesystem::path found = authoring::find_path(file);
  std::error_code ignored;
  std::array<char, 8> start{};
  if (!std::filesystem::is_regular_file(found, ignored) ||
      !std::ifstream(found, std::ios::binary).read(start.data(), start.size()))
    return {};
  return {start.begin(), start.end()};
}

bool is_empty_file(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) &&
         std::filesystem::is_empty(file, ignored);
}

bool is_cooked_file(const std::string& file) {
  return authoring::extension_of(file) == ".cooked" || looks_like_cooked(mark_of(file));
}

}  // namespace crumple::app
