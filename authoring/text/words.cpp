#include "text/words.h"

#include <algorithm>
#include <numeric>

namespace crumple::authoring {
namespace {

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; }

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
    append_utf8(text, point);
  }
  return text;
}

bool is_utf8(std::string_view bytes) {
  int owed = 0;
  for (const char letter : bytes) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool continues = (byte & 0xc0U) == 0x80;
    if (continues != (owed > 0)) return false;
    owed = continues ? owed - 1
                     : (byte >= 0xc0 ? 1 : 0) + (byte >= 0xe0 ? 1 : 0) + (byte >= 0xf0 ? 1 : 0);
  }
  return owed == 0;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

bool same_name(std::string_view first, std::string_view second) {
  return first.size() == second.size() && lower_case(first) == lower_case(second);
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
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
  while (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  if (is_utf8(bytes)) return bytes;
  std::string text;
  for (const char byte : bytes) append_utf8(text, static_cast<unsigned char>(byte));
  return text;
}

}  // namespace crumple::authoring
