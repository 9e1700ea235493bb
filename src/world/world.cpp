// A world's life, its bodies' coming and going, and the requests that reach several systems.

#include "base/hash.h"
#include "base/owned.h"
#include "base/shape_checks.h"
#include "base/variants.h"
#include "crumple/settings.h"
#include "net/state_coding.h"
#include "world/world_state.h"

namespace crumple {
namespace {

Result<BodyDefinition> definition_for(const WorldView& world, const BodyEntry& entry) {
  if (entry.definition) return *entry.definition;
  Result<std::vector<CollisionShape>> shapes = world.physics.shapes(entry.rigid_body);
  // With bounds of its own, a body of any shape can dent; only its collision cannot follow.
  if (!shapes && !entry.profile.bounds) return shapes.error();
  return BodyDefinition::create(
      {entry.profile, shapes ? std::move(shapes).value() : std::vector<CollisionShape>{}},
      world.memory());
}

}  // namespace

World::State::State(Physics& engine, WorldOptions given, Atlas empty_atlas)
    : options(std::move(given)),
      frame(engine, bodies, options.memory),
      atlas(view, std::move(empty_atlas)) {}

World::State::~State() {
  bodies.for_each([&](const WorldBody& body) {
    parts.removed(body);
    view.physics.unwatch(body.rigid_body);
  });
  view.physics.set_profiler({});
}

World::World(Owned<State> state) : state_(std::move(state)) {}
World::World(Physics& physics) : World(create(physics, {}).value()) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Result<World> World::create(Physics& physics, WorldOptions options) {
  if (auto checked = crumple::validate(options.settings); !checked) return checked.error();
  Memory memory = options.memory;
  if (memory == nullptr) return Error{"memory is null; allowed: a memory resource"};
  Result<Atlas> atlas = Atlas::create(options.settings.atlas, memory);
  if (!atlas) return atlas.error();
  return World(make_owned<State>(memory, physics, std::move(options), std::move(atlas).value()));
}

Result<BodyId> World::add_body(const BodyEntry& settings) {
  State& world = *state_;
  Physics& physics = world.view.physics;
  if (auto checked = check_mass(settings.mass); !checked) return checked.error();
  if (!physics.state(settings.rigid_body)) return error_of("the rigid body does not exist");
  if (auto checked = world.bodies.check_is_new(settings); !checked) return checked.error();
  Result<BodyDefinition> definition = definition_for(world.view, settings);
  if (!definition) return definition.error();
  if (auto fits = check_fits(definition->profile(), world.options.settings.atlas); !fits)
    return fits.error();
  // The feedback may hold the rigid body's one watch.
  feedback().forget(settings.rigid_body);
  if (auto watched = physics.watch(settings.rigid_body, BodyKind::vehicle); !watched)
    return watched.error();

  const WorldBody& body = world.bodies.add(settings, std::move(definition).value());
  for (System* system : world.systems) system->renew(body.slot());
  for (System* system : world.systems) system->added(body);
  world.log.network().added(body);
  return body.id;
}

bool World::remove_body(BodyId id) {
  State& world = *state_;
  const WorldBody* body = world.bodies.find(id);
  if (body == nullptr) return false;
  world.log.network().removed(*body);
  for (System* system : world.systems) system->removed(*body);
  for (System* system : world.systems) system->renew(body->slot());
  world.view.physics.unwatch(body->rigid_body);
  world.bodies.remove(*body);
  return true;
}

void World::State::reset(const WorldBody& body, Reset::Cause cause,
                         const BodyDefinition& definition,
                         const std::function<void(Body&)>& change) {
  const Reset reset{cause, definition, body.damage.epoch()};
  for (System* system : systems) system->before_reset(body, reset);
  change(bodies.edit(body).damage);
  for (System* system : systems) system->after_reset(body, reset);
}

void World::State::restore(const WorldBody& body, const BodyRecord& record) {
  reset(body, Reset::Cause::load, body.definition(),
        [&](Body& damage) { BodySerializer::restore(damage, record.image); });
  parts.restore_rests(body, record.image, record.rests);
}

Result<void> World::State::redefine(const WorldBody& body, BodyDefinition definition) {
  if (auto fits = check_fits(definition.profile(), options.settings.atlas); !fits) return fits;
  reset(body, Reset::Cause::redefine, definition,
        [&](Body& damage) { damage.redefine(definition); });
  return {};
}

void World::State::repack_parts(const WorldBody& body) {
  for (const LoosePart& part : parts.loose(body)) atlas.release(body, part.index());
}

void World::State::inflict(const WorldBody& body, const Harm& harm) {
  std::visit(Overloaded{[&](const Scrape& scrape) { scrapes.inflict(body, scrape); },
                        [&](const GlassHit& hit) { fittings.inflict(body, hit); },
                        [&](TornHinge torn) { parts.set_state(body, torn.part, PartState::off); },
                        [&](const RecoilDent& dent) { scenery_hits.inflict(body, dent); }},
             harm);
}

void World::State::call_off(RigidBodyId first, RigidBodyId second, double since) {
  crashes.call_off(first, second, since);
  if (const WorldBody* body = bodies.find(first)) dents.call_off(*body, second, since);
  if (const WorldBody* body = bodies.find(second)) dents.call_off(*body, first, since);
}

Network& World::network() {
  State& world = *state_;
  if (world.network_handle) return *world.network_handle;
  world.network =
      create_network({world.view, world.bodies, world.log, world.scenery, feedback(), world});
  return world.network_handle.emplace(Inside::face_of<Network>(*world.network));
}

const Network& World::network() const { return const_cast<World&>(*this).network(); }

std::uint64_t World::state_hash() const {
  // A sum, because peers may hold their bodies in different orders.
  std::uint64_t sum = state_->scenery.hash();
  state_->bodies.for_each([&](const WorldBody& body) {
    const std::uint64_t rest = shared_dirt_hash(body.damage) + hash_of(state_->rests(body));
    sum += Hash::of({body.stable_id(), body.damage.hash(), rest});
  });
  return sum;
}

Result<void> World::validate() const {
  const State& world = *state_;
  Result<void> outcome;
  const auto check = [&](const char* fault, const WorldBody* body) {
    if (fault == nullptr || !outcome) return;
    outcome = body != nullptr ? error_of("body ", body->stable_id(), ": ", fault) : Error{fault};
  };
  check(world.bodies.fault(), nullptr);
  for (const System* system : world.systems) {
    check(system->fault(), nullptr);
    world.bodies.for_each([&](const WorldBody& body) { check(system->fault_of(body), &body); });
  }
  check(world.log.network().fault(), nullptr);
  return outcome ? world.scenery.validate() : outcome;
}

}  // namespace crumple
