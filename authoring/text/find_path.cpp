#include <algorithm>

#include "crumple/authoring/files.h"
#include "text/words.h"

namespace crumple::authoring {

std::filesystem::path find_path(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::exists(path, ignored)) return path;
  std::string slashed = path.string();
  std::ranges::replace(slashed, '\\', '/');

  fs::path found;
  for (const fs::path& step : fs::path(slashed)) {
    fs::path next = found / step;
    if (!fs::exists(next, ignored)) {
      // An archive made on Windows may leave names in its code page.
      const std::string wanted = to_utf8(step.string());
      for (const auto& entry : fs::directory_iterator(found.empty() ? "." : found, ignored)) {
        const fs::path name = entry.path().filename();
        if (same_name(to_utf8(name.string()), wanted)) next = found / name;
      }
      if (!fs::exists(next, ignored)) return path;
    }
    found = next;
  }
  return found;
}

}  // namespace crumple::authoring
