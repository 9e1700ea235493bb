#pragma once

#include "crumple/world.h"
#include "vehicle/part_rest.h"

namespace crumple {

struct Member;

/// What a world tells its network of, and asks it.
class Replication {
 public:
  virtual ~Replication() = default;

  /// Whether this world decides the dent of a collision that is beginning.
  virtual bool may_dent(Member& member, const Member* other) = 0;
  /// The command has been applied. `other` is the body that dented it.
  virtual void decided(Member& member, const Command& command, const Member* other) = 0;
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
