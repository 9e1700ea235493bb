// An input is a vehicle file.

#include <fmt/core.h>

#include "crumple/authoring/settings_text.h"
#include "crumple/authoring/vehicle.h"
#include "fuzzing.h"

using namespace crumple;
using fuzzing::insist;

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  fuzzing::write_seeds<std::string>(*count, *arguments,
                                    {R"(format = 1
model = 'models\car.glb'
forward = "-z"
length = "4,1 m"
mass = 1200
tessellate = false
[[wheel]]
name = 'front_left'
centre = [0.75, "31 cm", 1.25]
radius = 0.31
width = 0.2
nodes = ["""Wheel""", "Rim"]
[[collision]]
points = [[0, 1, 0]]
radius = 0.5
)",
                                     R"(model = "sedan" # A comment.
part = [{name = "bonnet", nodes = "Hood", hinge.open_angle = 80, hinge.axis = [1, 0, 0]}]
glass = [{name = "screen", materials = ["Glass"], on = "", glass.crack_speed = "3 m/s"}]
collision = [{min = [-1, 0, -2], max = [1, 1, 2]}]
[profile]
buckle = 0.8
resolution = [16, 8, 8]
crush_model = "speed"
mud_shape.fan = 0.5
stiffness_zones = [{min = [-1, 0, 1], max = [1, 2, 2.5], stiffness = 0.5}]
sensors = [{name = "engine", min = [0, 0, 1], max = [1, 1, 2], thresholds = [0.5]}]
)"});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  Result<authoring::VehicleSettings> read = authoring::parse_vehicle_file(text, "car.toml");
  if (!read) {
    insist(read.error().message.find("car.toml") != std::string::npos, "an error names the file");
    return 0;
  }
  Profile copy = read->profile;
  for (const Setting& row : settings_of(read->profile)) {
    const std::string value = authoring::toml_value(row);
    insist(
        value.empty() || authoring::assign(settings_of(copy), fmt::format("{}={}", row.key, value)),
        "what was read can be written and read again");
  }
  insist(copy == read->profile, "and comes back exactly");
  return 0;
}
