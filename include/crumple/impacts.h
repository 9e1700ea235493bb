#pragma once
/// Impacts, the sets that say what each plays, and the events that result.

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "crumple/geometry.h"
#include "crumple/surfaces.h"

namespace crumple {

/// The built-in tags. A tag is a dotted name in any letter case, and a game may add its own.
namespace tags {
inline constexpr std::string_view impact = "Impact";
inline constexpr std::string_view hit = "Impact.Hit";
inline constexpr std::string_view vehicle_crash = "Impact.Vehicle.Crash";
inline constexpr std::string_view prop_break = "Impact.Prop.Break";
inline constexpr std::string_view prop_break_wood = "Impact.Prop.Break.Wood";
inline constexpr std::string_view prop_break_metal = "Impact.Prop.Break.Metal";
inline constexpr std::string_view prop_debris = "Impact.Prop.Debris";
inline constexpr std::string_view prop_debris_wood = "Impact.Prop.Debris.Wood";
inline constexpr std::string_view prop_debris_metal = "Impact.Prop.Debris.Metal";
inline constexpr std::string_view glass_crack = "Impact.Glass.Crack";
inline constexpr std::string_view glass_break = "Impact.Glass.Break";
inline constexpr std::string_view glass_shard = "Impact.Glass.Shard";
inline constexpr std::string_view tree_hit = "Impact.Tree.Hit";
inline constexpr std::string_view tree_break = "Impact.Tree.Break";
inline constexpr std::string_view tree_bend = "Impact.Tree.Bend";
inline constexpr std::string_view tree_land = "Impact.Tree.Land";
inline constexpr std::string_view part_hit = "Impact.Part.Hit";
inline constexpr std::string_view part_slam = "Impact.Part.Slam";
inline constexpr std::string_view part_slam_open = "Impact.Part.Slam.Open";

inline constexpr std::array built_in{
    impact,           hit,         vehicle_crash,    prop_break,        prop_break_wood,
    prop_break_metal, prop_debris, prop_debris_wood, prop_debris_metal, glass_crack,
    glass_break,      glass_shard, tree_hit,         tree_break,        tree_bend,
    tree_land,        part_hit,    part_slam,        part_slam_open};

/// The row of the scrape loop. It is not under `Impact`, whose sounds do not loop.
inline constexpr std::string_view scrape = "Scrape";
}  // namespace tags

/// What an impact comes from. Each source has its own cooldowns, and one whose `id` is 0 has none.
struct ImpactSource {
  /// Keeps the ids of unlike things apart. Number your own from `first_custom`.
  enum class Family : std::uint32_t {
    rigid_body,  ///< A `RigidBodyId`.
    part,        ///< A `BodyId`, and the `index` of its part.
    pane,        ///< A `BodyId`, and the `index` of its pane.
    scenery,     ///< A placement's id.
    debris,      ///< A piece's id.
    first_custom = 16,
  };

  std::uint64_t id = 0;                ///< What the id names depends on `family`. 0 is no source.
  Family family = Family::rigid_body;  ///< Which kind of thing `id` names.
  std::uint32_t index = 0;             ///< The index of the part or pane, for those two families.

  static ImpactSource of(RigidBodyId body) { return {body.value}; }
  explicit operator bool() const { return id != 0; }
  auto operator<=>(const ImpactSource&) const = default;
};

struct Impact {
  std::string_view tag{};     ///< Chooses the row of the impact set. Empty: silent.
  WorldPoint point{0.0};      ///< m, in world space.
  Vec3 normal{0, 1, 0};       ///< In world space. Effects are thrown along it.
  float intensity = 1.0F;     ///< 0 to 1.
  MaterialId surface{};       ///< The material that was hit, which chooses among a row's overrides.
  ImpactSource source{};      ///< Whose cooldowns the impact counts against. Null: no cooldown.
  bool is_breakable = false;  ///< A break or a debris hit: silent without `impact.map_breakables`.
  /// Multiplies the row's volume. The judge raises it for a hit beyond full intensity.
  float gain = 1.0F;
};

/// How a sound falls with distance: the clamped inverse law that most audio engines offer.
struct Attenuation {
  float full_distance = 6.0F;  ///< m within which a sound has its full volume.
  float rolloff = 1.0F;  ///< At 1 the volume halves as the distance doubles. At 0 it never falls.

  float gain_at(float distance) const {
    return full_distance / (full_distance + rolloff * glm::max(distance - full_distance, 0.0F));
  }
  bool operator==(const Attenuation&) const = default;
};

struct ImpactSound {
  std::string name{};   ///< The game's own name for the sound, or the path of its file.
  float length = 0.0F;  ///< s at pitch 1, or 0 if that is not known.
  bool operator==(const ImpactSound&) const = default;
};

/// What a row plays on some surfaces. A field that is unset keeps the row's own value, and an empty
/// field plays nothing.
struct SurfaceOverride {
  std::vector<std::string> surfaces{};  ///< Names of materials.
  /// Replace the row's sounds on those materials.
  std::optional<std::vector<ImpactSound>> sounds{};
  std::optional<std::string> effect{};  ///< Replaces the row's effect on those materials.
  bool operator==(const SurfaceOverride&) const = default;
};

struct ImpactRow {
  std::string tag{};  ///< The row serves this tag, and each descendant that has no nearer row.
  std::vector<ImpactSound> sounds{};  ///< One is picked at random, never the same twice running.
  std::string effect{};               ///< The game's own name for the effect. Empty: none.
  std::array<float, 2> volume{0.4F, 1.0F};  ///< A sound's gain at intensity 0 and at 1.
  /// The range from which a sound's pitch ratio is picked.
  std::array<float, 2> pitch{0.92F, 1.08F};
  float min_intensity = 0.0F;  ///< 0 to 1. Weaker impacts play nothing.
  float cooldown = 0.1F;       ///< s between the impacts of one source.
  /// 0 to 1. An impact plays within the cooldown if it is more intense than the last by over this.
  /// At 1 none does.
  float cooldown_break = 0.5F;
  /// Sounds of this row at once. With all busy, the effect plays without sound.
  int max_voices = 4;
  Attenuation attenuation{};                 ///< How the row's sounds fall with distance.
  std::vector<SurfaceOverride> overrides{};  ///< Other sounds and effects for some materials.
  bool operator==(const ImpactRow&) const = default;
};

struct ImpactSet {
  std::vector<ImpactRow> rows{};  ///< One for each tag.
  std::string file{};             ///< The file that the set was read from, if any.
  /// What could not be read, such as a sound's file. Each is logged once, and the rest plays.
  std::vector<std::string> failures{};

  /// The row with this tag, else that of its nearest ancestor which has one, else null.
  CRUMPLE_API const ImpactRow* find(std::string_view tag) const;
  /// A row for each built-in tag, and one for scraping.
  static CRUMPLE_API ImpactSet shipped();
  bool operator==(const ImpactSet&) const = default;
};

/// Start a sound now.
struct SoundEvent {
  Impact impact{};            ///< What caused the sound, and where.
  std::string_view row{};     ///< The tag of the row that serves the impact.
  std::string_view name{};    ///< The sound that was picked from the row.
  double time = 0.0;          ///< s: the sum of all earlier frames.
  float volume = 1.0F;        ///< A linear gain, before `attenuation`. May exceed 1.
  float pitch = 1.0F;         ///< A ratio: 1 plays the sound as it is.
  Attenuation attenuation{};  ///< How the sound falls with distance.
};

/// Spawn an effect now, scaled by the impact's intensity.
struct EffectEvent {
  Impact impact{};          ///< What caused the effect, and where.
  std::string_view row{};   ///< The tag of the row that serves the impact.
  std::string_view name{};  ///< The game's own name for the effect.
  double time = 0.0;        ///< s: the sum of all earlier frames.
};

/// Scrapes and rolling wheels play loops, each of which is a sound or an effect.
enum class LoopKind { sound, effect };
enum class LoopPhase { start, update, stop };

/// The sound or the effect of a body that slides. A loop starts, is updated in every frame, and
/// stops. Where a new surface changes its name, one stops as the next starts.
struct ScrapeEvent {
  using Kind = LoopKind;
  using Phase = LoopPhase;

  Kind kind = Kind::sound;     ///< A sound or an effect.
  Phase phase = Phase::start;  ///< Whether the loop starts, goes on or stops.
  /// Names the loop from start to stop. No other scrape has the same number.
  std::uint64_t loop = 0;
  Impact impact{};            ///< Where the body slides now. The intensity rises with the speed.
  std::string_view name{};    ///< The sound or the effect. Empty on a stop.
  Vec3 velocity{0.0F};        ///< Of the body relative to what it slides on: m/s, in world space.
  float volume = 1.0F;        ///< A linear gain, before `attenuation`.
  float pitch = 1.0F;         ///< A ratio: 1 plays the sound as it is.
  Attenuation attenuation{};  ///< How the sound falls with distance.
  float fade = 0.0F;          ///< s over which a start fades in, or a stop fades out.
};

/// The sounds and effects of one frame. The lists are valid until the next frame, and their names
/// and tags for as long as the `Feedback` lives.
struct FeedbackEvents {
  std::span<const SoundEvent> sounds;    ///< Sounds to start, the strongest first.
  std::span<const EffectEvent> effects;  ///< Effects to spawn, the strongest first.
  std::span<const ScrapeEvent> scrapes;  ///< The loops of bodies that slide.
  /// Hits to send to the other players, who `play` them. Distance and cooldowns leave none out.
  std::span<const Impact> relays;
};

}  // namespace crumple
