#include "crumple/authoring/files.h"

#include <cerrno>
#include <fstream>
#include <memory>

#include "crumple/authoring/typed_text.h"
#include "text/byte_source.h"
#include "text/refusal.h"

namespace crumple::authoring {

std::string extension_of(const std::filesystem::path& path) {
  return lower_case(path.extension().string());
}

ByteSource open_file(const std::filesystem::path& path, std::size_t most_bytes) {
  namespace fs = std::filesystem;
  std::error_code failed;
  const fs::file_status status = fs::status(path, failed);
  if (status.type() == fs::file_type::not_found) refuse("there is no such file");
  if (failed) refuse("cannot read it: {}", failed.message());
  if (fs::is_directory(status)) refuse("it is a folder, not a file");
  if (!fs::is_regular_file(status)) refuse("it is not an ordinary file");
  const std::uintmax_t size = fs::file_size(path);
  if (size > most_bytes) refuse("it has {} bytes; allowed: up to {}", size, most_bytes);
  const auto stream = std::make_shared<std::ifstream>(path, std::ios::binary);
  if (!*stream) refuse("cannot read it: {}", std::generic_category().message(errno));
  ByteSource file{static_cast<std::size_t>(size), [stream](std::size_t offset, std::size_t count) {
                    std::string bytes(count, '\0');
                    stream->seekg(static_cast<std::streamoff>(offset));
                    if (!stream->read(bytes.data(), static_cast<std::streamsize>(count)))
                      refuse("cannot read it to its end; it may still be being written");
                    return bytes;
                  }};
  constexpr std::string_view pointer_mark = "version https://git-lfs";
  if (file.part(0, pointer_mark.size()) == pointer_mark)
    refuse("it is a Git LFS pointer, not the file itself; run git lfs pull");
  return file;
}

Result<std::string> read_file(const std::filesystem::path& path, std::size_t most_bytes) {
  return guarded(path.string() + ": ", [&] { return open_file(path, most_bytes).all(); });
}

}  // namespace crumple::authoring
