#pragma once

#include <span>

#include "crumple/commands.h"
#include "crumple/impacts.h"
#include "crumple/physics.h"

namespace crumple {

/// One of the two bodies in a collision.
struct Party {
  BodyId body;                      ///< Null if the party is not a body of this world.
  RigidBodyId rigid_body;           ///< The party's body in the physics engine.
  BodyKind kind = BodyKind::world;  ///< What that rigid body is to the game.
  /// The value given to `add_body` or in a `Placement`; otherwise the engine's own user data.
  std::uint64_t user_data = 0;
};

/// A body was dented. There is one for each episode, in the step in which the blow ends.
struct DentEvent {
  Party dented;           ///< The body that took the dent.
  Party other;            ///< What hit the body. All null for a hit that the game made.
  double time = 0.0;      ///< s of the world's clock, at first contact.
  WorldPoint point{0.0};  ///< Of first contact: m, in world space.
  Vec3 normal{0.0F};      ///< The unit direction of the push, in world space.
  Vec3 body_point{0.0F};  ///< `point` in the dented body's space, in m.
  float delta_v = 0.0F;   ///< m/s: the change of speed that the blow gave the body.
  float energy = 0.0F;    ///< J: this body's share of the energy that the collision lost.
  float depth = 0.0F;     ///< Of the dent, in m.
};

/// One sub-step of a crash that a body absorbs under `CrushModel::force`.
struct CrushSample {
  BodyId body;                ///< The body that is folding.
  RigidBodyId other;          ///< The rigid body that it folds against.
  double began = 0.0;         ///< s of the world's clock. The `time` of the crash's `DentEvent`.
  double time = 0.0;          ///< s of the world's clock, at the end of the sub-step.
  float seconds = 0.0F;       ///< The length of the sub-step.
  float deceleration = 0.0F;  ///< m/s² of the body's centre of mass, along the push.
  float crush = 0.0F;         ///< m at the deepest point, including what will spring back.
  /// m/s at which the two bodies closed as the sub-step began. Negative in the rebound.
  float closing = 0.0F;
};

/// A sensor's reading crossed one of its thresholds.
struct SensorEvent {
  Party body;              ///< The body that has the sensor.
  std::size_t sensor = 0;  ///< An index into `profile.sensors`.
  float threshold = 0.0F;  ///< The threshold that was crossed: over 0, up to 1.
  float reading = 0.0F;    ///< The sensor's reading now, 0 to 1.
  bool rising = true;      ///< False if the reading fell, as after a repair.
};

/// A wheel took off, landed or met a new material. A wheel's first report gives no event.
struct WheelSurfaceEvent {
  Party body;                ///< The body that has the wheel.
  double time = 0.0;         ///< s of the world's clock.
  WheelContact wheel;        ///< The wheel's contact now.
  MaterialId previous{};     ///< The material that the wheel was on. Null on landing.
  std::string_view surface;  ///< The name of the surface table's row that serves the wheel now.
};

/// One step of a body's rolling sound, or of a wheel's rolling effect. A loop starts, is updated in
/// every step, and stops. At a change of surface, one loop stops as the next starts.
struct RollingEvent {
  using Kind = LoopKind;
  using Phase = LoopPhase;

  Kind kind = Kind::sound;     ///< A sound or an effect.
  Phase phase = Phase::start;  ///< Whether the loop starts, goes on or stops.
  std::uint64_t loop = 0;      ///< Names the loop from start to stop, and is never used again.
  Party body{};                ///< The body that has the wheels.
  int wheel = -1;              ///< The index of an effect's wheel. -1 for a sound.
  std::string_view name{};  ///< The sound or effect that the surface's row names. Empty on a stop.
  std::string_view parameter{};  ///< The effect's parameter that takes `intensity`.
  float intensity = 0.0F;        ///< 0 to 1, rising with speed and slip.
  WorldPoint point{0.0};         ///< Where the loop plays: m, in world space.
  float fade = 0.0F;             ///< s over which a start fades in, or a stop fades out.
};

/// A part changed state, or reached one end of its travel.
struct PartEvent {
  enum class Kind { changed, slammed_shut, slammed_open };

  Kind kind = Kind::changed;             ///< What happened.
  Party body{};                          ///< The body that the part belongs to.
  std::size_t part = 0;                  ///< An index into `BodyDescription::parts`.
  PartState state = PartState::latched;  ///< The part's state now.
  double time = 0.0;                     ///< s of the world's clock.
  WorldPoint point{0.0};                 ///< The part's latch: m, in world space.
  float speed = 0.0F;                    ///< m/s of the latch about the hinge, for a slam.
};

/// A vehicle's pane changed state.
struct GlassEvent {
  Party body{};                           ///< The body that the pane belongs to.
  std::size_t pane = 0;                   ///< An index into `BodyDescription::panes`.
  GlassState state = GlassState::intact;  ///< The pane's state now.
  double time = 0.0;                      ///< s of the world's clock.
  /// Where the cracks start for a cracked pane, otherwise the pane's middle: m, in world space.
  WorldPoint point{0.0};
};

/// Something happened to a placed prop or a tree, in this world's own simulation.
struct SceneryEvent {
  enum class Kind {
    prop_cracked,
    prop_broken,
    prop_respawned,
    prop_rolled_back,
    tree_hit,
    tree_yielded,
    tree_landed,
    tree_settled,
    tree_respawned,
    tree_rolled_back,
  };

  Kind kind = Kind::prop_broken;  ///< What happened.
  std::uint64_t id = 0;           ///< The placement's stable id.
  SceneryTypeId type{};           ///< The kind of prop, or the species.
  std::uint64_t user_data = 0;    ///< From the placement.
  Party hitter{};                 ///< What hit the prop or tree. All null if nothing did.
  double time = 0.0;              ///< s of the world's clock.
  WorldPoint point{0.0};          ///< m, in world space.
  float speed = 0.0F;             ///< m/s of the hit or the landing.
  std::string_view tag{};  ///< The tag of the impact that the event plays. Empty if it plays none.
};

/// A piece of debris hit something.
struct DebrisEvent {
  std::uint64_t piece = 0;  ///< The piece's `DebrisPiece::id`.
  double time = 0.0;        ///< s of the world's clock.
  WorldPoint point{0.0};    ///< Of the contact: m, in world space.
  Vec3 normal{0.0F};        ///< The unit direction in which the piece is pushed, in world space.
  float intensity = 0.0F;   ///< 0 to 1.
  std::string_view tag{};   ///< The tag of the impact that the hit plays.
};

/// What happened in the last step, and in the game's calls before it. The order is the same on
/// every run. Valid until the next `after_step`.
struct Events {
  std::span<const DentEvent> dents;                   ///< One for each blow that dented a body.
  std::span<const SensorEvent> sensors;               ///< Thresholds that sensors crossed.
  std::span<const WheelSurfaceEvent> wheel_surfaces;  ///< Take-offs, landings and new materials.
  std::span<const RollingEvent> rolling;              ///< The loops of rolling sounds and effects.
  /// The damage that this world decided. `World::apply` on another peer reproduces it.
  std::span<const Command> commands;
  std::span<const PartEvent> parts;       ///< Hinged parts that changed state or slammed.
  std::span<const GlassEvent> glass;      ///< Vehicles' panes that changed state.
  std::span<const SceneryEvent> scenery;  ///< What happened to props and trees.
  std::span<const DebrisEvent> debris;    ///< Hits by pieces of debris.
  /// The changes of scenery that this world decided, for `Scenery::apply` on another peer. A
  /// client's commands are predictions, for the authority to confirm.
  std::span<const SceneryCommand> scenery_commands;
  /// The sounds and effects to play for this step, and for impacts played before it.
  FeedbackEvents feedback;
  /// The sub-steps of absorbed crashes in order of time, for plots, cameras and force feedback.
  std::span<const CrushSample> crush_samples;
};

}  // namespace crumple
