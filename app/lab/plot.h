#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

namespace crumple::app {

struct Series {
  std::string name;
  std::vector<std::array<double, 2>> points{};  ///< Neither number is negative.
  bool is_line = true;                          ///< Else dots.
};

/// Both axes start at 0.
struct Chart {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series{};
  bool has_diagonal = false;  ///< The axes are then alike, and a line shows where X equals Y.
};

/// The charts side by side.
std::string plot_svg(std::string_view title, std::span<const Chart> charts);

}  // namespace crumple::app
