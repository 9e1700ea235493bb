#pragma once

namespace crumple {

/// Routes Crumple's zones to a game's profiler. Zones nest, and each ends on the thread on which it
/// began. A name is a string literal, so it may be kept. docs/performance.md lists them.
struct Profiler {
  void (*begin)(void* user, const char* zone) = nullptr;  ///< Called as a zone begins. May be null.
  void (*end)(void* user, const char* zone) = nullptr;    ///< Called as a zone ends. May be null.
  void* user = nullptr;                                   ///< Passed to both functions.
};

/// One zone, for as long as it lives.
class ProfilerZone {
 public:
  ProfilerZone(const Profiler& profiler, const char* name) : profiler_(profiler), name_(name) {
    if (profiler_.begin != nullptr) profiler_.begin(profiler_.user, name_);
  }
  ProfilerZone(const ProfilerZone&) = delete;
  ProfilerZone& operator=(const ProfilerZone&) = delete;
  ~ProfilerZone() {
    if (profiler_.end != nullptr) profiler_.end(profiler_.user, name_);
  }

 private:
  Profiler profiler_;
  const char* name_;
};

}  // namespace crumple
