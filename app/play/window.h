#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>
#include <memory>

namespace crumple::app {

/// The window, with its OpenGL 3.3 context current and Dear ImGui running in it.
class Window {
 public:
  /// Throws `RunFailed` if there is no display or no such context.
  Window(int width, int height);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// In pixels.
  glm::ivec2 size() const;
  bool is_software_rendered() const;

  /// The next event, which ImGui has seen too. False if there is none.
  static bool poll(SDL_Event& event);
  static void begin_interface();
  static void draw_interface();
  void present() const;

 private:
  struct Sdl {
    Sdl();
    Sdl(const Sdl&) = delete;
    Sdl& operator=(const Sdl&) = delete;
    ~Sdl() { SDL_Quit(); }
  } sdl_;
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<void, void (*)(void*)> context_{nullptr, SDL_GL_DeleteContext};
};

}  // namespace crumple::app
