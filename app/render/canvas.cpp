#include "render/canvas.h"

#include "failure.h"

namespace crumple::app {

Canvas::Canvas(int width, int height, int samples) : width_(width), height_(height) {
  const auto attach = [&](GLuint framebuffer, GLenum attachment, GLenum format, int count) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffers_.emplace_back(GlName::renderbuffer()));
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, count, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffers_.back());
  };
  if (samples > 0)
    attach(resolved_.emplace(GlName::framebuffer()), GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
  attach(drawn_, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
  attach(drawn_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
}

void Canvas::bind() const { glBindFramebuffer(GL_FRAMEBUFFER, drawn_); }

void Canvas::resolve() const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn_);
  if (!resolved_) return;
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, *resolved_);
  glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, *resolved_);
}

void Canvas::show(int window_width, int window_height) const {
  resolve();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, width_, height_, 0, 0, window_width, window_height, GL_COLOR_BUFFER_BIT,
                    width_ == window_width ? GL_NEAREST : GL_LINEAR);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

authoring::Pixels Canvas::pixels() const {
  resolve();
  authoring::Pixels pixels = read_pixels(width_, height_);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return pixels;
}

authoring::Pixels read_pixels(int width, int height) {
  const std::size_t row = 4 * static_cast<std::size_t>(width);
  std::vector<std::uint8_t> upwards(row * static_cast<std::size_t>(height));
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upwards.data());
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    throw RunFailed("OpenGL failed with error " + std::to_string(error));

  for (std::size_t alpha = 3; alpha < upwards.size(); alpha += 4) upwards[alpha] = 255;
  authoring::Pixels pixels{width, height, {}};
  for (std::size_t end = upwards.size(); end > 0; end -= row) {
    pixels.rgba.insert(pixels.rgba.end(), upwards.data() + end - row, upwards.data() + end);
  }
  return pixels;
}

}  // namespace crumple::app
