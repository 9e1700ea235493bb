#pragma once

#include <glm/vec2.hpp>

#include "body/grid.h"
#include "crumple/atlas.h"
#include "crumple/dent_field.h"

namespace crumple {

/// One body's texels, packed as docs/drawing.md describes.
class AtlasSlot {
 public:
  AtlasSlot(int index, glm::ivec2 corner, BodyDefinition definition, Memory memory);

  /// The bits of `SlotConstants::contents` for a body. A body with none needs no slot.
  static int contents_of(const Body& body);

  int index() const { return index_; }
  const BodyDefinition& definition() const { return definition_; }
  const SlotConstants& constants() const { return constants_; }
  bool owns(const AtlasUpload& upload) const;

  /// Packs what has changed, once a frame, and gives the run of layers that holds it.
  std::optional<AtlasUpload> update(const Body& body);

 private:
  std::size_t layer_size() const { return texels_.size() / atlas_layers; }
  std::int16_t* texel(std::size_t node, int layer);
  void put(std::size_t node, int layer, Vec3 rgb, float unit, std::int16_t alpha);
  /// Packs the nodes that changed after revision `since` of the field, or all if it is unset.
  void pack_dents(std::optional<std::uint32_t> since);
  void pack_paint(const Paint& paint, const Lattice& lattice);
  void pack_dirt(const DirtGrid& dirt);

  int index_;
  BodyDefinition definition_;
  const Grid* grid_;  ///< The definition's.
  DentField field_;
  std::pmr::vector<std::int16_t> texels_;
  SlotConstants constants_;
  std::uint64_t paint_revision_ = 0;
  std::uint64_t dirt_revision_ = 0;
  bool is_new_ = true;
  bool moved_last_frame_ = false;
};

}  // namespace crumple
