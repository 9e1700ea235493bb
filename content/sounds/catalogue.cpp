#include <array>

#include "crumple/authoring/impact_set.h"
#include "crumple/sounds.h"
#include "sounds/recipes.h"

namespace crumple::content {
namespace {

struct SoundKind {
  std::string_view name;
  sounds::Recipe* recipe;
  float length;  ///< s.
  float level;   ///< The RMS of its loudest 50 ms, before its peaks are rounded off.
  bool loops = false;

  /// An impact's variants are numbered from 1.
  int variants() const { return loops ? 1 : 4; }
  std::string name_of(int variant) const {
    return loops ? std::string(name) : std::string(name) + "_" + std::to_string(variant);
  }
};

constexpr auto sound_kinds = std::to_array<SoundKind>({
    {"metal_crunch", sounds::metal_crunch, 1.1F, 0.36F},
    {"metal_clang", sounds::metal_clang, 1.3F, 0.24F},
    {"metal_clatter", sounds::metal_clatter, 0.7F, 0.13F},
    {"metal_bend", sounds::metal_bend, 1.4F, 0.26F},
    {"panel_hit", sounds::panel_hit, 0.6F, 0.22F},
    {"slam", sounds::slam, 0.45F, 0.3F},
    {"hinge_stop", sounds::hinge_stop, 0.45F, 0.17F},
    {"wood_crack", sounds::wood_crack, 0.6F, 0.22F},
    {"wood_clatter", sounds::wood_clatter, 0.4F, 0.12F},
    {"trunk_knock", sounds::trunk_knock, 0.9F, 0.26F},
    {"trunk_snap", sounds::trunk_snap, 1.5F, 0.28F},
    {"trunk_fall", sounds::trunk_fall, 1.3F, 0.34F},
    {"glass_crack", sounds::glass_crack, 0.4F, 0.12F},
    {"glass_shatter", sounds::glass_shatter, 1.3F, 0.2F},
    {"glass_tinkle", sounds::glass_tinkle, 0.45F, 0.07F},
    {"thud", sounds::thud, 0.4F, 0.28F},
    {"soft_thud", sounds::soft_thud, 0.4F, 0.2F},
    {"splash", sounds::splash, 0.9F, 0.16F},
    {"smash", sounds::smash, 0.6F, 0.22F},
    {"clatter", sounds::clatter, 0.35F, 0.1F},
    {"roll_asphalt", sounds::roll_asphalt, 3.0F, 0.14F, true},
    {"roll_dirt", sounds::roll_dirt, 3.0F, 0.26F, true},
    {"roll_mud", sounds::roll_mud, 3.0F, 0.28F, true},
    {"roll_snow", sounds::roll_snow, 3.0F, 0.2F, true},
    {"roll_water", sounds::roll_water, 3.0F, 0.2F, true},
    {"roll_grass", sounds::roll_grass, 3.0F, 0.2F, true},
    {"roll_gravel", sounds::roll_gravel, 3.0F, 0.22F, true},
    {"scrape_metal", sounds::scrape_metal, 3.0F, 0.18F, true},
    {engine_sound, sounds::engine, 2.0F, 0.2F, true},
});

}  // namespace

std::vector<std::string> sound_names() {
  std::vector<std::string> names;
  for (const SoundKind& kind : sound_kinds) {
    for (int variant = 1; variant <= kind.variants(); ++variant)
      names.push_back(kind.name_of(variant));
  }
  return names;
}

std::optional<SoundClip> shipped_sound(std::string_view name, std::uint32_t seed) {
  for (const SoundKind& kind : sound_kinds) {
    for (int variant = 1; variant <= kind.variants(); ++variant) {
      if (kind.name_of(variant) != name) continue;
      sounds::Chance chance(material_named(name).value + seed * 0x9e3779b97f4a7c15ULL);
      sounds::Track track(kind.length, kind.loops);
      kind.recipe(track, chance);
      return track.finish(kind.level);
    }
  }
  return {};
}

Result<SoundClip> load_sound(std::string_view name) {
  if (authoring::is_sound_file(name)) return authoring::read_sound(name);
  if (std::optional<SoundClip> clip = shipped_sound(name)) return *std::move(clip);
  return Error{"there is no sound \"" + std::string(name) +
               "\"; allowed: a shipped sound, or the path of a WAV, OGG or FLAC file"};
}

}  // namespace crumple::content
