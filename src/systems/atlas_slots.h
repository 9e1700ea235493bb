#pragma once

#include "step/world_view.h"

namespace crumple {

class LooseParts;

struct AtlasUse {
  explicit AtlasUse(Memory /*memory*/) {}

  bool is_refused = false;  ///< The atlas had no room for the body, and the game has been told.
};

/// Owns the atlas, and gives the bodies and the parts that they have lost their slots.
class AtlasSlots final : public SystemOf<AtlasUse> {
 public:
  AtlasSlots(const WorldView& world, Atlas atlas) : SystemOf(world), atlas_(std::move(atlas)) {}

  static std::uint64_t key_of(const WorldBody& body, std::size_t part) {
    return body.id.value | (part + 1) << 24U;
  }
  const Atlas& atlas() const { return atlas_; }
  void replace(Atlas atlas) { atlas_ = std::move(atlas); }
  void release(const WorldBody& body, std::size_t part) { atlas_.release(key_of(body, part)); }
  void pack(const LooseParts& parts);

  void removed(const WorldBody& body) override { atlas_.release(body.id.value); }
  const char* fault_of(const WorldBody& body) const override;

 private:
  /// Frees a lost part's slot for a vehicle. False if no part has one.
  bool evict_part(const LooseParts& parts);

  Atlas atlas_;
};

}  // namespace crumple
