// Compiles the includes that a game gets, in both languages, and runs both on an OpenGL driver.

#include <regex>

#include "crumple/opengl.h"
#include "render/context.h"
#include "render/gl_objects.h"
#include "support/files.h"

#define SKIP_WITHOUT(tool) \
  if (run({tool, "--help"}).status == 127) GTEST_SKIP() << tool " is not installed"

namespace crumple::testing {
namespace {

constexpr const char* include_path = "-I" CRUMPLE_SHADERS;

TEST(ShaderIncludes, EachCompilesInItsStageInBothLanguagesAndMayBeIncludedTwice) {
  SKIP_WITHOUT("glslangValidator");
  struct Use {
    std::string stage;
    std::vector<std::string> includes;
  };
  const Scratch scratch;
  for (const auto& [stage, includes] : {Use{"vert", {"common", "vertex"}},
                                        {"vert", {"bend"}},
                                        {"vert", {"bend", "common", "vertex", "bend", "common"}},
                                        {"frag", {"common", "fragment", "fragment"}},
                                        {"frag", {"common", "coat", "glass", "coat", "glass"}}}) {
    std::string glsl = "#version 330 core\n#extension GL_GOOGLE_include_directive : require\n";
    std::string hlsl;
    for (const std::string& name : includes) {
      glsl.append("#include \"crumple_").append(name).append(".glsl\"\n");
      hlsl.append("#include \"crumple_").append(name).append(".hlsl\"\n");
    }
    glsl += "void main() {}\n";
    hlsl += stage == "vert" ? "float4 main() : SV_Position" : "float4 main() : SV_Target";
    hlsl += " { return 0; }\n";
    for (const Outcome& outcome :
         {run({"glslangValidator", include_path, "-l", "-S", stage, scratch.write("a.glsl", glsl)}),
          run({"glslangValidator", include_path, "-D", "-V", "-S", stage, "-e", "main", "-o",
               scratch / "a.spv", scratch.write("a.hlsl", hlsl)})}) {
      EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.errors;
      EXPECT_THAT(outcome.out, Not(HasSubstr("WARNING")));
    }
  }
}

TEST(ShaderIncludes, DeclareOnlyNamesThatBeginWithCrumple) {
  const std::regex declaration(R"(^(#define|\w+) (\w+))");
  int names = 0;
  for (const fs::directory_entry& file : fs::directory_iterator(CRUMPLE_SHADERS)) {
    std::istringstream text(contents_of(file.path()));
    std::smatch found;
    for (std::string line; std::getline(text, line);) {
      if (!std::regex_search(line, found, declaration)) continue;
      EXPECT_THAT(found.str(2), ::testing::MatchesRegex("(crumple_|Crumple|CRUMPLE_).*")) << file;
      ++names;
    }
  }
  EXPECT_GT(names, 100);
}

/// probe.hlsl by way of SPIR-V, without its `#version`.
std::string hlsl_probe_as_glsl() {
  const Scratch scratch;
  const std::string probe = CRUMPLE_SOURCE "/tests/shaders/probe.hlsl";
  const Outcome compiled = run({"glslangValidator", include_path, "-D", "-V", "-S", "frag", "-e",
                                "main", "-o", scratch / "probe.spv", probe});
  if (compiled.status != 0) throw std::runtime_error(compiled.out);
  const Outcome crossed = run({"spirv-cross", "--version", "330", "--no-es",
                               "--no-420pack-extension", scratch / "probe.spv"});
  if (crossed.status != 0) throw std::runtime_error(crossed.errors);
  return crossed.out.substr(crossed.out.find('\n'));
}

/// An atlas of one slot of 4 nodes each way, full of noise, and a picture of floats to draw into.
class ProbeBench {
 public:
  static constexpr int side = 128;

  ProbeBench() {
    constexpr std::array<std::array<float, 2>, 8> ranges{{{-0.02F, 0.02F},
                                                          {-0.04F, 0.04F},
                                                          {-0.3F, 0.3F},
                                                          {-0.3F, 0.3F},
                                                          {-0.02F, 0.02F},
                                                          {0.0F, 0.12F},
                                                          {-0.1F, 0.1F},
                                                          {0.0F, 0.5F}}};
    Dice dice(1);
    std::vector<glm::vec4> texels;
    for (std::size_t layer = 0; layer < ranges.size(); ++layer) {
      const auto [low, high] = ranges[layer];
      const bool ends_in_a_share = layer == 0 || layer == 6;
      for (int texel = 0; texel < 20 * 6; ++texel) {
        const float last = ends_in_a_share ? dice.between(0.6F, 1) : dice.between(low, high);
        texels.emplace_back(dice.in({Vec3(low), Vec3(high)}), last);
      }
    }
    glBindTexture(GL_TEXTURE_2D_ARRAY, atlas_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA16_SNORM, 20, 6, ranges.size(), 0, GL_RGBA,
                 GL_FLOAT, texels.data());
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glBindRenderbuffer(GL_RENDERBUFFER, picture_);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, side, side);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, picture_);
    glViewport(0, 0, side, side);
    glBindVertexArray(no_vertices_);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_);
  }

  /// The lattice fills the picture, whatever the size of a pixel.
  static std::vector<glm::vec4> draw(const app::Program& program, float pixel, int result) {
    const float width = pixel * side;
    const struct {
      SlotConstants slot;
      glm::vec4 view;
    } uniforms{{Vec3(0, 0.5F, 0) - width / 2, 3, Vec3(3 / width), 1, Vec3(4), 7},
               {pixel, result, 0, 0}};
    glBufferData(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
    program.use();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    std::vector<glm::vec4> pixels(std::size_t{side} * side);
    glReadPixels(0, 0, side, side, GL_RGBA, GL_FLOAT, pixels.data());
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    return pixels;
  }

 private:
  app::HeadlessContext context_;
  app::GlName atlas_ = app::GlName::texture();
  app::GlName picture_ = app::GlName::renderbuffer();
  app::GlName framebuffer_ = app::GlName::framebuffer();
  app::GlName no_vertices_ = app::GlName::vertex_array();
  app::GlName uniforms_ = app::GlName::buffer();
};

TEST(ShaderIncludes, TheHlslComputesWhatTheGlslDoes) {
  SKIP_WITHOUT("glslangValidator");
  SKIP_WITHOUT("spirv-cross");
  const ProbeBench bench;
  constexpr std::string_view whole_picture = R"(void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
  })";
  const app::Program glsl(
      {whole_picture}, {opengl::common_source(), opengl::vertex_source(), opengl::fragment_source(),
                        opengl::coat_source(), opengl::glass_source(), opengl::bend_source(),
                        contents_of(CRUMPLE_SOURCE "/tests/shaders/probe.glsl")});
  const app::Program hlsl({whole_picture}, {hlsl_probe_as_glsl()});

  for (int result = 0; result < 12; ++result) {
    glm::vec4 least(1e9F);
    glm::vec4 most(-1e9F);
    for (const float pixel : {0.001F, 0.008F}) {
      const std::vector<glm::vec4> expected = ProbeBench::draw(glsl, pixel, result);
      const std::vector<glm::vec4> found = ProbeBench::draw(hlsl, pixel, result);
      std::size_t unlike = 0;
      for (std::size_t index = 0; index < found.size(); ++index) {
        unlike += glm::distance(found[index], expected[index]) < 0.001F ? 0 : 1;
        least = glm::min(least, expected[index]);
        most = glm::max(most, expected[index]);
      }
      // A pixel right on a pattern's edge may take either side.
      EXPECT_LE(unlike, found.size() / 1000) << "result " << result << " at " << pixel << " m";
    }
    for (int channel = 0; channel < 4; ++channel)
      EXPECT_GT(most[channel] - least[channel], 0.005F) << "result " << result << " is blank";
  }
}

}  // namespace
}  // namespace crumple::testing
