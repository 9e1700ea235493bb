#pragma once

#include "commands/commands.h"

namespace crumple::app {

struct CookArguments {
  std::vector<std::string> inputs;  ///< Each is FILE or NAME=FILE.
  std::string out;
  std::vector<std::string> assignments;
  bool no_models = false;
  bool json = false;
  Folders folders{};
};

/// Throws `BadInput` with the problems of all the inputs, and then writes nothing.
void cook_command(const CookArguments& arguments);

}  // namespace crumple::app
