#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "crumple/result.h"

namespace crumple::authoring {

/// The only way to the files that a model names. A model comes from a stranger, and what it reads
/// ends up in exported files, so it is kept to its own folder tree and those that the user adds.
class ModelFolder {
 public:
  ModelFolder(const std::filesystem::path& model, std::span<const std::filesystem::path> more);

  /// Reads the file at a path from the model's folder.
  Result<std::string> read(const std::string& written) const;
  /// The same for OBJ and FBX, which often hold a path on the artist's machine. If that path
  /// fails, the file's name is looked for in the model's folder and in each added folder.
  Result<std::string> search(const std::string& written) const;

 private:
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> allowed_;  ///< With no links in them.
};

}  // namespace crumple::authoring
