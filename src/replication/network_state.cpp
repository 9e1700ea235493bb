#include "replication/network_state.h"

namespace crumple {
namespace {

constexpr double impact_units_per_metre = 16.0;

wire::ImpactMessage message_of(const Impact& impact, std::uint64_t target) {
  const glm::vec<3, std::int64_t> point(
      glm::round(glm::clamp(impact.point, -1e12, 1e12) * impact_units_per_metre));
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

void Network::State::set_remote(const WorldBody& body, bool is_remote) {
  world.table.edit(body).is_remote = is_remote;
  world.feedback.set_remote(body.rigid_body, is_remote);
}

void Network::State::take_scenery_commands() {
  const std::span<const SceneryCommand> all = world.events.scenery_commands;
  share_scenery(all.subspan(std::exchange(scenery_taken_, all.size())));
}

void Network::State::finish_step() {
  take_scenery_commands();
  scenery_taken_ = 0;
  trials_.record_tracks();
  trials_.hold_events();
  for (const Impact& impact : world.feedback.events().relays) {
    const WorldBody* body = impact.source.family == ImpactSource::Family::rigid_body
                                ? world.bodies.find(RigidBodyId{impact.source.id})
                                : nullptr;
    share_impact(message_of(impact, body != nullptr ? body->stable_id() : 0));
  }
}

WorldPoint Network::State::point_of(const wire::ImpactMessage& impact) {
  return WorldPoint(impact.point[0], impact.point[1], impact.point[2]) / impact_units_per_metre;
}

void Network::State::play(const wire::ImpactMessage& impact) {
  // The feedback keeps each tag that it meets, so a peer's own words stop at the row.
  const ImpactRow* row = world.feedback.settings().impact.set.find(impact.tag);
  if (row == nullptr || world.options.role == NetworkRole::dedicated_server) return;
  const bool is_built_in = std::ranges::count(tags::built_in, impact.tag) != 0;
  const WorldBody* body = world.bodies.find_stable(impact.target);
  // Both owners relay their collision, and each has heard it already.
  if (body != nullptr && locks_.has_felt(*body, point_of(impact))) return;
  static_cast<void>(world.feedback.play(Impact{
      .tag = is_built_in ? impact.tag : row->tag,
      .point = point_of(impact),
      .normal = unit_or(Vec3(impact.normal[0], impact.normal[1], impact.normal[2]), {0, 1, 0}),
      .intensity = static_cast<float>(impact.intensity) / 255,
      .surface = impact.surface,
      .source = body != nullptr ? ImpactSource::of(body->rigid_body) : ImpactSource{},
      .gain = static_cast<float>(impact.gain) / 16}));
}

std::uint32_t Network::State::check_hash(const WorldBody& body, std::uint64_t damage,
                                         std::uint64_t dirt) const {
  return static_cast<std::uint32_t>(Hash::of({damage, hash_of(world.requests.rests(body)), dirt}));
}

KeptRecord Network::State::keep(wire::Record record) const {
  const Bytes bytes = wire::encode(std::move(record));
  return {bytes.begin(), bytes.end(), world.memory()};
}

void Network::State::flush() {
  is_flushing_ = true;
  world.bodies.for_each([&](const WorldBody& body) { round_dirt(world.damage_of(body)); });
}

std::span<const Message> Network::State::send(float seconds) {
  advance_clock(seconds);
  const bool is_dirt_due = is_flushing_ || now() >= dirt_looked_at_ + settings().dirt_interval;
  if (is_dirt_due) dirt_looked_at_ = now();
  messages_.clear();
  take_scenery_commands();
  trials_.age();
  remote_.age();
  locks_.expire();
  write_messages(seconds, is_dirt_due);
  is_flushing_ = false;
  for (const Message& message : messages_) counters.bytes_sent += message.bytes.size();
  publish_events(seconds);
  return messages_;
}

}  // namespace crumple
