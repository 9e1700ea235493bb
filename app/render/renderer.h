#pragma once

#include <span>

#include "crumple/atlas.h"
#include "render/gpu_model.h"

namespace crumple::app {

/// One mesh, somewhere.
struct Draw {
  const GpuModel* model = nullptr;
  std::size_t mesh = 0;
  glm::mat4 to_world{1.0F};
  SlotConstants slot{};
  bool casts_shadow = true;
  bool wrinkles = true;
};

struct View {
  Vec3 eye{0.0F};
  Vec3 target{0.0F};
  Vec3 up{0, 1, 0};
  float field = 0.5F;  ///< Radians from the bottom of the picture to its top.
  Vec3 sun{0, 1, 0};   ///< The unit direction towards it.
  float reach = 8.0F;  ///< m around the target within which there are shadows.
};

/// Draws lit, shadowed, anti-aliased scenes. It needs a current OpenGL 3.3 context.
class Renderer {
 public:
  Renderer();

  /// Into the framebuffer that is bound, which has this size. `atlas` is the dents' texture.
  void draw(std::span<const Draw> draws, GLuint atlas, const View& view, int width, int height);
  /// The same, multisampled, into memory.
  authoring::Pixels photograph(std::span<const Draw> draws, GLuint atlas, const View& view,
                               int width, int height);

 private:
  struct ShadowMap {
    explicit ShadowMap(int texels);
    int side;
    GlName depths = GlName::texture();
    GlName framebuffer = GlName::framebuffer();
  };

  const Program& program_for(const Draw& draw);
  void draw_depths(std::span<const Draw> draws, GLuint atlas, const glm::mat4& to_clip,
                   bool for_shadow) const;
  /// Returns the matrix from the world to the map.
  glm::mat4 fill(const ShadowMap& map, std::span<const Draw> draws, GLuint atlas, const View& view,
                 Vec3 light) const;

  /// By their definitions. A pixel pays even for the branches that it does not take.
  std::map<std::string, Program> surfaces_;
  Program depth_;
  Program backdrop_;
  GlName sky_;
  GlName no_vertices_ = GlName::vertex_array();
  ShadowMap sun_shadow_{2048};
  ShadowMap sky_shadow_{112};  ///< From straight above, and coarse, to stand in for occlusion.
};

}  // namespace crumple::app
