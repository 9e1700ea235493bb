#include "net/table.h"

namespace crumple::testing {
namespace {

/// Its sedans have glass that no bending breaks.
class SharedGlass : public AtTable {
 protected:
  void SetUp() override {
    BodyDescription description = car.definition.description();
    for (PaneDescription& pane : description.panes) pane.glazing = {4, 7, 1, 1};
    car.definition = must(BodyDefinition::create(description));
    vehicle = &car;
    begin();
  }
  static Hit knock(float speed) { return {{0.8F, 1.1F, 0}, {-1, 0, 0}, speed}; }
  static GlassState worst_pane(const Seat& seat) {
    GlassState worst = GlassState::intact;
    for (std::size_t pane = 0; pane < sedan().glass.size(); ++pane)
      worst = std::max(worst, seat.body().pane(pane).state);
    return worst;
  }

  authoring::Vehicle car = sedan();
};
ON_EVERY_ENGINE(SharedGlass);

TEST_P(SharedGlass, APaneFeelsEachBlowOnceWhoeverDecidesIt) {
  hand(0, client());
  for (Seat* hitter : {&client(), &server()}) {
    must(hitter->world().hit(hitter->car(), knock(6)));
    drain();
    EXPECT_EQ(worst_pane(server()), GlassState::cracked);
    must(hitter->world().hit(hitter->car(), knock(6)));
    drain();
    EXPECT_EQ(worst_pane(server()), GlassState::broken);
    EXPECT_TRUE(agree());
    must(server().world().repair(server().car()));
    drain();
  }
}

TEST_P(SharedGlass, APaneFeelsABlastOnce) {
  hand(0, client());
  must(client().world().radial_hit({1.5, 1.15, 0}, 100, 6.5F));
  drain();
  EXPECT_EQ(worst_pane(server()), GlassState::cracked);
  EXPECT_TRUE(agree());
}

TEST_P(SharedGlass, ABlowOutlastsAHandOverOrANewDefinitionInItsStep) {
  must(server().world().hit(server().car(), knock(12)));
  must(server().world().redefine(
      server().car(), retuned(car.definition, [](Profile& profile) { profile.buckle = 0.2F; })));
  drain();
  EXPECT_EQ(worst_pane(server()), GlassState::broken);

  begin({0.1F}, 1);
  must(server().world().hit(server().car(), knock(12)));
  hand(0, client());
  EXPECT_EQ(worst_pane(server()), GlassState::broken);
}

TEST_P(SharedGlass, ACrashThatTheServerHasMendedBreaksNothingAfterwards) {
  furnish = [](Seat& seat) {
    seat.lab.add_obstacle("wall", {.size = {2, 3, 8}, .pose = {{2.2, 1.5, 0}}});
  };
  for (const bool loads : {false, true}) {
    begin();
    hand(0, client());
    const Bytes whole = must(server().world().save(server().car()));
    client().lab.arena().launch(client().lab.cars()[0].rigid_body, {}, {25, 0, 0});
    for (int steps = 0; steps < 30 && server().body().max_displacement() < 0.15F; ++steps) step();
    ASSERT_TRUE(server().body().is_dented());
    must(loads ? server().world().load(server().car(), whole)
               : server().world().repair(server().car()));
    drain();
    EXPECT_EQ(worst_pane(server()), GlassState::intact) << loads;
  }
}

}  // namespace
}  // namespace crumple::testing
