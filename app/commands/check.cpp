#include <fmt/ranges.h>

#include "commands/loading.h"
#include "console.h"
#include "crumple/authoring/files.h"
#include "failure.h"

namespace crumple::app {
namespace {

/// What the file is, in a few words.
std::string check_file(const std::string& file) {
  if (authoring::extension_of(file) == ".toml") {
    WorldSettings world;
    const authoring::Vehicle vehicle = load_vehicle({.model = file}, world);
    if (const Result<void> fits = check_fits(vehicle.definition.profile(), world.atlas); !fits) {
      warn(file + ": " + fits.error().message);
    }
    return fmt::format("a vehicle with {} wheels, {} parts and {} windows", vehicle.wheels.size(),
                       vehicle.parts.size(), vehicle.glass.size());
  }
  const authoring::Model model = or_throw<BadInput>(authoring::read_model(file));
  for (const std::string& warning : model.warnings) warn(fmt::format("{}: {}", file, warning));
  const Box box = model.bounds();
  return fmt::format(
      "a model of {} triangles, from ({:.4g}, {:.4g}, {:.4g}) to ({:.4g}, {:.4g}, {:.4g})",
      model.triangle_count(), box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
}

}  // namespace

void check_command(const std::vector<std::string>& files) {
  std::vector<std::string> problems;
  for (const std::string& file : files) {
    try {
      fmt::print("{}: ok, {}\n", file, check_file(file));
    } catch (const BadInput& problem) {
      problems.emplace_back(problem.what());
    }
  }
  if (!problems.empty()) throw BadInput(fmt::format("{}", fmt::join(problems, "\n")));
}

}  // namespace crumple::app
