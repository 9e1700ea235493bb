#include "scenario/stage.h"

#include <algorithm>

#include "console.h"
#include "failure.h"
#include "scenario/save_actions.h"
#include "scenario/scenery_actions.h"

namespace crumple::app {
namespace {

/// The ball stands clear of the bumper, and the cup of the drawbar, so that the two can turn.
Vec3 ball_of(const authoring::Vehicle& car) { return {0, 0.45F, -0.5F * car.size.z - 0.15F}; }
Vec3 cup_of(const authoring::Vehicle& trailer) { return {0, 0.45F, 0.5F * trailer.size.z + 0.02F}; }

Pose pose_behind(const Pose& pose, const authoring::Vehicle& car,
                 const authoring::Vehicle& trailer) {
  return {pose.to_world(ball_of(car) - cup_of(trailer)), pose.rotation};
}

}  // namespace

struct Stage::ActionVisitor {
  Stage& stage;
  std::size_t target;
  World& world = stage.lab_.world();
  const Car& car = stage.lab_.cars().at(target);

  /// What is asked of a part that has come off is only warned of: a scenario cannot know of that.
  Result<void> move(const OnPart& order, Result<void> (World::*call)(BodyId, std::size_t)) const {
    const std::vector<authoring::MeshGroup>& parts = car.vehicle->parts;
    const auto part = static_cast<std::size_t>(
        std::ranges::find(parts, order.part, &authoring::MeshGroup::name) - parts.begin());
    if (part == parts.size()) return Error{car.name + " has no part " + order.part};
    if (const Result<void> done = (world.*call)(car.id, part); !done)
      warn(car.name + ": " + done.error().message);
    return {};
  }
  Result<void> operator()(const Open& order) const { return move(order, &World::open); }
  Result<void> operator()(const Close& order) const { return move(order, &World::close); }
  Result<void> operator()(const Detach& order) const { return move(order, &World::detach); }

  Result<void> operator()(const Hit& hit) const { return world.hit(car.id, hit); }
  Result<void> operator()(const CrushPlane& plane) const { return world.crush(car.id, plane); }
  Result<void> operator()(const Scrape& scrape) const { return world.scrape(car.id, scrape); }
  Result<void> operator()(const Repair& repair) const { return world.repair(car.id, repair); }
  Result<void> operator()(const Wash& wash) const { return world.wash(car.id, wash); }
  Result<void> operator()(const Fill& fill) const {
    return world.fill(car.id, fill.channel, fill.amount);
  }

  Result<void> operator()(const Launch& launch) const {
    const Pose now = stage.lab_.state(car.rigid_body).pose;
    const Quat rotation =
        rotation_from(launch.heading.value_or(heading_of(now.rotation)), launch.pitch, launch.roll);
    std::erase_if(stage.tows_, [&](const Towing& towing) { return towing.target == target; });
    stage.place(target, {launch.at.value_or(now.position), rotation},
                rotation * Vec3(0, 0, launch.speed));
    return {};
  }

  Result<void> operator()(const Tow& tow) const {
    stage.tows_.push_back({target, stage.lab_.state(car.rigid_body).pose, stage.lab_.time(), tow});
    return {};
  }

  /// Controls, a cruise or a patrol.
  template <typename Order>
    requires requires(Autopilot pilot, Order order) { pilot.follow(order); }
  Result<void> operator()(const Order& order) const {
    stage.pilots_[target].follow(order);
    return {};
  }
};

Stage::Stage(Scenario scenario, std::string engine, NetworkRole role)
    : scenario_(std::move(scenario)),
      lab_(std::move(engine), scenario_.settings, scenario_.seed, role),
      drives_(scenario_.vehicles.size()) {
  std::ranges::stable_sort(scenario_.actions, {}, &TimedAction::time);
  for (const GroundPatch& patch : scenario_.ground) lab_.arena().add_patch(patch);
  for (ScenarioVehicle& each : scenario_.vehicles) {
    const ScenarioVehicle* leader =
        each.hitched_to ? &scenario_.vehicles[*each.hitched_to] : nullptr;
    if (leader != nullptr) {
      each.pose = pose_behind(leader->pose, *leader->vehicle, *each.vehicle);
      each.speed = leader->speed;
    }
    const Car car = lab_.add_car(each.name, *each.vehicle, each.pose, each.colour);
    lab_.arena().launch(car.rigid_body, each.pose, each.pose.rotation * Vec3(0, 0, each.speed));
    or_throw<RunFailed>(lab_.world().mark_teleport(car.id));
    pilots_.emplace_back(*each.vehicle);
    if (!each.hitched_to) continue;
    const Car& ahead = lab_.cars()[*each.hitched_to];
    lab_.arena().hitch(ahead.rigid_body, ball_of(*ahead.vehicle), car.rigid_body,
                       cup_of(*each.vehicle));
  }
  for (const ScenarioObstacle& each : scenario_.obstacles)
    lab_.add_obstacle(each.name, each.obstacle);
  for (const MachinePlace& place : scenario_.machines) machines_.emplace_back(place, lab_);
  for (const SceneryGroup& group : scenario_.scenery) lab_.add_scenery(group);
}

void Stage::place(std::size_t target, const Pose& pose, Vec3 velocity) {
  put(target, pose, velocity, true);
}

void Stage::put(std::size_t target, const Pose& pose, Vec3 velocity, bool is_teleport) {
  const Car& car = lab_.cars()[target];
  lab_.arena().launch(car.rigid_body, pose, velocity);
  if (is_teleport) or_throw<RunFailed>(lab_.world().mark_teleport(car.id));
  for (std::size_t index = 0; index < scenario_.vehicles.size(); ++index) {
    const ScenarioVehicle& trailer = scenario_.vehicles[index];
    if (trailer.hitched_to == target)
      put(index, pose_behind(pose, *car.vehicle, *trailer.vehicle), velocity, is_teleport);
  }
}

void Stage::take_over_from(const Stage& earlier) {
  time_taken_over_ = earlier.time_taken_over_ + earlier.lab_.time();
  for (const TimedAction& action : scenario_.actions) {
    if (action.time >= time_taken_over_ - 0.95 / static_cast<double>(scenario_.step_rate)) break;
    ++next_action_;
    const bool is_order = std::holds_alternative<Controls>(action.what) ||
                          std::holds_alternative<Cruise>(action.what) ||
                          std::holds_alternative<Patrol>(action.what);
    if (is_order) or_throw<RunFailed>(perform(action.target, action.what));
  }
  const std::vector<Car>& old_cars = earlier.lab_.cars();
  for (std::size_t index = 0; index < lab_.cars().size(); ++index) {
    const Car& car = lab_.cars()[index];
    const auto old = static_cast<std::size_t>(std::ranges::find(old_cars, car.name, &Car::name) -
                                              old_cars.begin());
    if (old == old_cars.size()) continue;
    const Body& body = earlier.lab_.body(old_cars[old]);
    or_throw<RunFailed>(lab_.world().set_damage_scale(car.id, body.damage_scale()));
    const ScenarioVehicle& start = scenario_.vehicles[index];
    const Pose& old_start = earlier.scenario_.vehicles[old].pose;
    if (!start.hitched_to && start.pose.position == old_start.position &&
        start.pose.rotation == old_start.rotation) {
      const RigidBodyState state = earlier.lab_.state(old_cars[old].rigid_body);
      place(index, state.pose, state.linear_velocity);
      pilots_[index].resume(earlier.pilots_[old]);
    }
    or_throw<RunFailed>(lab_.world().copy_from(car.id, body));
  }
  // A name that now belongs to another kind of thing starts afresh.
  for (const SceneryCommand& change : earlier.lab_.world().scenery().changes()) {
    if (lab_.world().scenery().status(change.target))
      static_cast<void>(
          lab_.world().scenery().apply(change, scenario_.settings.scenery.recent_time + 0.1F));
  }
}

Result<void> Stage::perform(std::size_t target, const ScenarioAction& action) {
  return std::visit(
      [&](const auto& kind) {
        using Kind = std::remove_cvref_t<decltype(kind)>;
        if constexpr (std::is_same_v<Kind, Save>) {
          return perform_save(lab_, target, kind);
        } else if constexpr (std::is_same_v<Kind, Load>) {
          return perform_load(lab_, target, kind, scenario_);
        } else if constexpr (std::is_same_v<Kind, HandOver>) {
          return Result<void>(Error{"only a scenario that is run with its peers hands a car over"});
        } else if constexpr (std::is_invocable_v<ActionVisitor, decltype(kind)>) {
          return ActionVisitor{*this, target}(kind);
        } else {
          return perform_on_scenery(lab_, kind);
        }
      },
      action);
}

bool Stage::has_reached(double time) const {
  return time_taken_over_ + lab_.time() >= time - 0.05 / static_cast<double>(scenario_.step_rate);
}

void Stage::step(float pace) {
  const float seconds = pace / scenario_.step_rate;
  const std::vector<TimedAction>& actions = scenario_.actions;
  // An action in the last step, or at the very end, is performed before that step.
  const bool is_last = has_reached(scenario_.duration - seconds);
  while (next_action_ < actions.size()) {
    const TimedAction& action = actions[next_action_];
    if (!has_reached(action.time) && !(is_last && action.time <= scenario_.duration)) break;
    ++next_action_;
    if (dispatch) {
      dispatch(action);
    } else {
      or_throw<RunFailed>(perform(action.target, action.what), action.origin + ": ");
    }
  }
  std::erase_if(tows_,
                [&](const Towing& towing) { return !lab_.is_local(lab_.cars()[towing.target]); });
  for (const auto& [target, start, began, tow] : tows_) {
    const WorldPoint carried = WorldPoint(tow.velocity) * (lab_.time() - began);
    put(target, {start.position + carried, start.rotation}, tow.velocity, began == lab_.time());
  }
  std::erase_if(tows_, [&](const Towing& towing) {
    return has_reached(time_taken_over_ + towing.began + towing.tow.seconds);
  });
  for (std::size_t index = 0; index < pilots_.size(); ++index) {
    if (!lab_.is_local(lab_.cars()[index])) continue;
    const RigidBodyId car = lab_.cars()[index].rigid_body;
    drives_[index] = pilots_[index].drive(lab_.state(car), seconds);
    lab_.arena().drive(car, drives_[index]);
  }
  for (Machine& machine : machines_) machine.step(lab_, seconds);
  const bool follows_car = !scenario_.view && !lab_.cars().empty();
  lab_.world().set_view_point(follows_car ? lab_.state(lab_.player().rigid_body).pose.position
                                          : scenario_.view);
  lab_.step(seconds);
}

bool Stage::is_over() const {
  const auto is_still = [&](const Car& car) {
    for (std::size_t part = 0; part < car.vehicle->parts.size(); ++part) {
      const RigidBodyId loose = lab_.world().part(car.id, part).value_or(PartStatus{}).rigid_body;
      if (loose && glm::length(lab_.state(loose).linear_velocity) > 0.05F) return false;
    }
    return lab_.speed(car) < 0.01F && !lab_.world().collision(car.id).pending;
  };
  if (lab_.time() == 0.0) return false;
  return has_reached(scenario_.duration) ||
         (scenario_.until_still && has_reached(*scenario_.until_still) &&
          std::ranges::all_of(lab_.cars(), is_still));
}

void Stage::finish() {
  while (!is_over()) step();
}

}  // namespace crumple::app
