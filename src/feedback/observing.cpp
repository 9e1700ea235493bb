// The judge's list of bodies.

#include "base/message.h"
#include "feedback/hit_judge.h"

namespace crumple {
namespace {

RigidBodyId body_observed(const Observed& each) { return each.observation.body; }

}  // namespace

HitJudge::HitJudge(FeedbackContext& context)
    : context_(context),
      physics_(context.options.physics),
      log_(context),
      merger_(context.options.memory),
      observed_(context.options.memory),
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
    if (each.owns_watch) physics_->unwatch(each.observation.body);
  }
}

const Observed* HitJudge::find(RigidBodyId body) const {
  const auto found = std::ranges::lower_bound(observed_, body, {}, body_observed);
  return found != observed_.end() && found->observation.body == body ? &*found : nullptr;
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

  auto place = std::ranges::lower_bound(observed_, body, {}, body_observed);
  if (place == observed_.end() || place->observation.body != body) {
    // The port refuses a body that exists only if it is watched already.
    const bool owns_watch = observation.needs_watch && physics_->watch(body, BodyKind::world).ok();
    place = observed_.insert(place, {{}, std::pmr::string(context_.options.memory), owns_watch});
  }
  place->name = observation.name;
  place->observation = observation;
  place->observation.name = {};
  place->observation.tag = context_.keep(observation.tag);
  if (!observation.source) place->observation.source = ImpactSource::of(body);
  return true;
}

bool HitJudge::forget(RigidBodyId body) {
  const Observed* found = find(body);
  if (found == nullptr) return false;
  if (found->owns_watch) physics_->unwatch(body);
  observed_.erase(observed_.begin() + (found - observed_.data()));
  return true;
}

void HitJudge::set_remote(RigidBodyId body, bool is_remote) {
  if (Observed* found = find_changeable(body)) found->is_remote = is_remote;
}

void HitJudge::forget_the_gone() {
  // One living body is looked up in a step, so that bodies at rest cost next to nothing.
  while (!observed_.empty()) {
    next_to_check_ %= observed_.size();
    const RigidBodyId body = observed_[next_to_check_].observation.body;
    if (physics_->state(body)) break;
    forget(body);
  }
  ++next_to_check_;
}

}  // namespace crumple
