// An input is a byte that chooses the unit, and then what was typed.

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "crumple/authoring/settings_text.h"
#include "fuzzing.h"

using namespace crumple;
using fuzzing::insist;

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  fuzzing::write_seeds<std::string>(
      *count, *arguments,
      {"0-1e3", "120 cm", "256,5km/h", "31,500 kg", "4+100 ms", "5\u221290°", "61e308 MJ"});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using enum Unit;
  constexpr std::array units{none,   metres, metres_per_second, kilograms, seconds, degrees,
                             joules, hertz};
  if (size == 0) return 0;
  const Unit unit = units[data[0] % units.size()];
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  const Result<double> bounded = authoring::parse_quantity(text, unit, -5, 150);
  insist(!bounded || (bounded.value() >= -5 && bounded.value() <= 150), "a range holds");
  const Result<double> number = authoring::parse_quantity(text, unit);
  if (!number) return 0;
  insist(std::isfinite(number.value()), "a quantity is finite");
  insist(text.find('\0') == std::string_view::npos, "nothing after a number is ignored");
  // The smallest numbers lose digits, and are then out of the parser's range.
  if (!std::isnormal(number.value())) return 0;
  const Result<double> again = authoring::parse_quantity(fmt::format("{}", number.value()), unit);
  insist(again && again.value() == number.value(), "and comes back from its bare form");
  return 0;
}
