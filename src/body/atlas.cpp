#include "crumple/atlas.h"

#include <algorithm>
#include <unordered_map>

#include "base/message.h"
#include "body/definition_data.h"
#include "body/lattice.h"
#include "body/packing.h"
#include "crumple/dent_field.h"
#include "crumple/settings.h"

namespace crumple {
namespace {

/// OpenGL 3.3 hardware and Direct3D 11 both allow textures this large.
constexpr int largest_texture = 16384;

// The value of one unit of each kind of number. docs/drawing.md lists the layers.
constexpr float strain_unit = 1.0F / 32767;
constexpr float matrix_unit = 1.0F / 8192;
constexpr std::size_t previous_layer = 4;

struct Slot {
  Slot(int number, Memory memory) : index(number), field(memory), texels(memory) {}

  int index;
  DentField field;
  std::pmr::vector<std::int16_t> texels;
  SlotConstants constants;
  bool moved_last_frame = false;
};

/// Packs the nodes that changed after revision `since`, or all of a new slot.
void pack_nodes(Slot& slot, const Grid& grid, std::optional<std::uint32_t> since) {
  const std::size_t layer_size = 4 * grid.node_count;
  for (std::size_t index = 0; index < grid.node_count; ++index) {
    if (since && slot.field.changed_at()[index] <= *since) continue;
    const glm::ivec3 node = grid.node_at(index);
    const int texel = node.z + grid.counts.z * (node.y + grid.counts.y * node.x);
    const NodeShape& shape = slot.field.nodes()[index];
    const Mat3& matrix = shape.normal_matrix;
    const auto put = [&](std::size_t layer, Vec3 rgb, float unit, std::int16_t alpha) {
      std::int16_t* to = &slot.texels[layer * layer_size + 4 * static_cast<std::size_t>(texel)];
      std::ranges::copy(pack(rgb, unit), to);
      to[3] = alpha;
    };
    const PackedVec3 third = pack(matrix[2], matrix_unit);
    put(0, shape.displacement, metres_per_step, pack<std::int16_t>(shape.strain, strain_unit));
    put(1, shape.crease, 1.0F / 32767, third[2]);
    put(2, matrix[0], matrix_unit, third[0]);
    put(3, matrix[1], matrix_unit, third[1]);
  }
}

}  // namespace

struct Atlas::State {
  State(const AtlasSettings& given, Memory resource)
      : settings(given), memory(resource), slots(resource), free(resource), uploads(resource) {
    // As near to square as whole slots allow.
    while (columns * settings.slot_width < rows() * settings.slot_height) ++columns;
    for (int index = settings.slots; index-- > 0;) free.push_back(index);
  }
  int rows() const { return (settings.slots + columns - 1) / columns; }

  AtlasSettings settings;
  Memory memory;
  int columns = 1;
  std::pmr::unordered_map<std::uint64_t, Slot> slots;
  std::pmr::vector<int> free;
  std::pmr::vector<AtlasUpload> uploads;
};

Atlas::Atlas(Owned<State> state) : state_(std::move(state)) {}
Atlas::Atlas(Atlas&&) noexcept = default;
Atlas& Atlas::operator=(Atlas&&) noexcept = default;
Atlas::~Atlas() = default;

Result<Atlas> Atlas::create(const AtlasSettings& settings, Memory memory) {
  WorldSettings all;
  all.atlas = settings;
  if (auto checked = validate(all); !checked) return checked.error();
  Atlas atlas(make_owned<State>(memory, settings, memory));
  if (std::max(atlas.width(), atlas.height()) > largest_texture) {
    return error_of("atlas.slots and the slot's size need a texture of ", atlas.width(), " by ",
                    atlas.height(), " texels; allowed: up to ", largest_texture, " each way");
  }
  return atlas;
}

int Atlas::width() const { return state_->columns * state_->settings.slot_width; }
int Atlas::height() const { return state_->rows() * state_->settings.slot_height; }
int Atlas::slots_in_use() const { return static_cast<int>(state_->slots.size()); }
std::span<const AtlasUpload> Atlas::uploads() const { return state_->uploads; }
void Atlas::begin_frame() { state_->uploads.clear(); }

SlotConstants Atlas::constants(std::uint64_t key) const {
  const auto found = state_->slots.find(key);
  return found == state_->slots.end() ? SlotConstants{} : found->second.constants;
}

void Atlas::release(std::uint64_t key) {
  const auto found = state_->slots.find(key);
  if (found == state_->slots.end()) return;
  std::erase_if(state_->uploads, [&](const AtlasUpload& upload) {
    return upload.texels.data() == found->second.texels.data();
  });
  state_->free.push_back(found->second.index);
  state_->slots.erase(found);
}

Result<void> Atlas::update(std::uint64_t key, const Body& body) {
  State& atlas = *state_;
  if (!body.lattice().allocated()) {
    release(key);
    return {};
  }
  const Grid& grid = body.definition().data().grid;
  const std::size_t layer_size = 4 * grid.node_count;
  const bool is_new = !atlas.slots.contains(key);
  if (is_new) {
    if (auto fits = check_fits(body.definition().profile(), atlas.settings); !fits) return fits;
    if (atlas.free.empty()) {
      return error_of("the atlas is full: raise atlas.slots from ", atlas.settings.slots);
    }
    Slot& slot = atlas.slots.try_emplace(key, atlas.free.back(), atlas.memory).first->second;
    atlas.free.pop_back();
    const int x = slot.index % atlas.columns * atlas.settings.slot_width;
    const int y = slot.index / atlas.columns * atlas.settings.slot_height;
    slot.constants = {grid.bounds.min,       static_cast<float>(x), grid.cells_per_metre,
                      static_cast<float>(y), Vec3(grid.counts),     1.0F};
    slot.texels.resize(layer_size * atlas_layers);
  }

  Slot& slot = atlas.slots.find(key)->second;
  const std::uint32_t since = slot.field.revision();
  const bool moved = slot.field.update(body) || is_new;
  // The frame after a dent is uploaded too, to bring its motion vectors back to zero.
  if (!moved && !slot.moved_last_frame) return {};
  slot.moved_last_frame = moved;
  std::copy_n(slot.texels.data(), layer_size, slot.texels.data() + previous_layer * layer_size);
  if (moved) pack_nodes(slot, grid, is_new ? std::nullopt : std::optional(since));
  atlas.uploads.push_back({static_cast<int>(slot.constants.texel_x),
                           static_cast<int>(slot.constants.texel_y), grid.counts.z * grid.counts.y,
                           grid.counts.x, slot.texels});
  return {};
}

}  // namespace crumple
