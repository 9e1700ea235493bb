#include "model/node_names.h"

#include <algorithm>
#include <charconv>

#include "crumple/authoring/typed_text.h"

namespace crumple::authoring {

bool is_collision(const Mesh& mesh) {
  return std::ranges::any_of(mesh.path, [](const std::string& name) {
    return same_name(name.substr(0, 4), "UCX_") || same_name(name.substr(0, 4), "UBX_");
  });
}

int level_of_detail(const Mesh& mesh) {
  int level = 0;
  for (const std::string& name : mesh.path) {
    const std::size_t at = lower_case(name).rfind("_lod");
    if (at != std::string::npos)
      std::from_chars(name.data() + at + 4, name.data() + name.size(), level);
  }
  return std::max(level, 0);
}

}  // namespace crumple::authoring
