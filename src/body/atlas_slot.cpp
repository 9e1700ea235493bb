#include "body/atlas_slot.h"

#include <utility>

#include "base/packing.h"
#include "body/body_state.h"

namespace crumple {
namespace {

// The value of one unit of each kind of number.
constexpr float texel_unit = 1.0F / 32767;
constexpr float matrix_unit = 1.0F / 8192;

constexpr int previous_layer = 4;
constexpr int paint_layer = 5;
constexpr int dirt_layer = 7;

}  // namespace

AtlasSlot::AtlasSlot(int index, glm::ivec2 corner, BodyDefinition definition, Memory memory)
    : index_(index),
      definition_(std::move(definition)),
      grid_(&Inside::data(definition_).grid),
      field_(memory),
      texels_(memory) {
  const Grid& grid = *grid_;
  constants_ = {grid.bounds.min, static_cast<float>(corner.x), grid.cells_per_metre,
                static_cast<float>(corner.y), Vec3(grid.counts)};
  texels_.resize(4 * grid.node_count * atlas_layers);
}

int AtlasSlot::contents_of(const Body& body) {
  const BodyState& state = Inside::state(body);
  const bool is_dented = state.lattice().allocated();
  return (is_dented ? SlotConstants::dented : 0) |
         (is_dented || state.paint.is_scraped() ? SlotConstants::worn : 0) |
         (state.dirt.is_dirty() ? SlotConstants::dirty : 0);
}

bool AtlasSlot::owns(const AtlasUpload& upload) const {
  return static_cast<float>(upload.x) == constants_.texel_x &&
         static_cast<float>(upload.y) == constants_.texel_y;
}

std::int16_t* AtlasSlot::texel(std::size_t node, int layer) {
  return &texels_[static_cast<std::size_t>(layer) * layer_size() + 4 * grid_->texel_of(node)];
}

void AtlasSlot::put(std::size_t node, int layer, Vec3 rgb, float unit, std::int16_t alpha) {
  *std::ranges::copy(pack(rgb, unit), texel(node, layer)).out = alpha;
}

void AtlasSlot::pack_dents(std::optional<std::uint32_t> since) {
  for (std::size_t node = 0; node < field_.nodes().size(); ++node) {
    if (since && field_.changed_at()[node] <= *since) continue;
    const NodeShape& shape = field_.nodes()[node];
    const Mat3& matrix = shape.normal_matrix;
    const PackedVec3 third = pack(matrix[2], matrix_unit);
    put(node, 0, shape.displacement, metres_per_step, pack<std::int16_t>(shape.strain, texel_unit));
    put(node, 1, shape.crease, texel_unit, third[2]);
    put(node, 2, matrix[0], matrix_unit, third[0]);
    put(node, 3, matrix[1], matrix_unit, third[1]);
  }
}

void AtlasSlot::pack_paint(const Paint& paint, const Lattice& lattice) {
  for (std::size_t node = 0; node < lattice.grid().node_count; ++node) {
    const Lines lines = paint.lines(node);
    put(node, paint_layer, lines.along, texel_unit,
        pack<std::int16_t>(paint.wear(node, lattice), texel_unit));
    put(node, paint_layer + 1, lines.between, texel_unit,
        pack<std::int16_t>(glm::length(lattice.displacement(node)), texel_unit));
  }
}

void AtlasSlot::pack_dirt(const DirtGrid& dirt) {
  std::int16_t* texels = texel(0, dirt_layer);
  std::fill_n(texels, layer_size(), std::int16_t{0});
  for (const DirtChannel channel : dirt_channels) {
    const std::span<const std::uint16_t> amounts = dirt.amounts(channel);
    for (std::size_t place = 0; place < amounts.size(); ++place) {
      texels[4 * place + static_cast<std::size_t>(channel)] =
          static_cast<std::int16_t>(amounts[place] / 2);
    }
  }
}

std::optional<AtlasUpload> AtlasSlot::update(const Body& body) {
  const BodyState& state = Inside::state(body);
  const bool is_new = std::exchange(is_new_, false);
  const bool was_dented = constants_.has(SlotConstants::dented);
  constants_.contents = static_cast<float>(contents_of(body));
  int first = is_new ? 0 : atlas_layers;
  int last = is_new ? atlas_layers - 1 : 0;
  const auto note = [&](int from, int to) {
    first = std::min(first, from);
    last = std::max(last, to);
  };

  const std::uint32_t since = field_.revision();
  const bool moved = field_.update(body) || (!was_dented && constants_.has(SlotConstants::dented));
  // The frame after a dent is uploaded too, to bring its motion vectors back to zero.
  if (std::exchange(moved_last_frame_, moved) || moved) {
    std::copy_n(texel(0, 0), layer_size(), texel(0, previous_layer));
    if (moved) pack_dents(was_dented ? std::optional(since) : std::nullopt);
    note(moved ? 0 : previous_layer, previous_layer);
  }
  if (std::exchange(paint_revision_, body.paint_revision()) != body.paint_revision() || moved) {
    pack_paint(state.paint, state.lattice());
    note(paint_layer, paint_layer + 1);
  }
  if (std::exchange(dirt_revision_, body.dirt_revision()) != body.dirt_revision()) {
    pack_dirt(state.dirt);
    note(dirt_layer, dirt_layer);
  }
  if (first > last) return std::nullopt;

  const glm::ivec3 counts = definition_.node_counts();
  const int layer_count = last - first + 1;
  return AtlasUpload{static_cast<int>(constants_.texel_x),
                     static_cast<int>(constants_.texel_y),
                     counts.z * counts.y,
                     counts.x,
                     first,
                     layer_count,
                     {texel(0, first), static_cast<std::size_t>(layer_count) * layer_size()}};
}

}  // namespace crumple
