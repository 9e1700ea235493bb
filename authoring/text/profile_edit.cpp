// Writes a profile into the text of a vehicle file, leaving all else as its author typed it.

#include <algorithm>

#include "crumple/authoring/files.h"
#include "crumple/authoring/settings_text.h"
#include "crumple/authoring/typed_text.h"
#include "crumple/authoring/vehicle.h"
#include "text/refusal.h"
#include "text/setting_reading.h"

namespace crumple::authoring {
namespace {

/// A file as lines, each with its own ending.
class Document {
 public:
  Document(std::string_view text, std::filesystem::path path)
      : path_(std::move(path)), ending_(text.find("\r\n") == std::string::npos ? "\n" : "\r\n") {
    // Valid TOML has a CR only before an LF.
    std::string plain(text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)));
    std::erase(plain, '\r');
    insert(0, plain);
  }

  std::string text() const {
    std::string joined;
    for (const std::string& line : lines_) joined += line + ending_;
    return joined;
  }

  void set(std::string_view key, const std::string& value) {
    remove_sections(key);
    const TomlValue root = or_refuse(parse_toml(text(), path_));
    const TomlValue* profile = find_key(root, "profile");
    const TomlValue* old = profile == nullptr ? nullptr : find_key(*profile, key);
    if (old != nullptr) {
      replace(*old, value);
    } else if (!value.empty()) {
      add(profile, std::string(key) + " = " + value);
    }
  }

 private:
  static bool is_heading(std::string_view line) { return trimmed(line).starts_with('['); }

  void insert(std::size_t at, std::string_view text) {
    for (std::size_t start = 0; start <= text.size();) {
      const std::size_t end = std::min(text.find('\n', start), text.size());
      lines_.emplace(lines_.begin() + static_cast<std::ptrdiff_t>(at++),
                     text.substr(start, end - start));
      start = end + 1;
    }
  }

  /// TOML counts columns in code points.
  std::size_t byte_of(TomlValue::Position place) const {
    const std::string& line = lines_.at(place.line - 1);
    std::size_t at = 0;
    for (unsigned column = 1; column < place.column && at < line.size(); ++column) {
      for (++at; at < line.size() && (static_cast<unsigned char>(line[at]) & 0xc0U) == 0x80U;) ++at;
    }
    return at;
  }

  static std::string comment_of(const std::string& line) {
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
      if (quote == 0 && line[at] == '#') return line.substr(at) + "\n";
      if (quote == '"' && line[at] == '\\') {
        ++at;
      } else if (quote == 0 ? line[at] == '"' || line[at] == '\'' : line[at] == quote) {
        quote = quote == 0 ? line[at] : '\0';
      }
    }
    return "";
  }

  /// An empty value takes the key out. Comments inside the old value move above the key.
  void replace(const TomlValue& old, const std::string& value) {
    const std::string before = lines_.at(old.begin.line - 1).substr(0, byte_of(old.begin));
    const std::string after = lines_.at(old.end.line - 1).substr(byte_of(old.end));
    std::string comments;
    for (auto line = old.begin.line; line < old.end.line; ++line)
      comments += comment_of(lines_[line - 1]);
    lines_.erase(lines_.begin() + old.begin.line - 1, lines_.begin() + old.end.line);
    insert(old.begin.line - 1,
           comments + (value.empty() ? std::string(trimmed(after)) : before + value + after));
  }

  void add(const TomlValue* profile, const std::string& assignment) {
    const auto is_profile = [](std::string_view line) {
      std::string bare = lower_case(line.substr(0, line.find('#')));
      std::erase_if(bare, [](char c) { return c == ' ' || c == '\t'; });
      return bare == "[profile]";
    };
    if (const auto heading = std::ranges::find_if(lines_, is_profile); heading != lines_.end()) {
      insert(static_cast<std::size_t>(heading - lines_.begin()) + 1, assignment);
    } else if (profile != nullptr && !is_heading(lines_.at(profile->begin.line - 1))) {
      insert(profile->begin.line - 1, "profile." + assignment);
    } else {
      insert(lines_.size(), "\n[profile]\n" + assignment);
    }
  }

  /// Takes out a value that is written under headings, or as dotted keys, and keeps its comments.
  void remove_sections(std::string_view key) {
    const TomlValue root = or_refuse(parse_toml(text(), path_));
    const TomlValue* profile = find_key(root, "profile");
    const TomlValue* old = profile == nullptr ? nullptr : find_key(*profile, key);
    std::vector<bool> gone(lines_.size());
    const auto take_out = [&](const TomlValue& node) {
      if (!node.is_table() || node.is_inline) return;
      gone.at(node.begin.line - 1) = true;
      for (const TomlValue& value : node.items) {
        std::fill(gone.begin() + value.begin.line - 1, gone.begin() + value.end.line, true);
      }
    };
    if (old == nullptr) return;
    take_out(*old);
    if (old->is_array()) std::ranges::for_each(old->items, take_out);
    std::string kept;
    for (std::size_t line = 0; line < lines_.size(); ++line)
      kept += gone[line] ? comment_of(lines_[line]) : lines_[line] + "\n";
    lines_.clear();
    insert(0, kept.substr(0, kept.size() - 1));
  }

  std::filesystem::path path_;
  std::string ending_;
  std::vector<std::string> lines_;
};

}  // namespace

Result<void> save_profile(const std::filesystem::path& path, const Profile& profile,
                          std::span<const std::string> keys) {
  return guarded("", [&] {
    const std::string bytes = or_refuse(read_file(path, most_toml_bytes));
    Profile wanted = or_refuse(parse_vehicle_file(bytes, path)).profile;
    Profile given = profile;
    Document document(or_refuse(utf8_text(bytes)), path);
    for (const std::string& key : keys) {
      const Setting from = row_named(settings_of(given), key);
      row_named(settings_of(wanted), key).take_value_of(from);
      document.set(from.key.substr(from.key.find('.') + 1), toml_value(from));
    }
    const Result<VehicleSettings> saved = parse_vehicle_file(document.text(), path);
    if (!saved || saved->profile != wanted) {
      refuse(
          "{}: its profile could not be edited in place, so the file is unchanged; allowed: a "
          "[profile] heading, then its keys",
          path.string());
    }
    or_refuse(write_files(std::array{OutputFile{path, document.text()}}));
  });
}

}  // namespace crumple::authoring
