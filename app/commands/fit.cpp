#include <fmt/ranges.h>

#include "commands/commands.h"
#include "crumple/authoring/files.h"
#include "crumple/authoring/typed_text.h"
#include "failure.h"
#include "json.h"
#include "loading/file_kind.h"
#include "loading/loading.h"

namespace crumple::app {
namespace {

Json groups_of(std::span<const authoring::MeshGroup> groups) {
  Json list = Json::array();
  for (const authoring::MeshGroup& group : groups)
    list.push_back({{"name", group.name}, {"nodes", group.nodes}});
  return list;
}

Json fit_report(const authoring::Vehicle& vehicle) {
  Json wheels = Json::array();
  for (const authoring::Wheel& wheel : vehicle.wheels) {
    wheels.push_back({{"name", wheel.name},
                      {"centre", list_of(wheel.centre)},
                      {"radius", rounded(wheel.radius)},
                      {"width", rounded(wheel.width)},
                      {"nodes", wheel.nodes}});
  }
  return {{"size", list_of(vehicle.size)},
          {"forward", name_of(vehicle.forward)},
          {"up", name_of(vehicle.up)},
          {"scale", std::stod(fmt::format("{}", vehicle.scale))},
          {"triangles", vehicle.source_triangles},
          {"fitted_triangles", vehicle.model.triangle_count()},
          {"mass", rounded(vehicle.mass)},
          {"collision_shapes", vehicle.definition.description().collision.size()},
          {"wheels", wheels},
          {"parts", groups_of(vehicle.parts)},
          {"glass", groups_of(vehicle.glass)},
          {"warnings", vehicle.model.warnings}};
}

template <typename Named>
void print_names(std::string_view label, const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  if (names.empty()) names.emplace_back("none");
  fmt::print("  {:<10} {}\n", label, fmt::join(names, ", "));
}

void print_summary(const std::string& model, const authoring::Vehicle& vehicle) {
  fmt::print("{}\n", model);
  fmt::print("  size       {:.2f} m long, {:.2f} wide, {:.2f} high (scale {:g})\n", vehicle.size.z,
             vehicle.size.x, vehicle.size.y, vehicle.scale);
  fmt::print("  axes       forward {}, up {}\n", name_of(vehicle.forward), name_of(vehicle.up));
  fmt::print("  mass       {:g} kg\n", vehicle.mass);
  fmt::print("  triangles  {}, and {} once long ones are split\n", vehicle.source_triangles,
             vehicle.model.triangle_count());
  fmt::print("  collision  {} convex shapes\n", vehicle.definition.description().collision.size());
  print_names("wheels", vehicle.wheels);
  print_names("parts", vehicle.parts);
  print_names("glass", vehicle.glass);
}

/// Each is a path, or the name of a shipped model.
bool is_same_model(const std::filesystem::path& one, const std::filesystem::path& other) {
  if (!one.has_extension()) return authoring::same_name(one.string(), other.string());
  std::error_code ignored;
  return std::filesystem::equivalent(one, other, ignored);
}

/// A mistyped --out must not replace a scenario, or the file of another car.
void check_vehicle_path(const std::string& out, const std::filesystem::path& model) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(out, ignored) || is_empty_file(out)) return;
  const Result<authoring::VehicleSettings> earlier = authoring::read_vehicle_file(out);
  if (earlier && is_same_model(earlier->model, model)) return;
  throw BadInput(fmt::format(
      "--out: {} is not a valid vehicle file of {}, and is left alone; allowed: a new name", out,
      model.string()));
}

}  // namespace

void fit_command(const FitArguments& arguments) {
  // This also keeps a mistyped --out from replacing the model itself.
  if (arguments.out && authoring::extension_of(*arguments.out) != ".toml") {
    throw BadInput(
        fmt::format("--out: found \"{}\"; allowed: a name that ends in .toml", *arguments.out));
  }
  WorldSettings world;
  const authoring::Vehicle vehicle = load_vehicle(arguments.vehicle, world);
  if (arguments.out) {
    check_vehicle_path(*arguments.out, vehicle.settings.model);
    or_throw<RunFailed>(write_vehicle_file(vehicle, *arguments.out));
  }
  if (arguments.json) {
    fmt::print("{}", json_text(fit_report(vehicle)));
    return;
  }
  print_summary(arguments.vehicle.model, vehicle);
  if (arguments.out) fmt::print("wrote {}\n", *arguments.out);
}

}  // namespace crumple::app
