#pragma once

#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConvexShape.h>

#include <unordered_map>

#include "crumple/bullet.h"

namespace crumple::bullet {

/// The convex leaves of a shape, in the space in which its origin lies at `centre_of_mass`.
Result<std::vector<CollisionShape>> convex_pieces(const btCollisionShape& shape,
                                                  Vec3 centre_of_mass);

/// One block is left convex, which costs Bullet less.
std::shared_ptr<btCollisionShape> shape_of_blocks(std::span<const Block> blocks,
                                                  Vec3 centre_of_mass);

/// A compound of one body's blocks. It owns them, and must outlast Bullet's use of it.
class BlockShapes {
 public:
  /// Shares the blocks that `previous`, which may be null, has built already.
  BlockShapes(std::span<const Block> blocks, Vec3 centre_of_mass, const BlockShapes* previous);

  /// Gives each block the user pointer and indices of the leaf that it was cut from.
  void take_user_data(std::span<const Block> blocks, const btCollisionShape& original);
  btCompoundShape& compound() { return compound_; }

 private:
  std::unordered_map<std::uint64_t, std::shared_ptr<btConvexShape>> built_;  ///< By block key.
  btCompoundShape compound_;
};

}  // namespace crumple::bullet
