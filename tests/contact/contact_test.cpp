// Contacts, patches, losses, episodes and slides with no engine. A car drives along +Z.

#include "contact/episode.h"
#include "contact/probe.h"
#include "contact/seam.h"
#include "contact/slide.h"
#include "support/bodies.h"
#include "support/box_physics.h"

namespace crumple::testing {
namespace {

constexpr float step = 1.0F / 60;

class Contacts : public ::testing::Test {
 protected:
  /// The car's nose touches `other` at `x`. Both are at the origin.
  Contact touch(RigidBodyId other, float x, float speed, float y = 0.6F) const {
    const Vec3 point(x, y, car_box.max.z);
    return {{car, point, point, backwards, {0, 0, speed}},
            {other, point, point, -backwards},
            -backwards,
            0.0F,
            {0, 0, speed}};
  }
  std::vector<Patch> merge(std::initializer_list<Contact> contacts) {
    PatchMerger merger(default_memory());
    for (const Contact& contact : contacts) merger.add(contact, true);
    const std::span<const Patch> patches = merger.merge(physics);
    return {patches.begin(), patches.end()};
  }
  Patch patch_at(float speed) { return merge({touch(wall, 0, speed)}).front(); }
  static Box slab(float from_x, float to_x) { return {{from_x, 0, 2.25F}, {to_x, 3, 3}}; }
  static RigidBodyState moving(float speed, float mass) {
    return {.linear_velocity = {0, 0, speed}, .inverse_mass = 1.0F / mass};
  }

  BoxPhysics physics;
  const RigidBodyId car = physics.add({car_box}, {.kind = BodyKind::vehicle});
  const RigidBodyId wall = physics.add({slab(-20, 20)});
};

TEST_F(Contacts, TheCornersOfAFlatNoseAreOnePatchInItsMiddle) {
  const std::vector<Patch> patches = merge({touch(wall, -0.8F, 10), touch(wall, 0.8F, 10)});
  ASSERT_EQ(patches.size(), 1);
  EXPECT_NEAR(patches[0].own.local_point.x, 0.0F, 1e-6F);
  EXPECT_EQ(patches[0].push, backwards);
  EXPECT_FLOAT_EQ(patches[0].closing_speed(), 10.0F);
  EXPECT_FLOAT_EQ(patches[0].reversed().closing_speed(), 10.0F);
}

TEST_F(Contacts, ThePostsOfAGatewayAreTwoPatchesThoughTheyAreOneBody) {
  const RigidBodyId gate = physics.add({slab(-2, -0.7F), slab(0.7F, 2)});
  EXPECT_EQ(merge({touch(gate, -0.8F, 10), touch(gate, 0.8F, 10)}).size(), 2);
}

TEST_F(Contacts, AContactThatIsNotFiniteIsLeftOut) {
  Contact broken = touch(wall, 0, 10);
  broken.approach.x = std::numeric_limits<float>::quiet_NaN();
  EXPECT_TRUE(merge({broken}).empty());
}

TEST_F(Contacts, AGapThatTheStepCannotCloseIsNoBlow) {
  Contact contact = touch(wall, 0, 6);
  contact.depth = -0.09F;
  EXPECT_FLOAT_EQ(blow_of(contact, step), 6.0F);
  contact.depth = -0.12F;
  EXPECT_EQ(blow_of(contact, step), 0.0F);
}

TEST_F(Contacts, ACarTakesAllOfAWallsBlowHalfOfItsTwinsAndNextToNoneOfACones) {
  const auto delta_v = [&](const RigidBodyState& own, const RigidBodyState& other) {
    Episode episode(patch_at(10), 0);
    episode.add(loss_at(patch_at(10), own, other, 1500, step), 0);
    return episode.delta_v();
  };
  EXPECT_NEAR(delta_v(moving(0, 1500), {}), 10.0F, 1e-4F);
  EXPECT_NEAR(delta_v(moving(-2, 1500), {}), 10.0F, 1e-4F) << "a rebound adds nothing";
  EXPECT_NEAR(delta_v(moving(5, 1500), moving(5, 1500)), 5.0F, 1e-4F);
  EXPECT_NEAR(delta_v(moving(9.98F, 1500), moving(9.98F, 3)), 0.02F, 1e-3F);
  EXPECT_NEAR(delta_v(moving(0, 1500), moving(0, 3)), 10.0F, 1e-3F) << "a wall is behind the cone";
}

TEST_F(Contacts, AnEpisodeAddsUpItsStepsButNotTheSameStepTwice) {
  Episode episode(patch_at(10), 0);
  for (int patch = 0; patch < 2; ++patch) episode.add({10, 4, 1, 1500}, 0);
  EXPECT_FLOAT_EQ(episode.delta_v(), 6.0F);
  EXPECT_TRUE(episode.is_under_way(0));
  episode.add({4, 0, 1, 1500}, step);
  EXPECT_FLOAT_EQ(episode.delta_v(), 10.0F);
  EXPECT_FLOAT_EQ(episode.energy(), 75000.0F);
  EXPECT_FALSE(episode.is_under_way(step));
  EXPECT_FALSE(episode.has_ended(0.7));
  EXPECT_TRUE(episode.has_ended(0.8));
}

TEST_F(Contacts, FallingBackIntoADentIsNoNewBlowButDrivingIntoItIs) {
  Episode episode(patch_at(10), 0);
  episode.add({10, 0, 1, 1500}, 0);
  EXPECT_FALSE(episode.is_new_blow(patch_at(3), 0.3, 0.3F));
  EXPECT_TRUE(episode.is_new_blow(patch_at(6), 0.3, 0.3F));
  EXPECT_FALSE(episode.is_new_blow(patch_at(6), 0.05, 0.3F)) << "it is still the first blow";
}

TEST_F(Contacts, AFaceIsMeasuredOutToItsEdges) {
  const RigidBodyId post = physics.add({slab(-0.2F, 0.5F)});
  const ContactFace face = measure_face(physics, merge({touch(post, 0, 10)}).front(), {}, {}, 8);
  EXPECT_EQ(face.tangent, Vec3(0, 1, 0));
  const std::array expected{2.4F, 0.6F, 0.5F, 0.2F};
  for (std::size_t edge = 0; edge < 4; ++edge)
    EXPECT_NEAR(face.edges[edge].distance, expected[edge], 0.025F) << edge;
  EXPECT_EQ(measure_face(physics, patch_at(10), {}, {}, 8).edges[2].distance, ContactFace::endless);
}

TEST_F(Contacts, ASweptContactIsTracedBackToTheSkin) {
  Contact::Side side = touch(wall, 0.3F, 30).a;
  side.local_point.z += 0.4F;
  EXPECT_LT(glm::distance(touched_point(physics, side, {}), Vec3(0.3F, 0.6F, 2.25F)), 1e-4F);
}

TEST_F(Contacts, TheSlidingPointsOfOneFaceAreOneSlide) {
  std::pmr::vector<Slide> slides;
  for (const auto& [x, speed] : {std::pair(-0.5F, 4.0F), {0.5F, 6.0F}, {0.9F, 0.1F}}) {
    Contact contact = touch(wall, x, 0);
    contact.approach.x = speed;
    add_slide(slides, contact, true, step, 1.0F);
  }
  ASSERT_EQ(slides.size(), 1);
  EXPECT_EQ(slides[0].velocity, Vec3(-5, 0, 0));
  EXPECT_FLOAT_EQ(slides[0].patch.size().x, 1.0F);
}

TEST(Seams, TheEndOfAFlushBlockIsHiddenButAKerbIsNot) {
  const auto surface_at_a_step_of = [](float height) {
    BoxPhysics physics;
    physics.add({{{-5, -1, -5}, {5, 0, 0}}});
    physics.add({{{-5, -1, 0}, {5, height, 5}}});
    return surface_over(physics,
                        {{}, {0, 0.8, -1}, {0, height - 0.01F, 0}, backwards, {0, 0, 10}, 0.08F});
  };
  EXPECT_EQ(must(surface_at_a_step_of(0.0F)).normal, Vec3(0, 1, 0));
  EXPECT_FALSE(surface_at_a_step_of(0.12F));
}

}  // namespace
}  // namespace crumple::testing
