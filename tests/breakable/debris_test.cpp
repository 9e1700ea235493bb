#include <set>

#include "breakable/yard.h"

namespace crumple::testing {
namespace {

class Debris : public InYard {
 protected:
  /// A cube of 0.3 m, in one piece, that drops where it stands.
  static PropDescription cube(DebrisProfile debris = {}) {
    const Box box{{-0.15F, 0, -0.15F}, {0.15F, 0.3F, 0.15F}};
    debris.scatter_speed = 0;
    debris.max_spin = {};
    return {{.debris = debris},
            {CollisionShape::box(box)},
            {{CollisionShape::box(box).points, box.centre(), 5}}};
  }
  void drop(const DebrisProfile& debris = {}, WorldPoint at = {0, 0, 0}) {
    must(scenery().shatter(place(cube(debris), at)));
  }
  std::size_t live() const { return world().debris().size(); }
  RigidBodyState piece(std::size_t index = 0) const {
    return lab->state(world().debris()[index].rigid_body);
  }
  void change(const std::function<void(DebrisSettings&)>& edit) const {
    WorldSettings settings = world().settings();
    edit(settings.debris);
    must(world().set_settings(settings));
  }
};

TEST_P(Debris, APieceAtThePointHitIsThrownInFullAndAFarOneOnlyTopples) {
  place(thin_fence());
  must(scenery().hit(1, {-0.8, 0.5, 0}, {0, 0, 20}, 1500));
  ASSERT_EQ(live(), 5U);
  const Vec3 scatter = piece(0).linear_velocity - Vec3(0, 0, 0.6F * 20);
  EXPECT_NEAR(glm::length(scatter), 3, 0.01);
  EXPECT_GT(scatter.y, 1);
  EXPECT_NEAR(glm::length(piece(4).linear_velocity - Vec3(0, 0, 1.2F)), 0.3, 0.01);
  EXPECT_GT(piece(4).linear_velocity.x, 0) << "outwards";
  EXPECT_LT(piece(2).linear_velocity.z, piece(0).linear_velocity.z);
  EXPECT_GT(glm::length(piece(0).angular_velocity), glm::radians(260.0F));
  for (std::size_t index = 0; index < 5; ++index)
    EXPECT_LE(glm::length(piece(index).angular_velocity), glm::radians(540.1F));
}

TEST_P(Debris, FiftyUnitsAtOnceKeepToBothBudgetsAndCreateNoBody) {
  const SceneryTypeId passing = must(scenery().define(thin_fence()));
  const SceneryTypeId lasting =
      must(scenery().define(thin_fence({.debris = {.lasts_until_respawn = true}})));
  for (int unit = 0; unit < 50; ++unit)
    place(unit % 2 == 0 ? passing : lasting, {3.0 * unit, 0, 0});
  const std::uint64_t created = world().counters().bodies_created;
  EXPECT_EQ(created, 96U + 64U + 50U);
  std::set<RigidBodyId> bodies;
  for (int round = 0; round < 3; ++round) {
    for (std::uint64_t unit = 1; unit <= 50; ++unit) must(scenery().shatter(unit, {0, 0, 5}));
    run_for(0.2);
    EXPECT_EQ(std::ranges::count(world().debris(), passing, &DebrisPiece::type), 96);
    EXPECT_EQ(std::ranges::count(world().debris(), lasting, &DebrisPiece::type), 64);
    for (const DebrisPiece& each : world().debris()) bodies.insert(each.rigid_body);
    must(scenery().respawn_all());
  }
  EXPECT_EQ(world().counters().bodies_created, created);
  EXPECT_EQ(bodies.size(), 160U);
  EXPECT_EQ(lab->debris_peak(), 160U);
}

TEST_P(Debris, AFullPoolReusesItsOldestPiece) {
  begin({.debris = {.max_live = 3}});
  for (int unit = 0; unit < 5; ++unit) drop({}, {unit, 0, 0});
  ASSERT_EQ(live(), 3U);
  EXPECT_EQ(world().counters().debris_cut_short, 2U);
  for (std::size_t index = 0; index < 3; ++index)
    EXPECT_EQ(world().debris()[index].pose.position.x, 2.0 + static_cast<double>(index));
  change([](DebrisSettings& debris) { debris.max_live = 0; });
  drop();
  EXPECT_EQ(live(), 0U);
}

TEST_P(Debris, APieceAtRestSinksAsItShrinksAndIsThenGone) {
  drop();
  EXPECT_NEAR(run_until([&] { return world().debris()[0].scale < 1; }), 3, 0.25);
  EXPECT_FALSE(physics().cast_world_ray({{0, 1, 0}, {0, -1, 0}, 0.9F}));
  for (int step = 0; step < 29; ++step) lab->step(1.0F / 60);
  const DebrisPiece half = world().debris()[0];
  EXPECT_NEAR(half.scale, 0.6, 0.01);
  EXPECT_NEAR(half.pose.to_world(Vec3(0, 0.15F, 0) * half.scale).y, 0.15 - 0.5 * (0.3 + 0.1), 0.03);
  EXPECT_NEAR(run_until([&] { return live() == 0; }), 0.5, 0.03);
}

TEST_P(Debris, APieceSinksByItsLongestEdgeHoweverItLies) {
  const Placement turned{1,
                         must(scenery().define(cube())),
                         {{0, 0, 0}, glm::angleAxis(glm::radians(45.0F), Vec3(0, 1, 0))}};
  must(scenery().add({&turned, 1}));
  must(scenery().shatter(1));
  run_until([&] { return world().debris()[0].scale < 0.25F; });
  const DebrisPiece last = world().debris()[0];
  const float share = (1 - last.scale) / 0.8F;
  EXPECT_NEAR(last.pose.to_world(Vec3(0, 0.15F, 0) * last.scale).y, 0.15 - share * 0.4, 0.02);
}

TEST_P(Debris, APieceBouncesOffAnArmedTreeAndDoesNotBendIt) {
  const std::uint64_t tree = place(Species{.mass = 1}, {0, 0, 1});
  must(scenery().arm(tree));
  must(scenery().shatter(place(cube({.inherit_velocity = 1}), {0, 1, 0}), {0, 0, 6}));
  float most_bend = 0;
  double furthest = 0;
  for (; lab->time() < 1; lab->step(1.0F / 60)) {
    most_bend = std::max(most_bend, status(tree).bend_angle);
    furthest = std::max(furthest, piece().centre_of_mass.z);
  }
  EXPECT_TRUE(status(tree).is_armed);
  EXPECT_NEAR(furthest, 0.8, 0.2);
  EXPECT_LT(most_bend, 1e-3);
  const Pose trunk = lab->state(status(tree).rigid_body).pose;
  EXPECT_NEAR(trunk.to_world({0, 5, 0}).z, 1, 0.01);
  EXPECT_TRUE(std::ranges::none_of(lab->scenery_events(),
                                   [&](const SceneryEvent& event) { return event.id == tree; }));
}

TEST_P(Debris, ItsLifetimeEndsAPieceThatNeverRests) {
  drop({.lifetime = 2}, {0, 500, 0});
  EXPECT_NEAR(run_until([&] { return live() == 0; }), 2, 0.03);
}

TEST_P(Debris, PiecesThatLastLieUntilTheirOwnUnitRespawns) {
  drop({.lasts_until_respawn = true});
  drop({.lasts_until_respawn = true}, {2, 0, 0});
  run_for(12);
  ASSERT_EQ(live(), 2U);
  EXPECT_EQ(world().debris()[0].scale, 1);
  must(scenery().respawn(1));
  ASSERT_EQ(live(), 1U);
  EXPECT_NEAR(world().debris()[0].pose.position.x, 2, 0.05);
  world().clear_debris();
  EXPECT_EQ(live(), 0U);
}

TEST_P(Debris, NoneIsThrownFarFromTheViewPointOrOnADedicatedServer) {
  drop({}, {5000, 0, 0});
  EXPECT_EQ(live(), 1U) << "with no view point nothing is culled";
  world().set_view_point(WorldPoint(0.0));
  drop({}, {101, 0, 0});
  EXPECT_EQ(live(), 1U);
  drop({}, {99, 0, 0});
  EXPECT_EQ(live(), 2U);

  begin({}, NetworkRole::dedicated_server);
  drop();
  EXPECT_EQ(live(), 0U);
  EXPECT_EQ(world().counters().bodies_created, 1U);
  EXPECT_EQ(status().state, SceneryState::broken);
}

TEST_P(Debris, PiecesLieOnStandingPropsMovingBodiesAndEachOtherUnlessTheyAreToldNotTo) {
  place(cube());
  drop({}, {0, 0.4, 0});
  lab->add_obstacle("crate", {.size = Vec3(0.3F), .pose = {{2, 0.15, 0}}, .mass = 20});
  drop({}, {2, 0.4, 0});
  for (const bool mingles : {true, false}) {
    drop({}, {mingles ? 4 : 6, 0, 0});
    drop({.collides_with_debris = mingles}, {mingles ? 4 : 6, 0.4, 0});
  }
  run_for(1);
  for (const std::size_t index : {0U, 1U, 3U})
    EXPECT_NEAR(piece(index).pose.position.y, 0.3, 0.05) << index;
  EXPECT_NEAR(piece(5).pose.position.y, 0, 0.05);
  EXPECT_EQ(status().state, SceneryState::standing);
}

TEST_P(Debris, NoQueryFindsAPieceUnlessItIsVisible) {
  drop();
  const Ray down{{0, 1, 0}, {0, -1, 0}, 2};
  EXPECT_EQ(must(physics().cast_world_ray(down)).body, lab->arena().ground());
  change([](DebrisSettings& debris) { debris.visible_to_queries = true; });
  EXPECT_EQ(must(physics().cast_world_ray(down)).body, world().debris()[0].rigid_body);
}

TEST_P(Debris, AVehicleAndItsWheelsPassThroughUnlessItPushesAndItFeelsNothingEitherWay) {
  const auto outcome = [&](std::optional<DebrisProfile> debris) {
    begin();
    if (debris) drop(*debris, {0.75, 0, 0});
    launch(8, 1);
    run_for(0.8);
    EXPECT_FALSE(body().is_dented());
    EXPECT_FALSE(body().max_paint().scratch > 0);
    return car_state();
  };
  const RigidBodyState alone = outcome({});
  const RigidBodyState through = outcome(DebrisProfile{});
  EXPECT_NEAR(piece().pose.position.z, 0, 0.02);
  const RigidBodyState pushing = outcome(DebrisProfile{.pushed_by_vehicles = true});
  EXPECT_GT(piece().pose.position.z, 2);
  for (const RigidBodyState& state : {through, pushing}) {
    EXPECT_LT(glm::distance(state.pose.position, alone.pose.position), 0.002);
    EXPECT_LT(glm::distance(state.linear_velocity, alone.linear_velocity), 0.002);
  }
}

TEST_P(Debris, VehiclesPushForTheContactTimeAndThenWhileAPieceLiesOnOne) {
  const DebrisProfile pushed{
      .pushed_by_vehicles = true, .vehicle_contact_time = 1, .lifetime = 60, .rest_time = 60};
  DebrisProfile always = pushed;
  always.vehicle_contact_time = 0;
  launch(0, 3);
  drop(pushed, {0, 1.5, -5});
  drop(pushed, {-0.5, 0, 0});
  drop(always, {0.5, 0, 0});
  run_for(4);
  EXPECT_NEAR(piece(0).pose.position.y, 1.4, 0.06);
  lab->arena().drive(car.rigid_body, {.push = 2});
  run_for(2.5);
  EXPECT_NEAR(piece(0).pose.position.y, 1.4, 0.1) << "it rides along";
  EXPECT_GT(piece(0).pose.position.z, -1);
  EXPECT_NEAR(piece(1).pose.position.z, 0, 0.02);
  EXPECT_GT(piece(2).pose.position.z, 1);
}

TEST_P(Debris, AHitIsAnImpactByItsImpulseAndNoOftenerThanTheCooldown) {
  const auto impacts = [&](double height, const DebrisProfile& debris = {}) {
    world().clear_debris();
    drop(debris, {0, height, 0});
    std::vector<DebrisEvent> events;
    for (int step = 0; step < 150; ++step) {
      lab->step(1.0F / 60);
      events.insert(events.end(), world().events().debris.begin(), world().events().debris.end());
    }
    return events;
  };
  EXPECT_TRUE(impacts(0.005).empty());
  const std::vector<DebrisEvent> low = impacts(0.5);
  ASSERT_FALSE(low.empty());
  EXPECT_NEAR(low[0].intensity, (std::sqrt(9.81) - 0.5) / 5.5, 0.08);
  EXPECT_EQ(low[0].tag, "Impact.Prop.Debris");
  EXPECT_GT(low[0].normal.y, 0.9);
  const std::vector<DebrisEvent> high = impacts(4, {.impact_tag = "Impact.Brick"});
  EXPECT_EQ(high.at(0).intensity, 1);
  EXPECT_EQ(high.at(0).tag, "Impact.Brick");

  change(
      [](DebrisSettings& debris) { debris.min_impulse_per_kg = 0.2F, debris.impact_cooldown = 0; });
  EXPECT_GT(impacts(4).size(), 1U);
  change([](DebrisSettings& debris) { debris.impact_cooldown = 5; });
  EXPECT_EQ(impacts(4).size(), 1U);
}

ON_EVERY_ENGINE(Debris);

}  // namespace
}  // namespace crumple::testing
