// Effect files, the particles that events make, and small pictures of them.

#include "effects/particles.h"

#include <gmock/gmock.h>

#include <glm/gtc/matrix_transform.hpp>

#include "crumple/content.h"
#include "failure.h"
#include "render/context.h"
#include "render/renderer.h"
#include "support/allocations.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

using app::Particle;
using app::Particles;
using ::testing::HasSubstr;

constexpr float particle_step = 1.0F / 60.0F;
const float full_rolling_speed = WheelSettings{}.full_speed;

/// A set whose only effect is "test".
app::EffectSet set_of_layer(const app::EffectLayer& layer, std::size_t budget = 8192) {
  return {{{.name = "test", .layers = {layer}}}, budget};
}

void burst_of(Particles& particles, std::string_view name, const Impact& impact,
              std::span<const app::MovingVehicle> movers = {}) {
  const EffectEvent event{.impact = impact, .name = name};
  particles.step({.effects = {&event, 1}}, {}, particle_step, movers);
}

void leave_for(Particles& particles, int steps, float seconds = particle_step) {
  for (int step = 0; step < steps; ++step) particles.step({}, {}, seconds);
}

/// The left wheel of a car that drives along +Z for a second.
void roll_on(Particles& particles, std::string_view name, float speed, int rate,
             std::string_view parameter = "intensity") {
  for (int step = 1; step <= rate; ++step) {
    const double z = static_cast<double>(speed) * step / rate;
    const std::array events{RollingEvent{.kind = RollingEvent::Kind::effect,
                                         .phase = RollingEvent::Phase::update,
                                         .loop = 1,
                                         .name = name,
                                         .parameter = parameter,
                                         .intensity = speed / full_rolling_speed,
                                         .point = {0.8, 0, z}},
                            RollingEvent{.loop = 2, .name = "roll", .point = {0, 0, z - 1.4}}};
    particles.step({}, events, 1.0F / static_cast<float>(rate));
  }
}

/// Along +Z at 10 m/s for a second.
void scrape_with(Particles& particles, std::string_view name, int rate,
                 ScrapeEvent::Kind kind = ScrapeEvent::Kind::effect) {
  for (int step = 1; step <= rate; ++step) {
    const ScrapeEvent event{.kind = kind,
                            .phase = ScrapeEvent::Phase::update,
                            .loop = 1,
                            .impact = {.point = {0, 1, 10.0 * step / rate}, .intensity = 0.5F},
                            .name = name,
                            .velocity = {0, 0, 10}};
    particles.step({.scrapes = {&event, 1}}, {}, 1.0F / static_cast<float>(rate));
  }
}

std::vector<Vec3> places_of(const Particles& particles) {
  std::vector<Vec3> places;
  places.reserve(particles.alive().size());
  for (const Particle& particle : particles.alive()) places.push_back(particle.position);
  return places;
}

std::string effect_problems(const std::string& text) {
  const Scratch scratch;
  try {
    app::read_effects(scratch.write("mine.toml", text));
  } catch (const app::BadInput& problem) {
    return problem.what();
  }
  return "";
}

TEST(RollingParameter, TheIntensityDrivesWhatTheRowNames) {
  const Scratch scratch;
  const app::EffectSet set = app::read_effects(scratch.write("mine.toml", R"(
    [[effect]]
    name = "test"
    min_rolling_intensity = 0
    intensity_parameter = "Amount"
    layer = [{shape = "puff", rolling_rate = 100, speed = 2, size = 1, spread = 0, inherit = 0, gravity = 0}])"));
  const auto expect = [&](std::string_view parameter, float count, float speed, float size) {
    SCOPED_TRACE(parameter);
    Particles particles(set, 1);
    ::testing::internal::CaptureStderr();
    roll_on(particles, "test", 0.5F * full_rolling_speed, 60, parameter);
    const std::string warnings = ::testing::internal::GetCapturedStderr();
    EXPECT_EQ(std::ranges::count(warnings, '\n'), parameter == "unknown" ? 1 : 0);
    EXPECT_NEAR(static_cast<float>(particles.born()), count, 1);
    EXPECT_NEAR(glm::length(particles.alive().back().velocity), speed, 1e-3);
    EXPECT_NEAR(particles.alive().back().size, size, 1e-3);
  };
  for (const char* all : {"intensity", "amount", "unknown"}) expect(all, 50, 1.35F, 0.675F);
  expect("rate", 50, 2, 1);
  expect("Speed", 100, 1.35F, 1);
  expect("size", 100, 2, 0.675F);
}

TEST(EffectFile, EveryEffectThatIsShippedByNameMakesParticles) {
  const app::EffectSet set = app::shipped_effects();
  for (const ImpactRow& row : ImpactSet::shipped().rows) {
    std::vector<std::string> names{row.effect};
    names.reserve(row.overrides.size() + 1);
    for (const SurfaceOverride& other : row.overrides) names.push_back(other.effect.value_or(""));
    for (const std::string& name : names) {
      Particles particles(set, 1);
      if (row.tag == tags::scrape) {
        scrape_with(particles, name, 4);
      } else {
        burst_of(particles, name, {.tag = row.tag, .intensity = 0});
      }
      EXPECT_EQ(particles.born() > 0, !name.empty()) << row.tag << ": " << name;
    }
  }
}

TEST(EffectFile, ShippedWheelsThrowNothingAtAWalkAndAModestAmountAtSpeed) {
  const app::EffectSet set = app::shipped_effects();
  for (const Surface& surface : SurfaceTable::shipped().rows) {
    if (surface.effect.empty()) continue;
    Particles particles(set, 1);
    roll_on(particles, surface.effect, 2.0F, 30);
    EXPECT_EQ(particles.born(), 0U) << surface.name;
    roll_on(particles, surface.effect, 14.0F, 30);
    EXPECT_GT(particles.alive().size(), 20U) << surface.name;
    EXPECT_LT(particles.alive().size(), set.budget / 12) << surface.name;
  }
}

TEST(EffectFile, ReplacesAndAddsToTheShippedEffects) {
  const Scratch scratch;
  const app::EffectSet set = app::read_effects(scratch.write("mine.toml", R"(
    format = 1
    budget = 500
    [[effect]]
    name = "Sparks"
    [[effect]]
    name = "confetti"
    [[effect.layer]]
    shape = "flake"
    count = 7
    speed = ["18 km/h", 9]
    size = "3 cm"
    radius = "2 m"
    colour = ["#ff0000", "#0000ff"])"));
  const app::EffectSet shipped = app::shipped_effects();
  EXPECT_EQ(set.budget, 500U);
  ASSERT_EQ(set.effects.size(), shipped.effects.size() + 1);
  EXPECT_TRUE(set.find("sparks")->layers.empty());
  EXPECT_EQ(*set.find("dust"), *shipped.find("dust"));
  EXPECT_EQ(set.find("confetti")->layers.at(0),
            (app::EffectLayer{.shape = app::ParticleShape::flake,
                              .count = 7,
                              .radius = Vec3(2.0F),
                              .speed = {5, 9},
                              .size = {0.03F, 0.03F},
                              .colour = {1, 0, 0},
                              .other_colour = {0, 0, 1}}));
}

TEST(EffectFile, ListsEveryProblemWithItsLineAndKey) {
  const std::string problems = effect_problems(R"(format = 2
    [[effect]]
    name = "a"
    [[effect.layer]]
    shape = "cube"
    count = 1000000
    life = "3 kg"
    speed = [5, 1]
    size = [1, 2, 3]
    color = "#ffffff"
    [[effect.layer]]
    shape = "puff"
    [[effect]]
    name = "A"
    [[effect]])");
  for (const char* expected :
       {"1: format", "5: effect.layer.shape", "6: effect.layer.count", "7: effect.layer.life",
        "8: effect.layer.speed", "9: effect.layer.size", "10: effect.layer.color",
        "11: effect.layer: it makes no", "14: effect.name", "15: effect.name: it is missing"}) {
    EXPECT_THAT(problems, HasSubstr(std::string("mine.toml:") + expected));
  }
  std::string crowded = "[[effect]]\nname = 'a'\n";
  for (std::size_t i = 0; i <= app::Effect::most_layers; ++i) crowded += "[[effect.layer]]\n";
  EXPECT_THAT(effect_problems(crowded), HasSubstr("there are 13; allowed: up to 12"));
  EXPECT_THAT(effect_problems("[[effect"), HasSubstr("mine.toml:1: it is not valid TOML"));
  EXPECT_THROW(app::read_effects(Scratch() / "absent.toml"), app::BadInput);
}

TEST(ParticleBursts, CountAndSpeedRiseWithIntensity) {
  const auto burst = [](float intensity) {
    Particles particles(set_of_layer({.count = 200, .speed = {8, 8}}), 1);
    burst_of(particles, "test", {.intensity = intensity});
    return std::pair(particles.born(), glm::length(particles.alive()[0].velocity));
  };
  EXPECT_EQ(burst(0).first, 10U);
  EXPECT_NEAR(static_cast<double>(burst(0.5F).first), 105, 1);
  EXPECT_EQ(burst(1).first, 200U);
  EXPECT_EQ(burst(9).first, 200U);
  EXPECT_NEAR(burst(0).second, 2.8F, 0.01F);
  EXPECT_NEAR(burst(1).second, 8.0F, 0.01F);
}

TEST(ParticleBursts, LeavesFallFromACrownOnlyWhenATreeIsHit) {
  const auto high_ones = [](std::string_view tag) {
    Particles particles(app::shipped_effects(), 1);
    burst_of(particles, "leaves", {.tag = tag});
    return std::ranges::count_if(places_of(particles), [](Vec3 place) { return place.y > 2; });
  };
  EXPECT_GT(high_ones(tags::tree_hit), 100);
  EXPECT_GT(high_ones("impact.tree.hit.oak"), 100);
  EXPECT_EQ(high_ones("Impact.Tree.Hitch"), 0);
  EXPECT_EQ(high_ones(tags::vehicle_crash), 0);
}

TEST(ParticleBursts, TakeTheVelocityOfTheNearestVehicleInReach) {
  Particles particles(set_of_layer({.count = 1, .speed = {}, .inherit = {0.5F, 0.5F}}), 1);
  const std::array movers{app::MovingVehicle{{2, 0, 0}, 3, {0, 0, 10}},
                          app::MovingVehicle{{-2.5F, 0, 0}, 3, {}}};
  burst_of(particles, "test", {}, movers);
  EXPECT_FLOAT_EQ(particles.alive().back().velocity.z, 5);
  burst_of(particles, "test", {.point = {6, 0, 0}}, movers);
  EXPECT_FLOAT_EQ(particles.alive().back().velocity.z, 0);
}

TEST(ParticleBursts, TheSeedDecidesThem) {
  const auto run = [](std::uint32_t seed) {
    Particles particles(app::shipped_effects(), seed);
    burst_of(particles, "splinters", {});
    leave_for(particles, 10);
    return places_of(particles);
  };
  EXPECT_EQ(run(3), run(3));
  EXPECT_NE(run(3), run(4));
}

TEST(ParticleBursts, AnUnknownEffectIsNamedOnceAndBadNumbersMakeNothing) {
  Particles particles(app::shipped_effects(), 1);
  ::testing::internal::CaptureStderr();
  for (const char* name : {"lava", "", "lava"}) burst_of(particles, name, {});
  scrape_with(particles, "lava", 4);
  EXPECT_EQ(::testing::internal::GetCapturedStderr(),
            "warning: there is no effect \"lava\", so it shows nothing\n");
  burst_of(particles, "sparks", {.intensity = std::nanf("")});
  burst_of(particles, "sparks", {.point = WorldPoint(std::nan(""))});
  EXPECT_EQ(particles.born(), 0U);
}

TEST(ParticleStreams, LeaveTheSameUnbrokenTrailAtAnyStepRate) {
  for (const int rate : {30, 240}) {
    const app::EffectSet set = set_of_layer({.scrape_rate = 400,
                                             .rolling_rate = 450,
                                             .speed = {},
                                             .inherit = {},
                                             .gravity = 0,
                                             .life = {5, 5}});
    Particles scraped(set, 1);
    scrape_with(scraped, "test", rate);
    Particles rolled(set, 1);
    roll_on(rolled, "test", 15, rate);
    for (const Particles* particles : {&scraped, &rolled}) {
      EXPECT_NEAR(static_cast<double>(particles->born()), 200, 1) << rate;
      // A wheel's first step shows no motion yet.
      const std::vector<Vec3> places = places_of(*particles);
      for (std::size_t i = 10; i < places.size(); ++i)
        ASSERT_NEAR(places[i].z - places[i - 1].z, particles == &rolled ? 0.075F : 0.05F, 0.002F);
    }
  }
}

TEST(ParticleStreams, AWheelThrowsForwardsAndToItsOwnSide) {
  Particles particles(
      set_of_layer({.rolling_rate = 100, .speed = {}, .outward = {2, 2}, .inherit = {0.5F, 0.5F}}),
      1);
  roll_on(particles, "test", 30, 60);
  ASSERT_GT(particles.alive().size(), 90U);
  for (const Particle& particle : particles.alive().last(80)) {
    ASSERT_NEAR(particle.velocity.x, 2, 0.01F);
    ASSERT_NEAR(particle.velocity.z, 15, 0.01F);
  }
}

TEST(ParticleStreams, SoundsMakeNoneAndEndedLoopsAreForgotten) {
  Particles particles(set_of_layer({.scrape_rate = 60}), 1);
  scrape_with(particles, "test", 10, ScrapeEvent::Kind::sound);
  EXPECT_EQ(particles.born(), 0U);
  for (std::uint64_t loop = 1; loop <= 1000; ++loop) {
    const ScrapeEvent event{.kind = ScrapeEvent::Kind::effect, .loop = loop, .name = "test"};
    particles.step({.scrapes = {&event, 1}}, {}, particle_step);
  }
  EXPECT_NEAR(static_cast<double>(particles.born()), 1000, 2);
}

TEST(ParticleMotion, BouncesSettlesAndThenGoes) {
  Particles particles(
      set_of_layer({.shape = app::ParticleShape::clod, .count = 1, .bounce = 0.5F, .life = {4, 4}}),
      1);
  burst_of(particles, "test", {.point = {0, 2, 0}, .normal = {0, -1, 0}});
  float rebound = 0;
  for (int step = 0; step < 200; ++step) {
    leave_for(particles, 1);
    ASSERT_GE(particles.alive()[0].position.y, 0);
    rebound = std::max(rebound, particles.alive()[0].velocity.y);
  }
  EXPECT_NEAR(rebound, 2.6F, 0.8F);
  EXPECT_EQ(particles.alive()[0].position.y, 0);
  EXPECT_LT(glm::length(particles.alive()[0].velocity), 0.01F);
  leave_for(particles, 45);
  EXPECT_TRUE(particles.alive().empty());
}

TEST(ParticleMotion, FliesTheSamePathAtAnyStepRate) {
  const auto flown = [](int rate) {
    Particles particles(set_of_layer({.count = 1, .speed = {9, 9}, .drag = 3, .life = {2, 2}}), 1);
    burst_of(particles, "test", {.point = {0, 9, 0}});
    leave_for(particles, rate, 1.0F / static_cast<float>(rate));
    return particles.alive()[0].position;
  };
  EXPECT_LT(glm::distance(flown(30), flown(240)), 0.001F);
}

TEST(ParticleBudget, TheOldestMakeRoom) {
  Particles particles(set_of_layer({.count = 60, .speed = {}}, 100), 1);
  for (const double x : {1.0, 2.0, 3.0}) burst_of(particles, "test", {.point = {x, 5, 0}});
  const auto from = [&](float x) { return std::ranges::count(places_of(particles), x, &Vec3::x); };
  EXPECT_EQ(from(1), 0);
  EXPECT_EQ(from(2), 40);
  EXPECT_EQ(from(3), 60);
}

TEST(ParticleBudget, APileUpAllocatesNothing) {
  Particles particles(app::shipped_effects(), 1);
  const std::vector<EffectEvent> crashes(40, {.impact = {tags::vehicle_crash}, .name = "sparks"});
  const std::optional<std::size_t> allocations = allocations_so_far();
  scrape_with(particles, "sparks", 20);
  roll_on(particles, "spray", 20, 20);
  particles.step({.effects = crashes}, {}, particle_step);
  EXPECT_EQ(allocations_so_far(), allocations);
  EXPECT_EQ(particles.alive().size(), app::EffectSet{}.budget);
}

class ParticlePictures : public ::testing::TestWithParam<app::Quality> {
 protected:
  /// How much the particles change each pixel of a picture of the ground, or of a wall at `wall_z`.
  std::vector<int> change(const Particles& particles, std::optional<float> wall_z = {}) {
    std::vector<app::Draw> draws{{.model = &ground, .ground_layer = 0}};
    if (wall_z)
      draws.push_back({&wall, 0, glm::translate(glm::mat4(1.0F), {0, 2, wall_z.value_or(0)})});
    const authoring::Pixels without = renderer.photograph(draws, 0, view, side, side);
    const authoring::Pixels with = renderer.photograph(draws, 0, view, side, side, &particles);
    std::vector<int> changes(with.rgba.size() / 4);
    for (std::size_t i = 0; i < with.rgba.size(); ++i)
      changes[i / 4] = std::max(changes[i / 4], std::abs(with.rgba[i] - without.rgba[i]));
    return changes;
  }

  static std::ptrdiff_t changed(const std::vector<int>& changes) {
    return std::ranges::count_if(changes, [](int change) { return change > 8; });
  }

  static constexpr int side = 96;
  app::HeadlessContext context;
  app::Renderer renderer{GetParam()};
  app::GpuModel ground{content::ground_model()};
  app::GpuModel wall{content::wall_model({8, 4, 0.2F})};
  app::View view{.eye = {0, 1.2F, 6}, .target = {0, 0.6F, 0}, .sun = {0, 0.8F, 0.6F}};
};

TEST_P(ParticlePictures, EveryShapeShowsAndAWallHidesIt) {
  for (int shape = 0; shape <= static_cast<int>(app::ParticleShape::puff); ++shape) {
    Particles particles(set_of_layer({.shape = static_cast<app::ParticleShape>(shape),
                                      .count = 30,
                                      .radius = Vec3(0.5F),
                                      .size = {0.2F, 0.3F},
                                      .colour = {1, 0, 0},
                                      .other_colour = {1, 0, 0}}),
                        1);
    burst_of(particles, "test", {.point = {0, 0.8, 0}});
    leave_for(particles, 4);
    EXPECT_GT(changed(change(particles, -2)), 60) << shape;
    EXPECT_EQ(changed(change(particles, 2)), 0) << shape;
  }
}

TEST_P(ParticlePictures, ACloudMeetsTheGroundInNoLine) {
  Particles particles(set_of_layer({.count = 6,
                                    .speed = {},
                                    .life = {9, 9},
                                    .size = {2, 2},
                                    .colour = Vec3(1.0F),
                                    .other_colour = Vec3(1.0F)}),
                      1);
  burst_of(particles, "test", {});
  leave_for(particles, 6);
  view = {.eye = {0, 3.5F, 4}, .field = 0.35F};
  const std::vector<int> changes = change(particles);
  int steepest = 0;
  for (std::size_t i = side; i < changes.size(); ++i)
    steepest = std::max(steepest, std::abs(changes[i] - changes[i - side]));
  EXPECT_GT(std::ranges::max(changes), 80);
  EXPECT_LT(steepest, 20);
}

INSTANTIATE_TEST_SUITE_P(Qualities, ParticlePictures,
                         ::testing::Values(app::Quality::low, app::Quality::high));

}  // namespace
}  // namespace crumple::testing
