#include "render/lines.h"

namespace crumple::app {
namespace {

template <typename T>
void stream(GLuint buffer, GLuint location, const std::vector<T>& values, GLint components,
            GLenum type) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(),
               GL_STREAM_DRAW);
  glVertexAttribPointer(location, components, type, GL_TRUE, 0, nullptr);
  glEnableVertexAttribArray(location);
}

}  // namespace

LineRenderer::LineRenderer()
    : program_({R"(
        layout(location = 0) in vec3 point;
        layout(location = 1) in vec4 colour;
        uniform mat4 to_clip;
        uniform float opacity;
        out vec4 line_colour;
        void main() {
          line_colour = vec4(colour.rgb, colour.a * opacity);
          gl_Position = to_clip * vec4(point, 1.0);
        })"},
               {"in vec4 line_colour; out vec4 pixel; void main() { pixel = line_colour; }"}) {}

void LineRenderer::draw(std::span<const DebugLine> lines, const glm::mat4& to_clip) const {
  if (lines.empty()) return;
  std::vector<Vec3> points;
  std::vector<DebugColour> colours;
  for (const DebugLine& line : lines) {
    points.insert(points.end(), {Vec3(line.from), Vec3(line.to)});
    colours.insert(colours.end(), 2, line.colour);
  }
  glBindVertexArray(array_);
  stream(points_, 0, points, 3, GL_FLOAT);
  stream(colours_, 1, colours, 4, GL_UNSIGNED_BYTE);
  program_.use();
  program_.set("to_clip", to_clip);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glDepthMask(GL_FALSE);
  for (const auto& [test, opacity] :
       {std::pair<GLenum, float>{GL_GREATER, 0.3F}, {GL_LEQUAL, 1.0F}}) {
    glDepthFunc(test);
    program_.set("opacity", opacity);
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(points.size()));
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
}

}  // namespace crumple::app
