#include "text/toml_values.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "crumple/authoring/settings_text.h"
#include "text/refusal.h"
#include "text/words.h"

namespace crumple::authoring {
namespace {

std::string shown(const toml::node& node) {
  if (node.is_table()) return "a table";
  if (const auto* text = node.as_string()) return '"' + text->get() + '"';
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  std::ostringstream text;
  node.visit([&](const auto& value) { text << value; });
  return text.str().size() > 60 || text.str().find('\n') != std::string::npos ? "a list"
                                                                              : text.str();
}

[[noreturn]] void wrong_kind(const toml::node& node, std::string_view allowed) {
  throw BadValue(node, fmt::format("found {}; allowed: {}", shown(node), allowed));
}

}  // namespace

bool to_bool(const toml::node& node) {
  if (const auto* value = node.as_boolean()) return value->get();
  const std::string word = lower_case(trimmed(node.value_or(std::string())));
  if (word != "true" && word != "false") wrong_kind(node, "true or false");
  return word == "true";
}

float to_quantity(const toml::node& node, Unit unit, double min, double max) {
  if (!node.is_string() && !node.is_number()) wrong_kind(node, "a number");
  const Result<double> number =
      parse_quantity(node.is_string() ? to_text(node) : shown(node), unit, min, max);
  if (!number) throw BadValue(node, number.error().message);
  return static_cast<float>(number.value());
}

int to_whole(const toml::node& node, int min, int max) {
  const float number = to_quantity(node, Unit::none, min, max);
  if (number != std::floor(number)) wrong_kind(node, "a whole number");
  return node.value_or(static_cast<int>(number));
}

std::size_t to_choice(const toml::node& node, std::span<const std::string_view> names) {
  const std::string text = node.value_or(std::string());
  const auto found = std::ranges::find_if(
      names, [&](std::string_view name) { return same_name(name, trimmed(text)); });
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  wrong_kind(node,
             fmt::format("{}{}", fmt::join(names, ", "),
                         suggestion(text, std::vector<std::string>(names.begin(), names.end()))));
}

std::string to_text(const toml::node& node) {
  if (!node.is_string()) wrong_kind(node, "text in quotes");
  return node.as_string()->get();
}

std::vector<std::string> to_texts(const toml::node& node) {
  if (node.is_string()) return {to_text(node)};
  std::vector<std::string> texts;
  for (const toml::node& item : to_array(node)) texts.push_back(to_text(item));
  return texts;
}

const toml::array& to_triple(const toml::node& node) {
  if (!node.is_array() || node.as_array()->size() != 3) wrong_kind(node, "a list of three numbers");
  return *node.as_array();
}

Vec3 to_vector(const toml::node& node, Unit unit, double min, double max) {
  const toml::array& list = to_triple(node);
  return {to_quantity(list[0], unit, min, max), to_quantity(list[1], unit, min, max),
          to_quantity(list[2], unit, min, max)};
}

Vec3 to_colour(const toml::node& node) {
  const std::string text = to_text(node);
  unsigned bits = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(&text[1], &text[7], bits, 16).ptr != &text[7]) {
    refuse("found \"{}\"; allowed: a colour such as \"#c81e14\"", text);
  }
  return glm::pow(Vec3(bits >> 16U, bits >> 8U & 255U, bits & 255U) / 255.0F, Vec3(2.2F));
}

Vec3 to_point(const toml::node& node) { return to_vector(node, Unit::metres, -1e9, 1e9); }

const toml::node* find_key(const toml::table& table, std::string_view key) {
  for (const auto& [name, value] : table) {
    if (same_name(name.str(), key)) return &value;
  }
  return nullptr;
}

const toml::array& to_array(const toml::node& node, std::size_t most) {
  if (!node.is_array()) wrong_kind(node, "a list in [ ]");
  if (node.as_array()->size() > most)
    refuse("there are {}; allowed: up to {}", node.as_array()->size(), most);
  return *node.as_array();
}

Fields::Fields(const toml::node& node, const std::vector<std::string>& known)
    : table_(node.as_table()) {
  if (table_ == nullptr) wrong_kind(node, fmt::format("a table of {}", fmt::join(known, ", ")));
  for (const auto& [key, value] : *table_) {
    if (find(key.str()) != &value) {
      throw BadValue(value, fmt::format("\"{}\" is given twice", lower_case(key.str())));
    }
    if (std::ranges::count(known, lower_case(key.str())) != 0) continue;
    throw BadValue(value, fmt::format("\"{}\" is not a key here; allowed: {}{}", key.str(),
                                      fmt::join(known, ", "), suggestion(key.str(), known)));
  }
}

const toml::node& Fields::at(std::string_view key) const {
  const toml::node* value = find(key);
  if (value == nullptr) throw BadValue(*table_, fmt::format("\"{}\" is missing", key));
  return *value;
}

}  // namespace crumple::authoring
