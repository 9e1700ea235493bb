#include "text/words.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace crumple::authoring {
namespace {

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; }

char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < to.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i] ? 0 : 1);
      diagonal = row[i + 1];
      row[i + 1] = std::min({replaced, row[i] + 1, row[i + 1] + 1});
    }
  }
  return row.back();
}

void append_utf8(std::string& text, unsigned point) {
  const unsigned extra =
      (point >= 0x80 ? 1U : 0U) + (point >= 0x800 ? 1U : 0U) + (point >= 0x10000 ? 1U : 0U);
  const unsigned lead = extra == 0 ? 0 : 0xff80U >> extra;
  text += static_cast<char>(lead | point >> (6 * extra));
  for (unsigned i = extra; i-- > 0;) text += static_cast<char>(0x80U | (point >> (6 * i) & 0x3fU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) {
    const unsigned first = static_cast<unsigned char>(bytes[at]);
    const unsigned second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8U | second : second << 8U | first;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    unsigned point = unit(at);
    if (point >= 0xd800 && point < 0xdc00 && at + 3 < bytes.size()) {
      at += 2;
      point = 0x10000 + ((point - 0xd800) << 10U) + (unit(at) & 0x3ffU);
    }
    append_utf8(text, point >= 0xd800 && point < 0xe000 ? 0xfffd : point);
  }
  return text;
}

/// As strictly as the parsers of TOML and JSON judge it.
bool is_utf8(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size();) {
    const auto lead = static_cast<unsigned char>(bytes[at++]);
    if (lead < 0x80) continue;
    const auto extra = static_cast<unsigned>(std::countl_one(lead)) - 1;
    if (extra < 1 || extra > 3 || at + extra > bytes.size()) return false;
    unsigned point = lead & 0x3fU >> extra;
    for (const char letter : bytes.substr(at, extra)) {
      if ((static_cast<unsigned char>(letter) & 0xc0U) != 0x80) return false;
      point = point << 6U | (static_cast<unsigned char>(letter) & 0x3fU);
    }
    at += extra;
    constexpr std::array<unsigned, 4> least{0, 0x80, 0x800, 0x10000};
    if (point < least[extra] || point > 0x10ffff || (point >= 0xd800 && point < 0xe000))
      return false;
  }
  return true;
}

unsigned from_windows_1252(unsigned char byte) {
  constexpr std::u16string_view from_128 =
      u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  return byte >= 128 && byte < 160 ? from_128[byte - 128U] : byte;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

bool same_name(std::string_view first, std::string_view second) {
  return std::ranges::equal(first, second, {}, to_lower, to_lower);
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::string plain_text(std::string_view text) {
  using Pair = std::pair<std::string_view, char>;
  static constexpr std::array<Pair, 5> typeset{
      {{"\u00a0", ' '}, {"\u2009", ' '}, {"\u202f", ' '}, {"\u2212", '-'}, {"\u2013", '-'}}};
  std::string plain;
  while (!text.empty()) {
    const auto* found = std::ranges::find_if(
        typeset, [&](const Pair& each) { return text.starts_with(each.first); });
    plain += found == typeset.end() ? text.front() : found->second;
    text.remove_prefix(found == typeset.end() ? 1 : found->first.size());
  }
  return std::string(trimmed(plain));
}

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is_upper(name[i]) && !is_lower(name[i])) continue;
    const char before = i > 0 ? name[i - 1] : ' ';
    const bool ends_capitals = i + 1 < name.size() && is_lower(name[i + 1]);
    const bool follows_letter = is_upper(before) || is_lower(before);
    if (!follows_letter || (is_upper(name[i]) && (is_lower(before) || ends_capitals))) {
      words.emplace_back();
    }
    words.back() += lower_case(name.substr(i, 1));
  }
  return words;
}

std::string suggestion(std::string_view found, std::span<const std::string> known) {
  const std::string wanted = lower_case(found.substr(0, 200));
  const auto distance = [&](const std::string& name) {
    // A key that lacks only its table is as near as one with a single wrong letter.
    if (name.ends_with("." + wanted)) return std::size_t{1};
    return edit_distance(wanted, lower_case(name));
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest == known.end() || distance(*nearest) > std::max<std::size_t>(2, wanted.size() / 2)) {
    return "";
  }
  return "; did you mean \"" + *nearest + "\"?";
}

std::string to_utf8(std::string bytes) {
  if (bytes.size() >= 2) {
    if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0)) {
      bytes = from_utf16(bytes, false);
    } else if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0)) {
      bytes = from_utf16(bytes, true);
    }
  }
  std::size_t marks = 0;
  while (bytes.compare(marks, 3, "\xef\xbb\xbf") == 0) marks += 3;
  bytes.erase(0, marks);
  if (is_utf8(bytes)) return bytes;
  std::string text;
  for (const char byte : bytes)
    append_utf8(text, from_windows_1252(static_cast<unsigned char>(byte)));
  return text;
}

}  // namespace crumple::authoring
