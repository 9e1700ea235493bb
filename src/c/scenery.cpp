#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace {

void fail_type(Call& call, std::uint64_t type) {
  call.fail(CRUMPLE_ERROR_ARGUMENT, "this world has no such type as ", type);
}

crumple_scenery_status status_to_c(const SceneryStatus& status) {
  return {.state = u32(status.state),
          .id = status.placement.id,
          .type = status.placement.type.value,
          .user_data = status.placement.user_data,
          .rigid_body = status.rigid_body.value,
          .joint = status.joint.value,
          .pose = to_c(status.look.pose),
          .bend = to_c(status.look.bend),
          .bend_pivot = status.look.bend_pivot,
          .bend_length = status.look.bend_length,
          .bend_angle = status.bend_angle,
          .crack = to_c(status.crack),
          .respawns = status.respawns,
          .is_predicted = u32(status.is_predicted),
          .is_recent = u32(status.is_recent),
          .is_armed = u32(status.is_armed),
          .trodden = status.look.trodden};
}

crumple_debris debris_to_c(const DebrisPiece& piece) {
  return {.piece = u32(piece.piece),
          .id = piece.id,
          .type = piece.type.value,
          .rigid_body = piece.rigid_body.value,
          .pose = to_c(piece.pose),
          .scale = piece.scale};
}

}  // namespace

crumple_status crumple_scenery_define_prop(crumple_world world, const char* name,
                                           const crumple_prop* prop, uint64_t* type) {
  SceneryCall call(__func__, world);
  const auto given = call.in(prop, "prop");
  const auto piece_of = [&](const crumple_piece& piece) {
    return PieceDescription{
        call.in_all(piece.points, piece.point_count, "a piece's points", each_from_c),
        from_c(piece.centre_of_mass), piece.mass};
  };
  PropDescription description{settings_or_defaults<PropProfile>(call, given.settings),
                              call.shapes(given.shapes, given.shape_count, "shapes"),
                              call.in_all(given.pieces, given.piece_count, "pieces", piece_of)};
  const auto define = [&](Scenery& own) {
    return own.define(std::move(description), text_of(name));
  };
  return call.get(type, "type", define, &SceneryTypeId::value);
}

crumple_status crumple_scenery_define_tree(crumple_world world, const char* name,
                                           crumple_settings species, uint64_t* type) {
  SceneryCall call(__func__, world);
  const auto given = settings_or_defaults<Species>(call, species);
  const auto define = [&](Scenery& scenery) { return scenery.define(given, text_of(name)); };
  return call.get(type, "type", define, &SceneryTypeId::value);
}

crumple_status crumple_scenery_copy_settings(crumple_world world, uint64_t type,
                                             crumple_settings* settings) {
  SceneryCall call(__func__, world);
  auto out = call.out(settings, "settings");
  return call.run([&](const Scenery& scenery) {
    if (const auto* prop = scenery.prop({type})) return out.set(new_settings(prop->profile));
    if (const auto* species = scenery.species({type})) return out.set(new_settings(*species));
    fail_type(call, type);
  });
}

crumple_status crumple_scenery_tune(crumple_world world, uint64_t type, crumple_settings settings) {
  SceneryCall call(__func__, world);
  const auto tune = [&](const auto& tuned) {
    if (call.ok()) call.take(call.subject().tune({type}, tuned));
  };
  return call.run([&](const Scenery& scenery) {
    if (scenery.prop({type}) != nullptr) return tune(settings_in<PropProfile>(call, settings));
    if (scenery.species({type}) != nullptr) return tune(settings_in<Species>(call, settings));
    fail_type(call, type);
  });
}

crumple_status crumple_scenery_get_pieces(crumple_world world, uint64_t type, crumple_piece* pieces,
                                          uint32_t capacity, uint32_t* count) {
  SceneryCall call(__func__, world);
  auto out = call.out_all(pieces, capacity, count, "pieces");
  return call.run([&](const Scenery& scenery) {
    static const std::vector<PieceDescription> glass = shards();
    const PropDescription* prop = scenery.prop({type});
    if (prop == nullptr && type != 0)
      return call.fail(CRUMPLE_ERROR_ARGUMENT, "this world has no prop of the type ", type);
    for (const PieceDescription& piece : prop != nullptr ? prop->pieces : glass)
      out.add({0, u32(piece.hull.size()), points_to_c(piece.hull), to_c(piece.centre_of_mass),
               piece.mass});
  });
}

crumple_status crumple_run_along(const crumple_point* path, uint32_t point_count, float length,
                                 crumple_pose* poses, uint32_t capacity, uint32_t* count) {
  Call call(__func__);
  const auto points = call.in_all(path, point_count, "path", each_from_c);
  const auto run = [&] { return run_along(points, length); };
  return call.list(poses, capacity, count, "poses", run, each_to_c);
}

crumple_status crumple_scenery_add(crumple_world world, const crumple_placement* placements,
                                   uint32_t count) {
  SceneryCall call(__func__, world);
  const auto batch =
      call.in_all(placements, count, "placements", [](const crumple_placement& each) {
        return Placement{each.id, {each.type}, from_c(each.pose), each.user_data};
      });
  return call.run([&](Scenery& scenery) { return scenery.add(batch); });
}

crumple_status crumple_scenery_remove(crumple_world world, const uint64_t* ids, uint32_t count,
                                      uint32_t* removed) {
  SceneryCall call(__func__, world);
  const auto batch = call.in_all(ids, count, "ids");
  auto out = call.out_if_given(removed, "removed");
  return call.run([&](Scenery& scenery) { out.set(u32(scenery.remove(batch))); });
}

crumple_status crumple_scenery_get_status(crumple_world world, uint64_t id,
                                          crumple_scenery_status* status) {
  return SceneryCall(__func__, world).get(status, "status", [&](const Scenery& scenery) {
    const std::optional<SceneryStatus> found = scenery.status(id);
    return found ? status_to_c(*found)
                 : crumple_scenery_status{.state = u32(scenery.state(id)), .id = id};
  });
}

crumple_status crumple_scenery_find_near(crumple_world world, const crumple_point* centre,
                                         float radius, crumple_scenery_status* found,
                                         uint32_t capacity, uint32_t* count) {
  Changing<WorldObject> call(__func__, world);
  const WorldPoint point = call.finite(centre, "centre");
  if (!(radius >= 0.0F))
    call.fail(CRUMPLE_ERROR_REFUSED, "radius is ", radius, "; allowed: from 0");
  auto out = call.out_all(found, capacity, count, "found");
  return call.run([&](WorldObject& object) {
    object.nearby.clear();
    object.world->scenery().find_near(point, radius, object.nearby);
    out.add_all(object.nearby, status_to_c);
  });
}

crumple_status crumple_scenery_get_id(crumple_world world, uint64_t rigid_body, uint64_t* id) {
  SceneryCall call(__func__, world);
  return call.get(id, "id", [&](const Scenery& scenery) { return scenery.id_of({rigid_body}); });
}

crumple_status crumple_scenery_hit(crumple_world world, uint64_t id, const crumple_point* point,
                                   const crumple_vec3* velocity, float mass) {
  SceneryCall call(__func__, world);
  const WorldPoint place = call.finite(point, "point");
  const Vec3 motion = call.finite(velocity, "velocity");
  return call.run([&](Scenery& scenery) { return scenery.hit(id, place, motion, mass); });
}

crumple_status crumple_scenery_shatter(crumple_world world, uint64_t id,
                                       const crumple_vec3* velocity) {
  SceneryCall call(__func__, world);
  const Vec3 motion = from_c(call.in_or(velocity, "velocity"));
  return call.run([&](Scenery& scenery) { return scenery.shatter(id, motion); });
}

crumple_status crumple_scenery_respawn(crumple_world world, uint64_t id) {
  return SceneryCall(__func__, world).run([&](Scenery& scenery) { return scenery.respawn(id); });
}

crumple_status crumple_scenery_respawn_all(crumple_world world) {
  return SceneryCall(__func__, world).run(&Scenery::respawn_all);
}

crumple_status crumple_scenery_arm(crumple_world world, uint64_t id, crumple_bool* armed) {
  SceneryCall call(__func__, world);
  auto out = call.out_if_given(armed, "armed");
  return call.deliver([&](Scenery& scenery) { return scenery.arm(id); },
                      [&](bool is_armed) { out.set(u32(is_armed)); });
}

crumple_status crumple_scenery_disarm(crumple_world world, uint64_t id) {
  return SceneryCall(__func__, world).run([&](Scenery& scenery) { scenery.disarm(id); });
}

crumple_status crumple_scenery_get_debris(crumple_world world, crumple_debris* debris,
                                          uint32_t capacity, uint32_t* count) {
  WorldCall call(__func__, world);
  return call.list(debris, capacity, count, "the array", &World::debris, debris_to_c);
}

crumple_status crumple_scenery_clear_debris(crumple_world world) {
  return WorldCall(__func__, world).run(&World::clear_debris);
}
