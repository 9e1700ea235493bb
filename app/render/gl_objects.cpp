#include "render/gl_objects.h"

#include <array>

#include "failure.h"

namespace crumple::app {
namespace {

void attach(GLuint program, GLenum stage, Program::Sources sources) {
  std::string text = "#version 330 core\n";
  for (const std::string_view source : sources) text += source;
  const char* start = text.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  GLint compiled = GL_FALSE;
  std::array<char, 2048> log{};
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glDeleteShader(shader);
  if (compiled == GL_FALSE)
    throw RunFailed(std::string("a shader does not compile: ") + log.data());
}

}  // namespace

Program::Program(Sources vertex, Sources fragment, std::initializer_list<const char*> captured)
    : name_(glCreateProgram()) {
  attach(name_, GL_VERTEX_SHADER, vertex);
  attach(name_, GL_FRAGMENT_SHADER, fragment);
  glTransformFeedbackVaryings(name_, static_cast<GLsizei>(captured.size()), captured.begin(),
                              GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(name_);
  GLint linked = GL_FALSE;
  std::array<char, 2048> log{};
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
  if (linked == GL_FALSE) throw RunFailed(std::string("the shaders do not link: ") + log.data());
}

void Program::bind(const std::string& sampler, int unit, GLenum kind, GLuint texture) const {
  glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
  glBindTexture(kind, texture);
  set(sampler, unit);
}

}  // namespace crumple::app
