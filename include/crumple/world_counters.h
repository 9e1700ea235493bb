#pragma once

#include <cstdint>

namespace crumple {

/// Totals since the world was made.
struct WorldCounters {
  std::uint64_t presses = 0;  ///< Dents from contacts that took the shape of the other body's face.
  std::uint64_t point_hits = 0;   ///< Dents from contacts that were made as bowls, with no face.
  std::uint64_t hulls_built = 0;  ///< Convex hulls built for dented collision.
  std::uint64_t contacts = 0;     ///< Contact points that the engine reported.
  std::uint64_t scrapes = 0;      ///< Scrapes of the paint that sliding contacts made.
  std::uint64_t wheel_rays = 0;   ///< Rays cast under wheels.
  /// Times that a body's dirt caught up with what its wheels had thrown.
  std::uint64_t dirt_updates = 0;
  std::uint64_t atlas_uploads = 0;  ///< Rectangles of the atlas that changed.
  /// Rigid bodies made in the engine: parts, scenery and the pool of debris.
  std::uint64_t bodies_created = 0;
  std::uint64_t sweeps = 0;  ///< Sweeps of a body against scenery.

  // What was put off or dropped. `FeedbackCounters` and `NetworkCounters` have the rest.
  /// Blows made as point hits because `dents.presses_per_step` was spent.
  std::uint64_t presses_over_budget = 0;
  /// Steps in which a folding body's dent was not updated, because many crashes were under way. A
  /// later step catches up.
  std::uint64_t folds_deferred = 0;
  std::uint64_t dirt_deferred = 0;     ///< Steps in which `dirt.updates_per_step` slowed the turns.
  std::uint64_t collision_waits = 0;   ///< One for each body that a step left waiting for hulls.
  std::uint64_t debris_cut_short = 0;  ///< Pieces that were used again before their time.
  std::uint64_t bodies_refused = 0;    ///< Rigid bodies that the engine had no room for.
  std::uint64_t atlas_refusals = 0;    ///< Times that a body got no slot in the atlas.
  /// Contacts that did no damage because they lay outside the body's lattice.
  std::uint64_t contacts_outside_lattice = 0;
};

/// Seconds that each part took in the last step, or the last `update_atlas`.
struct WorldTimes {
  float dents = 0.0F;      ///< Judging contacts, and denting.
  float paint = 0.0F;      ///< Collecting the engine's contacts, and scraping.
  float collision = 0.0F;  ///< Rebuilding collision, and updating sensors and wheel mounts.
  float wheels = 0.0F;     ///< Reading wheels and their surfaces.
  float dirt = 0.0F;       ///< Updating dirt.
  float parts = 0.0F;      ///< Hinged parts and glass.
  float scenery = 0.0F;    ///< Props and trees.
  float debris = 0.0F;     ///< Pieces of debris.
  float feedback = 0.0F;   ///< Choosing sounds and effects.
  float network = 0.0F;    ///< Queueing what the step has made, without `send` and `receive`.
  float atlas = 0.0F;      ///< The last `update_atlas`.

  /// All but the atlas.
  float step() const {
    return dents + paint + collision + wheels + dirt + parts + scenery + debris + feedback +
           network;
  }
};

}  // namespace crumple
