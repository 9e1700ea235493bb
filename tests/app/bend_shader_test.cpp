// Runs the bend include on a real OpenGL driver.

#include <gtest/gtest.h>

#include <glm/gtc/quaternion.hpp>
#include <random>

#include "crumple/opengl.h"
#include "render/canvas.h"
#include "render/context.h"

namespace crumple::testing {
namespace {

class BendShader : public ::testing::Test {
 protected:
  struct Bent {
    Vec3 position;
    Mat3 turn;
  };

  Bent bent(Vec3 rest, Vec3 bend, float pivot, float length, float trodden = 0) const {
    program.use();
    program.set("rest", rest);
    program.set("bend", bend);
    program.set("pivot", pivot);
    program.set("curved", length);
    program.set("trodden", trodden);
    canvas.bind();
    glBindVertexArray(no_vertices);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, output);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof(Bent), nullptr, GL_STATIC_READ);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 1);
    glEndTransformFeedback();
    Bent result{};
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof(Bent), &result);
    return result;
  }

  static constexpr Vec3 way{0.6F, 0, -0.8F};
  static constexpr Vec3 upright{0, 1, 0};

  app::HeadlessContext context;
  app::Program program{{opengl::bend_source(), R"(
    uniform vec3 rest, bend;
    uniform float pivot, curved, trodden;
    out vec3 position;
    out mat3 turn;
    void main() {
      CrumpleBent bent = crumple_bend(crumple_tread(rest, vec3(1, 0, 0), trodden), bend, pivot, curved);
      position = bent.position;
      turn = bent.turn;
    })"},
                       {"void main() {}"},
                       {"position", "turn"}};
  app::Canvas canvas{1, 1, 0};
  app::GlName no_vertices = app::GlName::vertex_array();
  app::GlName output = app::GlName::buffer();
};

TEST_F(BendShader, OnlyBranchesThatStandUpUnderAVehicleAreTroddenFlat) {
  const auto trodden = [&](Vec3 rest) { return bent(rest, Vec3(0.0F), 0, 1, 4).position; };
  const Vec3 pressed = trodden({2, 3.9F, 1});
  EXPECT_NEAR(pressed.x, 0.2F, 0.1F);
  EXPECT_EQ(pressed.y, 3.9F);
  EXPECT_EQ(pressed.z, 1);
  for (const Vec3 rest : {Vec3(2, 5.3F, 1), {-2, 3, 1}, {0.1F, 3, 0}})
    EXPECT_EQ(trodden(rest), rest);
}

TEST_F(BendShader, NothingMovesWithNoBendOrBelowThePivot) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> within(-9.0F, 9.0F);
  for (int trial = 0; trial < 50; ++trial) {
    const Vec3 rest{within(random), within(random), within(random)};
    for (const Bent& still : {bent(rest, Vec3(0.0F), 0.3F, 7), bent(rest, Vec3(0.0F), 0, 0),
                              bent(rest, way, rest.y + 0.01F, 2)}) {
      EXPECT_EQ(still.position, rest);
      EXPECT_EQ(still.turn, Mat3(1.0F));
    }
  }
}

TEST_F(BendShader, TheTrunkKeepsItsLengthAndItsGirth) {
  for (const float degrees : {3.0F, 30.0F, 100.0F}) {
    const Vec3 bend = way * glm::radians(degrees);
    float length = 0.0F;
    Vec3 before(0.0F);
    for (int step = 1; step <= 180; ++step) {
      const Vec3 rest = upright * (0.05F * static_cast<float>(step));
      const Vec3 centre = bent(rest, bend, 1, 5).position;
      length += glm::distance(std::exchange(before, centre), centre);
      ASSERT_NEAR(glm::distance(bent(rest + Vec3(0.3F, 0, 0.4F), bend, 1, 5).position, centre),
                  0.5F, 1e-4F);
    }
    EXPECT_NEAR(length, 9.0F, 1e-3F) << degrees;
  }
}

TEST_F(BendShader, BeyondTheArcTheMeshHasTurnedRigidlyByTheAngle) {
  constexpr float pivot = 0.1F;
  for (const auto& [degrees, length] :
       {std::pair{1e-3, 9.0}, {4.0, 9.0}, {84.0, 0.35}, {100.0, 2.0}, {180.0, 1.0}, {45.0, 0.0}}) {
    const double angle = glm::radians(degrees);
    const Vec3 end = way * static_cast<float>(length / angle * (1 - std::cos(angle))) +
                     upright * static_cast<float>(pivot + length / angle * std::sin(angle));
    const Mat3 turn(glm::angleAxis(static_cast<float>(angle), glm::cross(upright, way)));
    const Vec3 beyond{0.2F, 3, 1.5F};
    const Bent top = bent(upright * (pivot + static_cast<float>(length)) + beyond,
                          way * static_cast<float>(angle), pivot, static_cast<float>(length));
    EXPECT_LT(glm::distance(top.position, end + turn * beyond), 3e-4F) << degrees;
    for (int axis = 0; axis < 3; ++axis)
      EXPECT_LT(glm::distance(top.turn[axis], turn[axis]), 1e-4F) << degrees;
  }
}

}  // namespace
}  // namespace crumple::testing
