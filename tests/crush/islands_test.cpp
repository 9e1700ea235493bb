// The crush solver with no engine: boxes that run into walls and each other along Z.

#include "crush/islands.h"

#include <deque>

#include "base/packing.h"
#include "body/inside.h"
#include "crush/imprint.h"
#include "support/bodies.h"
#include "support/box_physics.h"

namespace crumple::testing {
namespace {

constexpr float car_length = 4.5F;
constexpr float centre_height = 0.8F;

class Islands : public ::testing::Test {
 protected:
  SolverBody& add_car(double z, float speed, float mass = 1500.0F) {
    RigidBodyState state{.pose = {{0, 0, z}},
                         .centre_of_mass = {0, centre_height, z},
                         .linear_velocity = {0, 0, speed},
                         .inverse_mass = 1.0F / mass};
    return bodies.emplace_back(
        SolverBody{.id = physics.add({car_box}), .from = state, .state = state});
  }
  /// Its face is at `z`, and looks back along Z.
  SolverBody& add_wall(double z) {
    return bodies.emplace_back(SolverBody{.id = physics.add({}), .state = {.pose = {{0, 0, z}}}});
  }

  /// The first's nose meets the second, which folds too if it can move.
  CrushSolver& crash(SolverBody& first, SolverBody& second, const ContactFace& face = {{0, 1, 0}}) {
    const auto folding = [&](const SolverBody& body, Vec3 push) {
      return FoldingBody(car.definition(), Inside::lattice(car), 1.0F,
                         1.0F / body.state.inverse_mass, push, {0, 1, 0}, default_memory());
    };
    const bool both_fold = second.state.inverse_mass > 0.0F;
    const Vec3 point(0, centre_height, both_fold ? car_box.min.z : 0.0F);
    CrushSolver& solver =
        solvers.emplace_back(folding(first, backwards),
                             both_fold ? std::optional(folding(second, -backwards)) : std::nullopt,
                             ImpactFace{point, backwards, face},
                             Vec3(0, centre_height, car_box.max.z), default_memory());
    solver.lay(physics, first, second);
    solver.seat(first, second);
    links.push_back({&solver, {&first, &second}});
    return solver;
  }

  /// Returns the deepest that each crash's first body was pushed in.
  std::vector<float> run(float rate = 60.0F) {
    std::vector<float> peaks(links.size());
    for (int step = 0; step < static_cast<int>(0.3F * rate); ++step) {
      for (const IslandSolver::Sample& sample : islands.step(physics, links, 1.0F / rate))
        peaks[sample.link] = std::max(peaks[sample.link], sample.depths[0]);
    }
    return peaks;
  }
  float peak_against_a_wall(float speed, float mass = 1500.0F, float rate = 60.0F,
                            const ContactFace& face = {{0, 1, 0}}) {
    links.clear();
    crash(add_car(0, speed, mass), add_wall(car_box.max.z), face);
    return run(rate).front();
  }
  static float speed_of(const SolverBody& body) { return body.state.linear_velocity.z; }

  const Profile profile{.crush_model = CrushModel::force, .max_displacement = 1.5F};
  const Body car{box_definition(profile)};
  BoxPhysics physics;
  std::deque<SolverBody> bodies;
  std::deque<CrushSolver> solvers;
  std::vector<IslandSolver::Link> links;
  IslandSolver islands{default_memory()};
};

TEST_F(Islands, TheCrushAgainstAWallIsWhatTheLawGives) {
  // As in docs/architecture.md: a spring up to the strength, and then a line.
  const float b = profile.crush_spring_back;
  const float slope = profile.crush_hardening;
  const float yields_at = b * profile.crush_strength / slope;
  for (const float speed : {8.0F, 15.6F, 22.0F}) {
    const float left = speed * speed - profile.crush_strength * yields_at;
    const float peak_force =
        std::sqrt(profile.crush_strength * profile.crush_strength + slope * left);
    const float expected = yields_at + (peak_force - profile.crush_strength) / slope;
    EXPECT_NEAR(peak_against_a_wall(speed), expected, 0.02F * expected) << speed;
  }
}

TEST_F(Islands, NeitherMassNorTheStepRateChangesTheCrush) {
  const float usual = peak_against_a_wall(15.6F);
  EXPECT_NEAR(peak_against_a_wall(15.6F, 20000.0F), usual, 0.002F);
  for (const float rate : {20.0F, 240.0F})
    EXPECT_NEAR(peak_against_a_wall(15.6F, 1500.0F, rate), usual, 0.005F) << rate;
}

TEST_F(Islands, APoleMeetsFewerColumnsAndGoesDeeper) {
  ContactFace pole{{0, 1, 0}};
  pole.edges[2] = pole.edges[3] = {0.127F, ContactFace::sheer};
  EXPECT_GT(peak_against_a_wall(9.0F, 1500.0F, 60.0F, pole), 1.5F * peak_against_a_wall(9.0F));
}

TEST_F(Islands, TheMetalTakesTheEnergyAndTheCarComesBackSlowly) {
  SolverBody& body = add_car(0, 15.6F);
  SolverBody& wall = add_wall(car_box.max.z);
  const CrushSolver& solver = crash(body, wall);
  EXPECT_FALSE(solver.is_spent(body, wall));
  run();
  EXPECT_NEAR(solver.energy(0), 0.5F * 1500.0F * 15.6F * 15.6F, 500.0F);
  EXPECT_LT(speed_of(body), -0.05F * 15.6F);
  EXPECT_GT(speed_of(body), -0.2F * 15.6F);
  EXPECT_TRUE(solver.is_spent(body, wall));
  EXPECT_EQ(wall.state.pose.position.z, car_box.max.z);
}

TEST_F(Islands, APileUpKeepsItsMomentumAndPassesTheBlowOnWithinTheStep) {
  SolverBody& lorry = add_car(0, 15.0F, 6000.0F);
  SolverBody& middle = add_car(car_length, 0.0F);
  SolverBody& front = add_car(2 * car_length, 0.0F);
  const CrushSolver& first = crash(lorry, middle);
  crash(middle, front);
  islands.step(physics, links, 1.0F / 60);
  EXPECT_GT(speed_of(front), 0.1F);
  run();
  EXPECT_NEAR(6000 * speed_of(lorry) + 1500 * (speed_of(middle) + speed_of(front)), 90000, 10);
  // The force goes with each body's own mass, so the light one folds more.
  EXPECT_GT(first.depth(1), 3.0F * first.depth(0));
}

TEST_F(Islands, CrashesThatShareOnlyAWallGoExactlyAsEachDoesAlone) {
  SolverBody& wall = add_wall(car_box.max.z);
  SolverBody& alone = add_car(0, 5.0F);
  crash(alone, wall);
  run();

  links.clear();
  // It needs far shorter sub-steps.
  crash(add_car(0, 60.0F), wall);
  SolverBody& beside = add_car(0, 5.0F);
  crash(beside, wall);
  run();
  EXPECT_EQ(speed_of(beside), speed_of(alone));
  EXPECT_EQ(beside.state.pose.position, alone.state.pose.position);
}

TEST_F(Islands, ACarWithNoRoomLeftIsStoppedAndDoesNotGoThroughTheWall) {
  const float peak = peak_against_a_wall(70.0F);
  EXPECT_GT(peak, 0.75F * profile.max_displacement);
  EXPECT_LE(peak, profile.max_displacement);
  EXPECT_LE(speed_of(*links.front().bodies[0]), 0.0F);
}

TEST_F(Islands, AFinishedCrashFoldsNoFurtherAndMakesNoSamples) {
  SolverBody& body = add_car(0, 15.6F);
  CrushSolver& solver = crash(body, add_wall(car_box.max.z));
  const std::span<const IslandSolver::Sample> samples = islands.step(physics, links, 1.0F / 60);
  EXPECT_EQ(std::ranges::count(samples, true, &IslandSolver::Sample::is_first), 1);
  EXPECT_TRUE(std::ranges::is_sorted(samples, {}, &IslandSolver::Sample::offset));
  solver.finish();
  const float depth = solver.depth(0);
  EXPECT_TRUE(islands.step(physics, links, 1.0F / 60).empty());
  EXPECT_NEAR(solver.depth(0), depth, 0.02F);
  EXPECT_NEAR(speed_of(body), 0.0F, 0.01F);
}

TEST_F(Islands, TheDentThatIsFittedToTheColumnsIsAsDeepAsTheyAre) {
  const CrushSolver& solver = crash(add_car(0, 15.6F), add_wall(car_box.max.z));
  EXPECT_FALSE(imprint_of(solver, 0, Inside::lattice(car)));
  run();
  Body dented(car.definition());
  must(dented.apply(dented.stamp(must(imprint_of(solver, 0, Inside::lattice(car))), 0, true)));
  for (const float x : {-0.7F, 0.0F, 0.7F})
    EXPECT_NEAR(depth_at(dented, {x, 0.8F, 2.25F}), solver.depth(0), 0.03F) << x;
}

}  // namespace
}  // namespace crumple::testing
