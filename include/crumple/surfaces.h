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
  std::string name{};  ///< The row's name, which is also a material that the row serves.
  std::vector<std::string> materials{};  ///< Further materials that the row serves.
  Dirt deposit{};                        ///< Dirt added per second, at `dirt.reference_speed`.
  Dirt removal{};                        ///< Dirt taken off per second, at `dirt.reference_speed`.
  std::string sound{};                   ///< The game's own name for the rolling sound.
  /// Confirms that the sound loops. A sound without this gets a warning.
  bool sound_loops = false;
  std::string effect{};  ///< The game's own name for the rolling effect.
  /// The effect's parameter that takes the intensity. Empty: `wheels.intensity_parameter`.
  std::string intensity_parameter{};
  bool operator==(const Surface&) const = default;
};

struct SurfaceTable {
  std::vector<Surface> rows{};  ///< No material may be in two rows.
  /// Serves unknown materials, and wheels in the air.
  Surface default_row{.name = "default"};
  std::string file{};  ///< The file that the table was read from, if any.
  /// Why that file could not be read. A world logs this once, and its wheels stay silent.
  std::string failure{};

  /// Asphalt, dirt, mud, snow, water, grass and gravel.
  static CRUMPLE_API SurfaceTable shipped();
  bool operator==(const SurfaceTable&) const = default;
};

}  // namespace crumple
