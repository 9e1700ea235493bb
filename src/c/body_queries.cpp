#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace {

using BodyQuery = Reading<BodyObject, &BodyObject::body>;

/// For a body that stands alone, this builds the collision first.
CollisionStatus collision_of(BodyObject& object) {
  if (object.world != nullptr) return object.world->collision(object.id);
  if (!object.blocks) object.blocks = std::make_unique<CollisionBlocks>(object.alone->definition());
  object.blocks->finish(*object.alone);
  return {object.blocks->blocks(), object.blocks->error()};
}

}  // namespace

crumple_status crumple_body_get_info(crumple_body body, crumple_body_info* info) {
  return Reading<BodyObject>(__func__, body).get(info, "info", [](const BodyObject& object) {
    const Body& state = object.body();
    return crumple_body_info{.is_dented = u32(state.is_dented()),
                             .world = object.home != nullptr ? object.home->handle : 0,
                             .key = object.id.value,
                             .stable_id = state.stable_id(),
                             .dent_revision = state.revision(),
                             .paint_revision = state.paint_revision(),
                             .dirt_revision = state.dirt_revision(),
                             .fittings_revision = state.fittings_revision(),
                             .epoch = state.epoch(),
                             .damage_scale = state.damage_scale()};
  });
}

crumple_status crumple_body_get_summary(crumple_body body, crumple_body_summary* summary) {
  return BodyQuery(__func__, body).get(summary, "summary", [](const Body& state) {
    const PointPaint paint = state.max_paint();
    return crumple_body_summary{.max_displacement = state.max_displacement(),
                                .hash = state.hash(),
                                .max_wear = paint.wear,
                                .max_scratch = paint.scratch,
                                .mean_dirt = to_c(state.mean_dirt())};
  });
}

crumple_status crumple_body_sample(crumple_body body, const crumple_vec3* point,
                                   const crumple_vec3* facing, crumple_sample* sample) {
  BodyQuery call(__func__, body);
  const Vec3 place = call.finite(point, "point");
  const Vec3 normal = facing != nullptr ? call.finite(facing, "facing") : Vec3(0.0F);
  return call.get(sample, "sample", [&](const Body& state) {
    const PointDamage damage = state.damage_at(place, normal);
    const PointPaint paint = state.paint_at(place);
    return crumple_sample{.displacement = to_c(damage.displacement),
                          .rotation = to_c(damage.rotation),
                          .damage = damage.damage,
                          .wear = paint.wear,
                          .scratch = paint.scratch,
                          .scratch_direction = to_c(paint.direction),
                          .dirt = to_c(state.dirt_at(place))};
  });
}

crumple_status crumple_body_get_lattice(crumple_body body, crumple_vec3* nodes, uint32_t capacity,
                                        uint32_t* count) {
  BodyQuery call(__func__, body);
  auto out = call.out_all(nodes, capacity, count, "nodes");
  return call.run([&](const Body& state) {
    const glm::ivec3 counts = state.definition().node_counts();
    for (int z = 0; z < counts.z; ++z) {
      for (int y = 0; y < counts.y; ++y) {
        for (int x = 0; x < counts.x; ++x) out.add(to_c(state.node_displacement({x, y, z})));
      }
    }
  });
}

crumple_status crumple_body_get_sensor(crumple_body body, uint32_t sensor, float* reading) {
  BodyQuery call(__func__, body);
  if (call.ok()) call.has(sensor, call.subject().definition().profile().sensors.size(), "sensor");
  return call.get(reading, "reading", [&](const Body& state) { return state.sensor(sensor); });
}

crumple_status crumple_body_get_wheel_mount(crumple_body body, uint32_t wheel, crumple_vec3* offset,
                                            crumple_quat* tilt) {
  Reading<BodyObject> call(__func__, body);
  auto offset_out = call.out(offset, "offset");
  auto tilt_out = call.out(tilt, "tilt");
  return call.run([&](const BodyObject& object) {
    if (!call.has(wheel, object.description().wheels.size(), "wheel")) return;
    const WheelMount mount = object.body().wheel_mount(wheel);
    offset_out.set(to_c(mount.offset));
    tilt_out.set(to_c(mount.tilt));
  });
}

crumple_status crumple_body_get_pane(crumple_body body, uint32_t pane,
                                     crumple_pane_status* status) {
  Reading<BodyObject> call(__func__, body);
  if (call.ok()) call.has(pane, call.subject().description().panes.size(), "pane");
  return call.get(status, "status", [&](const BodyObject& object) {
    const PaneDamage damage = object.body().pane(pane);
    return crumple_pane_status{.state = u32(damage.state), .origin = to_c(damage.origin)};
  });
}

crumple_status crumple_body_get_culling_bounds(crumple_body body, const crumple_box* bounds,
                                               crumple_box* dented) {
  BodyQuery call(__func__, body);
  const crumple_box given = call.in(bounds, "bounds");
  const Box box{call.finite(&given.min, "bounds"), call.finite(&given.max, "bounds")};
  return call.get(dented, "dented", [&](const Body& own) { return to_c(own.culling_bounds(box)); });
}

crumple_status crumple_body_copy_definition(crumple_body body, crumple_definition* definition) {
  BodyQuery call(__func__, body);
  return call.get(definition, "definition", &Body::definition, new_handle<DefinitionObject>);
}

crumple_status crumple_body_copy_lost_part(crumple_body body, uint32_t part, crumple_body* lost) {
  Reading<BodyObject> call(__func__, body);
  if (call.ok()) call.has(part, call.subject().description().parts.size(), "part");
  return call.get(lost, "lost", [&](const BodyObject& object) -> Result<crumple_body> {
    const Body* kept = object.body().lost_part(part);
    if (kept == nullptr) return error_of(object.description().parts[part].name, " is not off");
    Body copy(kept->definition());
    copy.copy_from(*kept);
    return new_handle<BodyObject>(std::move(copy));
  });
}

crumple_status crumple_body_get_part(crumple_body body, uint32_t part,
                                     crumple_part_status* status) {
  Changing<BodyObject> call(__func__, body);
  if (call.ok()) call.has(part, call.subject().description().parts.size(), "part");
  return call.get(status, "status", [&](const BodyObject& object) {
    PartStatus found{object.body().part(part)};
    if (object.world != nullptr) found = object.world->part(object.id, part).value_or(found);
    return crumple_part_status{.state = u32(found.state),
                               .pose = to_c(found.pose),
                               .atlas_key = found.atlas_key,
                               .rigid_body = found.rigid_body.value,
                               .joint = found.joint.value,
                               .angle = found.angle};
  });
}

crumple_status crumple_body_get_collision(crumple_body body, crumple_collision_status* status) {
  return Changing<BodyObject>(__func__, body).get(status, "status", [](BodyObject& object) {
    const auto [blocks, error, pending] = collision_of(object);
    return crumple_collision_status{
        .block_count = u32(blocks.size()), .error = error, .is_pending = u32(pending)};
  });
}

crumple_status crumple_body_get_blocks(crumple_body body, crumple_shape* blocks, uint32_t capacity,
                                       uint32_t* count) {
  const auto blocks_of = [](BodyObject& object) { return collision_of(object).blocks; };
  return Changing<BodyObject>(__func__, body)
      .list(blocks, capacity, count, "blocks", blocks_of, each_to_c);
}
