// Stands in for text/resolve_path.cpp, so that no path in an input leads to a file.

#include "text/resolve_path.h"

std::filesystem::path crumple::authoring::resolve_path(const std::filesystem::path& /*folder*/,
                                                       std::string written) {
  return std::filesystem::path(CRUMPLE_NO_FOLDER) /
         std::filesystem::path(std::move(written)).filename();
}
