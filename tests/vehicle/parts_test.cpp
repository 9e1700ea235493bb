#include "breakable/yard.h"
#include "scenario/crash_test.h"
#include "scenario/stage.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

std::size_t index_in(const std::vector<authoring::MeshGroup>& groups, const std::string& name) {
  const auto found = std::ranges::find(groups, name, &authoring::MeshGroup::name);
  if (found == groups.end()) throw std::runtime_error("there is no " + name);
  return static_cast<std::size_t>(found - groups.begin());
}

class Parts : public OnEngine {
 protected:
  void SetUp() override { start(sedan()); }

  template <typename Change>
  void start_with(const Change& change, const WorldSettings& settings = {}) {
    authoring::Vehicle changed = sedan();
    BodyDescription description = changed.definition.description();
    change(description);
    changed.definition = must(BodyDefinition::create(description));
    start(changed, settings);
  }
  std::size_t index(const std::string& name) const { return index_in(vehicle->parts, name); }
  PartStatus part(const std::string& name) const { return must(world().part(car.id, index(name))); }
  GlassState glass(const std::string& name) const {
    return body().pane(index_in(vehicle->glass, name)).state;
  }
  const Hinge& hinge(const std::string& name) const {
    return vehicle->definition.description().parts[index(name)].hinge;
  }
  std::ptrdiff_t count(PartEvent::Kind kind) const {
    return std::ranges::count(lab->part_events(), kind, &PartEvent::kind);
  }
  /// m between the hinge's halves.
  double gap(const std::string& name) const {
    const Vec3 pivot = hinge(name).pivot + body().displacement_at(hinge(name).pivot);
    return glm::distance(part(name).pose.to_world(pivot),
                         lab->state(car.rigid_body).pose.to_world(pivot));
  }
  void expect_all_shut() const {
    EXPECT_TRUE(lab->part_events().empty());
    EXPECT_TRUE(lab->glass_events().empty());
    for (const authoring::MeshGroup& each : vehicle->parts)
      EXPECT_FALSE(part(each.name).rigid_body) << each.name;
  }

  const std::string door = "door_front_left";
};

TEST_P(Parts, AWallAt56FreesBumperAndBonnetAndCracksGlassAtAnyRate) {
  for (const float rate : {30.0F, 240.0F}) {
    start(sedan());
    add_wall();
    drive(56 / 3.6F, rate);
    for (const std::string name : {"bumper_front", "bonnet"}) {
      EXPECT_EQ(part(name).state, PartState::swinging) << name;
      EXPECT_LT(gap(name), 0.03);
      EXPECT_GE(part(name).angle, hinge(name).ajar_angle.radians);
    }
    EXPECT_EQ(glass("windscreen"), GlassState::cracked);
    EXPECT_EQ(glass("rear_window"), GlassState::intact);
    EXPECT_EQ(part("boot_lid").state, PartState::latched);
    EXPECT_EQ(lab->dents().size(), 1U) << "its own parts do not dent it";
  }
  start(sedan());
  add_wall();
  drive(110 / 3.6F);
  EXPECT_EQ(part("bumper_front").state, PartState::off);
}

TEST_P(Parts, NothingOpensAt8OverRoughGroundOrParkedForTenMinutes) {
  add_wall();
  drive(8 / 3.6F);
  EXPECT_TRUE(body().is_dented());
  run_for(600, 20);
  expect_all_shut();

  start(sedan());
  Dice dice(3);
  for (int bump = 0; bump < 60; ++bump)
    lab->add_obstacle("bump", {.size = {1.2F, dice.between(0.04F, 0.1F), 0.6F},
                               .pose = {{dice.between(-1, 1), 0.03, 5 + bump}}});
  lab->arena().launch(car.rigid_body, {}, {0, 0, 14});
  run_for(5);
  EXPECT_GT(lab->state(car.rigid_body).pose.position.z, 45);
  expect_all_shut();
}

TEST_P(Parts, ADoorOpensAndClosesByCallAndSlamsAtBothStops) {
  must(world().open(car.id, index(door)));
  run_for(1.5);
  EXPECT_NEAR(part(door).angle, hinge(door).open_angle.radians, 0.25);
  EXPECT_GT(part(door).pose.to_world(hinge(door).latch).x, 1.5);
  EXPECT_EQ(count(PartEvent::Kind::slammed_open), 1);
  EXPECT_EQ(part("mirror_left").pose.position, part(door).pose.position)
      << "its mirror goes with it";
  EXPECT_EQ(
      vehicle->definition.description().panes[index_in(vehicle->glass, "window_front_left")].parent,
      index(door));

  must(world().close(car.id, index(door)));
  run_for(1.5);
  EXPECT_EQ(part(door).state, PartState::latched);
  EXPECT_FALSE(part(door).rigid_body || part(door).joint);
  EXPECT_EQ(count(PartEvent::Kind::slammed_shut), 1);
  EXPECT_EQ(count(PartEvent::Kind::changed), 2);
  EXPECT_EQ(body().hash(), Body(vehicle->definition).hash());
}

TEST_P(Parts, ALidStaysOpenAndOneWithADamagedLatchDoesNotShut) {
  must(world().open(car.id, index("bonnet")));
  run_for(6);
  EXPECT_NEAR(part("bonnet").angle, hinge("bonnet").open_angle.radians, 0.08);
  must(world().hit(car.id, wall_hit(15, {0, 0.5F, 2.3F})));
  must(world().close(car.id, index("bonnet")));
  run_for(2);
  EXPECT_EQ(part("bonnet").state, PartState::swinging);
  EXPECT_NEAR(part("bonnet").angle, hinge("bonnet").ajar_angle.radians, 0.03);
}

TEST_P(Parts, AnOpenDoorSwingsWithTheCarsMotionAndFollowsATeleport) {
  must(world().open(car.id, index(door)));
  run_for(1);
  lab->arena().launch(car.rigid_body, {{500, 0, 0}, glm::angleAxis(2.0F, Vec3(0, 1, 0))}, {});
  run_for(0.1);
  EXPECT_EQ(part(door).state, PartState::swinging);
  EXPECT_LT(gap(door), 0.01);
  lab->arena().launch(car.rigid_body, {}, {0, 0, 10});
  lab->arena().drive(car.rigid_body, {.push = 4});
  for (int step = 0; step < 120 && part(door).angle > 0.8F; ++step) lab->step(1.0F / 60);
  EXPECT_LE(part(door).angle, 0.8);
  lab->arena().drive(car.rigid_body, {.brake = 1});
  run_for(1.2);
  EXPECT_EQ(count(PartEvent::Kind::slammed_open), 2);
  lab->arena().drive(car.rigid_body, {.push = 6});
  run_for(2);
  EXPECT_GE(count(PartEvent::Kind::slammed_shut), 1);
}

TEST_P(Parts, AnOpenDoorAgainstAWallHoldsOrComesOffOnceAtABoundedSpeed) {
  for (const float rate : {30.0F, 240.0F}) {
    for (const float speed : {5.0F, -5.0F, 12.0F, -12.0F, 40.0F, -40.0F}) {
      SCOPED_TRACE(std::to_string(rate) + " Hz, " + std::to_string(speed) + " m/s");
      start(sedan());
      must(world().open(car.id, index(door)));
      run_for(0.7);
      lab->add_obstacle("wall", {.size = {4, 3, 1}, .pose = {{3.15, 1.5, speed > 0 ? 2.5 : -1.5}}});
      lab->arena().launch(car.rigid_body, lab->state(car.rigid_body).pose, {0, 0, speed});
      for (const double end = lab->time() + 0.8; lab->time() < end;) {
        lab->step(1 / rate);
        const RigidBodyState loose = lab->state(part(door).rigid_body);
        ASSERT_LT(glm::length(loose.linear_velocity), 1.3F * std::abs(speed) + 4);
        ASSERT_EQ(part(door).pose.position, loose.pose.position);
        if (part(door).state == PartState::swinging) {
          ASSERT_LT(gap(door), 0.15);
        }
      }
      EXPECT_LE(count(PartEvent::Kind::changed), 2);
      if (speed < 0) {
        EXPECT_EQ(part(door).state, PartState::off);
      }
      EXPECT_GT(glm::length(lab->state(car.rigid_body).linear_velocity),
                0.9F * std::abs(speed) - 1.5F);
    }
  }
}

TEST_P(Parts, ADanglingMirrorFallsWhenItsDoorOpensAndADraggedBumperHolds) {
  for (const std::string name : {"mirror_left", "bumper_front"})
    must(world().open(car.id, index(name)));
  run_for(0.5);
  must(world().open(car.id, index(door)));
  lab->arena().launch(car.rigid_body, {}, {0, 0, 20});
  run_for(3, 30);
  EXPECT_EQ(part("mirror_left").state, PartState::off);
  EXPECT_EQ(part("bumper_front").state, PartState::swinging);
}

TEST_P(Parts, AFallenPartDriesAsItsCarDoes) {
  WorldSettings settings;
  settings.dirt.drying_time = 2;
  start(sedan(), settings);
  must(world().fill(car.id, DirtChannel::wet, 1.0F));
  must(world().detach(car.id, index("bumper_front")));
  run_for(1);
  const Body& lost = *body().lost_part(index("bumper_front"));
  EXPECT_NEAR(lost.mean_dirt().wet, 0.5, 0.06);
  run_for(1.2);
  EXPECT_EQ(lost.mean_dirt().wet, 0);
}

TEST_P(Parts, AFallenPartKeepsItsShapeAndAFarOneCostsNothing) {
  must(world().fill(car.id, DirtChannel::mud, 0.5F));
  must(world().hit(car.id, wall_hit(4, {0, 0.5F, 2.3F})));
  must(world().detach(car.id, index("bumper_front")));
  run_for(2);
  const Body& lost = *body().lost_part(index("bumper_front"));
  const std::uint64_t hash = lost.hash();
  const RigidBodyId fallen = part("bumper_front").rigid_body;
  const std::vector<CollisionShape> shape = must(physics().shapes(fallen));
  const Box bounds = body().culling_bounds(car_box);

  lab->arena().launch(car.rigid_body, {{100e3, 0, 0}}, {});
  run_for(3);
  EXPECT_EQ(body().culling_bounds(car_box), bounds);
  const std::uint64_t contacts = world().counters().contacts;
  run_for(1);
  EXPECT_EQ(world().counters().contacts, contacts);
  EXPECT_LT(glm::length(lab->state(fallen).centre_of_mass), 8);

  must(world().hit(car.id, wall_hit(20, nose + body().displacement_at(nose))));
  must(world().wash(car.id));
  run_for(0.2);
  EXPECT_EQ(lost.hash(), hash);
  EXPECT_EQ(must(physics().shapes(fallen)), shape);
  EXPECT_NEAR(lost.dirt_at(nose).mud, 0.5, 0.01);
  const Atlas& atlas = world().update_atlas();
  EXPECT_NE(part("bumper_front").atlas_key, car.id.value);
  EXPECT_TRUE(atlas.constants(part("bumper_front").atlas_key).has(SlotConstants::dirty));
}

TEST_P(Parts, TheCarsCollisionLosesABumperAndRepairPutsAllBack) {
  const float whole = collision_z(0, 0.4F);
  must(world().detach(car.id, index("bumper_front")));
  must(world().open(car.id, index(door)));
  must(world().set_pane(car.id, 0, {GlassState::broken}));
  run_for(0.2);
  EXPECT_LT(collision_z(0, 0.4F), whole - 0.05);
  const RigidBodyId fallen = part("bumper_front").rigid_body;
  EXPECT_THAT(refusal(world().open(car.id, index("bumper_front"))), HasSubstr("only a repair"));
  EXPECT_THAT(refusal(world().detach(car.id, 99)), HasSubstr("no part 99"));

  must(world().repair(car.id));
  run_for(0.1);
  EXPECT_FALSE(physics().state(fallen));
  EXPECT_FALSE(part(door).rigid_body);
  EXPECT_EQ(collision_z(0, 0.4F), whole);
  EXPECT_EQ(body().hash(), Body(vehicle->definition).hash());
  EXPECT_EQ(lab->glass_events().back().state, GlassState::intact);
}

TEST_P(Parts, ALoosePartIsOneDentedHullUnlessASettingSaysOtherwise) {
  const auto reach = [&](bool profile, std::optional<bool> own, bool deform) {
    start_with(
        [&](BodyDescription& description) {
          description.profile.dented_part_collision = profile;
          for (PartDescription& each : description.parts) each.hinge.dented_collision = own;
        },
        {.collision = {.deform = deform}});
    must(world().hit(car.id, wall_hit(15, {0, 0.5F, 2.3F})));
    run_for(0.05);
    const std::vector<CollisionShape> shapes =
        must(physics().shapes(part("bumper_front").rigid_body));
    Box box;
    for (const CollisionShape& shape : shapes) box.add(shape.bounds());
    return std::pair(shapes.size(), box.max.z < 2.1F);
  };
  const std::pair<std::size_t, bool> dented{1, true};
  const std::pair<std::size_t, bool> concave{3, false};
  EXPECT_EQ(reach(true, {}, true), dented);
  EXPECT_EQ(reach(false, {}, true), concave);
  EXPECT_EQ(reach(false, true, true), dented);
  EXPECT_EQ(reach(true, false, true), concave);
  EXPECT_EQ(reach(true, true, false), concave);
}

TEST_P(Parts, WithoutHingedPartsTheyDentInPlaceWhateverALaterProfileSays) {
  start_with([](BodyDescription& description) { description.profile.hinged_parts = false; });
  must(world().redefine(car.id, sedan().definition));
  add_wall();
  drive(25);
  EXPECT_TRUE(lab->part_events().empty());
  EXPECT_EQ(glass("windscreen"), GlassState::cracked);
  EXPECT_THAT(refusal(world().open(car.id, 0)), HasSubstr("profile.hinged_parts"));
}

TEST_P(Parts, AWindowCracksFromWhereItIsHitThenBreaksIntoShardsAndABentFrameBreaksOneToo) {
  // In the roof's soft zone the knock would bend the frame too.
  start_with([](BodyDescription& description) { description.profile.stiffness_zones.clear(); });
  const std::size_t pane = index_in(vehicle->glass, "window_rear_left");
  const Hit knock{{0.72F, 1.15F, -0.7F}, {-1, 0, 0}, 6};
  must(world().hit(car.id, knock));
  run_for(0.05);
  EXPECT_EQ(body().pane(pane).state, GlassState::cracked);
  EXPECT_LT(glm::distance(body().pane(pane).origin, knock.point), 0.15);
  EXPECT_EQ(glass("window_rear_right"), GlassState::intact);
  must(world().hit(car.id, knock));
  run_for(1.5);
  EXPECT_EQ(body().pane(pane).state, GlassState::broken);
  ASSERT_GE(world().debris().size(), 14U);
  for (const DebrisPiece& shard : world().debris()) EXPECT_NEAR(shard.pose.position.y, 0, 0.1);

  start(sedan());
  must(world().crush(car.id, {{0, 1.1F, 0}, {0, -1, 0}}));
  run_for(0.05);
  EXPECT_EQ(glass("window_front_right"), GlassState::broken);
  EXPECT_NE(glass("windscreen"), GlassState::intact);
}

TEST_P(Parts, ABlastBreaksGlassAndThrowsWhatHasFallen) {
  must(world().detach(car.id, index(door)));
  run_for(3);
  must(world().radial_hit({2.5, 0.3, -1.5}, 8, 14));
  EXPECT_GT(glm::length(lab->state(part(door).rigid_body).linear_velocity), 5);
  EXPECT_EQ(glass("window_rear_left"), GlassState::broken);
}

TEST_P(Parts, AnotherWorldReproducesThemFromTheCommandsAndDecidesNothingItself) {
  app::Lab peer(GetParam());
  const Car copy = peer.add_car("car", *vehicle);
  must(peer.world().set_damage_scale(copy.id, 0));  // Its bonnet lands on it.
  add_wall();
  lab->arena().launch(car.rigid_body, {}, {0, 0, 30});
  for (int step = 0; step < 150; ++step) {
    lab->step(1.0F / 60);
    for (const Command& command : world().events().commands) {
      if (command.last) must(peer.world().apply(command));
    }
    peer.step(1.0F / 60);
    EXPECT_TRUE(peer.world().events().commands.empty());
  }
  EXPECT_EQ(peer.body(copy).part(index("bumper_front")), PartState::off);
  EXPECT_TRUE(must(peer.world().part(copy.id, index("bumper_front"))).rigid_body);
  EXPECT_EQ(peer.body(copy).hash(), body().hash());
}

TEST_P(Parts, OtherPeoplesCarsLoseDoorsAndBonnetsWithNoSetUp) {
  SKIP_WITHOUT_SHARED_MODELS();
  for (const auto& [model, side_door] : {std::pair{"cartoon-car/car.glb", "door_front_left"},
                                         {"khronos-car-concept/car-concept.glb", "door_left"}}) {
    const auto fitted = std::make_shared<authoring::Vehicle>(
        must(authoring::fit(must(authoring::read_model(shared_model(model))))));
    for (const auto& [side, name] :
         {std::pair{app::Side::front, "bonnet"}, {app::Side::left, side_door}}) {
      for (const auto& [speed, least] :
           {std::pair{56.0F, PartState::swinging}, {100.0F, PartState::off}}) {
        app::Stage stage(
            app::crash_scenario(fitted, {.speed = speed / 3.6F, .side = side}, {}, GetParam()),
            GetParam());
        stage.finish();
        EXPECT_GE(stage.lab().body(stage.lab().cars()[0]).part(index_in(fitted->parts, name)),
                  least)
            << model << name << speed;
      }
    }
  }
}

ON_EVERY_ENGINE(Parts);

}  // namespace
}  // namespace crumple::testing
