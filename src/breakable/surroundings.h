#pragma once

#include <algorithm>
#include <cassert>
#include <deque>

#include "base/contact_table.h"
#include "crumple/debris.h"
#include "crumple/events.h"
#include "crumple/scenery.h"
#include "crumple/world_counters.h"
#include "crumple/world_options.h"

namespace crumple {

/// The parts of a world that scenery and debris may use.
struct Surroundings {
  bool is_authority() const { return options.role != NetworkRole::client; }

  void log(const Error& warning) const {
    if (options.log) options.log(warning.message);
  }

  /// A copy that lasts as long as the world, for events. An empty tag gives `fallback`.
  std::string_view keep_tag(std::string_view tag, std::string_view fallback) {
    if (tag.empty()) return fallback;
    const auto known = std::ranges::find(tags, tag);
    return known != tags.end() ? *known : tags.emplace_back(tag);
  }

  Result<void> create_bodies(std::span<const BodySetup> setups, std::span<RigidBodyId> made) const {
    Result<void> created = physics.create_bodies(setups, made);
    (created ? counters.bodies_created : counters.bodies_refused) += setups.size();
    return created;
  }

  /// Takes the bodies' contact rules away too.
  void destroy_bodies(std::span<const RigidBodyId> bodies) const {
    for (const RigidBodyId body : bodies) contact_table.set_rule({body});
    physics.destroy_bodies(bodies);
  }

  Physics& physics;
  const WorldOptions& options;
  const double& time;
  const float& step;
  WorldCounters& counters;
  std::pmr::vector<SceneryEvent>& scenery_events;
  std::pmr::vector<SceneryCommand>& scenery_commands;
  std::pmr::vector<DebrisEvent>& debris_events;
  ContactTable& contact_table;
  const bool& is_guest;  ///< A client, from `Network::join` until it leaves.
  std::optional<WorldPoint> view_point{};
  std::pmr::deque<std::pmr::string> tags{options.memory};
};

inline Error not_the_authority(std::string_view deed) {
  return {"only the authority may " + std::string(deed)};
}

}  // namespace crumple
