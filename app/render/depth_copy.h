#pragma once

#include "render/gl_objects.h"

namespace crumple::app {

/// A texture of a picture's depths, for shaders that draw on into that picture.
class DepthCopy {
 public:
  /// From the framebuffer that is bound for drawing, which has this size and is left bound. Like a
  /// `Canvas`, it must have 24 bits of depth and no stencil.
  void take(int width, int height);
  GLuint texture() const { return depths_; }

 private:
  GlName depths_ = GlName::texture();
  GlName framebuffer_ = GlName::framebuffer();
  int width_ = 0;
  int height_ = 0;
};

}  // namespace crumple::app
