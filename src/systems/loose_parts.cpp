#include "systems/loose_parts.h"

#include "base/poses.h"
#include "body/inside.h"
#include "vehicle/fitting_damage.h"

namespace crumple {

LooseParts::LooseParts(const WorldView& world, BodyTable& bodies, DamageLog& log,
                       const Collision& collision, AtlasSlots& atlas, ContactTable& contact_table)
    : SystemOf(world),
      bodies_(bodies),
      log_(log),
      collision_(collision),
      atlas_(atlas),
      contact_table_(contact_table) {}

const LoosePart* LooseParts::find(const WorldBody& body, std::optional<std::size_t> part) const {
  const auto found = std::ranges::find(of(body).loose, part, &LoosePart::index);
  return found == of(body).loose.end() ? nullptr : &*found;
}

LoosePart::Owner LooseParts::owner_of(const WorldBody& body, const RigidBodyState& state) const {
  return {world_.physics, body.damage, body.rigid_body, state, world_.settings().collision.deform};
}

RigidBodyState LooseParts::carried_state(const WorldBody& body,
                                         std::optional<std::size_t> part) const {
  const LoosePart* carrying = find(body, part);
  if (carrying == nullptr && part) carrying = find(body, body.description().parts[*part].parent);
  return world_.frame.state_of(carrying != nullptr ? carrying->rigid_body() : body.rigid_body);
}

PartStatus LooseParts::status(const WorldBody& body, std::size_t part) const {
  PartStatus status{body.damage.part(part), carried_state(body, part).pose, body.id.value};
  if (const std::optional<std::size_t> carrying = carrier_of(body.damage, part)) {
    const LoosePart* fallen = find(body, carrying);
    const PartRest* rest = rest_of(body, *carrying);
    if (rest != nullptr && fallen != nullptr && fallen->state() == PartState::off &&
        fallen->lying().hold == LoosePart::Lying::Hold::held)
      status.pose = rest->pose();
    const Body* lost = body.damage.lost_part(*carrying);
    const std::uint64_t key = AtlasSlots::key_of(body, *carrying);
    if (lost != nullptr &&
        (atlas_.atlas().constants(key).contents != 0.0F || Inside::atlas_contents(*lost) == 0))
      status.atlas_key = key;
  }
  if (const LoosePart* own = find(body, part)) {
    status.rigid_body = own->rigid_body();
    status.joint = own->joint();
    status.angle = own->state() == PartState::swinging ? own->angle() : 0.0F;
  }
  return status;
}

void LooseParts::add_event(const WorldBody& body, std::size_t part, PartEvent::Kind kind,
                           float speed) {
  const Vec3 latch = body.description().parts[part].hinge.latch;
  world_.events.parts.push_back({kind, world_.party_of(body), part, body.damage.part(part),
                                 world_.time(), carried_state(body, part).pose.to_world(latch),
                                 speed});
}

void LooseParts::drop(const WorldBody& body, LoosePart& part) {
  bodies_.remove_part(part.rigid_body());
  contact_table_.set_rule({part.rigid_body()});
  atlas_.release(body, part.index());
  part.destroy(world_.physics);
  of(body).loose.erase(of(body).loose.begin() + (&part - of(body).loose.data()));
}

void LooseParts::drop_all(const WorldBody& body) {
  while (!of(body).loose.empty()) drop(body, of(body).loose.back());
}

void LooseParts::show_part(const WorldBody& body, const LoosePart::Owner& owner, std::size_t index,
                           bool is_quiet) {
  const PartState state = body.damage.part(index);
  LoosePart* part = find(body, index);
  if (state == (part == nullptr ? PartState::latched : part->state())) return;
  if (part != nullptr && state == PartState::off) {
    part->tear_off(owner);
  } else if (part != nullptr) {
    drop(body, *std::exchange(part, nullptr));
  }
  if (part == nullptr && state != PartState::latched) {
    const std::optional<std::size_t> parent = body.description().parts[index].parent;
    const Result<LoosePart> made = LoosePart::create(
        owner, index, state == PartState::off ? carried_state(body, parent) : owner.state,
        !is_quiet);
    if (!made) {
      ++world_.counters.bodies_refused;
      return bodies_.warn(body, error_of("a loose part has no body: ", made.error().message));
    }
    of(body).loose.push_back(made.value());
    bodies_.add_part(made->rigid_body(), {&body, index});
    contact_table_.set_rule({.body = made->rigid_body(), .carrier = body.rigid_body});
    ++world_.counters.bodies_created;
  }
  if (!is_quiet) add_event(body, index, PartEvent::Kind::changed);
}

void LooseParts::show(const WorldBody& body, bool is_quiet) {
  if (!bodies_.is_guest()) prune_rests(body, body.damage);
  const LoosePart::Owner owner = owner_of(body, world_.frame.state_of(body.rigid_body));
  for (std::size_t part = 0; part < body.description().parts.size(); ++part)
    show_part(body, owner, part, is_quiet);
  of(body).last_course = {owner.state.pose, owner.state.linear_velocity};
}

void LooseParts::set_state(const WorldBody& body, std::size_t part, PartState state) {
  if (state == body.damage.part(part)) return;
  log_.commit_or_warn(body, [&](Body& damage) { return damage.set_part(part, state); });
}

void LooseParts::set_goal(const WorldBody& body, std::size_t part, LoosePart::Goal goal) {
  if (LoosePart* own = find(body, part))
    own->set_goal(owner_of(body, world_.frame.state_of(body.rigid_body)), goal);
}

void LooseParts::before_step() {
  if (!bodies_.has_parts()) return;
  bodies_.for_each([&](const WorldBody& body) {
    if (std::ranges::count(of(body).loose, PartState::swinging, &LoosePart::state) == 0) return;
    // A hinge must not outlast a body that the game has destroyed.
    if (world_.frame.start(body).is_missing) return drop_all(body);
    const LoosePart::Owner owner = owner_of(body, world_.start_of(body));
    for (LoosePart& part : of(body).loose) {
      if (part.state() != PartState::swinging) continue;
      part.carry(owner, of(body).last_course);
      if (!world_.frame.is_resimulating()) part.before_step(owner, world_.seconds());
    }
  });
}

const LoosePart& LooseParts::touch(const PartOwner& owner, std::span<const Contact> pair) {
  LoosePart& part = *find(*owner.body, owner.part);
  part.lying().is_touched = true;
  for (const Contact& contact : pair)
    part.touch(std::max(blow_of(contact, world_.seconds()), contact.depth > -0.005F ? 0.1F : 0.0F));
  return part;
}

void LooseParts::decide(const WorldBody& body) {
  if (std::ranges::none_of(of(body).loose, &LoosePart::is_entangled)) return;
  const LoosePart::Owner owner = owner_of(body, world_.frame.state_of(body.rigid_body));
  const bool follows_dents = collision_.is_behind(body) && !log_.is_mid_blow(body);
  for (LoosePart& part : of(body).loose) {
    if (part.state() == PartState::off) {
      if (!part.is_entangled()) continue;
      part.disentangle(owner);
      if (!part.is_entangled()) contact_table_.set_rule({part.rigid_body()});
      continue;
    }
    if (world_.frame.start(body).is_retaken) {
      // What its hinge felt in the engine's step never happened.
      part.carry(owner, {});
      continue;
    }
    const LoosePart::Outcome outcome = part.after_step(owner, world_.seconds());
    if (outcome.slam) add_event(body, part.index(), *outcome.slam, outcome.slam_speed);
    // Only `close` latches a part, and the authority may call that on anyone's body.
    if (outcome.wish == PartState::latched && bodies_.may_damage(body))
      set_state(body, part.index(), PartState::latched);
    if (outcome.wish == PartState::off && !body.is_remote &&
        !log_.network().defer(body, TornHinge{part.index()}))
      set_state(body, part.index(), PartState::off);
    if (follows_dents && outcome.wish == PartState::swinging) part.follow_dents(owner);
  }
  of(body).last_course = {owner.state.pose, owner.state.linear_velocity};
}

void LooseParts::blast(const WorldBody& body, WorldPoint centre, float radius, float speed) {
  for (LoosePart& part : of(body).loose) {
    part.lying().is_touched = true;
    const RigidBodyState state = world_.frame.state_of(part.rigid_body());
    const Vec3 kick = blast_kick(Vec3(state.centre_of_mass - centre), radius, speed);
    if (kick == Vec3(0.0F)) continue;
    world_.physics.set_velocity(part.rigid_body(), state.linear_velocity + kick,
                                state.angular_velocity);
  }
}

void LooseParts::before_reset(const WorldBody& body, const Reset& reset) {
  if (!reset.keeps_damage()) of(body).rests.clear();
  const bool has_same_parts =
      std::ranges::equal(reset.definition.description().parts, body.description().parts, {},
                         &PartDescription::name, &PartDescription::name);
  if (!reset.keeps_damage() || !has_same_parts) drop_all(body);
}

const char* LooseParts::fault_of(const WorldBody& body) const {
  for (const LoosePart& part : of(body).loose) {
    const PartOwner* owner = bodies_.find_part(part.rigid_body());
    if (owner == nullptr || owner->body != &body || owner->part != part.index())
      return "a loose part is not listed as its own";
    if (part.state() != body.damage.part(part.index()))
      return "a part's rigid body does not match the part's state";
    if (part.is_entangled() !=
        (contact_table_.rule_of(part.rigid_body()).carrier == body.rigid_body))
      return "a part passes through the vehicle when it should not, or the reverse";
  }
  return std::ranges::is_sorted(of(body).rests, {}, &PartRest::part) ? nullptr
                                                                     : "its rests are out of order";
}

}  // namespace crumple
