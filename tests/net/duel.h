#pragma once
/// Two cars with drivers of their own, played in one world or by two owners.

#include "net/match.h"
#include "net/table.h"
#include "support/files.h"
#include "support/stages.h"

namespace crumple::testing {

/// Car `a` is peer `p`'s, and car `b` is peer `q`'s.
inline app::Scenario duel(float seconds, app::LinkSettings link) {
  static const app::Scenario empty = [] {
    app::Scenario scenario = shipped("two_players");
    scenario.scenery.clear();
    scenario.actions.clear();
    scenario.peers = {{"p"}, {"q"}};
    for (app::ScenarioVehicle& each : scenario.vehicles) {
      each.name = each.owner == 0 ? "a" : "b";
      each.pose = {};
      each.speed = 0.0F;
    }
    return scenario;
  }();
  app::Scenario scenario = empty;
  scenario.duration = seconds;
  scenario.link = link;
  return scenario;
}

inline void start(app::Scenario& scenario, std::size_t car, WorldPoint at, float degrees,
                  float speed) {
  scenario.vehicles[car].pose = {at, app::rotation_from(glm::radians(degrees))};
  scenario.vehicles[car].speed = speed;
}

inline app::Scenario in_one_world(app::Scenario scenario) {
  std::erase_if(scenario.actions, [](const app::TimedAction& action) {
    return std::holds_alternative<app::HandOver>(action.what);
  });
  return scenario;
}

inline RigidBodyState state_of(app::Stage& stage, std::size_t car) {
  return stage.lab().state(stage.lab().cars()[car].rigid_body);
}
inline const Body& body_of(app::Stage& stage, std::size_t car) {
  return stage.lab().body(stage.lab().cars()[car]);
}

/// The stage that simulates a car now.
inline app::Stage& owner_of(app::Match& match, std::size_t car) {
  const PeerId owner =
      match.server().lab().world().network().owner(match.server().lab().cars()[car].id);
  return owner ? match.peer(owner.value - 1) : match.server();
}

/// No peer has a dent, a scratch, a loose part or a crack, or has been told of one.
inline ::testing::AssertionResult is_unharmed(app::Match& match) {
  for (app::Stage* stage : {&match.server(), &match.peer(0), &match.peer(1)}) {
    const app::Lab& lab = stage->lab();
    const char* who = stage == &match.server() ? "the server" : "a client";
    for (const Car& car : lab.cars()) {
      if (lab.body(car).hash() != Body(car.vehicle->definition).hash()) {
        return ::testing::AssertionFailure() << who << " has car " << car.name << " damaged, "
                                             << lab.body(car).max_displacement() << " m deep";
      }
    }
    if (lab.dents().size() + lab.part_events().size() + lab.glass_events().size() != 0)
      return ::testing::AssertionFailure() << who << " was told of damage";
  }
  return ::testing::AssertionSuccess();
}

inline std::uint64_t contradictions(app::Match& match) {
  return match.server().lab().world().network().counters().refused(Refusal::contradicted);
}

}  // namespace crumple::testing
