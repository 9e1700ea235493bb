// What a world asks of its scenery.

#include "base/hash.h"
#include "base/poses.h"
#include "breakable/changes.h"
#include "breakable/strength.h"
#include "breakable/trunks.h"

namespace crumple {

Scenery::State::~State() {
  debris.clear();
  for (const auto& [id, trunk] : trunks) world.physics.destroy_joint(trunk.joint);
  std::pmr::vector<RigidBodyId> bodies(world.options.memory);
  bodies.reserve(sites.size());
  sites.for_each([&](const Site& site) { bodies.push_back(site.body); });
  world.destroy_bodies(bodies);
  for (SceneryKind& kind : kinds) kind.destroy_shapes(world.physics);
}

const Hitter* Scenery::State::find_hitter(RigidBodyId body) const {
  const auto found =
      std::ranges::find(hitters, body, [](const Hitter& each) { return each.party.rigid_body; });
  return found == hitters.end() ? nullptr : &*found;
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
  if (const Hitter* hitter = find_hitter(body)) return hitter->party;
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

void Scenery::State::after_step() {
  follow_trunks(*this);
  run_timers(*this);
}

void Scenery::State::list_ignored_pairs() const {
  ContactTable& table = world.contact_table;
  for (const ExpectedBreak& expected : expected_breaks)
    table.ignore(expected.site->body, expected.hitter.party.rigid_body);
  for (const PassThrough& through : pass_throughs)
    table.ignore(through.site->body, through.vehicle);
  for (const SteadyPush& push : pushes) {
    if (push.is_measured) table.ignore(push.site->body, push.body);
  }
}

BodyRule Scenery::State::rule_of(const Site& site) const {
  BodyRule rule{site.body};
  if (!kind_of(site).is_tree) return rule;
  const auto ignore = [&](BodyKind kind) { rule.ignored_kinds.bits |= KindMask::of(kind).bits; };
  bool is_down = state_of(site.id) != SceneryState::standing;
  if (const auto armed = trunks.find(site.id); armed != trunks.end()) {
    is_down = is_down || armed->second.is_folding;
    // A falling trunk would be propped up by every neighbour, and a standing one may be sunk into a
    // slope.
    ignore(BodyKind::tree);
    rule.ignores_static = !is_down;
    if (!is_rooted(*this, armed->second)) ignore(BodyKind::debris);
  }
  // A folded tube is flattened by the next car, and does not spear it.
  if (is_down && kind_of(site).species.mode == TreeMode::bend) {
    ignore(BodyKind::vehicle);
    ignore(BodyKind::part);
  }
  return rule;
}

bool Scenery::State::is_toppling(RigidBodyId body) const {
  const Site* site = sites.find(body);
  const auto active = site == nullptr ? trunks.end() : trunks.find(site->id);
  return active != trunks.end() && !is_rooted(*this, active->second);
}

bool Scenery::State::spares(RigidBodyId hitter, RigidBodyId other) const {
  const Site* site = sites.find(other);
  const Hitter* found = site == nullptr ? nullptr : find_hitter(hitter);
  return found != nullptr && Strength(*this, *site).is_flimsy(found->mass);
}

float Scenery::State::spent_by(RigidBodyId hitter) const {
  float energy = 0.0F;
  for (const Recoil& blow : blows) energy += blow.hitter == hitter ? blow.energy : 0.0F;
  for (const ContactBreak& broken : contact_breaks)
    energy += broken.hitter == hitter ? broken.energy : 0.0F;
  return energy;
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
    strike_site(*this, site, {point, away * felt, felt, typical_car_mass});
  });
}

}  // namespace crumple
