#include "crumple/atlas.h"

#include <algorithm>
#include <glm/vec2.hpp>
#include <unordered_map>
#include <utility>

#include "base/message.h"
#include "base/owned.h"
#include "base/packing.h"
#include "body/body_state.h"
#include "crumple/dent_field.h"
#include "crumple/settings.h"

namespace crumple {
namespace {

/// OpenGL 3.3 hardware and Direct3D 11 both allow textures this large.
constexpr int largest_texture = 16384;

// The value of one unit of each kind of number.
constexpr float texel_unit = 1.0F / 32767;
constexpr float matrix_unit = 1.0F / 8192;

constexpr int previous_layer = 4;
constexpr int paint_layer = 5;
constexpr int dirt_layer = 7;

}  // namespace

int Inside::atlas_contents(const Body& body) {
  const BodyState& state = *body.state_;
  const bool is_dented = state.lattice().allocated();
  return (is_dented ? SlotConstants::dented : 0) |
         (is_dented || state.paint.is_scraped() ? SlotConstants::worn : 0) |
         (state.dirt.is_dirty() ? SlotConstants::dirty : 0);
}

/// One body's texels, packed as docs/drawing.md describes.
class AtlasSlot {
 public:
  AtlasSlot(int index, glm::ivec2 corner, BodyDefinition definition, Memory memory)
      : index_(index),
        definition_(std::move(definition)),
        field_(memory),
        texels_(4 * grid_.node_count * atlas_layers, memory),
        constants_{grid_.bounds.min, static_cast<float>(corner.x), grid_.cells_per_metre,
                   static_cast<float>(corner.y), Vec3(grid_.counts)} {}

  int index() const { return index_; }
  const BodyDefinition& definition() const { return definition_; }
  const SlotConstants& constants() const { return constants_; }
  bool owns(const AtlasUpload& upload) const {
    return static_cast<float>(upload.x) == constants_.texel_x &&
           static_cast<float>(upload.y) == constants_.texel_y;
  }

  /// Packs what has changed, once a frame, and gives the run of layers that holds it.
  std::optional<AtlasUpload> update(const Body& body) {
    const BodyState& state = Inside::state(body);
    const bool is_new = std::exchange(is_new_, false);
    const bool was_dented = constants_.has(SlotConstants::dented);
    constants_.contents = static_cast<float>(Inside::atlas_contents(body));
    int first = is_new ? 0 : atlas_layers;
    int last = is_new ? atlas_layers - 1 : 0;
    const auto note = [&](int from, int to) {
      first = std::min(first, from);
      last = std::max(last, to);
    };

    const std::uint32_t since = field_.revision();
    const bool moved =
        field_.update(body) || (!was_dented && constants_.has(SlotConstants::dented));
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

    const int layer_count = last - first + 1;
    return AtlasUpload{static_cast<int>(constants_.texel_x),
                       static_cast<int>(constants_.texel_y),
                       grid_.counts.z * grid_.counts.y,
                       grid_.counts.x,
                       first,
                       layer_count,
                       {texel(0, first), static_cast<std::size_t>(layer_count) * layer_size()}};
  }

 private:
  std::size_t layer_size() const { return texels_.size() / atlas_layers; }

  std::int16_t* texel(std::size_t node, int layer) {
    return &texels_[static_cast<std::size_t>(layer) * layer_size() + 4 * grid_.texel_of(node)];
  }

  void put(std::size_t node, int layer, Vec3 rgb, float unit, std::int16_t alpha) {
    *std::ranges::copy(pack(rgb, unit), texel(node, layer)).out = alpha;
  }

  /// Packs the nodes that changed after revision `since` of the field, or all if it is unset.
  void pack_dents(std::optional<std::uint32_t> since) {
    for (std::size_t node = 0; node < field_.nodes().size(); ++node) {
      if (since && field_.changed_at()[node] <= *since) continue;
      const NodeShape& shape = field_.nodes()[node];
      const Mat3& matrix = shape.normal_matrix;
      const PackedVec3 third = pack(matrix[2], matrix_unit);
      put(node, 0, shape.displacement, metres_per_step,
          pack<std::int16_t>(shape.strain, texel_unit));
      put(node, 1, shape.crease, texel_unit, third[2]);
      put(node, 2, matrix[0], matrix_unit, third[0]);
      put(node, 3, matrix[1], matrix_unit, third[1]);
    }
  }

  void pack_paint(const Paint& paint, const Lattice& lattice) {
    for (std::size_t node = 0; node < lattice.grid().node_count; ++node) {
      const Lines lines = paint.lines(node);
      put(node, paint_layer, lines.along, texel_unit,
          pack<std::int16_t>(paint.wear(node, lattice), texel_unit));
      put(node, paint_layer + 1, lines.between, texel_unit,
          pack<std::int16_t>(glm::length(lattice.displacement(node)), texel_unit));
    }
  }

  void pack_dirt(const DirtGrid& dirt) {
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

  int index_;
  BodyDefinition definition_;
  const Grid& grid_ = Inside::data(definition_).grid;
  DentField field_;
  std::pmr::vector<std::int16_t> texels_;
  SlotConstants constants_;
  std::uint64_t paint_revision_ = 0;
  std::uint64_t dirt_revision_ = 0;
  bool is_new_ = true;
  bool moved_last_frame_ = false;
};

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
  std::pmr::unordered_map<std::uint64_t, AtlasSlot> slots;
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
  return found == state_->slots.end() ? SlotConstants{} : found->second.constants();
}

void Atlas::release(std::uint64_t key) {
  const auto found = state_->slots.find(key);
  if (found == state_->slots.end()) return;
  std::erase_if(state_->uploads,
                [&](const AtlasUpload& upload) { return found->second.owns(upload); });
  state_->free.push_back(found->second.index());
  state_->slots.erase(found);
}

Result<void> Atlas::update(std::uint64_t key, const Body& body) {
  State& atlas = *state_;
  const bool is_untouched = Inside::atlas_contents(body) == 0;
  auto slot = atlas.slots.find(key);
  if (slot != atlas.slots.end() &&
      (is_untouched || slot->second.definition() != body.definition())) {
    release(key);
    slot = atlas.slots.end();
  }
  if (is_untouched) return {};
  if (slot == atlas.slots.end()) {
    if (auto fits = check_fits(body.definition().profile(), atlas.settings); !fits) return fits;
    if (atlas.free.empty()) {
      return error_of("the atlas is full: raise atlas.slots from ", atlas.settings.slots);
    }
    const int index = atlas.free.back();
    atlas.free.pop_back();
    const glm::ivec2 corner{index % atlas.columns * atlas.settings.slot_width,
                            index / atlas.columns * atlas.settings.slot_height};
    slot = atlas.slots.try_emplace(key, index, corner, body.definition(), atlas.memory).first;
  }
  if (const std::optional<AtlasUpload> upload = slot->second.update(body))
    atlas.uploads.push_back(*upload);
  return {};
}

}  // namespace crumple
