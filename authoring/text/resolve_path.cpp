#include "text/resolve_path.h"

#include <algorithm>

#include "crumple/authoring/typed_text.h"

namespace crumple::authoring {
namespace {

/// The vehicle files that release 0.1.0 wrote spell a file name that is not UTF-8 as Windows-1252.
std::string name_as_stored(const std::string& name) {
  if (utf8_text(name)) return name;
  constexpr std::u16string_view from_128 =
      u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  std::u16string wide;
  for (const char letter : name) {
    const char16_t byte = static_cast<unsigned char>(letter);
    wide += byte >= 128 && byte < 160 ? from_128[byte - 128U] : byte;
  }
  return std::filesystem::path(wide).string();
}

}  // namespace

std::filesystem::path resolve_path(const std::filesystem::path& folder, std::string written) {
  namespace fs = std::filesystem;
  std::ranges::replace(written, '\\', '/');
  std::error_code ignored;
  fs::path found = folder;
  for (const fs::path& step : fs::path(written)) {
    fs::path next = found / step;
    if (!fs::exists(next, ignored)) {
      for (const auto& entry : fs::directory_iterator(found.empty() ? "." : found, ignored)) {
        const fs::path name = entry.path().filename();
        if (same_name(name_as_stored(name.string()), step.string())) next = found / name;
      }
      if (!fs::exists(next, ignored)) return folder / written;
    }
    found = next;
  }
  return found;
}

}  // namespace crumple::authoring
