#pragma once

#include <algorithm>

#include "crumple/memory.h"
#include "crumple/surfaces.h"

namespace crumple {

/// A surface table, ready for looking up. Its rows stay where they are for as long as it lasts.
class SurfaceIndex {
 public:
  SurfaceIndex(SurfaceTable table, Memory memory) : table_(std::move(table)), rows_(memory) {
    for (const Surface& row : table_.rows) {
      rows_.emplace_back(material_named(row.name), &row);
      for (const std::string& name : row.materials) rows_.emplace_back(material_named(name), &row);
    }
    std::ranges::sort(rows_);
  }
  SurfaceIndex(const SurfaceIndex&) = delete;
  SurfaceIndex& operator=(const SurfaceIndex&) = delete;

  const Surface& row_for(MaterialId material) const {
    const auto found =
        std::ranges::lower_bound(rows_, material, {}, [](const auto& row) { return row.first; });
    return found != rows_.end() && found->first == material ? *found->second : table_.default_row;
  }

 private:
  SurfaceTable table_;
  std::pmr::vector<std::pair<MaterialId, const Surface*>> rows_;  ///< In order of material.
};

}  // namespace crumple
