#include "crumple/authoring/typed_text.h"

#include <algorithm>
#include <array>
#include <locale>
#include <numeric>
#include <vector>

namespace crumple::authoring {
namespace {

char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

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

}  // namespace

Result<std::string_view> utf8_text(std::string_view bytes) {
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  // UTF-16 of plain letters is valid UTF-8 but for its null bytes.
  const std::size_t size = std::min(bytes.find('\0'), bytes.size());
  const auto* start = reinterpret_cast<const char8_t*>(bytes.data());
  std::mbstate_t state{};
  const auto valid = static_cast<std::size_t>(
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic())
          .length(state, start, start + size, size));
  if (valid == bytes.size()) return bytes;
  return Error{"line " + std::to_string(1 + std::ranges::count(bytes.substr(0, valid), '\n')) +
               " is not UTF-8 text" + (valid == size ? ": it holds a null byte" : "") +
               "; if the file is in UTF-16 or a Windows code page, save it as UTF-8"};
}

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

}  // namespace crumple::authoring
