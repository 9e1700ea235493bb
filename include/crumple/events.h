#pragma once

#include <span>

#include "crumple/commands.h"
#include "crumple/impacts.h"
#include "crumple/physics.h"

namespace crumple {

/// One of the two in a collision.
struct Party {
  BodyId body;  ///< Null if it is not a body of this world.
  RigidBodyId rigid_body;
  BodyKind kind = BodyKind::world;
  std::uint64_t user_data =
      0;  ///< That given to `add_body` or in a `Placement`, else the engine's.
};

/// A body was dented. There is one for each episode, in the step in which the blow ends.
struct DentEvent {
  Party dented;
  Party other;        ///< All null for a hit that the game made.
  double time = 0.0;  ///< s of the world's clock, at first contact.
  WorldPoint point{0.0};
  Vec3 normal{0.0F};      ///< The direction of the push, in world space.
  Vec3 body_point{0.0F};  ///< `point` in the dented body's space.
  float delta_v = 0.0F;   ///< m/s.
  float energy = 0.0F;    ///< J: this body's share of what the collision lost.
  float depth = 0.0F;     ///< m.
};

/// One sub-step of a crash that a body absorbs under `CrushModel::force`.
struct CrushSample {
  BodyId body;
  RigidBodyId other;
  double began = 0.0;         ///< s of the world's clock. The `time` of the crash's `DentEvent`.
  double time = 0.0;          ///< At the end of the sub-step.
  float seconds = 0.0F;       ///< Its length.
  float deceleration = 0.0F;  ///< m/s² of the body's centre of mass, along the push.
  float crush = 0.0F;         ///< m at the deepest point, with what will spring back.
  float closing = 0.0F;       ///< m/s at which the two closed as it began. Negative in the rebound.
};

/// A sensor's reading crossed one of its thresholds.
struct SensorEvent {
  Party body;
  std::size_t sensor = 0;  ///< Its index in `profile.sensors`.
  float threshold = 0.0F;
  float reading = 0.0F;
  bool rising = true;  ///< False after a repair.
};

/// A wheel took off, landed or met a new material. A wheel's first report gives no event.
struct WheelSurfaceEvent {
  Party body;
  double time = 0.0;
  WheelContact wheel;        ///< As it is now.
  MaterialId previous{};     ///< Null on landing.
  std::string_view surface;  ///< The name of the row that serves it now.
};

/// A rolling sound, of which a body has one, or a rolling effect, of which each wheel has one.
/// A loop starts, is updated in every step, and stops. At a change of surface one stops as the
/// next starts.
struct RollingEvent {
  using Kind = LoopKind;
  using Phase = LoopPhase;

  Kind kind = Kind::sound;
  Phase phase = Phase::start;
  std::uint64_t loop = 0;  ///< Names it from start to stop, and is never used again.
  Party body{};
  int wheel = -1;                ///< An effect's.
  std::string_view name{};       ///< The row's sound or effect. Empty on a stop.
  std::string_view parameter{};  ///< The effect's parameter that takes `intensity`.
  float intensity = 0.0F;        ///< 0 to 1, rising with speed and slip.
  WorldPoint point{0.0};
  float fade = 0.0F;  ///< s over which a start fades in, or a stop fades out.
};

/// A part changed state, or reached one end of its travel.
struct PartEvent {
  enum class Kind { changed, slammed_shut, slammed_open };

  Kind kind = Kind::changed;
  Party body{};
  std::size_t part = 0;
  PartState state = PartState::latched;
  double time = 0.0;
  WorldPoint point{0.0};  ///< Its latch.
  float speed = 0.0F;     ///< m/s of the latch about the hinge, for a slam.
};

/// A vehicle's pane changed state.
struct GlassEvent {
  Party body{};
  std::size_t pane = 0;
  GlassState state = GlassState::intact;
  double time = 0.0;
  WorldPoint point{0.0};
};

/// Something happened to a unit or a tree, in this world's own simulation.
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

  Kind kind = Kind::prop_broken;
  std::uint64_t id = 0;
  SceneryTypeId type{};
  std::uint64_t user_data = 0;
  Party hitter{};  ///< All null if there was none.
  double time = 0.0;
  WorldPoint point{0.0};
  float speed = 0.0F;      ///< m/s of the hit or the landing.
  std::string_view tag{};  ///< Of the impact that it makes. Empty if it makes none.
};

/// A piece of debris hit something.
struct DebrisEvent {
  std::uint64_t piece = 0;
  double time = 0.0;
  WorldPoint point{0.0};
  Vec3 normal{0.0F};       ///< The way that the piece is pushed.
  float intensity = 0.0F;  ///< 0 to 1.
  std::string_view tag{};
};

/// What happened in the last step, and in the game's calls before it. The order is the same on
/// every run. Valid until the next `after_step`.
struct Events {
  std::span<const DentEvent> dents;
  std::span<const SensorEvent> sensors;
  std::span<const WheelSurfaceEvent> wheel_surfaces;
  std::span<const RollingEvent> rolling;
  /// What this world decided. `World::apply` on another peer reproduces the damage.
  std::span<const Command> commands;
  std::span<const PartEvent> parts;
  std::span<const GlassEvent> glass;
  std::span<const SceneryEvent> scenery;
  std::span<const DebrisEvent> debris;
  /// Likewise for `Scenery::apply`. A client's are predictions, for the authority to confirm.
  std::span<const SceneryCommand> scenery_commands;
  /// The sounds and effects to play for this step, and for impacts played before it.
  FeedbackEvents feedback;
  /// In order of time, for plots, cameras and force feedback.
  std::span<const CrushSample> crush_samples;
};

}  // namespace crumple
