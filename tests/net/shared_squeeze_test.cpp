// One player's lorry squeezes another's car.

#include "net/duel.h"
#include "world/engine_test.h"

namespace crumple::testing {
namespace {

float lost_width(const Body& body) {
  return depth_at(body, {0.9F, 0.6F, 0}, {-1, 0, 0}) + depth_at(body, {-0.9F, 0.6F, 0}, {1, 0, 0});
}

/// A sedan of this mass creeps up to the flank of another, which stands at a wall.
app::Scenario at_a_wall(float mass) {
  app::Scenario scenario = duel(9.0F, {});
  auto lorry = std::make_shared<authoring::Vehicle>(bare_sedan());
  lorry->mass = mass;
  scenario.vehicles[0].vehicle = lorry;
  start(scenario, 0, {0, 0, -3.3}, 0, 0.3F);
  start(scenario, 1, {0, 0, 0.05}, 90, 0);
  scenario.obstacles = {{"wall", {.size = {12, 4, 1}, .pose = {{0, 2, 1.5}}}}};
  return scenario;
}

/// Car 0 is an 80 t brick, and car 1 a light one that stands side on before a wall.
class SharedSqueeze : public AtTable {
 protected:
  SharedSqueeze() {
    cars = 0;
    heavy.mass = 80000;
    furnish = [this](Seat& seat) {
      seat.lab.add_car("heavy", heavy, {{0, 0, -3.13}});
      seat.lab.add_car("light", light, {{0, 0, 0.07}, yawed(0.5F * half_turn)});
      if (has_wall) seat.lab.add_obstacle("wall", {.size = {12, 4, 1}, .pose = {{0, 2, 1.5}}});
    };
  }

  /// The game puts each copy where its owner has the car.
  void play(const std::array<Seat*, 2>& owners, float seconds) {
    for (int steps = static_cast<int>(seconds / tick); steps > 0; --steps) {
      for (std::size_t car = 0; car < 2; ++car) {
        const app::Lab& lab = owners[car]->lab;
        const RigidBodyState now = lab.state(lab.cars()[car].rigid_body);
        for (Seat& seat : seats) {
          if (&seat == owners[car]) continue;
          seat.lab.arena().launch(seat.lab.cars()[car].rigid_body, now.pose, now.linear_velocity);
          must(seat.world().set_true_motion(
              seat.car(car), TrueMotion{1.0F / now.inverse_mass, now.linear_velocity}));
        }
      }
      step();
    }
  }

  /// The m that the light one's middle loses under so many N. Seat 0 is the server.
  float press(std::array<std::size_t, 2> owned_by, float latency, bool are_kinematic, float force) {
    begin({latency});
    const std::array owners{&seats[owned_by[0]], &seats[owned_by[1]]};
    for (std::size_t car = 0; car < 2; ++car) {
      hand(car, *owners[car]);
      for (Seat& seat : seats) {
        if (are_kinematic && &seat != owners[car])
          seat.lab.arena().make_kinematic(seat.lab.cars()[car].rigid_body);
      }
    }
    app::Lab& lab = owners[0]->lab;
    lab.arena().drive(lab.cars()[0].rigid_body, {.push = 0.15F});
    play(owners, 3);
    lab.arena().drive(lab.cars()[0].rigid_body, {.push = force / heavy.mass});
    play(owners, 8);
    EXPECT_EQ(app::faults_in(server().network().counters()), 0U) << complaints();
    return lost_width(server().body(1));
  }

  authoring::Vehicle light = box_car({.crush_model = CrushModel::force, .max_displacement = 1.1F});
  authoring::Vehicle heavy = light;
  bool has_wall = true;
};
ON_EVERY_ENGINE(SharedSqueeze);

TEST_P(SharedSqueeze, ItCrushesAsFarAsInOneWorldWhoeverOwnsTheTwo) {
  const float alone = press({0, 0}, 0, false, 380e3F);
  ASSERT_GT(alone, 0.15F);
  for (const std::array<std::size_t, 2> owners :
       {std::array<std::size_t, 2>{1, 2}, {0, 1}, {1, 0}}) {
    for (const float latency : {0.0F, 0.15F}) {
      for (const bool are_kinematic : {false, true}) {
        EXPECT_NEAR(press(owners, latency, are_kinematic, 380e3F), alone, 0.05F)
            << owners[0] << " on " << owners[1] << ", " << latency << " s, " << are_kinematic;
      }
    }
  }
}

TEST_P(SharedSqueeze, LeaningAndPushingWhatIsNotTrappedDoNoDamage) {
  for (const bool are_kinematic : {false, true})
    EXPECT_EQ(press({1, 2}, 0.1F, are_kinematic, 20e3F), 0.0F) << are_kinematic;
  has_wall = false;
  EXPECT_EQ(press({1, 2}, 0.1F, false, 200e3F), 0.0F);
}

TEST_P(SharedSqueeze, ACarThatIsRammedAgainstAWallEndsAsInOneWorld) {
  constexpr unsigned count = 20;
  float squares = 0.0F;
  for (unsigned seed = 1; seed <= count; ++seed) {
    Dice dice(seed);
    app::Scenario scenario = at_a_wall(std::array{1500.0F, 8000.0F, 20000.0F, 40000.0F}[seed % 4]);
    scenario.duration = 4;
    scenario.link.latency = 0.05F * static_cast<float>(dice.below(7));
    if (dice.below(3) == 0)
      scenario.vehicles[static_cast<std::size_t>(dice.below(2))].owner.reset();
    const float speed = dice.between(1, 2) * std::sqrt(40000 / scenario.vehicles[0].vehicle->mass);
    start(scenario, 0, {0, 0, -3.2 - speed}, 0, speed);
    scenario.actions = {{0.95F, 0, app::Controls{.throttle = static_cast<float>(dice.below(2))}}};
    app::Stage alone(scenario, GetParam());
    alone.finish();
    app::Match match(scenario, GetParam());
    match.finish();
    const float error = lost_width(body_of(match.server(), 1)) - lost_width(body_of(alone, 1));
    EXPECT_LT(std::abs(error), 0.3F) << seed;
    squares += error * error;
  }
  EXPECT_LT(std::sqrt(squares / count), 0.12F);
}

TEST_P(SharedSqueeze, ARamWhoseThrottleBothOwnersKnowEndsAsInOneWorld) {
  for (unsigned seed = 1; seed <= 16; ++seed) {
    Dice dice(seed);
    app::Scenario scenario = at_a_wall(dice.between(15000, 40000));
    scenario.duration = 4;
    scenario.link.latency = 0.1F * static_cast<float>(seed % 4);
    if (seed % 3 == 0) scenario.vehicles[seed % 2].owner.reset();
    // Slow as it coasts, so that news from before the crash would be enough for a second.
    const float throttle = seed > 8 ? dice.between(0.3F, 1) : 0.0F;
    const float speed = dice.between(1, 1.5F);
    start(scenario, 0, {0, 0, -3.2 - speed - 2.5 * throttle}, 0, speed);
    scenario.actions = {{0.0F, 0, app::Controls{.throttle = throttle}}};
    app::Stage alone(scenario, GetParam());
    alone.finish();
    app::Match match(scenario, GetParam());
    match.finish();
    EXPECT_NEAR(lost_width(body_of(match.server(), 1)), lost_width(body_of(alone, 1)), 0.12F)
        << seed;
  }
}

TEST_P(SharedSqueeze, ABlowThatBothOwnersBeginInOneStepCountsOnce) {
  for (int shift = 0; shift < 12; ++shift) {
    app::Scenario scenario = at_a_wall(20000);
    scenario.duration = 1.2F;
    scenario.vehicles[1].owner.reset();
    start(scenario, 0, {0, 0, -3.9 - 0.005 * shift}, 0, 2.6F);
    scenario.actions = {{0.22F, 0, app::Controls{.throttle = 1}}};
    app::Match match(scenario, GetParam());
    match.finish();
    const app::Lab& lab = match.server().lab();
    const auto is_by_lorry = [&](const DentEvent& dent) {
      return dent.other.body == lab.cars()[0].id && dent.depth > 0.1F;
    };
    EXPECT_EQ(std::ranges::count_if(lab.dents(), is_by_lorry), 1) << shift;
  }
}

TEST_P(SharedSqueeze, ADoorThatIsWedgedBetweenTwoCopiesDoesNotFlutter) {
  for (const float latency : {0.0F, 0.1F, 0.3F}) {
    app::Scenario scenario = at_a_wall(40000);
    scenario.link.latency = latency;
    scenario.actions = {{0.0F, 0, app::Controls{.throttle = 0.05F}},
                        {1.5F, 0, app::Controls{.throttle = 1}}};
    app::Match match(scenario, GetParam());
    match.finish();
    const auto is_slam = [](const PartEvent& event) {
      return event.kind != PartEvent::Kind::changed;
    };
    const auto& events = match.server().lab().part_events();
    ASSERT_FALSE(events.empty());
    EXPECT_LE(std::ranges::count_if(events, is_slam), 6) << latency;
  }
}

TEST_P(SharedSqueeze, ALorryThatChangesHandsAsItPushesIsNoLongerItsFormerOwners) {
  app::Scenario scenario = at_a_wall(40000);
  scenario.link.latency = 0.05F;
  scenario.actions = {{0.5F, 0, app::Controls{.throttle = 1}}, {4.0F, 0, app::HandOver{}}};
  app::Match match(scenario, GetParam());
  match.finish();
  EXPECT_GT(lost_width(body_of(match.server(), 1)), 0.1F);
  EXPECT_EQ(match.report()["network"]["refusals"], 0);
}

TEST_P(SharedSqueeze, ItHoldsWhenCopiesAreSteeredByLateNews) {
  app::Scenario scenario = at_a_wall(40000);
  scenario.actions = {{0.0F, 0, app::Controls{.throttle = 0.05F}},
                      {3.0F, 0, app::Controls{.throttle = 1}}};
  app::Stage alone(scenario, GetParam());
  alone.finish();
  const float depth = body_of(alone, 1).max_displacement();
  ASSERT_GT(depth, 0.25F);
  for (const float latency : {0.0F, 0.1F, 0.3F}) {
    scenario.link.latency = latency;
    app::Match match(scenario, GetParam());
    match.finish();
    EXPECT_NEAR(body_of(match.server(), 1).max_displacement(), depth, 0.35F * depth) << latency;
    EXPECT_LT(state_of(match.peer(1), 1).centre_of_mass.z, 0.5) << latency;
  }
}

}  // namespace
}  // namespace crumple::testing
