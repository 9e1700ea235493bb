#include "shapes.h"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace crumple::jolt {
namespace {

using Leaves = JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector>;

void collect_leaves(const JPH::Shape& shape, Leaves& leaves) {
  shape.TransformShape(JPH::Mat44::sTranslation(shape.GetCenterOfMass()), leaves);
}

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

JPH::ShapeSettings::ShapeResult shape_of(const Block& block, const JPH::PhysicsMaterial* material) {
  if (block.kind == CollisionShape::Kind::hull) {
    JPH::ConvexHullShapeSettings hull;
    for (const Vec3 point : block.points) hull.mPoints.push_back(to_jolt(point));
    hull.mMaterial = material;
    return hull.Create();
  }
  const Vec3 span = block.points.back() - block.points.front();
  // Jolt makes a sphere of a capsule with no length.
  JPH::ShapeSettings::ShapeResult round =
      JPH::CapsuleShapeSettings(0.5F * glm::length(span), block.radius, material).Create();
  if (round.HasError()) return round;
  const JPH::Quat turn = JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), to_jolt(unit_or(span, {0, 1, 0})));
  const JPH::Vec3 centre = to_jolt(block.points.front() + 0.5F * span);
  return JPH::RotatedTranslatedShapeSettings(centre, turn, round.Get().GetPtr()).Create();
}

const JPH::PhysicsMaterial* material_of(const Leaves& leaves, std::size_t source) {
  if (leaves.mHits.empty()) return nullptr;
  const JPH::Shape& leaf = *leaves.mHits[source < leaves.mHits.size() ? source : 0].mShape;
  if (leaf.GetType() != JPH::EShapeType::Convex) return nullptr;
  return static_cast<const JPH::ConvexShape&>(leaf).GetMaterial();
}

Error refusal(const JPH::ShapeSettings::ShapeResult& result) {
  return {std::string("Jolt refused the collision: ").append(result.GetError())};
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

Result<JPH::ShapeRefC> BlockShapes::build(std::span<const Block> blocks, Vec3 centre_of_mass,
                                          const JPH::Shape* original) {
  Leaves leaves;
  if (original != nullptr) collect_leaves(*original, leaves);
  std::unordered_map<std::uint64_t, JPH::ShapeRefC> wanted;
  JPH::StaticCompoundShapeSettings compound;
  for (const Block& block : blocks) {
    JPH::ShapeRefC& shape = built_[block.key];
    if (shape == nullptr) {
      const auto made = shape_of(block, material_of(leaves, block.source));
      if (made.HasError()) return refusal(made);
      shape = made.Get();
    }
    wanted[block.key] = shape;
    compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), shape.GetPtr());
  }
  built_ = std::move(wanted);

  const auto whole = compound.Create();
  if (whole.HasError()) return refusal(whole);
  // A centre of mass that followed the new shape would drag the body's joints with it.
  JPH::OffsetCenterOfMassShapeSettings pinned(
      to_jolt(centre_of_mass) - whole.Get()->GetCenterOfMass(), whole.Get().GetPtr());
  if (original != nullptr) pinned.mUserData = original->GetUserData();
  const auto result = pinned.Create();
  if (result.HasError()) return refusal(result);
  return JPH::ShapeRefC(result.Get());
}

Result<JPH::ShapeRefC> make_shape(std::span<const CollisionShape> collision, Vec3 centre_of_mass) {
  if (auto checked = validate(collision); !checked) return checked.error();
  return BlockShapes().build(as_blocks(collision), centre_of_mass, nullptr);
}

}  // namespace crumple::jolt
