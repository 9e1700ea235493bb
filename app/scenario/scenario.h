#pragma once
/// A run as data. docs/scenarios.md gives the file's format. Angles here are in radians.

#include <variant>

#include "crumple/hit.h"
#include "crumple/world_settings.h"
#include "effects/effect_set.h"
#include "lab/arena.h"
#include "lab/scenery_model.h"

namespace crumple::app {

/// A driver's pedals and wheel.
struct Controls {
  float throttle = 0.0F;  ///< -1 to 1; under 0 is reverse.
  float steer = 0.0F;     ///< -1 for left to 1 for right.
  float brake = 0.0F;
  float handbrake = 0.0F;
};

/// Holds a speed, leaving the wheel as it is.
struct Cruise {
  float speed = 0.0F;
};

/// Drives round and round a route.
struct Patrol {
  std::vector<WorldPoint> route;
  float speed = 0.0F;
};

/// Puts a vehicle somewhere. What is not given stays as it is, but for pitch and roll.
struct Launch {
  std::optional<WorldPoint> at{};
  std::optional<float> heading{};
  float pitch = 0.0F;
  float roll = 0.0F;
  float speed = 0.0F;
};

/// Carries a vehicle at a world velocity for a time, without turning it, and lets go.
struct Tow {
  Vec3 velocity{0.0F};
  float seconds = 0.0F;
};

struct Fill {
  DirtChannel channel = DirtChannel::dust;
  float amount = 1.0F;
};

/// Something done to the part of this name.
struct OnPart {
  std::string part;
};
struct Open : OnPart {};
struct Close : OnPart {};
struct Detach : OnPart {};

/// Something done to the scenery of this name, or with none to all.
struct OnScenery {
  std::string group;
};
struct Respawn : OnScenery {};
struct StreamOut : OnScenery {};
struct StreamIn : OnScenery {};
struct Shatter : OnScenery {
  Vec3 velocity{0.0F};
};
/// A hit on the unit or tree in the middle of the group's list, in its own space.
struct SceneryHit : OnScenery {
  Hit hit;
};

struct ClearDebris {};

struct Blast {
  WorldPoint at{0.0};
  float radius = 0.0F;
  float speed = 0.0F;
};

struct PlayImpact {
  std::string tag;
  WorldPoint at{0.0};
  float intensity = 1.0F;
  std::string surface{};
};

/// Of the action's vehicle, or of the whole world.
struct OnSave {
  std::filesystem::path file;
  bool is_of_world = false;
  std::size_t line = 0;  ///< On which the scenario names the file.
};
struct Save : OnSave {};
struct Load : OnSave {};

struct HandOver {
  std::optional<std::size_t> owner{};  ///< Among the peers. Nothing stands for the server.
};

using ScenarioAction =
    std::variant<Controls, Cruise, Patrol, Launch, Tow, Hit, CrushPlane, Scrape, Repair, Wash, Fill,
                 Open, Close, Detach, Respawn, Shatter, StreamOut, StreamIn, ClearDebris, Blast,
                 PlayImpact, Save, Load, HandOver, SceneryHit>;

struct TimedAction {
  float time = 0.0F;
  std::size_t target = 0;  ///< The index of its vehicle, if the action has one.
  ScenarioAction what;
  std::string origin{};  ///< Its file and line, for a message.
};

struct ScenarioVehicle {
  std::string name;
  std::shared_ptr<authoring::Vehicle> vehicle;
  Pose pose{};
  float speed = 0.0F;
  std::optional<Vec3> colour{};
  std::optional<std::size_t> hitched_to{};  ///< An earlier vehicle, which then gives it its pose.
  /// The vehicle file that says all there is to say about its shape, if there is one.
  std::filesystem::path file{};
  std::optional<std::size_t> owner{};  ///< As in `HandOver`.
  bool is_seat = false;                ///< A player who joins may be given it.
};

struct ScenarioPeer {
  std::string name;
  float joins = 0.0F;
  std::optional<float> leaves{};
};

struct LinkSettings {
  float latency = 0.0F;  ///< s, each way.
  float jitter = 0.0F;   ///< s that may be added to it.
  float loss = 0.0F;     ///< The share of messages.
};

struct ScenarioObstacle {
  std::string name;
  Obstacle obstacle;
  bool is_labelled = false;  ///< Its name is shown to a player.
};

/// A crusher or a car wash, which a car drives through along Z.
struct MachinePlace {
  enum class Kind { crusher, car_wash };
  Kind kind = Kind::crusher;
  std::string name{};
  Pose pose{};                  ///< Of the middle of its floor.
  Vec3 size{3.6F, 3.0F, 6.5F};  ///< Of the room inside.
};

struct Scenario {
  float duration = 5.0F;
  std::optional<float> until_still{};  ///< From this time on, it ends once nothing moves.
  float step_rate = 60.0F;
  std::uint32_t seed = 1;
  std::optional<WorldPoint> view{};
  WorldSettings settings{};
  std::optional<EffectSet> effects{};  ///< In place of the shipped ones.
  std::vector<GroundPatch> ground{};
  std::vector<ScenarioObstacle> obstacles{};
  std::vector<MachinePlace> machines{};
  std::vector<ScenarioVehicle> vehicles{};
  std::vector<TimedAction> actions{};
  std::vector<SceneryGroup> scenery{};
  std::vector<ScenarioPeer> peers{};
  LinkSettings link{};
};

/// Where the camera and the listener are with no `view` and no vehicle.
inline constexpr WorldPoint spare_view{-12, 6, -12};
/// From a vehicle that they follow, to them.
inline Vec3 film_offset(const authoring::Vehicle& vehicle) {
  return glm::normalize(Vec3(-1, 0.3F, -0.25F)) * (1.7F * glm::length(vehicle.size));
}

/// A positive heading turns left, a positive pitch lifts the nose, and a positive roll the left
/// side.
Quat rotation_from(float heading, float pitch = 0.0F, float roll = 0.0F);
float heading_of(Quat rotation);

}  // namespace crumple::app
