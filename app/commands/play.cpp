#include <fmt/core.h>

#include "commands/commands.h"
#include "commands/online.h"
#include "commands/results.h"
#include "failure.h"
#include "loading/loading.h"
#include "play/game.h"

namespace crumple::app {
namespace {

GameOptions options_of(const PlayArguments& arguments) {
  const std::size_t cross = arguments.size.find_first_of("xX");
  if (cross == std::string::npos)
    throw BadInput(fmt::format("--size: found \"{}\"; allowed: such as 1280x720", arguments.size));
  const auto pixels = [](const std::string& text) {
    return static_cast<int>(quantity("--size", text, Unit::none, 160, 8192));
  };
  const std::array<std::optional<Quality>, 3> qualities{std::nullopt, Quality::low, Quality::high};
  check_folder(arguments.out);
  return {pixels(arguments.size.substr(0, cross)), pixels(arguments.size.substr(cross + 1)),
          qualities[choice("--quality", arguments.quality,
                           std::array<std::string_view, 3>{"auto", "low", "high"})],
          arguments.out};
}

}  // namespace

void play_command(const PlayArguments& arguments) {
  if (arguments.bot) return run_bot(arguments, arguments.join.value_or(""));
  [[maybe_unused]] GameOptions options = options_of(arguments);
  const std::string engine = engine_of(arguments.physics);
#ifdef CRUMPLE_HAS_WINDOW
  if (arguments.host) {
    options.go_online = [&, listening = listen_options(arguments, "--host", *arguments.host)](
                            Stage& stage) { return host_game(stage, arguments, listening, true); };
  } else if (const OptionalArgument& address = arguments.join) {
    options.go_online = [&, to = *address](Stage& stage) {
      return join_game(stage, arguments, to);
    };
  }
  Level level(level_request(arguments, arguments.host || arguments.join), engine,
              arguments.join ? NetworkRole::client : NetworkRole::authority);
  play(level, options);
#else
  throw RunFailed(
      "this build has no window: it needs SDL2, and Dear ImGui with its backends' sources");
#endif
}

}  // namespace crumple::app
