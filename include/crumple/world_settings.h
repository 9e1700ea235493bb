#pragma once
/// Settings that hold for a whole world. docs/settings.md gives their ranges.

#include "crumple/feedback_settings.h"
#include "crumple/surfaces.h"

namespace crumple {

struct DentSettings {
  /// Blows in one step for which the other body's face is measured. Further blows are point hits.
  int presses_per_step = 16;
};

struct CollisionSettings {
  bool deform = true;  ///< False: no body's collision follows its dents, whatever its profile says.
  /// m of gap between collision and dented shape at which a block is cut in two.
  float block_tolerance = 0.05F;
  int max_blocks = 32;  ///< Cutting stops when a body has this many blocks.
  /// Hulls built in one step, for all bodies. The rest wait, the worst error first.
  int rebuilds_per_step = 36;
  bool operator==(const CollisionSettings&) const = default;
};

struct AtlasSettings {
  /// Texels. At least a lattice's nodes along its length times its nodes along its height.
  int slot_width = 256;
  int slot_height = 16;  ///< Texels. At least a lattice's nodes along its width.
  int slots = 64;        ///< Damaged or dirty bodies that can be drawn at once.
  bool operator==(const AtlasSettings&) const = default;
};

struct DirtSettings {
  float reference_speed = 14.0F;  ///< m/s of a wheel at which a surface's rates hold as written.
  float drying_time = 45.0F;      ///< s in which a soaked body dries. At 0 it never does.
  /// Dirt grids set aside as bodies are added, so that getting dirty allocates nothing.
  int reserved_grids = 64;
  /// Bodies whose dirt catches up in one step. In a crowd, each body waits longer for its turn.
  int updates_per_step = 4;
};

struct WheelSettings {
  SurfaceTable surfaces = SurfaceTable::shipped();  ///< What each ground material does to wheels.
  /// The kinds of body that wheel rays meet.
  KindMask ground_mask = KindMask::of(BodyKind::world);
  /// m above the ground at which a wheel with a ray still counts as touching.
  float probe_margin = 0.1F;
  /// s that a new surface must last before the rolling sound and effect change.
  float surface_hold = 0.15F;
  float crossfade = 0.25F;   ///< s that a rolling loop takes to fade in or out.
  float full_speed = 30.0F;  ///< m/s at which rolling has intensity 1. Slip counts three times.
  /// The rolling effect's parameter that takes the intensity, where the surface names none.
  std::string intensity_parameter = "intensity";
};

struct DebrisSettings {
  int max_live = 96;  ///< Pieces at once. Beyond this, the oldest piece is used again.
  /// The same limit for pieces that last until respawn, which are counted apart.
  int max_persistent = 64;
  /// m from the view point beyond which a break throws no pieces.
  float max_spawn_distance = 100.0F;
  bool blocks_characters = false;    ///< Characters collide with pieces.
  bool visible_to_queries = false;   ///< The game's rays, sweeps and overlaps find pieces.
  float impact_cooldown = 0.25F;     ///< s between two impacts of one piece.
  float min_impulse_per_kg = 0.5F;   ///< m/s. A piece's weaker hits make no impact.
  float full_impulse_per_kg = 6.0F;  ///< m/s. A piece's hit this strong has intensity 1.
};

struct ScenerySettings {
  /// s that a client waits for the authority to confirm a break. Without that, the prop or tree
  /// stands again.
  float confirm_time = 1.0F;
  float recent_time = 2.0F;  ///< s. A client shows an older change with no event and no debris.
};

struct NetworkSettings {
  int max_message_size = 1200;   ///< Bytes in the largest message to a peer.
  int bytes_per_second = 32000;  ///< The most that is sent to one peer.
  float check_interval = 2.0F;   ///< s between two hash checks.
  float dirt_interval = 2.0F;    ///< s between an owner's updates of dirt that has changed.
  /// The authority refuses a client's further reports. A second's worth may come at once.
  int max_reports_per_second = 600;
  /// m from a client's vehicle within which the client may report a hit or a break, beyond half a
  /// second's travel.
  float reach = 8.0F;
  /// m: the width of the cells by which peers choose the scenery that they hear about.
  float cell_size = 64.0F;
  bool owners_may_repair = true;  ///< False: only the authority repairs.
};

struct WorldSettings {
  DentSettings dents;           ///< The `dents.*` settings.
  CollisionSettings collision;  ///< The `collision.*` settings.
  AtlasSettings atlas;          ///< The `atlas.*` settings.
  DirtSettings dirt;            ///< The `dirt.*` settings.
  WheelSettings wheels;         ///< The `wheels.*` settings.
  DebrisSettings debris;        ///< The `debris.*` settings.
  ScenerySettings scenery;      ///< The `scenery.*` settings.
  NetworkSettings network;      ///< The `network.*` settings.
  FeedbackSettings feedback;    ///< The settings of sounds and effects.
};

}  // namespace crumple
