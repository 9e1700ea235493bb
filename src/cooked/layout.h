#pragma once
/// A cooked file's header and the keys of each record, for both the writer and the reader. Shipped
/// files hold these keys and the numbers of these enumerations, so neither may change. More may be
/// added.

#include "crumple/cooked.h"
#include "settings/fields.h"
#include "settings/numbers.h"

namespace crumple::cooking {

/// Every number in a cooked file is a word of 32 bits, the lowest byte first.
inline constexpr std::size_t word_size = 4;

/// A file begins with the mark, its version and its size, and ends with its checksum.
inline constexpr std::string_view mark = "CRUMCOOK";
inline constexpr std::size_t version_offset = mark.size();
inline constexpr std::size_t size_offset = version_offset + word_size;
inline constexpr std::size_t header_size = size_offset + word_size;

inline std::uint32_t word_at(ByteSpan bytes, std::size_t offset) {
  const auto byte = [&](unsigned place) {
    return std::uint32_t{bytes[offset + place]} << 8 * place;
  };
  return byte(0) | byte(1) | byte(2) | byte(3);
}

inline void set_word(Bytes& bytes, std::size_t offset, std::size_t word) {
  for (unsigned place = 0; place < word_size; ++place)
    bytes[offset + place] = static_cast<std::uint8_t>(word >> 8 * place);
}

template <typename T>
concept Raw = std::is_same_v<T, std::string> || std::is_same_v<T, Bytes>;
template <typename T>
concept List = std::is_same_v<T, std::vector<typename T::value_type>>;

constexpr auto last_of(CrushModel /*any*/) { return CrushModel::force; }
constexpr auto last_of(TreeMode /*any*/) { return TreeMode::bend; }
constexpr auto last_of(CollisionShape::Kind /*any*/) { return CollisionShape::Kind::capsule; }
constexpr auto last_of(CookedTexture::Wrap /*any*/) { return CookedTexture::Wrap::mirror; }
constexpr auto last_of(CookedMaterial::Alpha /*any*/) { return CookedMaterial::Alpha::blend; }
constexpr auto last_of(CookedMesh::Role /*any*/) { return CookedMesh::Role::piece; }

void lay_out_rows(auto& field, const std::vector<Setting>& rows) {
  for (const Setting& row : rows)
    std::visit([&](auto* value) { field(row.key, *value); }, row.value);
}

/// Whatever has a list of fields or a settings table, unless it has a layout of its own below.
template <typename Record>
void lay_out(auto& field, Record& record) {
  if constexpr (HasFields<Record>) {
    each_field(record, [&](const Field& each, auto& value) { field(each.key, value); });
  } else {
    lay_out_rows(field, settings_of(record));
  }
}

void lay_out(auto& field, KindMask& mask) { field("bits", mask.bits); }

void lay_out(auto& field, CollisionShape& shape) {
  field("kind", shape.kind)("points", shape.points)("radius", shape.radius);
}

void lay_out(auto& field, BodyDescription& body) {
  field("profile", body.profile)("collision", body.collision)("wheels", body.wheels);
  field("parts", body.parts)("glass", body.panes)("settings", body.settings);
}

void lay_out(auto& field, PieceDescription& piece) {
  field("hull", piece.hull)("centre_of_mass", piece.centre_of_mass)("mass", piece.mass);
}

void lay_out(auto& field, PropDescription& prop) {
  field("profile", prop.profile)("collision", prop.collision)("pieces", prop.pieces);
}

void lay_out(auto& field, SurfaceTable& table) {
  field("rows", table.rows)("default_row", table.default_row);
}

void lay_out(auto& field, ImpactSound& sound) { field("name", sound.name)("length", sound.length); }

void lay_out(auto& field, SurfaceOverride& each) {
  field("surfaces", each.surfaces)("sounds", each.sounds)("effect", each.effect);
}

void lay_out(auto& field, ImpactRow& row) {
  field("tag", row.tag)("sounds", row.sounds)("effect", row.effect)("overrides", row.overrides);
  lay_out_rows(field, settings_of(row));
}

void lay_out(auto& field, ImpactSet& set) { field("rows", set.rows); }

void lay_out(auto& field, CookedImage& image) { field("name", image.name)("bytes", image.bytes); }

void lay_out(auto& field, CookedTexture& texture) {
  field("image", texture.image)("wrap_s", texture.wrap_s)("wrap_t", texture.wrap_t);
  field("coordinates", texture.coordinates)("transform", texture.transform);
}

void lay_out(auto& field, CookedMaterial& material) {
  field("name", material.name)("colour", material.colour);
  field("metallic", material.metallic)("roughness", material.roughness);
  field("clearcoat", material.clearcoat)("clearcoat_roughness", material.clearcoat_roughness);
  field("transmission", material.transmission)("emission", material.emission);
  field("alpha", material.alpha)("alpha_cutoff", material.alpha_cutoff);
  field("normal_scale", material.normal_scale)("colour_map", material.colour_map);
  field("metallic_roughness_map", material.metallic_roughness_map);
  field("normal_map", material.normal_map)("emission_map", material.emission_map);
  field("occlusion_map", material.occlusion_map);
}

void lay_out(auto& field, CookedAttribute& attribute) {
  field("name", attribute.name)("components", attribute.components)("values", attribute.values);
}

void lay_out(auto& field, CookedMesh& mesh) {
  field("path", mesh.path)("role", mesh.role)("index", mesh.index)("part", mesh.part);
  field("level_of_detail", mesh.level_of_detail)("deforms", mesh.deforms);
  field("is_inside", mesh.is_inside)("material", mesh.material);
  field("positions", mesh.positions)("normals", mesh.normals);
  field("attributes", mesh.attributes)("indices", mesh.indices);
}

void lay_out(auto& field, CookedModel& model) {
  field("meshes", model.meshes)("materials", model.materials);
  field("images", model.images)("copyright", model.copyright);
}

void lay_out(auto& field, CookedWheel& wheel) { field("name", wheel.name)("width", wheel.width); }

void lay_out(auto& field, CookedVehicle& vehicle) {
  field("name", vehicle.name)("description", vehicle.description)("wheels", vehicle.wheels);
  field("mass", vehicle.mass)("centre_of_mass", vehicle.centre_of_mass);
  field("size", vehicle.size)("model", vehicle.model);
}

void lay_out(auto& field, CookedProp& prop) {
  field("name", prop.name)("description", prop.description)("model", prop.model);
}

void lay_out(auto& field, CookedSpecies& tree) {
  field("name", tree.name)("species", tree.species)("model", tree.model)("coarse", tree.coarse);
}

void lay_out(auto& field, CookedSurfaceTable& each) {
  field("name", each.name)("table", each.table);
}

void lay_out(auto& field, CookedImpactSet& each) { field("name", each.name)("set", each.set); }

void lay_out(auto& field, Cooked& cooked) {
  field("vehicles", cooked.vehicles)("props", cooked.props)("species", cooked.species);
  field("surface_tables", cooked.surface_tables)("impact_sets", cooked.impact_sets);
}

}  // namespace crumple::cooking
