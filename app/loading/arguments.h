#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace crumple::app {

using Typed = std::optional<std::string>;
/// Those besides its own from which a model may read.
using Folders = std::vector<std::filesystem::path>;

struct VehicleArguments {
  std::string model = "sedan";
  Typed mass{};
  Typed length{};
  Typed forward{};
  Typed up{};
  std::vector<std::string> assignments{};
  Folders folders{};
};

}  // namespace crumple::app
