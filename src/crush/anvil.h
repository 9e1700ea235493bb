#pragma once
/// Feels out what a body has run into.

#include "crush/bed.h"

namespace crumple {

/// The way that metal folds. That is the way it is driven, if it is driven nearly square on: the
/// engine's normal is that of whichever small facet touched first.
Vec3 fold_direction(const Patch& patch);

/// The face of a rigid body at a patch, out to `reach` m. A flat one keeps its normal. Static
/// bodies that stand flush with it are part of it, and are added to `flush`.
Anvil measure_anvil(const Physics& physics, Patch patch, const RigidBodyState& other, float reach,
                    std::pmr::vector<RigidBodyId>& flush);

/// Whether the other body has something static right behind it.
bool stands_against_the_world(const Physics& physics, const Patch& patch,
                              const RigidBodyState& other);

/// Whether the other body's face lies wholly on or behind a bed's anvil, which is at `anvil`.
bool is_hidden_by(const Bed& bed, const Pose& anvil, const Physics& physics, const Patch& patch,
                  const Pose& other);

bool is_at_a_standstill(const RigidBodyState& state);

}  // namespace crumple
