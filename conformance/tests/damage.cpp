// A `World` on the adapter, as a game has it.

#include "crumple/conformance.h"
#include "crumple/world.h"

namespace crumple::conformance {
namespace {

struct Game {
  Game(Rig& given, BodyDescription description) : rig(given), chassis(given.add_car()) {
    description.collision = {CollisionShape::box(car_box)};
    car = must(world.add_body({chassis, must(BodyDefinition::create(std::move(description)))}));
    rig.attach_wheels(chassis);
  }

  void drive(float speed, int steps) {
    rig.physics().set_velocity(chassis, {0, 0, speed}, {});
    for (int step = 0; step < steps; ++step) {
      world.before_step(1.0F / 60);
      rig.step(1.0F / 60);
      world.after_step();
      for (const DentEvent& dent : world.events().dents) dents += dent.normal.z < -0.9F ? 1 : 0;
    }
  }
  float crush() const { return -world.body(car)->displacement_at({0, 0.6F, 2.25F}).z; }

  Rig& rig;
  RigidBodyId chassis;
  World world{rig.physics()};
  BodyId car;
  std::size_t dents = 0;
};

TEST_P(Port, AWallDentsOnceByTheFormulaAndTheCollisionFollows) {
  add_wall();
  Game game(*rig, {{.max_dent_per_hit = 0.5F}});
  game.drive(10, 60);
  EXPECT_EQ(game.dents, 1U);
  EXPECT_NEAR(game.crush(), 0.03F * 9.5F, 0.025F);
  EXPECT_NEAR(must(physics.cast_ray(game.chassis, {0, 0.6F, 3}, {0, 0, -1}, 3)),
              0.75F + game.crush(), 0.05F);
}

TEST_P(Port, ACrumpleZoneAbsorbsAWallCrash) {
  add_wall();
  Profile profile{.max_displacement = 1.2F};
  profile.crush_model = CrushModel::force;
  Game game(*rig, {profile});
  game.drive(15.6F, 30);
  EXPECT_EQ(game.dents, 1U);
  EXPECT_NEAR(game.crush(), 0.45F, 0.15F);
  EXPECT_NEAR(state(game.chassis).linear_velocity.z, -2.3F, 1.3F);
}

TEST_P(Port, AThinFenceBreaksIntoDebrisAndHardlySlowsTheCar) {
  Game game(*rig, {});
  const CollisionShape board = CollisionShape::box({{-1, 0.02F, -0.01F}, {1, 1, 0.01F}});
  PropDescription fence{.collision = {board}};
  fence.pieces.push_back({board.points, board.bounds().centre(), 5.0F});
  Scenery& scenery = game.world.scenery();
  must(scenery.add(std::array{Placement{1, must(scenery.define(fence)), {{0, 0, 8}}}}));
  game.drive(30, 30);
  EXPECT_EQ(scenery.state(1), SceneryState::broken);
  EXPECT_EQ(game.world.debris().size(), 1U);
  EXPECT_GT(state(game.chassis).linear_velocity.z, 26.0F);
}

}  // namespace
}  // namespace crumple::conformance
