#include "shapes.h"

#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btMultiSphereShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

namespace crumple::bullet {
namespace {

/// m. Bullet adds its margin outside a hull, and its default of 4 cm would hide small dents.
constexpr float hull_margin = 0.005F;

/// A polyhedron's corners, or else the points that lie furthest in many directions.
std::vector<Vec3> surface_points(const btConvexShape& shape, const btTransform& place) {
  std::vector<Vec3> points;
  if (shape.isPolyhedral()) {
    const auto& polyhedron = static_cast<const btPolyhedralConvexShape&>(shape);
    for (int index = 0; index < polyhedron.getNumVertices(); ++index) {
      btVector3 corner;
      polyhedron.getVertex(index, corner);
      points.push_back(from_bullet(place * corner));
    }
    return points;
  }
  constexpr int directions = 256;
  constexpr float golden_angle = 2.3999632F;
  for (int index = 0; index < directions; ++index) {
    const float y = 1.0F - (2.0F * static_cast<float>(index) + 1.0F) / directions;
    const float ring = std::sqrt(1.0F - y * y);
    const float angle = golden_angle * static_cast<float>(index);
    const btVector3 direction(ring * std::cos(angle), y, ring * std::sin(angle));
    points.push_back(from_bullet(place * shape.localGetSupportingVertex(direction)));
  }
  return points;
}

CollisionShape piece_of(const btConvexShape& shape, const btTransform& place) {
  const Vec3 centre = from_bullet(place.getOrigin());
  if (shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
    const btScalar radius = static_cast<const btSphereShape&>(shape).getRadius();
    return CollisionShape::sphere(centre, static_cast<float>(radius));
  }
  if (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
    const auto& capsule = static_cast<const btCapsuleShape&>(shape);
    const Vec3 half =
        from_bullet(place.getBasis().getColumn(capsule.getUpAxis()) * capsule.getHalfHeight());
    return CollisionShape::capsule(centre - half, centre + half,
                                   static_cast<float>(capsule.getRadius()));
  }
  return CollisionShape::hull(hull_corners(surface_points(shape, place), 0.002F, 128));
}

std::shared_ptr<btConvexShape> shape_of(const Block& block, Vec3 centre_of_mass) {
  std::vector<btVector3> points;
  for (const Vec3 point : block.points) points.push_back(to_bullet(point - centre_of_mass));
  const auto count = static_cast<int>(points.size());
  if (block.kind != CollisionShape::Kind::hull) {
    const std::array<btScalar, 2> radii{block.radius, block.radius};
    auto round = std::make_shared<btMultiSphereShape>(points.data(), radii.data(), count);
    round->setMargin(0);
    return round;
  }
  auto hull = std::make_shared<btConvexHullShape>(points.front().m_floats, count);
  hull->setMargin(hull_margin);
  hull->recalcLocalAabb();
  return hull;
}

using Leaf = std::pair<const btCollisionShape*, btTransform>;

/// The shapes that are no compounds, in the order of `Block::source`.
std::vector<Leaf> leaves_of(const btCollisionShape& shape, Vec3 centre_of_mass) {
  std::vector<Leaf> leaves;
  std::vector<Leaf> waiting;
  waiting.emplace_back(&shape, btTransform(btQuaternion::getIdentity(), to_bullet(centre_of_mass)));
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    const auto [part, place] = waiting[next];
    if (part->isCompound()) {
      const auto& compound = static_cast<const btCompoundShape&>(*part);
      for (int child = 0; child < compound.getNumChildShapes(); ++child) {
        waiting.emplace_back(compound.getChildShape(child),
                             place * compound.getChildTransform(child));
      }
    } else {
      leaves.emplace_back(part, place);
    }
  }
  return leaves;
}

void copy_user_data(const btCollisionShape& from, btCollisionShape& to) {
  to.setUserPointer(from.getUserPointer());
  to.setUserIndex(from.getUserIndex());
  to.setUserIndex2(from.getUserIndex2());
}

}  // namespace

Result<std::vector<CollisionShape>> convex_pieces(const btCollisionShape& shape,
                                                  Vec3 centre_of_mass) {
  std::vector<CollisionShape> pieces;
  for (const auto& [leaf, place] : leaves_of(shape, centre_of_mass)) {
    if (!leaf->isConvex()) {
      return Error{std::string("the body has a ") + leaf->getName() +
                   " shape; allowed: convex shapes, or any with profile.bounds set"};
    }
    pieces.push_back(piece_of(static_cast<const btConvexShape&>(*leaf), place));
  }
  return pieces;
}

void BlockShapes::take_user_data(std::span<const Block> blocks, const btCollisionShape& original) {
  copy_user_data(original, compound_);
  const std::vector<Leaf> leaves = leaves_of(original, Vec3(0.0F));
  for (const Block& block : blocks) {
    if (block.source < leaves.size())
      copy_user_data(*leaves[block.source].first, *built_.at(block.key));
  }
}

BlockShapes::BlockShapes(std::span<const Block> blocks, Vec3 centre_of_mass,
                         const BlockShapes* previous) {
  for (const Block& block : blocks) {
    const bool is_built = previous != nullptr && previous->built_.contains(block.key);
    const std::shared_ptr<btConvexShape>& shape = built_[block.key] =
        is_built ? previous->built_.at(block.key) : shape_of(block, centre_of_mass);
    compound_.addChildShape(btTransform::getIdentity(), shape.get());
  }
}

std::shared_ptr<btCollisionShape> shape_of_blocks(std::span<const Block> blocks,
                                                  Vec3 centre_of_mass) {
  if (blocks.size() == 1) return shape_of(blocks.front(), centre_of_mass);
  const auto owner = std::make_shared<BlockShapes>(blocks, centre_of_mass, nullptr);
  return {owner, &owner->compound()};
}

Result<std::shared_ptr<btCollisionShape>> make_shape(std::span<const CollisionShape> collision,
                                                     Vec3 centre_of_mass) {
  if (auto checked = validate(collision); !checked) return checked.error();
  const auto owner = std::make_shared<BlockShapes>(as_blocks(collision), centre_of_mass, nullptr);
  return std::shared_ptr<btCollisionShape>(owner, &owner->compound());
}

}  // namespace crumple::bullet
