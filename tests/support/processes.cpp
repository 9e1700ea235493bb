#include "support/processes.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace crumple::testing {

Child::Child(const std::vector<std::string>& words, const std::string& output) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 1, output.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&files, 1, 2);
  posix_spawn_file_actions_addopen(&files, 3, (output + ".3").c_str(), O_WRONLY | O_CREAT, 0600);
  const int failed = posix_spawnp(&id_, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (failed != 0) throw std::runtime_error("cannot start " + words[0]);
}

Child::~Child() {
  if (status()) return;
  kill(id_, SIGTERM);
  waitpid(id_, nullptr, 0);
}

std::optional<int> Child::status() {
  if (int raw = 0; !status_ && waitpid(id_, &raw, WNOHANG) == id_)
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : -1;
  return status_;
}

int Child::stop(int signal) {
  if (!status()) kill(id_, signal);
  wait_until("the process ends", [&] { return status().has_value(); });
  return must(status());
}

void wait_until(const std::string& what, const std::function<bool()>& is_done) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!is_done()) {
    if (std::chrono::steady_clock::now() > end)
      throw std::runtime_error("gave up waiting until " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

bool has_line(const std::string& log, const std::string& part) {
  return fs::exists(log) && contents_of(log).find(part) != std::string::npos;
}

std::string address_in(const std::string& log) {
  wait_until("the server listens",
             [&] { return has_line(log, "free cars") || has_line(log, "error"); });
  const std::string text = contents_of(log);
  const std::size_t start = text.find("127.0.0.1:");
  if (start == std::string::npos) throw std::runtime_error("the server has failed: " + text);
  return text.substr(start, text.find(',', start) - start);
}

}  // namespace crumple::testing
