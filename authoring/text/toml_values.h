#pragma once
/// Reads TOML values into Crumple's types. A refusal says what was found and what is allowed.

#include <toml++/toml.h>

#include <functional>
#include <span>

#include "crumple/settings.h"

namespace crumple::authoring {

/// Thrown with the line of the value at fault, which may lie deep inside the one being read.
struct BadValue : std::runtime_error {
  BadValue(const toml::node& node, const std::string& message)
      : std::runtime_error(message), line(node.source().begin.line) {}
  std::size_t line;
};

bool to_bool(const toml::node& node);
float to_quantity(const toml::node& node, Unit unit, double min = -1e9, double max = 1e9);
int to_whole(const toml::node& node, int min = -1'000'000'000, int max = 1'000'000'000);
/// Its index among `names`, in any letter case.
std::size_t to_choice(const toml::node& node, std::span<const std::string_view> names);
std::string to_text(const toml::node& node);
/// One string is a list of one.
std::vector<std::string> to_texts(const toml::node& node);
Vec3 to_vector(const toml::node& node, Unit unit, double min, double max);
/// From sRGB, written "#rrggbb", to linear.
Vec3 to_colour(const toml::node& node);
Vec3 to_point(const toml::node& node);
const toml::array& to_array(const toml::node& node, std::size_t most = SIZE_MAX);
/// A list of three.
const toml::array& to_triple(const toml::node& node);

/// In any letter case. Null if it is not there.
const toml::node* find_key(const toml::table& table, std::string_view key);

/// A table whose keys may be in any letter case, and must be among those given.
class Fields {
 public:
  Fields(const toml::node& node, const std::vector<std::string>& known);

  const toml::node* find(std::string_view key) const { return find_key(*table_, key); }
  const toml::node& at(std::string_view key) const;
  /// From its keys `min` and `max`.
  Box box() const { return {to_point(at("min")), to_point(at("max"))}; }

 private:
  const toml::table* table_;
};

}  // namespace crumple::authoring
