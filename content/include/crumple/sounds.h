#pragma once
/// Crumple's own sounds. Each is synthesised when it is asked for, the same every time.

#include <optional>
#include <string>

#include "crumple/result.h"
#include "crumple/sound_clip.h"

namespace crumple::content {

/// The loop of a four-cylinder engine. Play it at a pitch of its revs over `engine_sound_rpm`.
inline constexpr std::string_view engine_sound = "engine";
inline constexpr float engine_sound_rpm = 2400.0F;

/// Those that the shipped impact set and surface table use, and the engine.
std::vector<std::string> sound_names();
/// Nothing if it is not one of those. Another `seed` gives another take of the same sound.
std::optional<SoundClip> shipped_sound(std::string_view name, std::uint32_t seed = 0);
/// A shipped sound, or else the file with that path: a loader for a mixer.
Result<SoundClip> load_sound(std::string_view name);

}  // namespace crumple::content
