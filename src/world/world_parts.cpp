// A world's hinged parts.

#include "base/message.h"
#include "base/poses.h"
#include "body/atlas_slot.h"
#include "body/inside.h"
#include "vehicle/fitting_damage.h"
#include "world/world_state.h"

namespace crumple {
namespace {

/// The share of a loose part's closing speed that its glass feels.
constexpr float glass_share = 0.6F;

LoosePart::Owner owner_of(const World::State& world, const Member& member) {
  return {world.physics, member.body, member.rigid_body,
          world.physics.state(member.rigid_body).value_or(RigidBodyState{}),
          world.options.settings.collision.deform};
}

template <typename Parts>
auto* find_loose(Parts& loose, std::optional<std::size_t> part) {
  const auto found = std::ranges::find(loose, part, &LoosePart::index);
  return found == loose.end() ? nullptr : &*found;
}

void tell_of_part(World::State& world, const Member& member, std::size_t part, PartEvent::Kind kind,
                  float speed = 0.0F) {
  const Vec3 latch = member.body.definition().description().parts[part].hinge.latch;
  const RigidBodyState own = carried_state(world, member, {});
  world.coming.parts.push_back({kind, member.party(own.kind), part, member.body.part(part),
                                world.time, carried_state(world, member, part).pose.to_world(latch),
                                speed});
}

void drop_part(World::State& world, Member& member, LoosePart& part) {
  world.part_owners.erase(part.rigid_body());
  world.contact_table.set_rule({part.rigid_body()});
  world.atlas.release(atlas_key_of(member.id, part.index()));
  part.destroy(world.physics);
  member.loose.erase(member.loose.begin() + (&part - member.loose.data()));
}

void show_part(World::State& world, Member& member, const LoosePart::Owner& owner,
               std::size_t index, bool is_quiet) {
  const PartState state = member.body.part(index);
  LoosePart* part = find_loose(member.loose, index);
  if (state == (part == nullptr ? PartState::latched : part->state())) return;
  if (part != nullptr && state == PartState::off) {
    part->tear_off(owner);
  } else if (part != nullptr) {
    drop_part(world, member, *part);
    part = nullptr;
  }
  if (part == nullptr && state != PartState::latched) {
    const std::optional<std::size_t> parent =
        member.body.definition().description().parts[index].parent;
    const Result<LoosePart> made = LoosePart::create(
        owner, index, state == PartState::off ? carried_state(world, member, parent) : owner.state,
        !is_quiet);
    if (!made) {
      ++world.counters.bodies_refused;
      return world.warn(member, error_of("a loose part has no body: ", made.error().message));
    }
    member.loose.push_back(made.value());
    world.part_owners.set(made->rigid_body(), {&member, index});
    world.contact_table.set_rule({.body = made->rigid_body(), .carrier = member.rigid_body});
    ++world.counters.bodies_created;
  }
  if (!is_quiet) tell_of_part(world, member, index, PartEvent::Kind::changed);
}

void set_part(World::State& world, Member& member, std::size_t part, PartState state) {
  if (state == member.body.part(part)) return;
  const Result<void> done = publish(world, member, member.body.set_part(part, state));
  if (!done) world.warn(member, done.error());
}

void take_part_contacts(World::State& world, std::span<const Contact> pair) {
  for (const auto side : {&Contact::a, &Contact::b}) {
    const PartOwner* owner = world.part_owners.find((pair.front().*side).body);
    if (owner == nullptr) continue;
    Member* member = owner->member;
    const std::size_t part = owner->part;
    LoosePart& loose = *find_loose(member->loose, part);
    loose.lying().is_touched = true;
    const auto blow_in = [&](const Contact& contact) { return blow_of(contact, world.step); };
    for (const Contact& contact : pair)
      loose.touch(std::max(blow_in(contact), contact.depth > -0.005F ? 0.1F : 0.0F));
    // The points of one touch are one hit.
    const Contact& hardest = *std::ranges::max_element(pair, {}, blow_in);
    if (blow_in(hardest) <= 1.0F || member->is_remote) continue;
    const Member* other = world.find((side == &Contact::a ? hardest.b : hardest.a).body);
    if (other != nullptr && other->is_remote && loose.state() == PartState::swinging) {
      world.replication->clips(*member, *other,
                               member->stepped_from.pose.to_body((hardest.*side).point));
    }
    world.harm(*member, [&world, part, point = (hardest.*side).local_point,
                         speed = glass_share * blow_in(hardest)](Member& carrier) {
      hit_glass(world, carrier, part, point, speed);
    });
  }
}

void step_parts(World::State& world, Member& member) {
  const LoosePart::Owner owner = owner_of(world, member);
  const bool follows =
      member.followed_revision != member.shape_revision() && !is_mid_blow(world, member);
  for (LoosePart& part : member.loose) {
    if (part.state() == PartState::off) {
      if (!part.is_entangled()) continue;
      part.disentangle(owner);
      if (!part.is_entangled()) world.contact_table.set_rule({part.rigid_body()});
      continue;
    }
    if (member.is_step_retaken) {
      // What its hinge felt in the engine's step never happened.
      part.carry(owner, {});
      continue;
    }
    const LoosePart::Outcome outcome = part.after_step(owner, world.step);
    if (outcome.slam) tell_of_part(world, member, part.index(), *outcome.slam, outcome.slam_speed);
    // Only `close` latches a part, and the authority may call that on anyone's body.
    if (outcome.wish == PartState::latched && world.commands(member))
      set_part(world, member, part.index(), outcome.wish);
    if (outcome.wish == PartState::off && !member.is_remote) {
      world.harm(member, [&world, index = part.index()](Member& torn) {
        set_part(world, torn, index, PartState::off);
      });
    }
    if (follows && outcome.wish == PartState::swinging) part.follow_dents(owner);
  }
  member.last_course = {owner.state.pose, owner.state.linear_velocity};
}

void judge_dents(World::State& world, Member& member, float blow) {
  if (!world.commands(member)) return;
  bend_glass(world, member);
  const std::vector<PartDescription>& parts = member.body.definition().description().parts;
  // A mirror is judged while it still lies against the body with its door, and again after that.
  for (const bool has_parent : {true, false, true}) {
    for (std::size_t part = 0; Inside::has_hinged_parts(member.body) && part < parts.size();
         ++part) {
      if (parts[part].parent.has_value() == has_parent)
        set_part(world, member, part, state_for_dents(member.body, part, blow));
    }
  }
}

Result<void> swing(World::State& world, BodyId id, std::size_t index, LoosePart::Goal goal) {
  const Result<Member*> found = commanded(world, id);
  if (!found) return found.error();
  Member* member = found.value();
  const Body& body = member->body;
  const std::vector<PartDescription>& parts = body.definition().description().parts;
  if (index < parts.size() && goal == LoosePart::Goal::shut &&
      body.part(index) == PartState::latched)
    return {};
  if (index < parts.size() && carrier_of(body, parts[index].parent))
    return error_of(parts[index].name, " cannot swing while the part that it is on is loose");
  if (auto done = publish(world, *member, member->body.set_part(index, PartState::swinging)); !done)
    return done;
  show_fittings(world, *member);
  if (LoosePart* part = find_loose(member->loose, index))
    part->set_goal(owner_of(world, *member), goal);
  return {};
}

}  // namespace

RigidBodyState carried_state(const World::State& world, const Member& member,
                             std::optional<std::size_t> part) {
  const LoosePart* loose = find_loose(member.loose, part);
  if (loose == nullptr && part)
    loose = find_loose(member.loose, member.body.definition().description().parts[*part].parent);
  return world.physics.state(loose != nullptr ? loose->rigid_body() : member.rigid_body)
      .value_or(RigidBodyState{});
}

void show_fittings(World::State& world, Member& member, bool is_quiet) {
  const std::uint64_t revision = member.body.fittings_revision();
  if (std::exchange(member.shown_fittings, revision) == revision) return;
  if (!world.surroundings.is_guest) prune_rests(member, member.body);
  const LoosePart::Owner owner = owner_of(world, member);
  for (std::size_t part = 0; part < member.body.definition().description().parts.size(); ++part)
    show_part(world, member, owner, part, is_quiet);
  member.last_course = {owner.state.pose, owner.state.linear_velocity};
  show_glass(world, member, is_quiet);
}

void drop_parts(World::State& world, Member& member) {
  while (!member.loose.empty()) drop_part(world, member, member.loose.back());
}

void prepare_parts(World::State& world) {
  if (world.part_owners.empty()) return;
  world.for_each_member([&](Member& member) {
    if (std::ranges::count(member.loose, PartState::swinging, &LoosePart::state) == 0) return;
    // A hinge must not outlast a body that the game has destroyed.
    if (member.is_missing) return drop_parts(world, member);
    const LoosePart::Owner owner{world.physics, member.body, member.rigid_body, member.stepped_from,
                                 world.options.settings.collision.deform};
    for (LoosePart& part : member.loose) {
      if (part.state() != PartState::swinging) continue;
      part.carry(owner, member.last_course);
      if (!world.is_resimulating) part.before_step(owner, world.step);
    }
  });
}

void judge_fittings(World::State& world, std::span<const Contact> contacts) {
  if (world.replication) world.replication->set_judging_fittings(true);
  if (!world.part_owners.empty())
    for_each_pair(contacts, [&](auto pair) { take_part_contacts(world, pair); });
  for (const Shock& shock : world.shocks) {
    Member* member = world.find(shock.body);
    if (member != nullptr && member->body.epoch() == shock.epoch)
      hit_glass(world, *member, {}, shock.point, shock.speed, shock.intact_panes);
  }
  world.shocks.clear();
  world.for_each_member([&](Member& member) {
    if (std::ranges::any_of(member.loose, &LoosePart::is_entangled)) step_parts(world, member);
    if (member.unjudged_blow && !is_mid_blow(world, member) &&
        (!world.replication || world.replication->is_certain(member)))
      judge_dents(world, member, std::exchange(member.unjudged_blow, {}).value_or(0.0F));
    show_fittings(world, member);
    follow_fallen_parts(world, member);
  });
  if (world.replication) world.replication->set_judging_fittings(false);
}

void blast_fittings(World::State& world, Member& member, WorldPoint centre, float radius,
                    float speed) {
  const auto felt_at = [&](WorldPoint point) {
    return speed * std::max(1.0F - static_cast<float>(glm::distance(point, centre)) / radius, 0.0F);
  };
  if (radius == 0.0F) return;
  blast_glass(world, member, felt_at);
  for (LoosePart& part : member.loose) {
    part.lying().is_touched = true;
    const RigidBodyState state = carried_state(world, member, part.index());
    const Vec3 kick = blast_kick(Vec3(state.centre_of_mass - centre), radius, speed);
    if (kick != Vec3(0.0F))
      world.physics.set_velocity(part.rigid_body(), state.linear_velocity + kick,
                                 state.angular_velocity);
  }
  show_fittings(world, member);
}

Result<void> World::open(BodyId id, std::size_t part) {
  return swing(*state_, id, part, LoosePart::Goal::open);
}
Result<void> World::close(BodyId id, std::size_t part) {
  return swing(*state_, id, part, LoosePart::Goal::shut);
}

std::optional<PartStatus> World::part(BodyId id, std::size_t part) const {
  const Member* member = state_->find(id);
  if (member == nullptr || part >= member->body.definition().description().parts.size())
    return std::nullopt;
  PartStatus status{member->body.part(part), carried_state(*state_, *member, part).pose, id.value};
  const std::optional<std::size_t> carrier = carrier_of(member->body, part);
  if (carrier) {
    if (const PartRest* rest = held_rest(*member, *carrier)) status.pose = rest->pose();
    const Body* lost = member->body.lost_part(*carrier);
    const std::uint64_t key = atlas_key_of(id, *carrier);
    if (lost != nullptr &&
        (state_->atlas.constants(key).contents != 0.0F || AtlasSlot::contents_of(*lost) == 0))
      status.atlas_key = key;
  }
  if (const LoosePart* loose = find_loose(member->loose, part)) {
    status.rigid_body = loose->rigid_body();
    status.joint = loose->joint();
    status.angle = loose->state() == PartState::swinging ? loose->angle() : 0.0F;
  }
  return status;
}

}  // namespace crumple
