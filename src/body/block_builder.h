#pragma once

#include "body/lattice.h"
#include "body/skin.h"

namespace crumple {

/// A lattice plane: that through the nodes whose coordinate along `axis` is `plane`.
struct LatticePlane {
  int axis = 0;
  int plane = 0;
};

/// The cells that a skin lies in.
CellBox cells_of(const Skin& skin, const Grid& grid);

/// Wraps the dented part of a skin in a hull, and measures how well it fits.
class BlockBuilder {
 public:
  struct Fit {
    float error = 0.0F;               ///< m.
    std::optional<LatticePlane> cut;  ///< Where a cut would help most, unless this is one cell.
  };

  explicit BlockBuilder(Memory memory)
      : hull_(memory), points_(memory), candidates_(memory), samples_(memory) {}

  /// Sets `corners`, to none if the skin has no volume in `cells`.
  Fit build(const Skin& skin, const Lattice& lattice, const CellBox& cells, float tolerance,
            std::pmr::vector<Vec3>& corners);

 private:
  void gather(const Skin& skin, const Lattice& lattice, const CellBox& cells);
  bool wrap(float tolerance);
  float gap_over(Vec3 point, Vec3 normal, float known);

  ConvexHull hull_;
  std::pmr::vector<Vec3> points_;      ///< Dented.
  std::pmr::vector<Vec3> candidates_;  ///< Those of them that may be corners of the hull.
  std::pmr::vector<const Skin::Sample*> samples_;  ///< The one that each point came from.
  std::array<std::size_t, 64> latest_faces_{};
};

}  // namespace crumple
