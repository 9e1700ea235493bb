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
  /// The bytes of an MP4 file, with the sound of a WAV file. Nothing can be added afterwards.
  std::string finish(std::string_view wav);

 private:
  /// A temporary file. An MP4 file is written with seeks, so it cannot come through a pipe.
  struct Draft {
    Draft();
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    std::string path;
  };

  /// Runs ffmpeg with these arguments and `pipe_` as its input, to write `draft`.
  void start(std::vector<std::string> arguments, const Draft& draft);
  void write(const void* bytes, std::size_t size);
  /// Whether ffmpeg ended well.
  bool stop();

  Draft silent_;
  Draft whole_;
  std::FILE* pipe_ = nullptr;
  int process_ = 0;
  int frames_ = 0;
};

}  // namespace crumple::app
