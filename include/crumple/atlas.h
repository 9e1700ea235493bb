#pragma once
/// The GPU path: each dented, scraped or dirty body owns a slot in one shared texture array, which
/// the shader includes read. docs/drawing.md gives the format.

#include "crumple/body.h"
#include "crumple/world_settings.h"

namespace crumple {

/// Layers of the texture array. Every texel is four signed, normalised 16-bit numbers.
inline constexpr int atlas_layers = 8;

/// What a draw call hands to the shader includes: the three `vec4`s of `CrumpleSlot`.
/// All zeros means untouched.
struct SlotConstants {
  static constexpr int dented = 1;  ///< Flag in `contents`: the slot holds dents.
  static constexpr int worn = 2;   ///< Flag in `contents`: the slot holds paint wear and scratches.
  static constexpr int dirty = 4;  ///< Flag in `contents`: the slot holds dirt.

  bool has(int part) const { return (static_cast<int>(contents) & part) != 0; }
  /// These constants with some flags cleared, for a mesh that must not move, wear or get dirty.
  SlotConstants without(int parts) const {
    SlotConstants fewer = *this;
    fewer.contents = static_cast<float>(static_cast<int>(contents) & ~parts);
    return fewer;
  }

  Vec3 origin{0.0F};           ///< The lattice's lowest corner: m, in body space.
  float texel_x = 0.0F;        ///< The slot's first column in the atlas, in texels.
  Vec3 cells_per_metre{0.0F};  ///< Lattice cells per m, along X, Y and Z.
  float texel_y = 0.0F;        ///< The slot's first row in the atlas, in texels.
  Vec3 node_counts{0.0F};      ///< Lattice nodes along X, Y and Z.
  float contents = 0.0F;       ///< The sum of the flags for what the slot holds.
};

/// A rectangle that changed, in a run of layers.
struct AtlasUpload {
  int x = 0;            ///< The first column, in texels.
  int y = 0;            ///< The first row, in texels.
  int width = 0;        ///< Texels.
  int height = 0;       ///< Texels.
  int first_layer = 0;  ///< The index of the first layer that changed.
  int layer_count = 0;  ///< The number of consecutive layers in `texels`.
  /// Layer after layer, row after row, with no padding. Valid until the atlas's next frame.
  std::span<const std::int16_t> texels;
};

/// Hands out slots and packs them. It makes no graphics call. Use it from one thread at a time.
class CRUMPLE_API Atlas {
 public:
  static Result<Atlas> create(const AtlasSettings& settings = {}, Memory memory = default_memory());
  Atlas(Atlas&&) noexcept;
  Atlas& operator=(Atlas&&) noexcept;
  ~Atlas();

  /// The size of each layer, in texels.
  int width() const;
  int height() const;

  /// Starts a drawn frame, and empties `uploads`.
  void begin_frame();
  /// Brings the slot of `body` up to date. Call it once a frame. `key` is any number that names the
  /// body. When the atlas is full this fails: the body is drawn undamaged, keeps its damage, and
  /// gets a slot once one is free.
  Result<void> update(std::uint64_t key, const Body& body);
  /// Frees the slot of a body that is gone.
  void release(std::uint64_t key);

  /// What to upload this frame.
  std::span<const AtlasUpload> uploads() const;
  SlotConstants constants(std::uint64_t key) const;
  int slots_in_use() const;

 private:
  struct State;
  explicit Atlas(Owned<State> state);
  Owned<State> state_;
};

}  // namespace crumple
