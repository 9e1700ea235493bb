// Steady pushes, and slow heavy vehicles.

#include "breakable/yard.h"

namespace crumple::testing {
namespace {

class PushedScenery : public InYard {
 protected:
  /// A vehicle of `mass` kg stands with its nose at Z = 0.
  void park(float mass, float gap = 0.02F) {
    begin({}, NetworkRole::authority, mass);
    launch(0, gap);
  }
  /// m/s² that its wheels would give it.
  void push(float acceleration) const {
    lab->arena().drive(car.rigid_body, {.push = acceleration});
  }
  double nose() const { return car_state().pose.position.z + car_box.max.z; }
};

TEST_P(PushedScenery, APushAboveTheHoldingForceBreaksAUnitAndOneBelowDoesNot) {
  for (const float rate : {30.0F, 120.0F, 500.0F}) {
    for (const float mass : {1500.0F, 19000.0F}) {
      for (const float force : {2000.0F, 6000.0F}) {
        SCOPED_TRACE(std::to_string(rate) + " Hz, " + std::to_string(mass) + " kg, " +
                     std::to_string(force) + " N");
        park(mass);
        place(thin_fence());
        push(force / mass);
        run_for(8, rate);
        const bool is_strong = force > 3000;
        EXPECT_EQ(count(Happening::prop_broken), is_strong ? 1U : 0U);
        EXPECT_EQ(nose() > 0.03, is_strong) << nose();
        EXPECT_FALSE(body().is_dented());
      }
    }
  }
}

TEST_P(PushedScenery, FullThrottleFromRestGoesThroughEveryShippedPropUndented) {
  for (const char* name : {"window", "picket_fence", "crate", "chain_link_fence"}) {
    SCOPED_TRACE(name);
    const PropDescription prop = app::load_prop(name).description();
    const Box bounds = prop.collision.at(0).bounds();
    park(1500);
    const SceneryTypeId type = must(scenery().define(prop));
    for (const double side : {-0.5, 0.5}) place(type, {side * bounds.size().x, 0, -bounds.min.z});
    push(6.5F);
    run_for(8);
    ASSERT_EQ(count(Happening::prop_broken), 2U);
    EXPECT_EQ(lab->scenery_events().back().hitter.body, car.id);
    EXPECT_GT(nose(), 2);
    EXPECT_FALSE(body().is_dented());
  }
}

TEST_P(PushedScenery, ASlowHeavyVehicleBreaksAUnitByItsEnergyButItsNudgeDoesNot) {
  for (const float rate : {30.0F, 240.0F}) {
    for (const float from : {0.4F, 1.5F}) {
      park(19000);
      place(thin_fence());
      launch(from, 0.05F);
      run_for(0.3, rate);
      if (from > 1) {
        EXPECT_NEAR(speed(), std::sqrt(from * from - 2 * 2500 / 19000.0), 0.03);
      }
      run_for(2, rate);
      EXPECT_EQ(count(Happening::prop_broken), from > 1 ? 1U : 0U);
      EXPECT_FALSE(body().is_dented());
    }
  }
}

TEST_P(PushedScenery, OnlyWhatHoldsMoreThanTheVehiclesWeightDentsIt) {
  for (const float energy : {2500.0F, 1e6F}) {
    park(1500);
    place(thin_fence({.break_energy = energy}));
    launch(1.9F, 0.05F);
    run_for(1.5);
    EXPECT_EQ(status().state, SceneryState::standing);
    EXPECT_EQ(body().is_dented(), energy > 2500);
  }
}

TEST_P(PushedScenery, ADabOfThrottleBreaksNothingAndALongWaitDoesNotSaveAUnit) {
  park(1500, 0.01F);
  place(thin_fence());
  for (int dab = 0; dab < 4; ++dab) {
    push(6);
    run_for(0.15);
    push(0.3F);
    run_for(2);
  }
  EXPECT_EQ(status().state, SceneryState::standing);
  EXPECT_LT(nose(), 0.03);
  push(6);
  EXPECT_LT(run_until([&] { return status().state == SceneryState::broken; }), 1.5);
}

TEST_P(PushedScenery, ASturdyUnitHoldsAPushAndAWeightThatAFlimsyOneDoesNot) {
  for (const float energy : {2500.0F, 1e5F}) {
    const SceneryState outcome = energy > 2500 ? SceneryState::standing : SceneryState::broken;
    park(1500);
    place(thin_fence({.break_energy = energy}));
    place(
        PropDescription{{.break_energy = energy}, {CollisionShape::box({{-1, 0, -1}, {1, 1, 1}})}},
        {20, 0, 0});
    lab->add_obstacle("load", {.size = Vec3(1.0F), .pose = {{20, 1.51, 0}}, .mass = 1500});
    push(6);
    run_for(4);
    EXPECT_EQ(status(1).state, outcome);
    EXPECT_EQ(status(2).state, outcome);
  }
}

TEST_P(PushedScenery, ACarThatIsParkedAgainstAFenceIsShuntedThroughIt) {
  for (const CrushModel model : {CrushModel::speed, CrushModel::force}) {
    for (const float rate : {30.0F, 240.0F}) {
      SCOPED_TRACE(std::to_string(rate) +
                   (model == CrushModel::speed ? " Hz, speed" : " Hz, force"));
      vehicle = std::make_unique<authoring::Vehicle>(box_car({.crush_model = model}));
      park(1500);
      place(thin_fence());
      push(0.3F);
      run_for(2, rate);
      const Car other = lab->add_car("other", *vehicle);
      lab->arena().launch(other.rigid_body, {{0, 0, -1.5 * vehicle->size.z - 0.5}}, {0, 0, 14});
      run_for(0.5, rate);
      EXPECT_EQ(status().state, SceneryState::broken);
      EXPECT_GT(speed(), 5);
    }
  }
}

TEST_P(PushedScenery, ALorryAtACrawlPushesOverAPoleAndABirchUndentedButNotAnOak) {
  for (const std::string name : {"lamp_post", "birch", "oak"}) {
    for (const float from : {0.0F, 1.0F, 2.0F}) {
      SCOPED_TRACE(name + " from " + std::to_string(from) + " m/s");
      park(19000);
      place(shipped_species(name));
      launch(from, shipped_species(name).radius + 0.03F);
      push(6.5F);
      run_for(4);
      EXPECT_EQ(status().state == SceneryState::standing, name == "oak");
      if (name == "oak") continue;
      EXPECT_GT(nose(), 5);
      EXPECT_FALSE(body().is_dented());
    }
  }
}

TEST_P(PushedScenery, AUnitThatIsStreamedOutUnderAPushIsForgotten) {
  park(1500);
  place(thin_fence());
  push(3);
  run_for(0.6);
  ASSERT_EQ(scenery().remove(std::array<std::uint64_t, 1>{1}), 1U);
  place(thin_fence(), {50, 0, 0});
  run_for(1);
  EXPECT_TRUE(lab->scenery_events().empty());
  EXPECT_GT(nose(), 1);
}

ON_EVERY_ENGINE(PushedScenery);

}  // namespace
}  // namespace crumple::testing
