#include "play/window.h"

#include <epoxy/gl.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl.h>

#include <string>

#include "failure.h"

namespace crumple::app {
namespace {

[[noreturn]] void refuse_window(const std::string& why) {
  throw RunFailed("cannot open a window: " + why +
                  "; without a display, use crumple run or crumple crash");
}

}  // namespace

Window::Sdl::Sdl() {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) refuse_window(SDL_GetError());
  // SDL falls back on drivers that show nothing, where nobody could close the game.
  const std::string driver = SDL_GetCurrentVideoDriver();
  if ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
    SDL_Quit();
    refuse_window("there is no display");
  }
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // Without it the keyboard still works.
}

Window::Window(int width, int height) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window_.reset(SDL_CreateWindow(
      "Crumple Proving Ground", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (window_) context_.reset(SDL_GL_CreateContext(window_.get()));
  if (!context_) refuse_window(SDL_GetError());
  SDL_GL_SetSwapInterval(1);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::StyleColorsDark();
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = style.FrameRounding = style.GrabRounding = 3.0F;
  style.WindowBorderSize = 0.0F;
  ImGui_ImplSDL2_InitForOpenGL(window_.get(), context_.get());
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

glm::ivec2 Window::size() const {
  glm::ivec2 size(0);
  SDL_GL_GetDrawableSize(window_.get(), &size.x, &size.y);
  return {std::max(size.x, 1), std::max(size.y, 1)};
}

bool Window::is_software_rendered() const {
  SDL_GL_MakeCurrent(window_.get(), context_.get());
  const std::string name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
  return has("llvmpipe") || has("softpipe") || has("SwiftShader");
}

bool Window::poll(SDL_Event& event) {
  if (SDL_PollEvent(&event) == 0) return false;
  ImGui_ImplSDL2_ProcessEvent(&event);
  return true;
}

void Window::begin_interface() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  // The backend asks for the pointer's place on the desktop, which SDL keeps stale when a remote
  // desktop or a tablet has moved it.
  if (glm::ivec2 at(0); SDL_GetMouseFocus() != nullptr) {
    SDL_GetMouseState(&at.x, &at.y);
    ImGui::GetIO().MousePos = {static_cast<float>(at.x), static_cast<float>(at.y)};
  }
  ImGui::NewFrame();
}

void Window::draw_interface() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::present() const { SDL_GL_SwapWindow(window_.get()); }

}  // namespace crumple::app
