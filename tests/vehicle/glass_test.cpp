#include "breakable/yard.h"
#include "support/dice.h"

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
  GlassState state_of(const std::string& name) const {
    const auto found = std::ranges::find(vehicle->glass, name, &authoring::MeshGroup::name);
    return body().pane(static_cast<std::size_t>(found - vehicle->glass.begin())).state;
  }
  /// Returns how many panes have been driven in by over 12 cm.
  int expect_none_intact_where_crushed(const Car& crushed) const {
    const Body& wreck = lab->body(crushed);
    const std::vector<PaneDescription>& glass = wreck.definition().description().panes;
    int count = 0;
    for (std::size_t pane = 0; pane < glass.size(); ++pane) {
      float depth = 0.0F;
      for (const Vec3 point : glass[pane].points)
        depth = std::max(depth, glm::length(wreck.displacement_at(point)));
      const std::optional<std::size_t> part = glass[pane].parent;
      if (depth < 0.12F || (part && wreck.part(*part) == PartState::off)) continue;
      EXPECT_NE(wreck.pane(pane).state, GlassState::intact) << glass[pane].name << ", " << depth;
      ++count;
    }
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

TEST_P(CarGlass, NoPaneOutlastsItsFrameUnderAPressFromAnySide) {
  Dice dice(1);
  int crushed = 0;
  start(sedan());
  for (int round = 0; round < 40; ++round) {
    must(world().repair(car.id));
    const Vec3 out =
        glm::normalize(Vec3{dice.between(-1, 1), dice.between(0.3F, 1), dice.between(-1, 1)});
    must(world().crush(car.id, {Vec3(0, 0.7F, 0) + out * dice.between(0.4F, 0.7F), -out}));
    run_for(0.02);
    crushed += expect_none_intact_where_crushed(car);
  }
  EXPECT_GT(crushed, 40);
}

TEST_P(CarGlass, ACarThatFallsOnAnotherTakesTheGlassUnderIt) {
  for (const double z : {-1.0, 1.0}) {
    start(sedan());
    lab->add_car("above", *vehicle, {{0.2, 3.5, z}, glm::angleAxis(1.2F, Vec3(0, 1, 0))});
    run_for(1.5);
    EXPECT_GT(expect_none_intact_where_crushed(car), 0) << z;
  }
}

TEST_P(CarGlass, ACarThatFallsOnItsSideLosesThatSidesWindowsFirst) {
  for (const float rate : {60.0F, 240.0F}) {
    start(sedan());
    lab->arena().launch(car.rigid_body, {{0, 1.2, 0}, glm::angleAxis(-1.7F, Vec3(0, 0, 1))},
                        {0, -4, 0});
    run_for(0.4, rate);
    for (const std::string row : {"window_front_", "window_rear_"}) {
      EXPECT_NE(state_of(row + "left"), GlassState::intact) << row << rate;
      EXPECT_EQ(state_of(row + "right"), GlassState::intact) << row << rate;
    }
  }
}

TEST_P(CarGlass, ARollOverSparesNoWindowOfTheSideThatItLandsOn) {
  start(sedan());
  lab->add_obstacle("ramp", {Obstacle::Shape::ramp, {1.6F, 1.6F, 6}, {{1.2, 0.8, 15}}});
  lab->arena().launch(car.rigid_body, {}, {0, 0, 25});
  run_for(2.6);
  EXPECT_NE(state_of("window_front_left"), GlassState::intact);
  EXPECT_NE(state_of("window_rear_left"), GlassState::intact);
}

TEST_P(CarGlass, AWindowIsCrushedWithADoorThatSwingsButNotWithOneThatIsOff) {
  start(sedan());
  const auto door = [&](const char* name) {
    const auto found = std::ranges::find(vehicle->parts, name, &authoring::MeshGroup::name);
    return static_cast<std::size_t>(found - vehicle->parts.begin());
  };
  must(world().open(car.id, door("door_front_left")));
  must(world().detach(car.id, door("door_front_right")));
  must(world().crush(car.id, {{0, 1.1F, 0}, {0, -1, 0}}));
  run_for(0.02);
  EXPECT_EQ(state_of("window_front_left"), GlassState::broken);
  EXPECT_EQ(state_of("window_front_right"), GlassState::intact);
}

}  // namespace
}  // namespace crumple::testing
