#include "crumple/mesh_deformer.h"
#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace crumple::c {

struct MeshObject final : Object {
  static constexpr Kind kind = Kind::mesh;
  MeshObject(MeshDeformer made, std::uint32_t vertices)
      : deformer(std::move(made)), count(vertices) {}

  const MeshDeformer deformer;
  const std::uint32_t count;
};

struct AtlasObject final : Object {
  static constexpr Kind kind = Kind::atlas;
  explicit AtlasObject(Atlas made) : own(std::make_unique<Atlas>(std::move(made))) {}
  AtlasObject(WorldObject& owner, const Atlas& given) : shown(&given) { guard = &owner; }

  const Atlas& atlas() const { return *shown; }

  std::unique_ptr<Atlas> own;  ///< Null for a world's.
  const Atlas* shown = own.get();
};

}  // namespace crumple::c

namespace {

template <typename Float, typename Vertices>
VertexStreams<Float> streams_of(Call& call, const Vertices& given) {
  if (given.count > 0 && given.positions == nullptr)
    call.fail(CRUMPLE_ERROR_ARGUMENT, "positions is null");
  const auto stride_of = [&](std::size_t stride, std::size_t fallback) {
    if (stride != 0 && (stride < sizeof(Vec3) || stride % sizeof(float) != 0))
      call.fail(CRUMPLE_ERROR_ARGUMENT, "a stride is ", stride,
                "; allowed: 0, or a multiple of 4 from 12");
    return stride != 0 ? stride : fallback;
  };
  const VertexStreams<Float> packed;
  return {given.positions, stride_of(given.position_stride, packed.position_stride),
          given.normals,   stride_of(given.normal_stride, packed.normal_stride),
          given.tangents,  stride_of(given.tangent_stride, packed.tangent_stride)};
}

AtlasObject* own_atlas(Call& call, crumple_atlas handle) {
  auto* object = call.change<AtlasObject>(handle);
  if (object != nullptr && !object->own)
    call.fail(CRUMPLE_ERROR_REFUSED, "the atlas is a world's, which only that world changes");
  return object;
}

using AtlasQuery = Reading<AtlasObject, &AtlasObject::atlas>;
using OwnAtlasCall = CallOn<own_atlas>;

crumple_atlas_upload upload_to_c(const AtlasUpload& upload) {
  return {.x = u32(upload.x),
          .y = u32(upload.y),
          .width = u32(upload.width),
          .height = u32(upload.height),
          .first_layer = u32(upload.first_layer),
          .layer_count = u32(upload.layer_count),
          .texels = upload.texels.data()};
}

DebugViews views_of(Call& call, std::uint32_t views) {
  call.choice(views, u32(2 * CRUMPLE_VIEW_WHEELS - 1), "views");
  const auto has = [&](std::uint32_t view) { return (views & view) != 0; };
  return {has(CRUMPLE_VIEW_LATTICE), has(CRUMPLE_VIEW_ZONES), has(CRUMPLE_VIEW_SENSORS),
          has(CRUMPLE_VIEW_BLOCKS), has(CRUMPLE_VIEW_WHEELS)};
}

void list_drawing(const DebugDrawing& drawing, Output<crumple_debug_line>& out) {
  const auto add = [&](DebugColour colour, WorldPoint from, WorldPoint to, const char* label) {
    const auto [red, green, blue, opacity] = colour;
    out.add({.colour = {red, green, blue, opacity},
             .from = to_c(from),
             .to = to_c(to),
             .label = label});
  };
  for (const DebugLine& line : drawing.lines) add(line.colour, line.from, line.to, nullptr);
  for (const DebugMarker& marker : drawing.markers)
    add(marker.colour, marker.point, marker.point, marker.label.c_str());
}

}  // namespace

crumple_status crumple_mesh_create(crumple_definition definition, const crumple_rest_vertices* rest,
                                   crumple_mesh* mesh) {
  Reading<DefinitionObject> call(__func__, definition);
  const auto given = call.in(rest, "rest");
  const VertexInput vertices = streams_of<const float>(call, given);
  return call.get(mesh, "mesh", [&](const DefinitionObject& object) -> Result<crumple_mesh> {
    const auto made = MeshDeformer::create(object.definition, vertices, given.count);
    if (!made) return made.error();
    return new_handle<MeshObject>(made.value(), given.count);
  });
}

crumple_status crumple_mesh_destroy(crumple_mesh mesh) {
  return Call(__func__).destroy<MeshObject>(mesh);
}

crumple_status crumple_mesh_deform(crumple_mesh mesh, crumple_body body,
                                   const crumple_vertices* output, uint32_t* revision,
                                   uint32_t* written) {
  Call call(__func__);
  const auto* bound = call.read<MeshObject>(mesh);
  const auto* object = call.read<BodyObject>(body);
  const auto given = call.in(output, "output");
  const VertexOutput vertices = streams_of<float>(call, given);
  auto out = call.out_if_given(written, "written");
  return call.run([&]() -> Result<void> {
    if (given.count < bound->count)
      return error_of("output has ", given.count, " vertices, but the mesh has ", bound->count);
    {
      const std::lock_guard lock(object->field_mutex);
      object->field.update(object->body());
    }
    if (revision == nullptr) {
      bound->deformer.deform(object->field, vertices);
      out.set(bound->count);
      return {};
    }
    const std::uint32_t since = std::exchange(*revision, object->field.revision());
    out.set(u32(bound->deformer.deform_changed(object->field, since, vertices)));
    return {};
  });
}

crumple_status crumple_world_update_atlas(crumple_world world, crumple_atlas* atlas) {
  return Changing<WorldObject>(__func__, world).get(atlas, "atlas", [](WorldObject& object) {
    const Atlas& updated = object.world->update_atlas();
    if (object.atlas == 0) object.atlas = new_handle<AtlasObject>(object, updated);
    return object.atlas;
  });
}

crumple_status crumple_atlas_get_info(crumple_atlas atlas, crumple_atlas_info* info) {
  return AtlasQuery(__func__, atlas).get(info, "info", [](const Atlas& own) -> crumple_atlas_info {
    return {.width = u32(own.width()),
            .height = u32(own.height()),
            .layers = atlas_layers,
            .slots_in_use = u32(own.slots_in_use())};
  });
}

crumple_status crumple_atlas_get_uploads(crumple_atlas atlas, crumple_atlas_upload* uploads,
                                         uint32_t capacity, uint32_t* count) {
  AtlasQuery call(__func__, atlas);
  return call.list(uploads, capacity, count, "uploads", &Atlas::uploads, upload_to_c);
}

crumple_status crumple_atlas_get_slot(crumple_atlas atlas, uint64_t key, crumple_slot* slot) {
  return AtlasQuery(__func__, atlas).get(slot, "slot", [&](const Atlas& own) -> crumple_slot {
    const SlotConstants found = own.constants(key);
    return {to_c(found.origin), found.texel_x,           to_c(found.cells_per_metre),
            found.texel_y,      to_c(found.node_counts), found.contents};
  });
}

crumple_status crumple_atlas_create(crumple_settings settings, crumple_atlas* atlas) {
  Call call(__func__);
  const AtlasSettings given = settings_or_defaults<WorldSettings>(call, settings).atlas;
  return call.get(atlas, "atlas", [&] { return Atlas::create(given); }, new_handle<AtlasObject>);
}

crumple_status crumple_atlas_destroy(crumple_atlas atlas) {
  OwnAtlasCall call(__func__, atlas);
  return call.run([&](const AtlasObject& object) { call.destroy(object); });
}

crumple_status crumple_atlas_begin_frame(crumple_atlas atlas) {
  return OwnAtlasCall(__func__, atlas).run([](AtlasObject& object) { object.own->begin_frame(); });
}

crumple_status crumple_atlas_update(crumple_atlas atlas, uint64_t key, crumple_body body) {
  OwnAtlasCall call(__func__, atlas);
  const auto* shown = call.read<BodyObject>(body);
  return call.run([&](AtlasObject& object) { return object.own->update(key, shown->body()); });
}

crumple_status crumple_atlas_release(crumple_atlas atlas, uint64_t key) {
  return OwnAtlasCall(__func__, atlas).run([&](AtlasObject& object) { object.own->release(key); });
}

crumple_status crumple_world_draw_debug(crumple_world world, uint32_t views,
                                        crumple_debug_line* lines, uint32_t capacity,
                                        uint32_t* count) {
  Changing<WorldObject> call(__func__, world);
  const DebugViews shown = views_of(call, views);
  auto out = call.out_all(lines, capacity, count, "lines");
  return call.run([&](WorldObject& object) {
    object.drawing.clear();
    object.world->draw_debug(shown, object.drawing);
    list_drawing(object.drawing, out);
  });
}

crumple_status crumple_body_draw_debug(crumple_body body, uint32_t views, const crumple_pose* pose,
                                       crumple_debug_line* lines, uint32_t capacity,
                                       uint32_t* count) {
  Changing<BodyObject> call(__func__, body);
  const DebugViews shown = views_of(call, views);
  const Pose place = from_c(call.in_or(pose, "pose"));
  auto out = call.out_all(lines, capacity, count, "lines");
  return call.run([&](BodyObject& object) {
    object.drawing.clear();
    if (object.world != nullptr) {
      object.world->draw_debug(shown, object.drawing, object.id);
    } else {
      draw_debug(*object.alone, place, shown, object.drawing);
    }
    list_drawing(object.drawing, out);
  });
}
