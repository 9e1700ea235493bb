#pragma once
/// Feels out the two surfaces of a patch with rays, which works for any shape in any engine.

#include "contact/patch.h"
#include "crumple/hit.h"

namespace crumple {

/// The point of a body's surface that a contact touched, in its own space. `pose` is its pose now.
Vec3 touched_point(const Physics& physics, const Contact::Side& side, const Pose& pose);

/// Whether a body's surface is as near to `middle` as it is to `touching`, along the push.
bool is_level_between(const Physics& physics, const Contact::Side& touching,
                      const Contact::Side& middle);

/// The other body's face at a patch, out to `reach` m, in the space of the body that it pushes.
ContactFace measure_face(const Physics& physics, const Patch& patch, const Pose& own,
                         const Pose& other, float reach);

/// The material within `reach` m of a point that a surface pushes along `normal`.
MaterialId material_at(const Physics& physics, WorldPoint point, Vec3 normal, float reach,
                       KindMask kinds, RigidBodyId ignored = {});

}  // namespace crumple
