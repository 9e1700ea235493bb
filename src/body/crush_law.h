#pragma once

#include "crumple/body_definition.h"
#include "crumple/commands.h"

namespace crumple {

/// How a body resists under `CrushModel::force`. Forces are in N for each kg of the body, with its
/// whole width engaged, at stiffness 1.
struct CrushLaw {
  /// Metal that would be stiffer springs at this, in N/kg for each m, which bounds the sub-steps.
  static constexpr float stiffest_spring = 1e5F;

  /// `damage_scale` is over 0.
  CrushLaw(const BodyDefinition& definition, float damage_scale);

  float strength;   ///< The force at which untouched metal yields.
  float hardening;  ///< The force that each m of lasting crush adds to `strength`.
  float spring;     ///< The force for each m of crush that will spring back.
  float bounce;     ///< The share of its force that metal keeps as it springs back.
  float grip;       ///< Multiplies the friction of the contact.
  float width;      ///< m.
};

struct CrushRoom {
  float travel;   ///< m further that skin can be pushed.
  float lasting;  ///< m of `travel` that can remain as a dent.
  float shared;   ///< m further that this side and the far side can be pushed together.
};

/// How much further skin can be pushed along the unit direction `push`. It has already `moved`, and
/// the far side of the body has come `opposed` m towards it.
CrushRoom crush_room(const BodyDefinition& definition, Vec3 push, Vec3 moved, float opposed);

/// The depth of the press that takes skin `depth` m beyond the `earlier` m that it has gone. Near
/// `max_displacement` the outer nodes stop short, and the inner ones must make up for them.
float press_depth(const BodyDefinition& definition, Vec3 push, float earlier, float depth);

/// The most `depth`, in m, that a world gives a dent of this speed, place and direction, under
/// either crush model. It never falls as the speed rises.
CRUMPLE_API float deepest_dent(const BodyDefinition& definition, const DentAction& dent,
                               float damage_scale);

}  // namespace crumple
