#include "model/model_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "crumple/authoring/files.h"
#include "crumple/authoring/typed_text.h"
#include "text/resolve_path.h"

namespace crumple::authoring {

ModelFolder::ModelFolder(const std::filesystem::path& model,
                         std::span<const std::filesystem::path> more)
    : folder_(model.parent_path()) {
  const auto allow = [&](const std::filesystem::path& folder) {
    std::error_code failed;
    std::filesystem::path real = std::filesystem::canonical(folder, failed);
    if (!failed) allowed_.push_back(std::move(real));
  };
  allow(folder_.empty() ? "." : folder_);
  std::ranges::for_each(more, allow);
}

Result<std::string> ModelFolder::read(const std::string& written) const {
  // The system would end the path there, and so see another than the one that is checked.
  if (written.find('\0') != std::string::npos)
    return Error{"there is no such file: its path holds a null character"};
  const std::filesystem::path path = resolve_path(folder_, written);
  std::error_code failed;
  const std::filesystem::path real = std::filesystem::canonical(path, failed);
  if (failed) {
    return Error{fmt::format(
        "{}: there is no such file{}", path.string(),
        utf8_text(written) ? "" : "; its name is not UTF-8, so save what names it as UTF-8")};
  }
  const auto holds_it = [&](const std::filesystem::path& folder) {
    return std::ranges::mismatch(folder, real).in1 == folder.end();
  };
  if (std::ranges::any_of(allowed_, holds_it)) return read_file(real);
  return Error{fmt::format(
      "{}: it lies outside the model's folder; move it in, or pass --allow-folder \"{}\"",
      path.string(), real.parent_path().string())};
}

Result<std::string> ModelFolder::search(const std::string& written) const {
  Result<std::string> bytes = read(written);
  if (bytes) return bytes;
  const std::string name = written.substr(written.find_last_of("/\\") + 1);
  for (const std::filesystem::path& folder : allowed_) {
    if (Result<std::string> found = read((folder / name).string())) return found;
  }
  return Error{bytes.error().message +
               "; it is looked for beside the model, and in each --allow-folder"};
}

}  // namespace crumple::authoring
