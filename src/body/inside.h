#pragma once

#include "crumple/body.h"

namespace crumple {

/// What the core's modules read of one another's public classes, and a game may not.
struct Inside {
  static const DefinitionData& data(const BodyDefinition& definition) { return definition.data(); }
  /// That of the body which a part becomes when it is lost: a crop of this one's lattice.
  static const BodyDefinition& cropped_to(const BodyDefinition& definition, std::size_t part) {
    return definition.cropped_to(part);
  }

  static const Lattice& lattice(const Body& body) { return body.lattice(); }
  static const Paint& paint(const Body& body) { return body.paint(); }
  static const DirtGrid& dirt(const Body& body) { return body.dirt(); }
  static DirtGrid& dirt(Body& body) { return body.dirt(); }
  /// `profile.hinged_parts` and `profile.dented_part_collision`, as they were when it was made.
  static bool has_hinged_parts(const Body& body) { return body.has_hinged_parts(); }
  static bool has_dented_part_collision(const Body& body) {
    return body.has_dented_part_collision();
  }

  /// The `Scenery` or `Network` through which a game reaches this state.
  template <typename Face>
  static Face face_of(typename Face::State& state) {
    return Face(state);
  }
};

}  // namespace crumple
