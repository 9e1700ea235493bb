#include "support/bodies.h"

namespace crumple::testing {
namespace {

constexpr Box bumper_box{{-0.9F, 0.2F, 2.0F}, {0.9F, 0.7F, 2.25F}};

BodyDescription with_fittings() {
  return {.collision = {CollisionShape::box(car_box)},
          .parts = {{"bumper", {.pivot = {0.8F, 0.5F, 2.1F}}, {CollisionShape::box(bumper_box)}}},
          .panes = {{"window", {}, {{0, 1.4F, 0}}}}};
}

TEST(LostPart, HasExactlyTheDentsAndCreasesThatTheBodyHadInASmallerLattice) {
  Body body(must(BodyDefinition::create(with_fittings())));
  batter(body, 40, 2);
  must(body.scrape({nose + body.displacement_at(nose), {9, 0, 0}, 0.2F}));
  must(body.set_part(0, PartState::off));
  const Body& lost = *body.lost_part(0);
  EXPECT_LT(lost.definition().node_counts().z, body.definition().node_counts().z);
  Dice dice(1);
  for (int sample = 0; sample < 200; ++sample) {
    const Vec3 point = dice.in(bumper_box);
    ASSERT_LT(glm::distance(lost.damage_at(point).displacement, body.damage_at(point).displacement),
              1e-4);
    ASSERT_NEAR(lost.paint_at(point).scratch, body.paint_at(point).scratch, 1e-3);
  }
  EXPECT_GT(lost.paint_at(nose).scratch, 0);
  EXPECT_TRUE(lost.is_dented());
}

TEST(LostPart, IsOrderedWithTheDentsWhicheverVersionsOfThemArrive) {
  const BodyDefinition definition = must(BodyDefinition::create(with_fittings()));
  Body owner(definition);
  Body peer(definition);
  const DentAction light = must(owner.decide(wall_hit(2)));
  const Command opening = owner.stamp(light, 0, false);
  must(owner.apply(opening));
  const Command loss = must(must(owner.set_part(0, PartState::off)));
  const Command closing = owner.stamp(owner.with_speed(light, 6), opening.episode);
  must(owner.apply(closing));
  const float kept = depth_at(owner, nose);
  const Command later = must(must(owner.hit(wall_hit(9, nose + owner.displacement_at(nose)))));
  EXPECT_NEAR(depth_at(*owner.lost_part(0), nose), kept, 1e-4);
  EXPECT_GT(depth_at(owner, nose), kept + 0.05);

  for (const Command& command : {loss, closing, later}) EXPECT_TRUE(must(peer.apply(command)));
  for (const Command& command : {opening, loss}) EXPECT_FALSE(must(peer.apply(command)));
  EXPECT_EQ(peer.hash(), owner.hash());
}

TEST(Fittings, GlassOnlyGetsWorseAndARepairPutsBackWhatItReaches) {
  Body body(must(BodyDefinition::create(with_fittings())));
  const std::uint64_t untouched = body.hash();
  must(body.set_pane(0, {GlassState::cracked, {0, 1.25F, 0}}));
  must(body.set_pane(0, {GlassState::broken, {1, 1, 1}}));
  EXPECT_FALSE(must(body.set_pane(0, {GlassState::cracked})));
  EXPECT_EQ(body.pane(0).origin, Vec3(0, 1.25F, 0));
  must(body.set_part(0, PartState::off));
  EXPECT_FALSE(body.is_dented());

  Body retuned(body.definition());
  retuned.copy_from(body);
  EXPECT_EQ(retuned.hash(), body.hash());
  must(body.repair({1, {0.8F, 0.5F, 2}, 0.3F}));
  EXPECT_EQ(body.part(0), PartState::latched);
  EXPECT_EQ(body.pane(0).state, GlassState::broken);
  EXPECT_NE(body.hash(), untouched);
  must(body.repair());
  EXPECT_EQ(body.hash(), untouched);
}

TEST(Fittings, BadDescriptionsAndCommandsAreRefusedByName) {
  const auto refusal_with = [](const std::function<void(BodyDescription&)>& change) {
    BodyDescription description = with_fittings();
    change(description);
    return refusal(BodyDefinition::create(description));
  };
  EXPECT_THAT(refusal_with([](auto& body) { body.parts[0].hinge.axis = Vec3(0.0F); }),
              HasSubstr("part bumper: hinge.axis has no length"));
  EXPECT_THAT(refusal_with([](auto& body) { body.parts[0].parent = 0; }), HasSubstr("its parent"));
  EXPECT_THAT(refusal_with([](auto& body) { body.parts[0].collision.clear(); }),
              HasSubstr("no collision"));
  EXPECT_THAT(refusal_with([](auto& body) { body.parts[0].body_shapes = {0}; }),
              HasSubstr("take all"));
  EXPECT_THAT(refusal_with([](auto& body) { body.panes[0].parent = 3; }),
              HasSubstr("pane window: its parent is part 3"));
  EXPECT_THAT(refusal_with([](auto& body) { body.panes.push_back(body.panes[0]); }),
              HasSubstr("a name of its own"));

  Body body(must(BodyDefinition::create(with_fittings())));
  EXPECT_THAT(refusal(body.apply(body.stamp(PartAction{1}))), HasSubstr("no part 1"));
  EXPECT_THAT(refusal(body.apply(body.stamp(GlassAction{0, static_cast<GlassState>(7)}))),
              HasSubstr("state is 7"));
  EXPECT_THAT(refusal(body.apply(body.stamp(PartAction{}, 0, false))), HasSubstr("marked last"));
}

TEST(LostPart, MayBeCopiedOntoTheBodyThatLostIt) {
  Body body(must(BodyDefinition::create(with_fittings())));
  must(body.hit(wall_hit(6)));
  must(body.set_part(0, PartState::off));
  Body other(body.definition());
  other.copy_from(*body.lost_part(0));
  body.copy_from(*body.lost_part(0));
  EXPECT_TRUE(body.is_dented());
  EXPECT_EQ(body.hash(), other.hash());
}

}  // namespace
}  // namespace crumple::testing
