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

Video::Draft::Draft() : path((std::filesystem::temp_directory_path() / "crumple-XXXXXX").string()) {
  const int file = mkstemp(path.data());
  if (file < 0 || close(file) != 0)
    throw RunFailed("--video: cannot make the temporary file " + path);
}

Video::Draft::~Draft() { unlink(path.c_str()); }

Video::Video() {
  start({"-f", "rawvideo", "-pixel_format", "rgba", "-video_size",
         fmt::format("{}x{}", width, height), "-framerate", std::to_string(frames_per_second), "-i",
         "-", "-pix_fmt", "yuv420p"},
        silent_);
}

Video::~Video() {
  if (pipe_ != nullptr) stop();
}

void Video::start(std::vector<std::string> arguments, const Draft& draft) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw RunFailed("--video: cannot make a pipe to ffmpeg");
  arguments.insert(arguments.begin(), {"ffmpeg", "-loglevel", "error", "-y"});
  // Without "file:", ffmpeg takes a path with a colon for an address, and one with a dash for a
  // flag.
  arguments.insert(arguments.end(), {"-f", "mp4", "file:" + draft.path});
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  const int failed = posix_spawnp(&process_, "ffmpeg", &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (failed != 0) {
    close(ends[1]);
    throw RunFailed("--video needs ffmpeg, which is not on the PATH");
  }
  // If ffmpeg ends early, a write must fail rather than end this program.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  pipe_ = fdopen(ends[1], "wb");
}

void Video::write(const void* bytes, std::size_t size) {
  if (std::fwrite(bytes, size, 1, pipe_) != 1)
    throw RunFailed("ffmpeg stopped before the video was done");
}

bool Video::stop() {
  const bool closed = std::fclose(std::exchange(pipe_, nullptr)) == 0;
  int status = 0;
  return waitpid(process_, &status, 0) == process_ && status == 0 && closed;
}

void Video::add(const authoring::Pixels& frame) {
  write(frame.rgba.data(), frame.rgba.size());
  ++frames_;
}

std::string Video::finish(std::string_view wav) {
  if (!stop()) throw RunFailed("ffmpeg could not encode the video");
  start({"-i", "file:" + silent_.path, "-f", "wav", "-i", "-", "-c:v", "copy", "-c:a", "aac",
         "-b:a", "192k"},
        whole_);
  write(wav.data(), wav.size());
  if (!stop()) throw RunFailed("ffmpeg could not add the sound to the video");
  return or_throw<RunFailed>(authoring::read_file(whole_.path));
}

}  // namespace crumple::app
