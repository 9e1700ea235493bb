#pragma once

#include "shape.h"

namespace crumple::content::sedan {

/// In the order of the model's materials.
enum class Finish {
  paint,
  glass,
  gloss_black,
  plastic,
  chassis,
  chrome,
  alloy,
  steel,
  rubber,
  lamp_white,
  lamp_red,
  lamp_dark_red,
  lamp_amber,
  plate,
  leather,
  cloth,
};

/// Collects meshes by node and finish.
class Assembly {
 public:
  Assembly();

  /// Adds a mesh as it is.
  void add(const std::string& node, Finish finish, const Mesh& mesh);
  /// Adds a mesh of the left half, and its mirror image. A node whose name ends in `_` becomes two,
  /// one ending in `_left` and one in `_right`.
  void add_both(const std::string& node, Finish finish, const Mesh& left);

  authoring::Model finish() && { return std::move(model_); }

 private:
  authoring::Model model_;
};

void add_panels(Assembly& car);
void add_trim(Assembly& car);
void add_wheels(Assembly& car);
void add_interior(Assembly& car);
void add_engine_bay(Assembly& car);

}  // namespace crumple::content::sedan
