#pragma once

#include "crumple/body_settings.h"
#include "crumple/memory.h"
#include "crumple/parts.h"
#include "crumple/profile.h"
#include "crumple/result.h"

namespace crumple {

/// A wheel's node or bone, in body space.
struct WheelDescription {
  Vec3 centre{0.0F};  ///< m, in body space.
  /// m. 0 means half the height of `mesh`. With neither, no ray is cast under the wheel.
  float radius = 0.0F;
  Box mesh{};  ///< The bounds of the wheel's mesh, in m. Only their height is used.
};

/// What a kind of body is made of.
struct BodyDescription {
  Profile profile{};  ///< How the body dents, wears and gets dirty.
  /// The undented collision: up to 256 convex shapes. May be empty if `profile.bounds` is set; the
  /// collision then does not follow the dents.
  std::vector<CollisionShape> collision{};
  /// In the same order as the wheels of the physics engine's own vehicle. If the engine has no
  /// vehicle for the body, a ray is cast under each wheel.
  std::vector<WheelDescription> wheels{};
  std::vector<PartDescription> parts{};  ///< Doors, lids, bumpers and mirrors: up to 64.
  std::vector<PaneDescription> panes{};  ///< Windows: up to 64.
  BodySettings settings{};               ///< Overrides of the world's settings.
};

struct DefinitionData;

/// All that bodies of one kind share. It is read-only, cheap to copy and safe on any thread.
class CRUMPLE_API BodyDefinition {
 public:
  static Result<BodyDefinition> create(BodyDescription description,
                                       Memory memory = default_memory());

  const BodyDescription& description() const;
  const Profile& profile() const { return description().profile; }

  /// The box that the lattice fills: m, in body space.
  Box lattice_bounds() const;
  /// Nodes along X, Y and Z.
  glm::ivec3 node_counts() const;
  /// The size of one cell, in m.
  Vec3 cell_size() const;

  /// Whether both are copies of one definition.
  bool operator==(const BodyDefinition&) const = default;

 private:
  friend struct Inside;
  const DefinitionData& data() const { return *data_; }
  explicit BodyDefinition(std::shared_ptr<const DefinitionData> data) : data_(std::move(data)) {}
  std::shared_ptr<const DefinitionData> data_;
};

}  // namespace crumple
