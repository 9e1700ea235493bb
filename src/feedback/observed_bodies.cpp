#include "feedback/observed_bodies.h"

#include "base/message.h"
#include "crumple/settings.h"
#include "feedback/hit_log.h"

namespace crumple {
namespace {

/// Unlike `value_or`, it copies no text.
std::string_view tag_or(const std::optional<std::string>& own, std::string_view otherwise) {
  return own ? std::string_view(*own) : otherwise;
}

JudgeSettings laid_over(const BodySettings& own, const JudgeSettings& under) {
  return {.min_impulse_per_kg = own.min_impulse_per_kg.value_or(under.min_impulse_per_kg),
          .full_impulse_per_kg = own.full_impulse_per_kg.value_or(under.full_impulse_per_kg),
          .overdrive = own.overdrive.value_or(under.overdrive),
          .contact_gap = own.contact_gap.value_or(under.contact_gap),
          .contact_spike_ratio = own.contact_spike_ratio.value_or(under.contact_spike_ratio),
          .min_relay_interval = own.min_relay_interval.value_or(under.min_relay_interval)};
}

}  // namespace

ObservedBodies::~ObservedBodies() {
  for (const Observed& each : bodies_) {
    if (each.owns_watch) physics_->unwatch(each.body);
  }
}

Observed* ObservedBodies::find(RigidBodyId body) {
  const std::size_t* index = indices_.find(body);
  return index != nullptr ? &bodies_[*index] : nullptr;
}

bool ObservedBodies::observe(const Observation& observation) {
  const RigidBodyId body = observation.body;
  const auto refuse = [&](const auto&... why) {
    context_.log(
        error_of("cannot observe ", name_in_log(body, observation.name), ": ", why...).message);
    return false;
  };
  if (physics_ == nullptr || !body || !physics_->state(body))
    return refuse("it has no physics body");
  if (!(observation.mass > 0.0F && std::isfinite(observation.mass)))
    return refuse("its mass is ", observation.mass, "; allowed: over 0 kg");

  Observed* entry = find(body);
  if (entry == nullptr) {
    // The port refuses a body that exists only if it is watched already.
    const bool owns_watch = !observation.is_watched && physics_->watch(body, BodyKind::world).ok();
    indices_.set(body, bodies_.size());
    entry =
        &bodies_.emplace_back(Observed{{}, std::pmr::string(context_.options.memory), owns_watch});
  }
  static_cast<Observation&>(*entry) = observation;
  entry->log_name = std::exchange(entry->name, {});
  entry->tag = context_.keep(observation.tag);
  if (!entry->source) entry->source = ImpactSource::of(body);
  return true;
}

bool ObservedBodies::forget(RigidBodyId body) {
  Observed* found = find(body);
  if (found == nullptr) return false;
  if (found->owns_watch) physics_->unwatch(body);
  if (found != &bodies_.back()) {
    *found = std::move(bodies_.back());
    indices_.set(found->body, static_cast<std::size_t>(found - bodies_.data()));
  }
  bodies_.pop_back();
  indices_.erase(body);
  own_.erase(body.value);
  return true;
}

void ObservedBodies::forget_destroyed() {
  // One living body is looked up in a step, so that bodies at rest cost next to nothing.
  while (!bodies_.empty()) {
    next_to_check_ %= bodies_.size();
    const RigidBodyId body = bodies_[next_to_check_].body;
    if (physics_->state(body)) break;
    forget(body);
  }
  ++next_to_check_;
}

Result<void> ObservedBodies::tune(RigidBodyId body, const BodySettings& settings) {
  if (find(body) == nullptr) return error_of("the rigid body ", body.value, " is not observed");
  if (auto checked = validate(settings); !checked) return checked;
  if (settings == none_) {
    own_.erase(body.value);
    return {};
  }
  own_[body.value] = settings;
  // Kept now, so that the first hit allocates nothing.
  for (const auto* tag : {&settings.impact_tag, &settings.slam_closed_tag, &settings.slam_open_tag})
    context_.keep(tag_or(*tag, {}));
  return {};
}

const BodySettings& ObservedBodies::own_of(RigidBodyId body) const {
  if (own_.empty()) return none_;
  const auto found = own_.find(body.value);
  return found == own_.end() ? none_ : found->second;
}

bool ObservedBodies::is_vehicle_on(RigidBodyId vehicle) const {
  return own_of(vehicle).impact_feedback.value_or(context_.settings().vehicle.impact_feedback);
}

bool ObservedBodies::is_on(const Observed& observed) const {
  if (observed.is_vehicle) return is_vehicle_on(observed.body);
  return own_of(observed.body)
      .impact_feedback.value_or(!observed.vehicle || is_vehicle_on(observed.vehicle));
}

std::string_view ObservedBodies::tag_of(const Observed& observed) const {
  const std::string_view usual =
      observed.is_vehicle ? context_.settings().vehicle.impact_tag : observed.tag;
  return context_.keep(tag_or(own_of(observed.body).impact_tag, usual));
}

JudgeSettings ObservedBodies::judge_of(const Observed& observed) const {
  const JudgeSettings& shared = context_.settings().judge;
  if (own_.empty()) return shared;
  return laid_over(own_of(observed.body), laid_over(own_of(observed.vehicle), shared));
}

Impact ObservedBodies::impact_of(const Slam& slam) const {
  const SlamSettings& shared = context_.settings().slam;
  const BodySettings& own = own_of(slam.vehicle);
  const float speed = std::abs(slam.speed);
  const float least = own.slam_min_speed.value_or(shared.min_speed);
  const float full = own.slam_full_speed.value_or(shared.full_speed);
  const std::string_view tag = slam.stop == Slam::Stop::closed
                                   ? tag_or(own.slam_closed_tag, shared.closed_tag)
                                   : tag_or(own.slam_open_tag, shared.open_tag);
  if (speed < least || (slam.vehicle && !is_vehicle_on(slam.vehicle))) return {};
  return {.tag = tag,
          .point = slam.point,
          .normal = slam.normal,
          .intensity = intensity_between(speed, least, full),
          .source = slam.source};
}

}  // namespace crumple
