#pragma once

#include <map>
// With JSON_DIAGNOSTICS, GCC sees an overrun in a branch of nlohmann's that is never taken.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
#include <nlohmann/json.hpp>
#pragma GCC diagnostic pop

#include "crumple/authoring/model.h"
#include "model/model_folder.h"
#include "text/byte_source.h"

namespace crumple::authoring {

static_assert(NLOHMANN_JSON_VERSION_MINOR >= 11, "JSON_DIAGNOSTICS is safe to mix only from 3.11");
using Json = nlohmann::json;

/// The member `key`, or an empty value if there is none.
const Json& member(const Json& object, const char* key);
const Json& extension(const Json& object, const char* name);
/// A count, offset or index. Refuses one that is missing and has no fallback, or is negative.
std::size_t unsigned_member(const Json& object, const char* key,
                            std::optional<std::size_t> fallback = {});
/// A list of counts, offsets or indices. Empty if the key is missing.
std::vector<std::size_t> unsigned_members(const Json& object, const char* key);

/// A list of numbers as a vector, or `fallback` if there is none.
template <glm::length_t count>
glm::vec<count, float> numbers(const Json& object, const char* key,
                               glm::vec<count, float> fallback) {
  const Json& list = member(object, key);
  for (glm::length_t i = 0; i < count && !list.is_null(); ++i) {
    fallback[i] = list.at(static_cast<std::size_t>(i));
  }
  return fallback;
}

/// A glTF file's JSON, and its bytes behind bounds checks.
class GltfDocument {
 public:
  /// Reads only the JSON for now, and refuses JSON that is past the limits. Both must outlive it.
  GltfDocument(const ByteSource& file, const ModelFolder& folder);

  const Json& root() const { return root_; }
  /// An item of a top-level list such as "nodes".
  const Json& item(const char* list, std::size_t index) const;

  /// A data URI's bytes, or those of the file that a URI names.
  Result<std::string> fetch(const std::string& uri) const;
  /// Meshopt compression is undone.
  std::string_view view(std::size_t index);
  /// An accessor's numbers, with sparse values and normalisation applied.
  Attribute floats(std::size_t accessor);
  std::vector<std::uint32_t> indices(std::size_t accessor);

 private:
  std::string_view range_of(const Json& view);
  std::string decode_meshopt(const Json& compression);
  template <typename Number>
  std::vector<Number> read_accessor(const Json& accessor, std::size_t components);

  const ModelFolder& folder_;
  Json root_;
  ByteSource binary_chunk_;  ///< Of a `.glb` file.
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> decoded_views_;
};

/// Fills a model's images, textures and materials, and adds a default material last.
void import_materials(GltfDocument& document, Model& model);

/// Decodes a primitive that has `KHR_draco_mesh_compression` into a triangle list and attributes,
/// among which are its positions and normals.
Mesh decode_draco(GltfDocument& document, const Json& primitive);

}  // namespace crumple::authoring
