#include "net/match.h"

#include "net/table.h"
#include "support/files.h"
#include "support/stages.h"

namespace crumple::testing {
namespace {

class Peers : public ::testing::TestWithParam<std::string> {
 protected:
  app::Scenario scenario_of(const std::string& text) const {
    return app::read_scenario({scratch.write("peers.toml", text)});
  }
  void play(const app::Scenario& scenario) {
    match = std::make_unique<app::Match>(scenario, GetParam());
    match->finish();
    report = match->report();
    for (const auto& peer : report["peers"].items()) {
      if (peer.value()["connected"] == false) continue;
      EXPECT_EQ(peer.value()["state_hash"], report["state_hash"]) << peer.key();
      EXPECT_EQ(report["network"]["peers"][peer.key()]["heals"], 0) << peer.key();
    }
    EXPECT_EQ(report["network"]["refusals"], 0) << report["network"].dump();
  }
  static double deepest_crush(const app::Json& body) {
    double deepest = 0;
    for (const app::Json& side : body["crush"])
      deepest = std::max(deepest, side["max"].get<double>());
    return deepest;
  }
  static int dents_between(const app::Json& view, const std::string& dented,
                           const std::string& other) {
    return static_cast<int>(std::ranges::count_if(view["events"], [&](const app::Json& event) {
      return event["type"] == "dent" && event["source"] == dented && event["other"] == other;
    }));
  }

  Scratch scratch;
  std::unique_ptr<app::Match> match;
  app::Json report;
};
ON_EVERY_ENGINE(Peers);

TEST_P(Peers, TwoOwnersInASideImpactEachDentOnceAsDeeplyAsInOneWorld) {
  for (const float crossing_speed : {0.0F, 8.0F}) {
    SCOPED_TRACE(crossing_speed);
    app::Scenario scenario = shipped("two_players");
    scenario.scenery.clear();
    scenario.vehicles[1].speed = crossing_speed;
    scenario.vehicles[1].pose.position.x = -1.25 * crossing_speed;
    app::Stage alone(scenario, GetParam());
    alone.finish();
    const app::Json one_world = app::lab_report(alone.lab());
    play(scenario);
    for (const auto& [car, other] : {std::pair("rammer", "victim"), {"victim", "rammer"}}) {
      const double depth = deepest_crush(one_world["bodies"][car]);
      EXPECT_GT(depth, 0.08);
      EXPECT_NEAR(deepest_crush(report["bodies"][car]), depth, 0.2 * depth) << car;
      for (const app::Json* view : {&report, &report["peers"]["first"], &report["peers"]["second"]})
        EXPECT_EQ(dents_between(*view, car, other), dents_between(one_world, car, other)) << car;
      if (crossing_speed == 0.0F) {
        EXPECT_EQ(dents_between(report, car, other), 1);
      }
    }
    EXPECT_EQ(dents_between(report["peers"]["late"], "victim", "rammer"), 0);
  }
}

class Victim : public AtTable {};
ON_EVERY_ENGINE(Victim);

TEST_P(Victim, GetsTheDentAndTheImpulseOfACollisionThatOnlyTheOtherOwnerSaw) {
  begin({0.15F});
  hand(0, client(0));
  hand(1, client(1));
  Seat& rammer = client(0);
  Seat& victim = client(1);
  rammer.lab.arena().launch(rammer.lab.cars()[0].rigid_body,
                            {{6.5, 0, 0}, app::rotation_from(glm::radians(90.0F))}, {10, 0, 0});
  rammer.lab.arena().drive(rammer.lab.cars()[0].rigid_body, {.brake = 1});
  run_for(2);
  Vec3 impulse(0);
  for (const NetworkEvent& event : victim.events) impulse += event.impulse;
  EXPECT_NEAR(impulse.x, 5 * sedan().mass, sedan().mass);
  EXPECT_GT(victim.lab.state(victim.lab.cars()[1].rigid_body).pose.position.x, 10.5);
  EXPECT_EQ(rammer.count(NetworkEvent::Kind::shoved), 0U);
  EXPECT_EQ(std::ranges::count(victim.lab.dents(), victim.car(1),
                               [](const DentEvent& dent) { return dent.dented.body; }),
            1);
  run_for(3);
  drain();
  EXPECT_TRUE(agree());
}

// Fault 17.
TEST_P(Peers, AFallenBumperLiesInOnePlaceForAllWhileItsCarDrivesTwoKilometres) {
  play(scenario_of(R"(
duration = "53 s"
step_rate = 30
link = {latency = "100 ms", jitter = "30 ms", loss = 0.1}
peer = [{name = "driver"}, {name = "watcher"}, {name = "late", joins = "50 s"}]
vehicle = [{name = "car", owner = "driver", speed = 10}]
action = [{time = 1, do = "detach", part = "bumper_rear"}, {time = 1, do = "cruise", speed = 45}]
)"));
  const auto bumper = [](app::Stage& stage) {
    const app::Lab& lab = stage.lab();
    const PartStatus part = must(lab.world().part(lab.cars()[0].id, part_called("bumper_rear")));
    EXPECT_LT(glm::distance(lab.state(part.rigid_body).centre_of_mass,
                            part.pose.to_world({0, 0.5F, -2.1F})),
              0.5);
    return lab.state(part.rigid_body).centre_of_mass;
  };
  EXPECT_GT(report["bodies"]["car"]["position"][2], 2000);
  EXPECT_LT(bumper(match->server()).z, 40);
  for (std::size_t peer = 0; peer < 3; ++peer)
    EXPECT_LT(glm::distance(bumper(match->peer(peer)), bumper(match->server())), 0.02) << peer;
}

// Fault 22.
TEST_P(Peers, MudUnderADedicatedServerReachesOneWhoJoinsAndAWashReachesAll) {
  app::Scenario scenario = scenario_of(R"(
duration = "6 s"
link = {latency = "100 ms", loss = 0.2}
peer = [{name = "driver"}, {name = "late", joins = "4 s"}]
ground = [{surface = "mud", at = [0, 0, 50], size = [40, 200]}]
vehicle = [{name = "car", owner = "driver", speed = 12}, {name = "npc", at = [8, 0, 0], speed = 12}]
action = [{do = "cruise", target = "car", speed = 12}, {do = "cruise", target = "npc", speed = 12}]
)");
  play(scenario);
  for (const char* car : {"car", "npc"}) {
    EXPECT_GT(report["bodies"][car]["dirt"]["mud"], 0.02) << car;
    for (const auto& peer : report["peers"])
      EXPECT_EQ(peer["bodies"][car]["dirt"], report["bodies"][car]["dirt"]);
  }
  EXPECT_EQ(match->server().lab().wheel_events().size() + match->server().lab().sounds().size(),
            0U);
  scenario.actions.push_back({6.0F, 0, Wash{}});
  play(scenario);
  for (const auto& peer : report["peers"]) EXPECT_EQ(peer["bodies"]["car"]["dirt"]["mud"], 0.0);
}

TEST_P(Peers, ARemoteCarFollowsItsOwnersSmoothly) {
  app::Match game(scenario_of(R"(
duration = "8 s"
link = {latency = "50 ms", jitter = "20 ms", loss = 0.1}
peer = [{name = "driver"}, {name = "watcher"}]
vehicle = [{name = "car", owner = "driver"}]
action = [{do = "drive", throttle = 1}, {time = 3, do = "drive", throttle = 0.5, steer = 0.6}, {time = 6, do = "drive", brake = 1}]
)"),
                  GetParam());
  const auto place = [&](std::size_t peer) {
    return game.peer(peer).lab().state(game.peer(peer).lab().cars()[0].rigid_body).centre_of_mass;
  };
  std::array<WorldPoint, 2> earlier{place(1), place(1)};
  while (!game.is_over()) {
    game.step();
    // With no allowance for the way here, it would be 0.12 s behind.
    ASSERT_LT(glm::distance(place(0), place(1)),
              0.3 + 0.02 * game.peer(0).lab().speed(game.peer(0).lab().player()));
    ASSERT_LT(glm::length(place(1) - 2.0 * earlier[1] + earlier[0]) * 3600, 60.0) << "m/s²";
    earlier = {earlier[1], place(1)};
  }
  EXPECT_GT(glm::length(place(1)), 30.0);
}

TEST_P(Peers, ActionsRunOnTheOwnerOrTheAuthorityThroughHandOversAndDepartures) {
  play(scenario_of(R"(
duration = "5 s"
link = {latency = "200 ms", jitter = "50 ms", loss = 0.2}
peer = [{name = "a", leaves = "4 s"}, {name = "b"}]
vehicle = [{name = "car", owner = "a"}, {name = "spare", at = [9, 0, 0], owner = "a"}]
prop = [{name = "fence", definition = "picket_fence", at = [0, 0, 30], count = 3}]
action = [
  {time = 0, do = "hit", target = "car", at = [0, 0.5, 2.25], direction = [0, 0, -1], speed = 3},
  {time = 0.1, do = "hand_over", target = "car", owner = "b"},
  {time = 0.1, do = "hit", target = "car", at = [0, 0.5, -2.25], direction = [0, 0, 1], speed = 3},
  {time = 1, do = "crush", target = "car", at = [0, 1.3, 0], direction = [0, -1, 0]},
  {time = 2, do = "shatter", target = "fence"}]
)"));
  for (const char* side : {"front", "rear", "roof"})
    EXPECT_GT(report["peers"]["b"]["bodies"]["car"]["crush"][side]["max"], 0.0) << side;
  EXPECT_EQ(report["peers"]["b"]["props"]["fence"]["broken"], 3);
  EXPECT_EQ(report["bodies"]["car"]["owner"], "b");
  EXPECT_EQ(report["bodies"]["spare"]["owner"], "server");
  EXPECT_GT(report["network"]["bytes"], 300);
}

TEST(PeersInRun, TheSameSeedGivesTheSameReportAndBadTablesAreNamed) {
  const Scratch scratch;
  const auto json = [&] {
    return run_crumple({"run", "two_players", "--no-media", "--json", "--out", scratch / "out"})
        .out;
  };
  const std::string first = json();
  EXPECT_THAT(first, HasSubstr("\"peers\""));
  EXPECT_EQ(json(), first);

  const Outcome bad = run_crumple({"run", scratch.write("bad.toml", R"(
peer = [{name = "a"}, {name = "A"}, {name = "c", joins = 2, leaves = 1}]
link = {loss = 20}
vehicle = [{owner = "nobody"}]
)")});
  EXPECT_EQ(bad.status, 2);
  for (const char* part : {"peer.name", "peer.leaves", "link.loss", "vehicle.owner"})
    EXPECT_THAT(bad.errors, HasSubstr(part));
}

TEST(SavesInRun, AScenarioSavesAndAnotherLoadsAndNoOtherFileIsOverwritten) {
  const Scratch scratch;
  const auto run_with = [&](const std::string& actions, const std::string& setting = "seed = 1") {
    const std::string text = setting +
                             "\nduration = 4\nvehicle = [{name = 'car'}]\nprop = [{name = 'fence', "
                             "definition = 'picket_fence', at = [0, 0, 9]}]\naction = [" +
                             actions + "]";
    return run_crumple(
        {"run", scratch.write("s.toml", text), "--no-media", "--json", "--out", scratch / "out"});
  };
  const app::Json saved = app::Json::parse(
      run_with(
          R"({do = "hit", at = [0, 0.5, 2.25], direction = [0, 0, -1], speed = 15, face = "wall"},
{do = "fill", channel = "mud", amount = 0.3}, {do = "shatter"}, {time = 4, do = "save", file = "world.save"},
{time = 4, do = "save", file = "car.save", target = "car"})")
          .out);
  const app::Json loaded =
      app::Json::parse(run_with("{time = 4, do = 'load', file = 'world.save'}").out);
  EXPECT_EQ(loaded["state_hash"], saved["state_hash"]);
  EXPECT_EQ(loaded["props"], saved["props"]);
  EXPECT_EQ(loaded["events"], app::Json::array());
  const app::Json finer =
      app::Json::parse(run_with("{do = 'load', file = 'car.save', target = 'car'}",
                                "set.profile.resolution = [32, 8, 8]")
                           .out);
  EXPECT_NEAR(finer["bodies"]["car"]["crush"]["front"]["max"],
              saved["bodies"]["car"]["crush"]["front"]["max"], 0.03);
  EXPECT_THAT(run_crumple({"check", scratch / "world.save"}).out,
              HasSubstr("a save of a world with 1 bodies and 1 changes"));

  for (const auto& [action, words] :
       {std::pair("{do = 'load', file = 'none.save'}", "there is no such file"),
        {"{do = 'load', file = 'car.save'}", "it is the save of one body"},
        {"{do = 'load', file = 's.toml'}", "not a Crumple save"},
        {"{do = 'save', file = 's.toml'}", "is not a save, and is left alone"},
        {"{do = 'hand_over', owner = 'a'}", "there is no [[peer]]"}}) {
    const Outcome outcome = run_with(action);
    EXPECT_EQ(outcome.status, 2) << action;
    EXPECT_THAT(outcome.errors, HasSubstr(words));
  }
}

}  // namespace
}  // namespace crumple::testing
