// What a world asks of its scenery.

#include "base/hash.h"
#include "base/poses.h"
#include "breakable/changes.h"
#include "breakable/hits.h"
#include "breakable/trunks.h"

namespace crumple {
namespace {

/// kg. A blast's Δv is that of a car, so it hits scenery as a car would.
constexpr float blast_mass = 1500.0F;

bool is_clear_of_trunk(const Scenery::State& scenery, const Scenery::State::Ghost& ghost) {
  const auto hitter = std::ranges::find(scenery.hitters, ghost.vehicle, [](const Hitter& each) { return each.party.rigid_body; });
  const std::optional<RigidBodyState> trunk = scenery.world.physics.state(ghost.site->body);
  if (hitter == scenery.hitters.end() || !trunk) return true;
  const Vec3 centre = trunk->pose.to_body(hitter->state.pose.to_world(hitter->bounds.centre()));
  if (distance_to(scenery.kind_of(*ghost.site).bounds, centre) > 0.5F * glm::length(hitter->bounds.size()) + 0.3F) return true;
  // A tree that stands again is solid as soon as it can be.
  const auto active = scenery.trunks.find(ghost.site->id);
  const bool is_going_over = active != scenery.trunks.end() && (active->second.is_knocked || active->second.is_recovering);
  return scenery.state_of(ghost.site->id) == SceneryState::standing && !is_going_over &&
         !scenery.world.physics.overlap(ghost.vehicle, ghost.site->body);
}

}  // namespace

Scenery::State::State(Surroundings& surroundings)
    : world(surroundings), kinds(world.options.memory), debris(surroundings), sites(world.options.memory),
      changes(world.options.memory), timers(world.options.memory), trunks(world.options.memory),
      hitters(world.options.memory), passes(world.options.memory), ghosts(world.options.memory),
      broken_now(world.options.memory), blows(world.options.memory) {}

Scenery::State::~State() {
  debris.clear();
  for (const auto& [id, trunk] : trunks) world.physics.destroy_joint(trunk.joint);
  std::pmr::vector<RigidBodyId> bodies(world.options.memory);
  bodies.reserve(sites.size());
  sites.for_each([&](const Site& site) { bodies.push_back(site.body); });
  world.physics.destroy_bodies(bodies);
  for (SceneryKind& kind : kinds) {
    kind.pieces.destroy(world.physics);
    world.physics.destroy_shape(kind.shape);
    world.physics.destroy_shape(kind.free_shape);
  }
}

const Change* Scenery::State::change_of(std::uint64_t id) const {
  const auto found = changes.find(id);
  return found == changes.end() ? nullptr : &found->second;
}

SceneryState Scenery::State::state_of(std::uint64_t id) const {
  const Change* change = change_of(id);
  return change == nullptr ? SceneryState::standing : change->current().state;
}

Party Scenery::State::party_of(const Site& site) const {
  return {{}, site.body, kind_of(site).is_tree ? BodyKind::tree : BodyKind::prop, site.user_data};
}

Party Scenery::State::party_of(RigidBodyId body, const RigidBodyState& state) const {
  if (const Site* site = sites.find(body)) return party_of(*site);
  for (const Hitter& hitter : hitters) {
    if (hitter.party.rigid_body == body) return hitter.party;
  }
  return {{}, body, state.kind, state.user_data};
}

std::uint64_t Scenery::State::hash() const {
  std::uint64_t sum = 0;
  for (const auto& [id, change] : changes) {
    const SceneryCommand& shared = change.shared;
    if (shared == SceneryCommand{id}) continue;
    Hash hash;
    hash.add(id);
    hash.add(std::uint64_t{shared.epoch} << 8U | static_cast<std::uint64_t>(shared.state));
    for (const std::int16_t number : shared.point) hash.add(static_cast<std::uint16_t>(number));
    for (const std::int32_t number : shared.position) hash.add(static_cast<std::uint32_t>(number));
    for (const std::int16_t number : shared.rotation) hash.add(static_cast<std::uint16_t>(number));
    sum += hash.value();
  }
  return sum;
}

void Scenery::State::before_step() {
  passes.clear();
  std::erase_if(ghosts, [&](const Ghost& ghost) { return is_clear_of_trunk(*this, ghost); });
  for (const Hitter& hitter : hitters) look_ahead(*this, hitter);
  spring_trunks(*this);
}

void Scenery::State::take_hits(std::span<const Contact> contacts) {
  blows.clear();
  broken_now.clear();
  if (sites.size() == 0) return;
  finish_passes(*this);
  weigh_contacts(*this, contacts);
}

void Scenery::State::after_step() {
  follow_trunks(*this);
  run_timers(*this);
}

Response Scenery::State::respond(const Collider& site, const Collider& other) const {
  const bool passes_through =
      std::ranges::any_of(passes, [&](const Pass& pass) {
        return pass.site->body == site.body && pass.hitter.party.rigid_body == other.body;
      }) ||
      std::ranges::any_of(ghosts, [&](const Ghost& ghost) { return ghost.site->body == site.body && ghost.vehicle == other.body; });
  if (passes_through) return Response::ignore;
  if (site.kind != BodyKind::tree || site.is_static) return Response::solid;

  // A rooted trunk may be sunk into a slope. One that falls would be propped up by every neighbour.
  if (other.kind == BodyKind::tree) return Response::ignore;
  const Site* tree = other.is_static ? sites.find(site.body) : nullptr;
  if (tree == nullptr) return Response::solid;
  const auto trunk = trunks.find(tree->id);
  const bool meets_ground = trunk != trunks.end() && state_of(tree->id) == SceneryState::yielded &&
                            (!trunk->second.joint || glm::length(bend_of(*tree, trunk->second.pose)) > 0.5F);
  return meets_ground ? Response::solid : Response::ignore;
}

void Scenery::State::blast(WorldPoint centre, float radius, float speed) {
  debris.blast(centre, radius, speed);
  sites.for_each_near(centre, radius + widest_reach, [&](const Site& site) {
    const Box& bounds = kind_of(site).bounds;
    const WorldPoint point = site.pose.to_world(glm::clamp(site.pose.to_body(centre), bounds.min, bounds.max));
    const auto distance = static_cast<float>(glm::distance(point, centre));
    if (distance >= radius) return;
    const float felt = speed * (1.0F - distance / radius);
    const Vec3 away = unit_or(Vec3(point - centre), unit_or(Vec3(site.pose.to_world(bounds.centre()) - centre), upwards));
    strike_site(*this, site, {point, away * felt, felt, blast_mass});
  });
}

}  // namespace crumple
