#include "systems/scenery_hits.h"

#include "breakable/trunks.h"

namespace crumple {

void SceneryHits::before_step() {
  scenery_.hitters.clear();
  if (scenery_.sites.size() == 0) return;
  world_.bodies.for_each([&](const WorldBody& body) {
    const RigidBodyState& state = world_.start_of(body);
    if (frame_.start(body).is_missing || state.is_absent || !is_finite(state.linear_velocity))
      return;
    scenery_.hitters.push_back({body.party(state.kind), state, body.mass_in(state),
                                body.definition().lattice_bounds(), body.is_remote});
  });
  // Scenery looks as far ahead as the engine may go, but its springs work for the frame alone.
  frame_.look_ahead([&] { scenery_.before_step(frame_.is_resimulating()); });
  if (!frame_.is_resimulating()) spring_trunks(scenery_);
}

void SceneryHits::inflict(const WorldBody& body, const RecoilDent& dent) {
  if (!log_.commit(body, [&](Body& damage) { return damage.hit(dent.hit); }, dent.other))
    ++world_.counters.contacts_outside_lattice;
}

/// The engine's contacts have the speed with which the hitter began the step. This lowers that to
/// the speed left after its breaks, for the dents and for a crash that takes the step again.
void SceneryHits::slow_by_breaks(const Hitter& hitter) {
  const RigidBodyId id = hitter.party.rigid_body;
  const float spent = scenery_.spent_by(id);
  const Vec3 velocity = hitter.state.linear_velocity;
  const float energy = 0.5F * hitter.mass * glm::dot(velocity, velocity);
  // A hitter that has spent more than it had was shunted, and so was not too fast.
  if (spent == 0.0F || spent > energy || hitter.state.inverse_mass == 0.0F) return;
  const float share = std::sqrt(1.0F - spent / energy);
  if (const WorldBody* body = world_.bodies.find(id)) {
    const RigidBodyState& start = world_.start_of(*body);
    frame_.set_starting_velocity(*body, start.linear_velocity * share, start.angular_velocity);
  }
  for (Contact& contact : kept_) {
    if (contact.a.body != id && contact.b.body != id) continue;
    Contact::Side& side = contact.a.body == id ? contact.a : contact.b;
    const Vec3 lost = side.velocity * (1.0F - share);
    side.velocity -= lost;
    contact.approach -= contact.a.body == id ? lost : -lost;
  }
}

void SceneryHits::decide() {
  const std::span<const Contact> contacts = frame_.contacts();
  scenery_.take_hits(contacts);
  scenery_.after_step();
  for (const Recoil& blow : scenery_.blows) {
    const WorldBody* body = world_.bodies.find(blow.hitter);
    if (body == nullptr || body->is_remote || !blow.hit) continue;
    const RecoilDent dent{*blow.hit, blow.other};
    if (!log_.network().defer(*body, dent)) inflict(*body, dent);
  }

  const auto gave_way = [&](RigidBodyId body) {
    return scenery_.debris.has(body) || scenery_.gave_way(body);
  };
  const auto is_harmless = [&](const Contact& contact) {
    return gave_way(contact.a.body) || gave_way(contact.b.body);
  };
  if (scenery_.blows.empty() && std::ranges::none_of(contacts, is_harmless)) return;
  kept_.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    if (!is_harmless(pair.front())) kept_.insert(kept_.end(), pair.begin(), pair.end());
  });
  for (const Hitter& hitter : scenery_.hitters) slow_by_breaks(hitter);
  frame_.replace_contacts(kept_);
}

}  // namespace crumple
