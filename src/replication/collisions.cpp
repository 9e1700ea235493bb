// One report for each collision of two owners, and what follows from another peer's dents.

#include "contact/loss.h"
#include "replication/network_state.h"
#include "replication/wall_blows.h"
#include "vehicle/fitting_damage.h"
#include "world/squeezes.h"

namespace crumple {
namespace {

/// s for which a report holds its pair. The other owner sees the collision a round trip later.
constexpr double claim_time = 1.0;
/// s without a new version after which a blow is over, and after which its episode is forgotten.
constexpr double blow_pause = 0.1;
constexpr double sighting_time = 5.0;
/// m. A dent that has grown by less since it was told of is not told of again.
constexpr float least_news = 0.02F;

}  // namespace

/// A flat face pushes along its whole height, so it does not tip the car over its wheels.
WorldPoint centre_of_push(const RigidBodyState& state, const DentAction& dent) {
  Vec3 anchor = unpack_point(dent.anchor);
  const Vec3 push = unpack_direction(dent.direction);
  const Vec3 centre = state.pose.to_body(state.centre_of_mass);
  if (std::abs(push.y) < 0.7F) anchor.y = centre.y;
  if (dent.is_press) {
    const Vec3 tangent = unit_or(across(unpack_direction(dent.face.tangent), push), Vec3(0.0F));
    for (const std::size_t edge : {std::size_t{0}, std::size_t{2}}) {
      const Vec3 axis = edge == 0 ? tangent : glm::cross(push, tangent);
      anchor += axis * std::clamp(glm::dot(centre - anchor, axis),
                                  -unpack_length(dent.face.distances[edge + 1]),
                                  unpack_length(dent.face.distances[edge]));
    }
  }
  return state.pose.to_world(anchor);
}

const Network::State::Claim* Network::State::find_claim(std::uint64_t first,
                                                        std::uint64_t second) const {
  const std::pair<std::uint64_t, std::uint64_t> pair = std::minmax(first, second);
  const auto found = std::ranges::find(claims_, pair, &Claim::pair);
  return found == claims_.end() ? nullptr : &*found;
}

Network::State::Claim& Network::State::open_claim(std::uint64_t first, std::uint64_t second) {
  if (const Claim* known = find_claim(first, second))
    return claims_[static_cast<std::size_t>(known - claims_.data())];
  return claims_.emplace_back(Claim{std::minmax(first, second)});
}

bool Network::State::is_unclaimed(std::uint64_t first, std::uint64_t second,
                                  PeerId reporter) const {
  const Claim* known = find_claim(first, second);
  return known == nullptr || known->until <= now_ || known->reporter == reporter;
}

bool Network::State::is_forestalled(const Member& member, RigidBodyId other,
                                    const DentAction& dent) {
  const Member* hitter = world.find(other);
  if (hitter == nullptr) return has_heard_of_wall(member, unpack_direction(dent.direction));
  return !is_unclaimed(member.body.stable_id(), hitter->body.stable_id(), self());
}

void Network::State::claim(std::uint64_t first, std::uint64_t second, PeerId reporter) {
  Claim& held = open_claim(first, second);
  held.reporter = reporter;
  held.until = now_ + claim_time;
}

void Network::State::feel(std::uint64_t first, std::uint64_t second) {
  open_claim(first, second).felt_until = now_ + claim_time;
}

bool Network::State::has_felt(const Member& member, WorldPoint point) const {
  const std::uint64_t target = member.body.stable_id();
  return std::ranges::any_of(claims_, [&](const Claim& each) {
    const auto [first, second] = each.pair;
    if (each.felt_until <= now_ || (first != target && second != target)) return false;
    const Member* own = member_called(first == target ? second : first);
    return own != nullptr && is_near(*own, point, 0.0F);
  });
}

bool Network::State::is_left_to_others(const Member& member, const Member* other) {
  const std::uint64_t first = member.body.stable_id();
  const std::uint64_t second = other != nullptr ? other->body.stable_id() : 0;
  const WorldPoint place = member.stepped_from.centre_of_mass;
  if (member.is_remote && (other == nullptr || other->is_remote)) {
    Claim& held = open_claim(first, second);
    held.others_until = now_ + 1.5 * longest_way() + blow_pause;
    held.others_place = place;
  }
  const Claim* known = find_claim(first, second);
  return known != nullptr && now_ < known->others_until &&
         (other != nullptr ||
          glm::distance(place, known->others_place) <= one_wall_blow(member.body));
}

void Network::State::forget_wall(const Member& member) {
  if (const Claim* known = find_claim(member.body.stable_id(), 0))
    claims_.erase(claims_.begin() + (known - claims_.data()));
}

void Network::State::forget_blows(const Member& member) {
  std::erase_if(sightings_, [&](const Sighting& each) { return each.body == member.id; });
}

void Network::State::leans(const Member& presser, const Member& copy, float force) {
  share(wire::Lean{copy.body.stable_id(), presser.body.stable_id(),
                   static_cast<std::uint32_t>(std::min(force, 1e9F))});
}

void Network::State::bear(const Member& member, const wire::Lean& lean) {
  const Member* presser = member_called(lean.presser);
  if (presser == nullptr) return;
  // Its owner's word that the two touch needs no trial, and outweighs its earlier ruling.
  open_claim(lean.target, lean.presser).leans_until = now_ + claim_time;
  std::erase_if(trials_, [&](const Trial& each) {
    return !each.is_open() && each.name() == wire::Knock{lean.target, lean.presser};
  });
  if (!presser->is_remote || member.is_remote) return;
  passing_.remove_pair(member, *presser);
  world.squeezes->hear(world, member, *presser, static_cast<float>(lean.force));
}

void Network::State::witness(Member& member, const Command& command, std::uint64_t other) {
  if (is_full_repair(command.action)) forget_blows(member);
  // The owner and the authority each judge what a crush frees, as they do once a dent is told.
  if (std::holds_alternative<CrushAction>(command.action)) member.note_decided(command.action);
  const auto* dent = std::get_if<DentAction>(&command.action);
  if (dent == nullptr) return;
  auto sighting = std::ranges::find_if(sightings_, [&](const Sighting& each) {
    return each.body == member.id && each.episode == command.episode;
  });
  if (sighting == sightings_.end()) {
    // An episode that began before this world was listening is state, and no event.
    if (command.episode != command.sequence) return;
    if (const Member* hitter = member_called(other); hitter != nullptr && !member.is_remote)
      world.squeezes->doubt(member.rigid_body, hitter->rigid_body);
    const Claim* known = find_claim(command.target, other);
    sighting =
        sightings_.insert(sighting, {.body = member.id,
                                     .episode = command.episode,
                                     .other = other,
                                     .began = world.time,
                                     .intact_panes = intact_panes(member.body),
                                     .is_felt = known != nullptr && known->felt_until > now_});
  }
  if (sighting->is_told && *dent != sighting->dent) member.note_decided(*dent);
  sighting->dent = *dent;
  sighting->heard_at = now_;
  if (command.last || !is_on_trial(command.target, sighting->other)) pass_on_impulse(*sighting);
  if (!command.last) return;
  // A squeeze is so slow that it seemed to be over when it had hardly begun.
  if (unpack_length(dent->depth) > 2.0F * sighting->told_depth + least_news)
    sighting->is_told = false;
  tell(*sighting);
  sightings_.erase(sighting);
}

void Network::State::resume_collisions(const Trial& trial) {
  const wire::Encounter& encounter = trial.encounter;
  const bool is_void = trial.outcome == Trial::Outcome::contradicted;
  const bool is_own = trial.reporter == self();
  if (is_void) {
    Claim& held = open_claim(encounter.own, encounter.other);
    if (authority() != nullptr ? held.reporter == trial.reporter : !is_own) held.until = 0.0;
    if (is_own) held.felt_until = 0.0;
  }
  for (Sighting& sighting : sightings_) {
    const Member* member = world.find(sighting.body);
    if (member == nullptr || !trial.is_of(member->body.stable_id(), sighting.other)) continue;
    if (is_void && is_own) sighting.is_felt = false;
    if (!is_on_trial(encounter.own, encounter.other)) pass_on_impulse(sighting);
  }
}

void Network::State::pass_on_impulse(Sighting& sighting) {
  if (sighting.is_felt || sighting.dent.speed == 0) return;
  const bool is_first = !std::exchange(sighting.has_shoved, true);
  Member* dented = world.find(sighting.body);
  Member* other = member_called(sighting.other);
  if (dented == nullptr || other == nullptr || other->is_remote == dented->is_remote) return;
  Claim& claim = open_claim(dented->body.stable_id(), sighting.other);
  DentAction& half = claim.dents[claim.pair.first == sighting.other ? 1 : 0];
  if (is_first && half.speed != 0) {
    claim.dents = {};
    claim.impulse = 0.0F;
  }
  half = sighting.dent;
  shove(dented->is_remote ? *other : *dented, dented->is_remote ? *dented : *other, claim);
}

/// Each dent's speed says what energy its body took. The impulse is the one that takes their sum.
void Network::State::shove(Member& member, const Member& hitter, Claim& claim) {
  const std::size_t side = claim.pair.first == member.body.stable_id() ? 0 : 1;
  const DentAction& dent = claim.dents[side];
  std::optional<RigidBodyState> own = world.physics.state(member.rigid_body);
  const std::optional<RigidBodyState> other = world.physics.state(hitter.rigid_body);
  if (!own || !other || own->inverse_mass == 0.0F || dent.speed == 0) return;
  const float theirs = other->inverse_mass > 0.0F ? other->inverse_mass : 1.0F / hitter.mass;
  const WorldPoint point = centre_of_push(*own, dent);
  const Vec3 way = own->pose.rotation * unpack_direction(dent.direction);
  const auto twice_energy = [&](std::size_t half, float inverse_mass) {
    const float speed = unpack_speed(claim.dents[half].speed);
    return speed * speed / inverse_mass;
  };
  const float total =
      std::sqrt((twice_energy(side, own->inverse_mass) + twice_energy(1 - side, theirs)) /
                (mobility(*own, point, way) + theirs));
  if (total <= claim.impulse) return;
  float owed = total - std::exchange(claim.impulse, total);
  // The body may have had the blow already: from this engine, or as a copy before it changed hands.
  const std::uint64_t target = member.body.stable_id();
  const Trial* seen = find_trial(hitter.body.stable_id(), target);
  const Trial* reported = find_trial(target, hitter.body.stable_id());
  if (seen != nullptr && reported != nullptr && reported->active_at > seen->active_at)
    seen = nullptr;
  // With no encounter, one peer had both, and their new owners took them over as that left them.
  if (seen == nullptr && reported == nullptr) return;
  const Course& before = seen != nullptr ? seen->encounter.seen : reported->encounter.course;
  const float had = glm::dot(own->linear_velocity - before.velocity, way) / own->inverse_mass;
  owed = std::min(owed, total - had);
  if (owed <= 0.0F) return;
  const Vec3 impulse = way * owed;
  apply_impulse(*own, point, impulse);
  world.physics.set_velocity(member.rigid_body, own->linear_velocity, own->angular_velocity);
  coming_events.push_back({.kind = NetworkEvent::Kind::shoved,
                           .peer = owner(hitter),
                           .body = member.id,
                           .impulse = impulse});
}

void Network::State::tell(Sighting& sighting) {
  Member* member = world.find(sighting.body);
  if (std::exchange(sighting.is_told, true) || member == nullptr) return;
  member->note_decided(sighting.dent);
  sighting.told_depth = unpack_length(sighting.dent.depth);
  if (sighting.is_felt || sighting.dent.depth == 0) return;
  Party other;
  if (const Member* hitter = member_called(sighting.other)) {
    other = world.party_of(hitter->rigid_body,
                           world.physics.state(hitter->rigid_body).value_or(RigidBodyState{}));
  }
  DentEvent event = event_of(world, *member, sighting.dent, other);
  event.time = sighting.began;
  world.report_dent(event, sighting.dent, member->body.epoch(), sighting.intact_panes);
}

bool Network::State::is_in_doubt(const Sighting& sighting) const {
  return std::ranges::any_of(
      std::array{world.find(sighting.body), member_called(sighting.other)},
      [&](const Member* each) { return each != nullptr && !is_certain(*each); });
}

void Network::State::age_collisions() {
  for (Sighting& sighting : sightings_) {
    if (now_ >= sighting.heard_at + blow_pause && !is_in_doubt(sighting)) tell(sighting);
  }
  std::erase_if(sightings_,
                [&](const Sighting& each) { return now_ > each.heard_at + sighting_time; });
  std::erase_if(claims_, [&](const Claim& each) {
    return now_ >= std::max({each.until, each.felt_until, each.others_until, each.leans_until});
  });
}

}  // namespace crumple
