#include <random>

#include "benchmark.h"
#include "failure.h"
#include "net/match.h"
#include "scenario/reading.h"
#include "wreck.h"

namespace crumple::bench {
namespace {

/// The first vehicle belongs to the first of two clients.
app::Scenario with_peers(app::Scenario scenario) {
  scenario.peers = {{"owner"}, {"watcher"}};
  scenario.vehicles.front().owner = 0;
  return scenario;
}

void run_for(app::Match& match, double seconds) {
  for (const double end = match.server().lab().time() + seconds; match.server().lab().time() < end;)
    match.step();
}

/// Of a body's lattice, paint and dirt, at 16 bits a number, with those of its lost parts.
double raw_bytes(const Body& body) {
  const glm::ivec3 counts = body.definition().node_counts();
  double bytes = 2.0 * (3 + 7 + 4) * counts.x * counts.y * counts.z;
  for (std::size_t part = 0; part < body.definition().description().parts.size(); ++part) {
    if (const Body* lost = body.lost_part(part)) bytes += raw_bytes(*lost);
  }
  return bytes;
}

std::unique_ptr<app::Match> parked_wreck() {
  app::Scenario scenario = with_peers(wreck_scenario());
  const float parked = std::exchange(scenario.duration, 1000.0F);
  auto match = std::make_unique<app::Match>(scenario, app::engine_names().front());
  run_for(*match, parked);
  match->drain();
  return match;
}

const Body& wreck_in(app::Match& match) {
  return match.server().lab().body(match.server().lab().player());
}

}  // namespace

Figures dent_bytes() {
  app::Scenario scenario = with_peers(app::read_scenario({"mud"}));
  scenario.actions.clear();
  scenario.ground.clear();
  scenario.vehicles.front().speed = 0.0F;
  // So that each message holds the press alone.
  scenario.settings.network.check_interval = 600.0F;
  app::Match match(scenario, app::engine_names().front());
  std::size_t largest = 0;
  match.link().on_message = [&](PeerId /*from*/, const Message& message) {
    largest = std::max(largest, message.bytes.size());
  };
  World& world = match.peer(0).lab().world();
  const BodyId car = match.peer(0).lab().player().id;
  std::minstd_rand random(1);
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 1000) / 999.0F;
  };
  for (std::size_t press = 0; press < 200; ++press) {
    const Vec3 point(between(-0.8F, 0.8F), between(0.3F, 0.8F), between(-2.2F, 2.2F));
    const Vec3 push = glm::normalize(Vec3(between(-1, 1), between(-0.3F, 0.3F), between(-1, 1)));
    ContactFace face = std::array{ContactFace::wall(), ContactFace::pole(0.127F),
                                  ContactFace::wedge(), ContactFace{}}[press % 4];
    if (press % 4 == 3) {
      // Another car's corner: every edge has a distance and a slope.
      face.tangent = any_across(push);
      for (ContactFace::Edge& edge : face.edges)
        edge = {between(0.05F, 1.8F), between(0.05F, 0.9F)};
    }
    static_cast<void>(world.hit(car, {point, push, between(1, 30), {}, face}));
    // No step is taken, so no part or pane follows the dent.
    match.exchange();
    match.exchange();
    match.exchange();
  }
  return {static_cast<double>(largest), sizeof(Command), 48};
}

Figures wreck_bytes() {
  const std::unique_ptr<app::Match> match = parked_wreck();
  Network& network = match->server().lab().world().network();
  const std::uint64_t before = network.counters().bytes_sent;
  for (const bool is_relevant : {false, true})
    app::or_throw<app::RunFailed>(
        network.set_relevant({2}, match->server().lab().player().id, is_relevant));
  match->drain();
  const Body& wreck = wreck_in(*match);
  double allowed = 6144;
  for (std::size_t part = 0; part < wreck.definition().description().parts.size(); ++part)
    allowed += wreck.part(part) == PartState::off ? 512 : 0;
  return {static_cast<double>(network.counters().bytes_sent - before), raw_bytes(wreck), allowed};
}

Figures idle_bytes() {
  const std::unique_ptr<app::Match> match = parked_wreck();
  run_for(*match, 5);
  const NetworkCounters& counters = match->peer(0).lab().world().network().counters();
  const std::uint64_t before = counters.bytes_sent + counters.bytes_received;
  run_for(*match, 60);
  return {static_cast<double>(counters.bytes_sent + counters.bytes_received - before) / 60,
          raw_bytes(wreck_in(*match)), 16};
}

}  // namespace crumple::bench
