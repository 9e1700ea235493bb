#pragma once

#include <functional>

#include "scenario/autopilot.h"
#include "scenario/machine.h"

namespace crumple::app {

/// A scenario being run: its lab, its drivers and its machines. The lab's cars and first obstacles
/// are the scenario's, in order.
class Stage {
 public:
  Stage(Scenario scenario, std::string engine, NetworkRole role = NetworkRole::authority);

  /// Performs the actions that are due, and steps by the scenario's own step times `pace`.
  void step(float pace = 1.0F);
  bool is_over() const;
  /// Steps until the scenario is over.
  void finish();
  /// Performs an action at once, on the vehicle with index `target`.
  Result<void> perform(std::size_t target, const ScenarioAction& action);
  /// Before its first step, makes this the continuation of `earlier`, whose scenario may differ.
  /// Cars of the same name keep their state, and their places unless the scenario has moved them,
  /// and what was broken stays so.
  /// Of the actions that are past, only drivers' orders hold.
  void take_over_from(const Stage& earlier);
  /// Teleports a car, with whatever it tows behind it.
  void place(std::size_t target, const Pose& pose, Vec3 velocity);

  const Scenario& scenario() const { return scenario_; }
  Lab& lab() { return lab_; }
  const Lab& lab() const { return lab_; }
  const std::vector<Machine>& machines() const { return machines_; }
  /// As of the last step in which the car was driven here.
  const Drive& drive_of(std::size_t car) const { return drives_[car]; }

  /// If it is set, it gets each action that is due, and the stage performs none itself.
  std::function<void(const TimedAction&)> dispatch;

 private:
  struct Towing {
    std::size_t target;
    Pose start;
    double began;
    Tow tow;
  };
  struct ActionVisitor;

  /// Like `place`, but a step of a tow does not count as a teleport.
  void put(std::size_t target, const Pose& pose, Vec3 velocity, bool is_teleport);
  /// Whether the step that is about to be taken begins at `time`, or after it.
  bool has_reached(double time) const;

  Scenario scenario_;
  Lab lab_;
  std::vector<Autopilot> pilots_;
  std::vector<Drive> drives_;
  std::vector<Machine> machines_;
  std::vector<Towing> tows_;
  std::size_t next_action_ = 0;
  double time_taken_over_ = 0.0;  ///< s of the scenario that passed before the lab began.
};

}  // namespace crumple::app
