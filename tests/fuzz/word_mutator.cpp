// Changing bytes mostly breaks the grammar of JSON or TOML, so that the reader behind the parser
// sees little. Two changes in three therefore swap a whole number or word.

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <random>
#include <string>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  constexpr std::array values{"0",     "1",    "2",     "3",          "4",
                              "5",     "-1",   "0.5",   "16",         "256",
                              "5120",  "5125", "65535", "4294967295", "9223372036854775807",
                              "1e-40", "1e9",  "3e38",  "-1e300",     "nan",
                              "true",  "null", "[]",    "{}",         "\"\""};
  std::mt19937 random(seed);
  std::string text(data, data + size);
  const auto is_letter = [&](std::size_t at) {
    return at < size &&
           (std::isalnum(data[at]) != 0 || data[at] == '_' || data[at] == '.' || data[at] == '-');
  };
  const auto word_around = [&](std::size_t at) {
    std::size_t end = at;
    while (is_letter(at - 1)) --at;
    while (is_letter(end)) ++end;
    return std::pair(at, end - at);
  };
  if (size == 0 || random() % 3 == 0) return LLVMFuzzerMutate(data, size, most);

  if (const std::size_t digit = text.find_first_of("0123456789", random() % size);
      digit != std::string::npos && random() % 4 != 0) {
    const auto [at, length] = word_around(digit);
    text.replace(at, length, values[random() % values.size()]);
  } else {
    const auto [at, length] = word_around(random() % size);
    const auto [other, other_length] = word_around(random() % size);
    text.replace(at, length, text.substr(other, other_length));
  }
  text.resize(std::min(text.size(), most));
  std::ranges::copy(text, data);
  return text.size();
}
