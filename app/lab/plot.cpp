#include "lab/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "json.h"

namespace crumple::app {
namespace {

/// In pixels: a chart's area, and the room to its left and above it.
constexpr double chart_side = 420.0;
constexpr double chart_left = 70.0;
constexpr double chart_top = 70.0;
constexpr double legend_line = 20.0;
/// Okabe and Ito's, which the colour-blind can tell apart.
constexpr std::array series_colours{"#0072b2", "#d55e00", "#009e73",
                                    "#cc79a7", "#e69f00", "#56b4e9"};

struct Scale {
  /// In round steps, from 0 to at least `most`.
  explicit Scale(double most) {
    most = std::max(most, 1e-3);
    const double power = std::pow(10.0, std::floor(std::log10(most / 8.0)));
    for (const double factor : {10.0, 5.0, 2.0, 1.0}) {
      if (most <= 8.0 * factor * power) step = factor * power;
    }
    steps = static_cast<int>(std::ceil(most / step));
  }
  double pixels(double value) const { return value / (step * steps) * chart_side; }

  double step = 1.0;
  int steps = 1;
};

std::string svg_text(double x, double y, std::string_view anchor, std::string_view text,
                     std::string_view more = "") {
  std::string escaped;
  for (const char c : text) {
    const bool is_markup = c == '<' || c == '>' || c == '&';
    if (is_markup) escaped += fmt::format("&#{};", static_cast<int>(c));
    if (!is_markup && static_cast<unsigned char>(c) >= ' ') escaped += c;
  }
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}' {}>{}</text>\n", x, y, anchor,
                     more, escaped);
}

std::string svg_line(std::array<double, 4> ends, std::string_view colour) {
  return fmt::format("<line x1='{:.1f}' y1='{:.1f}' x2='{:.1f}' y2='{:.1f}' stroke='{}'/>\n",
                     ends[0], ends[1], ends[2], ends[3], colour);
}

std::string svg_dot(double x, double y, double radius, std::string_view colour) {
  return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' fill='{}' fill-opacity='0.75'/>\n", x,
                     y, radius, colour);
}

std::string chart_svg(const Chart& chart, double left) {
  std::array most{0.0, 0.0};
  for (const Series& series : chart.series) {
    for (const auto& [x, y] : series.points) most = {std::max(most[0], x), std::max(most[1], y)};
  }
  if (chart.has_diagonal) most.fill(std::max(most[0], most[1]));
  const Scale across(most[0]);
  const Scale up(most[1]);
  const double right = left + chart_side;
  const double bottom = chart_top + chart_side;

  std::string svg = svg_text(left, chart_top - 12, "start", chart.title, "font-weight='bold'");
  for (int tick = 0; tick <= across.steps; ++tick) {
    const double x = left + across.pixels(tick * across.step);
    svg += svg_line({x, chart_top, x, bottom}, tick == 0 ? "#555555" : "#e4e4e4");
    svg += svg_text(x, bottom + 18, "middle", fmt::format("{:g}", tick * across.step));
  }
  for (int tick = 0; tick <= up.steps; ++tick) {
    const double y = bottom - up.pixels(tick * up.step);
    svg += svg_line({left, y, right, y}, tick == 0 ? "#555555" : "#e4e4e4");
    svg += svg_text(left - 6, y + 4, "end", fmt::format("{:g}", tick * up.step));
  }
  svg += svg_text(0.5 * (left + right), bottom + 40, "middle", chart.x_label);
  svg += svg_text(0, 0, "middle", chart.y_label,
                  fmt::format("transform='translate({},{}) rotate(-90)'", left - 44,
                              0.5 * (chart_top + bottom)));
  if (chart.has_diagonal) svg += svg_line({left, bottom, right, chart_top}, "#888888");

  for (std::size_t index = 0; index < chart.series.size(); ++index) {
    const Series& series = chart.series[index];
    const char* colour = series_colours[index % series_colours.size()];
    std::string line;
    for (const auto& [x, y] : series.points) {
      const double at_x = left + across.pixels(x);
      const double at_y = bottom - up.pixels(y);
      if (series.is_line) line += fmt::format("{:.1f},{:.1f} ", at_x, at_y);
      if (!series.is_line) svg += svg_dot(at_x, at_y, 3.5, colour);
    }
    if (series.is_line) {
      svg += fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='2'/>\n", line,
                         colour);
    }
    const double y = bottom + 66 + legend_line * static_cast<double>(index);
    svg += svg_dot(left + 5, y - 4, 5, colour) + svg_text(left + 18, y, "start", series.name);
  }
  return svg;
}

}  // namespace

std::string plot_svg(std::string_view title, std::span<const Chart> charts) {
  // The title may hold a path. Writing it as JSON replaces any bytes that are not UTF-8.
  const std::string valid_title = Json::parse(json_text(title));
  std::string body = svg_text(chart_left, 28, "start", valid_title, "font-size='17'");
  double width = 0.0;
  std::size_t legends = 0;
  for (const Chart& chart : charts) {
    body += chart_svg(chart, width + chart_left);
    width += chart_left + chart_side + 25;
    legends = std::max(legends, chart.series.size());
  }
  const double height = chart_top + chart_side + 62 + legend_line * static_cast<double>(legends);
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='13'>\n<rect width='{0}' height='{1}' "
      "fill='white'/>\n{2}</svg>\n",
      width, height, body);
}

}  // namespace crumple::app
