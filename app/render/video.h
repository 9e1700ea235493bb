#pragma once

#include <cstdio>

#include "crumple/authoring/model.h"

namespace crumple::app {

/// Encodes frames through ffmpeg. Every call throws `RunFailed` if ffmpeg is missing or fails.
class Video {
 public:
  static constexpr int width = 960;
  static constexpr int height = 540;
  static constexpr int frames_per_second = 30;

  Video();
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video();

  void add(const authoring::Pixels& frame);
  /// s so far.
  double duration() const { return static_cast<double>(frames_) / frames_per_second; }
  /// The bytes of an MP4 file. Nothing can be added afterwards.
  std::string finish();

 private:
  /// Whether ffmpeg ended well.
  bool stop();

  std::string draft_;  ///< An MP4 file is written with seeks, so it cannot come through a pipe.
  std::FILE* pipe_ = nullptr;
  int process_ = 0;
  int frames_ = 0;
};

}  // namespace crumple::app
