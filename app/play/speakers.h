#pragma once

#include "crumple/openal.h"
#include "play/level.h"
#include "render/renderer.h"

namespace crumple::app {

/// Plays a level on the audio device: impacts, scrapes, rolling and the player's engine. With no
/// device it says so once, and does nothing.
class Speakers {
 public:
  explicit Speakers(const Level& level);

  /// Call after every step, with the player's throttle in it.
  void add_step(const Level& level, float throttle);
  /// Call once a frame, of `seconds` of real time.
  void add_frame(const View& view, float seconds, bool is_paused);

 private:
  void preload(const WorldSettings& settings);
  /// After a restart or a reload, whose world numbers its loops afresh.
  void follow_new_stage(const Level& level);
  void play_engine(const Lab& lab, float throttle, float seconds);

  openal::Mixer mixer_;
  int generation_;
  double time_ = 0.0;  ///< The lab's, after the last step.
  bool is_paused_ = false;
  int gear_ = 0;
  float revs_ = 0.0F;  ///< A minute.
  float load_ = 0.0F;  ///< The throttle, smoothed.
};

}  // namespace crumple::app
