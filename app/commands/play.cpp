#include "commands/commands.h"
namespace crumple::app { void play_command(const PlayArguments&) {} }
