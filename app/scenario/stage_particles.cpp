#include "scenario/stage_particles.h"

namespace crumple::app {

StageParticles::StageParticles(const Scenario& scenario)
    : particles_(scenario.effects ? *scenario.effects : shipped_effects(), scenario.seed) {}

void StageParticles::add_step(const Lab& lab) {
  movers_.clear();
  for (const Car& car : lab.cars()) {
    const RigidBodyState state = lab.state(car.rigid_body);
    movers_.push_back(
        {Vec3(state.centre_of_mass), 0.6F * glm::length(car.vehicle->size), state.linear_velocity});
  }
  const Events events = lab.world().events();
  particles_.step(events.feedback, events.rolling, lab.last_step(), movers_);
}

}  // namespace crumple::app
