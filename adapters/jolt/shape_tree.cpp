#include "shape_tree.h"

#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>

namespace crumple::jolt {
namespace {

/// m, summed over six faces, within which two boxes are those of one undented shape.
constexpr float same_bounds = 0.03F;

float bounds_mismatch(const Box& box, const JPH::TransformedShape& leaf) {
  const JPH::AABox own = leaf.GetWorldSpaceBounds();
  const Vec3 gaps =
      glm::abs(from_jolt(own.mMin) - box.min) + glm::abs(from_jolt(own.mMax) - box.max);
  return gaps.x + gaps.y + gaps.z;
}

struct Child {
  JPH::ShapeRefC shape;
  std::size_t first_block = 0;
  JPH::uint32 user_data = 0;
};
using Children = std::vector<Child>;

/// A static compound of one child is that child, and has no room for the child's user data.
template <typename Settings>
Result<JPH::ShapeRefC> compound_of(Children children, JPH::uint64 user_data) {
  std::ranges::sort(children, {}, &Child::first_block);
  Settings compound;
  compound.mUserData = user_data;
  for (const Child& child : children) {
    compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), child.shape.GetPtr(),
                      child.user_data);
  }
  return created(compound);
}

Result<JPH::ShapeRefC> compound_like(const JPH::Shape& original, const Children& children) {
  const bool is_mutable =
      children.size() == 1 || original.GetSubType() == JPH::EShapeSubType::MutableCompound;
  return is_mutable
             ? compound_of<JPH::MutableCompoundShapeSettings>(children, original.GetUserData())
             : compound_of<JPH::StaticCompoundShapeSettings>(children, original.GetUserData());
}

Result<JPH::ShapeRefC> with_offset(const JPH::Shape& shape, JPH::Vec3Arg offset,
                                   JPH::uint64 user_data) {
  JPH::OffsetCenterOfMassShapeSettings settings(offset, &shape);
  settings.mUserData = user_data;
  return created(settings);
}

Result<JPH::ShapeRefC> decorated(const Children& children, std::optional<Vec3> centre_of_mass,
                                 JPH::uint64 user_data) {
  const Result<JPH::ShapeRefC> whole = compound_of<JPH::StaticCompoundShapeSettings>(children, 0);
  if (!whole) return whole.error();
  const JPH::Vec3 own = whole.value()->GetCenterOfMass();
  return with_offset(*whole.value(), (centre_of_mass ? to_jolt(*centre_of_mass) : own) - own,
                     user_data);
}

/// A compound's centre of mass is that of its children, so the heaviest one's is moved to suit.
Result<void> balance(Children& children, Vec3 centre_of_mass) {
  JPH::Vec3 moment = JPH::Vec3::sZero();
  Child* heaviest = &children.front();
  float most = 0.0F;
  for (Child& child : children) {
    const float mass = child.shape->GetMassProperties().mMass;
    moment += (to_jolt(centre_of_mass) - child.shape->GetCenterOfMass()) * mass;
    if (mass <= most) continue;
    most = mass;
    heaviest = &child;
  }
  if (most == 0.0F) return Error{"the collision has no volume"};
  const Result<JPH::ShapeRefC> moved =
      with_offset(*heaviest->shape, moment / most, heaviest->shape->GetUserData());
  if (!moved) return moved.error();
  heaviest->shape = moved.value();
  return {};
}

/// Walks a body's own shape in the order of `collect_leaves`, and puts blocks in its leaves'
/// places.
class TreeCopier {
 public:
  explicit TreeCopier(std::span<const LeafBlock> blocks) : blocks_(blocks) {}

  /// What stands for all that is below `node`, or for a leaf, its blocks.
  Result<Children> contents_of(const JPH::Shape& node) {
    if (node.GetType() == JPH::EShapeType::Decorated)
      return copy(*static_cast<const JPH::DecoratedShape&>(node).GetInnerShape());
    if (node.GetType() != JPH::EShapeType::Compound) return blocks_of(node);
    Children all;
    for (const auto& own : static_cast<const JPH::CompoundShape&>(node).GetSubShapes()) {
      const Result<Children> copied = copy(*own.mShape);
      if (!copied) return copied.error();
      for (const Child& child : copied.value())
        all.push_back({child.shape, child.first_block, own.mUserData});
    }
    return all;
  }

 private:
  Children blocks_of(const JPH::Shape& leaf) {
    const std::size_t first = next_leaf_;
    if (leaf.GetType() == JPH::EShapeType::Convex) {
      ++next_leaf_;
    } else {
      // A type of the game's own may have several.
      Leaves leaves;
      collect_leaves(leaf, leaves);
      next_leaf_ += leaves.mHits.size();
    }
    Children found;
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
      if (blocks_[index].leaf >= first && blocks_[index].leaf < next_leaf_)
        found.push_back({blocks_[index].shape, index});
    }
    return found;
  }

  /// A level with no user data is left out, since each one costs time in every collision test.
  Result<Children> copy(const JPH::Shape& node) {
    Result<Children> contents = contents_of(node);
    if (!contents || contents->empty()) return contents;
    const Children& children = contents.value();
    const bool is_compound = node.GetType() == JPH::EShapeType::Compound;
    const bool is_leaf = !is_compound && node.GetType() != JPH::EShapeType::Decorated;
    const bool has_data =
        node.GetUserData() != 0 ||
        std::ranges::any_of(children, [](const Child& child) { return child.user_data != 0; });
    if (is_leaf || !has_data) return contents;
    const Result<JPH::ShapeRefC> level =
        is_compound ? compound_like(node, children) : decorated(children, {}, node.GetUserData());
    if (!level) return level.error();
    return Children{{level.value(), children.front().first_block}};
  }

  std::span<const LeafBlock> blocks_;
  std::size_t next_leaf_ = 0;
};

}  // namespace

void collect_leaves(const JPH::Shape& shape, Leaves& leaves) {
  shape.TransformShape(JPH::Mat44::sTranslation(shape.GetCenterOfMass()), leaves);
}

void LeafMatcher::match(std::span<const Block> blocks, const Leaves& leaves) {
  const std::size_t count = leaves.mHits.size();
  std::vector<Box> bounds;  // Of the sources that are new.
  for (const Block& block : blocks) {
    leaves_.resize(std::max(leaves_.size(), block.source + 1));
    // The game may have taken children out of a mutable compound.
    if (count < 2 || leaves_[block.source].value_or(count) < count) continue;
    bounds.resize(leaves_.size());
    for (const Vec3 point : block.points)
      bounds[block.source].add(Box{point, point}.grown(block.radius));
  }
  if (count < 2) std::ranges::fill(leaves_, std::nullopt);

  // A definition that is taken from the body, or from which the body is made, lists its leaves in
  // order. That holds however deep the dents are, so bounds decide only where it is plainly not so.
  is_in_order_ = is_in_order_ && leaves_.size() >= count;
  for (std::size_t source = 0; source < bounds.size(); ++source) {
    if (bounds[source].empty()) continue;
    const auto mismatch = [&](const auto& leaf) { return bounds_mismatch(bounds[source], leaf); };
    const auto nearest = std::ranges::min_element(leaves.mHits, {}, mismatch);
    leaves_[source] = static_cast<std::size_t>(nearest - leaves.mHits.begin());
    if (source < count && mismatch(*nearest) < same_bounds &&
        mismatch(leaves.mHits[source]) >= same_bounds)
      is_in_order_ = false;
  }
  for (std::size_t source = 0; is_in_order_ && source < std::min(bounds.size(), count); ++source) {
    if (!bounds[source].empty()) leaves_[source] = source;
  }
}

Result<JPH::ShapeRefC> assemble(std::span<const LeafBlock> blocks, Vec3 centre_of_mass,
                                const JPH::Shape* original) {
  // A centre of mass that followed the new shape would drag the body's joints with it.
  if (original == nullptr) {
    Children children;
    for (const LeafBlock& block : blocks) children.push_back({block.shape, children.size()});
    return decorated(children, centre_of_mass, 0);
  }
  Result<Children> children = TreeCopier(blocks).contents_of(*original);
  if (!children) return children.error();
  if (original->GetType() != JPH::EShapeType::Compound || children->empty())
    return decorated(children.value(), centre_of_mass, original->GetUserData());
  if (auto balanced = balance(children.value(), centre_of_mass); !balanced) return balanced.error();
  return compound_like(*original, children.value());
}

Result<JPH::ShapeRefC> created(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (result.HasError())
    return Error{std::string("Jolt refused the collision: ").append(result.GetError())};
  return JPH::ShapeRefC(result.Get());
}

}  // namespace crumple::jolt
