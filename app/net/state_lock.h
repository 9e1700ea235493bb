#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

namespace crumple::app {

/// One process's hold on a state file. The system ends it with the process, however that ends.
/// Each save replaces the file, so the lock is on `NAME.lock` beside it. A hard link has a name of
/// its own, so the file itself is locked too.
class StateLock {
 public:
  /// Throws `RunFailed` if another holds it, or its folder cannot be written.
  explicit StateLock(const std::filesystem::path& path);
  StateLock(const StateLock&) = delete;
  StateLock& operator=(const StateLock&) = delete;
  ~StateLock();

  /// Where the symbolic links of the path end, whether or not a file is there yet.
  const std::filesystem::path& file() const { return file_; }
  /// Call it after each save.
  void follow_file();

 private:
  using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  void release();

  std::filesystem::path file_;
  std::filesystem::path lock_file_;
  Stream lock_{nullptr, std::fclose};
  Stream first_file_{nullptr, std::fclose};  ///< Where hard links from before the start lead.
  Stream latest_file_{nullptr, std::fclose};
};

}  // namespace crumple::app
