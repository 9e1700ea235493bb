#include "text/toml_mending.h"

#include <algorithm>
#include <array>

#include "text/refusal.h"
#include "text/words.h"

namespace crumple::authoring {
namespace {

constexpr std::string_view bare_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

bool holds_a_path(std::string_view dotted_key) {
  constexpr std::array<std::string_view, 9> keys{
      "sounds", "model", "surfaces", "definition", "species", "set", "sound", "file", "effects"};
  const std::string_view key = dotted_key.substr(dotted_key.rfind('.') + 1);
  return std::ranges::any_of(keys, [&](std::string_view each) { return same_name(each, key); });
}

class TomlMender {
 public:
  explicit TomlMender(std::string_view text) : rest_(text) { mended_.reserve(text.size() + 1); }

  std::string mend() {
    while (!rest_.empty()) {
      if (rest_.front() == '#') {
        copy(rest_.find_first_of("\r\n"));
      } else if (!take_space() && !take_string() && !take_word()) {
        take_mark();
      }
    }
    return std::move(mended_);
  }

 private:
  void copy(std::size_t count) {
    const std::string_view copied = rest_.substr(0, count);
    mended_ += copied;
    rest_.remove_prefix(copied.size());
  }

  bool exchange(std::string_view found, std::string_view with) {
    if (!rest_.starts_with(found)) return false;
    rest_.remove_prefix(found.size());
    mended_ += with;
    return true;
  }

  bool take_line_end() {
    return exchange("\n", "\n") || exchange("\r\n", "\n") || exchange("\r", "\n");
  }

  bool take_space() {
    if (!take_line_end())
      return exchange(" ", " ") || exchange("\t", "\t") || exchange("\u00a0", " ");
    key_parts_ = 1;
    return true;
  }

  /// In a path a backslash is Windows's separator, unless it can only be an escape.
  bool is_escape_in_path() const {
    return rest_.starts_with("\\\\") || rest_.starts_with("\\\"") ||
           (rest_.starts_with("\\u") && rest_.size() > 6 &&
            rest_.substr(2, 4).find_first_not_of("0123456789abcdefABCDEF") ==
                std::string_view::npos);
  }

  bool take_string() {
    struct Quotes {
      std::string_view opening, closing, plain;
    };
    static constexpr std::array<Quotes, 6> all_quotes{{{R"(""")", R"(""")", R"(""")"},
                                                       {"'''", "'''", "'''"},
                                                       {"\"", "\"", "\""},
                                                       {"'", "'", "'"},
                                                       {"\u201c", "\u201d", "\""},
                                                       {"\u2018", "\u2019", "'"}}};
    const auto* quotes = std::ranges::find_if(
        all_quotes, [&](const Quotes& each) { return rest_.starts_with(each.opening); });
    if (quotes == all_quotes.end()) return false;
    exchange(quotes->opening, quotes->plain);
    const std::string_view start = rest_;
    const bool is_long = quotes->plain.size() == 3;
    const bool is_path =
        sounds_depth_ > 0 || (is_value_ && (holds_a_path(word_) || is_key_of_sound_));
    is_value_ = false;
    while (!rest_.empty()) {
      // A long string may end in quotation marks of its own.
      const bool goes_on = is_long && rest_.size() > 3 && rest_[3] == quotes->plain.front();
      word_ = start.substr(0, start.size() - rest_.size());
      if (!goes_on &&
          (exchange(quotes->closing, quotes->plain) || exchange(quotes->plain, quotes->plain)))
        break;
      if (take_line_end()) {
        if (!is_long) break;
      } else if (rest_.front() != '\\' || quotes->plain.front() == '\'') {
        copy(1);
      } else if (is_path && !is_escape_in_path()) {
        exchange("\\", "/");
      } else {
        copy(rest_.starts_with("\\\r") ? 1 : 2);
      }
    }
    return true;
  }

  bool take_word() {
    const std::string_view word = rest_.substr(0, rest_.find_first_not_of(bare_letters));
    if (word.empty()) return false;
    const bool is_boolean = is_value_ && (same_name(word, "true") || same_name(word, "false"));
    exchange(word, is_boolean ? lower_case(word) : std::string(word));
    word_ = word;
    is_value_ = false;
    return true;
  }

  /// A sound's `name` may also be under a heading, `[[row.sounds]]`, or dotted, `sounds.name`.
  void follow_tables(char mark) {
    if ((mark == '[' || mark == '{') && (is_value_ || value_depth_ > 0)) {
      ++value_depth_;
    } else if ((mark == ']' || mark == '}') && value_depth_ > 0) {
      --value_depth_;
    } else if (mark == ']') {
      heading_ = word_;
    } else if (mark == '.') {
      before_dot_ = word_;
    } else if (mark == '=') {
      is_key_of_sound_ = same_name(key_parts_ > 1 ? before_dot_ : heading_, "sounds");
    }
  }

  void take_mark() {
    const char mark = rest_.front();
    copy(1);
    follow_tables(mark);
    if ((mark == '[' || mark == '{') &&
        (sounds_depth_ > 0 || (is_value_ && same_name(word_, "sounds"))))
      ++sounds_depth_;
    if ((mark == ']' || mark == '}') && sounds_depth_ > 0) --sounds_depth_;
    is_value_ = mark == '=';
    if (mark == '=' || mark == ',') key_parts_ = 1;
    if (mark == '.' && ++key_parts_ > most_key_parts)
      refuse("a key has too many parts; allowed: up to {}", most_key_parts);
    const bool makes_a_table = mark == '.' && rest_.find_first_not_of("0123456789") == 0;
    if ((mark == '=' || mark == ',' || mark == '[' || makes_a_table) &&
        ++values_ > most_toml_values)
      refuse("it has too many values; allowed: up to {}", most_toml_values);
  }

  std::string_view rest_;
  std::string mended_;
  std::string_view word_;     ///< The last, bare or quoted: after `=`, that is the key.
  bool is_value_ = false;     ///< Nothing but space has come since `=`.
  int sounds_depth_ = 0;      ///< Of brackets in the value of `sounds`, the one list of paths.
  int value_depth_ = 0;       ///< Of brackets in any value.
  std::string_view heading_;  ///< The last part of the last table's heading.
  std::string_view before_dot_;
  bool is_key_of_sound_ = false;
  std::size_t key_parts_ = 1;
  std::size_t values_ = 0;
};

}  // namespace

std::string mended_toml(std::string_view text) { return TomlMender(text).mend(); }

}  // namespace crumple::authoring
