#pragma once
/// The GPU path: each dented body owns a slot in one shared texture array, which the shader
/// includes read. docs/drawing.md gives the format.

#include "crumple/body.h"
#include "crumple/world_settings.h"

namespace crumple {

/// Layers of the texture array. Every texel is four signed, normalised 16-bit numbers.
inline constexpr int atlas_layers = 5;

/// What a draw call hands to the shader includes: the three `vec4`s of `CrumpleSlot`.
/// All zeros means undented.
struct SlotConstants {
  Vec3 origin{0.0F};  ///< The lattice's lowest corner.
  float texel_x = 0.0F;
  Vec3 cells_per_metre{0.0F};
  float texel_y = 0.0F;
  Vec3 node_counts{0.0F};
  float active = 0.0F;
};

/// A rectangle of every layer that changed.
struct AtlasUpload {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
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

  /// Of each layer, in texels.
  int width() const;
  int height() const;

  /// Starts a drawn frame, and empties `uploads`.
  void begin_frame();
  /// Brings the slot of `body` up to date, once a frame. `key` is any number that names it.
  /// When the atlas is full this fails: the body is drawn undented, keeps its damage, and gets a
  /// slot once one is free.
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
