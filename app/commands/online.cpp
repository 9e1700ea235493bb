#include "commands/online.h"

#include <fmt/core.h>

#include <utility>

#include "commands/results.h"
#include "failure.h"
#include "loading/loading.h"
#include "net/bot.h"
#include "net/real_time.h"

namespace crumple::app {
namespace {

float timeout_of(const LevelArguments& arguments) {
  return quantity("--timeout", arguments.timeout, Unit::seconds, 0.5, 3600);
}

/// What peers must agree on: the level's name, and a hash of what stands where in it, and of
/// the sizes and masses that the physics engine alone knows.
std::string game_name(const std::string& level, const Scenario& scenario) {
  std::string all;
  // To the decimetre, which another machine's arithmetic does not change.
  const auto add = [&](const std::string& name, const Pose& pose) {
    const glm::ivec3 place(glm::floor(10.0 * pose.position + 0.37));
    all += fmt::format("{} {} {} {}\n", name, place.x, place.y, place.z);
  };
  for (const ScenarioVehicle& each : scenario.vehicles)
    add(fmt::format("{} {:.0f}", each.name, each.vehicle->mass), {});
  for (const ScenarioObstacle& each : scenario.obstacles) {
    add(fmt::format("{} {:.0f}", each.name, each.obstacle.mass), each.obstacle.pose);
    add(each.name, {WorldPoint(each.obstacle.size)});
  }
  for (const SceneryGroup& group : scenario.scenery) {
    for (const Pose& pose : group.poses) add(group.name, pose);
  }
  return fmt::format("{} {:08x}", std::filesystem::path(level).stem().string(),
                     material_named(all).value & 0xffffffffU);
}

Network& introduce(Stage& stage, const LevelArguments& arguments) {
  if (arguments.password.size() > 1024)
    throw BadInput("--password: it is too long; allowed: up to 1024 bytes");
  Network& network = stage.lab().world().network();
  network.set_credentials({arguments.password, game_name(arguments.level, stage.scenario())});
  return network;
}

/// A client's stage follows the level's actions only as far as they are its own to perform.
void perform_if_allowed(Stage& stage, const TimedAction& action) {
  const ScenarioAction& what = action.what;
  const bool is_everyones =
      std::holds_alternative<StreamIn>(what) || std::holds_alternative<StreamOut>(what);
  if (!stage.lab().is_authority() && !is_everyones) return;
  or_throw<RunFailed>(stage.perform(action.target, what), action.origin + ": ");
}

}  // namespace

ScenarioRequest level_request(const LevelArguments& arguments, bool has_seats) {
  return {arguments.level, arguments.assignments, arguments.model, true,
          has_seats,       arguments.folders};
}

enet::ListenOptions listen_options(const LevelArguments& arguments, std::string_view flag,
                                   const std::string& port) {
  const float number = quantity(flag, port, Unit::none, 0, 65535);
  if (number != std::floor(number))
    throw BadInput(fmt::format("{}: found {}; allowed: a whole number", flag, port));
  return {arguments.bind, static_cast<std::uint16_t>(number), 80, timeout_of(arguments)};
}

void print_line(const std::string& line) {
  fmt::print("{}\n", line);
  std::fflush(stdout);
}

std::unique_ptr<Session> host_game(Stage& stage, const LevelArguments& arguments,
                                   const enet::ListenOptions& options, bool has_player) {
  std::vector<std::size_t> seats;
  for (std::size_t car = has_player ? 1 : 0; car < stage.scenario().vehicles.size(); ++car) {
    if (stage.scenario().vehicles[car].is_seat) seats.push_back(car);
  }
  enet::Host host = or_throw<RunFailed>(enet::Host::listen(introduce(stage, arguments), options));
  print_line(fmt::format("serving {} on {}:{}, with {} free cars{}", arguments.level,
                         options.address, host.port(), seats.size(),
                         arguments.password.empty() ? "" : " and a password"));
  auto session = std::make_unique<Session>(stage, std::make_unique<UdpTransport>(std::move(host)),
                                           std::move(seats));
  session->on_news = print_line;
  return session;
}

std::unique_ptr<Session> join_game(Stage& stage, const LevelArguments& arguments,
                                   const std::string& address) {
  enet::Host host = or_throw<BadInput>(
      enet::Host::connect(introduce(stage, arguments), address, timeout_of(arguments)), "--join: ");
  stage.dispatch = [&stage](const TimedAction& action) { perform_if_allowed(stage, action); };
  auto session = std::make_unique<Session>(stage, std::make_unique<UdpTransport>(std::move(host)));
  run_in_real_time(100.0F, [&] {
    session->exchange(0.01F);
    if (!session->failure().empty()) throw RunFailed(address + ": " + session->failure());
    return !session->is_ready();
  });
  if (!session->is_ready()) return nullptr;
  const std::optional<std::size_t> seat = session->seat();
  if (!seat) throw RunFailed(address + ": every car is taken");
  stage.lab().set_player(*seat);
  print_line(fmt::format("joined {}, in {}", address, stage.lab().player().name));
  return session;
}

StatusLines::StatusLines(const LevelArguments& arguments)
    : interval_(quantity("--status", arguments.status, Unit::seconds, 0.05, 86400)) {}

void StatusLines::add_step(const Session& session) {
  const Lab& lab = session.stage().lab();
  slowest_ = std::max(slowest_, lab.physics_time() + lab.world().times().step());
  const double span = lab.time() - printed_at_;
  if (span < static_cast<double>(interval_) - 1e-4) return;
  printed_at_ = lab.time();
  const NetworkCounters& now = lab.world().network().counters();
  const NetworkCounters before = std::exchange(before_, now);
  const auto dented =
      std::ranges::count_if(lab.cars(), [&](const Car& car) { return lab.body(car).is_dented(); });
  print_line(fmt::format(
      "{:.1f} s: {}{} cars dented, damage {:.0f} B/s out and {:.0f} in, {} refused, {} healed, "
      "slowest step {:.1f} ms, hash {:016x}",
      lab.time(), lab.is_authority() ? fmt::format("{} players, ", session.players().size()) : "",
      dented, static_cast<double>(now.bytes_sent - before.bytes_sent) / span,
      static_cast<double>(now.bytes_received - before.bytes_received) / span, faults_in(now),
      now.heals, 1000.0F * std::exchange(slowest_, 0.0F), lab.world().state_hash()));
}

void run_bot(const PlayArguments& arguments, const std::string& address) {
  const float park_after =
      arguments.park_after ? quantity("--park-after", *arguments.park_after, Unit::seconds, 0, 1e9)
                           : std::numeric_limits<float>::max();
  StatusLines status(arguments);
  const std::string engine = engine_of(arguments.physics);
  Stage stage(read_scenario(level_request(arguments, true)), engine, NetworkRole::client);
  const std::unique_ptr<Session> session = join_game(stage, arguments, address);
  if (!session) return;
  Lab& lab = stage.lab();
  Bot bot(lab.player_index());
  const float rate = stage.scenario().step_rate;
  run_in_real_time(rate, [&] {
    const Controls controls =
        lab.time() < park_after ? bot.drive(lab, 1.0F / rate) : Controls{.brake = 1.0F};
    or_throw<RunFailed>(stage.perform(lab.player_index(), controls));
    session->step();
    if (!session->failure().empty()) throw RunFailed(address + ": " + session->failure());
    lab.trim_events(0);
    status.add_step(*session);
    return true;
  });
}

}  // namespace crumple::app
