// Stands in for text/find_path.cpp, so that no path in an input leads to a file.

#include "crumple/authoring/files.h"

std::filesystem::path crumple::authoring::find_path(const std::filesystem::path& path) {
  return std::filesystem::path(CRUMPLE_NO_FOLDER) / path.filename();
}
