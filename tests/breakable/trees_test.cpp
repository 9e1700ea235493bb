#include "breakable/yard.h"

namespace crumple::testing {
namespace {

class Trees : public InYard {
 protected:
  /// The box car's flat nose would meet a trunk at any height.
  void SetUp() override {
    vehicle = std::make_unique<authoring::Vehicle>(sedan());
    begin();
  }
  float degrees() const { return glm::degrees(status().bend_angle); }
  std::vector<Happening> story() const {
    std::vector<Happening> kinds;
    std::ranges::transform(lab->scenery_events(), std::back_inserter(kinds), &SceneryEvent::kind);
    return kinds;
  }
};

using enum SceneryEvent::Kind;

TEST_P(Trees, ABirchFallsAlikeAtAnyRateRightAfterATeleport) {
  std::vector<float> speeds;
  for (const float rate : {30.0F, 240.0F}) {
    for (const float gap : {0.12F, 4.0F}) {
      begin();
      place(shipped_species("birch"));
      const RigidBodyId trunk = status().rigid_body;
      launch(50 / 3.6F, gap);
      run_for(1.5, rate);
      speeds.push_back(speed());
      run_for(4, rate);
      EXPECT_EQ(story(), (std::vector{tree_hit, tree_yielded, tree_landed, tree_settled})) << rate;
      EXPECT_NEAR(degrees(), 90, 3);
      EXPECT_EQ(status().rigid_body, trunk);
      EXPECT_FALSE(status().joint || status().is_armed);
      EXPECT_EQ(lab->state(trunk).inverse_mass, 0);
      EXPECT_GT(lab->state(trunk).pose.to_world({0, 5, 0}).z, 4);
      EXPECT_EQ(lab->dents().size(), 1U);
    }
  }
  for (const float each : speeds) EXPECT_NEAR(each, speeds[0], 0.1);
  EXPECT_NEAR(speeds[0], std::sqrt(50 * 50 / 3.6 / 3.6 - 40), 0.5);
}

/// Where the middle of the trunk is drawn, at a height of its mesh.
WorldPoint drawn_at(const SceneryLook& look, float height) {
  const float along = std::clamp(height - look.bend_pivot, 0.0F, look.bend_length);
  const float angle = std::max(glm::length(look.bend) * along / look.bend_length, 1e-4F);
  const Vec3 way = unit_or(look.bend, {0, 0, 1});
  const Vec3 up(0, 1, 0);
  const Vec3 arc = (up * std::sin(angle) + way * (1 - std::cos(angle))) * (along / angle);
  const Vec3 beyond = (up * std::cos(angle) + way * std::sin(angle)) *
                      std::max(height - look.bend_pivot - along, 0.0F);
  return look.pose.to_world(up * std::min(height, look.bend_pivot) + arc + beyond);
}

TEST_P(Trees, WhatACarFellsIsDrawnUnderItAndNeverThroughItsCabin) {
  const Box cabin{{-0.7F, 0.7F, -1.6F}, {0.7F, 1.4F, 1.6F}};
  for (const char* name : {"birch", "lamp_post"}) {
    for (const float kph : {30.0F, 50.0F, 90.0F, 150.0F}) {
      begin();
      const Species species = shipped_species(name);
      place(species);
      launch(kph / 3.6F, 1);
      int inside = 0;
      for (int step = 0; step < 180; ++step) {
        run_for(1.0 / 60);
        if (status().state == SceneryState::settled) break;
        const Pose pose = lab->state(car.rigid_body).pose;
        for (int point = 0; point < 40; ++point) {
          const float height = species.height * static_cast<float>(point) / 40;
          inside += cabin.contains(pose.to_body(drawn_at(status().look, height))) ? 1 : 0;
        }
      }
      EXPECT_GT(degrees(), 60) << name << " at " << kph;
      EXPECT_EQ(inside, 0) << name << " at " << kph;
    }
  }
}

TEST_P(Trees, TheBranchesUnderACarAreTroddenFlatAndRiseBehindIt) {
  for (const float kph : {30.0F, 50.0F, 90.0F}) {
    begin();
    const Species birch = shipped_species("birch");
    place(birch);
    EXPECT_EQ(status().look.trodden, 0);
    launch(kph / 3.6F, 1);
    int steps_over_crown = 0;
    for (int step = 0; step < 360; ++step) {
      const float before = std::min(status().look.trodden, birch.height);
      lab->step(1.0F / 60);
      const SceneryLook look = status().look;
      EXPECT_GT(look.trodden, before - 0.5F) << "a pop at " << kph << ", step " << step;
      const Pose pose = lab->state(car.rigid_body).pose;
      const float nose = look.pose.to_body(pose.to_world({0, 0.5F, 2})).y;
      if (nose < 2 || nose > birch.height + 3 || degrees() < 1) continue;
      ++steps_over_crown;
      EXPECT_GT(look.trodden, std::min(nose, birch.height) - 0.5F) << kph << ", step " << step;
    }
    EXPECT_GT(steps_over_crown, 10) << kph;
    EXPECT_EQ(status().look.trodden, 0) << kph;
  }
}

TEST_P(Trees, AnOakWinsAndDentsTheCarAsAPoleWould) {
  for (const float rate : {30.0F, 240.0F}) {
    begin();
    place(shipped_species("oak"));
    launch(100 / 3.6F, 0.6F);
    run_for(2, rate);
    EXPECT_EQ(story(), std::vector{tree_hit});
    EXPECT_LT(speed(), 0.5);
    EXPECT_LT(degrees(), 3);
    EXPECT_GT(body().max_displacement(), 0.15);
    const DentEvent dent = std::ranges::max(lab->dents(), {}, &DentEvent::delta_v);
    EXPECT_EQ(dent.other.kind, BodyKind::tree);
    EXPECT_EQ(dent.other.user_data, 77U);
  }
}

TEST_P(Trees, ALampPostFoldsToItsStopAndSlowsASmallCarByLessThanFiveMetresASecond) {
  for (const float from : {35 / 3.6F, 100 / 3.6F}) {
    std::vector<float> speeds;
    for (const float rate : {30.0F, 240.0F}) {
      begin({}, NetworkRole::authority, 1100);
      const Species post = shipped_species("lamp_post");
      place(post);
      launch(from, 0.1F);
      run_for(2.5, rate);
      speeds.push_back(speed());
      EXPECT_GT(speed(), from - 5);
      EXPECT_LT(speed(), from - 0.3);
      EXPECT_EQ(story(), (std::vector{tree_hit, tree_yielded, tree_settled}));
      EXPECT_EQ(lab->scenery_events()[1].tag, "Impact.Tree.Bend");
      EXPECT_NEAR(degrees(), post.stop_angle.degrees(), 0.1);
      EXPECT_NEAR(status().look.bend.z, post.stop_angle.radians, 0.02);
      EXPECT_EQ(status().look.pose.position, WorldPoint(0.0));
    }
    EXPECT_NEAR(speeds[0], speeds[1], 0.15);
  }
}

TEST_P(Trees, APoleYieldsWhenItReachesItsStop) {
  for (const float from : {5.0F, 25.0F}) {
    begin();
    const Species post = shipped_species("lamp_post");
    place(post);
    launch(from);
    float before = 0;
    run_until([&] {
      if (status().state == SceneryState::standing) before = degrees();
      return status().state != SceneryState::standing;
    });
    EXPECT_GT(before, post.stop_angle.degrees() - 7);
    EXPECT_EQ(status().state, SceneryState::yielded);
    EXPECT_NEAR(degrees(), post.stop_angle.degrees(), 0.1);
    EXPECT_EQ(story(), (std::vector{tree_hit, tree_yielded}));
    EXPECT_EQ(lab->scenery_events().back().hitter.body, car.id);
  }
}

TEST_P(Trees, APoleThatIsKnockedAgainstAThinWallYieldsLeaningOnIt) {
  for (const float rate : {30.0F, 60.0F}) {
    for (const double wall : {3.0, 5.0, 6.5}) {
      SCOPED_TRACE(std::to_string(rate) + " Hz, " + std::to_string(wall) + " m");
      begin();
      const Species post = shipped_species("lamp_post");
      place(post);
      lab->add_obstacle("wall", {.size = {10, 12, 0.05F}, .pose = {{0, 6, wall}}});
      must(scenery().hit(1, {0, 0.5, 0}, {0, 0, 30}, 1500));
      double furthest = 0;
      for (; lab->time() < 5; lab->step(1 / rate)) {
        const Pose pose = lab->state(status().rigid_body).pose;
        furthest = std::max(furthest, pose.to_world({0, post.height, 0}).z);
      }
      EXPECT_NEAR(furthest, wall, 0.2);
      EXPECT_EQ(story(), (std::vector{tree_hit, tree_yielded, tree_settled}));
    }
  }
}

TEST_P(Trees, AFallingOakLandsOnTheRoofOfAParkedCar) {
  for (const float rate : {30.0F, 60.0F, 240.0F}) {
    for (const double away : {4.0, 6.0, 9.0}) {
      SCOPED_TRACE(std::to_string(rate) + " Hz, " + std::to_string(away) + " m");
      begin();
      place(shipped_species("oak"));
      lab->arena().launch(car.rigid_body,
                          {{0, 0, away}, glm::angleAxis(glm::radians(90.0F), Vec3(0, 1, 0))}, {});
      must(scenery().shatter(1, {0, 0, 3}));
      run_for(4, rate);
      const Pose trunk = lab->state(status().rigid_body).pose;
      const WorldPoint under = car_state().pose.position;
      EXPECT_GT(trunk.to_world({0, trunk.to_body(under).y, 0}).y, 1.0);
      EXPECT_LT(under.y, 0.05);
      EXPECT_NEAR(under.z, away, 0.7);
      EXPECT_GT(body().max_displacement(), 0.1);
    }
  }
}

TEST_P(Trees, ACarThatDrivesIntoAFallingOakMeetsIt) {
  place(shipped_species("oak"), {-2, 0, 0});
  must(scenery().shatter(1, {3, 0, 0}));
  run_until([&] { return degrees() > 40; });
  launch(15, 1, -1.5);
  run_for(0.6);
  EXPECT_LT(speed(), 9);
  EXPECT_TRUE(body().is_dented());
}

TEST_P(Trees, APushBendsATrunkWhichSpringsBackAndDisarms) {
  for (const float rate : {30.0F, 240.0F}) {
    begin();
    place(Species{.disarm_delay = 6});
    launch(3);
    float most = 0;
    for (const double end = lab->time() + 1; lab->time() < end; lab->step(1 / rate)) {
      const Vec3 along = lab->state(status().rigid_body).pose.rotation * Vec3(0, 1, 0);
      EXPECT_NEAR(status().bend_angle, std::atan2(glm::length(across(along, {0, 1, 0})), along.y),
                  1e-3);
      if (degrees() > most + 0.5F) {
        EXPECT_NEAR(status().look.bend.z, 2 * status().bend_angle, 0.01);
      }
      most = std::max(most, degrees());
    }
    EXPECT_GT(most, 1.5) << rate;
    EXPECT_LT(most, 11) << rate;
    EXPECT_LT(car_state().pose.position.z, -1.9);
    launch(0, 50);
    run_for(5.5, rate);
    EXPECT_TRUE(status().is_armed && status().joint);
    EXPECT_LT(degrees(), 0.1 * most);
    run_for(0.6, rate);
    EXPECT_FALSE(status().is_armed || status().joint);
    EXPECT_EQ(story(), std::vector{tree_hit});
  }
}

TEST_P(Trees, ASlowShoveBeyondTheYieldAngleFellsIt) {
  place(Species{.mass = 10, .break_energy = 1e6F});
  launch(0.5F, 0.15F);
  lab->arena().drive(car.rigid_body, {.push = 4});
  float before = 0;
  run_until([&] {
    if (status().state == SceneryState::standing) before = degrees();
    return status().state != SceneryState::standing;
  });
  EXPECT_LE(before, 12);
  EXPECT_GT(degrees(), 12);
  EXPECT_LT(run_until([&] { return status().state == SceneryState::settled; }), 8);
}

TEST_P(Trees, AVehicleArmsThoseWithinTheRadiusForItsSpeedAndStep) {
  const Species birch;
  EXPECT_EQ(arming_radius(birch, 5, 0.01F), birch.arm_min_radius);
  EXPECT_FLOAT_EQ(arming_radius(birch, 50, 0.01F), 15);
  EXPECT_FLOAT_EQ(arming_radius(birch, 50, 0.2F), 30);
  EXPECT_FLOAT_EQ(arming_radius(birch, 50, 2), 52.5);
  const SceneryTypeId id = must(scenery().define(birch));
  for (const double x : {6.5, 7.5, 15.5, 16.5}) place(id, {x, 0, -2});
  const auto armed = [&] {
    return std::array{status(1).is_armed, status(2).is_armed, status(3).is_armed,
                      status(4).is_armed};
  };
  EXPECT_EQ(lab->state(status().rigid_body).inverse_mass, 0);
  launch(0);
  lab->step(1.0F / 60);
  EXPECT_EQ(armed(), (std::array{true, false, false, false}));
  EXPECT_GT(lab->state(status().rigid_body).inverse_mass, 0);
  launch(50);
  lab->step(1.0F / 60);
  EXPECT_EQ(armed(), (std::array{true, true, true, false}));
  EXPECT_EQ(status().state, SceneryState::standing);
}

TEST_P(Trees, ArmingAgainCancelsADisarmAndAYieldedTreeNeverDisarms) {
  place(Species{.disarm_delay = 1});
  EXPECT_TRUE(must(scenery().arm(1)));
  const JointId joint = status().joint;
  run_for(0.8);
  scenery().disarm(1);
  EXPECT_TRUE(must(scenery().arm(1)));
  EXPECT_EQ(status().joint, joint);
  EXPECT_NEAR(run_until([&] { return !status().is_armed; }), 1, 0.05);

  must(scenery().arm(1));
  run_for(0.5);
  scenery().disarm(1);
  run_for(0.5);
  scenery().disarm(1);
  EXPECT_NEAR(run_until([&] { return !status().is_armed; }), 0.5, 0.05);

  must(scenery().shatter(1));
  scenery().disarm(1);
  run_for(1.2);
  EXPECT_TRUE(status().is_armed);
  run_until([&] { return status().state == SceneryState::settled; });
  EXPECT_FALSE(must(scenery().arm(1)));
}

TEST_P(Trees, ArmingIsRefusedWithOneLogLineForAnInvalidSpeciesAndSilentlyOnceStreamedOut) {
  const std::unique_ptr<app::Arena> arena = app::make_arena(GetParam());
  std::vector<std::string> log;
  World own = must(World::create(arena->physics(),
                                 {.log = [&](std::string_view line) { log.emplace_back(line); }}));
  const SceneryTypeId invalid = must(own.scenery().define(Species{.mass = 0}));
  must(own.scenery().add(std::array{Placement{1, invalid}, Placement{2, invalid, {{3, 0, 0}}}}));
  EXPECT_FALSE(must(own.scenery().arm(3)));
  EXPECT_TRUE(log.empty());
  for (const std::uint64_t id : {1U, 2U, 1U})
    EXPECT_THAT(refusal(own.scenery().arm(id)), HasSubstr("tree.mass is 0"));
  EXPECT_EQ(log.size(), 1U);
  EXPECT_EQ(
      own.scenery().id_of(must(arena->physics().cast_world_ray({{0, 1, -1}, {0, 0, 1}, 2})).body),
      1U);
}

TEST_P(Trees, TheAuthorityRespawnsOneAtOnceEvenInMidFallAndTheCountWraps) {
  place(Species{.respawn = {.delay = 0, .view_distance = 100}});
  world().set_view_point(WorldPoint(0.0));
  EXPECT_THAT(refusal(scenery().respawn(1)), HasSubstr("is standing"));
  must(scenery().shatter(1, {5, 0, 0}));
  run_for(0.3);
  EXPECT_GT(degrees(), 20);
  must(scenery().respawn(1));
  run_for(1);
  EXPECT_EQ(story(), (std::vector{tree_yielded, tree_respawned}));
  EXPECT_EQ(degrees(), 0);
  EXPECT_TRUE(status().is_recent);
  for (int again = 0; again < 256; ++again) {
    must(scenery().shatter(1));
    must(scenery().respawn(1));
  }
  EXPECT_EQ(status().respawns, 1);
}

TEST_P(Trees, OneRespawnsByItsTimerAndCanBeFelledAgain) {
  place(Species{.respawn = {.delay = 4}});
  launch(14);
  EXPECT_NEAR(run_until([&] { return count(tree_respawned) == 1; }), 4.1, 0.15);
  launch(14);
  run_for(0.5);
  EXPECT_EQ(count(tree_yielded), 2U);
}

TEST_P(Trees, AFallenTrunkIsSolidToTheNextCar) {
  place(Species{.radius = 0.3F}, {-4, 0, 0});
  must(scenery().shatter(1, {3, 0, 0}));
  run_until([&] { return status().state == SceneryState::settled; });
  launch(5, 1);
  run_for(1);
  EXPECT_LT(speed(), 1);
}

TEST_P(Trees, NoCarMeetsAFallingTreeOrAFoldedPoleAsAWall) {
  for (const auto& [species, wait] : {std::pair{Species{}, 0.15},
                                      {shipped_species("lamp_post"), 0.05},
                                      {shipped_species("lamp_post"), 3.0}}) {
    begin();
    place(species);
    must(scenery().shatter(1, {0, 0, -3}));
    run_for(wait);
    launch(20, wait > 1 ? 9 : 3);
    run_for(1);
    EXPECT_GT(speed(), 18) << wait;
    EXPECT_EQ(body().is_dented(), species.mode == TreeMode::fell) << "it strikes a free trunk";
  }
}

TEST_P(Trees, OneThatIsSunkIntoTheGroundFallsAndOneBesideABuildingLeansOnIt) {
  place(Species{}, {0, -0.25, 0});
  place(shipped_species("lamp_post"), {10, -0.25, 0});
  place(shipped_species("lamp_post"), {30, 0, 0});
  lab->add_obstacle("building", {.size = {10, 12, 10}, .pose = {{30, 6, 7}}});
  for (const std::uint64_t id : {1U, 2U, 3U}) must(scenery().shatter(id, {0, 0, 5}));
  run_for(6);
  for (const std::uint64_t id : {1U, 2U, 3U})
    EXPECT_EQ(status(id).state, SceneryState::settled) << id;
  EXPECT_GT(degrees(), 80);
  EXPECT_GT(glm::degrees(status(2).bend_angle), 75);
  EXPECT_NEAR(lab->state(status(3).rigid_body).pose.to_world({0, 7, 0}).z, 2, 0.4);
}

TEST_P(Trees, OneThatLiesOnAFenceSettlesOnlyOnceThatHasGone) {
  place(Species{});
  place(thin_fence({.break_energy = 1e6F}, 0), {0, 0, 6});
  must(scenery().shatter(1, {0, 0, 2}));
  run_for(20);
  EXPECT_EQ(status().state, SceneryState::yielded);
  EXPECT_LT(degrees(), 85);
  must(scenery().shatter(2));
  run_for(4);
  EXPECT_EQ(status().state, SceneryState::settled);
  EXPECT_NEAR(degrees(), 90, 2);
}

ON_EVERY_ENGINE(Trees);

}  // namespace
}  // namespace crumple::testing
