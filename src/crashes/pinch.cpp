#include "crashes/pinch.h"

#include "base/poses.h"
#include "crush/impact_face.h"

namespace crumple {
namespace {

/// A force must have grown by this much to crush further.
constexpr float least_growth = 1.15F;
/// s from a pinch to its first gauge, and between later gauges, which lets a load fall asleep.
constexpr double first_gauge = 0.1;
constexpr double gauge_interval = 0.75;
/// s for which another peer's gauge holds.
constexpr double told_force_life = 2.0 * gauge_interval;
/// s without a touch after which a pinch is forgotten, if the two are then so many m apart. Bodies
/// that sleep have no contacts.
constexpr double pinch_memory = 2.0;
constexpr double parted = 0.3;
/// m/s under which a heavy body only settles into a squeeze, and an engine only jitters under it.
constexpr float settling_speed = 1.5F;
constexpr float fastest_jitter = 3.0F;
/// s for which the two bodies may be out of touch while the engine jitters.
constexpr double jitter_time = 0.5;
/// m/s at which a heavy body may come away from a trapped one that it still touches.
constexpr float fastest_rebound = 0.2F;
/// m that any of the three bodies may move before a held body is the engine's again.
constexpr double held_within = 0.1;

/// A vehicle drives along the ground, or else weighs down.
Vec3 driving_way(Vec3 push) {
  return std::abs(push.y) < -opposing_cosine ? glm::normalize(across(push, upwards)) : -upwards;
}

}  // namespace

Pinch::Pinch(const Touch& first, std::uint32_t epoch, double time)
    : touch_(first), epoch_(epoch), seen_(time), next_gauge_(time + first_gauge) {}

bool Pinch::is_vouched_for(double time) const {
  return touch_.copy == Copy::heavy && time < told_at_ + told_force_life;
}

bool Pinch::is_growing() const { return force_ > std::max(touch_.least, least_growth * borne_); }

std::optional<std::array<WorldPoint, 3>> Pinch::centres(const CrashView& world) const {
  const std::array bodies{trapped(), heavy(), touch_.backing};
  std::array<WorldPoint, 3> all{};
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const RigidBodyId body = bodies[index];
    // The heavy body's owner says that it is only leaning, however its copy lurches.
    if (body == heavy() && touch_.copy == Copy::heavy) continue;
    const std::optional<RigidBodyState> state = world.physics.state(body);
    if (!state || state->is_absent || glm::length(state->linear_velocity) > parked_speed)
      return std::nullopt;
    // A held body passes on no force, so it would never learn that its backing can now be moved.
    if (body == touch_.backing && state->inverse_mass > 0.0F) return std::nullopt;
    all[index] = state->centre_of_mass;
  }
  return all;
}

void Pinch::choose_hold(const CrashView& world) {
  // This world does not know when another peer's squeeze ends. The new collision makes room, and
  // the heavy body follows.
  const std::uint64_t revision = world.collision.handed_revision(*world.bodies.find(trapped()));
  if (std::exchange(shape_, revision) != revision && touch_.copy == Copy::trapped)
    return held_at_.reset();
  const bool has_come_to_rest =
      std::exchange(was_folding_, false) || (!held_at_ && seen_ >= world.frame.judged_at());
  // Between owners any force holds, since a copy that its game keeps putting back carries no load.
  const bool is_shared =
      touch_.copy == Copy::trapped ? force_ > 0.0F : is_vouched_for(world.time());
  // A weight is left to the engine, where it can sleep.
  const bool begins = has_come_to_rest && (has_crushed_ || is_shared) &&
                      std::abs(touch_.patch.push.y) < -opposing_cosine;
  if (!begins && !held_at_) return;
  const std::optional<std::array<WorldPoint, 3>> places = centres(world);
  if (begins) held_at_ = places;
  const auto is_still = [](WorldPoint now, WorldPoint then) {
    return glm::distance(now, then) < held_within;
  };
  if (places && held_at_ && std::ranges::equal(*places, *held_at_, is_still) &&
      (force_ > touch_.least || is_shared) && !is_growing()) {
    seen_ = world.time();
  } else {
    held_at_.reset();
  }
}

bool Pinch::has_parted(const CrashView& world) {
  const WorldBody* body = world.bodies.find(trapped());
  if (body == nullptr || body->damage.epoch() != epoch_) return true;
  // One of the two bodies has a new owner.
  if (body->is_remote != (touch_.copy == Copy::trapped) ||
      world.bodies.is_remote(heavy()) != (touch_.copy == Copy::heavy))
    return true;
  if (world.time() < std::max(seen_ + pinch_memory, next_check_)) return false;
  next_check_ = world.time() + pinch_memory;
  const std::optional<RigidBodyState> own = world.physics.state(trapped());
  const std::optional<RigidBodyState> other = world.physics.state(heavy());
  return !own || !other ||
         glm::distance(own->pose.to_world(touch_.patch.own.local_point),
                       other->pose.to_world(touch_.patch.other.local_point)) > parted;
}

std::optional<YieldingPair> Pinch::let_go(const CrashView& world) {
  const std::optional<RigidBodyState> presser = world.physics.state(heavy());
  speed_ = presser ? glm::dot(presser->linear_velocity, touch_.patch.push) : 0.0F;
  const float room =
      presser ? glm::dot(Vec3(presser->centre_of_mass - touched_from_), touch_.patch.push) : 0.0F;
  fall_ = std::sqrt(2.0F * hardest_drive * std::max(room, 0.0F));
  released_.reset();
  is_shunted_ = std::ranges::any_of(world.crashes.of(heavy()), [&](const Crash* crash) {
    return !crash->solver.is_finished() &&
           std::ranges::count(crash->bodies, trapped(), &SolverBody::id) == 0;
  });
  const bool is_told = touch_.copy == Copy::heavy;
  if (is_told && !is_vouched_for(world.time())) force_ = 0.0F;
  if (!world.crashes.of(trapped()).empty()) {
    held_at_.reset();
    was_folding_ = true;
    // The heavy body may be the engine's again before the trapped one is.
    has_crushed_ = has_crushed_ || world.crashes.of(heavy()).empty();
    seen_ = world.time();
    stop_.reset();
    if (is_told && world.crashes.is_squeezing(heavy()))
      stop_ = world.crashes.find_body(heavy())->state.centre_of_mass;
    return std::nullopt;
  }
  has_crushed_ = has_crushed_ || was_folding_;
  choose_hold(world);
  if (is_shunted_) held_at_.reset();
  if (!held_at_) stop_.reset();
  if (held_at_ && is_told && presser && !stop_) stop_ = presser->centre_of_mass;
  const bool is_due = !is_told && !is_shunted_ && seen_ >= world.frame.judged_at() &&
                      world.time() >= next_gauge_ && touch_.patch.closing_speed() < settling_speed;
  if (!presser || (!held_at_ && !is_due)) return std::nullopt;
  if (!is_told) released_ = presser;
  return YieldingPair{trapped(), heavy(), touch_.patch.other.point, touch_.patch.push};
}

void Pinch::tell(const CrashView& world) {
  const WorldBody* body = world.bodies.find(trapped());
  const WorldBody* presser = world.bodies.find(heavy());
  if (body == nullptr || presser == nullptr) return;
  // Even a force of 0 is reported, so that the owner does not take a lean for a ram.
  const bool is_news = is_growing() || (borne_ > touch_.least && least_growth * force_ < borne_);
  if (!is_news && world.time() < told_at_ + gauge_interval) return;
  told_at_ = world.time();
  borne_ = force_;
  has_crushed_ = has_crushed_ || force_ > touch_.least;
  world.log.network().report_lean(*presser, *body, force_);
}

void Pinch::keep_out(const CrashView& world) const {
  const std::optional<RigidBodyState> now = stop_ ? world.physics.state(heavy()) : std::nullopt;
  if (!stop_ || !now) return;
  const Vec3 way = driving_way(touch_.patch.push);
  const float beyond = glm::dot(Vec3(now->centre_of_mass - *stop_), way);
  if (beyond <= 0.0F || beyond > parted) return;
  world.physics.set_pose(heavy(),
                         {now->pose.position - WorldPoint(way * beyond), now->pose.rotation});
  world.physics.set_velocity(heavy(), across(now->linear_velocity, way), now->angular_velocity);
}

/// An engine may part what overlaps by giving it speed, and the trapped body has nowhere to go.
void Pinch::limit_rebound(const CrashView& world) const {
  if (seen_ < world.frame.judged_at() || released_ || was_folding_) return;
  const std::optional<RigidBodyState> now = world.physics.state(heavy());
  const std::optional<RigidBodyState> wall = world.physics.state(touch_.backing);
  if (!now || !wall || !is_at_a_standstill(*wall)) return;
  const Vec3 push = touch_.patch.push;
  const float excess = std::min(speed_, -fastest_rebound) - glm::dot(now->linear_velocity, push);
  if (excess > 0.0F)
    world.physics.set_velocity(heavy(), now->linear_velocity + push * excess,
                               now->angular_velocity);
}

void Pinch::read_force(const CrashView& world) {
  keep_out(world);
  limit_rebound(world);
  const std::optional<RigidBodyState> before = std::exchange(released_, std::nullopt);
  const std::optional<RigidBodyState> now = before ? world.physics.state(heavy()) : std::nullopt;
  if (!before || !now || now->inverse_mass == 0.0F) return;
  const Vec3 push = touch_.patch.push;
  const Vec3 gained = now->linear_velocity - before->linear_velocity;
  const float gain = glm::dot(gained, push);
  next_gauge_ = world.time() + gauge_interval;
  // Any more is a blow from something else, which the next step passes on.
  const bool is_steady =
      gain > 0.0F && glm::length(gained) < 2.0F * hardest_drive * world.seconds();
  force_ = is_steady ? gain / (now->inverse_mass * world.seconds()) : 0.0F;
  if (touch_.copy == Copy::trapped && (is_steady || gain <= 0.0F)) tell(world);
  if (!is_steady) return;
  if (held_at_) {
    // The heavy body's springs still work.
    Pose pose = now->pose;
    pose.position += WorldPoint(across(Vec3((*held_at_)[1] - now->centre_of_mass), upwards));
    world.physics.set_pose(heavy(), pose);
    world.physics.set_velocity(heavy(), upwards * now->linear_velocity.y,
                               across(now->angular_velocity, upwards));
  } else {
    world.physics.set_velocity(heavy(), now->linear_velocity - push * gain,
                               before->angular_velocity);
  }
}

bool Pinch::press(const Touch& touch, const RigidBodyState& state, double time, bool is_folding) {
  // The contacts of a crash are only where it bears.
  touch_ = {is_folding ? touch_.patch : touch.patch, touch.backing, touch.copy, touch.least};
  seen_ = time;
  touched_from_ = state.centre_of_mass;
  speed_ = glm::dot(state.linear_velocity, touch.patch.push);
  if (!is_growing() || touch.copy == Copy::trapped || is_folding) return false;
  borne_ = force_;
  has_crushed_ = true;
  return true;
}

bool Pinch::accounts_for(const Patch& patch, double time) const {
  const YieldingPair pair{patch.own.body, patch.other.body};
  if (is_shunted_ || time >= seen_ + jitter_time ||
      (!pair.is_of(trapped(), heavy()) && !pair.is_of(trapped(), touch_.backing)))
    return false;
  const float settling = has_crushed_ ? settling_speed + fall_ : 0.5F * parked_speed;
  const bool is_jitter = patch.closing_speed() < fastest_jitter + fall_;
  if (is_vouched_for(time)) return is_jitter || pair.is_of(trapped(), heavy());
  return is_jitter && speed_ < settling;
}

void Pinch::hear(const CrashView& world, float force) {
  if (touch_.copy != Copy::heavy) return;
  force_ = force;
  told_at_ = world.time();
  // A body that sleeps has no contacts.
  const std::optional<RigidBodyState> own = world.physics.state(trapped());
  if (is_growing() && own && own->linear_velocity == Vec3(0.0F))
    world.physics.set_velocity(trapped(), touch_.patch.push * resting_speed, Vec3(0.0F));
}

void Pinch::drive(SolverBody& copy) const {
  if (touch_.copy != Copy::heavy || heavy() != copy.id) return;
  // The copy's wheels, which the crash knows nothing of, keep it from moving any other way.
  const Vec3 way = driving_way(touch_.patch.push);
  copy.state.linear_velocity = way * glm::dot(copy.state.linear_velocity, way);
  copy.pull = way * (force_ * copy.state.inverse_mass);
}

}  // namespace crumple
