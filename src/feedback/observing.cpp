// The judge's list of bodies.

#include "base/message.h"
#include "crumple/settings.h"
#include "feedback/hit_judge.h"

namespace crumple {

HitJudge::HitJudge(FeedbackContext& context)
    : context_(context),
      physics_(context.options.physics),
      log_(context),
      tuning_(context),
      merger_(context.options.memory),
      observed_(context.options.memory),
      places_(context.options.memory),
      touches_(context.options.memory),
      blows_(context.options.memory),
      verdicts_(context.options.memory) {
  merger_.reserve(2 * first_room);
  touches_.reserve(first_room);
  blows_.reserve(first_room);
  verdicts_.reserve(first_room);
}

HitJudge::~HitJudge() {
  for (const Observed& each : observed_) {
    if (each.owns_watch) physics_->unwatch(each.id);
  }
}

const Observed* HitJudge::find(RigidBodyId body) const {
  const std::size_t* place = places_.find(body);
  return place != nullptr ? &observed_[*place] : nullptr;
}

Observed* HitJudge::find_changeable(RigidBodyId body) { return const_cast<Observed*>(find(body)); }

bool HitJudge::observe(const Observation& observation) {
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

  Observed* place = find_changeable(body);
  if (place == nullptr) {
    // The port refuses a body that exists only if it is watched already.
    const bool owns_watch = !observation.is_watched && physics_->watch(body, BodyKind::world).ok();
    places_.set(body, observed_.size());
    place = &observed_.emplace_back(Observed{
        .id = body, .name = std::pmr::string(context_.options.memory), .owns_watch = owns_watch});
  }
  place->name = observation.name;
  place->vehicle = observation.vehicle;
  place->tag = context_.keep(observation.tag);
  place->source = observation.source ? observation.source : ImpactSource::of(body);
  place->mass = observation.mass;
  place->relays = observation.relay;
  place->scrapes = observation.scrapes;
  place->is_vehicle = observation.is_vehicle;
  return true;
}

bool HitJudge::forget(RigidBodyId body) {
  Observed* found = find_changeable(body);
  if (found == nullptr) return false;
  if (found->owns_watch) physics_->unwatch(body);
  if (found != &observed_.back()) {
    *found = std::move(observed_.back());
    places_.set(found->id, static_cast<std::size_t>(found - observed_.data()));
  }
  observed_.pop_back();
  places_.erase(body);
  tuning_.erase(body);
  return true;
}

Result<void> HitJudge::tune(RigidBodyId body, const BodySettings& settings) {
  if (find(body) == nullptr) return error_of("the rigid body ", body.value, " is not observed");
  if (auto checked = validate(settings); !checked) return checked;
  tuning_.set(body, settings);
  return {};
}

void HitJudge::set_remote(RigidBodyId body, bool is_remote) {
  if (Observed* found = find_changeable(body)) found->is_remote = is_remote;
}

void HitJudge::forget_the_gone() {
  // One living body is looked up in a step, so that bodies at rest cost next to nothing.
  while (!observed_.empty()) {
    next_to_check_ %= observed_.size();
    const RigidBodyId body = observed_[next_to_check_].id;
    if (physics_->state(body)) break;
    forget(body);
  }
  ++next_to_check_;
}

}  // namespace crumple
