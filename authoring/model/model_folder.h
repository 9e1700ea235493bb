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

  /// The first of these paths, each from the model's folder, that is there and allowed. The error
  /// is of the first that is there, or else of the first.
  Result<std::string> read(std::span<const std::string> places) const;

 private:
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> allowed_;  ///< With no links in them.
};

}  // namespace crumple::authoring
