#pragma once
/// What stands behind the handles of settings, definitions, bodies and worlds.

#include <cassert>
#include <mutex>
#include <unordered_map>

#include "crumple/collision_blocks.h"
#include "crumple/dent_field.h"
#include "crumple/settings.h"
#include "crumple/world.h"
#include "table_physics.h"

namespace crumple::c {

struct SettingsObject final : Object {
  static constexpr Kind kind = Kind::settings;
  /// In the order of `CRUMPLE_SETTINGS_*`.
  using Value = std::variant<Profile, WorldSettings, Hinge, Glazing, PropProfile, Species,
                             ImpactRow, BodySettings>;
  struct Row {
    Setting setting;
    crumple_setting described;
  };

  explicit SettingsObject(Value given);

  /// Gives one of the settings a new value, or on an error leaves it its old one.
  template <typename T>
  Result<void> replace(T& held, T given) const {
    std::swap(held, given);
    const auto row = std::ranges::find(rows, Setting::Value(&held),
                                       [](const Row& each) { return each.setting.value; });
    assert(row != rows.end());
    Result<void> checked = validate(row->setting);
    if (!checked) held = std::move(given);
    return checked;
  }

  Value value;
  std::vector<Row> rows;  ///< They point into `value`.
  Texts texts;
};

inline constexpr auto new_settings = new_handle<SettingsObject>;

void fail_subject(Call& call, const SettingsObject& found, const SettingsObject::Value& wanted);

/// Null, with a fault, if there is no object or it has another subject.
template <typename T, typename Settings>
auto* value_in(Call& call, Settings* object) {
  auto* value = object != nullptr ? std::get_if<T>(&object->value) : nullptr;
  if (object != nullptr && value == nullptr) fail_subject(call, *object, T{});
  return value;
}

/// A copy, for a handle that must not be null.
template <typename T>
T settings_in(Call& call, crumple_settings handle) {
  T copy{};
  call.borrow<SettingsObject>(handle, [&](const SettingsObject& object) {
    if (const T* value = value_in<T>(call, &object)) copy = *value;
  });
  return copy;
}

template <typename T>
T settings_or_defaults(Call& call, crumple_settings handle) {
  return handle != 0 ? settings_in<T>(call, handle) : T{};
}

struct DefinitionObject final : Object {
  static constexpr Kind kind = Kind::definition;
  explicit DefinitionObject(BodyDefinition given) : definition(std::move(given)) {}

  const BodyDescription& description() const { return definition.description(); }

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

/// Claims a body for a change. Refuses one that is in a world, or else one that is not.
template <bool IsAlone>
BodyObject* checked_body(Call& call, crumple_body handle) {
  auto* object = call.change<BodyObject>(handle);
  if (object == nullptr || (object->world == nullptr) == IsAlone) return object;
  call.fail(CRUMPLE_ERROR_REFUSED, "the body is in ", IsAlone ? "a" : "no",
            " world, and this is only for one that ", IsAlone ? "stands alone" : "is");
  return nullptr;
}

inline World& world_in(WorldObject& object) { return *object.world; }
inline Scenery& scenery_in(WorldObject& object) { return object.world->scenery(); }

using WorldCall = Changing<WorldObject, world_in>;
using SceneryCall = Changing<WorldObject, scenery_in>;
using LoneBodyCall = CallOn<&checked_body<true>>;
using WorldBodyCall = CallOn<&checked_body<false>>;

/// For `WorldCall::list`: one of the lists of a world's events, or of its feedback.
template <typename Event, typename Group>
auto events_in(std::span<const Event> Group::* list) {
  if constexpr (std::is_same_v<Group, FeedbackEvents>) {
    return [list](const World& world) { return world.events().feedback.*list; };
  } else {
    return [list](const World& world) { return world.events().*list; };
  }
}

}  // namespace crumple::c
