#include "support/files.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "crumple/authoring/files.h"

namespace crumple::testing {

Scratch::Scratch() {
  std::string name = (fs::temp_directory_path() / "crumple-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, std::string bytes) const {
  const authoring::OutputFile file{path_ / name, std::move(bytes)};
  must(authoring::write_files({&file, 1}));
  return *this / name;
}

std::string contents_of(const fs::path& path) { return must(authoring::read_file(path)); }

Outcome run(const std::vector<std::string>& words) {
  const Scratch scratch;
  std::vector<std::string> copies = words;
  std::vector<char*> arguments(copies.size() + 1);
  std::ranges::transform(copies, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, scratch.write("out", "").c_str(),
                                   O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, scratch.write("errors", "").c_str(),
                                   O_WRONLY, 0);
  pid_t process = 0;
  const int failed =
      posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (failed != 0 || waitpid(process, &status, 0) != process)
    return {127, "", "cannot run " + words[0]};
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(scratch / "out"),
          contents_of(scratch / "errors")};
}

Outcome run_crumple(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), CRUMPLE_PROGRAM);
  return run(arguments);
}

std::string shared_model(const std::string& name) {
  return CRUMPLE_SOURCE "/../shared/models/" + name;
}

}  // namespace crumple::testing
