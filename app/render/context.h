#pragma once

namespace crumple::app {

/// An OpenGL 3.3 core context that needs no display. It is current on the thread that made it.
class HeadlessContext {
 public:
  /// Throws `RunFailed` if the machine has no driver.
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  bool start(void* display);

  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace crumple::app
