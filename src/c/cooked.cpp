#include "crumple/cooked.h"

#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace crumple::c {

struct CookedObject final : Object {
  static constexpr Kind kind = Kind::cooked;

  explicit CookedObject(Cooked read) : cooked(std::move(read)) {
    for (const CookedVehicle& vehicle : cooked.vehicles) {
      crumple_cooked_entry& entry = list(CRUMPLE_COOKED_VEHICLE, vehicle);
      entry.mass = vehicle.mass;
      entry.centre_of_mass = to_c(vehicle.centre_of_mass);
      entry.dimensions = to_c(vehicle.size);
    }
    for (const CookedProp& prop : cooked.props) list(CRUMPLE_COOKED_PROP, prop);
    for (const CookedSpecies& species : cooked.species) {
      crumple_cooked_entry& entry = list(CRUMPLE_COOKED_SPECIES, species);
      entry.coarse_model = number(species.coarse);
    }
    for (const auto& table : cooked.surface_tables) list(CRUMPLE_COOKED_SURFACE_TABLE, table);
    for (const auto& set : cooked.impact_sets) list(CRUMPLE_COOKED_IMPACT_SET, set);
  }

  const Cooked cooked;
  std::vector<crumple_cooked_entry> entries;
  std::vector<const CookedModel*> models;  ///< The game counts them from 1.

 private:
  std::uint32_t number(const CookedModel& model) {
    models.push_back(&model);
    return u32(models.size());
  }

  template <typename Entry>
  crumple_cooked_entry& list(std::uint32_t entry_kind, const Entry& entry) {
    crumple_cooked_entry record{.kind = entry_kind, .name = entry.name.c_str(), .copyright = ""};
    if constexpr (requires { entry.model; }) {
      record.copyright = entry.model.copyright.c_str();
      record.model = number(entry.model);
    }
    return entries.emplace_back(record);
  }
};

}  // namespace crumple::c

namespace {

/// Null, with a fault, if there is none.
template <typename Entry>
const Entry* entry_in(Call& call, const CookedObject* object,
                      const Entry* (Cooked::*find)(std::string_view) const, const char* entry_kind,
                      const char* name) {
  const Entry* entry = object != nullptr ? (object->cooked.*find)(text_of(name)) : nullptr;
  if (entry == nullptr)
    call.fail(CRUMPLE_ERROR_ARGUMENT, "the file has no ", entry_kind, " called \"", text_of(name),
              "\"");
  return entry;
}

const CookedVehicle* vehicle_in(Call& call, crumple_cooked handle, const char* name) {
  return entry_in(call, call.read<CookedObject>(handle), &Cooked::find_vehicle, "vehicle", name);
}

/// Null, with a fault, if there is none.
const CookedModel* model_in(Call& call, crumple_cooked handle, std::uint32_t model) {
  const auto* object = call.read<CookedObject>(handle);
  if (object != nullptr && model >= 1 && model <= object->models.size())
    return object->models[model - 1];
  call.fail(CRUMPLE_ERROR_ARGUMENT, "no entry has the model ", model);
  return nullptr;
}

using VehicleCall = CallOn<vehicle_in, std::identity{}, const char*>;
using ModelCall = CallOn<model_in, std::identity{}, std::uint32_t>;

std::int32_t index_or_none(std::optional<std::size_t> index) {
  return index ? static_cast<std::int32_t>(*index) : -1;
}

crumple_cooked_mesh mesh_to_c(const CookedMesh& mesh) {
  return {.role = u32(mesh.role),
          .name = mesh.path.empty() ? "" : mesh.path.back().c_str(),
          .positions = points_to_c(mesh.positions),
          .normals = points_to_c(mesh.normals),
          .indices = mesh.indices.data(),
          .vertex_count = u32(mesh.positions.size()),
          .index_count = u32(mesh.indices.size()),
          .item = u32(mesh.index),
          .part = index_or_none(mesh.part),
          .material = u32(mesh.material),
          .level_of_detail = u32(mesh.level_of_detail),
          .deforms = u32(mesh.deforms),
          .is_inside = u32(mesh.is_inside)};
}

crumple_cooked_texture texture_to_c(const CookedTexture& texture) {
  const Mat3& columns = texture.transform;
  return {index_or_none(texture.image),
          u32(texture.wrap_s),
          u32(texture.wrap_t),
          u32(texture.coordinates),
          {to_c(columns[0]), to_c(columns[1]), to_c(columns[2])}};
}

crumple_cooked_material material_to_c(const CookedMaterial& material) {
  const glm::vec4& colour = material.colour;
  return {.alpha = u32(material.alpha),
          .name = material.name.c_str(),
          .colour = {colour.x, colour.y, colour.z, colour.w},
          .emission = to_c(material.emission),
          .metallic = material.metallic,
          .roughness = material.roughness,
          .clearcoat = material.clearcoat,
          .clearcoat_roughness = material.clearcoat_roughness,
          .transmission = material.transmission,
          .alpha_cutoff = material.alpha_cutoff,
          .normal_scale = material.normal_scale,
          .colour_map = texture_to_c(material.colour_map),
          .metallic_roughness_map = texture_to_c(material.metallic_roughness_map),
          .normal_map = texture_to_c(material.normal_map),
          .emission_map = texture_to_c(material.emission_map),
          .occlusion_map = texture_to_c(material.occlusion_map)};
}

crumple_cooked_wheel cooked_wheel_to_c(const CookedWheel& wheel) {
  return {0, wheel.width, wheel.name.c_str()};
}

crumple_cooked_image image_to_c(const CookedImage& image) {
  return {
      .name = image.name.c_str(), .bytes = image.bytes.data(), .byte_count = image.bytes.size()};
}

}  // namespace

crumple_status crumple_cooked_open(const uint8_t* bytes, uint64_t byte_count,
                                   crumple_cooked* cooked) {
  Call call(__func__);
  const ByteSpan file = call.bytes(bytes, byte_count, "bytes");
  return call.get(cooked, "cooked", [&] { return read_cooked(file); }, new_handle<CookedObject>);
}

crumple_status crumple_cooked_destroy(crumple_cooked cooked) {
  return Call(__func__).destroy<CookedObject>(cooked);
}

crumple_status crumple_cooked_list(crumple_cooked cooked, crumple_cooked_entry* entries,
                                   uint32_t capacity, uint32_t* count) {
  Reading<CookedObject> call(__func__, cooked);
  return call.list(entries, capacity, count, "entries", &CookedObject::entries);
}

crumple_status crumple_cooked_create_definition(crumple_cooked cooked, const char* name,
                                                crumple_definition* definition) {
  VehicleCall call(__func__, cooked, name);
  return call.get(definition, "definition", [](const CookedVehicle& vehicle) {
    return create_definition(vehicle.description);
  });
}

crumple_status crumple_cooked_get_wheels(crumple_cooked cooked, const char* name,
                                         crumple_cooked_wheel* wheels, uint32_t capacity,
                                         uint32_t* count) {
  VehicleCall call(__func__, cooked, name);
  return call.list(wheels, capacity, count, "wheels", &CookedVehicle::wheels, cooked_wheel_to_c);
}

crumple_status crumple_cooked_define_scenery(crumple_cooked cooked, uint32_t kind, const char* name,
                                             crumple_world world, uint64_t* type) {
  Call call(__func__);
  const auto* object = call.read<CookedObject>(cooked);
  auto* owner = call.change<WorldObject>(world);
  auto out = call.out(type, "type");
  const auto define = [&](const auto& description, const std::string& cooked_name) {
    const Result<SceneryTypeId> made = scenery_in(*owner).define(description, cooked_name);
    if (call.take(made)) out.set(made->value);
  };
  return call.run([&] {
    if (kind == CRUMPLE_COOKED_PROP) {
      if (const auto* prop = entry_in(call, object, &Cooked::find_prop, "prop", name))
        define(prop->description, prop->name);
    } else if (kind == CRUMPLE_COOKED_SPECIES) {
      if (const auto* tree = entry_in(call, object, &Cooked::find_species, "species", name))
        define(tree->species, tree->name);
    } else {
      call.fail(CRUMPLE_ERROR_ARGUMENT, "kind is ", kind,
                "; allowed: CRUMPLE_COOKED_PROP, _SPECIES");
    }
  });
}

crumple_status crumple_cooked_use_table(crumple_cooked cooked, uint32_t kind, const char* name,
                                        crumple_settings settings) {
  Call call(__func__);
  const auto* object = call.read<CookedObject>(cooked);
  auto* changed = value_in<WorldSettings>(call, call.change<SettingsObject>(settings));
  return call.run([&] {
    if (kind == CRUMPLE_COOKED_SURFACE_TABLE) {
      if (const auto* found =
              entry_in(call, object, &Cooked::find_surface_table, "surface table", name))
        changed->wheels.surfaces = found->table;
    } else if (kind == CRUMPLE_COOKED_IMPACT_SET) {
      if (const auto* found = entry_in(call, object, &Cooked::find_impact_set, "impact set", name))
        changed->feedback.impact.set = found->set;
    } else {
      call.fail(CRUMPLE_ERROR_ARGUMENT, "kind is ", kind,
                "; allowed: CRUMPLE_COOKED_SURFACE_TABLE, _IMPACT_SET");
    }
  });
}

crumple_status crumple_cooked_get_meshes(crumple_cooked cooked, uint32_t model,
                                         crumple_cooked_mesh* meshes, uint32_t capacity,
                                         uint32_t* count) {
  ModelCall call(__func__, cooked, model);
  return call.list(meshes, capacity, count, "meshes", &CookedModel::meshes, mesh_to_c);
}

crumple_status crumple_cooked_get_attribute(crumple_cooked cooked, uint32_t model, uint32_t mesh,
                                            const char* name, const float** values,
                                            uint32_t* components) {
  ModelCall call(__func__, cooked, model);
  auto values_out = call.out(values, "values");
  auto components_out = call.out(components, "components");
  return call.run([&](const CookedModel& found) {
    if (!call.has(mesh, found.meshes.size(), "mesh")) return;
    for (const CookedAttribute& attribute : found.meshes[mesh].attributes) {
      if (attribute.name != text_of(name)) continue;
      values_out.set(attribute.values.data());
      components_out.set(u32(attribute.components));
    }
  });
}

crumple_status crumple_cooked_get_materials(crumple_cooked cooked, uint32_t model,
                                            crumple_cooked_material* materials, uint32_t capacity,
                                            uint32_t* count) {
  ModelCall call(__func__, cooked, model);
  return call.list(materials, capacity, count, "materials", &CookedModel::materials, material_to_c);
}

crumple_status crumple_cooked_get_images(crumple_cooked cooked, uint32_t model,
                                         crumple_cooked_image* images, uint32_t capacity,
                                         uint32_t* count) {
  ModelCall call(__func__, cooked, model);
  return call.list(images, capacity, count, "images", &CookedModel::images, image_to_c);
}
