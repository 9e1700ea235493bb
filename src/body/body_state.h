#pragma once

#include "body/definition_data.h"
#include "body/dirt_grid.h"
#include "body/episode_log.h"
#include "body/fittings.h"
#include "body/inside.h"
#include "body/paint.h"
#include "crumple/body.h"

namespace crumple {

/// All that a `Body` holds. A public entry point opens its body once, and hands this, or just the
/// member that is needed, to the code below it.
struct BodyState {
  BodyState(BodyDefinition shared, const BodyOptions& given)
      : definition(std::move(shared)),
        log(data().grid, definition.profile(), given.memory),
        paint(data().grid, definition.profile(), given.memory),
        dirt(data().grid, definition.profile(), given.memory),
        fittings(data(), given.memory),
        stable_id(given.stable_id),
        seed(given.seed) {}

  const DefinitionData& data() const { return Inside::data(definition); }
  const Lattice& lattice() const { return log.lattice(); }
  BodyOptions options() const { return {stable_id, lattice().memory(), seed}; }

  /// Applies a command that has passed `check`. Returns false if it is repeated or stale.
  bool apply(const Command& command);

  BodyDefinition definition;
  EpisodeLog log;
  Paint paint;
  DirtGrid dirt;
  Fittings fittings;
  std::uint64_t stable_id;
  std::uint32_t seed;
  bool has_hinged_parts = definition.profile().hinged_parts;
  bool has_dented_part_collision = definition.profile().dented_part_collision;
  float damage_scale = 1.0F;
  float unspent_slide = 0.0F;  ///< m: less than a command can hold, kept for the next scrape.
};

struct Body::State : BodyState {
  using BodyState::BodyState;
};

}  // namespace crumple
