#include "crumple/authoring/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#if __has_include(<unistd.h>)
#include <fcntl.h>
#include <unistd.h>
#endif

#include "crumple/authoring/model.h"
#include "text/refusal.h"
#include "text/words.h"

namespace crumple::authoring {
namespace {

namespace fs = std::filesystem;

std::string last_failure() { return std::generic_category().message(errno); }

/// A link is written through, and not replaced.
fs::path target_of(const fs::path& path) {
  std::error_code failed;
  const fs::path target = fs::is_symlink(path, failed) ? fs::canonical(path, failed) : path;
  return failed ? path : target;
}

fs::path draft_of(const fs::path& path) { return target_of(path) += ".partial"; }

/// So that a power cut cannot leave the new name on a file whose bytes are not yet on the disk.
void flush_to_disk([[maybe_unused]] const fs::path& path) {
#if __has_include(<unistd.h>)
  const int descriptor = open(path.c_str(), O_RDONLY);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
#endif
}

Result<void> write_draft(const OutputFile& file) {
  const auto failure = [&](const std::string& why) {
    return Error{fmt::format("{}: cannot write it: {}", file.path.string(), why)};
  };
  std::error_code failed;
  if (fs::exists(file.path, failed) && !fs::is_regular_file(file.path, failed)) {
    return failure("it is not an ordinary file");
  }
  failed.clear();
  if (file.path.has_parent_path()) fs::create_directories(file.path.parent_path(), failed);
  if (failed) return failure(failed.message());
  std::ofstream stream(draft_of(file.path), std::ios::binary);
  stream.write(file.bytes.data(), static_cast<std::streamsize>(file.bytes.size()));
  stream.close();
  if (!stream) return failure(last_failure());
  flush_to_disk(draft_of(file.path));
  return {};
}

}  // namespace

fs::path find_path(const fs::path& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored)) return path;
  std::string slashed = path.string();
  std::ranges::replace(slashed, '\\', '/');

  fs::path found;
  for (const fs::path& step : fs::path(slashed)) {
    fs::path next = found / step;
    if (!fs::exists(next, ignored)) {
      for (const auto& entry : fs::directory_iterator(found.empty() ? "." : found, ignored)) {
        const fs::path name = entry.path().filename();
        if (same_name(name.string(), step.string())) next = found / name;
      }
    }
    found = next;
  }
  return fs::exists(found, ignored) ? found : path;
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

Result<std::string> read_file(const fs::path& path) {
  return guarded(path.string() + ": ", [&] {
    const fs::path found = find_path(path);
    std::error_code ignored;
    if (!fs::exists(found, ignored)) refuse("there is no such file");
    if (fs::is_directory(found)) refuse("it is a folder, not a file");
    if (!fs::is_regular_file(found)) refuse("it is not an ordinary file");
    const std::uintmax_t size = fs::file_size(found);
    if (size > limits::file_bytes)
      refuse("it has {} bytes; allowed: up to {}", size, limits::file_bytes);
    std::string bytes(size, '\0');
    std::ifstream stream(found, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
      refuse("cannot read it: {}", last_failure());
    }
    return bytes;
  });
}

Result<void> write_files(std::span<const OutputFile> files) {
  Result<void> result;
  for (const OutputFile& file : files) {
    if (result) result = write_draft(file);
  }
  for (const OutputFile& file : files) {
    std::error_code failed;
    if (result) fs::rename(draft_of(file.path), target_of(file.path), failed);
    if (failed) result = Error{file.path.string() + ": cannot replace it: " + failed.message()};
    if (!result) fs::remove(draft_of(file.path), failed);
  }
  return result;
}

}  // namespace crumple::authoring
