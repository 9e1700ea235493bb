#include "base/message.h"
#include "base/packing.h"
#include "body/input_checks.h"
#include "world/world_state.h"

namespace crumple {
namespace {

template <typename Damage>
Result<void> damage(World::State& world, BodyId id, const Damage& inflict) {
  const Result<Member*> found = commanded(world, id);
  if (!found) return found.error();
  Member& member = *found.value();
  Result<void> done = publish(world, member, inflict(member.body));
  show_fittings(world, member);
  return done;
}

void blast_dent(World::State& world, Member& member, WorldPoint centre, float radius, float speed) {
  const std::optional<RigidBodyState> state = world.physics.state(member.rigid_body);
  if (!state || !world.commands(member)) return;
  const BodyDefinition& definition = member.body.definition();
  const RadialHit hit{state->pose.to_body(centre), radius, speed};
  const float reach = radius + definition.profile().max_displacement;
  if (!definition.lattice_bounds().grown(reach).contains(hit.centre)) return;
  const std::size_t shocks = world.shocks.size();
  const Result<void> done = publish(world, member, member.body.hit(hit));
  world.shocks.resize(shocks);  // Its glass feels the blast itself.
  if (!done) world.warn(member, done.error());
}

}  // namespace

Result<Member*> commanded(World::State& world, BodyId id) {
  Member* member = world.find(id);
  if (member == nullptr) return no_such_body(id);
  if (world.commands(*member)) return member;
  return error_of("body ", member->body.stable_id(), " belongs to another peer");
}

Result<Member*> governed(World::State& world, BodyId id, std::string_view deed) {
  if (world.surroundings.is_guest) return not_the_authority(deed);
  return commanded(world, id);
}

void World::State::announce(Member& member, const Command& command, const Party& other) {
  coming.commands.push_back(command);
  if (replication) replication->decided(member, command, other.rigid_body);
}

void World::State::report_dent(const DentEvent& event, const DentAction& dent, std::uint32_t epoch,
                               std::uint64_t intact_panes) {
  coming.dents.push_back(event);
  const Shock shock{event.dented.body, epoch,        unpack_point(dent.anchor),
                    event.delta_v,     intact_panes, event.other.rigid_body};
  if (!replication || !replication->holds(shock)) shocks.push_back(shock);
}

Result<void> publish(World::State& world, Member& member,
                     const Result<std::optional<Command>>& outcome, const Party& other) {
  if (!outcome) return outcome.error();
  const std::optional<Command>& command = outcome.value();
  if (!command) return {};
  world.announce(member, *command);
  member.note_decided(command->action);
  // What is mounted on a part that has moved is judged again.
  if (std::holds_alternative<PartAction>(command->action))
    member.unjudged_blow = member.unjudged_blow.value_or(0.0F);

  const auto* dent = std::get_if<DentAction>(&command->action);
  if (dent != nullptr)
    world.report_dent(event_of(world, member, *dent, other), *dent, command->epoch);
  return {};
}

DentEvent event_of(World::State& world, const Member& member, const DentAction& dent,
                   const Party& other) {
  const RigidBodyState state = world.physics.state(member.rigid_body).value_or(RigidBodyState{});
  const Vec3 anchor = unpack_point(dent.anchor);
  const Vec3 point = anchor + member.body.displacement_at(anchor);
  const float speed = unpack_speed(dent.speed);
  const float mass = state.inverse_mass > 0.0F ? 1.0F / state.inverse_mass : member.mass;
  return {world.party_of(member.rigid_body, state),
          other,
          world.time,
          state.pose.to_world(point),
          state.pose.rotation * unpack_direction(dent.direction),
          point,
          speed,
          0.5F * mass * speed * speed,
          unpack_length(dent.depth)};
}

Result<void> World::hit(BodyId id, const Hit& hit) {
  return damage(*state_, id, [&](Body& body) { return body.hit(hit); });
}

Result<void> World::crush(BodyId id, const CrushPlane& plane) {
  if (const auto allowed = governed(*state_, id, "crush"); !allowed) return allowed.error();
  return damage(*state_, id, [&](Body& body) { return body.crush(plane); });
}

Result<void> World::scrape(BodyId id, const Scrape& scrape) {
  return damage(*state_, id, [&](Body& body) { return body.scrape(scrape); });
}

Result<void> World::repair(BodyId id, const Repair& repair) {
  if (state_->surroundings.is_guest && !settings().network.owners_may_repair)
    return not_the_authority("repair while network.owners_may_repair is off");
  Result<void> done = damage(*state_, id, [&](Body& body) { return body.repair(repair); });
  // What was slid before a full repair must not be painted on after it.
  if (done && repair.share == 1.0F && repair.radius == 0.0F) state_->find(id)->open_scrapes.clear();
  return done;
}

Result<void> World::set_pane(BodyId id, std::size_t pane, const PaneDamage& damage) {
  return crumple::damage(*state_, id, [&](Body& body) { return body.set_pane(pane, damage); });
}

Result<void> World::detach(BodyId id, std::size_t part) {
  if (const std::optional<PartStatus> status = this->part(id, part);
      status && status->state == PartState::off)
    return error_of(body(id)->definition().description().parts[part].name, " is off already");
  return damage(*state_, id, [&](Body& body) { return body.set_part(part, PartState::off); });
}

Result<void> World::set_damage_scale(BodyId id, float scale) {
  const Result<Member*> member = governed(*state_, id, "set a damage scale");
  if (!member) return member.error();
  Result<void> done = member.value()->body.set_damage_scale(scale);
  if (done && state_->replication) state_->replication->rescaled(*member.value());
  return done;
}

Result<void> World::radial_hit(WorldPoint centre, float radius, float speed) {
  if (auto checked = check(RadialHit{Vec3(centre), radius, speed}); !checked) return checked;
  World::State& world = *state_;
  world.scenery.blast(centre, radius, speed);
  world.for_each_member([&](Member& member) {
    const std::optional<RigidBodyState> state = world.physics.state(member.rigid_body);
    if (state && state->is_absent) return;
    // The dent goes first, so that other peers judge it against the glass as it was.
    blast_dent(world, member, centre, radius, speed);
    blast_fittings(world, member, centre, radius, speed);
  });
  return {};
}

Result<bool> World::apply(const Command& command) {
  const auto found = state_->by_stable_id.find(command.target);
  if (found == state_->by_stable_id.end()) {
    return error_of("no body of this world has the stable id ", command.target);
  }
  Member& member = *state_->find(found->second);
  Result<bool> applied = member.body.apply(command);
  // A client's are no predictions, so the next hash check undoes them.
  if (applied && applied.value() && state_->replication && state_->surroundings.is_authority())
    state_->replication->decided(member, command, {});
  show_fittings(*state_, member);
  return applied;
}

}  // namespace crumple
