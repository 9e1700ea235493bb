// Copies of other players' cars that are in the wrong place, and blows that arrive twice.

#include "net/duel.h"

namespace crumple::testing {
namespace {

constexpr std::array latencies{0.0F, 0.06F, 0.15F, 0.3F};

class Phantoms : public ::testing::TestWithParam<std::string> {
 protected:
  /// Neither car is harmed, or even slowed.
  static void expect_no_contact(const app::Scenario& scenario) {
    SCOPED_TRACE(scenario.link.latency);
    app::Stage alone(scenario, GetParam());
    alone.finish();
    ASSERT_TRUE(alone.lab().dents().empty());
    app::Match match(scenario, GetParam());
    match.finish();
    EXPECT_TRUE(is_unharmed(match));
    EXPECT_EQ(contradictions(match), 0U);
    for (std::size_t car = 0; car < 2; ++car) {
      EXPECT_LT(glm::distance(state_of(owner_of(match, car), car).centre_of_mass,
                              state_of(alone, car).centre_of_mass),
                0.2)
          << car;
    }
  }
  static void expect_dents_of_one_world(const app::Scenario& scenario) {
    app::Stage alone(in_one_world(scenario), GetParam());
    alone.finish();
    app::Match match(scenario, GetParam());
    match.finish();
    const float depth = body_of(alone, 0).max_displacement();
    ASSERT_GT(depth, 0.15F);
    EXPECT_NEAR(body_of(match.server(), 0).max_displacement(), depth, 0.2F * depth);
  }
};
ON_EVERY_ENGINE(Phantoms);

TEST_P(Phantoms, ACarThatIsResetShortOfAnotherDoesNotRunOnIntoIt) {
  for (const float latency : latencies) {
    app::Scenario scenario = duel(2.5F, {latency});
    start(scenario, 0, {}, 0, 18);
    start(scenario, 1, {0, 0, 36}, 0, 0);
    scenario.actions = {{1.0F, 0, app::Launch{.at = WorldPoint(0, 0, 29)}}};
    expect_no_contact(scenario);
  }
}

TEST_P(Phantoms, CarsThatAreLaunchedTogetherDoNotMeet) {
  for (const float latency : latencies) {
    for (const bool is_servers : {false, true}) {
      app::Scenario scenario = duel(2.0F, {latency});
      if (is_servers) scenario.vehicles[0].owner.reset();
      start(scenario, 1, {0, 0, 7}, 0, 0);
      scenario.actions = {{0.5F, 0, app::Launch{.speed = 20}}, {0.5F, 1, app::Launch{.speed = 20}}};
      expect_no_contact(scenario);
    }
  }
}

TEST_P(Phantoms, ARollingStartIsWhereTheScenarioSays) {
  for (const float latency : latencies) {
    for (const float ahead : {0.0F, 12.0F}) {
      app::Scenario scenario = duel(0.7F, {latency, 0.01F});
      start(scenario, 0, {}, 0, ahead + 12);
      start(scenario, 1, {0, 0, 14}, 0, ahead);
      expect_no_contact(scenario);
    }
  }
}

TEST_P(Phantoms, ACopyThatRunsOnAfterALateResetDoesNoDamageAndItsSpeedIsTakenBack) {
  for (const bool is_servers : {false, true}) {
    app::Scenario scenario = duel(3.0F, {0.2F});
    if (is_servers) scenario.vehicles[1].owner.reset();
    start(scenario, 0, {}, 0, 25);
    start(scenario, 1, {0, 0, 31}, 0, 0);
    scenario.actions = {{1.0F, 0, app::Launch{.at = WorldPoint(20, 0, 0)}}};
    app::Match match(scenario, GetParam());
    match.finish();
    EXPECT_GT(contradictions(match), 0U);
    EXPECT_TRUE(is_unharmed(match));
    EXPECT_LT(glm::length(state_of(owner_of(match, 1), 1).linear_velocity), 1.0F);
    EXPECT_LT(glm::length(state_of(match.peer(0), 0).linear_velocity), 0.1F) << "no shove";
  }
}

TEST_P(Phantoms, ACarThatChangesHandsInAHeadOnCrashIsStoppedOnce) {
  for (const float time : {0.7F, 0.76F, 0.8F, 0.85F, 0.92F}) {
    for (const auto& [latency, leaves] :
         {std::pair(0.06F, false), {0.06F, true}, {0.15F, false}, {0.3F, false}, {0.3F, true}}) {
      SCOPED_TRACE(::testing::Message()
                   << time << " s, " << latency << (leaves ? ", leaving" : ""));
      app::Scenario scenario = duel(2.0F, {latency, 0.01F});
      start(scenario, 0, {0, 0, -14}, 0, 15.5F);
      start(scenario, 1, {0, 0, 14}, 180, 15.5F);
      app::Stage alone(scenario, GetParam());
      alone.finish();
      const float depth = body_of(alone, 0).max_displacement();
      if (leaves) scenario.peers[0].leaves = time;
      if (!leaves) scenario.actions = {{time, 0, app::HandOver{}}};
      app::Match match(scenario, GetParam());
      match.finish();
      for (std::size_t car = 0; car < 2; ++car) {
        EXPECT_LT(glm::length(state_of(owner_of(match, car), car).linear_velocity), 3.0F) << car;
        EXPECT_NEAR(body_of(match.server(), car).max_displacement(), depth, 0.15F * depth) << car;
      }
    }
  }
}

TEST_P(Phantoms, ACarThatChangesHandsAtAWallIsDentedOnce) {
  for (const float time : {0.55F, 0.65F, 0.7F, 0.75F, 0.8F}) {
    for (const auto& [latency, next] :
         {std::pair(0.1F, std::optional<std::size_t>()), {0.1F, 1}, {0.3F, {}}, {0.3F, 1}}) {
      SCOPED_TRACE(::testing::Message()
                   << time << " s, " << latency << (next ? ", to a client" : ""));
      app::Scenario scenario = duel(2.0F, {latency});
      start(scenario, 0, {}, 0, 15);
      start(scenario, 1, {30, 0, 0}, 0, 0);
      scenario.obstacles = {{"wall", {.size = {8, 3, 2}, .pose = {{0, 1.5, 14}}}}};
      app::Stage alone(scenario, GetParam());
      alone.finish();
      scenario.actions = {{time, 0, app::HandOver{next}}};
      app::Match match(scenario, GetParam());
      match.finish();
      const float depth = body_of(alone, 0).max_displacement();
      EXPECT_NEAR(body_of(match.server(), 0).max_displacement(), depth, 0.2F * depth);
    }
  }
}

/// The dents of over 10 cm that a peer has been told of, by its own engine or by another peer.
std::size_t count_dents(app::Stage& stage, std::optional<bool> are_its_own = {}) {
  return static_cast<std::size_t>(
      std::ranges::count_if(stage.lab().dents(), [&](const DentEvent& dent) {
        const bool is_its_own = static_cast<bool>(dent.other.rigid_body);
        return dent.depth > 0.1F && are_its_own.value_or(is_its_own) == is_its_own;
      }));
}

TEST_P(Phantoms, ACarThatChangesHandsBetweenTwoObstaclesIsDentedByBoth) {
  app::Scenario scenario = duel(1.3F, {});
  start(scenario, 0, {}, 0, 30);
  start(scenario, 1, {30, 0, 0}, 0, 0);
  // It meets them with its nose, after 0.6 s and about 0.95.
  for (const WorldPoint at : {WorldPoint(0.6, 0.5, 20.5), {-0.6, 0.5, 30}})
    scenario.obstacles.push_back({"crate", {.size = {0.5F, 1, 0.5F}, .pose = {at}, .mass = 200}});
  for (const float time : {0.62F, 0.7F, 0.8F}) {
    for (const float latency : {0.1F, 0.2F, 0.3F}) {
      SCOPED_TRACE(::testing::Message() << time << " s, " << latency);
      scenario.link.latency = latency;
      scenario.actions = {{time, 0, app::HandOver{}}};
      app::Match match(scenario, GetParam());
      match.finish();
      EXPECT_GT(count_dents(match.server(), false), 0U) << "the first, from its former owner";
      EXPECT_GT(count_dents(match.server(), true), 0U) << "the second";
    }
  }
}

TEST_P(Phantoms, ACarThatChangesHandsAsItGlancesOffAWallIsDentedOnce) {
  for (const float degrees : {12.0F, 25.0F, 45.0F}) {
    app::Scenario scenario = duel(2.0F, {});
    start(scenario, 0, {-2 - 17 * std::sin(glm::radians(degrees)), 0, 0}, degrees, 28);
    start(scenario, 1, {30, 0, 0}, 0, 0);
    scenario.obstacles = {{"wall", {.size = {2, 3, 200}, .pose = {{1, 1.5, 0}}}}};
    app::Stage alone(scenario, GetParam());
    alone.finish();
    const float depth = body_of(alone, 0).max_displacement();
    ASSERT_GT(depth, 0.1F);
    for (const float time : {0.5F, 0.6F, 0.7F, 0.8F}) {
      scenario.link.latency = 0.25F;
      scenario.actions = {{time, 0, app::HandOver{}}};
      app::Match match(scenario, GetParam());
      match.finish();
      EXPECT_NEAR(body_of(match.server(), 0).max_displacement(), depth, 0.2F * depth)
          << degrees << " degrees, " << time << " s";
      EXPECT_LE(count_dents(match.server()), count_dents(alone))
          << degrees << " degrees, " << time << " s";
    }
  }
}

TEST_P(Phantoms, ACrashJustAfterTheServerGivesItsCarAwayDentsItOnce) {
  for (const bool hits_a_car : {false, true}) {
    app::Scenario scenario = duel(1.6F, {});
    for (app::ScenarioVehicle& each : scenario.vehicles) each.owner.reset();
    start(scenario, 0, {}, 0, 15);
    start(scenario, 1, {hits_a_car ? 0 : 30, 0, 15.3}, 0, 0);
    if (!hits_a_car) scenario.obstacles = {{"wall", {.size = {8, 3, 2}, .pose = {{0, 1.5, 14}}}}};
    for (const float latency : {0.1F, 0.3F}) {
      for (const float time : {0.3F, 0.45F, 0.55F, 0.6F, 0.65F, 0.7F, 0.75F}) {
        SCOPED_TRACE(::testing::Message() << time << " s, " << latency << ", " << hits_a_car);
        scenario.link.latency = latency;
        scenario.actions = {{time, 0, app::HandOver{1}}, {time, 1, app::HandOver{1}}};
        expect_dents_of_one_world(scenario);
      }
    }
  }
}

TEST_P(Phantoms, TwoCarsThatTheServerGivesToTwoPlayersAsTheyCrashAreDentedAndSlowedOnce) {
  app::Scenario scenario = duel(1.8F, {});
  for (app::ScenarioVehicle& each : scenario.vehicles) each.owner.reset();
  start(scenario, 0, {}, 0, 15);
  start(scenario, 1, {0, 0, 15.3}, 0, 0);
  app::Stage alone(scenario, GetParam());
  alone.finish();
  for (const float latency : {0.1F, 0.3F}) {
    for (const float time : {0.3F, 0.45F, 0.55F, 0.6F, 0.65F, 0.7F, 0.75F}) {
      SCOPED_TRACE(::testing::Message() << time << " s, " << latency);
      scenario.link.latency = latency;
      scenario.actions = {{time, 0, app::HandOver{0}}, {time, 1, app::HandOver{1}}};
      app::Match match(scenario, GetParam());
      match.finish();
      for (std::size_t car = 0; car < 2; ++car) {
        const float depth = body_of(alone, car).max_displacement();
        EXPECT_NEAR(body_of(match.server(), car).max_displacement(), depth, 0.2F * depth) << car;
        EXPECT_NEAR(state_of(match.peer(car), car).linear_velocity.z,
                    state_of(alone, car).linear_velocity.z, 2.0F)
            << car;
      }
    }
  }
}

TEST_P(Phantoms, AScrapeJustAfterTheServerGivesItsCarAwayMarksIt) {
  app::Scenario scenario = duel(1.5F, {0.3F});
  scenario.vehicles[0].owner.reset();
  start(scenario, 0, {}, 4, 22);
  start(scenario, 1, {-30, 0, 0}, 0, 0);
  scenario.obstacles = {{"rail", {.size = {1, 2, 16}, .pose = {{2.1, 1, 8}}}}};
  app::Stage alone(scenario, GetParam());
  alone.finish();
  const float scratch = body_of(alone, 0).max_paint().scratch;
  ASSERT_GT(scratch, 0.02F);
  for (const float time : {0.1F, 0.2F, 0.3F, 0.4F, 0.5F}) {
    scenario.actions = {{time, 0, app::HandOver{0}}};
    app::Match match(scenario, GetParam());
    match.finish();
    EXPECT_GT(body_of(match.server(), 0).max_paint().scratch, 0.7F * scratch) << time;
  }
}

TEST_P(Phantoms, AScrapeOrABumpBeforeAHandOverDoesNotHideTheNextCrash) {
  for (const bool is_bump : {false, true}) {
    for (const std::optional<std::size_t> next : {std::optional<std::size_t>(), {1}, {0}}) {
      SCOPED_TRACE(::testing::Message() << is_bump << ", to " << next.value_or(9));
      app::Scenario scenario = duel(2.2F, {is_bump ? 0.15F : 0.03F});
      start(scenario, 1, {-30, 0, 0}, 0, 0);
      if (is_bump) {
        start(scenario, 0, {}, 0, 8);
        scenario.obstacles = {{"first", {.size = {8, 3, 1}, .pose = {{0, 1.5, 8}}}},
                              {"second", {.size = {8, 3, 1}, .pose = {{30, 1.5, 4}}}}};
        scenario.actions = {{0.95F, 0, app::Launch{.at = WorldPoint(30, 0, 0), .speed = 22}}};
      } else {
        start(scenario, 0, {}, 4, 22);
        scenario.obstacles = {{"rail", {.size = {1, 2, 16}, .pose = {{2.1, 1, 8}}}},
                              {"wall", {.size = {30, 3, 1}, .pose = {{0, 1.5, 22}}}}};
      }
      const float time = is_bump ? 0.8F : 0.7F;
      // Its owner stands for the one that leaves.
      if (next == 0U) scenario.peers[0].leaves = time;
      if (next != 0U) scenario.actions.push_back({time, 0, app::HandOver{next}});
      expect_dents_of_one_world(scenario);
    }
  }
}

TEST_P(Phantoms, EachOwnerHearsTheirCollisionOnce) {
  app::Scenario scenario = duel(1.6F, {0.2F});
  start(scenario, 0, {0, 0, -10}, 0, 10);
  start(scenario, 1, {0, 0, 10}, 180, 10);
  app::Match match(scenario, GetParam());
  match.finish();
  for (std::size_t peer = 0; peer < 2; ++peer) {
    EXPECT_EQ(std::ranges::count(match.peer(peer).lab().sounds(), tags::vehicle_crash,
                                 [](const auto& played) { return played.event.row; }),
              1);
  }
}

/// A game of its own, which moves no copies unless a test does.
class OwnGame : public AtTable {
 protected:
  static void put(Seat& seat, std::size_t car, const Pose& pose, Vec3 velocity = Vec3(0.0F)) {
    seat.lab.arena().launch(seat.lab.cars()[car].rigid_body, pose, velocity);
  }
  static Pose heading_right(double x) {
    return {{x, 0, 0}, app::rotation_from(glm::radians(90.0F))};
  }
  void begin_with_two_owners(float latency) {
    begin({latency});
    hand(0, client(0));
    hand(1, client(1));
  }
};
ON_EVERY_ENGINE(OwnGame);

TEST_P(OwnGame, ATeleportReachesTheOtherPeersWithItsPlaceAndAge) {
  begin_with_two_owners(0.1F);
  put(client(0), 0, heading_right(-40), {9, 0, 0});
  must(client(0).world().mark_teleport(client(0).car(0)));
  must(client(1).world().mark_teleport(client(1).car(0)));  // Only a copy.
  run_for(1);
  EXPECT_EQ(client(0).count(NetworkEvent::Kind::teleported), 0U);
  for (const auto& [seat, way] : {std::pair(&server(), 0.1F), {&client(1), 0.2F}}) {
    ASSERT_EQ(seat->count(NetworkEvent::Kind::teleported), 1U);
    const NetworkEvent& event = seat->events.back();
    EXPECT_EQ(event.body, seat->car(0));
    EXPECT_EQ(event.peer, client(0).id);
    EXPECT_EQ(event.pose.position, WorldPoint(-40, 0, 0));
    EXPECT_LT(glm::distance(event.pose.rotation * Vec3(0, 0, 9), event.linear_velocity), 0.01F);
    EXPECT_NEAR(event.age, way + 1.5F * tick, tick);
  }
  EXPECT_THAT(refusal(server().world().mark_teleport({77})), HasSubstr("there is no body"));
}

TEST_P(OwnGame, AMarkedSpawnReachesEachOtherPeerOnce) {
  for (const std::size_t owner : {0U, 1U}) {
    begin({0.1F});
    for (Seat& seat : seats) seat.lab.add_car("new", sedan(), {{0, 0, 30}});
    if (owner != 0) give(2, seats[owner]);
    must(seats[owner].world().mark_teleport(seats[owner].car(2)));
    run_for(0.6F);
    must(server().world().redefine(server().car(2), sedan().definition));  // Another snapshot.
    run_for(2);
    Seat& late = furnished(NetworkRole::client);
    late.lab.add_car("new", sedan(), {{0, 0, 30}});
    connect(late);
    drain();
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      EXPECT_EQ(seats[seat].count(NetworkEvent::Kind::teleported),
                seat == owner || seat == 3 ? 0U : 1U)
          << "owner " << owner << ", seat " << seat;
    }
    EXPECT_EQ(complaints(), "");
  }
}

TEST_P(OwnGame, ATeleportFromAClientWhoseClockHasSlippedIsNoOlderThanItsWay) {
  begin_with_two_owners(0.1F);
  run_for(3);
  std::unique_ptr<app::Transport> stalled = std::move(client(0).carrier);
  run_for(3);
  client(0).carrier = std::move(stalled);
  put(client(0), 0, heading_right(-40), {9, 0, 0});
  must(client(0).world().mark_teleport(client(0).car(0)));
  run_for(1);
  for (Seat* seat : {&server(), &client(1)}) {
    const auto event =
        std::ranges::find(seat->events, NetworkEvent::Kind::teleported, &NetworkEvent::kind);
    ASSERT_NE(event, seat->events.end());
    EXPECT_LT(event->age, 0.6F);
  }
}

TEST_P(OwnGame, ATeleportHasItsAgeOnAParkedClientAfterTheServerHasStalled) {
  begin_with_two_owners(0.1F);
  run_for(3);
  std::unique_ptr<app::Transport> stalled = std::move(server().carrier);
  run_for(3);
  server().carrier = std::move(stalled);
  put(client(0), 0, heading_right(-40), {9, 0, 0});
  must(client(0).world().mark_teleport(client(0).car(0)));
  run_for(1);
  const auto event =
      std::ranges::find(client(1).events, NetworkEvent::Kind::teleported, &NetworkEvent::kind);
  ASSERT_NE(event, client(1).events.end());
  EXPECT_LT(event->age, 0.6F);
}

TEST_P(OwnGame, GlassAndScrapesThatWaitForARulingOutlastAHandOver) {
  for (const std::size_t reporter : {0U, 1U}) {
    const auto crash = [&](bool changes_hands) {
      begin({0.05F});
      if (reporter != 0) hand(0, seats[reporter]);
      hand(1, client(1));
      std::unique_ptr<app::Transport> stalled = std::move(client(1).carrier);
      put(seats[reporter], 0, heading_right(5), {15, 0, 0});
      run_for(0.8F);
      put(seats[reporter], 0,
          {{0, sedan().size.y, -20}, glm::angleAxis(glm::radians(180.0F), Vec3(0, 0, 1))},
          {0, 0, 10});
      run_for(0.5F);
      put(seats[reporter], 0, {});
      run_for(0.2F);
      if (changes_hands) {
        give(0, seats[1 - reporter]);
        give(1, client(0));
      }
      run_for(0.2F);
      client(1).carrier = std::move(stalled);
      drain();
      EXPECT_TRUE(agree());
      return std::pair(server().lab.glass_events().size(),
                       seats[reporter].world().counters().scrapes);
    };
    const auto usual = crash(false);
    ASSERT_GT(usual.first, 0U);
    ASSERT_GT(usual.second, 0U);
    EXPECT_EQ(crash(true), usual) << reporter;
  }
}

TEST_P(OwnGame, ACopyThatIsSmoothedToItsNewPlaceHitsNothingOnTheWay) {
  begin_with_two_owners(0.0F);
  put(client(0), 0, heading_right(30));
  must(client(0).world().mark_teleport(client(0).car(0)));
  run_for(0.1F);
  put(client(1), 0, heading_right(0), {40, 0, 0});
  run_for(0.6F);
  const RigidBodyState parked = client(1).lab.state(client(1).lab.cars()[1].rigid_body);
  EXPECT_GT(client(1).lab.state(client(1).lab.cars()[0].rigid_body).pose.position.x, 15);
  EXPECT_NEAR(parked.pose.position.x, 10, 0.02);
  EXPECT_FALSE(client(1).body(1).is_dented());
}

TEST_P(OwnGame, HittingACopyWhoseOwnerIsElsewhereIsRefusedWithAllThatFollows) {
  for (const float latency : {0.0F, 0.25F}) {
    begin_with_two_owners(latency);
    const std::uint64_t whole = server().body().hash();
    put(client(1), 1, {{10, 0, 7}});
    run_for(0.3F);
    put(client(0), 0, heading_right(5), {22, 0, 0});
    run_for(0.2F);
    if (latency > 0.0F) {
      EXPECT_TRUE(client(0).body().is_dented()) << "it shows at once";
    }
    run_for(2);
    drain();
    EXPECT_GT(refused(Refusal::contradicted), 0U);
    EXPECT_EQ(client(0).network().counters().refused(Refusal::contradicted), 1U);
    EXPECT_EQ(client(1).count(NetworkEvent::Kind::shoved), 0U);
    for (Seat& seat : seats) {
      EXPECT_EQ(seat.body(0).hash(), whole);
      EXPECT_EQ(seat.body(1).hash(), whole);
      EXPECT_EQ(
          seat.lab.dents().size() + seat.lab.part_events().size() + seat.lab.glass_events().size(),
          0U);
    }
    EXPECT_TRUE(agree());
  }
}

TEST_P(OwnGame, ACopyThatIsInterpolatedAndSoLagsStillCounts) {
  begin_with_two_owners(0.05F);
  // The copy is 5 m behind the true car, which is a quarter of a second.
  put(client(1), 1, heading_right(15), {20, 0, 0});
  for (Seat* seat : {&server(), &client(0)}) {
    put(*seat, 1, heading_right(10), {20, 0, 0});
    put(*seat, 0, heading_right(0), {28, 0, 0});
  }
  run_for(2);
  EXPECT_EQ(refused(Refusal::contradicted), 0U);
  EXPECT_TRUE(server().body(0).is_dented());
  EXPECT_TRUE(server().body(1).is_dented());
}

TEST_P(OwnGame, ACollisionStandsIfTheOtherOwnerNeverRules) {
  begin_with_two_owners(0.05F);
  const std::unique_ptr<app::Transport> stalled = std::move(client(1).carrier);
  put(client(0), 0, heading_right(5), {15, 0, 0});
  run_for(2);
  EXPECT_TRUE(server().lab.dents().empty());
  run_for(2);
  EXPECT_GE(server().lab.dents().size(), 2U);
  EXPECT_FALSE(server().lab.glass_events().empty());
}

TEST_P(OwnGame, PartsAndGlassGoWithADentThatIsRefusedButADoorThatIsOpenedStays) {
  begin_with_two_owners(0.1F);
  must(server().world().set_damage_scale(server().car(), 0.01F));
  must(client().world().hit(client().car(), side_hit(14)));
  const std::size_t door = part_called("door_front_right");
  must(client().world().open(client().car(), door));
  step();
  ASSERT_FALSE(client().lab.glass_events().empty());
  drain();
  EXPECT_EQ(refused(Refusal::too_deep), 1U);
  EXPECT_TRUE(server().lab.glass_events().empty());
  for (std::size_t part = 0; part < sedan().parts.size(); ++part)
    EXPECT_EQ(server().body().part(part), part == door ? PartState::swinging : PartState::latched);
  EXPECT_TRUE(agree());
}

}  // namespace
}  // namespace crumple::testing
