#include "play/input.h"

#include <algorithm>

namespace crumple::app {
namespace {

constexpr SDL_GameControllerButton no_button = SDL_CONTROLLER_BUTTON_INVALID;

constexpr std::array<Binding, 11> all_bindings{{
    {Request::right_car, SDLK_r, SDL_CONTROLLER_BUTTON_Y, "R", "Y", "Back on the wheels"},
    {Request::restart, SDLK_BACKSPACE, SDL_CONTROLLER_BUTTON_BACK, "Backspace", "Back",
     "Reset the level"},
    {Request::repair, SDLK_f, SDL_CONTROLLER_BUTTON_X, "F", "X", "Repair"},
    {Request::wash, SDLK_g, SDL_CONTROLLER_BUTTON_B, "G", "B", "Wash"},
    {Request::camera, SDLK_c, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "C", "RB",
     "Chase or orbit camera"},
    {Request::slow_motion, SDLK_t, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "T", "LB", "Slow motion"},
    {Request::pause, SDLK_p, SDL_CONTROLLER_BUTTON_START, "P", "Start", "Pause"},
    {Request::panel, SDLK_TAB, no_button, "Tab", "", "Debug panel"},
    {Request::snapshot, SDLK_F12, no_button, "F12", "", "Save picture and report"},
    {Request::help, SDLK_h, no_button, "H", "", "This help"},
    {Request::quit, SDLK_ESCAPE, no_button, "Esc", "", "Quit"},
}};

template <typename Field, typename Value>
std::optional<Request> bound_to(Field Binding::* field, Value value) {
  const auto* found = std::ranges::find(all_bindings, static_cast<Field>(value), field);
  return found == all_bindings.end() ? std::nullopt : std::optional(found->request);
}

}  // namespace

std::span<const Binding> bindings() { return all_bindings; }

std::optional<Request> Input::handle(const SDL_Event& event, bool is_typing) {
  switch (event.type) {
    case SDL_QUIT: return Request::quit;
    case SDL_KEYUP: held_.erase(event.key.keysym.scancode); break;
    case SDL_KEYDOWN:
      if (is_typing || event.key.repeat != 0) break;
      held_.insert(event.key.keysym.scancode);
      return bound_to(&Binding::key, event.key.keysym.sym);
    case SDL_CONTROLLERBUTTONDOWN: return bound_to(&Binding::button, event.cbutton.button);
    case SDL_CONTROLLERDEVICEADDED:
      if (SDL_GameController* pad = SDL_GameControllerOpen(event.cdevice.which))
        pads_.emplace_back(pad, SDL_GameControllerClose);
      break;
    case SDL_CONTROLLERDEVICEREMOVED:
      std::erase_if(pads_, [](const auto& pad) {
        return SDL_GameControllerGetAttached(pad.get()) == SDL_FALSE;
      });
      break;
    default: break;
  }
  return std::nullopt;
}

float Input::held(SDL_Scancode first, SDL_Scancode second) const {
  return held_.contains(first) || held_.contains(second) ? 1.0F : 0.0F;
}

float Input::axis(SDL_GameControllerAxis which) const {
  constexpr float dead_zone = 0.12F;
  float furthest = 0.0F;
  for (const auto& pad : pads_) {
    const float value = static_cast<float>(SDL_GameControllerGetAxis(pad.get(), which)) / 32767.0F;
    if (std::abs(value) > std::abs(furthest)) furthest = value;
  }
  return std::copysign(
      std::clamp((std::abs(furthest) - dead_zone) / (1.0F - dead_zone), 0.0F, 1.0F), furthest);
}

glm::vec2 Input::look() const {
  return {axis(SDL_CONTROLLER_AXIS_RIGHTX), axis(SDL_CONTROLLER_AXIS_RIGHTY)};
}

Controls Input::controls(float speed, float seconds) {
  // A key is all or nothing, so the wheel takes a moment to turn, and less to come back.
  const float wanted =
      held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT);
  const float reach = (wanted * key_steer_ > 0.0F ? 3.5F : 7.0F) * seconds;
  key_steer_ += std::clamp(wanted - key_steer_, -reach, reach);
  const float stick = axis(SDL_CONTROLLER_AXIS_LEFTX);
  Controls controls{
      .steer = std::clamp(key_steer_ + stick * (0.5F + 0.5F * std::abs(stick)), -1.0F, 1.0F)};

  const float forwards =
      std::max(held(SDL_SCANCODE_W, SDL_SCANCODE_UP), axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT));
  const float backwards =
      std::max(held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN), axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT));
  const float pedal = forwards - backwards;
  if (pedal == 0.0F) {
    controls.brake = std::max(forwards, std::abs(speed) < 0.5F ? 0.4F : 0.05F);
  } else if (speed * std::copysign(1.0F, pedal) < -0.8F) {
    controls.brake = std::abs(pedal);
  } else {
    controls.throttle = pedal;
  }
  const auto pulls = [](const auto& pad) {
    return SDL_GameControllerGetButton(pad.get(), SDL_CONTROLLER_BUTTON_A) != 0;
  };
  controls.handbrake =
      held_.contains(SDL_SCANCODE_SPACE) || std::ranges::any_of(pads_, pulls) ? 1.0F : 0.0F;
  return controls;
}

}  // namespace crumple::app
