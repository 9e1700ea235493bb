#pragma once
/// Reads a tool's own TOML files by the rules of Crumple's: keys in any letter case, numbers with
/// units, paths from the file's folder, and every problem listed with its line.

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>

#include "crumple/settings.h"

namespace crumple::authoring {

/// The largest file that is parsed.
inline constexpr std::size_t most_toml_bytes = std::size_t{8} << 20U;

/// A value of a parsed file, which owns the values inside it.
struct TomlValue {
  enum class Kind : std::uint8_t { table, array, string, integer, real, other };
  /// A place in the file.
  struct Position {
    std::uint32_t line = 0;    ///< From 1.
    std::uint32_t column = 0;  ///< From 1, in code points.
  };

  Kind kind = Kind::table;         ///< `other` is a boolean, a date or a time.
  bool is_inline = false;          ///< It is a table that is written in braces.
  std::string key{};               ///< As it is written in its table. Empty in an array.
  std::string text{};              ///< A string's content, or a number, boolean or date in words.
  std::vector<TomlValue> items{};  ///< An array's, in order, or a table's, sorted by key.
  std::shared_ptr<const std::string> file{};  ///< The path that was given to `parse_toml`.
  Position begin{};                           ///< Of the value's first character.
  Position end{};                             ///< Just after its last.

  bool is_table() const { return kind == Kind::table; }
  bool is_array() const { return kind == Kind::array; }
  bool is_string() const { return kind == Kind::string; }
  bool is_number() const { return kind == Kind::integer || kind == Kind::real; }
};

/// The top-level table of the UTF-8 bytes that a file at `path` would hold.
Result<TomlValue> parse_toml(std::string_view bytes, const std::filesystem::path& path);
Result<TomlValue> read_toml(const std::filesystem::path& path);

/// A table's value, by its key in any letter case. Null if there is none.
const TomlValue* find_key(const TomlValue& table, std::string_view key);

/// Collects one file's problems, so that one mistake does not hide the next.
class Problems {
 public:
  /// How to read one key of a table.
  struct Key {
    std::string_view name;  ///< In lower case.
    /// Takes the key's value. It reports a bad one by throwing `std::runtime_error`.
    std::function<void(const TomlValue&)> read;
    bool is_required = false;  ///< A table without it is a problem.
  };

  explicit Problems(std::filesystem::path path) : path_(std::move(path)) {}

  /// Runs `read`, and records what it throws against `key`. True if there was no problem.
  bool attempt(const std::string& key, const TomlValue& value, const std::function<void()>& read);
  /// Reads a table's keys in the order of `keys`, and records any other key as unknown. `name` is
  /// the table's, or empty for the file's top level. True if there was no problem.
  bool read_table(const std::string& name, const TomlValue& node, const std::vector<Key>& keys);
  /// Keys for `read_table` that set the rows whose keys start with `name` and a dot. Each adds its
  /// row's key to `given`. The rows and that list must outlive the keys.
  std::vector<Key> keys_for(std::span<const Setting> rows, const std::string& name,
                            std::vector<std::string>& given);
  /// Applies a table of settings, whose keys may be dotted or nested, and returns those keys.
  std::vector<std::string_view> read_settings(const std::string& name, const TomlValue& table,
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

// Call these inside `Problems::attempt` or a key's `read`. For a bad value each throws a
// `std::runtime_error` that says what was found and what is allowed.

bool to_bool(const TomlValue& node);
/// In SI units, or degrees.
float to_quantity(const TomlValue& node, Unit unit, double min = -1e9, double max = 1e9);
int to_whole(const TomlValue& node, int min = -1'000'000'000, int max = 1'000'000'000);
/// The text's index among `names`, in any letter case.
std::size_t to_choice(const TomlValue& node, std::span<const std::string_view> names);
std::string to_text(const TomlValue& node);
/// One string is a list of one.
std::vector<std::string> to_texts(const TomlValue& node);
Vec3 to_vector(const TomlValue& node, Unit unit, double min, double max);
/// From sRGB, written "#rrggbb", to linear.
Vec3 to_colour(const TomlValue& node);
const std::vector<TomlValue>& to_array(const TomlValue& node, std::size_t most = SIZE_MAX);
/// A path from the file's folder, made relative to the working folder. It may have backslashes and
/// another letter case. `may_be_new` is for a file that is yet to be written.
std::filesystem::path to_path(const TomlValue& node, bool may_be_new = false);
/// The same, but a name with no extension is left as it is: it is a model that the caller supplies.
std::filesystem::path to_model(const TomlValue& node);
/// Refuses a `format` key from a later release.
void check_format(const TomlValue& node, int newest);

}  // namespace crumple::authoring
