#pragma once

#include "body/inside.h"
#include "crumple/world.h"

namespace crumple {

/// One body of a world: who it is, and its damage. Each system keeps the rest of its state.
struct WorldBody {
  /// Its index in the body table, and in each system's records.
  std::uint32_t slot() const { return static_cast<std::uint32_t>(id.value); }
  std::uint64_t stable_id() const { return damage.stable_id(); }
  const BodyDefinition& definition() const { return damage.definition(); }
  const BodyDescription& description() const { return definition().description(); }
  const Profile& profile() const { return definition().profile(); }
  const Lattice& lattice() const { return Inside::lattice(damage); }
  /// Whether contacts can dent or scrape the body at all.
  bool takes_damage() const { return profile().dents && damage.damage_scale() > 0.0F; }
  /// m from one corner of its lattice to the opposite one.
  float diagonal() const { return glm::length(definition().lattice_bounds().size()); }
  Party party(BodyKind kind) const { return {id, rigid_body, kind, user_data}; }
  /// Grows whenever its collision may have to change.
  std::uint64_t shape_revision() const { return damage.revision() + damage.fittings_revision(); }
  /// kg: the engine's, or else `mass`.
  float mass_in(const RigidBodyState& state) const {
    return state.inverse_mass > 0.0F ? 1.0F / state.inverse_mass : mass;
  }
  /// Returns the state as the body's owner has it. A body that the engine cannot move gets `mass`,
  /// the inertia of a solid box, and the velocity of `true_motion`.
  RigidBodyState true_state(RigidBodyState state) const;

  BodyId id;
  RigidBodyId rigid_body;
  std::uint64_t user_data;
  Body damage;
  float mass;               ///< kg, while the engine has none for it.
  bool is_remote = false;   ///< Another peer owns it, so this is a copy.
  bool is_retuned = false;  ///< Its definition is not the one that it was added with.
  std::optional<TrueMotion> true_motion{};
};

}  // namespace crumple
