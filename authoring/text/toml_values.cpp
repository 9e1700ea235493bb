#include "text/toml_values.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "crumple/authoring/settings_text.h"
#include "crumple/authoring/typed_text.h"
#include "text/refusal.h"
#include "text/resolve_path.h"

namespace crumple::authoring {
namespace {

std::string shown(const TomlValue& node) {
  if (node.is_table()) return "a table";
  if (!node.is_array()) return node.is_string() ? '"' + node.text + '"' : node.text;
  std::string list;
  for (const TomlValue& item : node.items) list += (list.empty() ? " " : ", ") + shown(item);
  return list.size() > 57 ? "a list" : "[" + list + " ]";
}

[[noreturn]] void wrong_kind(const TomlValue& node, std::string_view allowed) {
  throw BadValue(node, fmt::format("found {}; allowed: {}", shown(node), allowed));
}

}  // namespace

bool to_bool(const TomlValue& node) {
  const std::string word = lower_case(trimmed(node.text));
  if (word != "true" && word != "false") wrong_kind(node, "true or false");
  return word == "true";
}

float to_quantity(const TomlValue& node, Unit unit, double min, double max) {
  if (!node.is_string() && !node.is_number()) wrong_kind(node, "a number");
  const Result<double> number = parse_quantity(node.text, unit, min, max);
  if (!number) throw BadValue(node, number.error().message);
  return static_cast<float>(number.value());
}

int to_whole(const TomlValue& node, int min, int max) {
  const float number = to_quantity(node, Unit::none, min, max);
  if (number != std::floor(number)) wrong_kind(node, "a whole number");
  // A float does not hold every int.
  return static_cast<int>(std::lround(parse_quantity(node.text, Unit::none).value()));
}

std::size_t to_choice(const TomlValue& node, std::span<const std::string_view> names) {
  const std::string text = node.is_string() ? node.text : "";
  const auto found = std::ranges::find_if(
      names, [&](std::string_view name) { return same_name(name, trimmed(text)); });
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  wrong_kind(node,
             fmt::format("{}{}", fmt::join(names, ", "),
                         suggestion(text, std::vector<std::string>(names.begin(), names.end()))));
}

std::string to_text(const TomlValue& node) {
  if (!node.is_string()) wrong_kind(node, "text in quotes");
  return node.text;
}

std::vector<std::string> to_texts(const TomlValue& node) {
  if (node.is_string()) return {to_text(node)};
  std::vector<std::string> texts;
  for (const TomlValue& item : to_array(node)) texts.push_back(to_text(item));
  return texts;
}

const std::vector<TomlValue>& to_triple(const TomlValue& node) {
  if (!node.is_array() || node.items.size() != 3) wrong_kind(node, "a list of three numbers");
  return node.items;
}

Vec3 to_vector(const TomlValue& node, Unit unit, double min, double max) {
  const std::vector<TomlValue>& list = to_triple(node);
  return {to_quantity(list[0], unit, min, max), to_quantity(list[1], unit, min, max),
          to_quantity(list[2], unit, min, max)};
}

Vec3 to_colour(const TomlValue& node) {
  const std::string text = to_text(node);
  unsigned bits = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(&text[1], &text[7], bits, 16).ptr != &text[7]) {
    refuse("found \"{}\"; allowed: a colour such as \"#c81e14\"", text);
  }
  return glm::pow(Vec3(bits >> 16U, bits >> 8U & 255U, bits & 255U) / 255.0F, Vec3(2.2F));
}

Vec3 to_point(const TomlValue& node) { return to_vector(node, Unit::metres, -1e9, 1e9); }

const TomlValue* find_key(const TomlValue& table, std::string_view key) {
  for (const TomlValue& value : table.items) {
    if (same_name(value.key, key)) return &value;
  }
  return nullptr;
}

const std::vector<TomlValue>& to_array(const TomlValue& node, std::size_t most) {
  if (!node.is_array()) wrong_kind(node, "a list in [ ]");
  if (node.items.size() > most) refuse("there are {}; allowed: up to {}", node.items.size(), most);
  return node.items;
}

std::span<const TomlValue> one_or_more(const TomlValue& node, std::size_t most) {
  return node.is_array() ? std::span(to_array(node, most)) : std::span(&node, 1);
}

std::filesystem::path to_path(const TomlValue& node, bool may_be_new) {
  const std::string written(trimmed(to_text(node)));
  if (written.empty()) throw BadValue(node, "it is empty; allowed: the path of a file");
  if (written.find('\0') != std::string::npos)
    throw BadValue(node, "it holds a null character; allowed: the path of a file");
  const auto folder = std::filesystem::path(node.file ? *node.file : "").parent_path();
  std::filesystem::path path = resolve_path(folder, written);
  std::error_code ignored;
  if (std::ranges::none_of(written, [](unsigned char letter) { return letter < ' '; }) ||
      std::filesystem::exists(path, ignored))
    return path;
  // "cars\new.glb" is valid TOML, and release 0.1.0 read it as cars/new.glb, so it must still open.
  std::string typed;
  for (const char letter : written) {
    const std::size_t escape = std::string_view("\b\t\n\f\r").find(letter);
    typed += escape == std::string::npos ? std::string{letter} : std::string{'/', "btnfr"[escape]};
  }
  path = resolve_path(folder, typed);
  if (may_be_new || std::filesystem::exists(path, ignored)) return path;
  throw BadValue(node, path.string() +
                           ": there is no such file, and the path holds a control character; in "
                           "double quotes a backslash starts an escape, so write a path with / or "
                           "in single quotes");
}

std::filesystem::path to_model(const TomlValue& node) {
  const std::filesystem::path written = trimmed(to_text(node));
  if (written.empty()) refuse("it is empty; allowed: the path of a model");
  return written.has_extension() ? to_path(node) : written;
}

void check_format(const TomlValue& node, int newest) {
  const float format = to_quantity(node, Unit::none, 1);
  if (format > static_cast<float>(newest))
    refuse("found {}, from a newer Crumple; allowed: up to {}", format, newest);
}

Problems::Key format_key(int newest) {
  return {"format", [newest](Value value) { check_format(value, newest); }};
}

Fields::Fields(const TomlValue& node, const std::vector<std::string>& known) : table_(&node) {
  if (!node.is_table()) wrong_kind(node, fmt::format("a table of {}", fmt::join(known, ", ")));
  for (const TomlValue& value : node.items) {
    if (find(value.key) != &value) {
      throw BadValue(value, fmt::format("\"{}\" is given twice", lower_case(value.key)));
    }
    if (std::ranges::count(known, lower_case(value.key)) != 0) continue;
    throw BadValue(value, fmt::format("\"{}\" is not a key here; allowed: {}{}", value.key,
                                      fmt::join(known, ", "), suggestion(value.key, known)));
  }
}

const TomlValue& Fields::at(std::string_view key) const {
  const TomlValue* value = find(key);
  if (value == nullptr) throw BadValue(*table_, fmt::format("\"{}\" is missing", key));
  return *value;
}

}  // namespace crumple::authoring
