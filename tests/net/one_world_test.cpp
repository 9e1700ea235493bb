// Seeded networked runs against the same runs in one world. Peers that agree can all be wrong.

#include "net/duel.h"

namespace crumple::testing {
namespace {

using Path = std::vector<std::array<Pose, 2>>;

/// m between the outlines of two sedans at their closest, with the second moved by `shift`.
float closest_gap(const Path& path, Vec3 shift) {
  const Vec3 half = 0.5F * sedan().size * Vec3(1, 0, 1);
  float closest = 1e9F;
  for (std::size_t step = 0; step + 1 < path.size(); ++step) {
    const auto& [first, second] = path[step];
    const Vec3 from = Vec3(second.position - first.position) + shift;
    if (glm::length(from) > 9.0F) continue;
    const Vec3 to = Vec3(path[step + 1][1].position - path[step + 1][0].position) + shift;
    // That of the best axis holds for the whole step.
    float gap = -1e9F;
    for (const Quat rotation : {first.rotation, second.rotation}) {
      for (const Vec3 side : {Vec3(1, 0, 0), Vec3(0, 0, 1)}) {
        const Vec3 axis = rotation * side;
        const float reach = glm::dot(glm::abs(first.direction_to_body(axis)), half) +
                            glm::dot(glm::abs(second.direction_to_body(axis)), half);
        gap = std::max(
            gap, std::min(std::abs(glm::dot(from, axis)), std::abs(glm::dot(to, axis))) - reach);
      }
    }
    closest = std::min(closest, gap);
  }
  return closest;
}

class OneWorld : public ::testing::TestWithParam<std::tuple<std::string, unsigned>> {
 protected:
  static constexpr float meeting_time = 1.3F;
  static const std::string& engine() { return std::get<0>(GetParam()); }
  /// Each instance takes its own seeds.
  static unsigned first_seed(unsigned count) { return 1 + count * std::get<1>(GetParam()); }

  static app::LinkSettings any_link(Dice& dice) {
    const float latency = 0.05F * static_cast<float>(dice.below(7));
    return {latency, dice.between(0, 0.1F) * latency, dice.below(3) == 0 ? 0.05F : 0.0F};
  }

  /// Where each car goes when the other is far away.
  static Path path_of(app::Scenario scenario) {
    // A run that ends just before they collide is no miss.
    scenario.duration += 0.6F;
    const WorldPoint aside(150, 0, 0);
    scenario.vehicles[1].pose.position += aside;
    for (app::TimedAction& action : scenario.actions) {
      auto* launch = std::get_if<app::Launch>(&action.what);
      if (launch != nullptr && launch->at && action.target == 1) *launch->at += aside;
    }
    app::Stage stage(scenario, engine());
    Path path;
    while (!stage.is_over()) {
      stage.step();
      path.push_back({state_of(stage, 0).pose, state_of(stage, 1).pose});
      path.back()[1].position -= aside;
    }
    return path;
  }

  static Vec3 shift_to_meet(const app::Scenario& scenario, const Path& path) {
    const auto& [first, second] = path[static_cast<std::size_t>(meeting_time * scenario.step_rate)];
    return Vec3(first.position - second.position) * Vec3(1, 0, 1);
  }

  /// Car `b` does something at the last moment that no copy of it can foresee, and misses `a`.
  static app::Scenario near_miss(unsigned seed) {
    Dice dice(seed);
    app::Scenario scenario = duel(2.0F, any_link(dice));
    scenario.seed = seed;
    if (dice.below(4) == 0)
      scenario.vehicles[static_cast<std::size_t>(dice.below(2))].owner.reset();
    start(scenario, 0, {}, 0, dice.below(5) == 0 ? 0.0F : dice.between(8, 28));
    const float speed = dice.between(8, 28);
    start(scenario, 1, {}, dice.between(0, 360), speed);
    const float time = meeting_time - dice.between(0.3F, 0.8F);
    const float steer = dice.below(2) == 0 ? 1.0F : -1.0F;
    switch (dice.below(6)) {
      case 0: break;
      case 1: scenario.actions.push_back({time, 1, app::Controls{.brake = 1}}); break;
      case 2: scenario.actions.push_back({time, 1, app::Controls{.steer = steer}}); break;
      case 3:
        scenario.vehicles[1].speed = 0.0F;
        scenario.actions.push_back({time - 0.4F, 1, app::Controls{.throttle = 1}});
        break;
      case 4: scenario.actions.push_back({meeting_time - 0.1F, 1, app::Launch{}}); break;
      default:
        scenario.actions.push_back(
            {time, 1,
             app::Launch{.heading = dice.between(0, 6.28F), .speed = dice.between(5, 25)}});
    }

    // From where it would hit, it is moved away from where it was heading until it clears.
    const Path path = path_of(scenario);
    app::Scenario steady = scenario;
    steady.actions.clear();
    const Vec3 meeting = shift_to_meet(scenario, path);
    const float turn = dice.between(0, 6.28F);
    const Vec3 away = unit_or(shift_to_meet(steady, path_of(steady)) - meeting,
                              {std::cos(turn), 0, std::sin(turn)});
    const float clearance = dice.between(0.2F, 0.8F);
    Vec3 shift = meeting;
    while (closest_gap(path, shift) < clearance) shift += 0.1F * away;
    scenario.vehicles[1].pose.position += WorldPoint(shift);
    return scenario;
  }

  /// Both hold their courses, and meet squarely enough for a deep dent.
  static app::Scenario collision(unsigned seed) {
    Dice dice(seed);
    // It ends before a car that has been tipped up lands, which no two runs do alike.
    app::Scenario scenario = duel(2.1F, any_link(dice));
    scenario.seed = seed;
    const float heading = std::array{180.0F, 90.0F, 0.0F}[seed % 3];
    start(scenario, 0, {}, 0, dice.between(13, 19));
    start(scenario, 1, {}, heading, dice.between(0, heading == 180.0F ? 16.0F : 3.0F));
    scenario.vehicles[1].pose.position =
        shift_to_meet(scenario, path_of(scenario)) + Vec3(dice.between(-0.2F, 0.2F), 0, 3.8F);
    const auto car = static_cast<std::size_t>(dice.below(2));
    const float time = meeting_time + dice.between(-0.3F, 0.3F);
    switch (dice.below(5)) {
      case 0: scenario.vehicles[car].owner.reset(); break;
      case 1: scenario.actions.push_back({time, car, app::HandOver{}}); break;
      case 2: scenario.actions.push_back({time, car, app::HandOver{1 - car}}); break;
      case 3: scenario.peers[car].leaves = time; break;
      default: break;
    }
    return scenario;
  }
};
INSTANTIATE_TEST_SUITE_P(Engines, OneWorld,
                         ::testing::Combine(::testing::ValuesIn(app::engine_names()),
                                            ::testing::Range(0U, 4U)),
                         [](const auto& instance) {
                           return std::get<0>(instance.param) + "_" +
                                  std::to_string(std::get<1>(instance.param));
                         });

TEST_P(OneWorld, NearMissesLeaveNoMark) {
  std::uint64_t phantoms = 0;
  for (unsigned seed = first_seed(50); seed < first_seed(50) + 50; ++seed) {
    const app::Scenario scenario = near_miss(seed);
    app::Match match(scenario, engine());
    match.finish();
    EXPECT_TRUE(is_unharmed(match)) << "seed " << seed << ", latency " << scenario.link.latency;
    EXPECT_EQ(match.report()["network"]["refusals"], 0) << "seed " << seed;
    phantoms += contradictions(match);
  }
  EXPECT_GT(phantoms, 2U) << "some copies must hit, or this shows nothing";
}

TEST_P(OneWorld, CollisionsDentAndSlowBothCarsAlikeWhoeverOwnsThem) {
  for (unsigned seed = first_seed(15); seed < first_seed(15) + 15; ++seed) {
    const app::Scenario scenario = collision(seed);
    SCOPED_TRACE(::testing::Message() << "seed " << seed << ", latency " << scenario.link.latency);
    app::Stage alone(in_one_world(scenario), engine());
    alone.finish();
    app::Match match(scenario, engine());
    match.finish();
    for (std::size_t car = 0; car < 2; ++car) {
      const float depth = body_of(alone, car).max_displacement();
      ASSERT_GT(depth, 0.05F);
      EXPECT_NEAR(body_of(match.server(), car).max_displacement(), depth, 0.3F * depth) << car;
      EXPECT_LT(glm::distance(state_of(owner_of(match, car), car).linear_velocity,
                              state_of(alone, car).linear_velocity),
                3.0F)
          << car;
    }
  }
}

TEST_P(OneWorld, ACarThatBrakesTooLateDentsByItsTrueSpeedAndNotByItsCopys) {
  for (unsigned seed = first_seed(10); seed < first_seed(10) + 10; ++seed) {
    Dice dice(seed);
    app::Scenario scenario = duel(3.0F, any_link(dice));
    if (dice.below(3) == 0)
      scenario.vehicles[static_cast<std::size_t>(dice.below(2))].owner.reset();
    const float lead = static_cast<float>(dice.below(2)) * dice.between(8, 15);
    const float closing = dice.between(5, 9);
    const float aside = dice.between(-0.3F, 0.3F);
    // When it brakes, it has this share of the room that it needs.
    const float room = dice.between(0.4F, 0.9F) * closing * closing / 18;
    start(scenario, 0, {}, 0, lead + closing);
    start(scenario, 1, {aside, 0, sedan().size.z + closing + room}, 0, lead);
    scenario.actions = {{1.0F, 0, app::Controls{.brake = 1}}};
    app::Stage alone(scenario, engine());
    alone.finish();
    app::Match match(scenario, engine());
    match.finish();
    for (std::size_t car = 0; car < 2; ++car) {
      EXPECT_NEAR(body_of(match.server(), car).max_displacement(),
                  body_of(alone, car).max_displacement(), 0.1F)
          << "seed " << seed << ", latency " << scenario.link.latency << ", car " << car;
    }
  }
}

TEST_P(OneWorld, ACollisionThatALateBrakeOrSwerveDoesNotAvoidDentsBoth) {
  for (unsigned seed = first_seed(12); seed < first_seed(12) + 12; ++seed) {
    Dice dice(seed);
    app::Scenario scenario = duel(2.1F, any_link(dice));
    start(scenario, 0, {}, 0, dice.between(12, 25));
    const float speed = dice.between(12, 20);
    start(scenario, 1, {}, dice.between(70, 290), speed);
    const app::Controls reaction =
        seed % 2 == 0 ? app::Controls{.brake = 1} : app::Controls{.steer = dice.between(-1, 1)};
    scenario.actions = {{meeting_time - dice.between(0.3F, 0.7F), 1, reaction}};
    scenario.vehicles[1].pose.position = shift_to_meet(scenario, path_of(scenario));
    app::Match match(scenario, engine());
    match.finish();
    for (std::size_t car = 0; car < 2; ++car) {
      EXPECT_GT(body_of(match.server(), car).max_displacement(), 0.05F)
          << "seed " << seed << ", latency " << scenario.link.latency;
    }
  }
}

}  // namespace
}  // namespace crumple::testing
