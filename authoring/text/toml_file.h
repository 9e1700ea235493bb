#pragma once
/// Reads a TOML file that a person has typed, and lists all that is wrong with it.

#include <filesystem>
#include <map>

#include "crumple/authoring/files.h"
#include "text/setting_reading.h"

namespace crumple::authoring {

inline constexpr std::size_t most_toml_bytes = std::size_t{8} << 20U;

/// From bytes in any of the usual encodings. Each node remembers `path`.
Result<toml::table> parse_toml(std::string bytes, const std::filesystem::path& path);
Result<toml::table> read_toml(const std::filesystem::path& path);
/// `parse` takes the bytes and the path.
template <typename Parse>
auto read_and_parse(const std::filesystem::path& path, const Parse& parse)
    -> decltype(parse("", path)) {
  Result<std::string> bytes = read_file(path, most_toml_bytes);
  if (!bytes) return bytes.error();
  return parse(std::move(bytes).value(), find_path(path));
}

/// A path that is written in a file, made relative to the working folder.
std::filesystem::path to_path(const toml::node& node);
/// The same, but a name with no extension is left as it is: it is a model that the caller supplies.
std::filesystem::path to_model(const toml::node& node);
/// Refuses a `format` key from a later release.
void check_format(const toml::node& node, int newest);

/// Collects one file's problems, so that one mistake does not hide the next.
class Problems {
 public:
  struct Key {
    std::string_view name;
    std::function<void(const toml::node&)> read;
    bool is_required = false;
  };

  explicit Problems(std::filesystem::path path) : path_(std::move(path)) {}

  /// Runs `read`, and notes what it throws against `key`. True if there was no problem.
  bool attempt(const std::string& key, const toml::node& value, const std::function<void()>& read);
  /// Reads a table's keys, in any letter case, in the order of `keys`. True likewise.
  /// `name` is the table's, or empty for the file's top level.
  bool read_table(const std::string& name, const toml::node& node, const std::vector<Key>& keys);
  /// Keys for `read_table` that set the rows whose keys start with `name` and a dot. Each adds its
  /// row's key to `given`. The rows and that list must outlive them.
  std::vector<Key> keys_for(std::span<const Setting> rows, const std::string& name,
                            std::vector<std::string>& given);
  /// Applies a table of settings, whose keys may be dotted or nested, and returns those keys.
  std::vector<std::string_view> read_settings(const std::string& name, const toml::node& table,
                                              std::span<const Setting> rows);
  /// Line 0 is the file as a whole.
  void add(std::size_t line, const std::string& key, std::string_view message);

  bool has_unknown_key() const { return has_unknown_key_; }
  bool empty() const { return by_line_.empty(); }
  /// One problem to a line, in the file's order.
  Error error() const;

 private:
  std::filesystem::path path_;
  std::multimap<std::size_t, std::string> by_line_;
  bool has_unknown_key_ = false;
};

}  // namespace crumple::authoring
