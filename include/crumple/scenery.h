#pragma once

#include <optional>
#include <string_view>

#include "crumple/breakables.h"
#include "crumple/commands.h"
#include "crumple/ids.h"
#include "crumple/result.h"

namespace crumple {

/// One prop or tree at one place in the world. A placed prop is called a unit.
struct Placement {
  /// The stable id: any number but 0. It must name the same prop or tree on every peer and in every
  /// save.
  std::uint64_t id = 0;
  SceneryTypeId type{};         ///< From `Scenery::define`.
  Pose pose{};                  ///< Where the prop or tree stands in the world.
  std::uint64_t user_data = 0;  ///< The game's own. It comes back in events.
};

/// How to draw one instance: through `crumple_tread` and `crumple_bend` of the shader includes,
/// then at `pose`.
struct SceneryLook {
  Pose pose{};  ///< Where to draw the mesh in the world.
  /// The level direction of the bend times its angle in radians, in the instance's own space.
  Vec3 bend{0.0F};
  float bend_pivot = 0.0F;   ///< m up the trunk at which the arc starts.
  float bend_length = 0.0F;  ///< The arc's length, in m.
  float trodden = 0.0F;      ///< m up the trunk to which a vehicle is pressing the branches flat.
};

struct SceneryStatus {
  Placement placement{};                        ///< As given to `Scenery::add`.
  SceneryState state = SceneryState::standing;  ///< Standing, cracked, broken, yielded or settled.
  bool is_predicted = false;  ///< A client is waiting for the authority to confirm the state.
  /// The last change is recent enough to be shown as it happens. Always true on the authority.
  bool is_recent = true;
  std::uint8_t respawns = 0;  ///< Counts respawns, and wraps round.
  Vec3 crack{0.0F};           ///< Where a cracked pane's cracks start: m, in the prop's own space.
  RigidBodyId rigid_body{};   ///< The same for as long as the prop or tree is streamed in.
  bool is_armed = false;      ///< A standing tree is being simulated, and can sway.
  JointId joint{};            ///< A trunk's joint with the ground, while it has one.
  float bend_angle = 0.0F;    ///< Radians by which the trunk leans from the way that it stood.
  SceneryLook look{};         ///< How to draw the instance.
};

/// Poses for a fence along a path: units that are `length` m long along X, end to end.
CRUMPLE_API Result<std::vector<Pose>> run_along(std::span<const WorldPoint> path, float length);

/// A world's props, panes, trees and poles. `World::scenery` gives it, and the world's rules for
/// threads hold. What stands untouched costs no time.
class CRUMPLE_API Scenery {
 public:
  /// Defines a kind of prop, and builds its shapes in the engine. The first prop with pieces also
  /// creates the pool of debris. Peers match definitions by name, or without a name by the order in
  /// which they were made.
  Result<SceneryTypeId> define(PropDescription prop, std::string_view name = {});
  /// Defines a species. If its height and radius are valid but `validate` refuses something else,
  /// its trees stand but never arm.
  Result<SceneryTypeId> define(Species species, std::string_view name = {});
  /// Each returns null if the id is not one of this world's props, or species.
  const PropDescription* prop(SceneryTypeId id) const;
  const Species* species(SceneryTypeId id) const;
  /// Each changes a definition's settings at once. A species keeps its height and radius. In a
  /// networked game only the authority tunes, and its clients follow.
  Result<void> tune(SceneryTypeId id, const PropProfile& profile);
  Result<void> tune(SceneryTypeId id, const Species& species);

  /// Streams in a batch: all of it, or on an error none. Each prop or tree comes back in the state
  /// that it last had.
  Result<void> add(std::span<const Placement> batch);
  /// Streams out the props and trees with these ids, and returns how many were streamed in. Their
  /// states are kept.
  std::size_t remove(std::span<const std::uint64_t> ids);
  std::size_t size() const;

  /// Nothing if the prop or tree is not streamed in.
  std::optional<SceneryStatus> status(std::uint64_t id) const;
  /// Also works for a prop or tree that is streamed out.
  SceneryState state(std::uint64_t id) const;
  /// The id of the prop or tree that a rigid body belongs to, or 0. Use it on the result of a
  /// query.
  std::uint64_t id_of(RigidBodyId rigid_body) const;
  /// Appends to `found` each prop and tree that was placed within `radius` m, measured
  /// horizontally.
  void find_near(WorldPoint centre, float radius, std::vector<SceneryStatus>& found) const;

  /// A bullet or a bat, with `velocity` in world space: it cracks or breaks a unit, or sways or
  /// fells a tree, as a body of `mass` kg would.
  Result<void> hit(std::uint64_t id, WorldPoint point, Vec3 velocity, float mass);

  /// Only the authority may call `shatter`, `respawn` and `respawn_all`. `shatter` breaks a prop or
  /// makes a tree yield, as if it had been hit at `velocity`.
  Result<void> shatter(std::uint64_t id, Vec3 velocity = Vec3(0.0F));
  /// Respawns at once, whatever the `RespawnRules` say. Fails for a prop or tree that is standing.
  Result<void> respawn(std::uint64_t id);
  Result<void> respawn_all();

  /// Simulates a standing tree until `disarm_delay` after the last such call. Vehicles arm the
  /// trees near them without this call. Returns false for a tree that is streamed out or has
  /// settled.
  Result<bool> arm(std::uint64_t id);
  /// Stops simulating the tree `disarm_delay` from now, unless it is armed again or has yielded by
  /// then.
  void disarm(std::uint64_t id);

  /// Applies another peer's command, which was made `age` s ago. A command older than
  /// `scenery.recent_time` changes the state with no event and no debris. Returns false for a
  /// repeated or stale command.
  Result<bool> apply(const SceneryCommand& command, float age = 0.0F);
  /// The latest command of each prop and tree that has ever changed, in order of id: what a late
  /// joiner needs.
  std::vector<SceneryCommand> changes() const;

  struct State;

 private:
  friend struct Inside;
  explicit Scenery(State& state) : state_(&state) {}
  State* state_;
};

}  // namespace crumple
