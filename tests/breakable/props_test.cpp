#include "breakable/yard.h"
#include "support/dice.h"

namespace crumple::testing {
namespace {

class Props : public InYard {};

TEST_P(Props, ACarLosesTheSpeedThatTheBreakEnergySaysWithOneEventAUnit) {
  const auto speed_after = [&](int units) {
    begin();
    const SceneryTypeId fence =
        must(scenery().define(app::load_prop("picket_fence").description()));
    for (int unit = 0; unit < units; ++unit) place(fence, {0, 0, 3.0 * unit});
    launch(20);
    run_for(0.8);
    return speed();
  };
  const float coasting = speed_after(0);
  const float energy = PropProfile{}.break_energy;
  EXPECT_NEAR(speed_after(3), std::sqrt(coasting * coasting - 2 * 3 * energy / 1500), 0.03);
  EXPECT_EQ(count(Happening::prop_broken), 3U);
  const SceneryEvent& event = lab->scenery_events().front();
  EXPECT_EQ(event.hitter.body, car.id);
  EXPECT_EQ(event.user_data, 77U);
  EXPECT_EQ(event.tag, "Impact.Prop.Break.Wood");
  EXPECT_NEAR(event.speed, 20, 0.5);
  EXPECT_FALSE(body().is_dented());
}

TEST_P(Props, ANudgeIsASolidContactAndMovesNothing) {
  place(thin_fence());
  launch(1, 0.1F);
  run_for(2);
  EXPECT_EQ(status().state, SceneryState::standing);
  EXPECT_EQ(lab->state(status().rigid_body).pose.position, WorldPoint(0.0));
  EXPECT_LT(car_state().pose.position.z, -car_box.max.z + 0.02);
  EXPECT_TRUE(lab->scenery_events().empty());
}

TEST_P(Props, AThinFenceBreaksAlikeAtAnySpeedAndRateRightAfterATeleport) {
  for (const float rate : {30.0F, 240.0F}) {
    for (const float from : {4.0F, 10.0F, 35.0F, 100.0F}) {
      for (const float gap : {0.005F, 0.21F}) {
        begin();
        place(thin_fence({.break_energy = 6000}));
        launch(from, gap);
        run_for(0.1, rate);
        SCOPED_TRACE(std::to_string(rate) + " Hz, " + std::to_string(from) + " m/s, " +
                     std::to_string(gap) + " m");
        EXPECT_EQ(count(Happening::prop_broken), 1U);
        EXPECT_LT(std::abs(car_state().angular_velocity.y), 0.01) << "it hit squarely";
        EXPECT_NEAR(speed(), std::sqrt(from * from - 8), 0.03 + 0.001 * from);
      }
    }
  }
}

TEST_P(Props, AFenceCostsItsBreakEnergyAtAnyAngleAndRate) {
  vehicle = std::make_unique<authoring::Vehicle>(sedan());
  const PropDescription picket = app::load_prop("picket_fence").description();
  Dice dice(14);
  for (const float rate : {30.0F, 60.0F, 120.0F, 165.0F, 240.0F, 500.0F}) {
    for (int run = 0; run < 8; ++run) {
      const float degrees = run == 0 ? 20 : dice.between(-70, 70);
      const float from = dice.between(12, 35);
      SCOPED_TRACE(std::to_string(rate) + " Hz, " + std::to_string(degrees) + " degrees, " +
                   std::to_string(from) + " m/s");
      begin({.debris = {.max_live = 0, .max_persistent = 0}});
      const SceneryTypeId fence = must(scenery().define(picket));
      const Pose middle{{0, 0, 3}, glm::angleAxis(glm::radians(degrees), Vec3(0, 1, 0))};
      const float start = dice.between(-9, -7);
      for (int index = 0; index < 9; ++index) {
        const float along = start + 2 * static_cast<float>(index);
        const Placement unit{++placed, fence, {middle.to_world({along, 0, 0}), middle.rotation}};
        must(scenery().add({&unit, 1}));
      }
      launch(from);
      run_for(11 / from, rate);
      const auto broken = static_cast<float>(count(Happening::prop_broken));
      EXPECT_GE(broken, 1);
      EXPECT_NEAR(glm::length(car_state().linear_velocity),
                  std::sqrt(from * from - 2 * broken * picket.profile.break_energy / 1500), 0.3);
      EXPECT_FALSE(body().is_dented());
    }
  }
}

TEST_P(Props, AUnitThatStopsACarDentsItByTheSpeedThatOthersLeftItInThatStep) {
  for (const CrushModel model : {CrushModel::speed, CrushModel::force}) {
    vehicle = std::make_unique<authoring::Vehicle>(box_car({.crush_model = model}));
    begin();
    place(thin_fence({.break_energy = 225e3F}));
    place(thin_fence({.break_energy = 1e8F}), {0, 0, 0.1});
    launch(20, 0.05F);
    run_for(0.5, 30);
    EXPECT_EQ(count(Happening::prop_broken), 1U);
    EXPECT_NEAR(std::ranges::max(lab->dents(), {}, &DentEvent::delta_v).delta_v, 10, 1.5);
  }
}

TEST_P(Props, OneThatIsTooStrongBlocksAtAnySpeed) {
  for (const float from : {10.0F, 100.0F}) {
    begin();
    place(thin_fence({.break_energy = 1e8F}));
    launch(from, 1.0F);
    run_for(0.3, 30);
    EXPECT_EQ(status().state, SceneryState::standing);
    EXPECT_LT(speed(), 0.2F * from);
    EXPECT_TRUE(body().is_dented());
  }
}

TEST_P(Props, AWallJustBehindAFenceStopsTheCarAndOneJustBeforeItSavesTheFence) {
  for (const float rate : {30.0F, 240.0F}) {
    for (const double behind : {0.05, -0.3}) {
      begin();
      place(thin_fence());
      lab->add_obstacle("wall", {.size = {8, 3, 0.2F}, .pose = {{0, 1.5, behind + 0.1}}});
      launch(40, 0.9F);
      run_for(0.1, rate);
      EXPECT_LT(speed(), 0.5F);
      EXPECT_LT(car_state().pose.position.z, behind - 1.9);
      EXPECT_EQ(status().state, behind > 0 ? SceneryState::broken : SceneryState::standing) << rate;
    }
  }
}

TEST_P(Props, ACarThatRunsOutOfEnergyInOneStepIsStoppedByTheNextUnit) {
  const SceneryTypeId fence = must(scenery().define(thin_fence({.break_energy = 120e3F})));
  for (int unit = 0; unit < 4; ++unit) place(fence, {0, 0, 0.1 * unit});
  launch(20, 0.05F);
  run_for(0.5, 30);
  EXPECT_EQ(count(Happening::prop_broken), 2U);
  EXPECT_EQ(status(3).state, SceneryState::standing);
}

TEST_P(Props, ABodyThatTheWorldDoesNotKnowBreaksAUnitAndGoesOn) {
  place(thin_fence());
  const RigidBodyId barrel =
      lab->add_obstacle("barrel", {.size = Vec3(0.5F), .pose = {{0, 0.6, -1}}, .mass = 200});
  lab->arena().launch(barrel, {{0, 0.6, -1}}, {0, 0, 10});
  run_for(0.2);
  EXPECT_EQ(count(Happening::prop_broken), 1U);
  EXPECT_NEAR(lab->state(barrel).linear_velocity.z, std::sqrt(100 - 25), 0.8);
}

TEST_P(Props, AHitOnAnyShapeResolvesToTheUnit) {
  PropDescription gate{.collision = {CollisionShape::box({{-3, 0, 0}, {-2.8F, 1, 0.2F}}),
                                     CollisionShape::box({{2.8F, 0, 0}, {3, 1, 0.2F}})}};
  place(gate);
  const RayHit met = must(physics().cast_world_ray({{2.9, 0.5, -1}, {0, 0, 1}, 2}));
  EXPECT_EQ(scenery().id_of(met.body), 1U);
  launch(10);
  run_for(0.6);
  EXPECT_EQ(status().state, SceneryState::standing) << "the car fits between the posts";
  launch(10, 0.3F, -2.9);
  run_for(0.2);
  EXPECT_EQ(status().state, SceneryState::broken);
  EXPECT_TRUE(world().debris().empty());
  EXPECT_FALSE(physics().cast_world_ray({{2.9, 0.5, -1}, {0, 0, 1}, 2}));
}

TEST_P(Props, GlassCracksWhereItIsHitAndThenBreaks) {
  place(thin_fence({.break_energy = 300, .glass = true}));
  launch(1.3F, 0.05F);
  run_for(1);
  EXPECT_EQ(status().state, SceneryState::cracked);
  EXPECT_EQ(lab->scenery_events().at(0).tag, "Impact.Glass.Crack");
  EXPECT_NEAR(status().crack.z, 0, 0.05);
  launch(1.3F, 0.05F);
  run_for(0.3);
  EXPECT_EQ(status().state, SceneryState::broken);
  EXPECT_EQ(lab->scenery_events().at(1).tag, "Impact.Glass.Break");

  const std::uint64_t other = place(thin_fence({.break_energy = 300, .glass = true}), {9, 0, 0});
  must(scenery().hit(other, {9.25, 0.75, 0}, {0, 0, 300}, 0.002F));
  EXPECT_EQ(status(other).state, SceneryState::cracked);
  EXPECT_EQ(status(other).crack, Vec3(0.25F, 0.75F, 0));
}

TEST_P(Props, AUnitRespawnsAfterItsDelayOnceItsPlaceIsClearAndOutOfView) {
  place(thin_fence({.respawn = {.delay = 1, .view_distance = 20}}));
  const auto stands = [&] { return status().state == SceneryState::standing; };
  must(scenery().shatter(1));
  EXPECT_NEAR(run_until(stands), 1, 0.05);
  EXPECT_EQ(count(Happening::prop_respawned), 1U);

  must(scenery().shatter(1));
  launch(0, -2);
  EXPECT_GE(run_until(stands, 3), 3);
  launch(0, 10);
  world().set_view_point(WorldPoint(0, 0, 15));
  EXPECT_GE(run_until(stands, 1), 1);
  world().set_view_point(WorldPoint(0, 0, 25));
  EXPECT_LT(run_until(stands), 0.3);
  EXPECT_EQ(status().respawns, 2);
  launch(10);
  run_for(0.2);
  EXPECT_EQ(status().state, SceneryState::broken);
}

TEST_P(Props, WithNoDelayItWaitsToBeTold) {
  place(thin_fence({.respawn = {.delay = 0}}));
  EXPECT_THAT(refusal(scenery().respawn(1)), HasSubstr("is standing"));
  must(scenery().shatter(1));
  must(scenery().shatter(1));
  run_for(70, 20);
  EXPECT_EQ(count(Happening::prop_broken), 1U);
  EXPECT_EQ(status().state, SceneryState::broken);
  must(scenery().respawn_all());
  EXPECT_EQ(status().state, SceneryState::standing);
}

TEST_P(Props, OneThatIsMadeToRespawnInsideACarLetsItGo) {
  place(thin_fence());
  must(scenery().shatter(1));
  launch(0, -2);
  run_for(0.5);
  must(scenery().respawn(1));
  run_for(1);
  EXPECT_LT(glm::distance(car_state().pose.position, WorldPoint(0, 0, -0.25)), 0.05);
  EXPECT_FALSE(body().is_dented());
}

TEST_P(Props, ABlastReachesUnitsTreesAndDebrisWithinItsRadius) {
  const SceneryTypeId fence = must(scenery().define(thin_fence()));
  place(fence, {0, 0, 3});
  place(fence, {0, 0, 11});
  place(Species{}, {2, 0, 0});
  place(shipped_species("oak"), {-3, 0, 0});
  must(world().radial_hit({0, 0.5, 0}, 10, 15));
  run_for(3);
  EXPECT_EQ(status(1).state, SceneryState::broken);
  EXPECT_EQ(status(2).state, SceneryState::standing);
  EXPECT_GE(status(3).state, SceneryState::yielded);
  EXPECT_GT(lab->state(status(3).rigid_body).pose.to_world({0, 5, 0}).x, 5)
      << "it falls away from the blast";
  EXPECT_EQ(status(4).state, SceneryState::standing);

  const RigidBodyId piece = world().debris().front().rigid_body;
  must(world().radial_hit(lab->state(piece).centre_of_mass - WorldPoint(1, 0, 0), 2, 8));
  EXPECT_GT(lab->state(piece).linear_velocity.x, 2);
}

TEST_P(Props, BadDefinitionsAndHitsAreRefusedByName) {
  EXPECT_THAT(refusal(scenery().define(PropDescription{})), HasSubstr("no collision"));
  EXPECT_THAT(refusal(scenery().define(thin_fence({.break_speed = NAN}))),
              HasSubstr("prop.break_speed"));
  PropDescription flat = thin_fence();
  flat.pieces[2].hull.resize(4);
  EXPECT_THAT(refusal(scenery().define(flat)), HasSubstr("piece 2: its shape 0 is flat"));
  EXPECT_THAT(refusal(scenery().define(Species{.radius = -1})), HasSubstr("tree.radius"));
  place(thin_fence());
  EXPECT_THAT(refusal(scenery().hit(2, {}, {}, 1)), HasSubstr("id 2"));
  EXPECT_THAT(refusal(scenery().hit(1, {}, Vec3(NAN), 1)), HasSubstr("velocity"));
  EXPECT_THAT(refusal(scenery().hit(1, {50, 0, 0}, {0, 0, 9}, 1)), HasSubstr("misses"));
  EXPECT_THAT(refusal(scenery().arm(1)), HasSubstr("only trees"));
  EXPECT_EQ(status().state, SceneryState::standing);
}

ON_EVERY_ENGINE(Props);

TEST(RunAlong, PutsUnitsEndToEndRoundCornersAndUpSlopes) {
  const std::array<WorldPoint, 3> path{{{0, 0, 0}, {9, 0, 0}, {9, 2, 10}}};
  const std::vector<Pose> poses = must(run_along(path, 2));
  ASSERT_EQ(poses.size(), 9U);
  EXPECT_LT(glm::distance(poses.front().to_world({-1, 0, 0}), path[0]), 1e-5);
  for (std::size_t next = 1; next < poses.size(); ++next) {
    EXPECT_LT(glm::distance(poses[next - 1].to_world({1, 0, 0}), poses[next].to_world({-1, 0, 0})),
              1e-4);
    EXPECT_NEAR((poses[next].rotation * Vec3(0, 0, 1)).y, 0, 1e-5) << "none leans";
  }
  EXPECT_LE(glm::distance(poses.back().to_world({1, 0, 0}), path[2]), 1.0);
  EXPECT_THAT(refusal(run_along(std::span(path).first(1), 2)), HasSubstr("2 or more"));
  EXPECT_THAT(refusal(run_along(path, 0)), HasSubstr("long"));
}

TEST_P(Props, ACrackedPaneBreaksUnderAsLightAHitAsCrackedIt) {
  place(thin_fence({.glass = true}));
  const auto tap = [&] { must(scenery().hit(1, {0, 0.5, 0}, {0, 0, 1.2F}, 500)); };
  tap();
  tap();
  EXPECT_EQ(status().state, SceneryState::cracked);
  run_for(0.4);
  tap();
  EXPECT_EQ(status().state, SceneryState::broken);
}

TEST_P(Props, ACrackedPaneTakesOnlyTheEnergyThatBreaksIt) {
  place(thin_fence({.break_energy = 30000, .glass = true}));
  must(scenery().hit(1, {0, 0.5, 0}, {0, 0, 4}, 500));
  ASSERT_EQ(status().state, SceneryState::cracked);
  run_for(0.4);
  launch(5, 0.05F);
  run_for(0.1);
  EXPECT_EQ(status().state, SceneryState::broken);
  EXPECT_NEAR(speed(), std::sqrt(25 - 2 * 3000 / 1500.0), 0.2);
}

TEST_P(Props, ABodyThatTheWorldDoesNotKnowPaysForEachUnitAtAJoint) {
  const SceneryTypeId fence = must(scenery().define(thin_fence({.break_energy = 5000})));
  place(fence, {-1, 0, 0});
  place(fence, {1, 0, 0});
  const RigidBodyId crate = lab->add_obstacle("crate", {.size = Vec3(0.6F), .mass = 400});
  lab->arena().launch(crate, {{0, 0.6, -0.5}}, {0, 0, 10});
  run_for(0.1);
  EXPECT_EQ(count(Happening::prop_broken), 2U);
  EXPECT_NEAR(lab->state(crate).linear_velocity.z, std::sqrt(100 - 2 * 2 * 5000 / 400.0), 0.2);
}

}  // namespace
}  // namespace crumple::testing
