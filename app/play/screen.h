#pragma once

#include "play/level.h"
#include "render/canvas.h"
#include "render/lines.h"
#include "render/scene.h"
#include "scenario/stage_particles.h"

namespace crumple::app {

/// Draws a level into the window. At low quality it draws fewer pixels and simpler cars, and more
/// of both while the picture stands still.
class Screen {
 public:
  explicit Screen(Quality quality) : quality_(quality), renderer_(quality) {}

  /// Call after each step of the level.
  void add_step(const Level& level);
  /// `between` is the share of the last step at which the cars are drawn.
  void draw(Level& level, const View& view, float between, const DebugDrawing& drawing,
            glm::ivec2 size);
  /// They start afresh once the level has been restarted or reloaded.
  StageParticles& particles_of(const Level& level);

 private:
  std::size_t coarseness_at(float distance_in_lengths, bool is_still) const;
  /// Draws each car in every state once, so that the first dent or splash compiles no shader.
  void warm_up(const Lab& lab, const View& view);

  Quality quality_;
  Renderer renderer_;
  LineRenderer lines_;
  std::unique_ptr<Scene> scene_;
  std::unique_ptr<StageParticles> particles_;
  std::optional<Canvas> canvas_;
  int generation_ = -1;
  int revision_ = -1;
  std::pair<int, int> particles_run_{-1, -1};  ///< The level's generation and restarts.
  Vec3 last_eye_{0.0F};
  int still_frames_ = 0;
};

}  // namespace crumple::app
