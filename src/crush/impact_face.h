#pragma once
/// Feels out what a body has run into.

#include "crush/solver.h"

namespace crumple {

/// The direction in which metal folds. In a nearly square hit this is the direction of approach,
/// since the engine's normal is that of whichever small facet touched first.
Vec3 fold_direction(const Patch& patch);

/// The face of a rigid body at a patch, out to `reach` m. A flat face keeps its normal. Static
/// bodies that stand flush with the face are part of it, and are added to `flush`.
ImpactFace measure_impact_face(const Physics& physics, Patch patch, const RigidBodyState& other,
                               float reach, std::pmr::vector<RigidBodyId>& flush);

/// `impact.face`, with each edge moved on across the static bodies that stand flush with the face,
/// so that a barrier of many blocks is one face. The edges go up to `reach` m from `around`, which
/// is in the space of `other`, the body at `pose` that has the face. The rest are added to `flush`.
ContactFace widened_face(const Physics& physics, RigidBodyId own, RigidBodyId other,
                         const Pose& pose, const ImpactFace& impact, Vec3 around, float reach,
                         std::pmr::vector<RigidBodyId>& flush);

/// `measure_face`, widened across the static bodies that stand flush with the face.
ContactFace measure_whole_face(const Physics& physics, const Patch& patch, const Pose& own,
                               const RigidBodyState& other, float reach, Memory memory);

/// The impact face, turned to lie in the surface at the point `at` of the face's space, if a long
/// face bends there.
ImpactFace bent_impact_face(const Physics& physics, RigidBodyId own, const Pose& pose,
                            ImpactFace impact, Vec3 at);

/// What the engine must leave to the solver, whose impact face is at `pose`.
YieldingPair yielding_pair_of(RigidBodyId own, RigidBodyId other, const CrushSolver& solver,
                              const Pose& pose);

/// Whether the other body has something static right behind it.
bool stands_against_the_world(const Physics& physics, const Patch& patch,
                              const RigidBodyState& other);

/// Whether the other body's face lies wholly on or behind a solver's impact face. `impact` is the
/// pose of the body that has the impact face.
bool is_hidden_by(const CrushSolver& solver, const Pose& impact, const Physics& physics,
                  const Patch& patch, const Pose& other);

bool is_at_a_standstill(const RigidBodyState& state);

}  // namespace crumple
