// A world and its members. world_step.cpp steps them, and world_damage.cpp has the game's own hits.

#include "base/hash.h"
#include "base/message.h"
#include "base/owned.h"
#include "base/shape_checks.h"
#include "body/image.h"
#include "body/inside.h"
#include "crumple/settings.h"
#include "world/crushes.h"
#include "world/reins.h"
#include "world/seams.h"
#include "world/squeezes.h"
#include "world/world_state.h"

namespace crumple {
namespace {

Result<BodyDefinition> definition_for(const World::State& world, const BodyEntry& settings) {
  if (settings.definition) return *settings.definition;
  Result<std::vector<CollisionShape>> shapes = world.physics.shapes(settings.rigid_body);
  // With bounds of its own, a body of any shape can dent; only its collision cannot follow.
  if (!shapes && !settings.profile.bounds) return shapes.error();
  return BodyDefinition::create(
      {settings.profile, shapes ? std::move(shapes).value() : std::vector<CollisionShape>{}},
      world.options.memory);
}

}  // namespace

Error no_such_body(BodyId id) { return error_of("there is no body ", id.value, " in this world"); }

void EventQueue::clear() {
  dents.clear();
  sensors.clear();
  wheel_surfaces.clear();
  rolling.clear();
  commands.clear();
  parts.clear();
  glass.clear();
  scenery.clear();
  debris.clear();
  scenery_commands.clear();
  crush_samples.clear();
}

void EventQueue::reserve_for_wheels(std::size_t count) {
  if (wheel_surfaces.capacity() < count) wheel_surfaces.reserve(2 * count);
  if (rolling.capacity() < 4 * count) rolling.reserve(6 * count);
}

World::State::State(Physics& engine, WorldOptions given, Atlas slots, Feedback player)
    : physics(engine),
      options(std::move(given)),
      places(options.memory),
      free_places(options.memory),
      by_rigid_body(options.memory),
      by_stable_id(options.memory),
      merger(options.memory),
      rebuilding(options.memory),
      slides(options.memory),
      crushes(make_owned<Crushes>(options.memory, options.memory)),
      reins(make_owned<Reins>(options.memory, options.memory)),
      seams(make_owned<Seams>(options.memory, options.memory)),
      squeezes(make_owned<Squeezes>(options.memory, options.memory)),
      retired_surfaces(options.memory),
      wheel_scratch(options.memory),
      dirt_reserve(options.memory),
      atlas(std::move(slots)),
      coming(options.memory),
      published(options.memory),
      shocks(options.memory),
      part_owners(options.memory),
      denting(options.memory),
      surroundings{physics,
                   options,
                   time,
                   step,
                   counters,
                   coming.scenery,
                   coming.scenery_commands,
                   coming.debris,
                   contact_table},
      scenery(surroundings),
      feedback(std::move(player)) {
  index_surfaces(*this);
}

World::State::~State() {
  for_each_member([&](Member& member) {
    drop_parts(*this, member);
    physics.unwatch(member.rigid_body);
  });
  physics.set_profiler({});
}

Member* World::State::find(BodyId id) {
  const std::size_t index = id.value & 0xffffffffU;
  if (index >= places.size()) return nullptr;
  std::optional<Member>& member = places[index].member;
  return member && member->id == id ? &*member : nullptr;
}

Member* World::State::find(RigidBodyId rigid_body) {
  Member* const* found = by_rigid_body.find(rigid_body);
  return found == nullptr ? nullptr : *found;
}

Party World::State::party_of(RigidBodyId rigid_body, const RigidBodyState& state) {
  const Member* member = find(rigid_body);
  if (const PartOwner* owner = part_owners.find(rigid_body))
    return {owner->member->id, rigid_body, BodyKind::part, owner->member->user_data};
  if (member == nullptr) return scenery.party_of(rigid_body, state);
  return member->party(state.kind);
}

void World::State::warn(const Member& member, const Error& error) const {
  if (!options.log) return;
  options.log(error_of("body ", member.body.stable_id(), ": ", error.message).message);
}

World::World(Owned<State> state) : state_(std::move(state)) {}
World::World(Physics& physics) : World(create(physics, {}).value()) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Result<World> World::create(Physics& physics, WorldOptions options) {
  if (auto checked = validate(options.settings); !checked) return checked.error();
  Memory memory = options.memory;
  if (memory == nullptr) return Error{"memory is null; allowed: a memory resource"};
  Result<Atlas> atlas = Atlas::create(options.settings.atlas, memory);
  if (!atlas) return atlas.error();
  Result<Feedback> feedback = feedback_for(physics, options);
  if (!feedback) return feedback.error();
  return World(make_owned<State>(memory, physics, std::move(options), std::move(atlas).value(),
                                 std::move(feedback).value()));
}

Result<BodyId> World::add_body(const BodyEntry& settings) {
  State& world = *state_;
  if (auto checked = check_mass(settings.mass); !checked) return checked.error();
  if (!world.physics.state(settings.rigid_body)) return error_of("the rigid body does not exist");
  if (world.find(settings.rigid_body) != nullptr) {
    return error_of("the rigid body already belongs to a body of this world");
  }
  if (world.by_stable_id.contains(settings.stable_id)) {
    return error_of("the stable id ", settings.stable_id, " is in use");
  }
  Result<BodyDefinition> definition = definition_for(world, settings);
  if (!definition) return definition.error();
  if (auto fits = check_fits(definition->profile(), world.options.settings.atlas); !fits) {
    return fits.error();
  }
  // The feedback may hold the body's one watch.
  world.feedback.forget(settings.rigid_body);
  if (auto watched = world.physics.watch(settings.rigid_body, BodyKind::vehicle); !watched)
    return watched.error();

  std::uint64_t stable_id = settings.stable_id;
  while (stable_id == 0 || world.by_stable_id.contains(stable_id))
    stable_id = world.next_stable_id++;
  if (world.free_places.empty()) {
    world.free_places.push_back(static_cast<std::uint32_t>(world.places.size()));
    world.places.emplace_back();
  }
  const std::uint32_t index = world.free_places.back();
  world.free_places.pop_back();
  State::Place& place = world.places[index];
  const BodyId id{std::uint64_t{place.generation} << 32U | index};
  Memory memory = world.options.memory;
  const std::size_t wheel_count = definition->description().wheels.size();
  if (!definition->description().panes.empty()) world.scenery.debris.warm_up();
  Body body(std::move(definition).value(), {stable_id, memory, world.options.seed});
  Member& member = place.member.emplace(id, settings, std::move(body), memory);
  reserve_for_driving(world, member, wheel_count);
  observe_member(world, member);
  world.by_rigid_body.set(settings.rigid_body, &member);
  world.by_stable_id[stable_id] = id;
  if (world.replication) world.replication->added(member);
  return id;
}

bool World::remove_body(BodyId id) {
  State& world = *state_;
  Member* member = world.find(id);
  if (member == nullptr) return false;
  if (world.replication) world.replication->removed(*member);
  world.stop_loops(*member);
  world.reserved_wheels -= member->reserved_wheels;
  drop_parts(world, *member);
  world.feedback.forget(member->rigid_body);
  world.physics.unwatch(member->rigid_body);
  world.atlas.release(id.value);
  world.by_rigid_body.erase(member->rigid_body);
  world.by_stable_id.erase(member->body.stable_id());
  std::erase(world.rebuilding, member);

  const auto index = static_cast<std::uint32_t>(id.value);
  world.places[index].member.reset();
  ++world.places[index].generation;
  world.free_places.push_back(index);
  return true;
}

const Body* World::body(BodyId id) const {
  const Member* member = state_->find(id);
  return member == nullptr ? nullptr : &member->body;
}

CollisionStatus World::collision(BodyId id) const {
  const Member* member = state_->find(id);
  if (member == nullptr) return {};
  const bool unseen = member->followed_revision != member->shape_revision();
  if (!member->blocks) return {{}, 0.0F, unseen};
  const CollisionBlocks& blocks = *member->blocks;
  return {blocks.blocks(), blocks.error(), unseen || blocks.urgency() > 0.0F};
}

std::uint64_t World::state_hash() const {
  // A sum, because peers may hold their bodies in different orders.
  std::uint64_t sum = state_->scenery.hash();
  state_->for_each_member([&](const Member& member) {
    Hash hash;
    hash.add(member.body.stable_id());
    hash.add(member.body.hash());
    hash.add(shared_dirt_hash(member.body) + hash_of_rests(member));
    sum += hash.value();
  });
  return sum;
}

}  // namespace crumple
