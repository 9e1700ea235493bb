// Levels as people build them: walls of many pieces, and everything in one mesh.

#include "lab/crush.h"
#include "world/engine_test.h"

namespace crumple::testing {
namespace {

enum class Built { of_boxes, of_meshes, as_one_mesh };

/// A box about the origin of its pose.
struct Piece {
  Vec3 size;
  Pose pose;
};

class InALevel : public OnEngine {
 protected:
  void build(const std::vector<Piece>& pieces, Built how) const {
    std::vector<Vec3> corners;
    for (const auto& [size, pose] : pieces) {
      if (how == Built::of_boxes) {
        lab->add_obstacle("piece", {.size = size, .pose = pose});
        continue;
      }
      const authoring::Mesh box = box_mesh("piece", {-0.5F * size, 0.5F * size});
      for (const std::uint32_t index : box.indices)
        corners.emplace_back(pose.to_world(box.positions[index]));
      if (how == Built::of_meshes) lab->arena().add_mesh(std::exchange(corners, {}));
    }
    if (how == Built::as_one_mesh) lab->arena().add_mesh(corners);
  }

  /// Along Z from -6 m, with its face at X = 1.5.
  static std::vector<Piece> barrier(float length, float piece) {
    std::vector<Piece> pieces;
    for (int index = 0; static_cast<float>(index) * piece < length; ++index)
      pieces.push_back({{0.5F, 1.5F, piece}, {{1.75, 0.75, (index + 0.5) * piece - 6.0}}});
    return pieces;
  }

  void launch(float speed, float heading, WorldPoint from = {}) const {
    lab->arena().launch(car.rigid_body, {from, yawed(heading)}, yawed(heading) * Vec3(0, 0, speed));
  }

  struct Outcome {
    float crush;    ///< At the corners of its collision.
    float deepest;  ///< At the nodes of its lattice, which also lie in the air around it.
    float speed;
    std::ptrdiff_t parts_off;
  };
  Outcome outcome() const {
    const auto is_off = [](const PartEvent& event) {
      return event.kind == PartEvent::Kind::changed && event.state == PartState::off;
    };
    float crush = 0.0F;
    for (const CollisionShape& shape : vehicle->definition.description().collision) {
      for (const Vec3 point : shape.points)
        crush = std::max(crush, glm::length(body().displacement_at(point)));
    }
    return {crush, body().max_displacement(),
            glm::length(lab->state(car.rigid_body).linear_velocity),
            std::ranges::count_if(lab->part_events(), is_off)};
  }

  /// m/s. Bullet's tyres and a wall, of one piece or many, now and then hold a car that lies
  /// exactly along it between them, with a friction of about half its weight.
  static float clinging_loss(float seconds) { return GetParam() == "bullet" ? 5 * seconds : 0; }

  void compare_brushes(unsigned first_seed, unsigned count) {
    const authoring::Vehicle painted =
        sedan_with([](Profile& profile) { profile.crush_model = CrushModel::speed; });
    float lost = 0.0F;
    for (unsigned seed = first_seed; seed < first_seed + count; ++seed) {
      Dice dice(seed);
      const float speed = dice.between(6, 40);
      const float heading = glm::radians(dice.between(1.5F, 12));
      const float piece = dice.between(0.5F, 6);
      const float rate = std::array{30.0F, 60.0F, 60.0F, 120.0F, 240.0F}[seed % 5];
      const auto how = static_cast<Built>(seed % 3);
      // Its corner starts a few centimetres from the wall.
      const WorldPoint from(0.45 - 2.0 * std::sin(heading) - dice.between(0, 0.05F), 0,
                            dice.between(0, 2));
      const float length = 1.3F * speed + 12.0F;
      const auto brush = [&](const std::vector<Piece>& pieces, Built built) {
        start(seed % 4 == 3 ? painted : bare_sedan());
        build(pieces, built);
        launch(speed, heading, from);
        run_for(1.2, rate);
        return outcome();
      };
      const Outcome whole = brush(barrier(length, length), Built::of_boxes);
      const Outcome pieced = brush(barrier(length, piece), how);
      SCOPED_TRACE(::testing::Message() << "seed " << seed << ": " << speed << " m/s, "
                                        << glm::degrees(heading) << " degrees, " << piece << " m");
      EXPECT_GT(body().max_paint().scratch + pieced.crush, 0.0F);
      EXPECT_NEAR(pieced.crush, whole.crush, 0.1F);
      EXPECT_NEAR(pieced.deepest, whole.deepest, 0.1F);
      EXPECT_NEAR(pieced.speed, whole.speed, 1.0F + 0.05F * whole.speed + clinging_loss(1.0F));
      lost += whole.speed - pieced.speed;
    }
    EXPECT_NEAR(lost / static_cast<float>(count), 0.0F, 0.2F);
  }
};

INSTANTIATE_TEST_SUITE_P(Levels, InALevel, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& test) { return test.param; });

TEST_P(InALevel, ABrushAlongAWallOfPiecesIsAsAlongOneBox) { compare_brushes(1, 200); }

TEST_P(InALevel, ACarThatAnotherPressesAlongAWallOfPiecesFaresAsAlongOneBox) {
  constexpr unsigned count = 40;
  float deeper = 0.0F;
  float lost = 0.0F;
  for (unsigned seed = 1; seed <= count; ++seed) {
    Dice dice(seed);
    const float speed = dice.between(12, 30);
    const float piece = dice.between(0.7F, 4);
    const float steer = dice.between(0.02F, 0.08F);
    const Pose beside{{-1.7, 0, dice.between(-1, 1)}, yawed(0.08F)};
    const auto rub = [&](const std::vector<Piece>& pieces, Built how) {
      start(bare_sedan());
      build(pieces, how);
      launch(speed, 0.02F, {0.5, 0, 0});
      const Car other = lab->add_car("other", bare_sedan(), beside);
      lab->arena().launch(other.rigid_body, beside, beside.rotation * Vec3(0, 0, speed));
      lab->arena().drive(other.rigid_body, {.steer = steer, .push = 2});
      run_for(1.5);
      return outcome();
    };
    const Outcome whole = rub(barrier(60, 60), Built::of_boxes);
    const Outcome pieced = rub(barrier(60, piece), static_cast<Built>(seed % 3));
    // Two cars that rub roll and catch on each other, which no two runs do alike.
    EXPECT_NEAR(pieced.deepest, whole.deepest, 0.2F) << seed;
    deeper += pieced.deepest - whole.deepest;
    EXPECT_NEAR(pieced.speed, whole.speed, 2.5F + clinging_loss(1.0F)) << seed;
    lost += whole.speed - pieced.speed;
  }
  EXPECT_NEAR(deeper / count, 0.0F, 0.02F);
  EXPECT_NEAR(lost / count, 0.0F, 0.5F);
}

TEST_P(InALevel, ACarOnItsRoofSlidesOverAFloorOfSlabs) {
  const auto slide = [&](float piece) {
    start(bare_sedan());
    std::vector<Piece> slabs;
    for (int index = 0; static_cast<float>(index) * piece < 40; ++index)
      slabs.push_back({{12, 1, piece}, {{0, 0.5, (index + 0.5) * piece - 4.0}}});
    build(slabs, Built::of_boxes);
    lab->arena().launch(car.rigid_body,
                        {{0, 1.0 + vehicle->size.y, 0}, glm::angleAxis(half_turn, Vec3(0, 0, 1))},
                        {0, 0, 20});
    run_for(1.5);
    return outcome();
  };
  const Outcome whole = slide(40);
  for (const float piece : {0.7F, 2.0F, 5.0F}) {
    const Outcome pieced = slide(piece);
    EXPECT_NEAR(pieced.crush, whole.crush, 0.1F) << piece;
    EXPECT_NEAR(pieced.speed, whole.speed, 1.5F) << piece;
  }
}

TEST_P(InALevel, ACarIsLedRoundABendOfStraightPieces) {
  Dice dice(3);
  for (int round = 0; round < 18; ++round) {
    const float radius = dice.between(40, 120);
    const float piece = dice.between(1, 4);
    const float speed = dice.between(12, 30);
    std::vector<Piece> pieces;
    for (int index = -2; static_cast<float>(index) * piece < 1.6F * speed + 5; ++index) {
      const Quat turn = yawed(-static_cast<float>(index) * piece / radius);
      pieces.push_back(
          {{0.5F, 1.5F, piece * (1 + 0.5F / radius)},
           {WorldPoint(turn * Vec3(radius + 0.25F, 0.75F, 0) + Vec3(1.5F - radius, 0, 0)), turn}});
    }
    start(bare_sedan());
    build(pieces, static_cast<Built>(round % 3));
    launch(speed, 0);
    run_for(1.5);
    SCOPED_TRACE(::testing::Message()
                 << round << ": " << speed << " m/s, " << piece << " m of " << radius);
    EXPECT_LT(outcome().crush, 0.35F);
    // It slides along the barrier all the way, and is turned by up to 45 degrees.
    EXPECT_GT(outcome().speed, 0.5F * speed);
    const WorldPoint place = lab->state(car.rigid_body).pose.position;
    EXPECT_LT(std::hypot(place.x - 1.5 + radius, place.z), radius - 0.6);
  }
}

TEST_P(InALevel, APieceThatStandsOutOfAWallIsStillHit) {
  for (const Built how : {Built::of_boxes, Built::of_meshes, Built::as_one_mesh}) {
    start(bare_sedan());
    std::vector<Piece> pieces = barrier(40, 2);
    pieces[10].pose.position.x -= 0.4;
    build(pieces, how);
    launch(16, 0.04F, {0.35, 0, 0});
    run_for(1.5);
    EXPECT_GT(outcome().crush, 0.3F) << static_cast<int>(how);
    EXPECT_LT(outcome().speed, 10.0F) << static_cast<int>(how);
  }
}

TEST_P(InALevel, APillarStopsACarThatIsFoldingAlongItsWall) {
  for (const Built how : {Built::of_boxes, Built::of_meshes, Built::as_one_mesh}) {
    for (const float proud : {0.2F, 0.4F}) {
      for (const double z : {6.0, 7.0, 8.0}) {
        start(bare_sedan());
        std::vector<Piece> pieces = barrier(40, 2);
        pieces.push_back({{0.5F + proud, 1.5F, 2}, {{1.75 - 0.5 * proud, 0.75, z}}});
        build(pieces, how);
        launch(25, glm::radians(8.0F), {0.2, 0, 0});
        run_for(0.8);
        EXPECT_GT(body().max_displacement(), 0.5F)
            << static_cast<int>(how) << " " << proud << " " << z;
      }
    }
  }
}

TEST_P(InALevel, WhatATrailerIsTowedAlongDoesNotStopItEither) {
  start(bare_sedan());
  build(barrier(50, 1), Built::of_boxes);
  const Car towed = lab->add_car("towed", bare_sedan(), {{-0.2, 0, -5}});
  launch(20, 0.06F, {0.1, 0, 0});
  lab->arena().launch(towed.rigid_body, {{-0.2, 0, -4.99}, yawed(0.06F)}, {1.2F, 0, 19.96F});
  lab->arena().hitch(car.rigid_body, {0, 0.52F, -2.5F}, towed.rigid_body, {0, 0.52F, 2.5F});
  run_for(1.5);
  EXPECT_GT(outcome().speed, 17.0F);
  EXPECT_LT(std::max(outcome().crush, lab->body(towed).max_displacement()), 0.15F);
}

TEST_P(InALevel, NothingPassesIntoTheWallBehindAPostOfTheSameMesh) {
  const authoring::Vehicle boxy =
      box_car({.crush_model = CrushModel::force, .max_displacement = 1.1F});
  Dice dice(1);
  for (int round = 0; round < 200; ++round) {
    const Piece post{{0.3F, 3, 0.3F}, {{dice.between(-1, 1), 1.5, dice.between(3.65F, 5.85F)}}};
    const float speed = dice.between(15, 35);
    start(round % 2 == 0 ? boxy : bare_sedan());
    build({post, {{40, 5, 0.3F}, {{0, 2.5, 6.15}}}}, Built::as_one_mesh);
    launch(speed, 0);
    run_for(0.9, round % 3 == 0 ? 120 : 60);
    EXPECT_LT(furthest_z(), 6.1) << round << ": " << speed << " m/s, " << post.pose.position.x
                                 << ", " << post.pose.position.z;
    EXPECT_GT(body().max_displacement(), 0.3F) << round;
  }
}

TEST_P(InALevel, APostBeforeAWallCrushesAlikeAsOneMeshOrAsTwoBoxes) {
  for (const double gap : {0.0, 0.2, 0.5}) {
    std::vector<std::array<float, 2>> depths;
    for (const Built how : {Built::of_boxes, Built::as_one_mesh}) {
      start(bare_sedan());
      build({{{0.3F, 3, 0.3F}, {{0, 1.5, 3.15}}}, {{10, 3, 0.3F}, {{0, 1.5, 3.45 + gap}}}}, how);
      launch(20, 0);
      run_for(0.6);
      depths.push_back({depth_at(body(), {0, 0.5F, 2.3F}), depth_at(body(), {0.75F, 0.5F, 2.1F})});
    }
    EXPECT_NEAR(depths[1][0], depths[0][0], 0.1F) << gap;
    EXPECT_NEAR(depths[1][1], depths[0][1], 0.1F) << gap;
  }
}

}  // namespace
}  // namespace crumple::testing
