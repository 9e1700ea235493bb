// Scenery that gives way slowly, among peers.

#include "net/table.h"

namespace crumple::testing {
namespace {

class SlowBreaks : public AtTable {};
ON_EVERY_ENGINE(SlowBreaks);

TEST_P(SlowBreaks, TheAuthorityTakesAUnitThatAClientHasPushedOver) {
  furnish = [](Seat& seat) { plant(seat, thin_fence(), 1, {0, 0, 2.4}); };
  begin(poor_link);
  hand(0, client());
  client().lab.arena().drive(client().lab.cars()[0].rigid_body, {.push = 4});
  run_for(3);
  client().lab.arena().drive(client().lab.cars()[0].rigid_body, {.brake = 1});
  drain();
  EXPECT_EQ(complaints(), "");
  for (Seat& seat : seats) {
    ASSERT_EQ(seat.lab.scenery_events().size(), 1U);
    EXPECT_EQ(seat.lab.scenery_events()[0].kind, Happening::prop_broken);
    EXPECT_LT(seat.lab.scenery_events()[0].speed, 1);
    EXPECT_FALSE(seat.body().is_dented());
  }
  EXPECT_TRUE(agree());
}

TEST_P(SlowBreaks, OnlyTheOwnerJudgesAPush) {
  furnish = [](Seat& seat) { plant(seat, thin_fence(), 1, {0, 0, 2.4}); };
  begin();
  hand(0, client());
  server().lab.arena().drive(server().lab.cars()[0].rigid_body, {.push = 4});
  run_for(3);
  EXPECT_EQ(server().world().scenery().state(1), SceneryState::standing);
}

TEST_P(SlowBreaks, TheAuthorityTakesAPoleThatAClientsLorryHasShovedOverAndLeftBehind) {
  authoring::Vehicle lorry = sedan();
  lorry.mass = 19000;
  vehicle = &lorry;
  furnish = [](Seat& seat) { plant(seat, shipped_species("lamp_post"), 1, {0, 0, 2.45}); };
  begin();
  hand(0, client());
  client().lab.arena().drive(client().lab.cars()[0].rigid_body, {.push = 6.5F});
  while (client().world().scenery().state(1) == SceneryState::standing && client().lab.time() < 20)
    step();
  EXPECT_LT(client().lab.state(client().lab.cars()[0].rigid_body).pose.position.z, 10);
  run_for(3);
  for (Seat& seat : seats) EXPECT_EQ(seat.world().scenery().state(1), SceneryState::settled);
  seats.clear();
}

TEST_P(SlowBreaks, APeerThatLearnsOfAPoleAtItsStopStillShowsItFolding) {
  const Species post = shipped_species("lamp_post");
  furnish = [&](Seat& seat) { plant(seat, post, 1, {0, 0, 5}); };
  begin();
  hand(0, client());
  client().lab.arena().launch(client().lab.cars()[0].rigid_body, {}, {0, 0, 6});
  float bend = 0;
  for (int steps = 0; steps < 150; ++steps) {
    step();
    const float next = must(client(1).world().scenery().status(1)).bend_angle;
    EXPECT_LT(next - bend, 0.25F);
    bend = next;
  }
  EXPECT_EQ(client(1).world().scenery().state(1), SceneryState::settled);
  EXPECT_NEAR(bend, post.stop_angle.radians, 0.01);
}

}  // namespace
}  // namespace crumple::testing
