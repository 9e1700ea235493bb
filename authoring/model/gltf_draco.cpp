#include <draco/compression/decode.h>

#include "model/gltf_document.h"
#include "model/importers.h"
#include "text/refusal.h"

namespace crumple::authoring {

Mesh decode_draco(GltfDocument& document, const Json& primitive) {
  const Json& compression = extension(primitive, "KHR_draco_mesh_compression");
  const std::string_view bytes = document.view(unsigned_member(compression, "bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) refuse("its Draco data is damaged: {}", decoded.status().error_msg_string());
  const draco::Mesh& mesh = *decoded.value();
  GeometryCounter().add(mesh.num_faces(), mesh.num_points());

  Mesh result;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face))
      result.indices.push_back(corner.value());
  }
  const Json& ids = compression.at("attributes");
  for (const auto& [name, id] : ids.items()) {
    const draco::PointAttribute* source = mesh.GetAttributeByUniqueId(id.get<std::uint32_t>());
    if (source == nullptr) refuse("its Draco data lacks the attribute {}", name);
    const std::size_t components = source->num_components();
    if (components > 4) refuse("its Draco attribute {} has {} components", name, components);
    Attribute& attribute = result.attributes.emplace_back(
        Attribute{name, components, std::vector<float>(components * mesh.num_points())});
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      source->ConvertValue(source->mapped_index(point), static_cast<std::int8_t>(components),
                           &attribute.values[components * point.value()]);
    }
    // Draco does not always keep the accessor's word that integers stand for 0 to 1.
    const Json& accessor =
        document.item("accessors", unsigned_member(primitive.at("attributes"), name.c_str()));
    if (!accessor.value("normalized", false) || source->normalized()) continue;
    const draco::DataType type = source->data_type();
    const int bits = 8 * draco::DataTypeLength(type) -
                     (type == draco::DT_INT8 || type == draco::DT_INT16 ? 1 : 0);
    for (float& value : attribute.values) value /= bits < 32 ? std::ldexp(1.0F, bits) - 1.0F : 1.0F;
  }
  return result;
}

}  // namespace crumple::authoring
