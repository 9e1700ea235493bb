#include "../tests/support/allocations.h"
#include "benchmark.h"
#include "derby.h"
#include "failure.h"
#include "systems/fitting_judge.h"
#include "systems/wheels.h"
#include "wreck.h"

namespace crumple::bench {
namespace {

/// A body's place in the body table and in each system, which stays when the body goes. The three
/// lists are its blows, scrapes and sensor readings.
constexpr std::size_t record_bytes = sizeof(WorldBody) + sizeof(StartingMotion) +
                                     sizeof(BodyEpisodes) + sizeof(BodyCollision) +
                                     sizeof(AtlasUse) + sizeof(BodyParts) + sizeof(ShownFittings) +
                                     sizeof(BodyWheels) + 3 * sizeof(std::pmr::vector<float>);

struct CarBytes {
  double state = 0.0;
  double blocks = 0.0;  ///< The points from which the engine's shapes are made, and their cuts.
};

/// What a world gets back as the first car goes, and the car's own place in it.
CarBytes bytes_after(const app::Scenario& scenario) {
  testing::CountingMemory memory;
  Memory usual = std::pmr::set_default_resource(&memory);
  app::Stage stage(scenario, app::engine_names().front());
  std::pmr::set_default_resource(usual);
  stage.finish();
  World& world = stage.lab().world();
  const auto freed_by = [&](const auto& deed) {
    const std::size_t before = memory.bytes;
    deed();
    return static_cast<double>(before - memory.bytes);
  };
  WorldSettings rigid = world.settings();
  rigid.collision.deform = false;
  const auto change_to = [&](const WorldSettings& settings) {
    app::or_throw<app::RunFailed>(world.set_settings(settings));
  };
  const double blocks = freed_by([&] { change_to(rigid); });
  return {freed_by([&] { world.remove_body(stage.lab().player().id); }) + record_bytes, blocks};
}

const CarBytes& wrecked() {
  static const CarBytes bytes = bytes_after(wreck_scenario());
  return bytes;
}

double untouched() {
  app::Scenario scenario = wreck_scenario();
  scenario.actions.clear();
  scenario.ground.clear();
  scenario.duration = 1.0F;
  return bytes_after(scenario).state;
}

}  // namespace

Figures body_bytes() { return {wrecked().state, untouched(), 32768}; }
Figures untouched_bytes() { return {untouched(), wrecked().state, 2048}; }
Figures collision_bytes() { return {wrecked().blocks, wrecked().state, no_byte_target}; }

}  // namespace crumple::bench
