#pragma once

#include "body/definition_data.h"
#include "body/dirt_grid.h"
#include "body/episode_log.h"
#include "body/fittings.h"
#include "body/inside.h"
#include "body/paint.h"
#include "crumple/body.h"

namespace crumple {

struct Body::State {
  State(BodyDefinition shared, const BodyOptions& given)
      : definition(std::move(shared)),
        options(given),
        log(Inside::data(definition).grid, definition.profile(), given.memory),
        paint(Inside::data(definition).grid, definition.profile(), given.memory),
        dirt(Inside::data(definition).grid, definition.profile(), given.memory),
        fittings(definition, given.memory) {}

  /// False if the command, which is sound, is repeated or stale.
  bool apply(const Command& command, const Body& body);

  BodyDefinition definition;
  BodyOptions options;
  EpisodeLog log;
  Paint paint;
  DirtGrid dirt;
  Fittings fittings;
  bool has_hinged_parts = definition.profile().hinged_parts;
  bool has_dented_part_collision = definition.profile().dented_part_collision;
  float damage_scale = 1.0F;
  float unspent_slide = 0.0F;  ///< m: less than a command can hold, kept for the next scrape.
};

}  // namespace crumple
