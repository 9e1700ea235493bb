#pragma once

#include "crumple/openal.h"
#include "scenario/stage.h"

namespace crumple::app {

/// The shipped sounds and the user's files, with room under full scale for the hardest crash.
openal::MixerOptions mixer_options();
/// Plays the impacts, scrapes and rolling of the lab's last step.
void play_step(openal::Mixer& mixer, const Lab& lab);

/// Records what a stage's view point hears, with no audio device.
class Soundtrack {
 public:
  /// Throws `RunFailed` if OpenAL cannot mix offline.
  Soundtrack();

  /// Call after every step.
  void add_step(const Stage& stage);
  std::string wav() const { return mixer_.wav(); }

 private:
  openal::Mixer mixer_;
  double time_ = 0.0;
};

}  // namespace crumple::app
