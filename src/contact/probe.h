#pragma once
/// Feels out the two surfaces of a patch with rays, which works for any shape in any engine.

#include "contact/patch.h"
#include "crumple/hit.h"

namespace crumple {

/// The point of a body's surface that a contact touched, in its own space. `pose` is its pose now.
Vec3 touched_point(const Physics& physics, const Contact::Side& side, const Pose& pose);

/// Whether a side's point lies on its body's surface, to within about a centimetre.
bool is_on_surface(const Physics& physics, const Contact::Side& side);

/// The other body's face at a patch, out to `reach` m, in the space of the body that it pushes.
ContactFace measure_face(const Physics& physics, const Patch& patch, const Pose& own,
                         const Pose& other, float reach);

}  // namespace crumple
