#include <fmt/core.h>

#include "commands/commands.h"
#include "commands/results.h"
#include "scenario/reading.h"

namespace crumple::app {

void run_command(const RunArguments& arguments) {
  engine_of(arguments.output.physics);
  check_folder(arguments.output.out);
  Scenario scenario = read_scenario({.source = arguments.scenario,
                                     .assignments = arguments.assignments,
                                     .folders = arguments.folders});
  const std::string title = fmt::format("{}, {:g} s", arguments.scenario, scenario.duration);
  run_and_write(std::move(scenario), arguments.output, title);
}

}  // namespace crumple::app
