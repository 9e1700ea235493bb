#pragma once

#include "step/harm.h"
#include "step/world_body.h"
#include "vehicle/part_rest.h"

namespace crumple {

struct Patch;

/// What a world tells its network, and asks it. This class itself is a world with no network, which
/// decides everything at once.
class Replication {
 public:
  virtual ~Replication() = default;

  /// Whether this world decides the dent of a collision that is beginning.
  virtual bool may_dent(const WorldBody& /*body*/, const Patch& /*patch*/) { return true; }
  /// Whether another peer has reported the collision since this world began it.
  virtual bool is_already_reported(const WorldBody& /*body*/, RigidBodyId /*other*/,
                                   const DentAction&) {
    return false;
  }
  /// Whether this world judges the slides of the body, which may be a copy.
  virtual bool judges_slides(const WorldBody& /*body*/) const { return true; }
  /// Whether this world marks the body for a slide along `other`, which has lasted for so many s.
  virtual bool may_scrape(const WorldBody& /*body*/, const WorldBody* /*other*/, float) {
    return true;
  }
  /// A swinging part of one of this world's bodies has hit a copy, at a point of the body's space.
  virtual void part_hit_copy(const WorldBody& /*body*/, const WorldBody& /*copy*/, Vec3 /*point*/) {
  }
  /// The command has been applied. `other` is the body that caused it.
  virtual void decided(const WorldBody& /*body*/, const Command&, RigidBodyId /*other*/) {}
  /// One of this world's bodies leans on a copy with so many N.
  virtual void report_lean(const WorldBody& /*presser*/, const WorldBody& /*copy*/,
                           float /*force*/) {}
  /// The game has put the body somewhere.
  virtual void teleported(const WorldBody& /*body*/) {}
  /// s that news of the furthest other owner takes to come.
  virtual double longest_latency() const { return 0.0; }
  /// The bodies that pass through each other in the step that is beginning.
  virtual std::span<const YieldingPair> passing_pairs() { return {}; }

  // Until the other owner confirms a collision, the collision does nothing irreversible.
  /// Asked before the last version of a dent. If not, the network ends the episode later.
  virtual bool may_end(const WorldBody&, std::uint32_t /*episode*/, RigidBodyId /*other*/) {
    return true;
  }
  /// Each is true if the network has taken the damage, to apply later or never.
  virtual bool defer(const Shock& /*shock*/) { return false; }
  virtual bool defer(const WorldBody& /*body*/, const Harm& /*harm*/) { return false; }
  /// Whether the body's dents may free parts and bend glass now.
  virtual bool is_certain(const WorldBody& /*body*/) const { return true; }
  /// While this is set, the commands that are decided follow from dents.
  virtual void set_judging_fittings(bool /*is_judging*/) {}

  virtual void added(const WorldBody& /*body*/) {}
  virtual void removed(const WorldBody& /*body*/) {}
  /// The step's events are complete, and about to be published.
  virtual void finish_step() {}
  /// Returns the invariant that does not hold, or null.
  virtual const char* fault() const { return nullptr; }

  // Only an authority does these.
  /// The body's whole state has been exchanged for another, or its definition.
  virtual void replaced(const WorldBody& /*body*/) {}
  virtual void rescaled(const WorldBody& /*body*/) {}
  /// A fill has its amount in `wash.share`.
  virtual void washed(const WorldBody&, std::optional<DirtChannel> /*filled*/, const Wash&) {}
  virtual void rested(const WorldBody& /*body*/, const PartRest& /*rest*/) {}
};

}  // namespace crumple
