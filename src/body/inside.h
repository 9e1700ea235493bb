#pragma once

#include "crumple/body.h"

namespace crumple {

struct BodyState;

/// Opens the public classes for the core's own modules. Call it once, where a public object comes
/// in, and pass on the data, lattice or state that the rest of the code needs.
struct Inside {
  static const DefinitionData& data(const BodyDefinition& definition) { return definition.data(); }
  static const BodyState& state(const Body& body);
  static const Lattice& lattice(const Body& body) { return body.lattice(); }
  static const DirtGrid& dirt(const Body& body) { return body.dirt(); }
  static DirtGrid& dirt(Body& body) { return body.dirt(); }
  /// `profile.hinged_parts` and `profile.dented_part_collision`, as they were when it was made.
  static bool has_hinged_parts(const Body& body) { return body.has_hinged_parts(); }
  static bool has_dented_part_collision(const Body& body) {
    return body.has_dented_part_collision();
  }
  /// The bits of `SlotConstants::contents`. A body with none needs no slot in an atlas.
  static int atlas_contents(const Body& body);

  /// The `Scenery` or `Network` through which a game reaches this state.
  template <typename Face>
  static Face face_of(typename Face::State& state) {
    return Face(state);
  }
};

}  // namespace crumple
