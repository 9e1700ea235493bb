// Crashes that the sedan absorbs, under crush_model = "force".

#include "body/crush_law.h"
#include "lab/crush.h"
#include "lab/pulse.h"
#include "world/engine_test.h"

namespace crumple::testing {
namespace {

using app::Side;

class Absorbing : public OnEngine {
 protected:
  void begin() { start(bare_sedan()); }
  Car add_other(const Pose& pose, Vec3 velocity) const {
    const Car other = lab->add_car("other", bare_sedan(), pose);
    lab->arena().launch(other.rigid_body, pose, velocity);
    return other;
  }
  void crash(float speed, float rate = 60, const Pose& from = {}) const {
    lab->arena().launch(car.rigid_body, from, {0, 0, speed});
    run_for(0.45 + 1.2 / speed, rate);
  }
  /// At the middle of the bumper.
  float crush(const Car& of, float x = 0) const { return depth_at(lab->body(of), {x, 0.5F, 2.3F}); }
  float wall_crush(float speed) {
    begin();
    add_wall();
    crash(speed);
    return crush(car);
  }
  RigidBodyState state(const Car& of) const { return lab->state(of.rigid_body); }
  PartState part(std::string_view name) const {
    const auto found = std::ranges::find(vehicle->parts, name, &authoring::MeshGroup::name);
    return body().part(static_cast<std::size_t>(found - vehicle->parts.begin()));
  }
  /// Steps for a time, and returns the dent commands.
  std::vector<Command> dent_commands(int steps) const {
    std::vector<Command> commands;
    for (int step = 0; step < steps; ++step) {
      lab->step(1.0F / 60);
      std::ranges::copy_if(world().events().commands, std::back_inserter(commands),
                           [](const Command& each) { return each.action.index() == 0; });
    }
    return commands;
  }
};

INSTANTIATE_TEST_SUITE_P(Force, Absorbing, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& test) { return test.param; });

TEST_P(Absorbing, AWallAt56HasARealCarsPulseAndIsOneEpisodeThatSpringsBack) {
  begin();
  const RigidBodyId wall = add_wall();
  lab->arena().launch(car.rigid_body, {}, {0, 0, 56 * kph});
  const std::vector<Command> commands = dent_commands(15);
  const app::Pulse pulse = app::hardest_pulse(*lab, car);
  EXPECT_NEAR(pulse.time_to_peak_crush, 0.070, 0.015);
  EXPECT_NEAR(pulse.peak_g, 42.5, 12.5);
  EXPECT_NEAR(pulse.restitution, 0.16, 0.06);
  EXPECT_NEAR(state(car).linear_velocity.z / (56 * kph), -0.16, 0.06);

  ASSERT_GT(commands.size(), 6);
  std::uint16_t deepest = 0;
  for (const Command& command : commands) {
    EXPECT_EQ(command.episode, commands.front().sequence);
    EXPECT_EQ(command.last, &command == &commands.back());
    deepest = std::max(deepest, std::get<DentAction>(command.action).depth);
  }
  EXPECT_NEAR(deepest * metres_per_length_unit, pulse.peak_crush, 0.02);
  ASSERT_EQ(lab->dents().size(), 1);
  const DentEvent& dent = lab->dents()[0];
  EXPECT_EQ(dent.other.rigid_body, wall);
  EXPECT_NEAR(dent.time, 0.68 / (56 * kph), 0.003);
  EXPECT_NEAR(dent.delta_v, 56 * kph, 0.2F);
  EXPECT_NEAR(dent.depth, crush(car), 0.04F);
  EXPECT_NEAR(dent.depth / pulse.peak_crush, 0.8, 0.06);

  Body replica(vehicle->definition, {body().stable_id()});
  EXPECT_TRUE(must(replica.apply(commands.back())));
  EXPECT_EQ(replica.displacement_at(nose), body().displacement_at(nose));
}

TEST_P(Absorbing, TheMetalStaysAgainstTheWallWhileItFolds) {
  std::vector<Vec3> skin;
  for (std::size_t mesh = 0; mesh < sedan().roles.size(); ++mesh) {
    const std::vector<Vec3>& points = sedan().model.meshes[mesh].positions;
    for (std::size_t at = 0; sedan().deforms(mesh) && at < points.size(); at += 23) {
      if (points[at].z > 1.0F) skin.push_back(points[at]);
    }
  }
  for (const auto& [rate, angle] : {std::pair(30.0F, 0.0F), {120.0F, 0.0F}, {60.0F, 0.5F}}) {
    begin();
    add_wall();
    lab->arena().launch(car.rigid_body, {{}, yawed(angle)}, {0, 0, 56 * kph});
    int steps = 0;
    while (lab->dents().empty() && lab->time() < 0.5) {
      lab->step(1.0F / rate);
      const std::span<const CrushSample> samples = world().events().crush_samples;
      if (samples.empty() || samples.back().deceleration < 10.0F) continue;
      const Pose pose = state(car).pose;
      double furthest = 0.0;
      for (const Vec3 point : skin)
        furthest = std::max(furthest, pose.to_world(point + body().displacement_at(point)).z);
      EXPECT_NEAR(furthest, 3.0, 0.03) << rate << " Hz, " << angle << ", " << lab->time();
      ++steps;
    }
    EXPECT_GE(static_cast<float>(steps), 0.09F * rate);
  }
}

TEST_P(Absorbing, TwoCarsHeadOnEachCrushAsAgainstAWall) {
  const float wall = wall_crush(56 * kph);
  begin();
  const Car other = add_other({{0, 0, 6}, yawed(half_turn)}, {0, 0, -56 * kph});
  crash(56 * kph);
  EXPECT_NEAR(crush(car) / wall, 1.0F, 0.1F);
  EXPECT_NEAR(crush(other) / wall, 1.0F, 0.1F);
  EXPECT_EQ(lab->dents().size(), 2);
}

TEST_P(Absorbing, TheWeakerOfTwoCarsTakesMoreOfTheCrush) {
  begin();
  const Car other = add_other({{0, 0, 6}, yawed(half_turn)}, {0, 0, -12});
  must(world().set_damage_scale(other.id, 0.6F));
  crash(12);
  EXPECT_GT(crush(other), 0.05F);
  EXPECT_GT(crush(car), 2.0F * crush(other));
}

TEST_P(Absorbing, CrushedMetalResistsMoreSoTwoHitsAt40AreLikeOneAt57) {
  const float once = wall_crush(56.6F * kph);
  const float first = wall_crush(40 * kph);
  crash(40 * kph);
  EXPECT_NEAR(crush(car) / once, 1.0F, 0.2F);
  EXPECT_NEAR(crush(car) - first, 0.5F * first, 0.25F * first);
}

TEST_P(Absorbing, ADentReachesMostOfASmallLimitAndGrowsWithIt) {
  float last = 0.0F;
  for (const float limit : {0.1F, 0.15F, 0.2F, 0.3F, 0.5F}) {
    start(sedan_with([&](Profile& profile) { profile.max_displacement = limit; }));
    add_wall();
    crash(56 * kph);
    const float depth = app::measure_crush(sedan(), body(), Side::front).max;
    EXPECT_GT(depth, 0.7F * limit);
    EXPECT_LE(body().max_displacement(), limit);
    EXPECT_GT(depth, std::exchange(last, depth));
  }
}

TEST_P(Absorbing, CrashesAndOtherBlowsShareOneBudgetOfPresses) {
  start(bare_sedan(), {.dents = {.presses_per_step = 1}});
  lab->add_obstacle("wall", {.size = {12, 3, 2}, .pose = {{0, 1.5, 4}}});
  add_other({{3, 0, 0}}, {0, 0, 10});
  crash(10);
  EXPECT_EQ(lab->dents().size(), 2);
  EXPECT_EQ(world().counters().presses, 1);
  EXPECT_EQ(world().counters().presses_over_budget, 1);
}

TEST_P(Absorbing, APoleGoesDeeperAndAnOffsetWallSpinsTheCar) {
  const float wall = wall_crush(10);
  EXPECT_LT(std::abs(state(car).angular_velocity.y), 0.05F);
  begin();
  add_pole();
  crash(10);
  EXPECT_GT(crush(car), 1.3F * wall);
  EXPECT_LT(crush(car, 0.8F), 0.05F);
  begin();
  lab->add_obstacle("wall", {.size = {4, 3, 2}, .pose = {{2.3, 1.5, 4}}});
  crash(15);
  EXPECT_GT((state(car).pose.rotation * Vec3(0, 0, 1)).x, 0.15F);
}

TEST_P(Absorbing, CrushIsTheSameFrom30To240Hz) {
  for (const std::string_view into : {"wall", "pole", "car"}) {
    std::vector<float> depths;
    for (const float rate : {30.0F, 50.0F, 120.0F, 240.0F}) {
      begin();
      if (into == "wall") add_wall();
      if (into == "pole") add_pole();
      if (into == "car") add_other({{0, 0, 3.9}, yawed(0.5F * half_turn)}, {});
      lab->arena().launch(car.rigid_body, {}, {0, 0, 56 * kph});
      while (lab->dents().empty() && lab->time() < 0.5) lab->step(1.0F / rate);
      depths.push_back(crush(car));
      // Nothing brakes, so it rolls into a car again. Only parts that are caught between may dent.
      run_for(0.7, rate);
      const auto is_of_body = [](const DentEvent& dent) {
        return dent.other.kind != BodyKind::part;
      };
      EXPECT_EQ(std::ranges::count_if(lab->dents(), is_of_body), lab->cars().size())
          << into << rate;
    }
    EXPECT_GT(std::ranges::min(depths), std::max(0.95F * std::ranges::max(depths), 0.15F))
        << into << ::testing::PrintToString(depths);
  }
}

TEST_P(Absorbing, APairKeepsItsMomentumAndGainsNoEnergy) {
  Dice dice(5);
  // A part that comes loose has a mass of its own, which the car does not lose, and Bullet's wheels
  // do not push back on what they touch.
  authoring::Vehicle whole = sedan_with([](Profile& each) { each.hinged_parts = false; });
  whole.wheels.clear();
  for (int round = 0; round < 12; ++round) {
    // In the air, where nothing else acts but gravity, which their relative motion does not feel.
    start(whole);
    authoring::Vehicle second = whole;
    second.mass = dice.between(500, 6000);
    const Pose place{{dice.between(-1.2F, 1.2F), 50 + dice.between(-0.3F, 0.3F), 5.5},
                     yawed(dice.between(-half_turn, half_turn))};
    const RigidBodyId other =
        round % 3 == 0
            ? lab->add_obstacle("box", {.size = {2, 3, 2}, .pose = place, .mass = second.mass})
            : lab->add_car("other", second, place).rigid_body;
    lab->arena().launch(other, place, {dice.between(-3, 3), 0, dice.between(-5, 0)});
    lab->arena().launch(car.rigid_body, {{0, 50, 0}, yawed(dice.between(-0.5F, 0.5F))},
                        {0, 0, dice.between(15, 40)});
    const auto totals = [&] {
      Vec3 momentum(0.0F);
      float energy = 0.0F;
      const Vec3 fall(0, -9.81 * lab->time(), 0);
      for (const RigidBodyState& each : {state(car), lab->state(other)}) {
        const Vec3 velocity = each.linear_velocity - fall;
        const Vec3 spin = each.angular_velocity;
        momentum += velocity / each.inverse_mass;
        energy += 0.5F * (glm::dot(velocity, velocity) / each.inverse_mass +
                          glm::dot(spin, glm::inverse(each.inverse_inertia) * spin));
      }
      return std::pair(momentum, energy);
    };
    const auto [momentum, energy] = totals();
    const float scale = 1500 * glm::length(state(car).linear_velocity);
    for (int step = 0; step < 30; ++step) {
      lab->step(1.0F / 60);
      const auto [now, left] = totals();
      ASSERT_LT(glm::distance(now, momentum), 0.01F * scale) << round;
      ASSERT_LE(left, 1.00001F * energy) << round << " " << step;
    }
    EXPECT_LT(totals().second, 0.95F * energy) << round;
    EXPECT_GT(lab->crush_samples().size(), 20) << round;
  }
}

TEST_P(Absorbing, At100MetresASecondItNeitherTunnelsNorSticksNorFlies) {
  for (const std::string_view into : {"thin wall", "pole", "car"}) {
    for (const float rate : {30.0F, 120.0F}) {
      begin();
      if (into == "thin wall")
        lab->add_obstacle("wall", {.size = {8, 3, 0.1F}, .pose = {{0, 1.5, 3.05}}});
      if (into == "pole") add_pole();
      if (into == "car") add_other({{0, 0, 6}, yawed(half_turn)}, {0, 0, -100});
      lab->arena().launch(car.rigid_body, {}, {0, 0, 100});
      while (lab->time() < 0.6) {
        lab->step(1.0F / rate);
        EXPECT_LT(state(car).pose.position.z, 1.85) << into << rate;
        EXPECT_LT(state(car).pose.position.y, 0.4) << into << rate;
      }
      EXPECT_LT(glm::length(state(car).linear_velocity), 7.0F) << into << rate;
      // Its spinning wheels may hold it there, but it can be pulled straight back.
      const Pose wrecked = state(car).pose;
      lab->arena().launch(car.rigid_body, wrecked, {0, 0, -4});
      run_for(0.3, rate);
      EXPECT_LT(state(car).pose.position.z, wrecked.position.z - 0.8) << into << rate;
      EXPECT_GT(crush(car), 0.75F) << into << rate;
      EXPECT_LE(body().max_displacement(), body().definition().profile().max_displacement);
    }
  }
}

TEST_P(Absorbing, ACarThatIsPinnedBetweenTwoIsCrushedAtBothEndsAndLetGo) {
  for (const auto& [behind, ahead] : {std::pair(20.0F, -20.0F), {25.0F, 0.0F}, {100.0F, -100.0F}}) {
    begin();
    const Car front = add_other({{0, 0, 4.66}, yawed(half_turn)}, {0, 0, ahead});
    const Car rear = add_other({{0, 0, -5}}, {0, 0, behind});
    const auto z = [&](const Car& each) { return state(each).pose.position.z; };
    while (lab->time() < 0.7) {
      lab->step(1.0F / 60);
      EXPECT_GT(std::min(z(front) - z(car), z(car) - z(rear)), 2.4) << behind;
      for (const Car& each : lab->cars()) EXPECT_LT(state(each).pose.position.y, 0.5) << behind;
    }
    float sum = 0.0F;
    for (const Car& each : lab->cars()) sum += state(each).linear_velocity.z;
    EXPECT_NEAR(sum, behind + ahead, 0.06F * behind) << behind;
    EXPECT_NEAR(state(front).linear_velocity.z - state(rear).linear_velocity.z, 7.0F, 6.5F);
    EXPECT_GT(crush(car), 0.1F) << behind;
    EXPECT_GT(depth_at(body(), {0, 0.55F, -2.3F}, {0, 0, 1}), 0.25F) << behind;
  }
}

TEST_P(Absorbing, WhatACarTowsDrivesItFurtherIntoTheWall) {
  const float alone = wall_crush(10);
  begin();
  add_wall();
  const Car towed = add_other({{0, 0, -5}}, {0, 0, 10});
  lab->arena().hitch(car.rigid_body, {0, 0.52F, -2.5F}, towed.rigid_body, {0, 0.52F, 2.5F});
  crash(10);
  // Twice the energy, less what the hitch loses.
  EXPECT_NEAR(crush(car) / alone, 1.4F, 0.2F);
}

TEST_P(Absorbing, ABarrierOfManyBlocksIsOneWall) {
  const float wall = wall_crush(14);
  begin();
  for (int panel = -4; panel <= 4; ++panel)
    lab->add_obstacle("panel", {.size = {0.25F, 3, 2}, .pose = {{0.25 * panel, 1.5, 4}}});
  crash(14);
  EXPECT_NEAR(crush(car), wall, 0.03F);
  EXPECT_EQ(lab->dents().size(), 1);
}

TEST_P(Absorbing, APoleBeforeAWallLeavesNoMoreThanItsOwnDepthBeyondTheWalls) {
  begin();
  add_pole();
  lab->add_obstacle("wall", {.size = {8, 3, 2}, .pose = {{0, 1.5, 4.26}}});
  lab->arena().launch(car.rigid_body, {}, {0, 0, 18});
  double furthest = 0.0;
  while (lab->time() < 0.5) {
    lab->step(1.0F / 60);
    furthest = std::max(furthest, state(car).pose.position.z);
  }
  const auto travel = static_cast<float>(furthest + 2.32 - 3.0);
  EXPECT_NEAR(crush(car), 0.85F * travel, 0.12F * travel);
  EXPECT_NEAR(crush(car, 0.75F), 0.85F * (travel - 0.3F), 0.12F);
}

TEST_P(Absorbing, WhatIsLightIsThrownAsideAndWhatStandsAgainstAWallIsNot) {
  begin();
  lab->add_obstacle("cone", {.size = {0.4F, 0.8F, 0.4F}, .pose = {{0, 0.4, 3}}, .mass = 5});
  crash(15);
  EXPECT_FALSE(body().is_dented());
  begin();
  add_wall();
  lab->add_obstacle("crate", {.size = {1.6F, 1, 0.5F}, .pose = {{0, 0.5, 2.75}}, .mass = 100});
  crash(15);
  EXPECT_NEAR(crush(car), 0.55F, 0.15F);
  EXPECT_FALSE(lab->crush_samples().empty());
}

TEST_P(Absorbing, WhatIsPushedAlongIntoAWallDentsAsTheWallWould) {
  for (const CrushModel model : {CrushModel::force, CrushModel::speed}) {
    for (const float speed : {4.0F, 12.0F}) {
      std::vector<float> depths;
      for (const bool has_crate : {false, true}) {
        start(sedan_with([&](Profile& profile) { profile.crush_model = model; }));
        lab->add_obstacle("wall", {.size = {8, 3, 2}, .pose = {{0, 1.5, 7}}});
        if (has_crate) {
          const Pose ahead{{0, 0.4, 2.83}};
          const RigidBodyId crate =
              lab->add_obstacle("crate", {.size = {1.6F, 0.8F, 1}, .pose = ahead, .mass = 40});
          lab->arena().launch(crate, ahead, {0, 0, speed});
        }
        lab->arena().launch(car.rigid_body, {}, {0, 0, speed});
        run_for(1.6);
        depths.push_back(crush(car));
      }
      EXPECT_NEAR(depths[1] / depths[0], 1.0F, 0.35F) << speed;
    }
  }
}

TEST_P(Absorbing, TheRoofGivesWayInARollAndTheFloorHardlyInADrop) {
  begin();
  lab->arena().launch(car.rigid_body, {{0, 4, 0}}, {});
  run_for(2);
  EXPECT_LT(body().max_displacement(), 0.15F);
  begin();
  lab->arena().launch(car.rigid_body, {{0, 3, 0}, glm::angleAxis(2.4F, Vec3(0, 0, 1))}, {-8, 0, 0});
  physics().set_velocity(car.rigid_body, {-8, 0, 0}, {0, 0, 1.5F});
  double lowest = 1.0;
  while (lab->time() < 3) {
    lab->step(1.0F / 60);
    lowest = std::min(lowest, state(car).centre_of_mass.y);
  }
  EXPECT_GT(lowest, 0.4);
  EXPECT_NEAR(app::measure_crush(sedan(), body(), Side::roof).max, 0.27F, 0.2F);
  EXPECT_LT(glm::length(state(car).linear_velocity), 4.0F);
}

TEST_P(Absorbing, PartsAndGlassGoByDegrees) {
  const auto cracked = [&] { return lab->glass_events().size(); };
  wall_crush(8 * kph);
  EXPECT_TRUE(body().is_dented());
  EXPECT_TRUE(lab->part_events().empty());
  wall_crush(20 * kph);
  EXPECT_EQ(part("bonnet"), PartState::latched);
  EXPECT_EQ(cracked(), 0);
  wall_crush(56 * kph);
  EXPECT_NE(part("bumper_front"), PartState::latched);
  EXPECT_NE(part("bonnet"), PartState::latched);
  EXPECT_EQ(part("door_rear_left"), PartState::latched);
  EXPECT_GT(cracked(), 0);
  wall_crush(100 * kph);
  EXPECT_EQ(part("bumper_front"), PartState::off);
}

TEST_P(Absorbing, ACrashSoundsOnceAsItBeginsAndLouderWhenFaster) {
  float volume = 0.0F;
  for (const float speed : {10 * kph, 30 * kph, 80 * kph}) {
    wall_crush(speed);
    std::vector<SoundEvent> crashes;
    for (const auto& sound : lab->sounds()) {
      if (sound.event.impact.tag == tags::vehicle_crash) crashes.push_back(sound.event);
    }
    ASSERT_EQ(crashes.size(), 1) << speed;
    EXPECT_NEAR(crashes[0].time, lab->dents().at(0).time, 0.02) << speed;
    EXPECT_GT(crashes[0].volume, std::exchange(volume, crashes[0].volume)) << speed;
  }
}

TEST_P(Absorbing, ArcadeDentsLessAndGlancesOffFaster) {
  std::vector<float> depths;
  std::vector<float> speeds;
  for (const float realism : {0.0F, 0.5F, 1.0F}) {
    start(sedan_with([&](Profile& profile) { profile.crush_realism = realism; }));
    lab->add_obstacle("wall", {.size = {11, 3, 2}, .pose = {{0, 1.5, 7}, yawed(1.0F)}});
    crash(20);
    depths.push_back(lab->dents().at(0).depth);
    speeds.push_back(glm::length(state(car).linear_velocity));
    // The metal slides along the wall as it folds.
    EXPECT_GT(body().max_paint().scratch, 0.0F);
  }
  EXPECT_TRUE(depths[0] < depths[1] && depths[1] < depths[2]) << ::testing::PrintToString(depths);
  EXPECT_GT(speeds[0], speeds[2] + 1.0F);
}

TEST_P(Absorbing, ACrashThatIsCutShortLeavesTheWallSolid) {
  for (const std::string_view how : {"repair", "remove", "move"}) {
    begin();
    add_wall();
    lab->arena().launch(car.rigid_body, {}, {0, 0, 10});
    std::vector<Command> commands = dent_commands(6);
    ASSERT_FALSE(commands.empty() || commands.back().last);
    if (how == "repair") must(world().repair(car.id));
    if (how == "remove") world().remove_body(car.id);
    if (how == "move") {
      lab->arena().launch(car.rigid_body, {{0, 0, -5}}, {});
      commands = dent_commands(10);
      ASSERT_EQ(commands.size(), 1);
      EXPECT_TRUE(commands[0].last);
      EXPECT_NEAR(state(car).pose.position.z, -5.0, 0.05);
    }
    run_for(0.5);
    lab->arena().launch(car.rigid_body, {}, {0, 0, 10});
    run_for(0.5);
    EXPECT_LT(state(car).pose.position.z, 1.3) << how;
  }
}

TEST_P(Absorbing, NoDentIsDeeperThanItsSpeedAllows) {
  Dice dice(11);
  int checked = 0;
  for (int round = 0; round < 24; ++round) {
    const CrushModel model = round % 6 == 5 ? CrushModel::speed : CrushModel::force;
    start(sedan_with([&](Profile& profile) { profile.crush_model = model; }));
    const float scale = round % 4 == 0 ? dice.between(0.3F, 2.0F) : 1.0F;
    must(world().set_damage_scale(car.id, scale));
    round % 2 == 0 ? add_pole() : static_cast<void>(add_wall());
    lab->arena().launch(
        car.rigid_body,
        {{dice.between(-0.6F, 0.6F), 0, 0.55}, yawed(dice.between(-half_turn, half_turn))},
        {0, 0, dice.between(3, 14)});
    DentAction first;
    std::uint32_t episode = 0;
    for (const Command& command : dent_commands(60)) {
      const auto& dent = std::get<DentAction>(command.action);
      EXPECT_LE(dent.depth * metres_per_length_unit,
                deepest_dent(vehicle->definition, dent, scale));
      if (episode == 0) episode = command.episode;
      if (command.episode == episode) first = dent;
    }
    if (lab->dents().empty() || first.depth == 0) continue;
    // It holds for the speed that the energy gives, with no help from the sender.
    first.speed =
        static_cast<std::uint16_t>(lab->dents()[0].delta_v / metres_per_second_per_speed_unit);
    EXPECT_LE(first.depth * metres_per_length_unit, deepest_dent(vehicle->definition, first, scale))
        << round;
    ++checked;
  }
  EXPECT_GE(checked, 15);

  DentAction nudge = must(Body(sedan().definition).decide(wall_hit(3)));
  EXPECT_LT(deepest_dent(sedan().definition, nudge, 1), 0.3F);
  EXPECT_EQ(deepest_dent(sedan().definition, nudge, 0), 0.0F);
}

}  // namespace
}  // namespace crumple::testing
