// A world's debug views.

#include "world/world_state.h"

namespace crumple {
namespace {

void draw_wheels(const World::State& world, const Member& member, const Pose& pose,
                 DebugDrawing& drawing) {
  for (const WheelContact& wheel : member.wheels.wheels()) {
    if (!wheel.grounded) continue;
    const DebugColour colour =
        wheel.slip > 1.0F ? DebugColour{255, 130, 30, 255} : DebugColour{60, 255, 230, 255};
    for (const Vec3 way : {Vec3(0, wheel.radius, 0), Vec3(0, 0, 0.1F * wheel.surface_speed)}) {
      drawing.lines.push_back({wheel.point, wheel.point + WorldPoint(pose.rotation * way), colour});
    }
    drawing.markers.push_back({wheel.point, colour, world.surfaces->row_for(wheel.material).name});
  }
}

void draw_hits(const World::State& world, const Member& member, DebugDrawing& drawing) {
  world.feedback.draw_debug(drawing, member.rigid_body);
  for (const LoosePart& part : member.loose) world.feedback.draw_debug(drawing, part.rigid_body());
}

}  // namespace

void World::draw_debug(const DebugViews& views, DebugDrawing& drawing, BodyId id) const {
  State& world = *state_;
  if (!id) world.feedback.draw_debug(drawing);
  world.for_each_member([&](const Member& member) {
    if (id && member.id != id) return;
    if (id) draw_hits(world, member, drawing);
    const std::optional<RigidBodyState> state = world.physics.state(member.rigid_body);
    if (!state) return;
    crumple::draw_debug(member.body, state->pose, views, drawing);
    if (views.wheels) draw_wheels(world, member, state->pose, drawing);
    if (!views.blocks) return;
    const std::span<const Block> dented = collision(member.id).blocks;
    const std::vector<Block> own = as_blocks(member.body.definition().description().collision);
    crumple::draw_debug(dented.empty() ? own : dented, state->pose, drawing);
  });
}

}  // namespace crumple
