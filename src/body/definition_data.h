#pragma once

#include "body/skin.h"
#include "crumple/body_definition.h"

namespace crumple {

struct DefinitionData {
  BodyDescription description;
  Grid grid;
  /// One for each shape of the collision. A sphere's or capsule's is empty.
  std::pmr::vector<Skin> skins;
};

}  // namespace crumple
