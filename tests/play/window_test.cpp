// The real program in a real window, under real key presses and clicks.

#include "crumple/authoring/vehicle.h"
#include "desktop.h"

namespace crumple::testing {
namespace {

class RealWindow : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!Desktop::is_available()) GTEST_SKIP() << "Xvfb and xdotool are not both installed";
  }

  /// The screen above the dashboard, once the camera has come to rest.
  static std::string settled_screen(const Desktop& desktop) {
    std::string last;
    int same = 0;
    wait_until("the picture stands still", [&] {
      desktop.report();
      const std::string now =
          desktop.screen().substr(0, std::size_t{4} * Desktop::width * (Desktop::height - 90));
      same = std::exchange(last, now) == now ? same + 1 : 0;
      return same == 2;
    });
    return last;
  }

  /// How many pixels differ plainly, in the columns from `left` up to `right`.
  static int differences(const std::string& first, const std::string& second, std::size_t left,
                         std::size_t right) {
    int count = 0;
    for (std::size_t at = 0; at < first.size(); at += 4) {
      const std::size_t column = at / 4 % Desktop::width;
      const int gap =
          static_cast<unsigned char>(first[at]) - static_cast<unsigned char>(second[at]);
      count += column >= left && column < right && std::abs(gap) > 40 ? 1 : 0;
    }
    return count;
  }

  Scratch scratch;
};

TEST_F(RealWindow, DrivingIntoTheWallLeavesADentInStateAndInPixels) {
  // Glass would change the far side of the picture too.
  Desktop desktop(scratch, {"--set", "glass.crack_speed=999", "--set", "glass.break_speed=999",
                            "--set", "glass.crack_bend=99", "--set", "glass.break_bend=99"});
  const auto car = [&] { return desktop.report()["bodies"]["car"]; };
  EXPECT_EQ(car()["max_displacement"], 0.0);
  desktop.send({"key", "h", "keydown", "w"});
  wait_until("the car hits the wall", [&] { return car()["max_displacement"] > 0.0; });
  // In slow motion, so that however late the key is let go, the car backs into nothing.
  desktop.send({"keyup", "w", "key", "t", "keydown", "s"});
  wait_until("the car has backed away", [&] { return car()["position"][2] < 50.5; });
  desktop.send({"keyup", "s", "keydown", "space", "key", "t"});
  wait_until("the car stands still", [&] { return car()["speed"] < 0.01; });

  const nlohmann::json report = desktop.report();
  EXPECT_GT(report["bodies"]["car"]["crush"]["front"]["max"], 0.3);
  EXPECT_EQ(report["bodies"]["car"]["crush"]["rear"]["max"], 0.0);
  const auto is_the_crash = [](const nlohmann::json& event) {
    return event["type"] == "dent" && event["other"] == "wall";
  };
  EXPECT_TRUE(std::ranges::any_of(report["events"], is_the_crash));

  // From the orbit camera the nose is on the left, and repairing it changes that side alone.
  desktop.send({"key", "p", "key", "c"});
  const std::string dented = settled_screen(desktop);
  desktop.send({"key", "f"});
  const std::string repaired = settled_screen(desktop);
  EXPECT_EQ(car()["max_displacement"], 0.0);
  EXPECT_GT(differences(dented, repaired, 0, Desktop::width / 2), 2500);
  EXPECT_LT(differences(dented, repaired, Desktop::width * 9 / 16, Desktop::width), 300);

  desktop.send({"key", "BackSpace"});
  EXPECT_EQ(car()["position"][2], 0.0);
  desktop.send({"key", "Escape"});
  wait_until("the program ends", [&] { return desktop.program().status().has_value(); });
  EXPECT_EQ(desktop.program().status(), 0);
  EXPECT_EQ(desktop.errors(), "");
}

TEST_F(RealWindow, AGuestDrivesItsOwnCarAndTheServerGetsItsDents) {
  Child server({CRUMPLE_PROGRAM, "serve", "--level", "derby", "--port", "0", "--status", "0.1",
                "--timeout", "120"},
               scratch / "serve.log");
  const std::string address = address_in(scratch / "serve.log");
  const Child first({CRUMPLE_PROGRAM, "play", "--level", "derby", "--join", address, "--bot",
                     "--park-after", "0", "--timeout", "120"},
                    scratch / "bot.log");
  wait_until("the bot has the first car", [&] { return has_line(scratch / "bot.log", "joined"); });

  Desktop desktop(scratch, {"--level", "derby", "--join", address, "--timeout", "120"});
  desktop.send({"keydown", "s"});
  wait_until("the server has the dent",
             [&] { return has_line(scratch / "serve.log", " 1 cars dented"); });
  desktop.send({"keyup", "s"});
  const nlohmann::json bodies = desktop.report()["bodies"];
  EXPECT_GT(bodies["car2"]["crush"]["rear"]["max"], 0.0);
  EXPECT_EQ(bodies["car"]["max_displacement"], 0.0);

  EXPECT_EQ(server.stop(SIGTERM), 0);
  wait_until("the program ends", [&] { return desktop.program().status().has_value(); });
  EXPECT_THAT(desktop.errors(), HasSubstr("the server has gone"));
}

TEST_F(RealWindow, AHostSeesItsGuestCrashAndKeepsTheWreckWhenItLeaves) {
  Desktop desktop(scratch, {"--level", "derby", "--host", "0", "--timeout", "120"});
  Child guest({CRUMPLE_PROGRAM, "play", "--level", "derby", "--join",
               address_in(scratch / "play.log"), "--bot", "--timeout", "120"},
              scratch / "bot.log");
  wait_until("the guest's car is dented",
             [&] { return desktop.report()["bodies"]["car2"]["max_displacement"] > 0.05; });
  EXPECT_EQ(guest.stop(SIGINT), 0);
  EXPECT_GT(desktop.report()["bodies"]["car2"]["max_displacement"], 0.05);
}

TEST_F(RealWindow, AClickHitsAndThePanelSavesAZoneAndABadFileIsReported) {
  const std::string file =
      scratch.write("car.toml", "model = 'sedan'\n[profile]\nstiffness_zones = [] # none\n");
  Desktop desktop(scratch, {file, "--level", scratch.write("level.toml", "[[vehicle]]")});
  desktop.click({Desktop::width / 2, 330});
  EXPECT_GT(desktop.report()["bodies"]["car"]["max_displacement"], 0.05);

  desktop.send({"key", "Tab"});
  constexpr int panel = Desktop::width - 400;
  for (const int tab : {70, 185, 235, 132}) desktop.click({panel + tab, 41});
  desktop.click({panel + 22, 123});
  desktop.click({panel + 283, 64});
  EXPECT_EQ(must(authoring::read_vehicle_file(file)).profile.stiffness_zones.size(), 1U);
  EXPECT_THAT(contents_of(file), HasSubstr("# none"));

  scratch.write("car.toml", "model = 'sedan'\nmass = 'heavy'\n");
  wait_until("the fault is reported",
             [&] { return desktop.errors().find("car.toml:2: mass") != std::string::npos; });
  EXPECT_GT(desktop.report()["bodies"]["car"]["max_displacement"], 0.05);
}

TEST(Play, WithNoDisplaySaysSoAndFails) {
  const Outcome outcome =
      run({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER",
           "XDG_RUNTIME_DIR=/nonexistent", CRUMPLE_PROGRAM, "play"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("cannot open a window"));
  EXPECT_THAT(run_crumple({"play", "--size", "big"}).errors, HasSubstr("such as 1280x720"));
}

}  // namespace
}  // namespace crumple::testing
