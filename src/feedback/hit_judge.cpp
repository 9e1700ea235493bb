#include "feedback/hit_judge.h"

#include "contact/loss.h"
#include "contact/probe.h"
#include "contact/slide.h"

namespace crumple {
namespace {

/// s in which a contact's running impulse falls to about a third.
constexpr float impulse_memory = 0.25F;
/// A hit this many times the one last relayed does not wait for the interval.
constexpr float much_stronger = 2.0F;

/// Intensity stops at 1, so only the gain tells a crash at 100 km/h from one at 25.
float overdrive_of(float impulse, const JudgeSettings& settings) {
  const float full = std::max(settings.full_impulse_per_kg, settings.min_impulse_per_kg);
  if (impulse <= full || full == 0.0F) return 1.0F;
  return std::min(std::pow(impulse / full, settings.overdrive), most_gain);
}

/// The m/s that `own` has yet to lose if it is struck squarely: on a face that lies flat on the
/// other body in line with its centre of mass. Otherwise 0. An engine that finds one point of a
/// face in a step, as Bullet does, first only spins the body about that point.
float square_blow_to_come(const Physics& physics, const Patch& patch, const RigidBodyState& own,
                          const RigidBodyState& other) {
  const Vec3 inward =
      across(own.pose.to_body(own.centre_of_mass) - patch.own.local_point, patch.own.local_push);
  // The body has turned since it touched, so its offset is laid flat on the other's face again.
  const Vec3 offset =
      unit_or(across(own.pose.rotation * inward, patch.push), Vec3(0.0F)) * glm::length(inward);
  Contact::Side own_middle = patch.own;
  own_middle.local_point += inward;
  Contact::Side other_middle = patch.other;
  other_middle.local_point += across(other.pose.direction_to_body(offset), patch.other.local_push);

  const WorldPoint middle = other.pose.to_world(other_middle.local_point);
  const float closing = glm::dot(other.velocity_at(middle) - own.linear_velocity, patch.push);
  if (!(closing > resting_speed) || !is_level_between(physics, patch.own, own_middle) ||
      !is_level_between(physics, patch.other, other_middle))
    return 0.0F;
  return closing * own.inverse_mass / (own.inverse_mass + mobility(other, middle, patch.push));
}

}  // namespace

std::span<const HitJudge::Verdict> HitJudge::step(std::span<const Contact> contacts,
                                                  float seconds) {
  verdicts_.clear();
  seconds_ = seconds;
  forget_the_gone();
  std::erase_if(touches_, [&](const Touch& touch) {
    const double apart = time_ - touch.until;
    if (apart <= clock_slack) return false;
    const Observed* body = find(touch.body);
    return body == nullptr || apart > tuning_.judge_of(*body).contact_gap - clock_slack;
  });
  const float fade = std::exp(-seconds / impulse_memory);
  for (Touch& touch : touches_) touch.running_impulse *= fade;

  merger_.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    note_change(pair, true);
    note_change(pair, false);
  });
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    gather(pair, true);
    gather(pair, false);
  });
  std::span<const Patch> patches;
  if (physics_ != nullptr) patches = merger_.merge(*physics_);
  while (!patches.empty()) {
    const RigidBodyId id = patches.front().own.body;
    std::size_t count = 1;
    while (count < patches.size() && patches[count].own.body == id) ++count;
    Observed& body = *find_changeable(id);
    if (body.state) judge_body(body, *body.state, patches.first(count));
    patches = patches.subspan(count);
  }
  time_ += static_cast<double>(seconds);
  log_.forget_old(time_);
  return verdicts_;
}

void HitJudge::sample(std::span<const Contact> contacts) {
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    sampled(pair.front().a.body);
    sampled(pair.front().b.body);
  });
}

Observed* HitJudge::sampled(RigidBodyId id) {
  Observed* body = find_changeable(id);
  if (body == nullptr) return nullptr;
  if (body->state_at != time_) {
    body->state_at = time_;
    body->state = tuning_.is_on(*body) ? physics_->state(id) : std::nullopt;
    body->velocity_change = Vec3(0.0F);
  }
  return body->state ? body : nullptr;
}

void HitJudge::note_change(std::span<const Contact> pair, bool from_a) {
  Observed* body = sampled(from_a ? pair.front().a.body : pair.front().b.body);
  if (body == nullptr || !body->state) return;
  // With sub-steps, the contact that saw the earliest velocity shows the whole change.
  for (const Contact& contact : pair) {
    const Vec3 change = body->state->linear_velocity - (from_a ? contact.a : contact.b).velocity;
    if (is_finite(change) &&
        glm::dot(change, change) > glm::dot(body->velocity_change, body->velocity_change))
      body->velocity_change = change;
  }
}

void HitJudge::gather(std::span<const Contact> pair, bool from_a) {
  const RigidBodyId own = from_a ? pair.front().a.body : pair.front().b.body;
  const RigidBodyId other = from_a ? pair.front().b.body : pair.front().a.body;
  Observed* body = sampled(own);
  if (body == nullptr || !body->state) return;
  // So gentle a push neither plays nor masks a hit that would.
  const JudgeSettings limits = tuning_.judge_of(*body);
  const float gentlest =
      context_.settings().impact.log_hits
          ? resting_speed
          : limits.min_impulse_per_kg / std::max(limits.contact_spike_ratio, 1.0F);
  const bool is_steady = body->state->inverse_mass > 0.0F &&
                         glm::length(body->velocity_change) < gentlest && prolong(own, other);
  for (const Contact& contact : pair) {
    if (!is_steady) merger_.add(contact, from_a);
    if (body->scrapes) note_slide(*body, contact, from_a);
  }
}

// The port gives no impulses, but their sum over the mass is the change in velocity. That is shared
// out among the patches, the likeliest first, so that a cone gets none of a wall's blow.
void HitJudge::judge_body(Observed& body, const RigidBodyState& own,
                          std::span<const Patch> patches) {
  const float mass = body.mass;
  blows_.clear();
  for (const Patch& patch : patches) {
    if (own.inverse_mass > 0.0F && 2.0F * patch.closing_speed() <= resting_speed &&
        prolong(patch.own.body, patch.other.body))
      continue;
    const std::optional<RigidBodyState> other = physics_->state(patch.other.body);
    if (!other) continue;
    const Loss loss = loss_at(patch, own, *other, mass, seconds_);
    const float likely = own.inverse_mass > 0.0F ? loss.closing_before * loss.share
                                                 : loss.speed() * loss.mass / mass;
    const float to_come = loss.closing_after * loss.mass * own.inverse_mass;
    if (std::isfinite(likely + to_come)) blows_.push_back({&patch, *other, likely, to_come});
  }
  std::ranges::sort(blows_, {},
                    [](const Blow& blow) { return std::pair(-blow.likely, blow.patch); });

  for (const Blow& blow : blows_) {
    const Vec3 push = blow.patch->push;
    float impulse = blow.likely;
    if (own.inverse_mass > 0.0F) {
      // No bounce gives back more than the closing speed. The rest is the work of something else.
      const float most = 2.0F * std::max(blow.patch->closing_speed(), 0.0F);
      impulse = std::clamp(glm::dot(body.velocity_change, push), 0.0F, most);
      body.velocity_change -= push * impulse;
      // An engine first slows a body to what just closes the gap, and stops it a step later.
      if (impulse >= tuning_.judge_of(body).min_impulse_per_kg)
        impulse +=
            std::max(blow.to_come, square_blow_to_come(*physics_, *blow.patch, own, blow.other));
    }
    if (!context_.settings().impact.ignored_kinds.has(blow.other.kind))
      weigh(body, own, blow, impulse);
  }
}

std::pmr::vector<HitJudge::Touch>::iterator HitJudge::place_of(RigidBodyId body,
                                                               RigidBodyId other) {
  return std::ranges::lower_bound(touches_, std::pair(body, other), {}, [](const Touch& each) {
    return std::pair(each.body, each.other);
  });
}

bool HitJudge::prolong(RigidBodyId body, RigidBodyId other) {
  const auto place = place_of(body, other);
  if (place == touches_.end() || place->body != body || place->other != other) return false;
  place->until = time_ + seconds_;
  return true;
}

HitJudge::Touch& HitJudge::touch_of(const Patch& patch) {
  const auto place = place_of(patch.own.body, patch.other.body);
  if (place != touches_.end() && place->body == patch.own.body && place->other == patch.other.body)
    return *place;
  return *touches_.insert(place, {patch.own.body, patch.other.body, time_, long_ago});
}

void HitJudge::weigh(Observed& body, const RigidBodyState& own, const Blow& blow, float impulse) {
  using enum JudgedHit::Outcome;
  const JudgeSettings settings = tuning_.judge_of(body);
  const Patch& patch = *blow.patch;
  Touch& touch = touch_of(patch);
  const bool is_new = touch.until == long_ago;
  touch.until = time_ + seconds_;
  if (!is_new && impulse <= resting_speed) return;

  // What held the weight up cancelled gravity, and so is no part of the change in velocity.
  const float support = std::max(-glm::dot(context_.options.gravity, patch.push), 0.0F) * seconds_;
  JudgedHit hit{
      played,
      patch.own.body,
      patch.other.body,
      patch.other.point,
      patch.push,
      impulse,
      support,
      intensity_between(impulse, settings.min_impulse_per_kg, settings.full_impulse_per_kg),
      time_};
  if (impulse < settings.min_impulse_per_kg || impulse == 0.0F) {
    hit.outcome = too_weak;
  } else if (impulse < settings.contact_spike_ratio * touch.running_impulse) {
    hit.outcome = steady_contact;
  }
  touch.has_played = touch.has_played || hit.outcome == played;
  // An engine may spread a blow over two steps, and a silent first part must not mask the second.
  if (touch.has_played || touch.began < time_)
    touch.running_impulse = std::max(touch.running_impulse, impulse);

  if (context_.settings().impact.log_hits) {
    const Observed* other = find(hit.other);
    log_.add(hit, {body.name, own},
             {other != nullptr ? other->name : std::string_view(), blow.other});
  }
  if (hit.outcome == played) play(body, hit);
}

void HitJudge::play(Observed& body, const JudgedHit& hit) {
  const JudgeSettings settings = tuning_.judge_of(body);
  const std::string_view tag = tuning_.tag_of(body);
  if (tag.empty() || body.is_remote) return;
  const bool is_relayed =
      body.relays && (time_ - body.relayed_at >= settings.min_relay_interval - clock_slack ||
                      hit.impulse >= much_stronger * body.relayed_impulse);
  if (is_relayed) {
    body.relayed_at = time_;
    body.relayed_impulse = hit.impulse;
  }
  verdicts_.push_back(
      {{tag, hit.point, hit.normal, hit.intensity, surface_at(hit.body, hit.point, hit.normal),
        body.source, false, overdrive_of(hit.impulse, settings)},
       is_relayed});
}

void HitJudge::note_slide(Observed& body, const Contact& contact, bool from_a) {
  const FeedbackSettings& settings = context_.settings();
  const std::optional<Vec3> slide = slide_of(contact, seconds_, 0.5F * settings.scrape.min_speed);
  if (!slide) return;
  const Vec3 velocity = from_a ? *slide : -*slide;
  const float speed = glm::length(velocity);
  const double until = time_ + seconds_;
  if (body.sliding.until == until && speed <= glm::length(body.sliding.velocity)) return;

  const Contact::Side& side = from_a ? contact.b : contact.a;
  const std::optional<RigidBodyState> other = physics_->state(side.body);
  if (!other || !body.state || settings.impact.ignored_kinds.has(other->kind)) return;
  // A splinter that skates over the bonnet does not bear on it hard enough to grind.
  if (body.state->inverse_mass > 0.0F && other->inverse_mass > 10.0F * body.state->inverse_mass)
    return;
  const Vec3 push = from_a ? -contact.normal : contact.normal;
  // One ray a step serves all the points on one body, and a vehicle is of one material.
  const bool is_known = body.sliding.other == side.body &&
                        (body.sliding.until == until || other->kind == BodyKind::vehicle);
  const MaterialId surface =
      is_known ? body.sliding.surface : surface_at(body.id, side.point, push);
  const bool goes_on =
      time_ - body.sliding.until <= tuning_.judge_of(body).contact_gap + clock_slack;
  const float lasted =
      (goes_on ? body.sliding.lasted : 0.0F) + (body.sliding.until == until ? 0.0F : seconds_);
  body.sliding = {until, lasted, side.body, side.point, push, velocity, surface};
}

MaterialId HitJudge::surface_at(RigidBodyId body, WorldPoint point, Vec3 push) const {
  return material_at(*physics_, point, push, 0.05F, {~0U}, body);
}

}  // namespace crumple
