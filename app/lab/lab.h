#pragma once

#include <map>

#include "crumple/world.h"
#include "lab/arena.h"
#include "lab/scenery_model.h"

namespace crumple::app {

struct Car {
  std::string name;
  const authoring::Vehicle* vehicle = nullptr;
  RigidBodyId rigid_body;
  BodyId id;
  std::optional<Vec3> colour{};  ///< Linear. In pictures it replaces that of the paint.
};

struct PlacedObstacle {
  std::string name;
  Obstacle obstacle;
  RigidBodyId rigid_body;
};

struct PlacedScenery {
  std::string name;
  std::shared_ptr<const SceneryModel> model;
  /// Their ids come from the name, and their user data is the group's place among the lab's.
  std::vector<Placement> placements;
};

struct TimedSensorEvent {
  double time = 0.0;
  std::string sensor;  ///< The sensor's name at the time of the event.
  SensorEvent event;
};

/// A sound or an effect, and the names of what it came from.
template <typename Event>
struct PlayedEvent {
  Event event;
  std::string source;  ///< Empty if it has none.
  std::string piece;   ///< A vehicle's part or pane.
};

/// An arena with a Crumple world attached, stepped as a game would step them. It keeps the events.
class Lab {
 public:
  explicit Lab(std::string engine, const WorldSettings& settings = {}, std::uint32_t seed = 1,
               NetworkRole role = NetworkRole::authority);

  /// `vehicle` must outlive the lab.
  Car add_car(std::string name, const authoring::Vehicle& vehicle, const Pose& pose = {},
              std::optional<Vec3> colour = {});
  /// An obstacle that can move also makes impact sounds.
  RigidBodyId add_obstacle(std::string name, const Obstacle& obstacle);
  /// Valid until the next is added.
  const PlacedScenery& add_scenery(const SceneryGroup& group);
  void step(float seconds);
  /// Steps the world by zero seconds, without the engine, to collect the events of recent calls.
  void collect();
  /// Starts networking, after which a car may belong to another peer.
  Network& go_online();
  bool is_local(const Car& car) const { return !is_online_ || world_.network().is_local(car.id); }
  bool is_authority() const { return role_ != NetworkRole::client; }
  /// The car that the camera follows: the first, unless another is set.
  const Car& player() const { return cars_[player_]; }
  std::size_t player_index() const { return player_; }
  void set_player(std::size_t index) { player_ = index; }
  /// Forgets all but the latest `count` events of each type.
  void trim_events(std::size_t count);

  const std::string& engine() const { return engine_; }
  Arena& arena() const { return *arena_; }
  World& world() { return world_; }
  const World& world() const { return world_; }
  const std::vector<Car>& cars() const { return cars_; }
  const std::vector<PlacedObstacle>& obstacles() const { return obstacles_; }
  const std::vector<PlacedScenery>& scenery() const { return scenery_; }
  const std::map<const SceneryModel*, SceneryTypeId>& definitions() const { return definitions_; }
  const std::vector<PartEvent>& part_events() const { return part_events_; }
  const std::vector<GlassEvent>& glass_events() const { return glass_events_; }
  const std::vector<SceneryEvent>& scenery_events() const { return scenery_events_; }
  const std::vector<PlayedEvent<SoundEvent>>& sounds() const { return sounds_; }
  const std::vector<PlayedEvent<EffectEvent>>& effects() const { return effects_; }
  /// The most pieces that have been live after any step.
  std::size_t debris_peak() const { return debris_peak_; }
  const std::vector<DentEvent>& dents() const { return dents_; }
  const std::vector<CrushSample>& crush_samples() const { return crush_samples_; }
  const std::vector<TimedSensorEvent>& sensor_events() const { return sensor_events_; }
  /// With the name of each one's surface.
  const std::vector<std::pair<std::string, WheelSurfaceEvent>>& wheel_events() const {
    return wheel_events_;
  }
  double time() const { return time_; }
  /// s of simulated time.
  float last_step() const { return last_step_; }
  /// s that the engine's last step took.
  float physics_time() const { return physics_time_; }

  const Body& body(const Car& car) const { return *world_.body(car.id); }
  RigidBodyState state(RigidBodyId body) const;
  /// m/s of its faster end over the last step. A resting car's own velocity is not zero on
  /// Bullet, whose springs push between steps.
  float speed(const Car& car) const;
  /// A `share` of the way through the last step, for drawing between steps.
  Pose pose(const Car& car, float share) const;
  /// The name of a car, an obstacle or a scenery group, or else "ground". A part has its car's
  /// name.
  std::string name_of(const Party& party) const;
  /// Each carries a wheel from where it was modelled to where it is now, in body space.
  std::vector<Pose> wheel_poses(const Car& car) const;
  /// Likewise for its parts.
  std::vector<Pose> part_poses(const Car& car) const;

 private:
  /// The `source` and `piece` of a `PlayedEvent`.
  std::pair<std::string, std::string> names_of(ImpactSource source) const;

  void keep_events();

  std::string engine_;
  NetworkRole role_;
  bool is_online_ = false;
  std::size_t player_ = 0;
  std::unique_ptr<Arena> arena_;
  World world_;
  std::vector<Car> cars_;
  std::vector<PlacedObstacle> obstacles_;
  std::vector<PlacedScenery> scenery_;
  std::map<const SceneryModel*, SceneryTypeId> definitions_;
  std::vector<PartEvent> part_events_;
  std::vector<GlassEvent> glass_events_;
  std::vector<SceneryEvent> scenery_events_;
  std::vector<PlayedEvent<SoundEvent>> sounds_;
  std::vector<PlayedEvent<EffectEvent>> effects_;
  std::size_t debris_peak_ = 0;
  std::vector<DentEvent> dents_;
  std::vector<CrushSample> crush_samples_;
  std::vector<TimedSensorEvent> sensor_events_;
  std::vector<std::pair<std::string, WheelSurfaceEvent>> wheel_events_;
  std::map<RigidBodyId, Pose> earlier_poses_;  ///< Of the cars, before the last step.
  std::map<RigidBodyId, float> speeds_;
  float last_step_ = 0.0F;
  float physics_time_ = 0.0F;
  double time_ = 0.0;
};

}  // namespace crumple::app
