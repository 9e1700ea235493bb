#pragma once
/// Settings that hold for a whole world. docs/settings.md gives units, ranges and meanings.

#include "crumple/surfaces.h"

namespace crumple {

struct DentSettings {
  int presses_per_step = 16;
};

struct CollisionSettings {
  bool deform = true;
  float block_tolerance = 0.05F;
  int max_blocks = 32;
  int rebuilds_per_step = 6;
  bool operator==(const CollisionSettings&) const = default;
};

struct AtlasSettings {
  int slot_width = 256;
  int slot_height = 16;
  int slots = 64;
  bool operator==(const AtlasSettings&) const = default;
};

struct DirtSettings {
  float reference_speed = 14.0F;
  float drying_time = 45.0F;
  int reserved_grids = 64;
};

struct WheelSettings {
  SurfaceTable surfaces = SurfaceTable::shipped();
  KindMask ground_mask = KindMask::of(BodyKind::world);
  float probe_margin = 0.1F;
  float surface_hold = 0.15F;
  float crossfade = 0.25F;
  float full_speed = 30.0F;
  std::string intensity_parameter = "intensity";
};

struct WorldSettings {
  DentSettings dents;
  CollisionSettings collision;
  AtlasSettings atlas;
  DirtSettings dirt;
  WheelSettings wheels;
};

}  // namespace crumple
