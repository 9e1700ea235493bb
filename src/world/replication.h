#pragma once

#include "crumple/world.h"
#include "vehicle/part_rest.h"

namespace crumple {

struct Member;
struct Patch;
struct Shock;

/// Damage that cannot be taken back once it is done.
using Harm = std::function<void(Member&)>;

/// What a world tells its network of, and asks it.
class Replication {
 public:
  virtual ~Replication() = default;

  /// Whether this world decides the dent of a collision that is beginning.
  virtual bool may_dent(Member& member, const Patch& patch) = 0;
  /// Whether another peer has told of the collision since this world began it.
  virtual bool is_forestalled(const Member& member, RigidBodyId other, const DentAction& dent) = 0;
  /// Whether it judges the slides of the body, which may be a copy.
  virtual bool judges_slides(const Member& member) const = 0;
  /// Whether it marks the body for one along `other`, which has lasted for `seconds`.
  virtual bool may_scrape(Member& member, const Member* other, float seconds) = 0;
  /// A swinging part of one of this world's bodies has hit a copy, at a point of the body's space.
  virtual void clips(const Member& member, const Member& copy, Vec3 point) = 0;
  /// The command has been applied. `other` is the body that dented it.
  virtual void decided(Member& member, const Command& command, RigidBodyId other) = 0;
  /// One of this world's bodies leans on a copy with so many N.
  virtual void leans(const Member& presser, const Member& copy, float force) = 0;
  /// Its game has put it somewhere.
  virtual void teleported(Member& member) = 0;
  /// s that news of the furthest other owner takes to come.
  virtual double longest_way() const = 0;
  /// Those that pass through each other in the step that is beginning.
  virtual std::span<const YieldingPair> passing_pairs() = 0;

  // Until the other owner bears a collision out, it does nothing that could not be taken back.
  /// Asked before the last version of a dent. If not, the network ends the episode later.
  virtual bool may_end(const Member& /*member*/, std::uint32_t /*episode*/, RigidBodyId /*other*/) {
    return true;
  }
  /// True if the network has taken it, to apply later or never.
  virtual bool holds(const Shock& shock) = 0;
  /// Whether the body may be moving as it is because it has hit a copy that was in the wrong place.
  virtual bool is_reeling(const Member& member) const = 0;
  /// Whether that has also taken it where it would not have gone, or far faster.
  virtual bool is_off_course(const Member& member) const = 0;
  /// Takes harm to such a body, to do later or never.
  virtual void hold(const Member& member, Harm harm) = 0;
  /// Whether its dents may free parts and bend glass now.
  virtual bool is_certain(const Member& member) const = 0;
  /// While this is set, the commands that are decided follow from dents.
  virtual void set_judging_fittings(bool /*is_judging*/) {}

  virtual void added(Member& member) = 0;
  virtual void removed(const Member& member) = 0;
  /// The step's events are complete, and about to be published.
  virtual void finish_step() = 0;

  // Only an authority does these.
  /// Its whole state has been exchanged for another, or its definition.
  virtual void replaced(Member& /*member*/) {}
  virtual void rescaled(Member& /*member*/) {}
  /// A fill has its amount in `wash.share`.
  virtual void rinsed(Member& /*member*/, std::optional<DirtChannel> /*filled*/,
                      const Wash& /*wash*/) {}
  virtual void rested(const Member& /*member*/, const PartRest& /*rest*/) {}
};

}  // namespace crumple
