// Steady forces, and a light body between a heavy one and a wall.

#include "lab/crush.h"
#include "world/engine_test.h"

namespace crumple::testing {
namespace {

/// Flat all over and of one stiffness, so that the crush law can be worked out by hand.
authoring::Vehicle brick(CrushModel model = CrushModel::force) {
  return box_car({.crush_model = model, .max_displacement = 1.1F});
}

class Squeezed : public OnEngine {
 protected:
  /// The car stands side on, with its flank at a wall whose face is at Z = 1.
  void park_at_wall(authoring::Vehicle parked = brick(), float thickness = 1) {
    start(std::move(parked));
    lab->add_obstacle("wall", {.size = {12, 4, thickness}, .pose = {{0, 2, 1 + 0.5 * thickness}}});
    lab->arena().launch(car.rigid_body, {{0, 0, 0.07}, yawed(0.5F * half_turn)}, {});
  }
  Car add_heavy(authoring::Vehicle kind, float mass, WorldPoint at, float speed) {
    heavy = std::make_unique<authoring::Vehicle>(std::move(kind));
    heavy->mass = mass;
    const Car added = lab->add_car("heavy", *heavy, {at});
    lab->arena().launch(added.rigid_body, {at}, {0, 0, speed});
    return added;
  }
  /// Creeps up to the car, and then pushes with so many N. Returns the m that its middle lost.
  float press(float mass, float force, float rate = 60) {
    const Car pusher = add_heavy(brick(), mass, {0, 0, -3.13}, 0.05F);
    lab->arena().drive(pusher.rigid_body, {.push = 0.15F});
    run_for(1, rate);
    lab->arena().drive(pusher.rigid_body, {.push = force / mass});
    run_for(5, rate);
    EXPECT_LT(lab->body(pusher).max_displacement(), 0.03F);
    return lost_width();
  }
  float lost_width() const {
    return depth_at(body(), {0.9F, 0.6F, 0}, {-1, 0, 0}) +
           depth_at(body(), {-0.9F, 0.6F, 0}, {1, 0, 0});
  }

  std::unique_ptr<authoring::Vehicle> heavy;
};

INSTANTIATE_TEST_SUITE_P(Squeezes, Squeezed, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& test) { return test.param; });

TEST_P(Squeezed, ACarAgainstAWallIsCrushedAsFarAsTheForceSays) {
  // The pusher is as wide as the car. The wall bears on 2.5 times as much metal, which holds.
  const Profile profile;
  for (const float force : {150e3F, 280e3F, 420e3F}) {
    const float by_law = (force / 1500 - profile.crush_strength) / profile.crush_hardening;
    park_at_wall();
    const float lost = press(80000, force);
    // Nothing springs back, since the force stays on.
    EXPECT_NEAR(lost, std::max(by_law, 0.0F), 0.04F) << force;
    run_for(5);
    EXPECT_NEAR(lost_width(), lost, 0.005F) << force;
  }
}

TEST_P(Squeezed, TheForceCountsAndNotTheMassTheRateOrTheCrushModel) {
  park_at_wall();
  const float usual = press(80000, 350e3F);
  park_at_wall();
  EXPECT_NEAR(press(55000, 350e3F), usual, 0.05F);
  for (const float rate : {30.0F, 240.0F}) {
    park_at_wall();
    EXPECT_NEAR(press(80000, 350e3F, rate), usual, 0.05F) << rate;
  }
  park_at_wall(brick(CrushModel::speed));
  EXPECT_NEAR(press(80000, 350e3F), usual, 0.08F);
}

TEST_P(Squeezed, ALorryAtFullThrottleCrushesTheSedanOnce) {
  park_at_wall(bare_sedan());
  const Car lorry = add_heavy(bare_sedan(), 40000, {0, 0, -3.2}, 0.3F);
  run_for(1);
  lab->arena().drive(lorry.rigid_body, {.push = 5});
  run_for(6);
  const float lost = lost_width();
  EXPECT_NEAR(lost, 0.35F, 0.2F);
  run_for(5);
  EXPECT_NEAR(lost_width(), lost, 0.005F);

  // It goes on when the lorry pushes harder, and the lorry can back away.
  lab->arena().drive(lorry.rigid_body, {.push = 8});
  run_for(5);
  EXPECT_GT(lost_width(), lost + 0.04F);
  lab->arena().drive(lorry.rigid_body, {.push = -3});
  run_for(1.5);
  EXPECT_LT(lab->state(lorry.rigid_body).linear_velocity.z, -2.0F);
}

TEST_P(Squeezed, ALorryDrivesOnWhenThePropBehindTheCarHasGone) {
  start(bare_sedan());
  lab->arena().launch(car.rigid_body, {{0, 0, 0.07}, yawed(0.5F * half_turn)}, {});
  Scenery& scenery = world().scenery();
  PropDescription barrier{.collision = {CollisionShape::box({{-4, 0, 0}, {4, 2, 1}})}};
  barrier.profile.break_energy = 1e6F;
  must(scenery.add(std::array{Placement{1, must(scenery.define(barrier)), {{0, 0, 1}}}}));
  const Car lorry = add_heavy(bare_sedan(), 40000, {0, 0, -3.2}, 0.3F);
  run_for(1);
  lab->arena().drive(lorry.rigid_body, {.push = 5});
  run_for(6);
  ASSERT_GT(lost_width(), 0.1F);
  ASSERT_LT(lab->state(lorry.rigid_body).linear_velocity.z, 0.2F);
  must(scenery.shatter(1));
  run_for(2);
  EXPECT_GT(lab->state(lorry.rigid_body).linear_velocity.z, 5.0F);
}

TEST_P(Squeezed, ALorryThatIsShuntedAsItLeansPassesTheBlowOn) {
  for (const float speed : {4.0F, 10.0F}) {
    park_at_wall(bare_sedan());
    const Car lorry = add_heavy(bare_sedan(), 40000, {0, 0, -3.3}, 0.5F);
    lab->arena().drive(lorry.rigid_body, {.push = 0.3F});
    run_for(3);
    const float nudged = lost_width();
    const Car second = lab->add_car("second", *heavy, {{0, 0, -9}});
    lab->arena().launch(second.rigid_body, {{0, 0, -9}}, {0, 0, speed});
    run_for(2);
    EXPECT_GT(lost_width(), nudged + 0.25F) << speed;
  }
}

TEST_P(Squeezed, LeaningDoesNoDamage) {
  for (const auto& [mass, force] : {std::pair(40000.0F, 20e3F), {1500.0F, 9e3F}}) {
    park_at_wall(bare_sedan());
    press(mass, force);
    EXPECT_FALSE(body().is_dented()) << mass;
  }
  // Nor does pushing a car that is free to go.
  start(bare_sedan());
  const Car pusher = add_heavy(bare_sedan(), 40000, {0, 0, -4.7}, 0.3F);
  run_for(0.5);
  lab->arena().drive(pusher.rigid_body, {.push = 5});
  run_for(3);
  EXPECT_GT(lab->state(car.rigid_body).linear_velocity.z, 10.0F);
  EXPECT_FALSE(body().is_dented());
}

TEST_P(Squeezed, AKinematicPressCrushesAsFarAsItGoes) {
  park_at_wall(bare_sedan());
  const RigidBodyId ram =
      lab->add_obstacle("ram", {.size = {6, 2, 1}, .pose = {{0, 1.1, -1.5}}, .mass = 1});
  lab->arena().make_kinematic(ram);
  constexpr float speed = 0.25F;
  while (lab->time() < 2.5) {
    const bool moves = lab->time() < 2;
    lab->arena().launch(ram, {{0, 1.1, -1.5 + speed * std::min(lab->time(), 2.0)}},
                        {0, 0, moves ? speed : 0});
    lab->step(1.0F / 120);
  }
  // 1.5 m are left between the two.
  EXPECT_NEAR(lost_width(), 0.33F, 0.1F);
  EXPECT_NEAR(lab->state(car.rigid_body).centre_of_mass.z, 0.25, 0.2);
}

TEST_P(Squeezed, ALoadOnTheRoofCrushesItByItsWeight) {
  std::vector<float> depths;
  for (const float mass : {1000.0F, 3000.0F, 8000.0F, 20000.0F}) {
    start(bare_sedan());
    lab->add_obstacle(
        "load", {.size = {3, 0.3F, 3}, .pose = {{0, vehicle->size.y + 0.155, -0.2}}, .mass = mass});
    run_for(4);
    depths.push_back(app::measure_crush(sedan(), body(), app::Side::roof).max);
  }
  EXPECT_LT(depths[0], 0.03F);
  for (std::size_t load = 1; load < depths.size(); ++load)
    EXPECT_GT(depths[load], depths[load - 1] + 0.02F) << load;
  EXPECT_GT(depths.back(), 0.15F);
}

TEST_P(Squeezed, AGreatLoadStaysOnTheRoofThatItCrushes) {
  float depth = 0.2F;
  for (const float mass : {20000.0F, 30000.0F, 40000.0F}) {
    start(bare_sedan());
    const RigidBodyId load = lab->add_obstacle(
        "load", {.size = {3, 0.3F, 3}, .pose = {{0, vehicle->size.y + 0.155, -0.2}}, .mass = mass});
    run_for(7);
    const float lighter =
        std::exchange(depth, app::measure_crush(sedan(), body(), app::Side::roof).max);
    EXPECT_GT(depth, lighter - 0.01F) << mass;
    const WorldPoint place = lab->state(load).pose.position;
    EXPECT_LT(std::hypot(place.x, place.z), 0.5) << mass;
  }
}

TEST_P(Squeezed, ACarThatALorryFlattensStaysBetweenItAndTheWall) {
  Dice dice(3);
  for (int round = 0; round < 24; ++round) {
    park_at_wall(bare_sedan(), round % 2 == 0 ? 1.0F : 0.3F);
    lab->arena().launch(car.rigid_body, {{0, 0, -0.15}, yawed(dice.between(1.5F, 1.64F))}, {});
    const float mass = dice.between(15000, 60000);
    const WorldPoint from(dice.between(-0.5F, 0.5F), 0, -3.6);
    const Car lorry = add_heavy(bare_sedan(), mass, from, dice.between(3, 15));
    lab->arena().drive(lorry.rigid_body, {.push = dice.between(1, 6)});
    float highest = 0.0F;
    float fastest_out = 0.0F;
    while (lab->time() < 3) {
      lab->step(1.0F / 60);
      const RigidBodyState now = lab->state(car.rigid_body);
      highest = std::max(highest, static_cast<float>(now.centre_of_mass.y));
      fastest_out = std::max(fastest_out, std::abs(now.linear_velocity.x));
    }
    EXPECT_GT(lost_width(), 0.5F) << round;
    EXPECT_LT(furthest_z(), 1.12) << round;
    EXPECT_LT(highest, 0.9F) << round;
    EXPECT_LT(fastest_out, 5.0F) << round;
  }
}

TEST_P(Squeezed, ACarThatHitsAFlattenedWreckFoldsItself) {
  park_at_wall(bare_sedan());
  const Car lorry = add_heavy(bare_sedan(), 40000, {0, 0, -3.3}, 0);
  for (int round = 0; round < 3; ++round) {
    lab->arena().launch(lorry.rigid_body, {{0, 0, -3.3}}, {0, 0, 8});
    run_for(1.5);
  }
  ASSERT_GT(lost_width(), 0.9F);
  lab->arena().launch(lorry.rigid_body, {{30, 0, 0}}, {});
  const Car fresh = lab->add_car("fresh", *vehicle, {{0, 0, -5}});
  lab->arena().launch(fresh.rigid_body, {{0, 0, -5}}, {0, 0, 15});
  run_for(1);
  EXPECT_GT(lab->body(fresh).max_displacement(), 0.3F);
}

TEST_P(Squeezed, ACrashIsTheSameWhateverElseIsCrashing) {
  if (GetParam() == "bullet") GTEST_SKIP() << "Bullet solves all its own contacts in one batch";
  std::array<std::uint64_t, 2> hashes{};
  for (const bool has_company : {false, true}) {
    start(bare_sedan());
    add_wall();
    lab->add_obstacle("wall", {.size = {8, 3, 2}, .pose = {{50, 1.5, 6}}});
    const Car other = lab->add_car("other", *vehicle, {{50, 0, 0}});
    if (has_company) lab->arena().launch(other.rigid_body, {{50, 0, 0}}, {0, 0, 45});
    drive(12);
    ASSERT_EQ(lab->body(other).is_dented(), has_company);
    hashes[has_company ? 1 : 0] = body().hash();
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST_P(Squeezed, ALightCarThatIsRammedIntoAThinWallEndsBeforeIt) {
  Dice dice(7);
  for (int round = 0; round < 24; ++round) {
    authoring::Vehicle light = bare_sedan();
    light.mass = dice.between(600, 1500);
    park_at_wall(light, 0.3F);
    const double gap = dice.between(0, 3);
    lab->arena().launch(car.rigid_body, {{0, 0, -gap}, yawed(dice.between(1.4F, 1.75F))}, {});
    const float mass = dice.between(8000, 40000);
    const WorldPoint from(dice.between(-0.5F, 0.5F), 0, -4 - gap);
    const Car lorry = add_heavy(bare_sedan(), mass, from, dice.between(10, 33));
    run_for(2, round % 2 == 0 ? 60 : 120);
    EXPECT_LT(furthest_z(), 1.1) << round;
    EXPECT_LT(lab->state(lorry.rigid_body).centre_of_mass.z, 0.0) << round;
  }
}

}  // namespace
}  // namespace crumple::testing
