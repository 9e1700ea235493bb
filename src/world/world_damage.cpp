// The damage, repairs and dirt that the game itself calls for.

#include "body/input_checks.h"
#include "world/world_state.h"

namespace crumple {
namespace {

Result<void> damage(World::State& world, const Result<const WorldBody*>& found,
                    const DamageLog::Change& change) {
  if (!found) return found.error();
  const Result<bool> done = world.log.commit(*found.value(), change);
  world.fittings.show(*found.value());
  return done ? Result<void>() : done.error();
}

Result<void> damage(World::State& world, BodyId id, const DamageLog::Change& change) {
  return damage(world, world.bodies.require_own(id), change);
}

Result<void> swing(World::State& world, BodyId id, std::size_t part, LoosePart::Goal goal) {
  const Result<const WorldBody*> found = world.bodies.require_own(id);
  return found ? world.fittings.swing(*found.value(), part, goal) : found.error();
}

/// A fill has its amount in `wash.share`.
Result<void> rinse(World::State& world, BodyId id, std::optional<DirtChannel> filled,
                   const Wash& wash) {
  const Result<const WorldBody*> found = world.bodies.require_authority(id, "fill or wash");
  if (!found) return found.error();
  WorldBody& body = world.bodies.edit(*found.value());
  world.wheels.settle_dirt(body);
  Result<void> done = filled ? body.damage.fill(*filled, wash.share) : body.damage.wash(wash);
  if (done) world.log.network().washed(body, filled, wash);
  return done;
}

}  // namespace

Result<void> World::hit(BodyId id, const Hit& hit) {
  return damage(*state_, id, [&](Body& body) { return body.hit(hit); });
}

Result<void> World::crush(BodyId id, const CrushPlane& plane) {
  return damage(*state_, state_->bodies.require_authority(id, "crush"),
                [&](Body& body) { return body.crush(plane); });
}

Result<void> World::scrape(BodyId id, const Scrape& scrape) {
  return damage(*state_, id, [&](Body& body) { return body.scrape(scrape); });
}

Result<void> World::repair(BodyId id, const Repair& repair) {
  if (state_->bodies.is_guest() && !settings().network.owners_may_repair)
    return not_the_authority("repair while network.owners_may_repair is off");
  Result<void> done = damage(*state_, id, [&](Body& body) { return body.repair(repair); });
  if (done && repair.share == 1.0F && repair.radius == 0.0F)
    state_->scrapes.forget(*state_->bodies.find(id));
  return done;
}

Result<void> World::set_pane(BodyId id, std::size_t pane, const PaneDamage& damage) {
  return crumple::damage(*state_, id, [&](Body& body) { return body.set_pane(pane, damage); });
}

Result<void> World::open(BodyId id, std::size_t part) {
  return swing(*state_, id, part, LoosePart::Goal::open);
}

Result<void> World::close(BodyId id, std::size_t part) {
  return swing(*state_, id, part, LoosePart::Goal::shut);
}

Result<void> World::detach(BodyId id, std::size_t part) {
  if (const std::optional<PartStatus> status = this->part(id, part);
      status && status->state == PartState::off)
    return error_of(body(id)->definition().description().parts[part].name, " is off already");
  return damage(*state_, id, [&](Body& body) { return body.set_part(part, PartState::off); });
}

Result<void> World::fill(BodyId id, DirtChannel channel, float amount) {
  return rinse(*state_, id, channel, {amount});
}

Result<void> World::wash(BodyId id, const Wash& wash) { return rinse(*state_, id, {}, wash); }

Result<void> World::radial_hit(WorldPoint centre, float radius, float speed) {
  if (auto checked = check(RadialHit{Vec3(centre), radius, speed}); !checked) return checked;
  State& world = *state_;
  world.scenery.blast(centre, radius, speed);
  world.bodies.for_each([&](const WorldBody& body) {
    const std::optional<RigidBodyState> state = world.view.physics.state(body.rigid_body);
    if (state && state->is_absent) return;
    const RadialHit hit{state.value_or(RigidBodyState{}).pose.to_body(centre), radius, speed};
    const Box reach =
        body.definition().lattice_bounds().grown(radius + body.profile().max_displacement);
    // The dent goes first, so that other peers judge it against the glass as it was. The glass
    // feels the blast itself.
    if (state && world.bodies.may_damage(body) && reach.contains(hit.centre)) {
      world.log.commit_or_warn(
          body, [&](Body& damage) { return damage.hit(hit); }, DamageLog::Glass::feels_nothing);
    }
    world.fittings.blast(body, centre, radius, speed);
  });
  return {};
}

Result<bool> World::apply(const Command& command) {
  State& world = *state_;
  const WorldBody* body = world.bodies.find_stable(command.target);
  if (body == nullptr) return error_of("no body of this world has the stable id ", command.target);
  Result<bool> applied = world.bodies.edit(*body).damage.apply(command);
  // A client's calls are not predictions, so the next hash check undoes them.
  if (applied && applied.value() && world.surroundings.is_authority())
    world.log.network().decided(*body, command, {});
  world.fittings.show(*body);
  return applied;
}

}  // namespace crumple
