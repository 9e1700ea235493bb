#include "support/bodies.h"

namespace crumple::testing {
namespace {

TEST(Commands, ReproduceAWreckAndRepeatsChangeNothing) {
  Body author(box_definition());
  Body replica(author.definition());
  const std::vector<Command> commands = batter(author, 40, 1);
  for (const Command& command : commands) EXPECT_TRUE(must(replica.apply(command)));
  for (const Command& command : commands) EXPECT_FALSE(must(replica.apply(command)));
  EXPECT_EQ(replica.hash(), author.hash());
  EXPECT_NE(replica.hash(), Body(author.definition()).hash());
}

TEST(Commands, AnEpisodesLastVersionAloneGivesTheSameDentEvenIfShallower) {
  Body author(box_definition(deep_profile()));
  const DentAction dent = must(author.decide(wall_hit(2)));
  std::vector<Command> versions;
  for (const float speed : {2.0F, 9.0F, 18.0F, 15.0F}) {
    versions.push_back(author.stamp(author.with_speed(dent, speed),
                                    versions.empty() ? 0 : versions[0].episode, speed == 15));
    must(author.apply(versions.back()));
  }
  Body replica(author.definition());
  must(replica.apply(versions.back()));
  EXPECT_FALSE(must(replica.apply(versions[2])));
  EXPECT_EQ(replica.hash(), author.hash());
  EXPECT_NEAR(depth_at(author, nose), 0.435F, 0.005F);
}

TEST(Commands, OverlappingEpisodesApplyInTheOrderTheyBegan) {
  Body author(box_definition());
  const DentAction first = must(author.decide(pole_hit(3)));
  const DentAction second = must(author.decide(wall_hit(9, {0.9F, 0.6F, 2.0F}, {-1, 0, 0})));
  const Command opening = author.stamp(first, 0, false);
  must(author.apply(opening));
  const Command between = author.stamp(second);
  must(author.apply(between));
  const Command closing = author.stamp(author.with_speed(first, 12), opening.episode);
  must(author.apply(closing));

  Body in_order(author.definition());
  must(in_order.apply(in_order.stamp(author.with_speed(first, 12))));
  must(in_order.apply(in_order.stamp(second)));
  EXPECT_EQ(author.hash(), in_order.hash());

  Body lossy(author.definition());
  must(lossy.apply(between));
  must(lossy.apply(closing));
  EXPECT_EQ(lossy.hash(), author.hash());
}

TEST(Commands, FromBeforeARepairAreStale) {
  Body body(box_definition());
  const Command old = must(must(body.hit(wall_hit(10))));
  must(body.repair());
  EXPECT_FALSE(must(body.apply(old)));
  EXPECT_FALSE(body.is_dented());
}

TEST(Commands, AnyThatBeginsAnEpochClearsThePaintWithTheDents) {
  Body body(box_definition());
  must(body.hit(wall_hit(10)));
  Command scrape = must(must(body.scrape({nose, {20, 0, 0}, 1.0F})));
  must(body.scrape({{0.9F, 0.6F, -1.5F}, {0, 0, 20}, 1.0F}));
  ++scrape.epoch;
  scrape.sequence = scrape.episode = scrape.settled = 1;
  Body fresh(body.definition());
  EXPECT_TRUE(must(body.apply(scrape)));
  must(fresh.apply(scrape));
  EXPECT_EQ(body.hash(), fresh.hash());
}

TEST(Commands, MalformedOnesAreRefused) {
  Body body(box_definition(), {.stable_id = 5});
  const DentAction dent = must(body.decide(wall_hit(5)));
  EXPECT_THAT(refusal(body.apply({6, 0, 1, 1, true, 1, dent})), HasSubstr("for body 6, not 5"));
  EXPECT_THAT(refusal(body.apply({5, 0, 1, 2, true, 1, dent})), HasSubstr("names episode 2"));
  EXPECT_THAT(refusal(body.apply(body.stamp(DentAction{{0, 0, 30000}, {1, 0, 0}}))),
              HasSubstr("outside the lattice"));
  EXPECT_THAT(refusal(body.apply(body.stamp(CrushAction{}))), HasSubstr("direction"));
  EXPECT_FALSE(body.is_dented());
}

}  // namespace
}  // namespace crumple::testing
