#pragma once

#include "crumple/authoring/model.h"

namespace crumple::authoring {

/// Triangles of one mesh that hang together, counting vertices at one position as joined.
struct Island {
  std::size_t mesh = 0;
  std::vector<std::uint32_t> triangles;
  Box box;

  /// Calls `use` with each corner of each triangle.
  template <typename Use>
  void for_each_corner(const Model& model, const Use& use) const {
    const Mesh& whole = model.meshes[mesh];
    for (const std::size_t triangle : triangles) {
      for (std::size_t i = 0; i < 3; ++i) use(whole.positions[whole.indices[3 * triangle + i]]);
    }
  }
  /// Sets `box` from where the triangles are now.
  void measure(const Model& model);
};

/// In the order of their meshes.
std::vector<Island> islands_of(const Model& model);

Vec3 centre_of(const Mesh& mesh, std::size_t triangle);

}  // namespace crumple::authoring
