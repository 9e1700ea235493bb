#include "crumple/atlas.h"

#include "support/bodies.h"

namespace crumple::testing {
namespace {

std::size_t uploads_of_a_frame(Atlas& atlas, const Body& body) {
  atlas.begin_frame();
  must(atlas.update(1, body));
  return atlas.uploads().size();
}

TEST(Atlas, UploadsASlotOnlyWhenItChangesAndOnceMoreForMotionVectors) {
  Atlas atlas = must(Atlas::create());
  Body body(box_definition());
  EXPECT_EQ(uploads_of_a_frame(atlas, body), 0);
  EXPECT_EQ(atlas.slots_in_use(), 0);
  must(body.hit(wall_hit(10)));
  EXPECT_EQ(uploads_of_a_frame(atlas, body), 1);
  EXPECT_EQ(uploads_of_a_frame(atlas, body), 1);
  EXPECT_EQ(uploads_of_a_frame(atlas, body), 0);
}

TEST(Atlas, HasTheDocumentedFormat) {
  Atlas atlas = must(Atlas::create());
  Body body(box_definition());
  must(body.hit(wall_hit(10)));
  uploads_of_a_frame(atlas, body);
  const AtlasUpload upload = atlas.uploads()[0];
  ASSERT_EQ(std::pair(upload.width, upload.height), std::pair(16 * 8, 8));
  ASSERT_EQ(upload.texels.size(), 4 * 1024 * atlas_layers);
  const glm::ivec3 node{3, 2, 15};
  const std::size_t texel = node.z + 16 * node.y + upload.width * node.x;
  EXPECT_EQ(upload.texels[4 * texel + 2] / 2048.0F, body.node_displacement(node).z);
  EXPECT_LT(upload.texels[4 * texel + 2], 0);
  EXPECT_EQ(upload.texels[4 * (4 * std::size_t{1024} + texel) + 2], 0);
}

TEST(Atlas, WhenFullItSaysSoAndLosesNoDamage) {
  Atlas atlas = must(Atlas::create({.slots = 1}));
  Body first(box_definition());
  Body second(box_definition());
  for (Body* body : {&first, &second}) must(body->hit(wall_hit(10)));
  must(atlas.update(1, first));
  EXPECT_THAT(refusal(atlas.update(2, second)), HasSubstr("atlas is full"));
  EXPECT_EQ(atlas.constants(2).contents, 0);
  const std::vector<std::int16_t> expected(atlas.uploads()[0].texels.begin(),
                                           atlas.uploads()[0].texels.end());

  must(first.repair());
  uploads_of_a_frame(atlas, first);
  must(atlas.update(2, second));
  ASSERT_EQ(atlas.uploads().size(), 1);
  EXPECT_TRUE(std::ranges::equal(atlas.uploads()[0].texels, expected));
}

}  // namespace
}  // namespace crumple::testing
