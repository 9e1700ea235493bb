#pragma once

#include <SDL.h>

#include <set>

#include "scenario/scenario.h"

namespace crumple::app {

/// What one press of a key or a button asks for.
enum class Request {
  right_car,
  restart,
  repair,
  wash,
  camera,
  slow_motion,
  pause,
  panel,
  help,
  snapshot,
  quit
};

struct Binding {
  Request request;
  SDL_Keycode key;
  SDL_GameControllerButton button;
  const char* key_name;
  const char* button_name;
  const char* meaning;
};

std::span<const Binding> bindings();

/// Turns the keyboard and any gamepads into requests and a driver's controls.
class Input {
 public:
  /// `is_typing` keeps keys from doing anything but being let go.
  std::optional<Request> handle(const SDL_Event& event, bool is_typing);

  /// For a step of `seconds`. Backwards brakes a car that has `speed` forwards, and then reverses.
  Controls controls(float speed, float seconds);
  /// The right stick, from -1 to 1, right and down.
  glm::vec2 look() const;
  bool has_gamepad() const { return !pads_.empty(); }

 private:
  float held(SDL_Scancode first, SDL_Scancode second) const;
  /// That of the pad on which it is pushed furthest, less a dead zone.
  float axis(SDL_GameControllerAxis which) const;

  std::set<SDL_Scancode> held_;
  std::vector<std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)>> pads_;
  float key_steer_ = 0.0F;
};

}  // namespace crumple::app
