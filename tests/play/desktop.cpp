#include "desktop.h"

namespace crumple::testing {

bool Desktop::is_available() {
  return run({"sh", "-c", "command -v Xvfb && command -v xdotool"}).status == 0;
}

Desktop::Desktop(const Scratch& scratch, const std::vector<std::string>& arguments)
    : scratch_(scratch),
      server_(
          {"Xvfb", "-displayfd", "3", "-nolisten", "tcp", "-noreset", "-screen", "0",
           std::to_string(width) + "x" + std::to_string(height) + "x24", "-fbdir", scratch / ""},
          scratch / "server.log") {
  // The server picks a display that is free, and writes its number when it is ready.
  wait_until("the X server runs",
             [&] { return contents_of(scratch / "server.log.3").ends_with('\n'); });
  display_ = "DISPLAY=:" + std::to_string(std::stoi(contents_of(scratch / "server.log.3")));
  // Mesa is unloaded with blocks still held, which a leak checker can no longer put a name to.
  std::vector<std::string> words{"env",
                                 "ASAN_OPTIONS=detect_leaks=0",
                                 display_,
                                 "SDL_VIDEODRIVER=x11",
                                 "ALSOFT_DRIVERS=null",
                                 CRUMPLE_PROGRAM,
                                 "play",
                                 "--out",
                                 scratch / "out",
                                 "--size",
                                 std::to_string(width) + "x" + std::to_string(height)};
  words.insert(words.end(), arguments.begin(), arguments.end());
  program_ = std::make_unique<Child>(words, scratch / "play.log");
  wait_until("the window opens", [&] {
    if (program_->status()) throw std::runtime_error("the program has ended: " + errors());
    // SDL may make its window twice, so it is focused once something has been drawn in it.
    return screen().find_first_not_of(std::string("\0\xff", 2)) != std::string::npos &&
           run({"env", display_, "xdotool", "search", "--onlyvisible", "--name", "Crumple",
                "windowfocus", "--sync"})
                   .status == 0;
  });
  send({"mousemove", "1", "1"});
  report();
}

void Desktop::send(std::vector<std::string> words) const {
  words.insert(words.begin(), {"env", display_, "xdotool"});
  const Outcome outcome = run(words);
  if (outcome.status != 0) throw std::runtime_error("xdotool failed: " + outcome.errors);
}

void Desktop::click(glm::ivec2 at) const {
  // The panel sees the pointer, and then each half of a click, in a frame of its own.
  for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
           {"mousemove", std::to_string(at.x), std::to_string(at.y)},
           {"mousedown", "1"},
           {"mouseup", "1"}}) {
    send(words);
    report();
  }
}

nlohmann::json Desktop::report() const {
  const std::string path = scratch_ / "out/report.json";
  fs::remove(path);
  send({"key", "F12"});
  wait_until("there is a report", [&] {
    if (program_->status()) throw std::runtime_error("the program has ended: " + errors());
    return fs::exists(path);
  });
  return nlohmann::json::parse(contents_of(path));
}

std::string Desktop::screen() const {
  const std::string dump = contents_of(scratch_ / "Xvfb_screen0");
  return dump.substr(dump.size() - std::size_t{4} * width * height);
}

}  // namespace crumple::testing
