#include "replication/remote_episodes.h"

#include "body/action_traits.h"
#include "contact/loss.h"
#include "vehicle/fitting_damage.h"

namespace crumple {
namespace {

/// s without a new version after which an episode is forgotten.
constexpr double episode_memory = 5.0;
/// m. A dent that has grown by less since its event gets no second event.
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

void RemoteEpisodes::forget(const WorldBody& body) {
  std::erase_if(episodes_, [&](const RemoteEpisode& each) { return each.body == body.id; });
}

void RemoteEpisodes::follow_command(const WorldBody& body, const Command& command,
                                    std::uint64_t other) {
  if (starts_epoch(command.action)) forget(body);
  // The owner and the authority each judge what a crush frees, as they do once a dent is told.
  if (effect_of(command.action) == ActionEffect::crush) world_.log.note_blow(body, command.action);
  const DentAction* dent = dent_in(command.action);
  if (dent == nullptr) return;
  auto heard = std::ranges::find_if(episodes_, [&](const RemoteEpisode& each) {
    return each.body == body.id && each.episode == command.episode;
  });
  if (heard == episodes_.end()) {
    // An episode that began before this world was listening is state, and no event.
    if (command.episode != command.sequence) return;
    if (const WorldBody* hitter = world_.bodies.find_stable(other);
        hitter != nullptr && !body.is_remote)
      world_.requests.hear_lean(body, *hitter, std::nullopt);
    heard = episodes_.insert(heard, {.body = body.id,
                                     .episode = command.episode,
                                     .other = other,
                                     .began = world_.time(),
                                     .intact_panes = intact_panes(body.damage),
                                     .is_felt = locks_.has_felt({command.target, other})});
  }
  if (heard->is_told && *dent != heard->dent) world_.log.note_blow(body, *dent);
  heard->dent = *dent;
  heard->heard_at = peer_.now();
  if (command.last || !trials_.is_on_trial(command.target, heard->other)) pass_on_impulse(*heard);
  if (!command.last) return;
  // A squeeze is so slow that it seemed to be over when it had hardly begun.
  if (unpack_length(dent->depth) > 2.0F * heard->told_depth + least_news) heard->is_told = false;
  queue_event(*heard);
  episodes_.erase(heard);
}

void RemoteEpisodes::resume(const Trial& trial) {
  const bool is_void = trial.outcome == Trial::Outcome::contradicted;
  const bool is_own = trial.reporter == peer_.self();
  for (RemoteEpisode& heard : episodes_) {
    const WorldBody* body = world_.bodies.find(heard.body);
    if (body == nullptr || !trial.is_of(body->stable_id(), heard.other)) continue;
    if (is_void && is_own) heard.is_felt = false;
    if (!trials_.is_on_trial(body->stable_id(), heard.other)) pass_on_impulse(heard);
  }
}

void RemoteEpisodes::pass_on_impulse(RemoteEpisode& heard) {
  if (heard.is_felt || heard.dent.speed == 0) return;
  const bool is_first = !std::exchange(heard.has_shoved, true);
  const WorldBody* dented = world_.bodies.find(heard.body);
  const WorldBody* other = world_.bodies.find_stable(heard.other);
  if (dented == nullptr || other == nullptr || other->is_remote == dented->is_remote) return;
  ReportLocks::Shove& worth = locks_.shove_of({dented->stable_id(), heard.other});
  DentAction& half = worth.dents[heard.other <= dented->stable_id() ? 1 : 0];
  if (is_first && half.speed != 0) worth = {};
  half = heard.dent;
  shove(dented->is_remote ? *other : *dented, dented->is_remote ? *dented : *other, worth);
}

/// Each dent's speed says what energy its body took. The impulse is the one that takes their sum.
void RemoteEpisodes::shove(const WorldBody& body, const WorldBody& hitter,
                           ReportLocks::Shove& worth) {
  const std::size_t side = body.stable_id() < hitter.stable_id() ? 0 : 1;
  const DentAction& dent = worth.dents[side];
  std::optional<RigidBodyState> own = world_.physics.state(body.rigid_body);
  const std::optional<RigidBodyState> other = world_.physics.state(hitter.rigid_body);
  if (!own || !other || own->inverse_mass == 0.0F || dent.speed == 0) return;
  const float theirs = other->inverse_mass > 0.0F ? other->inverse_mass : 1.0F / hitter.mass;
  const WorldPoint point = centre_of_push(*own, dent);
  const Vec3 way = own->pose.rotation * unpack_direction(dent.direction);
  const auto twice_energy = [&](std::size_t half, float inverse_mass) {
    const float speed = unpack_speed(worth.dents[half].speed);
    return speed * speed / inverse_mass;
  };
  const float total =
      std::sqrt((twice_energy(side, own->inverse_mass) + twice_energy(1 - side, theirs)) /
                (mobility(*own, point, way) + theirs));
  if (total <= worth.impulse) return;
  float owed = total - std::exchange(worth.impulse, total);
  // The body may have had the blow already: from this engine, or as a copy before it changed hands.
  const std::uint64_t target = body.stable_id();
  const Trial* seen = trials_.find(hitter.stable_id(), target);
  const Trial* reported = trials_.find(target, hitter.stable_id());
  if (seen != nullptr && reported != nullptr && reported->active_at > seen->active_at)
    seen = nullptr;
  // With no encounter, one peer simulated both bodies, and handed them over after the blow.
  if (seen == nullptr && reported == nullptr) return;
  const Trajectory& before = seen != nullptr ? seen->encounter.seen : reported->encounter.course;
  const float had = glm::dot(own->linear_velocity - before.velocity, way) / own->inverse_mass;
  owed = std::min(owed, total - had);
  if (owed <= 0.0F) return;
  const Vec3 impulse = way * owed;
  apply_impulse(*own, point, impulse);
  world_.physics.set_velocity(body.rigid_body, own->linear_velocity, own->angular_velocity);
  peer_.add_event({.kind = NetworkEvent::Kind::shoved,
                   .peer = peer_.owner(hitter),
                   .body = body.id,
                   .impulse = impulse});
}

void RemoteEpisodes::queue_event(RemoteEpisode& heard) {
  const WorldBody* body = world_.bodies.find(heard.body);
  if (std::exchange(heard.is_told, true) || body == nullptr) return;
  world_.log.note_blow(*body, heard.dent);
  heard.told_depth = unpack_length(heard.dent.depth);
  if (heard.is_felt || heard.dent.depth == 0) return;
  const WorldBody* hitter = world_.bodies.find_stable(heard.other);
  const Party other = hitter != nullptr ? world_.party_of(*hitter) : Party{};
  DentEvent event = world_.log.event_of(*body, heard.dent, other);
  event.time = heard.began;
  world_.log.report(event, heard.dent, body->damage.epoch(), heard.intact_panes);
}

bool RemoteEpisodes::is_in_doubt(const RemoteEpisode& heard) const {
  return std::ranges::any_of(
      std::array{world_.bodies.find(heard.body), world_.bodies.find_stable(heard.other)},
      [&](const WorldBody* each) { return each != nullptr && !trials_.is_certain(*each); });
}

void RemoteEpisodes::age() {
  for (RemoteEpisode& heard : episodes_) {
    if (peer_.now() >= heard.heard_at + blow_pause && !is_in_doubt(heard)) queue_event(heard);
  }
  std::erase_if(episodes_, [&](const RemoteEpisode& each) {
    return peer_.now() > each.heard_at + episode_memory;
  });
}

}  // namespace crumple
