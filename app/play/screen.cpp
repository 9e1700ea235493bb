#include "play/screen.h"

#include <utility>

namespace crumple::app {
namespace {

/// What a software renderer on two cores can shade at a rate to drive by.
constexpr float low_pixels = 640.0F * 360.0F;

}  // namespace

std::size_t Screen::coarseness_at(float distance_in_lengths, bool is_still) const {
  const std::array<float, 3> limits = quality_ == Quality::high
                                          ? std::array{4.0F, 10.0F, 25.0F}
                                          : std::array{0.0F, is_still ? 2.2F : 1.8F, 4.0F};
  std::size_t coarseness = 0;
  for (const float limit : limits) coarseness += distance_in_lengths > limit ? 1 : 0;
  return coarseness;
}

void Screen::warm_up(const Lab& lab, const View& view) {
  constexpr int damaged = SlotConstants::dented | SlotConstants::worn;
  std::vector<Draw> draws;
  const Pose in_sight = lab.state(lab.player().rigid_body).pose;
  for (const Car& car : lab.cars()) {
    for (std::size_t coarseness = 0; coarseness < 3; ++coarseness)
      scene_->prepare(*car.vehicle, coarseness);
    for (const int state : {damaged, SlotConstants::dirty, damaged | SlotConstants::dirty}) {
      scene_->add_car(
          car, in_sight, 3, draws,
          SlotConstants{.node_counts = Vec3(2.0F), .contents = static_cast<float>(state)});
    }
  }
  for (std::size_t index = draws.size(); index-- > 0;) {
    if (!draws[index].wrinkles) draws.emplace_back(Draw(draws[index])).crack = Vec3(0.0F);
  }
  scene_->breakables().add_samples(lab, in_sight, draws);
  const Canvas scrap(8, 8, quality_ == Quality::high ? 4 : 0);
  scrap.bind();
  renderer_.draw(draws, scene_->atlas(), view, 8, 8, &particles_->particles());
}

StageParticles& Screen::particles_of(const Level& level) {
  const std::pair run(level.generation(), level.restarts());
  if (std::exchange(particles_run_, run) != run)
    particles_ = std::make_unique<StageParticles>(level.stage().scenario());
  return *particles_;
}

void Screen::add_step(const Level& level) { particles_of(level).add_step(level.stage().lab()); }

void Screen::draw(Level& level, const View& view, float between, const DebugDrawing& drawing,
                  glm::ivec2 size) {
  const Lab& lab = level.stage().lab();
  const bool is_new = std::exchange(generation_, level.generation()) != level.generation();
  if (is_new) scene_ = std::make_unique<Scene>(level.stage());
  const Particles& particles = particles_of(level).particles();
  if (std::exchange(revision_, level.revision()) != level.revision()) scene_->show(level.stage());
  scene_->update_atlas();
  if (is_new) warm_up(lab, view);

  still_frames_ =
      glm::distance(std::exchange(last_eye_, view.eye), view.eye) < 0.002F ? still_frames_ + 1 : 0;
  const bool is_still = still_frames_ > 4;
  const float share =
      quality_ == Quality::high
          ? 1.0F
          : std::sqrt((is_still ? 4.0F : 1.0F) * low_pixels / static_cast<float>(size.x * size.y));
  const glm::ivec2 drawn = glm::max(glm::ivec2(glm::vec2(size) * std::min(share, 1.0F) + 0.5F), 1);
  if (!canvas_ || canvas_->width() != drawn.x || canvas_->height() != drawn.y) {
    canvas_.emplace(drawn.x, drawn.y, quality_ == Quality::high ? 4 : 0);
  }

  std::vector<Draw> draws;
  scene_->add_ground(view.target, draws);
  scene_->add_scenery(draws);
  const Breakables::Range range = quality_ == Quality::high
                                      ? Breakables::Range{}
                                      : Breakables::Range{110.0F, is_still ? 25.0F : 0.0F};
  scene_->breakables().add_scenery(lab, view.eye, range, draws);
  scene_->breakables().add_debris(lab, draws);
  for (const Car& car : lab.cars()) {
    const Pose pose = lab.pose(car, between);
    const float lengths = glm::distance(Vec3(pose.position), view.eye) / car.vehicle->size.z;
    scene_->add_car(car, pose, coarseness_at(lengths, is_still), draws);
  }
  canvas_->bind();
  renderer_.draw(draws, scene_->atlas(), view, drawn.x, drawn.y, &particles);
  lines_.draw(drawing.lines,
              view.to_clip(static_cast<float>(drawn.x) / static_cast<float>(drawn.y)));
  canvas_->show(size.x, size.y);
}

}  // namespace crumple::app
