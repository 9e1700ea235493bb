#include <algorithm>
#include <charconv>
#include <numbers>

#include "crumple/authoring/settings_text.h"
#include "crumple/authoring/typed_text.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

struct Symbol {
  std::string_view text;
  Unit unit;
  double size;
};

using enum Unit;
constexpr std::array symbols{
    Symbol{"m", metres, 1},
    Symbol{"cm", metres, 0.01},
    Symbol{"mm", metres, 0.001},
    Symbol{"km", metres, 1000},
    Symbol{"in", metres, 0.0254},
    Symbol{"ft", metres, 0.3048},
    Symbol{"m/s", metres_per_second, 1},
    Symbol{"km/h", metres_per_second, 1 / 3.6},
    Symbol{"kph", metres_per_second, 1 / 3.6},
    Symbol{"kmh", metres_per_second, 1 / 3.6},
    Symbol{"mph", metres_per_second, 0.44704},
    Symbol{"s", seconds, 1},
    Symbol{"ms", seconds, 0.001},
    Symbol{"min", seconds, 60},
    Symbol{"kg", kilograms, 1},
    Symbol{"t", kilograms, 1000},
    Symbol{"g", kilograms, 0.001},
    Symbol{"lb", kilograms, 0.45359237},
    Symbol{"lbs", kilograms, 0.45359237},
    Symbol{"deg", degrees, 1},
    Symbol{"degrees", degrees, 1},
    Symbol{"°", degrees, 1},
    Symbol{"rad", degrees, 180 / std::numbers::pi},
    Symbol{"Hz", hertz, 1},
    Symbol{"deg/s", degrees_per_second, 1},
    Symbol{"°/s", degrees_per_second, 1},
    Symbol{"rad/s", degrees_per_second, 180 / std::numbers::pi},
    Symbol{"J", joules, 1},
    Symbol{"kJ", joules, 1e3},
    Symbol{"MJ", joules, 1e6},
    Symbol{"N", newtons, 1},
    Symbol{"kN", newtons, 1e3},
    Symbol{"Nm", newton_metres, 1},
};

std::string allowed_forms(Unit unit) {
  std::string list;
  for (const Symbol& symbol : symbols) {
    if (symbol.unit == unit)
      list += (list.empty() ? ", bare or in " : ", ") + std::string(symbol.text);
  }
  return "allowed: a number" + list;
}

/// Whether the comma could as well be setting off thousands.
bool is_ambiguous(std::string_view text, std::size_t comma) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789", comma + 1), text.size());
  return end - comma == 4 && text.find_first_of("123456789") < comma;
}

}  // namespace

Result<double> parse_quantity(std::string_view text, Unit unit) {
  return guarded(fmt::format("\"{}\" ", text), [&] {
    std::string clean = plain_text(text);
    if (clean.starts_with('+') && !clean.starts_with("+-")) clean.erase(0, 1);
    const std::size_t comma = clean.find_first_not_of("-0123456789");
    if (comma != std::string::npos && clean[comma] == ',') {
      if (is_ambiguous(clean, comma)) {
        refuse("is ambiguous; write it with no comma for thousands, and a point for decimals");
      }
      clean[comma] = '.';
    }
    double number = 0;
    const auto [rest, failed] = std::from_chars(clean.data(), clean.data() + clean.size(), number);
    if (failed != std::errc() || !std::isfinite(number)) {
      refuse("is not a finite number; {}", allowed_forms(unit));
    }
    const std::string_view written =
        trimmed({rest, static_cast<std::size_t>(clean.data() + clean.size() - rest)});
    if (written.empty()) return number;
    for (const Symbol& symbol : symbols) {
      if (symbol.unit != unit || !same_name(symbol.text, written)) continue;
      if (!std::isfinite(number * symbol.size)) refuse("is too large a number");
      return number * symbol.size;
    }
    if (written.find_first_of(".,'0123456789") == 0)
      refuse("is not one number; write it with nothing between the thousands");
    refuse("has the unit \"{}\"; {}", written, allowed_forms(unit));
  });
}

Result<double> parse_quantity(std::string_view text, Unit unit, double min, double max) {
  Result<double> number = parse_quantity(text, unit);
  // Limits that were floats must still allow their own decimal form.
  const auto within = [&](double value) {
    return value >= min - 1e-6 * std::abs(min) && value <= max + 1e-6 * std::abs(max);
  };
  if (!number) return number;
  if (within(number.value())) return std::clamp(number.value(), min, max);
  return Error{fmt::format("\"{}\" is out of range; allowed: {:g} to {:g}{}{}", text, min, max,
                           unit == none ? "" : " ", symbol_of(unit))};
}

}  // namespace crumple::authoring
