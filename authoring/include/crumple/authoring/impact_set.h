#pragma once
/// Impact sets and sounds from a person's own files.

#include <filesystem>

#include "crumple/impacts.h"
#include "crumple/result.h"
#include "crumple/sound_clip.h"

namespace crumple::authoring {

namespace limits {
/// Samples in each channel of a sound: over five minutes at 48 kHz.
inline constexpr std::size_t sound_frames = std::size_t{1} << 24U;
inline constexpr std::size_t sound_bytes = std::size_t{64} << 20U;
}  // namespace limits

/// Whether a sound's name is the path of a file, by its extension.
bool is_sound_file(std::string_view name);
/// A WAV, OGG or FLAC file, at its own rate, with its channels mixed into one.
Result<SoundClip> read_sound(const std::filesystem::path& path);

/// A file of `[[row]]` tables. The error lists every problem, one to a line. A sound file that
/// cannot be read is no error: the set leaves it out, and names it once among its `failures`.
Result<ImpactSet> read_impact_set(const std::filesystem::path& path);

/// Calls `use` with each sound of each row and of its overrides. `Set` is `ImpactSet`, const or
/// not.
template <typename Set, typename Use>
void for_each_sound(Set& set, const Use& use) {
  for (auto& row : set.rows) {
    for (auto& sound : row.sounds) use(sound);
    for (auto& each : row.overrides) {
      if (!each.sounds) continue;
      for (auto& sound : *each.sounds) use(sound);
    }
  }
}

}  // namespace crumple::authoring
