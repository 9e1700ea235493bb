#pragma once
/// An X server of the test's own, with the program running on it.

#include <glm/vec2.hpp>
#include <nlohmann/json.hpp>

#include "support/processes.h"

namespace crumple::testing {

class Desktop {
 public:
  static constexpr int width = 800;
  static constexpr int height = 450;
  static bool is_available();

  /// Runs `crumple play ARGUMENTS`, and waits for its first frames.
  Desktop(const Scratch& scratch, const std::vector<std::string>& arguments);

  /// Real key and pointer events, as words for xdotool.
  void send(std::vector<std::string> words) const;
  void click(glm::ivec2 at) const;
  /// The report, by way of F12. A frame has been drawn after all that was sent before.
  nlohmann::json report() const;
  /// What the server shows: blue, green, red and a spare byte, from the top row down.
  std::string screen() const;

  Child& program() { return *program_; }
  std::string errors() const { return contents_of(scratch_ / "play.log"); }

 private:
  const Scratch& scratch_;
  Child server_;
  std::string display_;
  std::unique_ptr<Child> program_;
};

}  // namespace crumple::testing
