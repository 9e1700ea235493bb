#include "crumple/debug_draw.h"

#include "support/bodies.h"

namespace crumple::testing {
namespace {

Box bounds_of_lines(const DebugDrawing& drawing) {
  Box box;
  for (const DebugLine& line : drawing.lines) {
    box.add(Vec3(line.from));
    box.add(Vec3(line.to));
  }
  return box;
}

TEST(DebugDraw, TheLatticeFollowsThePoseAndTheDents) {
  Body body(box_definition());
  must(body.hit(wall_hit(12)));
  DebugDrawing drawing;
  draw_debug(body, {{100, 0, 0}}, {}, drawing);
  EXPECT_THAT(drawing.lines, ::testing::IsEmpty());
  draw_debug(body, {{100, 0, 0}}, {.lattice = true}, drawing);
  // Along each axis, the edges of the nodes on the ring around it.
  EXPECT_EQ(drawing.lines.size(), 15U * 28 + 2 * 7 * 44);
  EXPECT_NEAR(bounds_of_lines(drawing).centre().x, 100.0F, 0.01F);
  EXPECT_LT(bounds_of_lines(drawing).max.z, body.definition().lattice_bounds().max.z - 0.15F);
}

TEST(DebugDraw, AMirroredZoneIsDrawnTwiceAndLabelledOnce) {
  const Body body(box_definition({.stiffness_zones = {{{{0.5F, 0, 0}, {1, 1, 1}}, 2.5F, true}}}));
  DebugDrawing drawing;
  draw_debug(body, {}, {.zones = true}, drawing);
  EXPECT_EQ(drawing.lines.size(), 24U);
  EXPECT_EQ(bounds_of_lines(drawing), (Box{{-1, 0, 0}, {1, 1, 1}}));
  ASSERT_EQ(drawing.markers.size(), 1U);
  EXPECT_EQ(drawing.markers[0].label, "2.5");
}

TEST(DebugDraw, ABoxBlockHasTwelveEdgesAndNoDiagonals) {
  const std::vector shapes{CollisionShape::box(car_box)};
  DebugDrawing drawing;
  draw_debug(as_blocks(shapes), {}, drawing);
  EXPECT_EQ(drawing.lines.size(), 12U);
  EXPECT_EQ(bounds_of_lines(drawing), car_box);
}

}  // namespace
}  // namespace crumple::testing
