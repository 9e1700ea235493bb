#include "feedback/hit_judge.h"

#include <functional>

#include "contact/loss.h"
#include "contact/probe.h"
#include "contact/slide.h"
#include "feedback/hit_log.h"

namespace crumple {
namespace {

/// s in which a contact's running impulse falls to about a third.
constexpr float impulse_memory = 0.25F;
/// A hit this many times the one last relayed does not wait for the interval.
constexpr float much_stronger = 2.0F;
/// s for which a logged hit is kept.
constexpr double recent_hit_time = 5.0;

/// With sub-steps, the contact that saw the earliest velocity shows the whole change.
void note_velocity_change(Observed& observed, const RigidBodyState& own,
                          std::span<const Contact> pair, bool from_a) {
  for (const Contact& contact : pair) {
    const Vec3 change = own.linear_velocity - (from_a ? contact.a : contact.b).velocity;
    if (is_finite(change) &&
        glm::dot(change, change) > glm::dot(observed.velocity_change, observed.velocity_change))
      observed.velocity_change = change;
  }
}

/// Intensity stops at 1, so only the gain tells a crash at 100 km/h from one at 25.
float overdrive_of(float impulse, const JudgeSettings& settings) {
  const float full = std::max(settings.full_impulse_per_kg, settings.min_impulse_per_kg);
  if (impulse <= full || full == 0.0F) return 1.0F;
  return std::min(std::pow(impulse / full, settings.overdrive), most_gain);
}

/// The m/s that `own` has yet to lose if it is struck squarely, which is on a face that lies flat
/// on the other body in line with its own centre of mass. Otherwise 0. An engine that finds one
/// point of a face in a step, as Bullet does, first only spins the body about that point.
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

template <typename Use>
void HitJudge::for_each_side(std::span<const Contact> contacts, const Use& use) {
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    for (const bool from_a : {true, false}) {
      Observed* observed = bodies_.find((from_a ? pair.front().a : pair.front().b).body);
      if (observed == nullptr) continue;
      if (std::exchange(observed->state_at, time_) != time_) {
        observed->state = bodies_.is_on(*observed) ? physics_->state(observed->body) : std::nullopt;
        observed->velocity_change = Vec3(0.0F);
      }
      if (observed->state) use(*observed, *observed->state, pair, from_a);
    }
  });
}

void HitJudge::step(std::span<const Contact> contacts, float seconds) {
  seconds_ = seconds;
  bodies_.forget_destroyed();
  std::erase_if(touches_, [&](const Touch& touch) {
    const double apart = time_ - touch.until;
    if (apart <= clock_slack) return false;
    const Observed* observed = bodies_.find(touch.bodies.first);
    return observed == nullptr || apart > bodies_.judge_of(*observed).contact_gap - clock_slack;
  });
  const float fade = std::exp(-seconds / impulse_memory);
  for (Touch& touch : touches_) touch.running_impulse *= fade;

  merger_.clear();
  for_each_side(contacts, note_velocity_change);
  for_each_side(contacts, std::bind_front(&HitJudge::gather, this));
  std::span<const Patch> patches;
  if (physics_ != nullptr) patches = merger_.merge(*physics_);
  while (!patches.empty()) {
    Observed& observed = *bodies_.find(patches.front().own.body);
    std::size_t count = 1;
    while (count < patches.size() && patches[count].own.body == observed.body) ++count;
    if (observed.state) judge_body(observed, *observed.state, patches.first(count));
    patches = patches.subspan(count);
  }
  time_ += static_cast<double>(seconds);
  std::erase_if(recent_hits_, [&](const JudgedHit& hit) {
    return !context_.settings().impact.log_hits || time_ - hit.time > recent_hit_time;
  });
}

void HitJudge::sample(std::span<const Contact> contacts) {
  for_each_side(contacts, [](const auto&... /*only_read*/) {});
}

void HitJudge::gather(Observed& observed, const RigidBodyState& own, std::span<const Contact> pair,
                      bool from_a) {
  const RigidBodyId other = from_a ? pair.front().b.body : pair.front().a.body;
  // So gentle a push neither plays nor masks a hit that would.
  const JudgeSettings settings = bodies_.judge_of(observed);
  const float gentlest =
      context_.settings().impact.log_hits
          ? resting_speed
          : settings.min_impulse_per_kg / std::max(settings.contact_spike_ratio, 1.0F);
  const bool is_steady = own.inverse_mass > 0.0F &&
                         glm::length(observed.velocity_change) < gentlest &&
                         prolong(observed.body, other);
  for (const Contact& contact : pair) {
    if (!is_steady) merger_.add(contact, from_a);
    if (observed.scrapes) note_slide(observed, own, contact, from_a);
  }
}

// The port gives no impulses, but their sum over the mass is the change in velocity. The change is
// shared out among the patches, the likeliest first, so that a cone gets none of a wall's blow.
void HitJudge::judge_body(Observed& observed, const RigidBodyState& own,
                          std::span<const Patch> patches) {
  blows_.clear();
  for (const Patch& patch : patches) {
    if (own.inverse_mass > 0.0F && 2.0F * patch.closing_speed() <= resting_speed &&
        prolong(patch.own.body, patch.other.body))
      continue;
    const std::optional<RigidBodyState> other = physics_->state(patch.other.body);
    if (!other) continue;
    const Loss loss = loss_at(patch, own, *other, observed.mass, seconds_);
    const float likely = own.inverse_mass > 0.0F ? loss.closing_before * loss.share
                                                 : loss.speed() * loss.mass / observed.mass;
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
      impulse = std::clamp(glm::dot(observed.velocity_change, push), 0.0F, most);
      observed.velocity_change -= push * impulse;
      // An engine first slows a body to what just closes the gap, and stops it a step later.
      if (impulse >= bodies_.judge_of(observed).min_impulse_per_kg)
        impulse +=
            std::max(blow.to_come, square_blow_to_come(*physics_, *blow.patch, own, blow.other));
    }
    if (!context_.settings().impact.ignored_kinds.has(blow.other.kind))
      weigh(observed, own, blow, impulse);
  }
}

bool HitJudge::prolong(RigidBodyId body, RigidBodyId other) {
  const std::pair bodies(body, other);
  const auto place = std::ranges::lower_bound(touches_, bodies, {}, &Touch::bodies);
  if (place == touches_.end() || place->bodies != bodies) return false;
  place->until = time_ + seconds_;
  return true;
}

void HitJudge::weigh(Observed& observed, const RigidBodyState& own, const Blow& blow,
                     float impulse) {
  using enum JudgedHit::Outcome;
  const JudgeSettings settings = bodies_.judge_of(observed);
  const Patch& patch = *blow.patch;
  const std::pair bodies(patch.own.body, patch.other.body);
  const auto place = std::ranges::lower_bound(touches_, bodies, {}, &Touch::bodies);
  const bool is_new = place == touches_.end() || place->bodies != bodies;
  Touch& touch = is_new ? *touches_.insert(place, {bodies, time_}) : *place;
  touch.until = time_ + seconds_;
  if (!is_new && impulse <= resting_speed) return;

  // What held the weight up cancelled gravity, and so is no part of the change in velocity.
  const float support = std::max(-glm::dot(context_.options.gravity, patch.push), 0.0F) * seconds_;
  const float intensity =
      intensity_between(impulse, settings.min_impulse_per_kg, settings.full_impulse_per_kg);
  JudgedHit hit{played,     patch.own.body, patch.other.body, patch.other.point,
                patch.push, impulse,        support,          intensity,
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
    const Observed* other = bodies_.find(hit.other);
    const std::string_view other_name = other != nullptr ? other->log_name : std::string_view();
    recent_hits_.push_back(hit);
    context_.log(describe_hit(hit, observed.log_name, own, other_name, blow.other));
  }
  if (hit.outcome == played) play(observed, hit);
}

void HitJudge::play(Observed& observed, const JudgedHit& hit) {
  const JudgeSettings settings = bodies_.judge_of(observed);
  const std::string_view tag = bodies_.tag_of(observed);
  if (tag.empty() || observed.is_remote) return;
  const MaterialId surface = surface_at(hit.body, hit.point, hit.normal);
  Impact impact{tag, hit.point, hit.normal, hit.intensity, surface, observed.source};
  impact.gain = overdrive_of(hit.impulse, settings);
  player_.add(impact);
  if (observed.relay && (time_ - observed.relayed_at >= settings.min_relay_interval - clock_slack ||
                         hit.impulse >= much_stronger * observed.relayed_impulse)) {
    observed.relayed_at = time_;
    observed.relayed_impulse = hit.impulse;
    relays_.push_back(impact);
  }
}

void HitJudge::note_slide(Observed& observed, const RigidBodyState& own, const Contact& contact,
                          bool from_a) {
  const FeedbackSettings& settings = context_.settings();
  const std::optional<Vec3> slide = slide_of(contact, seconds_, 0.5F * settings.scrape.min_speed);
  if (!slide) return;
  const Vec3 velocity = from_a ? *slide : -*slide;
  const float speed = glm::length(velocity);
  const double until = time_ + seconds_;
  Sliding& sliding = observed.sliding;
  if (sliding.until == until && speed <= glm::length(sliding.velocity)) return;

  const Contact::Side& side = from_a ? contact.b : contact.a;
  const std::optional<RigidBodyState> other = physics_->state(side.body);
  if (!other || settings.impact.ignored_kinds.has(other->kind)) return;
  // A splinter that skates over the bonnet does not bear on it hard enough to grind.
  if (own.inverse_mass > 0.0F && other->inverse_mass > 10.0F * own.inverse_mass) return;
  const Vec3 push = from_a ? -contact.normal : contact.normal;
  // One ray a step serves all the points on one body, and a vehicle is of one material.
  const bool is_known =
      sliding.other == side.body && (sliding.until == until || other->kind == BodyKind::vehicle);
  const MaterialId surface =
      is_known ? sliding.surface : surface_at(observed.body, side.point, push);
  const bool goes_on =
      time_ - sliding.until <= bodies_.judge_of(observed).contact_gap + clock_slack;
  const float lasted =
      (goes_on ? sliding.lasted : 0.0F) + (sliding.until == until ? 0.0F : seconds_);
  sliding = {until, lasted, side.body, side.point, push, velocity, surface};
}

MaterialId HitJudge::surface_at(RigidBodyId body, WorldPoint point, Vec3 push) const {
  return material_at(*physics_, point, push, 0.05F, {~0U}, body);
}

}  // namespace crumple
