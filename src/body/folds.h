#pragma once

#include "crumple/geometry.h"

namespace crumple {

/// The pattern that squeezed metal folds into: curved facets that meet at sharp ridges.
struct Fold {
  float height;   ///< From -1 to 1.
  Vec3 gradient;  ///< Per metre.
};

/// At a point of the undented body. `crumple_fold` in the shader includes must match it.
Fold fold_at(Vec3 point);

}  // namespace crumple
