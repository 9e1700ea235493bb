#pragma once

#include "commands/commands.h"
#include "scenario/scenario.h"

namespace crumple::app {

/// The engine that `--physics` names, or else the preferred one.
std::string engine_of(const OptionalArgument& physics);
/// Refuses an `--out` that cannot be a folder.
void check_folder(const std::filesystem::path& out);

/// Runs a scenario to its end, writes the results, and prints the report or a summary under
/// `title`.
void run_and_write(Scenario scenario, const OutputArguments& arguments, std::string_view title);

}  // namespace crumple::app
