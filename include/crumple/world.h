#pragma once

#include "crumple/atlas.h"
#include "crumple/debris.h"
#include "crumple/debug_draw.h"
#include "crumple/events.h"
#include "crumple/feedback.h"
#include "crumple/network.h"
#include "crumple/saves.h"
#include "crumple/scenery.h"
#include "crumple/world_counters.h"
#include "crumple/world_options.h"

namespace crumple {

struct BodyEntry {
  RigidBodyId rigid_body{};  ///< The body in the physics engine, as its adapter names it.
  /// Share one definition between bodies of a kind. If unset, a definition is made from `profile`
  /// and the rigid body's own shape.
  std::optional<BodyDefinition> definition{};
  Profile profile{};  ///< Used only if `definition` is unset.
  /// What commands call the body on every peer. 0 numbers bodies in the order they are added.
  std::uint64_t stable_id = 0;
  std::uint64_t user_data = 0;  ///< The game's own. It comes back in events.
  /// kg. Counts only while the engine has no mass for the body, as for a kinematic one.
  float mass = 1500.0F;
};

enum class StepKind {
  fresh,
  /// The game is stepping through time that it has stepped before, to correct a prediction. Such a
  /// step makes no command and no event, and the world's clock stands still.
  resimulation,
};

/// How a body that is kinematic here is moving for the peer that simulates it.
struct TrueMotion {
  float mass = 1500.0F;         ///< kg.
  Vec3 linear_velocity{0.0F};   ///< m/s, in world space.
  Vec3 angular_velocity{0.0F};  ///< rad/s, in world space.
};

/// The state of a body's dented collision.
struct CollisionStatus {
  /// The dented collision. Empty while the body has its undented shape. Read it before the world
  /// next changes.
  std::span<const Block> blocks;
  float error = 0.0F;    ///< m. See `CollisionBlocks::error`.
  bool pending = false;  ///< Hulls are still waiting to be built.
};

/// How to draw a hinged part, with its glass. A part that is latched to a loose part, such as a
/// mirror on an open door, has that part's pose.
struct PartStatus {
  PartState state = PartState::latched;  ///< Latched, swinging or off.
  Pose pose{};                  ///< Draw the part's meshes at this pose, in place of the body's.
  std::uint64_t atlas_key = 0;  ///< For `Atlas::constants`: the slot that has the part's dents.
  RigidBodyId rigid_body{};     ///< Null while the part is latched.
  JointId joint{};              ///< Null unless the part is swinging.
  float angle = 0.0F;           ///< Radians that the part has swung open.
};

/// Turns a physics engine's contacts into damage. Each step: `before_step`, the engine's own step,
/// `after_step`, then read `events`. Make every call from one thread at a time, outside the
/// engine's step.
class CRUMPLE_API World {
 public:
  /// With the default settings. `physics` must outlive the world.
  explicit World(Physics& physics);
  static Result<World> create(Physics& physics, WorldOptions options);
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  const WorldSettings& settings() const;
  /// Takes effect at once and keeps all damage; on an error nothing changes. After a change to
  /// `atlas.*`, make the atlas's texture again.
  Result<void> set_settings(const WorldSettings& settings);
  /// See `Body::redefine` and `Body::copy_from`.
  Result<void> redefine(BodyId id, BodyDefinition definition);
  Result<void> copy_from(BodyId id, const Body& other);

  Result<BodyId> add_body(const BodyEntry& settings);
  /// Gives the rigid body its undented shape back, so call this before destroying the rigid body.
  /// Returns false if there is no such body.
  bool remove_body(BodyId id);
  /// Null if there is no such body. Valid until it is removed.
  const Body* body(BodyId id) const;
  CollisionStatus collision(BodyId id) const;

  /// A step that is under a microsecond, or not finite, counts as 0; one of over 10 s counts as 10.
  void before_step(float seconds, StepKind kind = StepKind::fresh);
  void after_step();
  Events events() const;
  /// Call once per drawn frame if a frame may have several steps, so that they share one
  /// `impact.max_sounds_per_frame`. Without it, each step counts as a frame.
  void end_frame();

  /// For observing further rigid bodies and playing impacts. Each body of the world is observed as
  /// a vehicle until you say otherwise. The world itself calls the feedback's `judge` and `update`,
  /// and passes on its settings and view point.
  Feedback& feedback();
  const Feedback& feedback() const;

  /// As on `Body`. The dents show at once; collision and events follow in the next `after_step`. A
  /// client that has joined a game may damage only its own bodies, and may not crush, fill, wash,
  /// set a damage scale, redefine or load: only the authority may.
  Result<void> hit(BodyId id, const Hit& hit);
  Result<void> crush(BodyId id, const CrushPlane& plane);
  Result<void> scrape(BodyId id, const Scrape& scrape);
  Result<void> repair(BodyId id, const Repair& repair = {});
  Result<void> set_damage_scale(BodyId id, float scale);
  /// Dents every body within `radius` m, breaks glass and scenery, and throws what is loose.
  /// Δv falls from `speed` at the centre to 0 at the edge.
  Result<void> radial_hit(WorldPoint centre, float radius, float speed);
  /// Applies another peer's command to the body with its stable id. See `Body::apply`.
  Result<bool> apply(const Command& command);

  /// Each acts on `description().parts[part]`, and fails for a part that is off. `close` swings the
  /// part shut, where it latches unless its latch is damaged.
  Result<void> open(BodyId id, std::size_t part);
  Result<void> close(BodyId id, std::size_t part);
  Result<void> detach(BodyId id, std::size_t part);
  /// Nothing if there is no such part.
  std::optional<PartStatus> part(BodyId id, std::size_t part) const;
  Result<void> set_pane(BodyId id, std::size_t pane, const PaneDamage& damage);

  Scenery& scenery();
  const Scenery& scenery() const;
  /// Sets where the player is. Far from this point no debris is thrown and no impact plays. Within
  /// `respawn.view_distance` of it, scenery does not respawn.
  void set_view_point(std::optional<WorldPoint> point);
  /// The live pieces. Valid until the next call that is not const.
  std::span<const DebrisPiece> debris() const;
  void clear_debris();

  Result<void> fill(BodyId id, DirtChannel channel, float amount);
  Result<void> wash(BodyId id, const Wash& wash = {});

  /// Gives a body's wheel contacts from the game's own vehicle code. Call it before each
  /// `after_step`. The list is used until the next call, and an empty list withdraws it. Without a
  /// list, the wheels come from the engine's own vehicle, or else from rays under the wheels of the
  /// definition.
  Result<void> set_wheel_contacts(BodyId id, std::span<const WheelContact> wheels);
  /// Moves the wheel rays to where animation has put the definition's wheels, in body space. An
  /// empty list returns the rays to the wheels' mounts.
  Result<void> set_wheel_centres(BodyId id, std::span<const Vec3> centres);
  /// The body's wheel contacts in the last step. Valid until the next step.
  std::span<const WheelContact> wheels(BodyId id) const;
  /// The row of the surface table that serves a material. Valid until the settings change.
  const Surface& surface_of(MaterialId material) const;

  /// Adds the views of one body, or of all for a null id, and the markers of `impact.log_hits`.
  void draw_debug(const DebugViews& views, DebugDrawing& drawing, BodyId id = {}) const;

  /// Call once per drawn frame, then upload `uploads()`. A body's key is `BodyId::value`.
  const Atlas& update_atlas();

  Network& network();
  const Network& network() const;
  /// Says how a kinematic body is really moving. Its collisions then dent both bodies as if it were
  /// dynamic. The motion is used until the next call.
  Result<void> set_true_motion(BodyId id, std::optional<TrueMotion> motion);
  /// Call this just after giving a rigid body a place or a velocity that it did not drive to: a
  /// teleport, a reset, a spawn or a rolling start. The body's crashes end. If this world owns the
  /// body, other peers get a `teleported` event, and the body passes through their bodies for a
  /// round trip. For another peer's body, the call says that the local copy has been put in its
  /// place.
  Result<void> mark_teleport(BodyId id);

  /// Saves all shared state, with any bytes of the game's own, such as where its cars are. Fails
  /// only beyond the format's limits, which allow over a thousand wrecks at the default resolution.
  Result<Bytes> save(ByteSpan game_data = {}) const;
  Result<Bytes> save(BodyId id) const;
  /// Loads a world's save with no event, or on an error changes nothing. Bodies and scenery that
  /// the save lacks are made whole and clean, and debris is cleared. A save with a body that the
  /// world lacks is refused. Returns the game's own bytes. See also crumple/saves.h.
  Result<Bytes> load(ByteSpan saved);
  /// What `load` would drop or clamp, or the error that it would give. Changes nothing.
  Result<std::vector<LoadLoss>> preview_load(ByteSpan saved) const;
  /// Loads one body. The save may have been made from any body.
  Result<void> load(BodyId id, ByteSpan saved);

  /// A hash of all shared state: each body's stable id, `hash`, dirt and fallen parts, and the
  /// scenery.
  std::uint64_t state_hash() const;
  /// For tests and debugging, straight after `after_step`: checks the world's bookkeeping, and
  /// names the first invariant that does not hold. An error is a fault in Crumple or in an adapter.
  Result<void> validate() const;
  const WorldCounters& counters() const;
  const WorldTimes& times() const;
  /// An empty `Profiler` turns profiling off. The adapter may call the profiler on the engine's
  /// threads.
  void set_profiler(const Profiler& profiler);

  struct State;

 private:
  explicit World(Owned<State> state);
  Owned<State> state_;
};

}  // namespace crumple
