#pragma once
/// What a game can do to a body. Everything is in body space, on the body as it is dented now.

#include <array>
#include <optional>

#include "crumple/geometry.h"

namespace crumple {

/// The face of whatever presses into a body: a flat rectangle around the hit's point that falls
/// away beyond each of its four edges. The default is an endless wall.
struct ContactFace {
  /// m: the distance of an edge that lies beyond any lattice.
  static constexpr float endless = 60.0F;
  static constexpr float sheer = 8.0F;  ///< The slope at which a face simply ends.

  struct Edge {
    float distance = endless;  ///< m from the hit's point.
    float slope = sheer;       ///< m that the face recedes per m beyond the edge.
  };

  Vec3 tangent{0.0F};  ///< A direction in the face, in body space. Zero picks a level direction.
  /// Towards +tangent, -tangent, +bitangent and -bitangent, where
  /// bitangent = cross(direction of the push, tangent).
  std::array<Edge, 4> edges{};

  static ContactFace wall() { return {}; }

  /// A cylinder along `axis`. Its middle half counts as flat.
  static ContactFace pole(float radius, Vec3 axis = {0, 1, 0}) {
    return {axis, {Edge{}, Edge{}, Edge{radius * 0.5F, sheer}, Edge{radius * 0.5F, sheer}}};
  }

  /// A corner whose ridge runs along `axis`. A slope of 1 is a right angle.
  static ContactFace wedge(float slope = 1.0F, Vec3 axis = {0, 1, 0}) {
    return {axis, {Edge{}, Edge{}, Edge{0.0F, slope}, Edge{0.0F, slope}}};
  }
};

/// One blow: a press if it has a face, else a point hit.
struct Hit {
  Vec3 point{0.0F};      ///< Where the blow first touches the body's surface, in m.
  Vec3 direction{0.0F};  ///< Of the push, into the body. Any length but zero.
  float speed = 0.0F;    ///< Δv in m/s.
  /// m/s at which the other body slides over the surface. It drags the metal of a point hit
  /// sideways.
  Vec3 slide{0.0F};
  /// The shape that presses into the body. Unset for a point hit.
  std::optional<ContactFace> face{};
};

/// Something sliding over the paint for a time.
struct Scrape {
  Vec3 point{0.0F};      ///< The middle of the patch in contact, half-way through the slide, in m.
  Vec3 slide{0.0F};      ///< m/s at which the other thing slides over the surface.
  float seconds = 0.0F;  ///< How long the slide lasts.
  Vec3 reach{0.0F};      ///< Half the patch's size along each axis, in m. Zero is a point.
  /// m that the patch moves over the body. A key dragged along a door moves its patch; a guard rail
  /// stays on one patch.
  Vec3 travel{0.0F};
};

/// A crusher's plate. All that lies behind it is flattened onto it.
struct CrushPlane {
  Vec3 point{0.0F};      ///< Any point of the plate, in m.
  Vec3 direction{0.0F};  ///< Of the push. Any length but zero.
};

/// An explosion. Its Δv falls linearly from `speed` at the centre to nothing at `radius`.
struct RadialHit {
  Vec3 centre{0.0F};    ///< m.
  float radius = 0.0F;  ///< m.
  float speed = 0.0F;   ///< Δv at the centre, in m/s.
};

/// Repairs dents and paint, and leaves dirt. With a `share` of 1 it also puts back each part whose
/// pivot is within `radius`, and each pane whose cracks start there. `Repair{}` restores the
/// undamaged state exactly.
struct Repair {
  float share = 1.0F;   ///< Of the damage to take out, 0 to 1.
  Vec3 centre{0.0F};    ///< m, on the undented body.
  float radius = 0.0F;  ///< m. Zero repairs the whole body.
};

}  // namespace crumple
