#pragma once

#include <map>
#include <unordered_map>

#include "breakable/debris_pool.h"
#include "breakable/site_table.h"
#include "crumple/hit.h"

namespace crumple {

/// m/s².
inline constexpr float earths_gravity = 9.81F;
/// kg of the car that speeds are meant for: a prop's `break_speed`, and a blast's Δv.
inline constexpr float typical_car_mass = 1500.0F;

inline constexpr float scenery_friction = 0.4F;
/// The share of a trunk's length, from its pivot, that its falling shape lacks.
inline constexpr float foot_share = 0.25F;

/// A kind of prop, or a species.
struct SceneryKind {
  explicit SceneryKind(Memory memory) : pieces(memory) {}

  const RespawnRules& respawn() const { return is_tree ? species.respawn : prop.profile.respawn; }
  /// The centre of the trunk's rounded foot, which is clear of the ground at any bend.
  Vec3 pivot() const { return {0, species.radius + 0.02F, 0}; }
  /// kg m², about the pivot.
  float inertia() const { return species.mass * species.height * species.height / 3.0F; }

  void destroy_shapes(Physics& physics) {
    pieces.destroy(physics);
    for (const ShapeId each : {shape, falling_shape, free_shape}) physics.destroy_shape(each);
  }

  SceneryTypeId id;
  std::string name;
  std::uint32_t tunings = 0;
  bool is_tree = false;
  PropDescription prop;
  Species species;
  std::optional<Error> fault;  ///< Why a species cannot be armed.
  bool has_logged_fault = false;

  Box bounds;
  ShapeId shape;          ///< As it stands. A trunk's has its centre of mass at the pivot.
  ShapeId falling_shape;  ///< The same without its foot, which may be sunk into the ground.
  ShapeId free_shape;     ///< Of a trunk that has lost its joint.
  PieceSet pieces;
  std::string_view hit_tag, break_tag, land_tag;
};

/// The state of a unit or tree that has ever changed, streamed in or not. Times are in s on the
/// world's clock.
struct Change {
  const SceneryCommand& current() const { return predicted ? *predicted : shared; }

  SceneryCommand shared;
  std::optional<SceneryCommand> predicted{};
  double changed_at = 0.0;
  double down_at = 0.0;  ///< When it last stopped standing.
  double due_at = -1.0;  ///< Of its live timer, or negative. Other entries of `timers` are stale.
};

/// Returns 0 for a unit or tree that has never changed.
std::uint64_t hash_of(const SceneryCommand& command);

/// A tree that is being simulated: armed, or falling.
struct Trunk {
  enum class Touch { none, debris_only, solid };

  const Site& site;
  const SceneryKind& kind;
  const Species& species = kind.species;
  JointId joint{};  ///< Null once it has snapped.
  double armed_until = 0.0;
  double touched_at = std::numeric_limits<double>::lowest();
  Party pusher{};  ///< What last touched it.
  Pose pose{};     ///< As of the last step.
  Vec3 spin{0.0F};
  Touch touch = Touch::none;   ///< In the step in hand.
  bool is_disarming = false;   ///< The game has asked, and nothing has armed it since.
  bool is_folding = false;     ///< A pole that is past its yield angle, and has yet to yield.
  bool is_moving = false;      ///< While false, a step spends no time on the trunk.
  bool is_knocked = false;     ///< It was driven through or has buckled, so its spring is gone.
  bool is_recovering = false;  ///< It is standing up after a predicted fall was refused.
  bool is_quiet = false;       ///< It fell too long ago to raise events.
  bool has_landed = false;
  bool is_propped = false;  ///< It lies on something that may not stay.
  float fallen_for = 0.0F;  ///< s.
  float still_for = 0.0F;
  float overrun = 0.0F;  ///< m of it, from the foot, that a vehicle has driven over.
};

/// One of the world's bodies, which may hit scenery, as it is when the step begins.
struct Hitter {
  Party party;
  RigidBodyState state;
  float mass = 0.0F;
  Box bounds;
  bool is_remote = false;   ///< Another peer owns it.
  bool is_shunted = false;  ///< `state` has the velocity that another is about to give it.
};

/// The blow that a hitter took from breaking something. The world dents the hitter by it.
struct Recoil {
  RigidBodyId hitter;
  Party other;
  float energy = 0.0F;       ///< J.
  std::optional<Hit> hit{};  ///< Nothing if what broke was flimsy.
};

/// A blow on a unit or a tree, in world space.
struct Strike {
  WorldPoint point{0.0};
  Vec3 velocity{0.0F};
  float closing = 0.0F;  ///< m/s.
  float mass = 0.0F;     ///< kg that the hitter has there.
  Party hitter{};

  float energy() const { return 0.5F * mass * closing * closing; }
};

/// A hitter that is strong enough to break a site, and may reach it in this step. The engine lets
/// the two pass through each other.
struct ExpectedBreak {
  const Site* site;
  Hitter hitter;
  SweepHit hit;
  Strike strike{};
  Vec3 body_point{0.0F};  ///< On the hitter: where the blow acts, and where its skin touches.
  Vec3 touched{0.0F};
  float delta_v = 0.0F;  ///< m/s that it costs the hitter.
};

/// A vehicle that goes through a falling trunk, or what has respawned in it, until it is clear.
struct PassThrough {
  const Site* site;
  RigidBodyId vehicle;
  bool operator==(const PassThrough&) const = default;
};

/// A unit that has broken under a contact.
struct ContactBreak {
  RigidBodyId unit;
  RigidBodyId hitter;
  float energy = 0.0F;
  Vec3 way{0.0F};  ///< Unit, into the unit.
};

/// One body that touches one unit. Times are in s on the world's clock.
struct SteadyPush {
  const Site* site = nullptr;
  RigidBodyId body;
  double began = 0.0;
  double touched_at = 0.0;
  double due_at = 0.0;          ///< Of the next measuring.
  double measured_until = 0.0;  ///< After this the engine gets a step to find the contact again.
  Vec3 body_point{0.0F};
  WorldPoint point{0.0};     ///< Where `body_point` was as the step began.
  Vec3 way{0.0F};            ///< Unit, into the unit.
  float excess = 0.0F;       ///< N s.
  bool is_fresh = false;     ///< The last step had the contact.
  bool is_measured = false;  ///< In this step, so the body passes into the unit.
};

struct Scenery::State {
  explicit State(Surroundings& surroundings) : world(surroundings) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State();

  // The step, in hits.cpp and scenery_step.cpp.
  /// Arms trees and predicts breaks. The world must have filled `hitters`.
  void before_step(bool is_resimulating);
  /// Breaks what was driven through or hit hard, and fills `blows`.
  void take_hits(std::span<const Contact> contacts);
  void after_step();
  /// Lists in the contact table the sites that bodies pass through in the coming step.
  void list_ignored_pairs() const;
  /// What the state of a tree or a pole lets it pass through. A unit has the default rule.
  BodyRule rule_of(const Site& site) const;
  /// Call after changing anything that `rule_of` reads.
  void update_rule(const Site& site) const { world.contact_table.set_rule(rule_of(site)); }
  /// Whether the body is a trunk that is falling, or has fallen and not settled.
  bool is_toppling(RigidBodyId body) const;
  /// Whether `other` is scenery that gives way too easily to dent `hitter`.
  bool spares(RigidBodyId hitter, RigidBodyId other) const;
  /// J that a body has paid for all that it has broken in the last step.
  float spent_by(RigidBodyId hitter) const;
  /// Whether a contact of the last step was with a unit that has broken under it.
  bool gave_way(RigidBodyId body) const {
    return std::ranges::count(contact_breaks, body, &ContactBreak::unit) != 0;
  }
  void blast(WorldPoint centre, float radius, float speed);

  const SceneryKind& kind_of(const Site& site) const { return kinds[site.kind]; }
  SceneryKind* find(SceneryTypeId id) {
    return id && id.value <= kinds.size() ? &kinds[id.value - 1] : nullptr;
  }
  /// Null for a body that is not one of the world's.
  const Hitter* find_hitter(RigidBodyId body) const;
  const Change* change_of(std::uint64_t id) const;
  SceneryState state_of(std::uint64_t id) const;
  /// Whether the site stands, whole or cracked.
  bool is_upright(const Site& site) const { return state_of(site.id) <= SceneryState::cracked; }
  Party party_of(const Site& site) const;
  /// Of any body: a hitter of this step, a site, or one of the game's.
  Party party_of(RigidBodyId body, const RigidBodyState& state) const;
  std::uint64_t hash() const;
  /// Returns the first broken invariant, those of debris included. It visits every site.
  Result<void> validate() const;

  // In pushes.cpp.
  /// Chooses the pushes that this step measures. A resimulated step measures none.
  void choose_pushes_to_measure(bool is_resimulating);
  /// Holds back or lets through the bodies that were measured, and finds new pushes in `contacts`.
  void follow_pushes(std::span<const Contact> contacts);

  // In pass_throughs.cpp.
  /// Makes a site solid again to each vehicle that is clear of it, and prepares each falling trunk
  /// for the vehicles near it.
  void update_pass_throughs();
  void let_through(const Site& site, RigidBodyId vehicle);
  bool is_let_through(const Site& site, RigidBodyId vehicle) const {
    return std::ranges::count(pass_throughs, PassThrough{&site, vehicle}) != 0;
  }

  Surroundings& world;
  std::pmr::deque<SceneryKind> kinds{world.options.memory};
  DebrisPool debris{world};
  SiteTable sites{world.options.memory};
  float widest_reach = 0.0F;  ///< m, level, from any kind's origin.
  /// Holds only the largest `arm_min_radius` of any species.
  std::optional<Species> furthest_arming;
  std::pmr::unordered_map<std::uint64_t, Change> changes{world.options.memory};
  /// A heap, the earliest on top.
  std::pmr::vector<std::pair<double, std::uint64_t>> timers{world.options.memory};
  std::pmr::map<std::uint64_t, Trunk> trunks{world.options.memory};
  std::pmr::vector<Hitter> hitters{world.options.memory};
  std::pmr::vector<ExpectedBreak> expected_breaks{world.options.memory};
  std::pmr::vector<PassThrough> pass_throughs{world.options.memory};
  std::pmr::vector<ContactBreak> contact_breaks{world.options.memory};
  std::pmr::vector<Recoil> blows{world.options.memory};
  std::pmr::vector<SteadyPush> pushes{world.options.memory};
};

/// Does the work of `Scenery::tune`, without its check that this world is the authority.
Result<void> retune(Scenery::State& scenery, SceneryKind& kind, const PropProfile& profile);
Result<void> retune(Scenery::State& scenery, SceneryKind& kind, const Species& species);

}  // namespace crumple
