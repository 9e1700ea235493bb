#pragma once
/// A real engine with a `Feedback` on it, and no `World`.

#include "feedback/feedback_test.h"
#include "lab/arena.h"
#include "support/vehicles.h"

namespace crumple::testing {

struct Listening {
  explicit Listening(const std::string& engine, float step_rate = 60)
      : arena(app::make_arena(engine)),
        feedback(must(Feedback::create({.physics = &arena->physics()}))),
        rate(step_rate) {}

  RigidBodyId add_car(const Pose& pose = {}) {
    static const authoring::Vehicle vehicle = box_car();
    const RigidBodyId car = arena->add_car(vehicle, pose);
    feedback.observe(Observation::of_vehicle(car));
    arena->attach_wheels(car);
    return car;
  }
  /// Its face is at Z = 3.
  RigidBodyId add_wall() const {
    return arena->add_obstacle({.size = {8, 3, 2}, .pose = {{0, 1.5, 4}}});
  }
  /// Returns how many contacts there were.
  std::size_t step() {
    arena->physics().before_step(1 / rate);
    arena->step(1 / rate);
    const std::span<const Contact> contacts = arena->physics().after_step();
    feedback.judge(contacts, 1 / rate);
    feedback.update(1 / rate);
    heard.add(feedback.events());
    return contacts.size();
  }
  void run_for(float seconds) {
    for (long left = std::lround(seconds * rate); left > 0; --left) step();
  }
  Pose pose(RigidBodyId body) const { return must(arena->physics().state(body)).pose; }

  std::unique_ptr<app::Arena> arena;
  Feedback feedback;
  float rate;
  Heard heard;
};

}  // namespace crumple::testing
