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

bool is_save_file(const std::filesystem::path& file) { return looks_like_save(mark_of(file)); }

Result<void> check_replaceable(const std::filesystem::path& file) {
  std::error_code ignored;
  const std::filesystem::path found = authoring::find_path(file);
  if (!std::filesystem::exists(found, ignored) || is_empty_file(found) || is_save_file(found))
    return {};
  return Error{file.string() + " is not a save, and is left alone; allowed: a new name"};
}

Result<void> write_save_file(const std::filesystem::path& file, ByteSpan saved) {
  if (auto checked = check_replaceable(file); !checked) return checked;
  return authoring::write_files(
      std::array{authoring::OutputFile{authoring::find_path(file), {saved.begin(), saved.end()}}});
}

}  // namespace crumple::app
