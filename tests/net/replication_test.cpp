#include "crumple/saves.h"
#include "net/table.h"

namespace crumple::testing {
namespace {

class Replication : public AtTable {};
ON_EVERY_ENGINE(Replication);

TEST_P(Replication, AnOwnersHitShowsAtOnceAndReachesEveryPeerWithOneEvent) {
  begin();
  hand(0, client());
  must(client().world().hit(client().car(), front_hit(3)));
  const Vec3 predicted = client().body().displacement_at({0, 0.5F, 2.25F});
  EXPECT_TRUE(client().body().is_dented());
  EXPECT_FALSE(server().body().is_dented());
  drain();
  EXPECT_TRUE(agree());
  EXPECT_EQ(server().body().displacement_at({0, 0.5F, 2.25F}), predicted);
  EXPECT_EQ(client().network().counters().replays, 1U) << "for the hand-over alone";
  for (Seat& seat : seats) EXPECT_EQ(seat.lab.dents().size(), 1U);
}

TEST_P(Replication, AClientDamagesOnlyItsOwnBodiesAndLeavesTheRestToTheAuthority) {
  begin();
  hand(0, client());
  World& world = client().world();
  EXPECT_THAT(refusal(world.hit(client().car(1), front_hit(9))),
              HasSubstr("belongs to another peer"));
  EXPECT_THAT(refusal(world.open(client().car(1), 0)), HasSubstr("belongs to another peer"));
  const BodyId own = client().car();
  for (const std::string& refused :
       {refusal(world.crush(own, {{0, 1, 0}, {0, -1, 0}})), refusal(world.wash(own)),
        refusal(world.fill(own, DirtChannel::mud, 1)), refusal(world.set_damage_scale(own, 0)),
        refusal(world.redefine(own, sedan().definition)), refusal(world.load(must(world.save()))),
        refusal(world.load(own, must(world.save(own)))),
        refusal(world.copy_from(own, client().body(1))),
        refusal(client().network().set_owner(own, {})), refusal(client().network().add_peer({9}))})
    EXPECT_THAT(refused, HasSubstr("only the authority"));
  must(world.radial_hit({5, 0.6, 0}, 20, 12));
  EXPECT_TRUE(client().body(0).is_dented());
  EXPECT_FALSE(client().body(1).is_dented());
  EXPECT_THAT(refusal(server().network().join()), HasSubstr("role is client"));
  EXPECT_THAT(refusal(server().network().set_owner(server().car(), {77})),
              HasSubstr("has not joined"));
}

TEST_P(Replication, APredictionThatIsReorderedConvergesOnTheAuthoritysOrder) {
  begin();
  hand(0, client());
  const Hit first = pole_hit(3, {0.3F, 0.5F, 2.25F});
  const Hit second = front_hit(3);
  must(server().world().hit(server().car(), first));
  must(client().world().hit(client().car(), second));
  run_for(0.15F);
  const std::uint64_t replayed = client().body().hash();
  drain();
  EXPECT_TRUE(agree());
  EXPECT_EQ(replayed, server().body().hash()) << "its own is put on top before any answer";

  Body swapped(sedan().definition);
  must(swapped.apply(swapped.stamp(must(Body(sedan().definition).decide(second)))));
  must(swapped.apply(swapped.stamp(must(Body(sedan().definition).decide(first)))));
  EXPECT_NE(swapped.hash(), server().body().hash()) << "the order matters";
}

TEST_P(Replication, APredictionThatIsRefusedIsTakenBack) {
  begin();
  hand(0, client());
  must(server().world().set_damage_scale(server().car(), 0));
  must(client().world().hit(client().car(), front_hit(16)));
  run_for(tick);
  EXPECT_TRUE(client().body().is_dented());
  drain();
  EXPECT_EQ(refused(Refusal::too_deep), 1U);
  EXPECT_FALSE(client().body().is_dented());
  EXPECT_EQ(client().body().damage_scale(), 0.0F);
  EXPECT_TRUE(agree());
}

TEST_P(Replication, AClientClampsItsReportsToTheSpeedLimit) {
  begin();
  hand(0, client());
  must(client().world().hit(client().car(), front_hit(90)));
  must(client().world().scrape(client().car(),
                               {.point = {0.88F, 0.6F, 0}, .slide = {0, 0, 90}, .seconds = 0.1F}));
  run_for(4);
  drain();
  EXPECT_EQ(complaints(), "");
  ASSERT_FALSE(server().lab.dents().empty());
  EXPECT_EQ(server().lab.dents()[0].delta_v, 40.0F);
  EXPECT_GT(server().body().max_paint().scratch, 0.0F);
  EXPECT_TRUE(agree());
}

TEST_P(Replication, ARepairStartsAnEpochAndVoidsWhatIsOnItsWay) {
  begin();
  hand(0, client());
  const std::uint32_t epoch = server().body().epoch();
  must(client().world().hit(client().car(), front_hit(3)));
  must(server().world().repair(server().car()));
  drain();
  EXPECT_GE(refused(Refusal::stale), 1U);
  EXPECT_FALSE(client().body().is_dented());
  EXPECT_EQ(client().body().epoch(), epoch + 1);

  must(client().world().hit(client().car(), front_hit(3)));
  must(client().world().repair(client().car()));
  must(client().world().hit(client().car(), side_hit(3)));
  drain();
  EXPECT_EQ(depth_at(server().body(), {0, 0.5F, 2.25F}), 0.0F);
  EXPECT_TRUE(server().body().is_dented());
  EXPECT_TRUE(agree());
}

TEST_P(Replication, OneDeniedRepairOfManyAsksForOneSnapshotAtMost) {
  for (const float share : {0.01F, 1.0F}) {
    begin();
    hand(0, client());
    must(client().world().hit(client().car(), front_hit(9)));
    drain();
    const std::uint64_t before = client().network().counters().snapshots;
    must(server().world().repair(server().car()));
    must(server().world().hit(server().car(), front_hit(9)));
    for (int steps = 0; steps < 60; ++steps) {
      must(client().world().hit(client().car(), side_hit(3)));
      must(client().world().repair(client().car(), {share, {0.9F, 0.6F, 0.2F}, 0.5F}));
      step();
    }
    drain();
    EXPECT_LE(client().network().counters().snapshots - before, share == 1 ? 2U : 0U);
    EXPECT_TRUE(agree());
  }
}

// Fault 16.
TEST_P(Replication, DentsOutlastAHandOverWithMessagesInFlight) {
  begin(poor_link);
  hand(0, client(0));
  const std::uint32_t epoch = server().body().epoch();
  must(client(0).world().hit(client(0).car(), front_hit(3)));
  give(0, client(1));
  EXPECT_EQ(server().body().epoch(), epoch + 1);
  while (!client(1).network().is_local(client(1).car())) step();
  must(client(1).world().hit(client(1).car(), side_hit(3)));
  drain();
  EXPECT_TRUE(agree());
  EXPECT_GT(depth_at(server().body(), {0, 0.5F, 2.25F}), 0.02F);
  EXPECT_GT(depth_at(server().body(), {0.88F, 0.6F, 0.2F}, {-1, 0, 0}), 0.02F);
  EXPECT_FALSE(client(0).network().is_local(client(0).car()));
  EXPECT_EQ(client(0).network().owner(client(0).car()), client(1).id);
}

TEST_P(Replication, APeerThatLeavesMidCrashGivesItsCarBackWithTheDentSoFar) {
  furnish = [](Seat& seat) {
    seat.lab.add_obstacle("wall", {.size = {8, 3, 2}, .pose = {{0, 1.5, 4}}});
  };
  begin();
  hand(0, client());
  client().lab.arena().launch(client().lab.cars()[0].rigid_body, {}, {0, 0, 8});
  while (!client().body().is_dented()) step();
  client().carrier.reset();
  run_for(4);
  drain();
  EXPECT_TRUE(server().network().is_local(server().car()));
  EXPECT_TRUE(client(1).body().is_dented());
  EXPECT_TRUE(agree());

  client().network().leave();
  EXPECT_FALSE(client().body().is_dented()) << "it was never confirmed";
  EXPECT_TRUE(client().world().hit(client().car(1), front_hit(3)));
}

// Fault 18.
TEST_P(Replication, ADoorThatIsTornOffUnderLossIsOffEverywhere) {
  begin(poor_link, 3);
  hand(0, client());
  const std::size_t door = part_called("door_front_left");
  must(client().world().hit(client().car(), side_hit(5)));
  must(client().world().detach(client().car(), door));
  run_for(5);
  drain();
  for (Seat& seat : seats) {
    ASSERT_EQ(seat.body().part(door), PartState::off);
    EXPECT_TRUE(seat.body().lost_part(door)->is_dented());
  }
  EXPECT_TRUE(agree());
}

// Fault 19.
TEST_P(Replication, JoiningAfterAThousandHitsGivesTheStateAndNoHistory) {
  furnish = [](Seat& seat) { plant(seat, thin_fence(), 1, {0, 0, 20}, 4); };
  begin(steady_link, 0);
  Dice dice(5);
  for (int hit = 0; hit < 1000; ++hit)
    must(server().world().hit(server().car(), random_hit(server().body(), dice)));
  run_for(8);
  must(server().world().scenery().shatter(2));
  ASSERT_GT(server().lab.part_events().size(), 0U);
  Seat& late = join();
  // It has a parked car's engine to itself until the snapshot comes, and then only what that says.
  while (late.network().state() != JoinState::joined) step();
  late.lab.collect();
  EXPECT_TRUE(agree());
  EXPECT_EQ(late.world().scenery().state(2), SceneryState::broken);
  EXPECT_EQ(late.happenings(), 0U);
  EXPECT_LT(late.network().counters().bytes_received, 14000U);
}

// Fault 20.
TEST_P(Replication, ACarThatStreamsBackInHasItsDoorsAsTheyWere) {
  begin();
  const std::size_t ajar = part_called("door_front_left");
  const std::size_t gone = part_called("door_front_right");
  must(server().network().set_relevant(client(0).id, server().car(), false));
  const RigidBodyId rigid_body = client(1).lab.cars()[0].rigid_body;
  must(server().world().open(server().car(), ajar));
  must(server().world().detach(server().car(), gone));
  const std::uint64_t before = client(0).network().counters().bytes_received;
  run_for(0.5F);
  EXPECT_EQ(client(0).body().part(gone), PartState::latched);
  EXPECT_EQ(client(0).network().counters().bytes_received, before);
  run_for(4);

  must(server().network().set_relevant(client(0).id, server().car(), true));
  World& streaming = client(1).world();
  streaming.remove_body(client(1).car());
  const BodyId again = must(streaming.add_body(
      {.rigid_body = rigid_body, .definition = sedan().definition, .stable_id = 1}));
  run_for(0.5F);
  for (const Body* body : {&client(0).body(), streaming.body(again)}) {
    EXPECT_EQ(body->part(ajar), PartState::swinging);
    EXPECT_EQ(body->part(gone), PartState::off);
  }
  EXPECT_EQ(client(0).lab.part_events().size(), 0U);
  EXPECT_EQ(client(0).hash(), server().hash());
  EXPECT_EQ(client(1).hash(), server().hash());
}

// Fault 23.
TEST_P(Replication, TheSameMessagesAHundredTimesChangeNothingAfterTheFirst) {
  begin(steady_link, 0);
  must(server().world().hit(server().car(1), side_hit(6)));
  std::vector<std::pair<PeerId, Bytes>> heard;
  link->on_message = [&](PeerId from, const Message& message) {
    heard.emplace_back(from, message.bytes);
  };
  join();
  drain();
  hand(0, client());
  must(client().world().hit(client().car(), front_hit(3)));
  must(server().world().crush(server().car(), {{0, 1.3F, 0}, {0, -1, 0}}));
  run_for(4);
  drain();
  link->on_message = {};
  const std::uint64_t hash = server().hash();
  const std::uint64_t revision = client().body().revision();
  for (int round = 0; round < 100; ++round) {
    for (const auto& [from, bytes] : heard)
      (from ? server() : client()).network().receive(from, bytes);
  }
  drain();
  EXPECT_EQ(server().hash(), hash);
  EXPECT_EQ(client().body().revision(), revision);
  EXPECT_EQ(complaints(), "");
  EXPECT_TRUE(agree());
}

TEST_P(Replication, AHashCheckHealsBodiesAndSceneryThatHaveGoneAstray) {
  furnish = [](Seat& seat) { plant(seat, thin_fence(), 1, {0, 0, 20}, 4); };
  begin();
  hand(0, client());
  must(server().world().scenery().shatter(1));
  drain();
  for (std::size_t car = 0; car < 2; ++car) {
    const Body& body = client().body(car);
    must(client().world().apply(body.stamp(must(body.decide(front_hit(3))))));
  }
  must(client().world().scenery().apply({3, 0, SceneryState::broken}));
  ASSERT_NE(client().hash(), server().hash());
  run_for(5);
  EXPECT_TRUE(agree(2)) << "its own car is mended from its confirmed copy";
  EXPECT_EQ(client().world().scenery().state(3), SceneryState::standing);
  EXPECT_EQ(client().world().scenery().state(1), SceneryState::broken);
  EXPECT_EQ(client().count(NetworkEvent::Kind::healed), 2U);
}

TEST_P(Replication, AnUnchangingWorldSendsOnlyHashChecks) {
  cars = 1;
  begin(steady_link, 1);
  hand(0, client());
  must(server().world().fill(server().car(), DirtChannel::mud, 0.5F));
  must(client().world().hit(client().car(), front_hit(16)));
  run_for(6);
  std::vector<std::size_t> sizes;
  link->on_message = [&](PeerId from, const Message& message) {
    sizes.push_back(from ? 0 : message.bytes.size());
  };
  run_for(20.5F);
  EXPECT_THAT(sizes, ::testing::AllOf(
                         ::testing::SizeIs(10),
                         ::testing::Each(::testing::AllOf(::testing::Gt(0U), ::testing::Le(32U)))));
}

TEST_P(Replication, WashesReachTheOwnerAndAreNotUndoneByItsDirt) {
  begin(poor_link);
  hand(0, client());
  const std::array wheels{WheelContact{0, true, {0.8, 0, 1.3}, 0.3F, 14, 0, material_named("mud")}};
  must(client().world().set_wheel_contacts(client().car(), wheels));
  run_for(5);
  EXPECT_GT(client(1).body().mean_dirt().mud, 0.002F);
  must(client().world().set_wheel_contacts(client().car(), {}));
  run_for(0.2F);
  client().network().flush();
  step();
  must(server().world().wash(server().car()));
  must(server().world().fill(server().car(), DirtChannel::snow, 0.4F));
  drain();
  for (Seat& seat : seats) {
    EXPECT_EQ(seat.body().mean_dirt().mud, 0.0F);
    EXPECT_NEAR(seat.body().mean_dirt().snow, 0.4F, 0.003F);
  }
  EXPECT_TRUE(agree());
}

TEST_P(Replication, AnImpactIsRelayedToTheOthersAndNeverBack) {
  role = NetworkRole::authority;
  furnish = [](Seat& seat) {
    seat.lab.add_obstacle("wall", {.size = {8, 3, 2}, .pose = {{0, 1.5, 4}}});
  };
  begin();
  hand(0, client());
  int sent = 0;
  link->on_message = [&](PeerId from, const Message& message) {
    sent += !message.is_reliable && from ? 1 : 0;
    EXPECT_TRUE(message.is_reliable || message.peer != client().id);
  };
  // The others' copies of the car hit the wall too, and must not sound a second time.
  for (Seat& seat : seats) seat.lab.arena().launch(seat.lab.cars()[0].rigid_body, {}, {0, 0, 3});
  run_for(1.5F);
  EXPECT_GE(sent, 1);
  const auto crashes = [](Seat& seat) {
    return std::ranges::count(seat.lab.sounds(), tags::vehicle_crash,
                              [](const auto& played) { return played.event.row; });
  };
  EXPECT_EQ(crashes(client()), 1);
  for (Seat* other : {&server(), &client(1)}) {
    ASSERT_EQ(crashes(*other), 1);
    EXPECT_EQ(other->lab.sounds()[0].source, "car0");
    EXPECT_NEAR(other->lab.sounds()[0].event.impact.intensity,
                client().lab.sounds()[0].event.impact.intensity, 0.005F);
    EXPECT_EQ(other->lab.dents().size(), 1U);
  }
}

TEST_P(Replication, TheServerMayOwnEveryCarAndAResimulatedStepMakesNothing) {
  furnish = [](Seat& seat) {
    seat.lab.add_obstacle("wall", {.size = {8, 3, 2}, .pose = {{0, 1.5, 4}}});
  };
  begin(steady_link, 1);
  const auto launch = [](Seat& seat) {
    seat.lab.arena().launch(seat.lab.cars()[0].rigid_body, {}, {0, 0, 6});
  };
  launch(server());
  for (int again = 0; again < 20; ++again) {
    server().world().before_step(tick, StepKind::resimulation);
    server().lab.arena().step(tick);
    server().world().after_step();
    const Events events = server().world().events();
    EXPECT_EQ(events.commands.size() + events.dents.size() + events.feedback.relays.size(), 0U);
  }
  EXPECT_LT(server().lab.state(server().lab.cars()[0].rigid_body).pose.position.z, 0.9)
      << "the wall stopped it";
  EXPECT_FALSE(server().body().is_dented());

  launch(client());
  run_for(1);
  EXPECT_FALSE(client().body().is_dented()) << "a client that only predicts the movement";
  launch(server());
  run_for(4);
  drain();
  EXPECT_TRUE(client().body().is_dented());
  EXPECT_TRUE(agree());
}

TEST_P(Replication, TheAuthoritysDefinitionsAndLoadsReachItsClientsAndThoseWhoJoinLater) {
  furnish = [](Seat& seat) { plant(seat, thin_fence(), 1, {0, 0, 20}, 4); };
  begin(steady_link, 1);
  hand(0, client());
  must(server().world().scenery().shatter(1));
  const Bytes saved = must(server().world().save());
  must(client().world().hit(client().car(), front_hit(3)));
  must(server().world().scenery().shatter(2));
  must(server().world().scenery().respawn(1));
  drain();
  must(server().world().redefine(server().car(), retuned(sedan().definition, [](Profile& profile) {
                                   profile.resolution = {24, 8, 8};
                                 })));
  must(server().world().scenery().tune({1}, PropProfile{.break_energy = 77}));
  EXPECT_THAT(refusal(client().world().scenery().tune({1}, PropProfile{})),
              HasSubstr("only the authority"));
  join();
  drain();
  for (Seat& seat : seats) {
    EXPECT_EQ(seat.body().definition().node_counts().z, 24);
    EXPECT_TRUE(seat.body().is_dented());
    EXPECT_EQ(seat.world().scenery().prop({1})->profile.break_energy, 77.0F);
  }
  EXPECT_TRUE(agree());

  must(server().world().load(saved));
  drain();
  EXPECT_FALSE(client().body().is_dented());
  EXPECT_EQ(client().world().scenery().state(1), SceneryState::broken);
  EXPECT_EQ(client().world().scenery().state(2), SceneryState::standing);
  EXPECT_TRUE(agree());
}

TEST_P(Replication, AKinematicCarDentsAndIsDentedByItsTrueMassAndVelocity) {
  const auto depths = [&](bool is_kinematic) {
    app::Lab lab(GetParam());
    const Car own = lab.add_car("own", sedan());
    const Car remote =
        lab.add_car("remote", sedan(), {{0, 0, 5}, app::rotation_from(glm::radians(180.0F))});
    lab.arena().launch(own.rigid_body, {}, {0, 0, is_kinematic ? 2 : 7});
    if (is_kinematic) {
      lab.arena().make_kinematic(remote.rigid_body);
      must(lab.world().set_true_motion(remote.id, TrueMotion{sedan().mass, {0, 0, -5}}));
    }
    for (int step = 0; step < 40; ++step) lab.step(1.0F / 60);
    return std::pair(lab.body(own).max_displacement(), lab.body(remote).max_displacement());
  };
  const auto [own, remote] = depths(false);
  const auto [own_here, remote_here] = depths(true);
  EXPECT_GT(own, 0.05F);
  EXPECT_NEAR(own_here, own, 0.2F * own);
  EXPECT_NEAR(remote_here, remote, 0.2F * remote);
}

TEST_P(Replication, TheAuthorityMayShutTheDoorOfAClientsCar) {
  begin();
  hand(0, client());
  const std::size_t door = part_called("door_front_left");
  must(client().world().open(client().car(), door));
  run_for(1.5F);
  ASSERT_EQ(server().body().part(door), PartState::swinging);
  must(server().world().close(server().car(), door));
  run_for(2);
  drain();
  EXPECT_EQ(client().body().part(door), PartState::latched);
  EXPECT_TRUE(agree());
}

TEST_P(Replication, AHandOverDoesNotReviveACrashThatARepairHasJustEnded) {
  furnish = [](Seat& seat) {
    seat.lab.add_obstacle("wall", {.size = {8, 3, 2}, .pose = {{0, 1.5, 3.6}}});
  };
  begin();
  for (int hit = 0; hit < 3; ++hit) must(server().world().hit(server().car(), side_hit(4)));
  server().lab.arena().launch(server().lab.cars()[0].rigid_body, {}, {0, 0, 14});
  const std::uint64_t before = server().body().revision();
  for (int steps = 0; steps < 9 && server().body().revision() == before; ++steps) step();
  ASSERT_NE(server().body().revision(), before);
  must(server().world().repair(server().car()));
  give(0, client());
  ::testing::internal::CaptureStderr();
  drain();
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  EXPECT_TRUE(agree());
}

}  // namespace
}  // namespace crumple::testing
