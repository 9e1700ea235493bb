#include <numeric>

#include "net/table.h"

namespace crumple::testing {
namespace {

class SharedScenery : public AtTable {
 protected:
  static SceneryStatus tree_of(Seat& seat) { return must(seat.world().scenery().status(1)); }
  static void ram(Seat& seat, std::size_t car, double x) {
    seat.lab.arena().launch(seat.lab.cars()[car].rigid_body, {{x, 0, 0}}, {0, 0, 15});
  }
};
ON_EVERY_ENGINE(SharedScenery);

TEST_P(SharedScenery, ATreeStartsToFallInTheStepThatItCrossesTheYieldAngle) {
  const Species birch = shipped_species("birch");
  furnish = [&](Seat& seat) { plant(seat, birch, 1, {0, 0, 5}); };
  begin({0.2F});
  hand(0, client());
  ram(client(), 0, 0);
  while (tree_of(client()).bend_angle <= birch.yield_angle.radians) {
    ASSERT_EQ(tree_of(client()).state, SceneryState::standing);
    step();
  }
  EXPECT_EQ(tree_of(client()).state, SceneryState::yielded);
  EXPECT_TRUE(tree_of(client()).is_predicted);
  EXPECT_EQ(tree_of(server()).state, SceneryState::standing);
  run_for(0.5F);
  EXPECT_FALSE(tree_of(client()).is_predicted);
  while (tree_of(server()).state != SceneryState::settled) step();
  run_for(1);
  drain();
  for (Seat& seat : seats) {
    EXPECT_EQ(tree_of(seat).look.pose.position, tree_of(server()).look.pose.position);
    EXPECT_EQ(
        std::ranges::count(seat.lab.scenery_events(), Happening::tree_yielded, &SceneryEvent::kind),
        1);
  }
}

TEST_P(SharedScenery, ATreeStandsAgainWhenTheServerDisagrees) {
  furnish = [](Seat& seat) { plant(seat, shipped_species("birch"), 1, {200, 0, 5}); };
  begin();
  hand(0, client());
  // The server has the car 200 m away.
  ram(client(), 0, 200);
  run_for(0.9F);
  EXPECT_EQ(tree_of(client()).state, SceneryState::yielded);
  run_for(6);
  EXPECT_THAT(complaints(), HasSubstr("scenery 1: it is far from the sender's vehicles"));
  EXPECT_EQ(tree_of(client()).state, SceneryState::standing);
  EXPECT_LT(tree_of(client()).bend_angle, 0.1F);
  EXPECT_TRUE(client(1).lab.scenery_events().empty());
}

// Fault 21.
TEST_P(SharedScenery, OneFellsAPoleOneFollowsAndOneJoinsAndAllAgreeAlsoAfterRespawn) {
  furnish = [](Seat& seat) { plant(seat, shipped_species("lamp_post"), 1, {5, 0, 5}); };
  begin(poor_link);
  hand(0, client(0));
  hand(1, client(1));
  ram(client(0), 0, 5);
  run_for(0.2F);
  ram(client(1), 1, 5);
  run_for(8);
  Seat& late = join();
  drain();
  for (Seat& seat : seats) {
    EXPECT_EQ(tree_of(seat).state, SceneryState::settled);
    EXPECT_EQ(tree_of(seat).look.bend, tree_of(server()).look.bend);
  }
  EXPECT_TRUE(late.lab.scenery_events().empty());
  EXPECT_TRUE(agree());

  must(server().world().scenery().respawn(1));
  drain();
  for (Seat& seat : seats) {
    EXPECT_EQ(tree_of(seat).state, SceneryState::standing);
    EXPECT_EQ(tree_of(seat).respawns, 1);
  }
  EXPECT_TRUE(agree());
}

TEST_P(SharedScenery, APeerGetsTheCellsThatItCaresAboutAndCatchesUpOnOthersInSilence) {
  furnish = [](Seat& seat) { plant(seat, thin_fence(), 1, {1, 0, 20}, 100); };
  begin(steady_link, 1);
  Network& host = server().network();
  EXPECT_THAT(host.cells_around({32, 0, 32}, 33), ::testing::SizeIs(5));
  must(host.set_cells(client().id, host.cells_around({10, 0, 20}, 5)));
  must(server().world().scenery().shatter(1));
  must(server().world().scenery().shatter(100));
  run_for(5);
  EXPECT_EQ(client().world().scenery().state(1), SceneryState::broken);
  EXPECT_EQ(client().world().scenery().state(100), SceneryState::standing);
  const std::size_t seen = client().lab.scenery_events().size();
  EXPECT_EQ(seen, 1U);

  must(server().world().scenery().shatter(99));
  step();
  must(host.set_cells(client().id, host.cells_around({290, 0, 20}, 30)));
  drain();
  EXPECT_EQ(client().lab.scenery_events().size(), seen);
  EXPECT_TRUE(agree());
}

TEST_P(SharedScenery, JoiningSixteenWrecksAndTenThousandBrokenPropsKeepsToSizeAndBudget) {
  cars = 16;
  settings.network.max_message_size = 500;
  settings.network.bytes_per_second = 40000;
  furnish = [](Seat& seat) { plant(seat, thin_fence(), 1000, {0, 0, 20}, 10000); };
  begin(steady_link, 0);
  Dice dice(3);
  for (std::size_t car = 0; car < 16; ++car) {
    for (int hit = 0; hit < 12; ++hit)
      must(server().world().hit(server().car(car), random_hit(server().body(car), dice)));
    must(server().world().fill(server().car(car), DirtChannel::dust, 0.3F));
  }
  for (std::uint64_t id = 1000; id < 11000; ++id)
    must(server().world().scenery().shatter(id, dice.in({Vec3(-9), Vec3(9)})));
  run_for(0.5F);

  std::vector<std::size_t> sent;
  link->on_message = [&](PeerId from, const Message& message) {
    EXPECT_LE(message.bytes.size(), 500U);
    if (!from) sent.back() += message.bytes.size();
  };
  Seat& late = join();
  while (late.network().state() != JoinState::joined) {
    sent.push_back(0);
    step();
  }
  link->on_message = {};
  // Any second has its budget, and what may be saved up: one message and a twentieth of a second.
  ASSERT_GT(sent.size(), 60U);
  for (auto first = sent.begin(); first + 30 <= sent.end(); ++first)
    EXPECT_LE(std::accumulate(first, first + 30, std::size_t{0}), 40000U + 500 + 2000);
  EXPECT_LT(sent.size(), 8U * 30);
  EXPECT_TRUE(late.world().scenery().changes() == server().world().scenery().changes());
  EXPECT_EQ(late.lab.debris_peak(), 0U);
  drain();
  EXPECT_TRUE(agree());
}

}  // namespace
}  // namespace crumple::testing
