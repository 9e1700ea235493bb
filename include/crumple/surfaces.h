#pragma once
/// What the ground does to the wheels that roll on it.

#include <string>
#include <vector>

#include "crumple/dirt.h"
#include "crumple/export.h"
#include "crumple/ids.h"

namespace crumple {

/// A ground material, made from its name. Null is an unknown one.
using MaterialId = Id<struct MaterialTag>;

/// Letter case does not matter, and the empty name gives null.
constexpr MaterialId material_named(std::string_view name) {
  std::uint64_t hash = name.empty() ? 0 : 0xcbf29ce484222325ULL;
  for (const char c : name) {
    const int lower = c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
    hash = (hash ^ static_cast<unsigned char>(lower)) * 0x100000001b3ULL;
  }
  return {hash};
}

/// One row of a surface table. An empty field means none: it is never taken from the default row.
struct Surface {
  std::string name{};
  std::vector<std::string> materials{};  ///< Those that it serves besides its own name.
  Dirt deposit{};                        ///< A second, at `dirt.reference_speed`.
  Dirt removal{};
  std::string sound{};                ///< The game's own name for the rolling sound.
  bool sound_loops = false;           ///< A sound that is not marked so is warned about.
  std::string effect{};               ///< Likewise for the rolling effect.
  std::string intensity_parameter{};  ///< The effect's. Empty: `wheels.intensity_parameter`.
  bool operator==(const Surface&) const = default;
};

struct SurfaceTable {
  std::vector<Surface> rows{};
  /// Serves unknown materials, and wheels in the air.
  Surface default_row{.name = "default"};
  /// The file that it was read from, if any.
  std::string file{};
  /// Why that file could not be read. A world logs this once, and its wheels stay silent.
  std::string failure{};

  /// Asphalt, dirt, mud, snow, water, grass and gravel.
  static CRUMPLE_API SurfaceTable shipped();
  bool operator==(const SurfaceTable&) const = default;
};

}  // namespace crumple
