#include <fmt/core.h>

#include "commands/commands.h"
#include "commands/results.h"
#include "loading/loading.h"
#include "scenario/crash_test.h"

namespace crumple::app {
namespace {

CrashTest test_of(const CrashArguments& arguments) {
  CrashTest test{quantity("--speed", arguments.speed, Unit::metres_per_second, 0, 150),
                 static_cast<Target>(choice("--into", arguments.into, target_names)),
                 static_cast<Side>(choice("--side", arguments.side, side_names)),
                 glm::radians(quantity("--angle", arguments.angle, Unit::degrees, -180, 180))};
  if (arguments.offset)
    test.offset = quantity("--offset", *arguments.offset, Unit::metres, -20, 20);
  test.step_rate = quantity("--step-rate", arguments.step_rate, Unit::hertz, 20, 2000);
  return test;
}

}  // namespace

void crash_command(const CrashArguments& arguments) {
  const CrashTest test = test_of(arguments);
  const std::string engine = engine_of(arguments.output.physics);
  check_folder(arguments.output.out);
  WorldSettings settings;
  const auto vehicle =
      std::make_shared<authoring::Vehicle>(load_vehicle(arguments.vehicle, settings));
  run_and_write(crash_scenario(vehicle, test, settings, engine), arguments.output,
                fmt::format("{}, {} first, into a {} at {:.4g} km/h", arguments.vehicle.model,
                            side_names[static_cast<std::size_t>(test.side)],
                            target_names[static_cast<std::size_t>(test.into)], test.speed * 3.6F));
}

}  // namespace crumple::app
