// A Bullet program in which a sliding box goes through a fence and fells a tree.

#include <cstdio>

#include "crumple/world.h"
#include "sliding_box.h"

namespace {

/// Two metres of fence, in five boards. `authoring::bake` makes these from a model.
crumple::PropDescription fence_unit() {
  using crumple::CollisionShape;
  crumple::PropDescription unit{
      .collision = {CollisionShape::box({{-1, 0, -0.01F}, {1, 1, 0.01F}})}};
  for (const float x : {-0.8F, -0.4F, 0.0F, 0.4F, 0.8F}) {
    const crumple::Box board{{x - 0.1F, 0.02F, -0.01F}, {x + 0.1F, 1, 0.01F}};
    unit.pieces.push_back({CollisionShape::box(board).points, board.centre(), 2.0F});
  }
  return unit;
}

crumple::Result<void> place_scenery(crumple::Scenery& scenery) {
  const crumple::SceneryTypeId fence = scenery.define(fence_unit()).value();
  const crumple::SceneryTypeId birch = scenery.define(crumple::Species{}).value();
  std::vector<crumple::Placement> batch{{1, birch, {{0, 0, 12}}}};
  const std::array<crumple::WorldPoint, 2> path{{{-5, 0, 6}, {5, 0, 6}}};
  for (const crumple::Pose& pose : crumple::run_along(path, 2.0F).value())
    batch.push_back({batch.size() + 1, fence, pose});
  return scenery.add(batch);
}

}  // namespace

int main() {
  SlidingBox game(15);
  crumple::World world(game.physics);
  if (!world.add_body({.rigid_body = game.physics.wrap(game.chassis)}) ||
      !place_scenery(world.scenery()))
    return 1;

  for (int frame = 0; frame < 120; ++frame) {
    world.before_step(1.0F / 60);
    game.dynamics.stepSimulation(1.0F / 60, 0);
    world.after_step();
    for (const crumple::SceneryEvent& event : world.events().scenery) {
      if (event.tag.empty()) continue;
      std::printf("%.2f s: %s\n", event.time, std::string(event.tag).c_str());
    }
  }

  std::printf("%zu pieces lie about\n", world.debris().size());
  const bool is_felled = world.scenery().state(1) != crumple::SceneryState::standing;
  return is_felled && world.debris().size() == 5 ? 0 : 1;
}
