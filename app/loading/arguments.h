#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace crumple::app {

using OptionalArgument = std::optional<std::string>;
/// The folders from which a model may read, besides its own.
using Folders = std::vector<std::filesystem::path>;

struct VehicleArguments {
  std::string model = "sedan";
  OptionalArgument mass{};
  OptionalArgument length{};
  OptionalArgument forward{};
  OptionalArgument up{};
  std::vector<std::string> assignments{};
  Folders folders{};
};

}  // namespace crumple::app
