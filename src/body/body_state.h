#pragma once

#include "body/definition_data.h"
#include "body/episode_log.h"
#include "crumple/body.h"

namespace crumple {

struct Body::State {
  State(BodyDefinition shared, const BodyOptions& options)
      : definition(std::move(shared)),
        stable_id(options.stable_id),
        log(definition.data().grid, definition.profile(), options.memory) {}

  BodyDefinition definition;
  std::uint64_t stable_id;
  EpisodeLog log;
  float damage_scale = 1.0F;
};

}  // namespace crumple
