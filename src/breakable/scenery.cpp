// What a game reads of its scenery, and does to it.

#include <utility>

#include "base/message.h"
#include "base/packing.h"
#include "base/shape_checks.h"
#include "breakable/changes.h"
#include "breakable/trunks.h"

namespace crumple {
namespace {

/// `site` is what was found for `id`.
Result<void> check_blow(const Site* site, std::uint64_t id, Vec3 velocity) {
  if (site == nullptr) return error_of("no unit or tree with the id ", id, " is streamed in");
  if (glm::length(velocity) <= 1e4F) return {};
  return error_of("the velocity is ", velocity, "; allowed: up to 10000 m/s");
}

SceneryStatus status_of(Scenery::State& scenery, const Site& site) {
  const SceneryKind& kind = scenery.kind_of(site);
  const Surroundings& world = scenery.world;
  SceneryStatus status{.placement = {site.id, kind.id, site.pose, site.user_data},
                       .is_recent = world.is_authority(),
                       .rigid_body = site.body,
                       .look = {site.pose}};
  Pose pose = site.pose;
  if (const Change* change = scenery.change_of(site.id)) {
    status.state = change->current().state;
    status.is_predicted = change->predicted.has_value();
    status.is_recent =
        status.is_recent ||
        world.time <= change->changed_at + world.options.settings.scenery.recent_time;
    status.respawns = static_cast<std::uint8_t>(change->shared.epoch);
    status.crack = unpack_point(change->current().point);
    pose = resting_setup(kind, site.pose, change->current()).pose;
  }
  const Trunk* trunk = kind.is_tree ? find_trunk(scenery, site) : nullptr;
  if (trunk == nullptr && status.state != SceneryState::settled) return status;
  if (trunk != nullptr) {
    pose = trunk->pose;
    status.is_armed = true;
    status.joint = trunk->joint;
  }
  status.bend_angle = glm::length(bend_of(site, pose));
  status.look = look_of(kind, site, pose, trunk, status.state);
  return status;
}

}  // namespace

std::optional<SceneryStatus> Scenery::status(std::uint64_t id) const {
  const Site* site = state_->sites.find(id);
  return site == nullptr ? std::nullopt : std::optional(status_of(*state_, *site));
}

SceneryState Scenery::state(std::uint64_t id) const { return state_->state_of(id); }

std::uint64_t Scenery::id_of(RigidBodyId rigid_body) const {
  const Site* site = state_->sites.find(rigid_body);
  return site == nullptr ? 0 : site->id;
}

void Scenery::find_near(WorldPoint centre, float radius, std::vector<SceneryStatus>& found) const {
  state_->sites.for_each_near(centre, std::min(radius, 1e10F),
                              [&](const Site& site) { found.push_back(status_of(*state_, site)); });
}

Result<void> Scenery::hit(std::uint64_t id, WorldPoint point, Vec3 velocity, float mass) {
  const Site* site = state_->sites.find(id);
  if (auto checked = check_blow(site, id, velocity); !checked) return checked;
  if (auto checked = check_mass(mass); !checked) return checked;
  if (!state_->kind_of(*site).bounds.grown(5.0F).contains(site->pose.to_body(point)))
    return error_of("the hit at ", Vec3(point), " misses ", id, ", which stands at ",
                    Vec3(site->pose.position));
  strike_site(*state_, *site, {point, velocity, glm::length(velocity), mass});
  return {};
}

Result<void> Scenery::shatter(std::uint64_t id, Vec3 velocity) {
  if (!state_->world.is_authority()) return not_the_authority("break scenery directly");
  const Site* site = state_->sites.find(id);
  if (auto checked = check_blow(site, id, velocity); !checked) return checked;
  const SceneryKind& kind = state_->kind_of(*site);
  if (!state_->is_upright(*site)) return {};
  if (kind.is_tree) {
    if (const Result<Trunk*> armed = arm_trunk(*state_, *site); !armed) return armed.error();
  }
  decide(*state_, *site, kind.is_tree ? SceneryState::yielded : SceneryState::broken,
         {site->pose.to_world(kind.is_tree ? kind.pivot() : kind.bounds.centre()), velocity,
          glm::length(velocity)});
  return {};
}

Result<void> Scenery::respawn(std::uint64_t id) {
  if (!state_->world.is_authority()) return not_the_authority("respawn scenery");
  if (state(id) == SceneryState::standing)
    return error_of(id, " is standing, so it cannot respawn");
  decide_respawn(*state_, id);
  return {};
}

Result<void> Scenery::respawn_all() {
  if (!state_->world.is_authority()) return not_the_authority("respawn scenery");
  for (const SceneryCommand& change : changes()) {
    if (change.state != SceneryState::standing) decide_respawn(*state_, change.target);
  }
  return {};
}

Result<bool> Scenery::arm(std::uint64_t id) {
  const Site* site = state_->sites.find(id);
  if (site == nullptr) return false;
  if (!state_->kind_of(*site).is_tree)
    return error_of(id, " is a unit; only trees and poles are armed");
  const Result<Trunk*> armed = arm_trunk(*state_, *site);
  if (!armed) return armed.error();
  return armed.value() != nullptr;
}

void Scenery::disarm(std::uint64_t id) {
  const auto found = state_->trunks.find(id);
  if (found == state_->trunks.end()) return;
  Trunk& trunk = found->second;
  // Asking again does not put it off.
  if (!std::exchange(trunk.is_disarming, true))
    trunk.armed_until = state_->world.time + trunk.species.disarm_delay;
}

Result<bool> Scenery::apply(const SceneryCommand& command, float age) {
  if (command.target == 0 || command.state > SceneryState::settled || !(age >= 0.0F)) {
    return error_of("the command is for ", command.target, ", in state ",
                    static_cast<int>(command.state), " since ", age,
                    " s; allowed: an id that is not 0, a state of SceneryState, and an age from 0");
  }
  if (command.state == SceneryState::settled && command.rotation == std::array<std::int16_t, 4>{})
    return error_of("the command settles ", command.target, " with a rotation of no length");
  if (auto checked = check_suits(*state_, command); !checked) return checked.error();
  return accept(*state_, command, std::min(age, 1e9F));
}

std::vector<SceneryCommand> Scenery::changes() const {
  std::vector<SceneryCommand> commands;
  for (const auto& [id, change] : state_->changes) {
    if (change.shared != SceneryCommand{id}) commands.push_back(change.shared);
  }
  std::ranges::sort(commands, {}, &SceneryCommand::target);
  return commands;
}

}  // namespace crumple
