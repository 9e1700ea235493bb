#include "net/state_lock.h"

#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>

#include "failure.h"
#include "scenario/save_files.h"

namespace crumple::app {
namespace {

std::filesystem::path end_of_links(std::filesystem::path path) {
  constexpr int most_links = 40;
  std::error_code failed;
  for (int links = 0; links < most_links && std::filesystem::is_symlink(path, failed); ++links)
    path = path.parent_path() / std::filesystem::read_symlink(path, failed);
  return path;
}

/// 0, or the `errno` of the failure.
int try_to_lock(std::FILE* stream) {
  return flock(fileno(stream), LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
}

bool still_names(const std::filesystem::path& path, std::FILE* stream) {
  struct stat named{};
  struct stat opened{};
  return stat(path.c_str(), &named) == 0 && fstat(fileno(stream), &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

}  // namespace

StateLock::StateLock(const std::filesystem::path& path)
    : file_(end_of_links(path)), lock_file_(beside(file_, ".lock")) {
  const auto failure = [&](int code) {
    if (code == EWOULDBLOCK) {
      return RunFailed(fmt::format(
          "--state: {}: another server is using it; stop that one, or give another file",
          path.string()));
    }
    return RunFailed(fmt::format("--state: {}: cannot write it: {}", lock_file_.string(),
                                 std::generic_category().message(code)));
  };
  std::error_code ignored;
  if (file_.has_parent_path()) std::filesystem::create_directories(file_.parent_path(), ignored);
  // The last holder removes the lock file, and may do so between this opening and locking it.
  do {
    lock_.reset(std::fopen(lock_file_.c_str(), "ae"));
    if (const int code = lock_ ? try_to_lock(lock_.get()) : errno) throw failure(code);
  } while (!still_names(lock_file_, lock_.get()));

  first_file_.reset(std::fopen(file_.c_str(), "re"));
  if (first_file_ && try_to_lock(first_file_.get()) == EWOULDBLOCK) {
    release();
    throw failure(EWOULDBLOCK);
  }
}

StateLock::~StateLock() { release(); }

void StateLock::release() {
  first_file_.reset();
  latest_file_.reset();
  // A file of that name which has bytes is somebody's own.
  std::error_code ignored;
  if (still_names(lock_file_, lock_.get()) && std::filesystem::is_empty(lock_file_, ignored))
    std::filesystem::remove(lock_file_, ignored);
}

void StateLock::follow_file() {
  latest_file_.reset();
  latest_file_.reset(std::fopen(file_.c_str(), "re"));
  if (latest_file_) try_to_lock(latest_file_.get());
}

}  // namespace crumple::app
