// Between a world's bodies and its scenery and debris.

#include "breakable/trunks.h"
#include "world/world_state.h"

namespace crumple {
namespace {

/// The engine met all else in the step at the speed that the hitter began it with. This makes that
/// the speed which its breaks left it, for the dents and for a crash that takes the step again.
void slow_by_breaks(World::State& world, const Hitter& hitter) {
  const RigidBodyId body = hitter.party.rigid_body;
  const float spent = world.scenery.spent_by(body);
  const Vec3 velocity = hitter.state.linear_velocity;
  const float energy = 0.5F * hitter.mass * glm::dot(velocity, velocity);
  // One that has spent more than it had was shunted, and so was not too fast.
  if (spent == 0.0F || spent > energy || hitter.state.inverse_mass == 0.0F) return;
  const float kept = std::sqrt(1.0F - spent / energy);
  if (Member* member = world.find(body)) member->stepped_from.linear_velocity *= kept;
  for (Contact& contact : world.denting) {
    if (contact.a.body != body && contact.b.body != body) continue;
    Contact::Side& side = contact.a.body == body ? contact.a : contact.b;
    const Vec3 lost = side.velocity * (1.0F - kept);
    side.velocity -= lost;
    contact.approach -= contact.a.body == body ? lost : -lost;
  }
}

}  // namespace

void prepare_scenery(World::State& world) {
  world.scenery.hitters.clear();
  if (world.scenery.sites.size() == 0) return;
  world.for_each_member([&](const Member& member) {
    const RigidBodyState& state = member.stepped_from;
    if (member.is_missing || state.is_absent || !is_finite(state.linear_velocity)) return;
    world.scenery.hitters.push_back(
        {member.party(state.kind), state,
         state.inverse_mass > 0.0F ? 1.0F / state.inverse_mass : member.mass,
         member.body.definition().lattice_bounds(), member.is_remote});
  });
  // Scenery looks as far ahead as the engine may go, but its springs work for the frame alone.
  const float asked = world.step;
  if (asked > 0.0F) world.step += world.overrun;
  world.scenery.before_step(world.is_resimulating);
  world.step = asked;
  if (!world.is_resimulating) spring_trunks(world.scenery);
}

std::span<const Contact> hit_scenery(World::State& world, std::span<const Contact> contacts) {
  Scenery::State& scenery = world.scenery;
  scenery.take_hits(contacts);
  scenery.after_step();
  for (const Recoil& blow : scenery.blows) {
    Member* member = world.find(blow.hitter);
    if (member == nullptr || member->is_remote || !blow.hit) continue;
    const auto dent = [&world, hit = *blow.hit, other = blow.other](Member& hitter) {
      if (!publish(world, hitter, hitter.body.hit(hit), other))
        ++world.counters.contacts_outside_lattice;
    };
    if (world.replication && world.replication->is_off_course(*member)) {
      world.replication->hold(*member, dent);
    } else {
      dent(*member);
    }
  }

  const auto gave_way = [&](RigidBodyId body) {
    return scenery.debris.has(body) || scenery.gave_way(body);
  };
  const auto is_harmless = [&](const Contact& contact) {
    return gave_way(contact.a.body) || gave_way(contact.b.body);
  };
  if (scenery.blows.empty() && std::ranges::none_of(contacts, is_harmless)) return contacts;
  world.denting.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    if (!is_harmless(pair.front()))
      world.denting.insert(world.denting.end(), pair.begin(), pair.end());
  });
  for (const Hitter& hitter : scenery.hitters) slow_by_breaks(world, hitter);
  return world.denting;
}

Scenery& World::scenery() { return state_->scenery_handle; }
const Scenery& World::scenery() const { return state_->scenery_handle; }
void World::set_view_point(std::optional<WorldPoint> point) {
  state_->surroundings.view_point = point;
}
std::span<const DebrisPiece> World::debris() const { return state_->scenery.debris.pieces(); }
void World::clear_debris() { state_->scenery.debris.clear(); }

}  // namespace crumple
