#pragma once

#include <span>

#include "crumple/atlas.h"
#include "render/gpu_model.h"
#include "render/particle_sprites.h"

namespace crumple::app {

/// One mesh, somewhere.
struct Draw {
  const GpuModel* model = nullptr;
  std::size_t mesh = 0;
  glm::mat4 to_world{1.0F};  ///< It may hold a uniform scale.
  SlotConstants slot{};
  std::optional<Vec3> coat_point{};  ///< Where all its dirt is read, in place of each vertex.
  std::optional<Vec3> colour{};      ///< In place of its material's.
  /// From 0 for what lies flat on the ground, where a higher layer covers a lower one. It cannot
  /// be cut out.
  int ground_layer = -1;
  bool casts_shadow = true;
  bool wrinkles = true;
  bool is_painted = false;
  /// If there are any, one call a pass draws those in sight, and `to_world` is not read.
  std::span<const Instance> instances{};
  std::optional<Vec3> crack{};  ///< Where its glass was hit, in the undented mesh's space.
};

struct View {
  Vec3 eye{0.0F};
  Vec3 target{0.0F};
  Vec3 up{0, 1, 0};
  float field = 0.5F;  ///< Radians from the bottom of the picture to its top.
  Vec3 sun{0, 1, 0};   ///< The unit direction towards it.
  float reach = 8.0F;  ///< m around the target within which there are shadows.
  float shift = 0.0F;  ///< Of the target from the middle of the picture: 1 is its right edge.

  /// `aspect` is the picture's width over its height.
  glm::mat4 to_clip(float aspect) const;
};

/// `low` is for software renderers: hard shadows, and cheaper light.
enum class Quality { low, high };

/// Draws lit, shadowed scenes. It needs a current OpenGL 3.3 context.
class Renderer {
 public:
  explicit Renderer(Quality quality = Quality::high);

  /// Into the framebuffer that is bound, which has this size. `atlas` is the atlas's texture.
  /// With particles, it must be a `Canvas`.
  void draw(std::span<const Draw> draws, GLuint atlas, const View& view, int width, int height,
            const Particles* particles = nullptr);
  /// The same, multisampled, into memory.
  authoring::Pixels photograph(std::span<const Draw> draws, GLuint atlas, const View& view,
                               int width, int height, const Particles* particles = nullptr);

 private:
  struct ShadowMap {
    explicit ShadowMap(int texels);
    int side;
    GlName depths = GlName::texture();
    GlName framebuffer = GlName::framebuffer();
  };

  /// What a program is compiled for.
  struct Variant {
    bool depth_only = false;
    bool cut_out = false;
    bool damaged = false;
    bool dirty = false;
    bool cracked = false;
    bool instanced = false;
    bool matt = false;
    bool foliage = false;
    int maps = 0;
    auto operator<=>(const Variant&) const = default;
  };

  Variant variant_for(const Draw& draw, bool depth_only) const;
  const Program& program_for(const Draw& draw, bool depth_only);
  void draw_mesh(const Draw& draw, const Program& program, const glm::mat4& to_clip);
  void draw_depths(std::span<const Draw* const> draws, GLuint atlas, const glm::mat4& to_clip);
  /// Returns the matrix from the world to the map.
  glm::mat4 fill(const ShadowMap& map, std::span<const Draw> draws, GLuint atlas, Vec3 centre,
                 float reach, Vec3 light);
  void draw_backdrop(const View& view, const glm::mat4& to_clip) const;

  Quality quality_;
  /// A pixel pays even for the branches that it does not take.
  std::map<Variant, Program> programs_;
  Program backdrop_;
  GlName sky_;
  GlName no_vertices_ = GlName::vertex_array();
  GlName instance_buffer_ = GlName::buffer();
  std::vector<Instance> instances_in_sight_;
  std::optional<ParticleSprites> sprites_;  ///< Made when particles are first given.
  ShadowMap sun_shadow_;
  ShadowMap sky_shadow_{112};  ///< From straight above, and coarse, to stand in for occlusion.
};

}  // namespace crumple::app
