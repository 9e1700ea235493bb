#pragma once
/// Owners of OpenGL objects. Each must be destroyed while its context is current.

#include <epoxy/gl.h>

#include <glm/mat4x4.hpp>
#include <initializer_list>
#include <memory>
#include <string>

#include "crumple/geometry.h"

namespace crumple::app {

/// A texture, buffer, vertex array, framebuffer or renderbuffer.
class GlName {
 public:
  GlName(PFNGLGENTEXTURESPROC generate, PFNGLDELETETEXTURESPROC destroy)
      : name_(new GLuint(0), Deleter{destroy}) {
    generate(1, name_.get());
  }
  static GlName texture() { return {glGenTextures, glDeleteTextures}; }
  static GlName buffer() { return {glGenBuffers, glDeleteBuffers}; }
  static GlName vertex_array() { return {glGenVertexArrays, glDeleteVertexArrays}; }
  static GlName framebuffer() { return {glGenFramebuffers, glDeleteFramebuffers}; }
  static GlName renderbuffer() { return {glGenRenderbuffers, glDeleteRenderbuffers}; }

  operator GLuint() const { return *name_; }

 private:
  struct Deleter {
    PFNGLDELETETEXTURESPROC destroy;
    void operator()(const GLuint* name) const {
      destroy(1, name);
      delete name;
    }
  };
  std::unique_ptr<GLuint, Deleter> name_;
};

class Program {
 public:
  using Sources = std::initializer_list<std::string_view>;

  /// Each stage is its sources run together after `#version`. `captured` are outputs for transform
  /// feedback. Throws `RunFailed` with the driver's log.
  Program(Sources vertex, Sources fragment, std::initializer_list<const char*> captured = {});
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { glDeleteProgram(name_); }

  void use() const { glUseProgram(name_); }
  GLint location(const std::string& uniform) const {
    return glGetUniformLocation(name_, uniform.c_str());
  }

  /// The program must be in use.
  void set(const std::string& uniform, int value) const { glUniform1i(location(uniform), value); }
  void set(const std::string& uniform, float value) const { glUniform1f(location(uniform), value); }
  void set(const std::string& uniform, Vec3 v) const {
    glUniform3f(location(uniform), v.x, v.y, v.z);
  }
  void set(const std::string& uniform, glm::vec4 v) const {
    glUniform4f(location(uniform), v.x, v.y, v.z, v.w);
  }
  void set(const std::string& uniform, const Mat3& m) const {
    glUniformMatrix3fv(location(uniform), 1, GL_FALSE, &m[0].x);
  }
  void set(const std::string& uniform, const glm::mat4& m) const {
    glUniformMatrix4fv(location(uniform), 1, GL_FALSE, &m[0].x);
  }
  void bind(const std::string& sampler, int unit, GLenum kind, GLuint texture) const;

 private:
  GLuint name_;
};

}  // namespace crumple::app
