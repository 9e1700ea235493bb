#pragma once
/// Settings that hold for a whole world. docs/settings.md gives units, ranges and meanings.

#include "crumple/feedback_settings.h"
#include "crumple/surfaces.h"

namespace crumple {

struct DentSettings {
  int presses_per_step = 16;
};

struct CollisionSettings {
  bool deform = true;
  float block_tolerance = 0.05F;
  int max_blocks = 32;
  int rebuilds_per_step = 36;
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
  int updates_per_step = 4;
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

struct DebrisSettings {
  int max_live = 96;
  int max_persistent = 64;
  float max_spawn_distance = 100.0F;
  bool blocks_characters = false;
  bool visible_to_queries = false;
  float impact_cooldown = 0.25F;
  float min_impulse_per_kg = 0.5F;
  float full_impulse_per_kg = 6.0F;
};

struct ScenerySettings {
  float confirm_time = 1.0F;
  float recent_time = 2.0F;
};

struct NetworkSettings {
  int max_message_size = 1200;
  int bytes_per_second = 32000;
  float check_interval = 2.0F;
  float dirt_interval = 2.0F;
  int max_reports_per_second = 600;
  float reach = 8.0F;
  float cell_size = 64.0F;
  bool owners_may_repair = true;
};

struct WorldSettings {
  DentSettings dents;
  CollisionSettings collision;
  AtlasSettings atlas;
  DirtSettings dirt;
  WheelSettings wheels;
  DebrisSettings debris;
  ScenerySettings scenery;
  NetworkSettings network;
  FeedbackSettings feedback;
};

}  // namespace crumple
