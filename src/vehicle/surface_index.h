#pragma once

#include "crumple/memory.h"
#include "crumple/surfaces.h"

namespace crumple {

/// A surface table, ready for looking up. Its rows stay where they are for as long as it lasts.
class SurfaceIndex {
 public:
  SurfaceIndex(SurfaceTable table, Memory memory);
  SurfaceIndex(const SurfaceIndex&) = delete;
  SurfaceIndex& operator=(const SurfaceIndex&) = delete;
  ~SurfaceIndex() = default;

  const Surface& row_for(MaterialId material) const;

 private:
  SurfaceTable table_;
  std::pmr::vector<std::pair<MaterialId, const Surface*>> rows_;  ///< In order of material.
};

}  // namespace crumple
