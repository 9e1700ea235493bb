#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace {

const Body* body_in(Call& call, crumple_body handle) {
  const auto* object = call.read<BodyObject>(handle);
  return object != nullptr ? &object->body() : nullptr;
}

}  // namespace

CollisionStatus crumple::c::collision_of(BodyObject& object) {
  if (object.world != nullptr) return object.world->collision(object.id);
  if (!object.blocks) object.blocks = std::make_unique<CollisionBlocks>(object.alone->definition());
  object.blocks->finish(*object.alone);
  return {object.blocks->blocks(), object.blocks->error()};
}

crumple_status crumple_body_get_info(crumple_body body, crumple_body_info* info) {
  Call call(__func__);
  const auto* object = call.read<BodyObject>(body);
  auto out = call.out(info, "info");
  return call.run([&] {
    const Body& state = object->body();
    out.set({.is_dented = u32(state.is_dented()),
             .world = object->home != nullptr ? object->home->handle : 0,
             .key = object->id.value,
             .stable_id = state.stable_id(),
             .dent_revision = state.revision(),
             .paint_revision = state.paint_revision(),
             .dirt_revision = state.dirt_revision(),
             .fittings_revision = state.fittings_revision(),
             .epoch = state.epoch(),
             .damage_scale = state.damage_scale()});
  });
}

crumple_status crumple_body_get_summary(crumple_body body, crumple_body_summary* summary) {
  Call call(__func__);
  const Body* state = body_in(call, body);
  auto out = call.out(summary, "summary");
  return call.run([&] {
    const PointPaint paint = state->max_paint();
    out.set({.max_displacement = state->max_displacement(),
             .hash = state->hash(),
             .max_wear = paint.wear,
             .max_scratch = paint.scratch,
             .mean_dirt = to_c(state->mean_dirt())});
  });
}

crumple_status crumple_body_sample(crumple_body body, const crumple_vec3* point,
                                   const crumple_vec3* facing, crumple_sample* sample) {
  Call call(__func__);
  const Body* state = body_in(call, body);
  const Vec3 place = call.finite(point, "point");
  const Vec3 normal = facing != nullptr ? call.finite(facing, "facing") : Vec3(0.0F);
  auto out = call.out(sample, "sample");
  return call.run([&] {
    const PointDamage damage = state->damage_at(place, normal);
    const PointPaint paint = state->paint_at(place);
    out.set({.displacement = to_c(damage.displacement),
             .rotation = to_c(damage.rotation),
             .damage = damage.damage,
             .wear = paint.wear,
             .scratch = paint.scratch,
             .scratch_direction = to_c(paint.direction),
             .dirt = to_c(state->dirt_at(place))});
  });
}

crumple_status crumple_body_get_lattice(crumple_body body, crumple_vec3* nodes, uint32_t capacity,
                                        uint32_t* count) {
  Call call(__func__);
  const Body* state = body_in(call, body);
  auto out = call.out_all(nodes, capacity, count, "nodes");
  return call.run([&] {
    const glm::ivec3 counts = state->definition().node_counts();
    for (int z = 0; z < counts.z; ++z) {
      for (int y = 0; y < counts.y; ++y) {
        for (int x = 0; x < counts.x; ++x) out.add(to_c(state->node_displacement({x, y, z})));
      }
    }
  });
}

crumple_status crumple_body_get_sensor(crumple_body body, uint32_t sensor, float* reading) {
  Call call(__func__);
  const Body* state = body_in(call, body);
  auto out = call.out(reading, "reading");
  return call.run([&] {
    if (call.has(sensor, state->definition().profile().sensors.size(), "sensor"))
      out.set(state->sensor(sensor));
  });
}

crumple_status crumple_body_get_wheel_mount(crumple_body body, uint32_t wheel, crumple_vec3* offset,
                                            crumple_quat* tilt) {
  Call call(__func__);
  const auto* object = call.read<BodyObject>(body);
  auto offset_out = call.out(offset, "offset");
  auto tilt_out = call.out(tilt, "tilt");
  return call.run([&] {
    if (!call.has(wheel, object->description().wheels.size(), "wheel")) return;
    const WheelMount mount = object->body().wheel_mount(wheel);
    offset_out.set(to_c(mount.offset));
    tilt_out.set(to_c(mount.tilt));
  });
}

crumple_status crumple_body_get_pane(crumple_body body, uint32_t pane,
                                     crumple_pane_status* status) {
  Call call(__func__);
  const auto* object = call.read<BodyObject>(body);
  auto out = call.out(status, "status");
  return call.run([&] {
    if (!call.has(pane, object->description().panes.size(), "pane")) return;
    const PaneDamage damage = object->body().pane(pane);
    out.set({.state = u32(damage.state), .origin = to_c(damage.origin)});
  });
}

crumple_status crumple_body_get_culling_bounds(crumple_body body, const crumple_box* bounds,
                                               crumple_box* dented) {
  Call call(__func__);
  const Body* state = body_in(call, body);
  const crumple_box given = call.in(bounds, "bounds");
  const Box box{call.finite(&given.min, "bounds"), call.finite(&given.max, "bounds")};
  auto out = call.out(dented, "dented");
  return call.run([&] { out.set(to_c(state->culling_bounds(box))); });
}

crumple_status crumple_body_copy_definition(crumple_body body, crumple_definition* definition) {
  Call call(__func__);
  const Body* state = body_in(call, body);
  auto out = call.out(definition, "definition");
  return call.run([&] { out.set(enrol<DefinitionObject>(state->definition()).handle); });
}

crumple_status crumple_body_copy_lost_part(crumple_body body, uint32_t part, crumple_body* lost) {
  Call call(__func__);
  const auto* object = call.read<BodyObject>(body);
  auto out = call.out(lost, "lost");
  return call.run([&] {
    if (!call.has(part, object->description().parts.size(), "part")) return;
    const Body* kept = object->body().lost_part(part);
    if (kept == nullptr)
      return call.fail(CRUMPLE_ERROR_REFUSED, object->description().parts[part].name,
                       " is not off");
    Body copy(kept->definition());
    copy.copy_from(*kept);
    out.set(enrol<BodyObject>(std::move(copy)).handle);
  });
}

crumple_status crumple_body_get_part(crumple_body body, uint32_t part,
                                     crumple_part_status* status) {
  Call call(__func__);
  const auto* object = call.change<BodyObject>(body);
  auto out = call.out(status, "status");
  return call.run([&] {
    if (!call.has(part, object->description().parts.size(), "part")) return;
    PartStatus found{object->body().part(part)};
    if (object->world != nullptr) found = object->world->part(object->id, part).value_or(found);
    out.set({.state = u32(found.state),
             .pose = to_c(found.pose),
             .atlas_key = found.atlas_key,
             .rigid_body = found.rigid_body.value,
             .joint = found.joint.value,
             .angle = found.angle});
  });
}

crumple_status crumple_body_get_collision(crumple_body body, crumple_collision_status* status) {
  Call call(__func__);
  auto* object = call.change<BodyObject>(body);
  auto out = call.out(status, "status");
  return call.run([&] {
    const auto [blocks, error, pending] = collision_of(*object);
    out.set({.block_count = u32(blocks.size()), .error = error, .is_pending = u32(pending)});
  });
}

crumple_status crumple_body_get_blocks(crumple_body body, crumple_shape* blocks, uint32_t capacity,
                                       uint32_t* count) {
  Call call(__func__);
  auto* object = call.change<BodyObject>(body);
  auto out = call.out_all(blocks, capacity, count, "blocks");
  return call.run([&] { out.add_all(collision_of(*object).blocks, each_to_c); });
}
