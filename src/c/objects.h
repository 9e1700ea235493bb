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

/// Gives `made` the handle of a new definition.
void create_definition(Call& call, BodyDescription description, Output<std::uint64_t>& made);

struct WorldObject final : Object {
  static constexpr Kind kind = Kind::world;
  explicit WorldObject(const crumple_physics& table) : physics(table) {}

  /// 0 for none. That of a body which has left is kept while events may still name it.
  crumple_body handle_of(BodyId id) const {
    const auto found = bodies.find(id.value);
    return found == bodies.end() ? 0 : found->second;
  }
  crumple_party party_of(const Party& party) const {
    return {handle_of(party.body), party.rigid_body.value, party.user_data, u32(party.kind)};
  }

  TablePhysics physics;
  std::unique_ptr<World> world;
  std::unordered_map<std::uint64_t, crumple_body> bodies;
  /// Those that left since the last step, and before it.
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
  /// Of the threads that deform its meshes at once, the first updates it.
  mutable DentField field;
  mutable std::mutex field_mutex;
};

/// Each claims it for a change, and gives null if it is of the other sort.
BodyObject* body_alone(Call& call, crumple_body handle);
BodyObject* body_in_world(Call& call, crumple_body handle);
/// Builds that of a body which stands alone.
CollisionStatus collision_of(BodyObject& object);

inline World* world_in(Call& call, crumple_world handle) {
  auto* object = call.change<WorldObject>(handle);
  return object != nullptr ? object->world.get() : nullptr;
}

/// All of a function that lists a world's records: `list(object, out)`.
template <typename Record, typename List>
crumple_status list_of_world(const char* function, crumple_world world, Record* records,
                             std::uint32_t capacity, std::uint32_t* count, const List& list) {
  Call call(function);
  auto* object = call.change<WorldObject>(world);
  auto out = call.out_all(records, capacity, count, "the array");
  return call.run([&] { list(*object, out); });
}

}  // namespace crumple::c
