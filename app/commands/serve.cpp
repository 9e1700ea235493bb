#include <fmt/core.h>

#include "commands/commands.h"
#include "commands/online.h"
#include "commands/results.h"
#include "console.h"
#include "failure.h"
#include "loading/loading.h"
#include "net/real_time.h"
#include "net/state_file.h"

namespace crumple::app {

void serve_command(const ServeArguments& arguments) {
  const enet::ListenOptions options = listen_options(arguments, "--port", arguments.port);
  const float save_interval =
      quantity("--save-interval", arguments.save_interval, Unit::seconds, 0, 86400);
  if (arguments.state && arguments.state->empty())
    throw BadInput("--state: it is empty; allowed: the path of a file");
  StatusLines status(arguments);
  const std::string engine = engine_of(arguments.physics);
  Stage stage(read_scenario(level_request(arguments, true)), engine, NetworkRole::dedicated_server);
  Lab& lab = stage.lab();

  std::optional<StateFile> state;
  if (arguments.state) state.emplace(stage, arguments.level, *arguments.state);
  if (state && state->load())
    print_line(
        fmt::format("loaded {}, hash {:016x}", state->path().string(), lab.world().state_hash()));
  const std::unique_ptr<Session> session = host_game(stage, arguments, options, false);
  // Saves at once, so that an unwritable path fails at the start and not hours later.
  if (state) or_throw<RunFailed>(state->save(), "--state: ");

  double saved_at = 0.0;
  run_in_real_time(stage.scenario().step_rate, [&] {
    session->step();
    lab.trim_events(0);
    status.add_step(*session);
    if (state && lab.time() >= saved_at + static_cast<double>(save_interval)) {
      saved_at = lab.time();
      if (const Result<void> saved = state->save(); !saved) warn(saved.error().message);
    }
    return true;
  });
  if (state) or_throw<RunFailed>(state->save(), "--state: ");
  print_line(
      fmt::format("stopped{}, hash {:016x}", state ? " and saved" : "", lab.world().state_hash()));
}

}  // namespace crumple::app
