#pragma once

#include <optional>

#include "crumple/authoring/model.h"

namespace crumple::authoring {

/// Each refuses a file that it cannot read. `bytes` are those of `path`.
Model import_gltf(std::string bytes, const std::filesystem::path& path);
Model import_with_assimp(const std::filesystem::path& path);

/// "image/png", "image/jpeg" or "image/webp", by the first bytes. Empty for anything else.
std::string_view media_type_of(const Image& image);

/// Adds an image, as a PNG if glTF cannot hold it as it is, and returns its index. One that cannot
/// be had or read gives a warning and -1.
int add_image(Model& model, const std::string& name, Result<std::string> bytes);

/// Refuses to go on if a model would pass its limits with this many more of each.
class Tally {
 public:
  void add(std::size_t triangles, std::size_t vertices);

 private:
  std::size_t triangles_ = 0;
  std::size_t vertices_ = 0;
};

}  // namespace crumple::authoring
