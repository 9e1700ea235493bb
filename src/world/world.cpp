// A world's members and its step. The damage that a game does itself is in world_damage.cpp.

#include <chrono>

#include "base/hash.h"
#include "base/inside.h"
#include "base/message.h"
#include "body/image.h"
#include "crumple/settings.h"
#include "world/crushes.h"
#include "world/world_state.h"

namespace crumple {
namespace {

Result<BodyDefinition> definition_for(const World::State& world, const BodySettings& settings) {
  if (settings.definition) return *settings.definition;
  Result<std::vector<CollisionShape>> shapes = world.physics.shapes(settings.rigid_body);
  // With bounds of its own, a body of any shape can dent; only its collision cannot follow.
  if (!shapes && !settings.profile.bounds) return shapes.error();
  return BodyDefinition::create(
      {settings.profile, shapes ? std::move(shapes).value() : std::vector<CollisionShape>{}},
      world.options.memory);
}

template <typename Use>
void for_each_lost_part(World::State& world, const Use& use) {
  world.for_each_member([&](const Member& member) {
    for (const LoosePart& part : member.loose) {
      if (const Body* lost = member.body.lost_part(part.index()))
        use(atlas_key_of(member.id, part.index()), *lost);
    }
  });
}

/// Frees a lost part's slot for a vehicle. False if no part has one.
bool evict_part(World::State& world) {
  const int before = world.atlas.slots_in_use();
  for_each_lost_part(world, [&](std::uint64_t key, const Body& /*lost*/) {
    if (world.atlas.slots_in_use() == before) world.atlas.release(key);
  });
  return world.atlas.slots_in_use() < before;
}

class Stopwatch {
 public:
  /// Seconds since the last lap.
  float lap() {
    const Clock::time_point start = std::exchange(last_, Clock::now());
    return std::chrono::duration<float>(last_ - start).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point last_ = Clock::now();
};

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
      retired_surfaces(options.memory),
      wheel_scratch(options.memory),
      spare_grids(options.memory),
      atlas(std::move(slots)),
      coming(options.memory),
      published(options.memory),
      part_owners(options.memory),
      denting(options.memory),
      surroundings{
          physics,      options, time, step, counters, coming.scenery, coming.scenery_commands,
          coming.debris},
      scenery(surroundings),
      feedback(std::move(player)) {
  physics.set_rules(this);
  index_surfaces(*this);
}

World::State::~State() {
  for_each_member([&](Member& member) {
    drop_parts(*this, member);
    physics.unwatch(member.rigid_body);
  });
  physics.set_rules(nullptr);
  physics.set_yielding({});
}

Member* World::State::find(BodyId id) {
  const std::size_t index = id.value & 0xffffffffU;
  if (index >= places.size()) return nullptr;
  std::optional<Member>& member = places[index].member;
  return member && member->id == id ? &*member : nullptr;
}

Member* World::State::find(RigidBodyId rigid_body) {
  const auto found = by_rigid_body.find(rigid_body.value);
  return found == by_rigid_body.end() ? nullptr : find(found->second);
}

Party World::State::party_of(RigidBodyId rigid_body, const RigidBodyState& state) {
  const Member* member = find(rigid_body);
  if (const auto owner = part_owners.find(rigid_body.value); owner != part_owners.end())
    return {owner->second.member->id, rigid_body, BodyKind::part, owner->second.member->user_data};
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
  Result<Atlas> atlas = Atlas::create(options.settings.atlas, memory);
  if (!atlas) return atlas.error();
  Result<Feedback> feedback = feedback_for(physics, options);
  if (!feedback) return feedback.error();
  return World(make_owned<State>(memory, physics, std::move(options), std::move(atlas).value(),
                                 std::move(feedback).value()));
}

Result<BodyId> World::add_body(const BodySettings& settings) {
  State& world = *state_;
  if (!(settings.mass > 0.0F && settings.mass <= 1e9F)) {
    return error_of("the mass is ", settings.mass, "; allowed: over 0, up to 1e9 kg");
  }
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
  if (!definition->description().glass.empty()) world.scenery.debris.warm_up();
  Body body(std::move(definition).value(), {stable_id, memory, world.options.seed});
  Member& member = place.member.emplace(id, settings, std::move(body), memory);
  reserve_for_driving(world, member, wheel_count);
  observe_member(world, member);
  world.by_rigid_body[settings.rigid_body.value] = id;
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
  world.by_rigid_body.erase(member->rigid_body.value);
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

void World::before_step(float seconds, StepKind kind) {
  State& world = *state_;
  world.is_resimulating = kind == StepKind::resimulation;
  world.step = std::isfinite(seconds) ? std::max(seconds, 0.0F) : 0.0F;
  Stopwatch watch;
  prepare_parts(world);
  world.times_before.parts = watch.lap();
  prepare_scenery(world);
  world.times_before.scenery = watch.lap();
  // A step that is taken again cannot fold metal again, so all is solid in it.
  if (world.is_resimulating) {
    world.physics.set_yielding({});
  } else {
    prepare_crushes(world);
  }
  world.times_before.dents = watch.lap();
  world.physics.before_step(world.step);
  world.times_before.paint = watch.lap();
}

void World::after_step() {
  State& world = *state_;
  const WorldTimes before = std::exchange(world.times_before, {});
  Stopwatch watch;
  const std::span<const Contact> contacts = world.physics.after_step();
  if (world.is_resimulating) {
    world.step = 0.0F;
    return;
  }
  world.counters.contacts += contacts.size();
  world.times.paint = before.paint + watch.lap();
  // Scenery that gives way changes its hitter's velocity, and only then is it known to be no hit.
  sample_hits(world, contacts);
  world.times.feedback = watch.lap();
  world.scenery.debris.after_step(contacts);
  world.times.debris = watch.lap();
  const std::span<const Contact> denting = with_crush_slides(world, hit_scenery(world, contacts));
  world.times.scenery = before.scenery + watch.lap();
  world.feedback.judge(denting, world.step);
  world.times.feedback += watch.lap();
  // Slides come first, because they met the body as it was before this step's dents.
  judge_slides(world, denting);
  world.times.paint += watch.lap();
  judge_contacts(world, denting);
  run_crushes(world);
  world.times.dents = before.dents + watch.lap();
  judge_fittings(world, denting);
  world.times.parts = before.parts + watch.lap();
  follow_dents(world);
  world.times.collision = watch.lap();
  track_wheels(world);
  world.times.wheels = watch.lap();
  update_dirt(world);
  world.times.dirt = watch.lap();
  play_impacts(world);
  world.times.feedback += watch.lap();
  world.time += static_cast<double>(std::exchange(world.step, 0.0F));

  if (world.replication) world.replication->finish_step();
  std::swap(world.published, world.coming);
  world.coming.clear();
  world.coming.reserve_for_wheels(world.reserved_wheels);
  world.retired_surfaces.clear();
}

Events World::events() const {
  if (state_->is_resimulating) return {};
  const EventQueue& queue = state_->published;
  return {queue.dents,
          queue.sensors,
          queue.wheel_surfaces,
          queue.rolling,
          queue.commands,
          queue.parts,
          queue.glass,
          queue.scenery,
          queue.debris,
          queue.scenery_commands,
          state_->feedback.events(),
          queue.crush_samples};
}

const Atlas& World::update_atlas() {
  State& world = *state_;
  Stopwatch watch;
  world.atlas.begin_frame();
  world.for_each_member([&](Member& member) {
    Result<void> updated = world.atlas.update(member.id.value, member.body);
    if (!updated && evict_part(world)) updated = world.atlas.update(member.id.value, member.body);
    if (!updated && !member.refused_by_atlas) {
      ++world.counters.atlas_refusals;
      world.warn(member, updated.error());
    }
    member.refused_by_atlas = !updated;
  });
  // One that gets no slot is drawn through its vehicle's.
  for_each_lost_part(world, [&](std::uint64_t key, const Body& lost) {
    static_cast<void>(world.atlas.update(key, lost));
  });
  world.counters.atlas_uploads += world.atlas.uploads().size();
  world.times.atlas = watch.lap();
  return world.atlas;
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

const WorldCounters& World::counters() const { return state_->counters; }
const WorldTimes& World::times() const { return state_->times; }

}  // namespace crumple
