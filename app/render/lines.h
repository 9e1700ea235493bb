#pragma once

#include "crumple/debug_draw.h"
#include "render/gl_objects.h"

namespace crumple::app {

/// Draws debug lines over a finished scene: in full where they are in sight, and faintly where not.
class LineRenderer {
 public:
  LineRenderer();
  void draw(std::span<const DebugLine> lines, const glm::mat4& to_clip) const;

 private:
  Program program_;
  GlName array_ = GlName::vertex_array();
  GlName points_ = GlName::buffer();
  GlName colours_ = GlName::buffer();
};

}  // namespace crumple::app
