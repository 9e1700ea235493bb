#pragma once

#include "body/skin.h"
#include "crumple/body_definition.h"

namespace crumple {

/// A shape that the body's collision may have.
struct CollisionSource {
  CollisionShape shape;
  Skin skin;  ///< A sphere's or capsule's is empty.
  /// The part that the shape depends on, if any. The shape is used while that part is latched, or
  /// with `is_remains` while it is not.
  std::optional<std::size_t> part{};
  bool is_remains = false;
};

struct DefinitionData {
  BodyDescription description;
  Grid grid;
  /// The description's collision, then each part's remains.
  std::pmr::vector<CollisionSource> sources{};
  std::pmr::vector<BodyDefinition> crops{};  ///< For each part, the body that it becomes when lost.
  Box part_bounds{};  ///< In a crop: the box around all that left with the part.
};

/// m. Commands hold points within 32 m of the origin.
inline constexpr float furthest_point = 30.0F;
/// The most parts, panes, and points of a pane, and the most bytes in a part's or a pane's name.
inline constexpr std::size_t most_fittings = 64;
inline constexpr std::size_t longest_fitting_name = 4096;

Result<void> check_description(const BodyDescription& description);

}  // namespace crumple
