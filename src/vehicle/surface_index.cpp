#include "vehicle/surface_index.h"

#include <algorithm>

namespace crumple {

SurfaceIndex::SurfaceIndex(SurfaceTable table, Memory memory)
    : table_(std::move(table)), rows_(memory) {
  for (const Surface& row : table_.rows) {
    rows_.emplace_back(material_named(row.name), &row);
    for (const std::string& name : row.materials) rows_.emplace_back(material_named(name), &row);
  }
  std::ranges::sort(rows_);
}

const Surface& SurfaceIndex::row_for(MaterialId material) const {
  const auto found =
      std::ranges::lower_bound(rows_, material, {}, [](const auto& row) { return row.first; });
  return found != rows_.end() && found->first == material ? *found->second : table_.default_row;
}

}  // namespace crumple
