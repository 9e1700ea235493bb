#pragma once

#include "crumple/body_definition.h"
#include "crumple/commands.h"
#include "crumple/hit.h"

namespace crumple {

/// What the dents have done to one point of a body.
struct PointDamage {
  /// How far a mesh vertex there moves, creases included: m, in body space.
  Vec3 displacement{0.0F};
  Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};  ///< How the metal there has turned, in body space.
  float damage = 0.0F;  ///< The distance moved over `profile.max_displacement`, 0 to 1.
};

/// Where a wheel's mount has gone. The wheel itself stays round.
struct WheelMount {
  Vec3 offset{0.0F};                  ///< From the undented mount: m, in body space.
  Quat tilt{1.0F, 0.0F, 0.0F, 0.0F};  ///< The rotation from the undented mount, in body space.
};

/// What has become of the paint at one point.
struct PointPaint {
  /// The share of paint lost to primer and bare metal, 0 to `profile.max_wear`.
  float wear = 0.0F;
  float scratch = 0.0F;  ///< Scratch cover, 0 to `profile.max_scratch`.
  /// The unit axis along which most scratches run, in body space. Zero if there are none.
  Vec3 direction{0.0F};
};

struct BodyOptions {
  std::uint64_t stable_id = 0;       ///< What commands call this body on every peer.
  Memory memory = default_memory();  ///< Must outlive the body.
  std::uint32_t seed = 0;            ///< Varies the noise of point hits.
};

class DirtGrid;
class Lattice;
class Paint;

/// One body's dents, paint, dirt, parts and glass. It works alone, with no physics engine; a
/// `World` adds contacts, and frees parts and cracks glass as they are damaged.
/// Const calls may run on many threads at once; any other call needs the body to itself.
class CRUMPLE_API Body {
 public:
  explicit Body(BodyDefinition definition, const BodyOptions& options = {});
  Body(Body&&) noexcept;
  Body& operator=(Body&&) noexcept;
  ~Body();

  const BodyDefinition& definition() const;
  std::uint64_t stable_id() const;

  /// Copies the dents, paint and dirt of any other body, resampled and clamped to this body's
  /// limits. The states of parts and panes are matched by name. Starts a new epoch, and makes no
  /// command.
  void copy_from(const Body& other);
  /// Changes the definition and keeps the state, as `copy_from` does. Make mesh deformers again.
  void redefine(BodyDefinition definition);

  /// Each of these damages or repairs the body at once. The result is the command to send to other
  /// peers, or nothing if the blow misses or is too weak to dent.
  Result<std::optional<Command>> hit(const Hit& hit);
  Result<std::optional<Command>> hit(const RadialHit& hit);
  Result<std::optional<Command>> crush(const CrushPlane& plane);
  Result<std::optional<Command>> scrape(const Scrape& scrape);
  Result<std::optional<Command>> repair(const Repair& repair = {});
  /// Sets the state of `description().parts[index]`, and returns the command. Only a repair brings
  /// back a part that is off.
  Result<std::optional<Command>> set_part(std::size_t index, PartState state);
  /// Cracks or breaks `description().panes[index]`, and returns the command. A pane only gets
  /// worse, and keeps its first `origin`.
  Result<std::optional<Command>> set_pane(std::size_t index, const PaneDamage& damage);

  /// Dirt is not damage: these make no command, and `profile.dirt_multiplier = 0` ignores them.
  /// `soil` takes the sprays of all the body's wheels together.
  Result<void> soil(std::span<const Spray> sprays);
  /// Sets a channel to `amount` everywhere.
  Result<void> fill(DirtChannel channel, float amount);
  Result<void> wash(const Wash& wash = {});
  /// Takes `amount` off the wet channel everywhere.
  Result<void> dry(float amount);

  /// Multiplies the depth of later hits, and the wear of later scrapes. At 0 the body cannot be
  /// damaged, nor crushed.
  Result<void> set_damage_scale(float scale);
  float damage_scale() const;

  /// The dent that `hit` would make; its depth is 0 if it would make none. Changes nothing.
  Result<DentAction> decide(const Hit& hit) const;
  /// `dent` as it would be at another Δv: the next version of an episode.
  DentAction with_speed(DentAction dent, float speed) const;
  /// Numbers an action as this body's next command. `episode` 0 begins a new episode.
  Command stamp(const Action& action, std::uint32_t episode = 0, bool last = true) const;
  /// False for a repeated or stale command, which changes nothing; an error for a malformed one.
  Result<bool> apply(const Command& command);

  /// Whether any node of the lattice has moved.
  bool is_dented() const;
  /// Grows whenever the dents change.
  std::uint64_t revision() const;
  /// These two grow whenever scrapes change the paint, and whenever the dirt changes.
  std::uint64_t paint_revision() const;
  std::uint64_t dirt_revision() const;
  /// Grows whenever a part or a pane changes state.
  std::uint64_t fittings_revision() const;
  /// The epoch that the body's commands carry. A full repair starts the next epoch.
  std::uint32_t epoch() const;
  /// A hash of the dents, paint, parts and glass: equal on every peer that applied the same
  /// commands.
  std::uint64_t hash() const;

  /// The damage at a point of the undented body. Outside the lattice, the damage at the nearest
  /// point inside. `facing` is the undented surface's normal there; the rotation turns it into the
  /// dented normal. If `facing` is zero, the normal of the body's nearest side is used.
  PointDamage damage_at(Vec3 point, Vec3 facing = Vec3(0.0F)) const;
  /// The lattice's displacement at a point of the undented body, in m, without creases. Collision
  /// follows this displacement.
  Vec3 displacement_at(Vec3 point) const;
  /// The paint, and the dirt, at a point of the undented body.
  PointPaint paint_at(Vec3 point) const;
  Dirt dirt_at(Vec3 point) const;
  /// From here to `pane`, the node or index must exist: only an assertion checks that.
  /// The displacement in m of one node, by its indices along X, Y and Z.
  Vec3 node_displacement(glm::ivec3 node) const;
  /// The reading, 0 to 1, of `profile.sensors[index]`.
  float sensor(std::size_t index) const;
  /// The mount of `description().wheels[index]`.
  WheelMount wheel_mount(std::size_t index) const;
  PartState part(std::size_t index) const;
  /// The dents, paint and dirt that a part had when it came off, in the same body space. Null
  /// unless it is off. Valid until the next call that is not const.
  const Body* lost_part(std::size_t index) const;
  PaneDamage pane(std::size_t index) const;
  /// A box to cull by, for a mesh whose undented box is `bounds`.
  Box culling_bounds(const Box& bounds) const;

  /// The longest travel of any node, in m.
  float max_displacement() const;
  /// The smallest corner volume of any cell, relative to its rest volume.
  float min_cell_volume() const;

  /// The most wear, and the most scratch cover with its direction, of any node.
  PointPaint max_paint() const;
  /// The mean of each channel over all nodes.
  Dirt mean_dirt() const;

 private:
  struct State;
  friend class Fittings;
  friend struct BodySerializer;
  friend struct Inside;
  const Lattice& lattice() const;
  const Paint& paint() const;
  const DirtGrid& dirt() const;
  DirtGrid& dirt();
  bool has_hinged_parts() const;
  bool has_dented_part_collision() const;
  Result<std::optional<Command>> perform(const Action& action);
  Owned<State> state_;
};

}  // namespace crumple
