#include "scenario/save_files.h"

#include <array>

#include "crumple/authoring/files.h"
#include "crumple/saves.h"
#include "loading/file_kind.h"

namespace crumple::app {

Result<Bytes> read_save_file(const std::filesystem::path& file) {
  constexpr std::size_t most_save_bytes = std::size_t{256} << 20U;
  const Result<std::string> text = authoring::read_file(file, most_save_bytes);
  if (!text) return text.error();
  Bytes bytes(text->begin(), text->end());
  if (const Result<SaveSummary> read = inspect_save(bytes); !read)
    return Error{file.string() + ": " + read.error().message};
  return bytes;
}

bool is_save_file(const std::filesystem::path& file) {
  return looks_like_save(magic_bytes_of(file));
}

Result<void> check_replaceable(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored) || is_empty_file(file) || is_save_file(file))
    return {};
  return Error{file.string() + " is not a save, and is left alone; allowed: a new name"};
}

Result<void> write_save_file(const std::filesystem::path& file, ByteSpan saved) {
  if (auto checked = check_replaceable(file); !checked) return checked;
  return authoring::write_files(
      std::array{authoring::OutputFile{file, {saved.begin(), saved.end()}}});
}

std::filesystem::path beside(const std::filesystem::path& file, const std::string& ending) {
  constexpr std::size_t longest_stem = 230;
  return file.parent_path() / (file.filename().string().substr(0, longest_stem) + ending);
}

Result<std::filesystem::path> keep_beside(const std::filesystem::path& file, ByteSpan saved) {
  const std::string bytes(saved.begin(), saved.end());
  for (int number = 1;; ++number) {
    std::filesystem::path kept = beside(file, ".kept-" + std::to_string(number));
    std::error_code ignored;
    if (!std::filesystem::exists(std::filesystem::symlink_status(kept, ignored))) {
      const auto written = authoring::write_files(std::array{authoring::OutputFile{kept, bytes}});
      if (!written) return written.error();
      return kept;
    }
    // A link may lead to the very file that is about to be replaced.
    if (std::filesystem::is_symlink(kept, ignored)) continue;
    const Result<std::string> earlier = authoring::read_file(kept, bytes.size());
    if (earlier && earlier.value() == bytes) return kept;
  }
}

}  // namespace crumple::app
