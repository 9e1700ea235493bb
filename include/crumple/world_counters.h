#pragma once

#include <cstdint>

namespace crumple {

/// Totals since the world was made.
struct WorldCounters {
  std::uint64_t presses = 0;
  std::uint64_t point_hits = 0;
  std::uint64_t hulls_built = 0;
  std::uint64_t contacts = 0;
  std::uint64_t scrapes = 0;
  std::uint64_t wheel_rays = 0;
  std::uint64_t dirt_updates = 0;
  std::uint64_t atlas_uploads = 0;
  std::uint64_t bodies_created = 0;  ///< In the engine: parts, scenery and the pool of debris.
  std::uint64_t sweeps = 0;

  // What was put off or dropped. `FeedbackCounters` and `NetworkCounters` have the rest.
  std::uint64_t presses_over_budget = 0;  ///< Made as point hits, past `dents.presses_per_step`.
  std::uint64_t folds_deferred = 0;    ///< Steps of a crash in a crowd that a later version shows.
  std::uint64_t dirt_deferred = 0;     ///< Steps in which `dirt.updates_per_step` slowed the turns.
  std::uint64_t collision_waits = 0;   ///< One for each body that a step left waiting for hulls.
  std::uint64_t debris_cut_short = 0;  ///< Pieces that were used again before their time.
  std::uint64_t bodies_refused = 0;    ///< That the engine had no room for.
  std::uint64_t atlas_refusals = 0;
  std::uint64_t contacts_outside_lattice = 0;
};

/// Seconds that each part took in the last step, or the last `update_atlas`.
struct WorldTimes {
  float dents = 0.0F;      ///< Judging contacts, and denting.
  float paint = 0.0F;      ///< Taking the engine's contacts, and scraping.
  float collision = 0.0F;  ///< With sensors and wheel mounts.
  float wheels = 0.0F;
  float dirt = 0.0F;
  float parts = 0.0F;  ///< With glass.
  float scenery = 0.0F;
  float debris = 0.0F;
  float feedback = 0.0F;
  float network = 0.0F;  ///< Queueing what the step has made. `send` and `receive` are not in it.
  float atlas = 0.0F;

  /// All but the atlas.
  float step() const {
    return dents + paint + collision + wheels + dirt + parts + scenery + debris + feedback +
           network;
  }
};

}  // namespace crumple
