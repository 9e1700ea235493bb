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

bool is_beside(const Scenery::State& scenery, const Hitter& hitter, const Site& site,
               const Pose& pose) {
  const Vec3 centre = pose.to_body(hitter.state.pose.to_world(hitter.bounds.centre()));
  const float travel = glm::length(hitter.state.linear_velocity) * scenery.world.step;
  return distance_to(scenery.kind_of(site).bounds, centre) <=
         0.5F * glm::length(hitter.bounds.size()) + travel + 0.3F;
}

/// On its joint a falling trunk is as hard to shift as a standing one, but no longer breaks.
void let_through_falling(Scenery::State& scenery) {
  for (const auto& [id, trunk] : scenery.trunks) {
    if (!trunk.is_moving || !trunk.joint) continue;
    if (!trunk.is_knocked && !trunk.is_recovering && scenery.state_of(id) == SceneryState::standing)
      continue;
    for (const Hitter& hitter : scenery.hitters) {
      if (glm::length(hitter.state.linear_velocity) > 1.0F &&
          is_beside(scenery, hitter, *trunk.site, trunk.pose))
        scenery.let_through(*trunk.site, hitter.party.rigid_body);
    }
  }
}

bool is_clear_of_site(const Scenery::State& scenery, const Scenery::State::Ghost& ghost) {
  const auto hitter = std::ranges::find(scenery.hitters, ghost.vehicle,
                                        [](const Hitter& each) { return each.party.rigid_body; });
  const std::optional<RigidBodyState> body = scenery.world.physics.state(ghost.site->body);
  if (hitter == scenery.hitters.end() || !body ||
      !is_beside(scenery, *hitter, *ghost.site, body->pose))
    return true;
  // What stands again is solid as soon as it can be.
  const auto active = scenery.trunks.find(ghost.site->id);
  const bool is_going_over =
      active != scenery.trunks.end() && (active->second.is_knocked || active->second.is_recovering);
  return scenery.state_of(ghost.site->id) == SceneryState::standing && !is_going_over &&
         !scenery.world.physics.overlap(ghost.vehicle, ghost.site->body);
}

}  // namespace

Scenery::State::State(Surroundings& surroundings)
    : world(surroundings),
      kinds(world.options.memory),
      debris(surroundings),
      sites(world.options.memory),
      changes(world.options.memory),
      timers(world.options.memory),
      trunks(world.options.memory),
      hitters(world.options.memory),
      passes(world.options.memory),
      ghosts(world.options.memory),
      broken_now(world.options.memory),
      blows(world.options.memory) {}

Scenery::State::~State() {
  debris.clear();
  for (const auto& [id, trunk] : trunks) world.physics.destroy_joint(trunk.joint);
  std::pmr::vector<RigidBodyId> bodies(world.options.memory);
  bodies.reserve(sites.size());
  sites.for_each([&](const Site& site) { bodies.push_back(site.body); });
  world.physics.destroy_bodies(bodies);
  for (SceneryKind& kind : kinds) kind.destroy_shapes(world.physics);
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

std::uint64_t hash_of(const SceneryCommand& command) {
  if (command == SceneryCommand{command.target}) return 0;
  Hash hash;
  hash.add(command.target);
  hash.add(std::uint64_t{command.epoch} << 8U | static_cast<std::uint64_t>(command.state));
  if (command.state == SceneryState::standing) return hash.value();
  for (const std::int16_t number : command.point) hash.add(static_cast<std::uint16_t>(number));
  if (command.state != SceneryState::settled) return hash.value();
  for (const std::int32_t number : command.position) hash.add(static_cast<std::uint32_t>(number));
  for (const std::int16_t number : command.rotation) hash.add(static_cast<std::uint16_t>(number));
  return hash.value();
}

std::uint64_t Scenery::State::hash() const {
  std::uint64_t sum = 0;
  for (const auto& [id, change] : changes) sum += hash_of(change.shared);
  return sum;
}

void Scenery::State::let_through(const Site& site, RigidBodyId vehicle) {
  if (std::ranges::count(ghosts, Ghost{&site, vehicle}) == 0) ghosts.push_back({&site, vehicle});
}

void Scenery::State::before_step() {
  passes.clear();
  std::erase_if(ghosts, [&](const Ghost& ghost) { return is_clear_of_site(*this, ghost); });
  let_through_falling(*this);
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
      std::ranges::any_of(passes,
                          [&](const Pass& pass) {
                            return pass.site->body == site.body &&
                                   pass.hitter.party.rigid_body == other.body;
                          }) ||
      std::ranges::any_of(ghosts, [&](const Ghost& ghost) {
        return ghost.site->body == site.body && ghost.vehicle == other.body;
      });
  if (passes_through) return Response::ignore;
  const Site* tree = site.kind == BodyKind::tree ? sites.find(site.body) : nullptr;
  if (tree == nullptr) return Response::solid;
  const SceneryState state = state_of(tree->id);
  // A folded tube is flattened by the next car, and does not spear it.
  const bool is_car = other.kind == BodyKind::vehicle || other.kind == BodyKind::part;
  if (is_car && state != SceneryState::standing && kind_of(*tree).species.mode == TreeMode::bend)
    return Response::ignore;
  if (site.is_static) return Response::solid;
  // A falling trunk would be propped up by every neighbour, and a standing one may be sunk into a
  // slope.
  const bool is_apart =
      other.kind == BodyKind::tree || (other.is_static && state == SceneryState::standing);
  return is_apart ? Response::ignore : Response::solid;
}

void Scenery::State::blast(WorldPoint centre, float radius, float speed) {
  debris.blast(centre, radius, speed);
  sites.for_each_near(centre, radius + widest_reach, [&](const Site& site) {
    const Box& bounds = kind_of(site).bounds;
    const WorldPoint point =
        site.pose.to_world(glm::clamp(site.pose.to_body(centre), bounds.min, bounds.max));
    const auto distance = static_cast<float>(glm::distance(point, centre));
    if (distance >= radius) return;
    const float felt = speed * (1.0F - distance / radius);
    const Vec3 away = unit_or(Vec3(point - centre),
                              unit_or(Vec3(site.pose.to_world(bounds.centre()) - centre), upwards));
    strike_site(*this, site, {point, away * felt, felt, blast_mass});
  });
}

}  // namespace crumple
