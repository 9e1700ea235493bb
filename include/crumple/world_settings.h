#pragma once
/// Settings that hold for a whole world. docs/settings.md gives units, ranges and meanings.

namespace crumple {

struct DentSettings {
  int presses_per_step = 16;
};

struct CollisionSettings {
  bool deform = true;
  float block_tolerance = 0.05F;
  int max_blocks = 32;
  int rebuilds_per_step = 6;
};

struct AtlasSettings {
  int slot_width = 256;
  int slot_height = 16;
  int slots = 64;
};

struct WorldSettings {
  DentSettings dents;
  CollisionSettings collision;
  AtlasSettings atlas;
};

}  // namespace crumple
