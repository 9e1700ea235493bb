#pragma once

#include "crumple/authoring/model.h"
#include "render/gl_objects.h"

namespace crumple::app {

/// Somewhere off the screen to draw.
class Canvas {
 public:
  /// With 0 samples it is not anti-aliased.
  Canvas(int width, int height, int samples);

  int width() const { return width_; }
  int height() const { return height_; }
  void bind() const;
  /// Stretches the picture over the window, and leaves that bound.
  void show(int window_width, int window_height) const;
  authoring::Pixels pixels() const;

 private:
  /// Leaves the finished picture bound for reading.
  void resolve() const;

  int width_;
  int height_;
  GlName drawn_ = GlName::framebuffer();
  std::optional<GlName> resolved_;
  std::vector<GlName> buffers_;
};

/// Of the framebuffer that is bound for reading. Throws `RunFailed` if OpenGL has had an error.
authoring::Pixels read_pixels(int width, int height);

}  // namespace crumple::app
