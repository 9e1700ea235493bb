// Joining and leaving, and all that a client sends but its reports of damage.

#include "replication/client.h"

#include "base/poses.h"

namespace crumple {
namespace {

/// A client keeps to this share of the reach, so that the authority has no cause to refuse it.
constexpr float safe_share = 0.5F;

}  // namespace

void Client::join() {
  leave();
  state_ = JoinState::joining;
  world.table.set_guest(true);
  channel_.emplace(world.memory());
  wire::Hello hello{.game = std::string(game),
                    .has_password = password.is_set(),
                    .settings = judging_fingerprint_of(world.settings())};
  std::vector<BodyDefinition> definitions;
  world.bodies.for_each([&](const WorldBody& body) {
    set_remote(body, true);
    world.log.renumber(body, [](const Command& /*latest*/) { return 0U; });
    const BodyDefinition& definition = body.definition();
    const auto index =
        static_cast<std::size_t>(std::ranges::find(definitions, definition) - definitions.begin());
    if (index == definitions.size()) {
      definitions.push_back(definition);
      hello.wants.push_back({{}, fingerprint_of(definition), judging_fingerprint_of(definition)});
    }
    hello.wants[index].targets.push_back(body.stable_id());
  });
  for (const SceneryKind& kind : world.scenery.kinds) {
    hello.kinds.push_back(
        {kind.name, kind.is_tree ? fingerprint_of(kind.species) : fingerprint_of(kind.prop)});
  }
  channel_->write(std::move(hello));
}

void Client::leave() {
  world.bodies.for_each([&](const WorldBody& body) {
    if (Replica* replica = replica_of(body); replica != nullptr && replica->confirmed) {
      abandon_predictions(*replica);
      replay(*replica, true);
    }
    set_remote(body, false);
  });
  replicas_.clear();
  spawns_.clear();
  unconfirmed_scenery_.clear();
  channel_.reset();
  state_ = JoinState::alone;
  self_ = {};
  last_report_ = 0;
  awaits_resync_ = false;
  has_proved_ = false;
  unsent_.clear();
  clock_ = {};
  trials_.clear();
  passing_ = Passing(world.memory());
  world.table.set_guest(false);
}

PeerId Client::owner(const WorldBody& body) const {
  const auto found = replicas_.find(body.stable_id());
  return found == replicas_.end() ? PeerId{} : found->second.owner;
}

void Client::ask_for(const WorldBody& body) {
  if (Replica* replica = replica_of(body)) replica->awaits_snapshot = true;
  const BodyDefinition& definition = body.definition();
  write_once_in(wire::BodyRequest{
      {body.stable_id()}, fingerprint_of(definition), judging_fingerprint_of(definition)});
}

void Client::added(const WorldBody& body) {
  set_remote(body, channel_.has_value());
  if (channel_) spawns_[body.stable_id()] = std::nullopt;
  ask_for(body);
}

void Client::removed(const WorldBody& body) {
  replicas_.erase(body.stable_id());
  spawns_.erase(body.stable_id());
  write_once_in(wire::BodyRemoval{body.stable_id()});
}

void Client::write_once_in(wire::Record record) {
  if (state_ != JoinState::joining) return write(std::move(record));
  unsent_.push_back(keep(std::move(record)));
}

const WorldBody* Client::own_vehicle_near(WorldPoint point, float radius) {
  for (const auto& [target, replica] : replicas_) {
    if (replica.owner == self_ && is_near(replica.body, point, radius, safe_share))
      return &replica.body;
  }
  return nullptr;
}

void Client::share_scenery(std::span<const SceneryCommand> commands) {
  if (!channel_) return;
  wire::SceneryBatch batch;
  for (SceneryCommand command : commands) {
    const Site* site = world.scenery.sites.find(command.target);
    if (site == nullptr) continue;
    // What another player's car breaks here is that player's to report.
    const Box& bounds = world.scenery.kind_of(*site).bounds;
    const WorldBody* vehicle =
        own_vehicle_near(site->pose.to_world(bounds.centre()), 0.5F * glm::length(bounds.size()));
    if (vehicle == nullptr) continue;
    constexpr float unit = metres_per_second_per_speed_unit;
    const float most = std::max(vehicle->profile().max_reported_speed - unit, 0.0F);
    command.velocity = pack(at_most(unpack(command.velocity, unit), most), unit);
    batch.news.push_back({command});
    if (batch.news.size() == wire::most_in_batch) channel_->write(std::exchange(batch, {}));
  }
  if (!batch.news.empty()) channel_->write(std::move(batch));
}

void Client::share_impact(const wire::ImpactMessage& impact) {
  if (channel_ && own_vehicle_near(point_of(impact), 0.0F) != nullptr)
    channel_->write_unreliably(impact);
}

void Client::write_messages(float seconds, bool is_dirt_due) {
  if (!channel_) return;
  channel_->add_budget(seconds, usual_limits());
  keep_time();
  for (auto& [target, replica] : replicas_) {
    // With no room, the dirt is not queued, so that its latest state is sent later.
    if (!is_dirt_due || replica.owner != self_ || (!channel_->has_room() && !is_flushing()))
      continue;
    Body& damage = world.damage_of(replica.body);
    const std::uint64_t revision = dirt_revision_of(damage);
    if (std::exchange(replica.dirt_revision, revision) != revision)
      share_dirt(damage, replica.rinses, replica.dirt, *channel_);
  }
  channel_->emit({}, usual_limits(), messages_, counters);
}

bool Client::is_idle() const {
  if (!channel_ || state_ == JoinState::turned_away) return true;
  return state_ == JoinState::joined && channel_->backlog() == 0 && !awaits_resync_ &&
         !trials_.is_any_open() && std::ranges::all_of(replicas_, [&](const auto& entry) {
           return entry.second.pending.empty() &&
                  (entry.second.dirt_revision || entry.second.owner != self_);
         });
}

}  // namespace crumple
