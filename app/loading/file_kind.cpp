#include "loading/file_kind.h"

#include <algorithm>
#include <fstream>

#include "console.h"
#include "crumple/authoring/files.h"
#include "crumple/authoring/toml_reading.h"
#include "crumple/authoring/typed_text.h"
#include "crumple/cooked.h"
#include "failure.h"

namespace crumple::app {
namespace {

/// A path such as "cars\new.glb" opens here, but any other tool finds a line feed in it.
void warn_of_escaped_paths(const authoring::TomlValue& value) {
  std::ranges::for_each(value.items, warn_of_escaped_paths);
  const std::string_view text = authoring::trimmed(value.text);
  if (text.find_first_of("\b\t\n\f\r") == std::string::npos ||
      !std::filesystem::path(text).has_extension())
    return;
  warn(
      fmt::format("{}:{}: a path holds a control character; in double quotes a backslash starts "
                  "an escape, so write a path with / or in single quotes",
                  *value.file, value.begin.line));
}

}  // namespace

FileKind kind_of_toml(const std::string& file) {
  const authoring::TomlValue root = or_throw<BadInput>(authoring::read_toml(file));
  if (root.items.empty()) throw BadInput(file + ": the file is empty, or has only comments");
  warn_of_escaped_paths(root);
  const auto has = [&](std::string_view start) {
    return std::ranges::any_of(root.items, [&](const auto& entry) {
      return authoring::lower_case(entry.key).starts_with(start);
    });
  };
  // A scenario's own [prop] or [tree] names a definition, and not a model.
  const auto defines = [&](std::string_view kind, std::string_view placed_by) {
    const authoring::TomlValue* table = authoring::find_key(root, kind);
    return table != nullptr && table->is_table() && !has("duration") && !has("vehicle") &&
           authoring::find_key(*table, placed_by) == nullptr;
  };
  if (!has("duration") && (has("row") || has("extends"))) return FileKind::impact_set;
  if (!has("duration") && !has("effects") && !has("vehicle") && (has("effect") || has("budget")))
    return FileKind::effects;
  if (has("bake") || defines("prop", "definition")) return FileKind::prop;
  if (defines("tree", "species")) return FileKind::species;
  const std::array vehicle_keys{"model", "mass",  "length",    "forward", "wheel",
                                "part",  "glass", "collision", "profile"};
  if (!has("duration") && std::ranges::any_of(vehicle_keys, has)) return FileKind::vehicle;
  // A file whose only key is a misspelt `model` gets the errors of a vehicle file.
  if (root.items.size() <= 2 && std::ranges::any_of(root.items, [](const auto& entry) {
        return entry.is_string() &&
               !authoring::suggestion(entry.key, std::array<std::string, 1>{"model"}).empty();
      }))
    return FileKind::vehicle;
  return has("duration") || !has("surface") ? FileKind::scenario : FileKind::surface_table;
}

Bytes magic_bytes_of(const std::filesystem::path& file) {
  std::error_code ignored;
  std::array<char, 8> start{};
  if (!std::filesystem::is_regular_file(file, ignored) ||
      !std::ifstream(file, std::ios::binary).read(start.data(), start.size()))
    return {};
  return {start.begin(), start.end()};
}

bool is_empty_file(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored) &&
         std::filesystem::is_empty(file, ignored);
}

bool is_cooked_file(const std::string& file) {
  return authoring::extension_of(file) == ".cooked" || looks_like_cooked(magic_bytes_of(file));
}

}  // namespace crumple::app
