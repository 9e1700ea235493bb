// A gamepad, through SDL's own virtual device.

#include "play/input.h"

#include <gmock/gmock.h>

namespace crumple::testing {
namespace {

class Gamepad : public ::testing::Test {
 protected:
  void SetUp() override {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ASSERT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
    device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                       SDL_CONTROLLER_BUTTON_MAX, 0);
    pad = SDL_JoystickOpen(device);
    ASSERT_NE(pad, nullptr) << SDL_GetError();
    for (const int trigger : {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT})
      push(trigger, -32768);
  }
  void TearDown() override {
    input = {};
    SDL_Quit();
  }

  void pump() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (const std::optional<app::Request> request = input.handle(event, false))
        requests.push_back(*request);
    }
  }
  void push(int axis, Sint16 value) {
    SDL_JoystickSetVirtualAxis(pad, axis, value);
    pump();
  }
  void press(int button) {
    SDL_JoystickSetVirtualButton(pad, button, 1);
    pump();
  }

  int device = -1;
  SDL_Joystick* pad = nullptr;
  app::Input input;
  std::vector<app::Request> requests;
};

TEST_F(Gamepad, DrivesBrakesAndReverses) {
  push(SDL_CONTROLLER_AXIS_LEFTX, 2000);
  EXPECT_EQ(input.controls(10, 0.01F).steer, 0.0F);
  push(SDL_CONTROLLER_AXIS_LEFTX, -32768);
  push(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
  EXPECT_EQ(input.controls(10, 0.01F).steer, -1.0F);
  EXPECT_EQ(input.controls(10, 0.01F).throttle, 1.0F);

  push(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -32768);
  push(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 32767);
  EXPECT_EQ(input.controls(10, 0.01F).brake, 1.0F);
  EXPECT_EQ(input.controls(10, 0.01F).throttle, 0.0F);
  EXPECT_EQ(input.controls(0, 0.01F).throttle, -1.0F);
}

TEST_F(Gamepad, ButtonsMakeRequestsAndUnpluggingLetsGo) {
  press(SDL_CONTROLLER_BUTTON_X);
  press(SDL_CONTROLLER_BUTTON_A);
  EXPECT_THAT(requests, ::testing::ElementsAre(app::Request::repair));
  EXPECT_EQ(input.controls(10, 0.01F).handbrake, 1.0F);
  SDL_JoystickDetachVirtual(device);
  pump();
  EXPECT_FALSE(input.has_gamepad());
  EXPECT_EQ(input.controls(10, 0.01F).handbrake, 0.0F);
}

}  // namespace
}  // namespace crumple::testing
