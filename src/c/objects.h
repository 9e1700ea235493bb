#pragma once
/// What stands behind the handles of definitions, bodies, atlases and worlds.

#include <mutex>
#include <unordered_map>

#include "crumple/collision_blocks.h"
#include "crumple/dent_field.h"
#include "crumple/world.h"
#include "table_physics.h"

namespace crumple::c {

struct DefinitionObject final : Object {
  static constexpr Kind kind = Kind::definition;
  explicit DefinitionObject(BodyDefinition given) : definition(std::move(given)) {}

  const BodyDefinition definition;
};

Result<crumple_definition> create_definition(BodyDescription description);

struct WorldObject final : Object {
  static constexpr Kind kind = Kind::world;
  explicit WorldObject(const crumple_physics& given) : physics(physics_of(given, table)) {}

  /// 0 for none. The handle of a removed body is kept while events may still name it.
  crumple_body handle_of(BodyId id) const {
    const auto found = bodies.find(id.value);
    return found == bodies.end() ? 0 : found->second;
  }
  crumple_party party_of(const Party& party) const {
    return {handle_of(party.body), party.rigid_body.value, party.user_data, u32(party.kind)};
  }

  TableState table;
  std::unique_ptr<Physics> physics;
  std::unique_ptr<World> world;
  std::unordered_map<std::uint64_t, crumple_body> bodies;
  /// The bodies removed since the last step, and those removed in the step before.
  std::array<std::vector<BodyId>, 2> departed;
  bool is_resimulating = false;
  crumple_atlas atlas = 0;
  std::span<const Message> messages;
  crumple_cryptography cryptography{};
  std::vector<WheelContact> wheels;
  std::vector<Vec3> centres;
  std::vector<SceneryStatus> nearby;
  Texts texts;
  Bytes saved;
  Bytes loaded;
  std::vector<LoadLoss> losses;
  DebugDrawing drawing;
};

struct BodyObject final : Object {
  static constexpr Kind kind = Kind::body;
  explicit BodyObject(Body body) : alone(std::make_unique<Body>(std::move(body))) {}
  BodyObject(WorldObject& owner, BodyId given) : home(&owner), world(owner.world.get()), id(given) {
    guard = home;
  }

  const Body& body() const { return world != nullptr ? *world->body(id) : *alone; }
  const BodyDescription& description() const { return body().definition().description(); }

  /// Either this is set, or the next three are.
  std::unique_ptr<Body> alone;
  WorldObject* home = nullptr;
  World* world = nullptr;
  BodyId id;

  std::optional<Command> command;
  std::unique_ptr<CollisionBlocks> blocks;
  Bytes saved;
  std::vector<LoadLoss> losses;
  DebugDrawing drawing;
  /// Several threads may deform this body's meshes at once. The first of them updates the field.
  mutable DentField field;
  mutable std::mutex field_mutex;
};

/// Each claims a body for a change. The first refuses one that is in a world, and the second one
/// that is not.
BodyObject* body_alone(Call& call, crumple_body handle);
BodyObject* body_in_world(Call& call, crumple_body handle);

inline World* world_in(Call& call, crumple_world handle) {
  auto* object = call.change<WorldObject>(handle);
  return object != nullptr ? object->world.get() : nullptr;
}

inline Scenery* scenery_in(Call& call, crumple_world handle) {
  World* world = world_in(call, handle);
  return world != nullptr ? &world->scenery() : nullptr;
}

using WorldCall = CallOn<world_in>;
using SceneryCall = CallOn<scenery_in>;
using LoneBodyCall = CallOn<body_alone>;
using WorldBodyCall = CallOn<body_in_world>;

/// The whole body of a C function that lists a world's records. `items(world)` gives a range, and
/// `convert(object, item)` one record.
template <typename Record, typename Items, typename Convert>
crumple_status list_of_world(const char* function, crumple_world world, Record* records,
                             std::uint32_t capacity, std::uint32_t* count, const Items& items,
                             const Convert& convert) {
  Changing<WorldObject> call(function, world);
  return call.list(
      records, capacity, count, "the array",
      [&](WorldObject& object) { return std::invoke(items, *object.world); },
      [&](const auto& item) { return convert(call.subject(), item); });
}

/// For `list_of_world`: one of the lists of a world's events.
template <typename Event>
auto events_in(std::span<const Event> Events::* list) {
  return [list](const World& world) { return world.events().*list; };
}

}  // namespace crumple::c
