// One step of a swinging part: friction, opening and closing, slams, and the load on its hinge.

#include <algorithm>
#include <utility>

#include "base/poses.h"
#include "vehicle/fitting_damage.h"
#include "vehicle/loose_part.h"

namespace crumple {
namespace {

/// Radians a second, and a second squared, and the s after which it gives up.
constexpr float driven_rate = 2.5F;
constexpr float driven_pace = 45.0F;
constexpr float longest_strife = 3.0F;
/// Radians from a stop within which a part has reached it, and beyond which it has left it.
constexpr float at_stop = 0.015F;
constexpr float off_stop = 0.04F;
/// Likewise while something touches it, which may bat it to and fro.
constexpr float well_off_stop = 0.2F;
/// m between the hinge's halves. An engine leaves a gap when it stops only one of them in mid-step.
constexpr float slack = 0.02F;
constexpr float torn_gap = 0.12F;
/// m/s under which what touches a part only leans on it, and the radians a second beyond its own
/// speed from which an engine is prying it out of that.
constexpr float leaning_speed = 1.0F;
constexpr float prying_rate = 0.3F;

}  // namespace

void LoosePart::before_step(const Owner& owner, float seconds) {
  const std::optional<RigidBodyState> own = owner.physics.state(rigid_body_);
  if (!own) return;
  owner_velocity_ = owner.state.linear_velocity;
  owner_spin_ = owner.state.angular_velocity;
  top_speed_ =
      std::max(glm::length(owner.state.linear_velocity) + 3.0F, glm::length(own->linear_velocity));
  const Vec3 way = owner.state.pose.rotation * axis(owner);
  const Vec3 lever = own->pose.rotation * (centre_ - landmarks_[0]);
  rate_ = glm::dot(own->angular_velocity - owner.state.angular_velocity, way);

  // A plate has a third more inertia about its edge than its mass would at its middle.
  const float inertia =
      1.33F * hinge(owner).mass * std::max(glm::dot(across(lever, way), across(lever, way)), 1e-3F);
  striving_ += seconds;
  if (striving_ > longest_strife) goal_ = Goal::none;
  const float wanted =
      goal_ == Goal::none ? 0.0F : (goal_ == Goal::open ? driven_rate : -driven_rate);
  const float most =
      seconds * (goal_ == Goal::none ? hinge(owner).friction / inertia : driven_pace);
  const float change = std::clamp(wanted - rate_, -most, most);
  if (std::abs(wanted - rate_) < 0.01F) return;
  rate_ += change;
  owner.physics.set_velocity(rigid_body_, own->linear_velocity + glm::cross(way * change, lever),
                             own->angular_velocity + way * change);
}

void LoosePart::give_back(const Owner& owner, float impulse) const {
  const RigidBodyState now = owner.physics.state(owner.rigid_body).value_or(RigidBodyState{});
  const float lost = glm::distance(owner_velocity_, now.linear_velocity);
  if (impulse <= 0.0F || lost == 0.0F) return;
  const float share = std::min(impulse * now.inverse_mass / lost, 1.0F);
  owner.physics.set_velocity(owner.rigid_body,
                             glm::mix(now.linear_velocity, owner_velocity_, share),
                             glm::mix(now.angular_velocity, owner_spin_, share));
}

LoosePart::Outcome LoosePart::after_step(const Owner& owner, float seconds) {
  const float touch = std::exchange(touch_, 0.0F);
  const std::optional<RigidBodyState> own = owner.physics.state(rigid_body_);
  if (!own || seconds == 0.0F) return {};
  const Hinge& held = hinge(owner);
  const float most = held.open_angle.radians;
  const Pose relative = relative_to(owner.state.pose, own->pose);
  const float turned = glm::dot(turn_of(relative.rotation), axis(owner));
  const float swing = (turned - angle_) / seconds;
  const bool is_leant_on = touch > 0.0F && touch < leaning_speed;
  const float arrival = !is_leant_on && std::abs(swing) > std::abs(rate_) ? swing : rate_;
  const float reach = glm::length(across(held.latch - held.pivot, axis(owner)));
  const float earlier_rate =
      std::exchange(rate_, glm::dot(own->angular_velocity - owner.state.angular_velocity,
                                    owner.state.pose.rotation * axis(owner)));
  // An engine pries a wedged part this way and that for ever. It only creeps open.
  const bool is_pried = is_leant_on && swing > std::max({earlier_rate, rate_, 0.0F}) + prying_rate;
  angle_ = std::clamp(is_pried ? angle_ + prying_rate * seconds : turned, least_, most);

  Outcome outcome;
  const bool is_shut = angle_ < least_ + at_stop;
  const bool is_open = angle_ > most - at_stop;
  if ((is_shut ? arrival < 0.0F : is_open && arrival > 0.0F) && !std::exchange(is_at_stop_, true)) {
    outcome.slam = is_shut ? PartEvent::Kind::slammed_shut : PartEvent::Kind::slammed_open;
    outcome.slam_speed = std::abs(arrival) * reach;
  }
  const float clear = touch > 0.0F ? std::min(well_off_stop, 0.3F * (most - least_)) : off_stop;
  if (angle_ > least_ + clear && angle_ < most - clear) is_at_stop_ = false;

  const float gap = glm::distance(Vec3(relative.to_world(landmarks_[0])), landmarks_[0]) +
                    reach * glm::length(turn_of(relative.rotation) - axis(owner) * angle_);
  const float pull = owner.physics.joint_load(joint_);
  load_ = glm::mix(load_, pull, 1.0F - std::exp(-seconds / load_time));
  // What has been stopped by something else must not be dragged on into it.
  const float parting =
      glm::distance(own->linear_velocity, owner.state.velocity_at(own->centre_of_mass));
  const bool is_wrenched = gap > torn_gap && touch > 2.0F &&
                           parting > 0.25F * glm::length(owner.state.linear_velocity) + 1.0F;
  if (load_ > held.tear_load || is_wrenched) {
    outcome.wish = PartState::off;
    give_back(owner, pull * seconds - held.tear_load * load_time);
    return outcome;
  }
  if (is_pried || gap > (touch > 0.0F ? torn_gap : slack)) {
    if (turned != angle_) rate_ = 0.0F;
    place_on_hinge(owner);
  } else if (touch > 0.0F) {
    // Between a wall and its own hinge, a solver can squeeze a part out like a pip.
    limit_speed(owner);
  }

  if (goal_ == Goal::shut && is_shut) {
    goal_ = Goal::none;
    if (!is_latch_damaged(owner.body, index_)) outcome.wish = PartState::latched;
  } else if (goal_ == Goal::open && is_open) {
    goal_ = Goal::none;
    // A lid has a stay, or its weight would shut it again.
    is_propped_ = std::abs(axis(owner).y) < 0.5F;
    if (is_propped_) static_cast<void>(join(owner));
  }
  return outcome;
}

}  // namespace crumple
