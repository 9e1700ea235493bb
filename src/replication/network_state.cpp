#include "replication/network_state.h"

namespace crumple {
namespace {

constexpr std::size_t most_listed_refusals = 64;
constexpr double bang_units_per_metre = 16.0;
/// s of travel by which two peers may disagree on where a vehicle is.
constexpr float position_lag = 0.5F;

wire::Bang bang_of(const Impact& impact, std::uint64_t target) {
  const glm::vec<3, std::int64_t> point(
      glm::round(glm::clamp(impact.point, -1e12, 1e12) * bang_units_per_metre));
  const glm::vec<3, std::int8_t> normal(glm::round(unit_or(impact.normal, {0, 1, 0}) * 127.0F));
  return {target,
          std::string(impact.tag.substr(0, wire::longest_tag)),
          {point.x, point.y, point.z},
          {normal.x, normal.y, normal.z},
          pack<std::uint8_t>(impact.intensity, 1.0F / 255),
          std::min(pack<std::uint8_t>(impact.gain, 1.0F / 16), std::uint8_t{63}),
          impact.surface};
}

}  // namespace

Network::State::State(World::State& owner)
    : world(owner),
      trials_(world.options.memory),
      claims_(world.options.memory),
      sightings_(world.options.memory),
      tracks_(world.options.memory),
      passing_(world.options.memory),
      world_time_at_send_(world.time) {}

double Network::State::shared_time(double time) const {
  const std::optional<double> lead = clock_lead();
  return lead ? time + *lead : 0.0;
}

Member* Network::State::member_called(std::uint64_t target) const {
  const auto found = world.by_stable_id.find(target);
  return found == world.by_stable_id.end() ? nullptr : world.find(found->second);
}

void Network::State::set_remote(Member& member, bool is_remote) {
  member.is_remote = is_remote;
  world.feedback.set_remote(member.rigid_body, is_remote);
}

void Network::State::refuse(PeerId peer, Refusal reason, std::string_view why,
                            const Member* member) {
  ++counters.refusals[static_cast<std::size_t>(reason)];
  if (refusals_listed_++ >= most_listed_refusals) return;
  coming_events.push_back(
      {NetworkEvent::Kind::refused, peer, member != nullptr ? member->id : BodyId{}, reason,
       member != nullptr ? error_of("body ", member->body.stable_id(), ": ", why).message
                         : std::string(why)});
}

bool Network::State::is_near(const Member& member, WorldPoint point, float radius,
                             float share) const {
  const std::optional<RigidBodyState> state = world.physics.state(member.rigid_body);
  if (!state) return false;
  const Box bounds = member.body.definition().lattice_bounds();
  const float speed = glm::length(member.true_motion ? member.true_motion->linear_velocity
                                                     : state->linear_velocity);
  const float allowed = 0.5F * glm::length(bounds.size()) + radius +
                        share * (settings().reach + position_lag * speed);
  return glm::distance(state->pose.to_world(bounds.centre()), point) <= allowed;
}

void Network::State::take_scenery_commands() {
  const std::span<const SceneryCommand> all = world.coming.scenery_commands;
  share_scenery(all.subspan(std::exchange(scenery_taken_, all.size())));
}

void Network::State::finish_step() {
  take_scenery_commands();
  scenery_taken_ = 0;
  record_tracks();
  for (Trial& trial : trials_) hold_events(trial);
  for (const Impact& impact : world.feedback.events().relays) {
    const Member* member = impact.source.family == ImpactSource::Family::rigid_body
                               ? world.find(RigidBodyId{impact.source.id})
                               : nullptr;
    share_impact(bang_of(impact, member != nullptr ? member->body.stable_id() : 0));
  }
}

WorldPoint Network::State::point_of(const wire::Bang& bang) {
  return WorldPoint(bang.point[0], bang.point[1], bang.point[2]) / bang_units_per_metre;
}

void Network::State::play(const wire::Bang& bang) {
  // The feedback keeps each tag that it meets, so a peer's own words stop at the row.
  const ImpactRow* row = world.feedback.settings().impact.set.find(bang.tag);
  if (row == nullptr || world.options.role == NetworkRole::dedicated_server) return;
  const bool is_built_in = std::ranges::count(tags::built_in, bang.tag) != 0;
  const Member* member = member_called(bang.target);
  // Both owners relay their collision, and each has heard it already.
  if (member != nullptr && has_felt(*member, point_of(bang))) return;
  static_cast<void>(world.feedback.play(
      Impact{.tag = is_built_in ? bang.tag : row->tag,
             .point = point_of(bang),
             .normal = unit_or(Vec3(bang.normal[0], bang.normal[1], bang.normal[2]), {0, 1, 0}),
             .intensity = static_cast<float>(bang.intensity) / 255,
             .surface = bang.surface,
             .source = member != nullptr ? ImpactSource::of(member->rigid_body) : ImpactSource{},
             .gain = static_cast<float>(bang.gain) / 16}));
}

void Network::State::advance(float seconds) {
  now_ += static_cast<double>(seconds);
  world_time_at_send_ = world.time;
  is_flushing_ = std::exchange(is_flush_asked_, false);
  is_dirt_due_ = is_flushing_ || now_ >= dirt_looked_at_ + settings().dirt_interval;
  if (is_dirt_due_) dirt_looked_at_ = now_;
  refusals_listed_ = 0;
  messages.clear();
  take_scenery_commands();
  age_trials();
  age_collisions();
  // A game reads its events after this, so they are older than when they came.
  for (NetworkEvent& event : coming_events) {
    if (event.kind == NetworkEvent::Kind::teleported) event.age += seconds;
  }
}

std::uint32_t Network::State::check_hash(const Member& member, std::uint64_t damage,
                                         std::uint64_t dirt) {
  Hash hash;
  for (const std::uint64_t part : {damage, hash_of_rests(member), dirt}) hash.add(part);
  return static_cast<std::uint32_t>(hash.value());
}

}  // namespace crumple
