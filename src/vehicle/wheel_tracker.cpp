#include "vehicle/wheel_tracker.h"

#include <algorithm>

namespace crumple {
namespace {

/// m/s. A parked car's wheels creep by less than this.
constexpr float least_spraying_speed = 0.05F;

float pace_of(const WheelContact& wheel) {
  return std::abs(wheel.surface_speed) + 3.0F * std::abs(wheel.slip);
}

void add_dose(Dirt& sum, const Dirt& rate, float dose) {
  sum = {sum.dust + rate.dust * dose, sum.mud + rate.mud * dose, sum.snow + rate.snow * dose,
         sum.wet + rate.wet * dose};
}

}  // namespace

void WheelTracker::reserve(std::size_t count) {
  wheels_.reserve(count);
  tracks_.reserve(count);
  sprays_.reserve(count);
}

void WheelTracker::follow(WheelContact& wheel, const Surface& surface, Vec3 contact,
                          const Party& body, const Pose& pose, const WheelContext& context) {
  auto track = std::ranges::find(tracks_, wheel.index, &Track::index);
  if (track == tracks_.end()) {
    track = tracks_.insert(track, {wheel.index, wheel.grounded, true, wheel.material});
  }
  if (wheel.grounded) {
    track->contact = contact;
  } else {
    wheel.point = pose.to_world(track->contact);
  }
  if (track->grounded != wheel.grounded || track->material != wheel.material) {
    context.surface_events.push_back({body, context.time, wheel, track->material, surface.name});
  }
  track->grounded = wheel.grounded;
  track->material = wheel.material;
  track->is_reported = true;
  track->effect.step(surface, pace_of(wheel), {LoopKind::effect, body, wheel.index, wheel.point},
                     context);
}

void WheelTracker::spray(const WheelContact& wheel, const Surface& surface, Vec3 contact,
                         Spray& spray, const WheelContext& context) {
  // A locked wheel ploughs up as much as a rolling one throws.
  const float speed = std::max(std::abs(wheel.surface_speed), std::abs(wheel.slip));
  if (!wheel.grounded || !(speed >= least_spraying_speed) ||
      !is_finite(Vec3(wheel.point) * speed) ||
      (surface.deposit == Dirt{} && surface.removal == Dirt{})) {
    return;
  }
  const float dose = context.seconds * speed / context.settings.dirt.reference_speed;
  spray.contact = contact;
  spray.radius = wheel.radius;
  spray.reversing = wheel.surface_speed < -least_spraying_speed;
  add_dose(spray.deposit, surface.deposit, dose);
  add_dose(spray.removal, surface.removal, dose);
  has_sprayed_ = true;
}

/// The body sounds as the material under most of its grounded wheels does.
void WheelTracker::sound(const Party& body, const Pose& pose, const WheelContext& context) {
  MaterialId commonest;
  std::ptrdiff_t most = 0;
  float pace = 0.0F;
  for (const WheelContact& wheel : wheels_) {
    pace += pace_of(wheel) / static_cast<float>(wheels_.size());
    if (most > 0 && wheel.material == commonest) continue;
    const auto count = std::ranges::count_if(wheels_, [&](const WheelContact& other) {
      return other.grounded && other.material == wheel.material;
    });
    if (count <= most) continue;
    most = count;
    commonest = wheel.material;
  }
  sound_.step(context.surfaces.row_for(commonest), pace, {LoopKind::sound, body, -1, pose.position},
              context);
}

void WheelTracker::step(std::span<const WheelContact> wheels, const Party& body, const Pose& pose,
                        const WheelContext& context) {
  wheels_.assign(wheels.begin(), wheels.end());
  sprays_.resize(wheels_.size());
  for (Track& track : tracks_) track.is_reported = false;
  for (std::size_t place = 0; place < wheels_.size(); ++place) {
    WheelContact& wheel = wheels_[place];
    if (!wheel.grounded) {
      wheel.point = pose.position;
      wheel.material = {};
      wheel.slip = 0.0F;
    }
    const Surface& surface = context.surfaces.row_for(wheel.material);
    const Vec3 contact = pose.to_body(wheel.point);
    if (wheel.index >= 0) follow(wheel, surface, contact, body, pose, context);
    spray(wheel, surface, contact, sprays_[place], context);
  }
  for (Track& track : tracks_) {
    if (!track.is_reported)
      track.effect.stop({LoopKind::effect, body, track.index, pose.position}, context);
  }
  std::erase_if(tracks_, [](const Track& track) { return !track.is_reported; });
  sound(body, pose, context);
  if (wheels_.empty()) stop_loops(body, context);
}

void WheelTracker::stop_loops(const Party& body, const WheelContext& context) {
  const WorldPoint point = wheels_.empty() ? WorldPoint(0.0) : wheels_.front().point;
  for (Track& track : tracks_)
    track.effect.stop({LoopKind::effect, body, track.index, point}, context);
  sound_.stop({LoopKind::sound, body, -1, point}, context);
}

void WheelTracker::clear_sprays() {
  if (has_sprayed_) std::ranges::fill(sprays_, Spray{});
  has_sprayed_ = false;
}

}  // namespace crumple
