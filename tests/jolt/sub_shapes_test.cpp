// What a game has put on the shapes of a body is still there once that is dented.

#include "jolt/game.h"
//
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/SimShapeFilter.h>

namespace crumple::jolt {
namespace {

JPH::ShapeRefC tagged(JPH::Shape* shape, JPH::uint64 user_data) {
  shape->SetUserData(user_data);
  return shape;
}

JPH::ShapeRefC tagged(JPH::ConvexShape* shape, JPH::uint64 user_data, const char* material) {
  shape->SetMaterial(new JPH::PhysicsMaterialSimple(material, JPH::Color::sBlack));
  return tagged(shape, user_data);
}

/// The children's own user data are 101, 102 and so on.
template <typename Settings = JPH::StaticCompoundShapeSettings>
JPH::ShapeRefC tagged_compound(std::initializer_list<std::pair<Vec3, JPH::ShapeRefC>> children) {
  Settings settings;
  settings.mUserData = 99;
  JPH::uint32 user_data = 100;
  for (const auto& [place, shape] : children)
    settings.AddShape(to_jolt(place), JPH::Quat::sIdentity(), shape.GetPtr(), ++user_data);
  return settings.Create().Get();
}

template <typename Settings>
JPH::ShapeRefC car_of_four_shapes() {
  return tagged_compound<Settings>(
      {{{0, 0, 0}, tagged(new JPH::BoxShape({0.9F, 0.4F, 2.2F}), 1, "steel")},
       {{0, 0.7F, 0}, tagged(new JPH::BoxShape({0.8F, 0.3F, 1}), 2, "glass")},
       {{0, 0.5F, -1.8F}, tagged(new JPH::SphereShape(0.3F), 3, "rubber")},
       {{0, 0.6F, 1.5F}, tagged(new JPH::CapsuleShape(0.2F, 0.2F), 4, "chrome")}});
}

/// The user data of the leaf, that of the compound's child and the material, seen from above.
std::string tags_at(const JPH::Body& body, float x, float z) {
  const JPH::Shape* shape = body.GetShape();
  JPH::RayCastResult hit;
  if (!shape->CastRay({JPH::Vec3(x, 5, z) - shape->GetCenterOfMass(), {0, -10, 0}}, {}, hit))
    return "nothing";
  std::string text = std::to_string(shape->GetSubShapeUserData(hit.mSubShapeID2)) + " ";
  if (shape->GetType() == JPH::EShapeType::Decorated)
    shape = static_cast<const JPH::DecoratedShape*>(shape)->GetInnerShape();
  if (shape->GetType() == JPH::EShapeType::Compound) {
    const auto* compound = static_cast<const JPH::CompoundShape*>(shape);
    JPH::SubShapeID rest;
    const JPH::uint child = compound->GetSubShapeIndexFromID(hit.mSubShapeID2, rest);
    text += std::to_string(compound->GetCompoundUserData(child)) + " ";
  }
  return text + body.GetShape()->GetMaterial(hit.mSubShapeID2)->GetDebugName();
}

TEST_F(Jolt, UserDataAndMaterialsOfSubShapesSurviveDents) {
  const JPH::ShapeRefC fixed = car_of_four_shapes<JPH::StaticCompoundShapeSettings>();
  for (const JPH::ShapeRefC& shape :
       {fixed, car_of_four_shapes<JPH::MutableCompoundShapeSettings>(),
        tagged(new JPH::OffsetCenterOfMassShape(fixed, {0, -0.4F, 0.3F}), 98)}) {
    Game game;
    const JPH::Body& body = game.add_moving(shape, {0, 0, 0}, JPH::Vec3::sZero());
    const BodyId car = game.add_car(body);
    for (const Hit& hit : {nose_hit, Hit{{0.9F, 0, 0}, {-1, 0, 0}, 12}}) {
      ASSERT_TRUE(game.world.hit(car, hit));
      game.run(20);
      ASSERT_NE(body.GetShape(), shape.GetPtr());
      EXPECT_EQ(tags_at(body, -0.6F, 1.4F), "1 101 steel");
      EXPECT_EQ(tags_at(body, -0.3F, 0), "2 102 glass");
      EXPECT_EQ(tags_at(body, 0, -1.8F), "3 103 rubber");
      EXPECT_EQ(tags_at(body, 0, 1.45F), "4 104 chrome");
      EXPECT_EQ(body.GetShape()->GetSubType(), shape->GetSubType());
      EXPECT_EQ(body.GetShape()->GetUserData(), shape->GetUserData());
      EXPECT_TRUE(body.GetShape()->GetCenterOfMass().IsClose(shape->GetCenterOfMass(), 1e-10F));
    }
    EXPECT_GT(game.world.collision(car).blocks.size(), 4U);
    ASSERT_TRUE(game.world.repair(car));
    game.run(2);
    EXPECT_EQ(body.GetShape(), shape.GetPtr());
  }
}

TEST_F(Jolt, ADefinitionThatListsOtherShapesThanTheBodyHasTakesTheTagsOfTheNearest) {
  const CollisionShape hull = CollisionShape::box({{-0.9F, -0.4F, -2.2F}, {0.9F, 0.4F, 2.2F}});
  const CollisionShape cabin = CollisionShape::box({{-0.8F, 0.4F, -1.5F}, {0.8F, 1, -0.5F}});
  const JPH::ShapeRefC shape =
      tagged_compound({{{0, 0.7F, -1}, tagged(new JPH::BoxShape({0.8F, 0.3F, 0.5F}), 1, "glass")},
                       {{0, 0, 0}, tagged(new JPH::BoxShape({0.9F, 0.4F, 2.2F}), 2, "steel")}});
  for (const auto& collision : {std::vector{hull}, std::vector{hull, cabin}}) {
    Game game;
    const JPH::Body& body = game.add_moving(shape, {0, 0, 0}, JPH::Vec3::sZero());
    const BodyDefinition definition = BodyDefinition::create({.collision = collision}).value();
    const BodyId car = game.world.add_body({Physics::wrap(body.GetID()), definition}).value();
    ASSERT_TRUE(game.world.hit(car, nose_hit));
    game.run(20);
    ASSERT_NE(body.GetShape(), shape.GetPtr());
    EXPECT_EQ(tags_at(body, 0, 1), "2 102 steel");
    EXPECT_EQ(tags_at(body, 0, -1), collision.size() == 2 ? "1 101 glass" : "2 102 steel");
  }
}

TEST_F(Jolt, ASubShapeThatTheGameFiltersOutStaysOutAfterADent) {
  constexpr JPH::uint64 ghost = 7;
  struct Filter final : JPH::SimShapeFilter {
    bool ShouldCollide(const JPH::Body& /*a*/, const JPH::Shape* a, const JPH::SubShapeID& /*id*/,
                       const JPH::Body& /*b*/, const JPH::Shape* b,
                       const JPH::SubShapeID& /*id*/) const override {
      return a->GetUserData() != ghost && b->GetUserData() != ghost;
    }
  } filter;
  const auto skirt = [] { return new JPH::BoxShape({0.8F, 0.2F, 0.7F}); };
  JPH::StaticCompoundShapeSettings group;
  group.mUserData = ghost;
  for (const float z : {-0.8F, 0.8F}) group.AddShape({0, 0, z}, JPH::Quat::sIdentity(), skirt());

  for (const JPH::ShapeRefC& below :
       {tagged(skirt(), ghost), tagged(new JPH::ScaledShape(skirt(), {1, 1, 2}), ghost),
        JPH::ShapeRefC(group.Create().Get())}) {
    Game game;
    game.system.SetSimShapeFilter(&filter);
    game.add_ground();
    const JPH::ShapeRefC shape = tagged_compound(
        {{{0, 0, 0}, new JPH::BoxShape({0.9F, 0.4F, 2.2F})}, {{0, -0.6F, 0}, below}});
    const JPH::Body& body = game.add_moving(shape, {0, 0.4F, 0}, JPH::Vec3::sZero());
    ASSERT_TRUE(game.world.hit(game.add_car(body), nose_hit));
    game.run(60);
    EXPECT_NE(body.GetShape(), shape.GetPtr());
    EXPECT_NEAR(body.GetPosition().GetY(), 0.4F, 0.05F);
  }
}

TEST_F(Jolt, TheNextDentTakesTheTagsOfAShapeThatTheGameHasSet) {
  Game game;
  const auto hull = [] { return new JPH::BoxShape({0.9F, 0.6F, 2.2F}); };
  const JPH::Body& body =
      game.add_moving(tagged(hull(), 1, "steel"), {0, 0, 0}, JPH::Vec3::sZero());
  const BodyId car = game.add_car(body);
  ASSERT_TRUE(game.world.hit(car, nose_hit));
  game.run(20);
  EXPECT_EQ(tags_at(body, 0, 0), "1 0 steel");
  game.bodies().SetShape(body.GetID(), tagged(hull(), 2, "rust"), false,
                         JPH::EActivation::Activate);
  ASSERT_TRUE(game.world.hit(car, {{0, 0, -2.2F}, {0, 0, 1}, 10}));
  game.run(20);
  for (const float z : {-1.5F, 0.0F, 1.5F}) EXPECT_EQ(tags_at(body, 0, z), "2 0 rust");
}

}  // namespace
}  // namespace crumple::jolt
