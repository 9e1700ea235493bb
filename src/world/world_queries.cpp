// What a game reads of a world, and its debug views.

#include "world/world_state.h"

namespace crumple {
namespace {

void draw_wheels(const Wheels& wheels, const WorldBody& body, const Pose& pose,
                 DebugDrawing& drawing) {
  for (const WheelContact& wheel : wheels.contacts(body)) {
    if (!wheel.grounded) continue;
    const DebugColour colour =
        wheel.slip > 1.0F ? DebugColour{255, 130, 30, 255} : DebugColour{60, 255, 230, 255};
    for (const Vec3 way : {Vec3(0, wheel.radius, 0), Vec3(0, 0, 0.1F * wheel.surface_speed)}) {
      drawing.lines.push_back({wheel.point, wheel.point + WorldPoint(pose.rotation * way), colour});
    }
    drawing.markers.push_back({wheel.point, colour, wheels.surface_of(wheel.material).name});
  }
}

}  // namespace

const Body* World::body(BodyId id) const {
  const WorldBody* found = state_->bodies.find(id);
  return found == nullptr ? nullptr : &found->damage;
}

CollisionStatus World::collision(BodyId id) const {
  const WorldBody* found = state_->bodies.find(id);
  return found == nullptr ? CollisionStatus{} : state_->collision.status(*found);
}

std::optional<PartStatus> World::part(BodyId id, std::size_t part) const {
  const WorldBody* found = state_->bodies.find(id);
  if (found == nullptr || part >= found->description().parts.size()) return std::nullopt;
  return state_->parts.status(*found, part);
}

std::span<const WheelContact> World::wheels(BodyId id) const {
  const WorldBody* found = state_->bodies.find(id);
  return found == nullptr ? std::span<const WheelContact>() : state_->wheels.contacts(*found);
}

const Surface& World::surface_of(MaterialId material) const {
  return state_->wheels.surface_of(material);
}

Scenery& World::scenery() { return state_->scenery_handle; }
const Scenery& World::scenery() const { return state_->scenery_handle; }
std::span<const DebrisPiece> World::debris() const { return state_->scenery.debris.pieces(); }
Feedback& World::feedback() { return state_->impacts.feedback(); }
const Feedback& World::feedback() const { return state_->impacts.feedback(); }

void World::draw_debug(const DebugViews& views, DebugDrawing& drawing, BodyId id) const {
  const State& world = *state_;
  if (!id) feedback().draw_debug(drawing);
  world.bodies.for_each([&](const WorldBody& body) {
    if (id && body.id != id) return;
    if (id) {
      feedback().draw_debug(drawing, body.rigid_body);
      for (const LoosePart& part : world.parts.loose(body))
        feedback().draw_debug(drawing, part.rigid_body());
    }
    const std::optional<RigidBodyState> state = world.view.physics.state(body.rigid_body);
    if (!state) return;
    crumple::draw_debug(body.damage, state->pose, views, drawing);
    if (views.wheels) draw_wheels(world.wheels, body, state->pose, drawing);
    if (!views.blocks) return;
    const std::span<const Block> dented = world.collision.blocks(body);
    const std::vector<Block> own = as_blocks(body.description().collision);
    crumple::draw_debug(dented.empty() ? own : dented, state->pose, drawing);
  });
}

}  // namespace crumple
