#pragma once

#include "crumple/body.h"
#include "crumple/world_settings.h"

namespace crumple {

/// One body's collision as convex blocks that follow its dents. A `World` keeps these up to date
/// and hands them to the engine; use the class yourself only with a `Body` that stands alone.
/// Use it from one thread at a time.
class CRUMPLE_API CollisionBlocks {
 public:
  explicit CollisionBlocks(const BodyDefinition& definition, const CollisionSettings& settings = {},
                           Memory memory = default_memory());
  CollisionBlocks(CollisionBlocks&&) noexcept;
  CollisionBlocks& operator=(CollisionBlocks&&) noexcept;
  ~CollisionBlocks();

  /// Notes which blocks the body's new dents have moved. Builds nothing.
  void notice(const Body& body);
  /// The error, in m, of the block that the next `work` would fix. 0 when there is no work to do.
  float urgency() const;
  /// Rebuilds or cuts the worst block, and returns the number of hulls built: at most 2.
  int work(const Body& body);
  /// `notice`, then all the work there is.
  void finish(const Body& body);

  /// Empty while the undented shapes still fit. Valid until the next call that is not const.
  std::span<const Block> blocks() const;
  /// Grows whenever `blocks` changes.
  std::uint64_t revision() const;
  /// The largest gap, in m, between a block and the original collision as the lattice warps it.
  float error() const;

 private:
  struct State;
  Owned<State> state_;
};

}  // namespace crumple
