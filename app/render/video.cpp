#include "render/video.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "crumple/authoring/files.h"
#include "failure.h"

namespace crumple::app {

Video::Video() : draft_((std::filesystem::temp_directory_path() / "crumple-XXXXXX").string()) {
  std::array<int, 2> ends{};
  const int draft = mkstemp(draft_.data());
  if (draft < 0 || close(draft) != 0 || pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw RunFailed("--video: cannot make the temporary file " + draft_);
  }
  std::vector<std::string> words{"ffmpeg",
                                 "-loglevel",
                                 "error",
                                 "-y",
                                 "-f",
                                 "rawvideo",
                                 "-pixel_format",
                                 "rgba",
                                 "-video_size",
                                 fmt::format("{}x{}", width, height),
                                 "-framerate",
                                 std::to_string(frames_per_second),
                                 "-i",
                                 "-",
                                 "-pix_fmt",
                                 "yuv420p",
                                 "-f",
                                 "mp4",
                                 draft_};
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  const int failed =
      posix_spawnp(&process_, "ffmpeg", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (failed != 0) {
    close(ends[1]);
    unlink(draft_.c_str());
    throw RunFailed("--video needs ffmpeg, which is not on the PATH");
  }
  // If ffmpeg ends early, a write must fail rather than end this program.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  pipe_ = fdopen(ends[1], "wb");
}

Video::~Video() {
  if (pipe_ != nullptr) stop();
  unlink(draft_.c_str());
}

bool Video::stop() {
  const bool closed = std::fclose(std::exchange(pipe_, nullptr)) == 0;
  int status = 0;
  return waitpid(process_, &status, 0) == process_ && status == 0 && closed;
}

void Video::add(const authoring::Pixels& frame) {
  if (std::fwrite(frame.rgba.data(), frame.rgba.size(), 1, pipe_) != 1)
    throw RunFailed("ffmpeg stopped before the video was done");
  ++frames_;
}

std::string Video::finish() {
  if (!stop()) throw RunFailed("ffmpeg could not encode the video");
  return or_throw<RunFailed>(authoring::read_file(draft_));
}

}  // namespace crumple::app
