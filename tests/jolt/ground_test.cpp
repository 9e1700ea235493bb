// Ground that changes under the wheels of a vehicle, which may skip their collision tests.

#include "jolt/game.h"
//
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>

namespace crumple::jolt {
namespace {

/// A level square of 100 m, with `cells` squares a side.
JPH::ShapeRefC field_of(int cells, const char* material) {
  JPH::TriangleList triangles;
  const auto corner = [&](int x, int z) {
    const float size = 100.0F / static_cast<float>(cells);
    return JPH::Float3(static_cast<float>(x) * size - 50, 0, static_cast<float>(z) * size - 50);
  };
  for (int x = 0; x < cells; ++x) {
    for (int z = 0; z < cells; ++z) {
      triangles.emplace_back(corner(x, z), corner(x, z + 1), corner(x + 1, z + 1));
      triangles.emplace_back(corner(x, z), corner(x + 1, z + 1), corner(x + 1, z));
    }
  }
  return JPH::MeshShapeSettings(triangles,
                                {new JPH::PhysicsMaterialSimple(material, JPH::Color::sBlack)})
      .Create()
      .Get();
}

/// Strips of ice, with their tops at 0, and one of snow at x = 40.
JPH::ShapeRefC strips_of_ice_and_snow() {
  JPH::MutableCompoundShapeSettings strips;
  for (int x = -8; x < 8; ++x) {
    const auto* material =
        new JPH::PhysicsMaterialSimple(x == 5 ? "snow" : "ice", JPH::Color::sBlack);
    strips.AddShape({8.0F * static_cast<float>(x), -1, 0}, JPH::Quat::sIdentity(),
                    new JPH::BoxShape({4, 1, 50}, 0.01F, material));
  }
  return strips.Create().Get();
}

struct ParkedCar {
  /// Each wheel is tested once in so many steps.
  ParkedCar(Game& owner, JPH::uint test_interval)
      : game(owner),
        chassis(game.add_box({40, 1.2F, 40})),
        vehicle(game.add_wheels(chassis)),
        id(game.add_car(chassis)) {
    game.run(10);
    vehicle.SetNumStepsBetweenCollisionTestActive(test_interval);
    vehicle.SetNumStepsBetweenCollisionTestInactive(test_interval);
    game.run(10);
  }
  std::ptrdiff_t wheels_on(const char* material) const {
    return std::ranges::count_if(game.world.wheels(id), [&](const auto& wheel) {
      return wheel.material == material_named(material);
    });
  }

  Game& game;
  JPH::Body& chassis;
  JPH::VehicleConstraint& vehicle;
  BodyId id;
};

TEST_F(Jolt, WheelsThatSkipTheirTestsFindGroundThatHasBeenGivenAnotherShape) {
  const JPH::ShapeRefC mud = field_of(60, "mud");
  for (const JPH::uint interval : {0U, 1U, 2U, 7U}) {
    SCOPED_TRACE(interval);
    Game game;
    const JPH::BodyID ground = game.add_ground(mud);
    const ParkedCar car(game, interval);
    EXPECT_EQ(car.wheels_on("mud"), 4);
    game.bodies().SetShape(ground, strips_of_ice_and_snow(), false, JPH::EActivation::DontActivate);
    game.run(1);
    EXPECT_EQ(car.wheels_on("snow"), 4);
  }
}

TEST_F(Jolt, GroundMayBeGivenAnotherShapeBeforeAfterStep) {
  Game game;
  const JPH::BodyID ground = game.add_ground(field_of(60, "mud"));
  const ParkedCar car(game, 1);
  game.world.before_step(1.0F / 60);
  game.system.Update(1.0F / 60, 1, &game.scratch, &game.jobs);
  game.bodies().SetShape(ground, field_of(2, "snow"), false, JPH::EActivation::DontActivate);
  game.world.after_step();
  EXPECT_EQ(car.wheels_on("mud"), 4);
  game.run(1);
  EXPECT_EQ(car.wheels_on("snow"), 4);
}

TEST_F(Jolt, GroundThatIsEditedInPlaceIsReadAtTheWheelsNextTest) {
  Game game;
  const JPH::Ref tiles = new JPH::MutableCompoundShape;
  tiles->AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), field_of(60, "mud"));
  game.add_ground(tiles);
  const ParkedCar car(game, 4);
  tiles->ModifyShape(0, JPH::Vec3::sZero(), JPH::Quat::sIdentity(), field_of(2, "snow"));
  for (int step = 1; step <= 4; ++step) {
    game.run(1);
    EXPECT_EQ(car.wheels_on("snow"), step);
    EXPECT_EQ(car.wheels_on("mud"), 4 - step);
  }
}

TEST_F(Jolt, WheelsThatSkipTheirTestsLeaveABodyThatIsTakenOutFromUnderThem) {
  Game game;
  game.add_ground();
  const JPH::Body& trailer =
      game.add_moving(new JPH::BoxShape({3, 0.1F, 3}), {40, 0.1F, 40}, JPH::Vec3::sZero());
  const ParkedCar car(game, 5);
  ASSERT_EQ(car.vehicle.GetWheel(0)->GetContactBodyID(), trailer.GetID());
  game.bodies().RemoveBody(trailer.GetID());
  game.run(1);
  EXPECT_FALSE(trailer.IsActive());
  for (const JPH::Wheel* wheel : car.vehicle.GetWheels())
    EXPECT_NE(wheel->GetContactBodyID(), trailer.GetID());
}

}  // namespace
}  // namespace crumple::jolt
