#include "model/model_folder.h"

#include <algorithm>

#include "crumple/authoring/files.h"
#include "text/refusal.h"

namespace crumple::authoring {

ModelFolder::ModelFolder(const std::filesystem::path& model,
                         std::span<const std::filesystem::path> more)
    : folder_(model.parent_path()) {
  const auto allow = [&](const std::filesystem::path& folder) {
    std::error_code failed;
    std::filesystem::path real = std::filesystem::canonical(find_path(folder), failed);
    if (!failed) allowed_.push_back(std::move(real));
  };
  allow(folder_.empty() ? "." : folder_);
  std::ranges::for_each(more, allow);
}

Result<std::string> ModelFolder::read(std::span<const std::string> places) const {
  std::optional<Error> refused;
  for (const std::string& place : places) {
    // The system would end the path there, and so see another than the one that is checked.
    if (place.find('\0') != std::string::npos) continue;
    const std::filesystem::path written = folder_ / place;
    std::error_code failed;
    const std::filesystem::path real = std::filesystem::canonical(find_path(written), failed);
    if (failed) continue;
    const auto holds_it = [&](const std::filesystem::path& folder) {
      return std::ranges::mismatch(folder, real).in1 == folder.end();
    };
    Result<std::string> bytes =
        std::ranges::any_of(allowed_, holds_it)
            ? read_file(real)
            : Error{fmt::format("{}: it lies outside the model's folder; move it in, or pass "
                                "--allow-folder \"{}\"",
                                written.string(), real.parent_path().string())};
    if (bytes) return bytes;
    if (!refused) refused = bytes.error();
  }
  if (refused) return *refused;
  const std::string first = (folder_ / places.front()).string();
  return Error{first.substr(0, first.find('\0')) + ": there is no such file"};
}

}  // namespace crumple::authoring
