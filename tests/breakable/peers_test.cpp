// A client's predictions, and the commands that keep two worlds' scenery alike.

#include "breakable/yard.h"

namespace crumple::testing {
namespace {

using enum SceneryEvent::Kind;

/// The fixture's own lab is the client.
class Peers : public InYard {
 protected:
  template <typename Description>
  void begin_with(const Description& description) {
    begin({}, NetworkRole::client);
    place(description);
    server =
        std::make_unique<app::Lab>(GetParam(), WorldSettings{}, 1, NetworkRole::dedicated_server);
    must(served().add(std::array{Placement{1, must(served().define(description))}}));
  }
  Scenery& served() const { return server->world().scenery(); }
  /// Steps both, with no delay between them.
  void run_linked(double seconds) const {
    for (const double end = lab->time() + seconds; lab->time() < end;) {
      lab->step(1.0F / 60);
      for (const SceneryCommand& command : world().events().scenery_commands)
        must(served().apply(command));
      server->step(1.0F / 60);
      for (const SceneryCommand& command : server->world().events().scenery_commands)
        must(scenery().apply(command));
    }
  }
  /// Less the car, which only the client has.
  std::uint64_t client_hash() const {
    world().remove_body(car.id);
    return world().state_hash();
  }

  std::unique_ptr<app::Lab> server;
};

TEST_P(Peers, AClientsTreeFallsAtOnceButKeepsItsJointUntilItIsConfirmed) {
  begin_with(Species{});
  launch(14);
  run_until([&] { return status().bend_angle > Species{}.yield_angle.radians; });
  EXPECT_EQ(status().state, SceneryState::yielded);
  EXPECT_TRUE(status().is_predicted);
  ASSERT_EQ(world().events().scenery_commands.size(), 1U);
  must(served().apply(world().events().scenery_commands[0]));
  run_for(0.8);
  EXPECT_GT(status().bend_angle, 1.2);
  EXPECT_TRUE(status().joint);

  run_linked(0.1);
  EXPECT_FALSE(status().is_predicted || status().joint);
  run_linked(5);
  EXPECT_EQ(status().state, SceneryState::settled);
  for (const Happening once : {tree_hit, tree_yielded, tree_landed, tree_settled})
    EXPECT_EQ(count(once), 1U);
  EXPECT_EQ(status().look.pose.position, must(served().status(1)).look.pose.position);
  EXPECT_EQ(client_hash(), server->world().state_hash());
}

TEST_P(Peers, WithNoConfirmationATreeOrAPoleStandsAgain) {
  for (const Species& species : {Species{}, shipped_species("lamp_post")}) {
    begin_with(species);
    launch(14);
    run_until([&] { return count(tree_yielded) == 1; });
    EXPECT_NEAR(run_until([&] { return count(tree_rolled_back) == 1; }), 1, 0.05);
    EXPECT_EQ(status().state, SceneryState::standing);
    run_for(3);
    EXPECT_LT(status().bend_angle, 0.02);
    EXPECT_EQ(count(tree_yielded), 1U);
    launch(14);
    run_for(0.5);
    EXPECT_EQ(count(tree_yielded), 2U);
    EXPECT_EQ(client_hash(), server->world().state_hash());
  }
}

TEST_P(Peers, AUnitIsPredictedAndRolledBackLikewise) {
  begin_with(thin_fence());
  launch(14);
  run_for(2);
  EXPECT_EQ(count(prop_rolled_back), 1U);
  EXPECT_EQ(status().state, SceneryState::standing);
  launch(14);
  run_linked(2);
  EXPECT_EQ(count(prop_broken), 2U);
  EXPECT_EQ(count(prop_rolled_back), 1U);
  EXPECT_EQ(served().state(1), SceneryState::broken);
  EXPECT_NE(server->world().state_hash(), 0U);
  EXPECT_EQ(client_hash(), server->world().state_hash());
}

TEST_P(Peers, OnlyTheAuthorityShattersAndRespawnsAndAClientSeesEachRespawn) {
  begin_with(Species{.respawn = {.delay = 0}});
  EXPECT_THAT(refusal(scenery().shatter(1)), HasSubstr("only the authority"));
  must(served().shatter(1, {4, 0, 0}));
  run_linked(0.5);
  EXPECT_GT(status().bend_angle, 0.5);
  EXPECT_THAT(refusal(scenery().respawn(1)), HasSubstr("only the authority"));

  const SceneryCommand first = served().changes().at(0);
  must(served().respawn(1));
  must(served().shatter(1, {-4, 0, 0}));
  EXPECT_TRUE(must(scenery().apply(served().changes().at(0))));
  EXPECT_FALSE(must(scenery().apply(served().changes().at(0))));
  EXPECT_FALSE(must(scenery().apply(first)));
  run_for(0.5);
  EXPECT_EQ(count(tree_respawned), 1U);
  EXPECT_EQ(status().respawns, 1);
  EXPECT_LT(lab->state(status().rigid_body).pose.to_world({0, 5, 0}).x, -1);
  EXPECT_TRUE(status().is_recent);
  run_for(2);
  EXPECT_FALSE(status().is_recent);
}

TEST_P(Peers, ALateJoinerGetsTheStateWithNoEventAndNoDebris) {
  for (const double since : {0.2, 8.0}) {
    begin_with(Species{});
    place(thin_fence(), {20, 0, 0});
    must(served().add(std::array{Placement{2, must(served().define(thin_fence())), {{20, 0, 0}}}}));
    for (const std::uint64_t id : {1U, 2U}) must(served().shatter(id, {0, 0, 5}));
    while (server->time() < since) server->step(1.0F / 60);
    for (const SceneryCommand& change : served().changes()) must(scenery().apply(change, 100));
    EXPECT_GT(status(1).bend_angle, 1);
    EXPECT_EQ(status(2).state, SceneryState::broken);
    EXPECT_FALSE(status(2).is_recent);
    run_linked(6);
    EXPECT_EQ(status(1).state, SceneryState::settled);
    EXPECT_TRUE(lab->scenery_events().empty());
    EXPECT_EQ(lab->debris_peak(), 0U);
  }
}

TEST_P(Peers, AMalformedCommandIsRefused) {
  begin_with(thin_fence());
  EXPECT_THAT(refusal(scenery().apply({1, 0, SceneryState::yielded})),
              HasSubstr("state of a tree"));
  EXPECT_THAT(refusal(scenery().apply({1, 0, static_cast<SceneryState>(9)})), HasSubstr("state 9"));
  EXPECT_THAT(refusal(scenery().apply({5, 0, SceneryState::settled})), HasSubstr("rotation"));
  EXPECT_THAT(refusal(scenery().apply({1, 0, SceneryState::broken}, NAN)), HasSubstr("age"));
  EXPECT_TRUE(scenery().changes().empty());
}

ON_EVERY_ENGINE(Peers);

}  // namespace
}  // namespace crumple::testing
