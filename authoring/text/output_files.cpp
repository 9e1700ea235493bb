// Each file is written as a draft beside its place, and renamed once all the drafts are whole.

#include <cerrno>
#include <cstdio>
#include <vector>

#if __has_include(<unistd.h>) && !defined(_WIN32)
#include <unistd.h>
#define CRUMPLE_HAS_FSYNC
#endif

#include "crumple/authoring/files.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

namespace fs = std::filesystem;

/// A link is written through, and not replaced.
fs::path target_of(const fs::path& path) {
  std::error_code failed;
  const fs::path target = fs::is_symlink(path, failed) ? fs::canonical(path, failed) : path;
  return failed ? path : target;
}

/// So that a power cut cannot leave the new name on a file whose bytes are not yet on the disk.
/// Some file systems also say only now that they are full.
bool flush_to_disk(std::FILE* stream) {
  if (std::fflush(stream) != 0) return false;
#ifdef CRUMPLE_HAS_FSYNC
  if (fsync(fileno(stream)) != 0) return errno == EINVAL || errno == ENOTSUP;
#endif
  return true;
}

/// `draft` is set once it exists.
void write_draft(const OutputFile& file, fs::path& draft) {
  const auto fail = [](int code) { refuse("{}", std::generic_category().message(code)); };
  const fs::path target = target_of(file.path);
  std::error_code failed;
  const fs::file_status earlier = fs::status(target, failed);
  if (failed && earlier.type() != fs::file_type::not_found) refuse("{}", failed.message());
  if (fs::exists(earlier)) {
    if (!fs::is_regular_file(earlier)) refuse("it is not an ordinary file");
    // Renaming would not ask, and version control marks files so until they are checked out.
    constexpr fs::perms any_write =
        fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if ((earlier.permissions() & any_write) == fs::perms::none) refuse("it is read-only");
  }
  failed.clear();
  if (target.has_parent_path()) fs::create_directories(target.parent_path(), failed);
  if (failed) refuse("{}", failed.message());

  // Always the same name, so that runs that are killed do not leave more and more drafts. What is
  // there already may be a link, and is not written through.
  constexpr std::size_t longest_stem = 240;
  const fs::path name =
      target.parent_path() / (target.filename().string().substr(0, longest_stem) + ".partial");
  fs::remove(name, failed);
  std::FILE* stream = std::fopen(name.string().c_str(), "wbx");
  if (stream == nullptr) return fail(errno);
  draft = name;
  if (fs::exists(earlier)) fs::permissions(draft, earlier.permissions(), failed);
  const bool is_written =
      std::fwrite(file.bytes.data(), 1, file.bytes.size(), stream) == file.bytes.size() &&
      flush_to_disk(stream);
  const int cause = errno;
  if (std::fclose(stream) != 0 || !is_written) fail(is_written ? errno : cause);
}

}  // namespace

Result<void> write_files(std::span<const OutputFile> files) {
  Result<void> result;
  std::vector<fs::path> drafts(files.size());
  for (std::size_t index = 0; index < files.size() && result; ++index) {
    result = guarded(fmt::format("{}: cannot write it: ", files[index].path.string()),
                     [&] { write_draft(files[index], drafts[index]); });
  }
  for (std::size_t index = 0; index < files.size(); ++index) {
    const fs::path& path = files[index].path;
    std::error_code failed;
    if (result) fs::rename(drafts[index], target_of(path), failed);
    if (failed)
      result = Error{fmt::format("{}: cannot replace it: {}", path.string(), failed.message())};
    if (!result && !drafts[index].empty()) fs::remove(drafts[index], failed);
  }
  return result;
}

}  // namespace crumple::authoring
