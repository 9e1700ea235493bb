#include "shapes.h"

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include "build_check.h"

namespace crumple::jolt {
namespace {

std::vector<Vec3> surface_points(const JPH::TransformedShape& leaf) {
  constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
  JPH::TransformedShape::GetTrianglesContext context;
  leaf.GetTrianglesStart(context, JPH::AABox::sBiggest(), JPH::RVec3::sZero());
  std::vector<Vec3> points;
  std::array<JPH::Float3, std::size_t{3} * batch> corners{};
  while (const int count = leaf.GetTrianglesNext(context, batch, corners.data())) {
    for (const JPH::Float3& p : std::span(corners).first(3 * static_cast<std::size_t>(count))) {
      points.emplace_back(p.x, p.y, p.z);
    }
  }
  return points;
}

CollisionShape piece_of(const JPH::TransformedShape& leaf) {
  const Vec3 centre(point_from_jolt(leaf.mShapePositionCOM));
  const float scale = std::abs(leaf.GetShapeScale().GetX());
  const JPH::Shape& shape = *leaf.mShape;
  if (shape.GetSubType() == JPH::EShapeSubType::Sphere) {
    return CollisionShape::sphere(centre,
                                  static_cast<const JPH::SphereShape&>(shape).GetRadius() * scale);
  }
  if (shape.GetSubType() == JPH::EShapeSubType::Capsule) {
    const auto& capsule = static_cast<const JPH::CapsuleShape&>(shape);
    const Vec3 half =
        from_jolt(leaf.mShapeRotation.RotateAxisY()) * (capsule.GetHalfHeightOfCylinder() * scale);
    return CollisionShape::capsule(centre - half, centre + half, capsule.GetRadius() * scale);
  }
  return CollisionShape::hull(hull_corners(surface_points(leaf), 0.002F, 128));
}

/// With the material and user data of `leaf`, unless that is null.
Result<JPH::ShapeRefC> shape_of(const Block& block, const JPH::Shape* leaf) {
  const bool is_convex = leaf != nullptr && leaf->GetType() == JPH::EShapeType::Convex;
  const auto create_like_leaf = [&](JPH::ConvexShapeSettings& settings) {
    if (is_convex) settings.mMaterial = static_cast<const JPH::ConvexShape*>(leaf)->GetMaterial();
    if (leaf != nullptr) settings.mUserData = leaf->GetUserData();
    return created(settings);
  };
  if (block.kind == CollisionShape::Kind::hull) {
    JPH::ConvexHullShapeSettings hull;
    hull.mPoints.reserve(block.points.size());
    for (const Vec3 point : block.points) hull.mPoints.push_back(to_jolt(point));
    return create_like_leaf(hull);
  }
  const Vec3 span = block.points.back() - block.points.front();
  JPH::CapsuleShapeSettings capsule(0.5F * glm::length(span), block.radius);
  JPH::SphereShapeSettings sphere(block.radius);
  const Result<JPH::ShapeRefC> round =
      capsule.IsSphere() ? create_like_leaf(sphere) : create_like_leaf(capsule);
  if (!round) return round.error();
  const JPH::Quat turn = JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), to_jolt(unit_or(span, {0, 1, 0})));
  JPH::RotatedTranslatedShapeSettings placed(to_jolt(block.points.front() + 0.5F * span), turn,
                                             round.value().GetPtr());
  placed.mUserData = round.value()->GetUserData();
  return created(placed);
}

}  // namespace

Result<std::vector<CollisionShape>> convex_pieces(const JPH::Shape& shape) {
  Leaves leaves;
  collect_leaves(shape, leaves);
  std::vector<CollisionShape> pieces;
  for (const JPH::TransformedShape& leaf : leaves.mHits) {
    if (leaf.mShape->GetType() != JPH::EShapeType::Convex) {
      return Error{std::string("the body has a ") +
                   JPH::sSubShapeTypeNames[static_cast<int>(leaf.mShape->GetSubType())] +
                   " shape; allowed: convex shapes, or any with profile.bounds set"};
    }
    pieces.push_back(piece_of(leaf));
  }
  return pieces;
}

Result<JPH::ShapeRefC> shape_of_blocks(std::span<const Block> blocks, Vec3 centre_of_mass) {
  std::vector<LeafBlock> shapes;
  shapes.reserve(blocks.size());
  for (const Block& block : blocks) {
    const Result<JPH::ShapeRefC> made = shape_of(block, nullptr);
    if (!made) return made.error();
    shapes.push_back({made.value()});
  }
  return assemble(shapes, centre_of_mass, nullptr);
}

Result<JPH::ShapeRefC> DentedShape::build(std::span<const Block> blocks) {
  Leaves leaves;
  collect_leaves(*original_, leaves);
  matcher_.match(blocks, leaves);
  std::unordered_map<std::uint64_t, JPH::ShapeRefC> wanted;
  std::vector<LeafBlock> shapes;
  shapes.reserve(blocks.size());
  for (const Block& block : blocks) {
    const std::size_t leaf = matcher_.leaf_of(block.source);
    JPH::ShapeRefC& shape = built_[block.key];
    if (shape == nullptr) {
      const Result<JPH::ShapeRefC> made =
          shape_of(block, leaves.HadHit() ? leaves.mHits[leaf].mShape.GetPtr() : nullptr);
      if (!made) return made.error();
      shape = made.value();
    }
    wanted[block.key] = shape;
    shapes.push_back({shape, leaf});
  }
  built_ = std::move(wanted);

  Result<JPH::ShapeRefC> whole = assemble(shapes, from_jolt(original_->GetCenterOfMass()),
                                          leaves.HadHit() ? original_.GetPtr() : nullptr);
  if (whole) last_built_ = whole.value();
  return whole;
}

Result<JPH::ShapeRefC> make_shape(std::span<const CollisionShape> collision, Vec3 centre_of_mass) {
  if (auto checked = check_jolt_build(); !checked) return checked.error();
  if (auto checked = validate(collision); !checked) return checked.error();
  return shape_of_blocks(as_blocks(collision), centre_of_mass);
}

}  // namespace crumple::jolt
