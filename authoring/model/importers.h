#pragma once

#include <optional>

#include "crumple/authoring/model.h"
#include "model/model_folder.h"
#include "text/byte_source.h"

namespace crumple::authoring {

/// Each refuses a file that it cannot read.
Model import_gltf(const ByteSource& file, const ModelFolder& folder);
Model import_with_assimp(const ByteSource& file, const std::filesystem::path& name,
                         const ModelFolder& folder);

/// Assimp holds a whole scene before anything can be counted, so these count in the file first, and
/// refuse one that is past the limits.
void check_obj_limits(const ByteSource& file);
void check_fbx_limits(const ByteSource& file);

/// Leaves only valid triangles, the vertices that they use, and unit normals. Warns of what goes,
/// and refuses a model that is left with nothing.
void mend(Model& model, Spares spares);

/// "image/png", "image/jpeg" or "image/webp", by the first bytes. Empty for anything else.
std::string_view media_type_of(const Image& image);

/// Adds an image, as a PNG if glTF cannot hold it as it is, and returns its index. One that cannot
/// be had or read gives a warning and -1.
int add_image(Model& model, const std::string& name, Result<std::string> bytes);

/// Refuses to go on if a model would pass its limits with this many more of each.
class GeometryCounter {
 public:
  void add(std::size_t triangles, std::size_t vertices, std::size_t meshes = 1);

 private:
  std::size_t triangles_ = 0;
  std::size_t vertices_ = 0;
  std::size_t meshes_ = 0;
};

}  // namespace crumple::authoring
