#pragma once

#include <vector>

#include "render/depth_copy.h"

namespace crumple::app {

class Particles;

/// Draws particles as sprites, the furthest first, in one call. It needs a current OpenGL context.
class ParticleSprites {
 public:
  /// `lighting` is the renderer's shader source for light and film. `is_fast` makes puffs plainer
  /// and fewer.
  ParticleSprites(std::string_view lighting, bool is_fast);

  /// For the caller to use, and give its `to_clip`, its eye and its lights.
  const Program& program() const { return program_; }
  /// With that program in use, and blending and depths set for premultiplied, see-through things.
  /// The framebuffer is a `Canvas` of this size.
  void draw(const Particles& particles, const glm::mat4& to_clip, int width, int height);

 private:
  /// The vertex shader's inputs.
  struct Sprite {
    glm::vec4 centre_and_size;
    glm::vec4 trail_and_shape;
    glm::vec4 colour_and_opacity;
    glm::vec4 age_angle_seed_rest;
  };
  struct Ranked {
    float depth;
    std::uint32_t particle;
  };

  /// `pixel` is the metres that one pixel spans a metre from the eye.
  void gather(const Particles& particles, const glm::mat4& to_clip, float pixel);

  bool is_fast_;
  bool has_drawn_ = false;
  Program program_;
  GlName array_ = GlName::vertex_array();
  GlName buffer_ = GlName::buffer();
  DepthCopy depths_;
  std::vector<Ranked> ranked_;
  std::vector<Sprite> sprites_;
};

}  // namespace crumple::app
