#include "breakable/yard.h"

namespace crumple::testing {
namespace {

class CarGlass : public OnEngine {
 protected:
  /// Its panes go by blows alone.
  void start_unbending(float min_delta_v) {
    authoring::Vehicle changed = sedan();
    BodyDescription description = changed.definition.description();
    description.profile.min_delta_v = min_delta_v;
    for (PaneDescription& pane : description.panes) {
      pane.glazing.crack_bend = pane.glazing.break_bend = 50;
      pane.glazing.crack_speed = 4;
      pane.glazing.break_speed = 7;
    }
    changed.definition = must(BodyDefinition::create(description));
    start(changed);
  }
  std::size_t panes(GlassState state) const {
    std::size_t count = 0;
    for (std::size_t pane = 0; pane < vehicle->glass.size(); ++pane)
      count += body().pane(pane).state == state ? 1 : 0;
    return count;
  }
};
ON_EVERY_ENGINE(CarGlass);

TEST_P(CarGlass, ABlowFromBeforeARepairBreaksNothingAfterIt) {
  start(sedan());
  must(world().hit(car.id, {{0.8F, 1.1F, 0}, {-1, 0, 0}, 12}));
  must(world().repair(car.id));
  run_for(0.2);
  EXPECT_EQ(panes(GlassState::intact), vehicle->glass.size());
}

TEST_P(CarGlass, EachPaneFeelsABlastOnceWhetherOrNotItDents) {
  for (const float min_delta_v : {50.0F, 2.0F}) {
    start_unbending(min_delta_v);
    must(world().radial_hit({1.5, 1.15, 0}, 100, 6.5F));
    run_for(0.02);
    EXPECT_EQ(body().is_dented(), min_delta_v < 6);
    EXPECT_EQ(panes(GlassState::cracked), vehicle->glass.size());
  }
}

TEST_P(CarGlass, ABlowIsJudgedWhereItLandedAndNotAtTheBottomOfItsDent) {
  start_unbending(2);
  must(world().hit(car.id, {{0.8F, 1.1F, 0}, {-1, 0, 0}, 12}));
  run_for(0.02);
  const std::vector<PaneDescription>& glass = vehicle->definition.description().panes;
  EXPECT_GT(panes(GlassState::broken), 0U);
  for (std::size_t pane = 0; pane < glass.size(); ++pane) {
    const auto is_far = [](Vec3 point) { return point.x < 0; };
    if (!std::ranges::all_of(glass[pane].points, is_far)) continue;
    EXPECT_NE(body().pane(pane).state, GlassState::broken) << glass[pane].name;
  }
}

}  // namespace
}  // namespace crumple::testing
