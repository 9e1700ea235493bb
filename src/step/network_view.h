#pragma once

#include "step/damage_log.h"

namespace crumple {

struct BodyRecord;

/// What replication may ask a world to do, beyond its bodies, its damage log and its scenery. The
/// world passes each request on to the systems that own the state.
class WorldRequests {
 public:
  /// Gives a body a saved state that has been checked, with no event.
  virtual void restore(const WorldBody& body, const BodyRecord& record) = 0;
  virtual Result<void> redefine(const WorldBody& body, BodyDefinition definition) = 0;
  /// Makes the parts' rigid bodies match the body's state, with events unless `is_quiet`.
  virtual void show_fittings(const WorldBody& body, bool is_quiet) = 0;
  /// The body's lost parts may have been made anew, so their slots of the atlas are out of date.
  virtual void repack_parts(const WorldBody& body) = 0;
  virtual void inflict(const WorldBody& body, const Harm& harm) = 0;

  // Where its fallen parts lie.
  virtual std::span<const PartRest> rests(const WorldBody& body) const = 0;
  virtual void set_rest(const WorldBody& body, const PartRest& rest) = 0;
  /// Forgets the rests of parts that are not off in `damage`.
  virtual void prune_rests(const WorldBody& body, const Body& damage) = 0;

  /// Ends the body's crashes, with the dents that they have made so far.
  virtual void end_crashes(const WorldBody& body) = 0;
  /// A collision of the two that began at `since`, on the world's clock, never happened. Its dents
  /// get no further version and no event.
  virtual void call_off(RigidBodyId first, RigidBodyId second, double since) = 0;
  /// The owner of `presser`, which is a copy here, has measured so many N on `trapped`. With none,
  /// it has reported a blow instead.
  virtual void hear_lean(const WorldBody& trapped, const WorldBody& presser,
                         std::optional<float> force) = 0;

 protected:
  ~WorldRequests() = default;
};

/// All that replication sees of its world.
struct NetworkView : WorldView {
  /// For the states and owners that other peers have decided.
  Body& damage_of(const WorldBody& body) const { return table.edit(body).damage; }

  BodyTable& table;
  DamageLog& log;
  Scenery::State& scenery;
  Feedback& feedback;
  WorldRequests& requests;
};

/// Makes an authority or a client, by the world's role, and joins it to the damage log. The result
/// is not shared, but this pointer can free a type that the world does not know.
std::shared_ptr<Network::State> create_network(const NetworkView& world);

}  // namespace crumple
