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
    pane,        ///< Likewise.
    scenery,     ///< A placement's id.
    debris,      ///< A piece's id.
    first_custom = 16,
  };

  std::uint64_t id = 0;
  Family family = Family::rigid_body;
  std::uint32_t index = 0;

  static ImpactSource of(RigidBodyId body) { return {body.value}; }
  explicit operator bool() const { return id != 0; }
  auto operator<=>(const ImpactSource&) const = default;
};

struct Impact {
  std::string_view tag{};  ///< Empty: silent.
  WorldPoint point{0.0};
  Vec3 normal{0, 1, 0};
  float intensity = 1.0F;  ///< 0 to 1.
  MaterialId surface{};
  ImpactSource source{};
  bool is_breakable = false;  ///< A break or a debris hit: silent without `impact.map_breakables`.
  /// Multiplies the row's volume. The judge raises it for a hit beyond full intensity.
  float gain = 1.0F;
};

/// How a sound falls with distance: the clamped inverse law that most audio engines offer.
struct Attenuation {
  float full_distance = 6.0F;  ///< m within which it has its full volume.
  float rolloff = 1.0F;        ///< At 1 it halves as the distance doubles. At 0 it never falls.

  float gain_at(float distance) const {
    return full_distance / (full_distance + rolloff * glm::max(distance - full_distance, 0.0F));
  }
  bool operator==(const Attenuation&) const = default;
};

struct ImpactSound {
  std::string name{};   ///< The game's own name for it, or the path of its file.
  float length = 0.0F;  ///< s at pitch 1, or 0 if that is not known.
  bool operator==(const ImpactSound&) const = default;
};

/// What a row plays on some surfaces. A field that is unset is the row's own; an empty one is none.
struct SurfaceOverride {
  std::vector<std::string> surfaces{};  ///< Names of materials.
  std::optional<std::vector<ImpactSound>> sounds{};
  std::optional<std::string> effect{};
  bool operator==(const SurfaceOverride&) const = default;
};

struct ImpactRow {
  std::string tag{};
  std::vector<ImpactSound> sounds{};  ///< One is picked at random, never the same twice running.
  std::string effect{};               ///< The game's own name for it.
  std::array<float, 2> volume{0.4F, 1.0F};   ///< At intensity 0 and 1.
  std::array<float, 2> pitch{0.92F, 1.08F};  ///< The range of a random ratio.
  float min_intensity = 0.0F;
  float cooldown = 0.1F;
  float cooldown_break = 0.5F;
  int max_voices = 4;
  Attenuation attenuation{};
  std::vector<SurfaceOverride> overrides{};
  bool operator==(const ImpactRow&) const = default;
};

struct ImpactSet {
  std::vector<ImpactRow> rows{};
  /// The file that it was read from, if any.
  std::string file{};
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
  Impact impact{};
  std::string_view row{};  ///< The tag of the row that serves it.
  std::string_view name{};
  double time = 0.0;  ///< s: the sum of all earlier frames.
  float volume = 1.0F;
  float pitch = 1.0F;
  Attenuation attenuation{};
};

/// Spawn an effect now, scaled by the impact's intensity.
struct EffectEvent {
  Impact impact{};
  std::string_view row{};
  std::string_view name{};
  double time = 0.0;
};

/// Of a scrape, or of rolling wheels.
enum class LoopKind { sound, effect };
enum class LoopPhase { start, update, stop };

/// The sound or the effect of a body that slides. A loop starts, is updated in every frame, and
/// stops. Where a new surface changes its name, one stops as the next starts.
struct ScrapeEvent {
  using Kind = LoopKind;
  using Phase = LoopPhase;

  Kind kind = Kind::sound;
  Phase phase = Phase::start;
  std::uint64_t loop = 0;   ///< Names it from start to stop. No other scrape ever has it.
  Impact impact{};          ///< Where it slides now. The intensity rises with the speed.
  std::string_view name{};  ///< Empty on a stop.
  Vec3 velocity{0.0F};      ///< Of the body over what it slides on.
  float volume = 1.0F;
  float pitch = 1.0F;
  Attenuation attenuation{};
  float fade = 0.0F;  ///< s over which a start fades in, or a stop fades out.
};

/// One frame's. The lists are valid until the next frame, and their names and tags for as long as
/// the `Feedback` lives.
struct FeedbackEvents {
  std::span<const SoundEvent> sounds;    ///< The strongest first.
  std::span<const EffectEvent> effects;  ///< Likewise.
  std::span<const ScrapeEvent> scrapes;
  /// Hits to send to the other players, who `play` them. Distance and cooldowns do not thin these.
  std::span<const Impact> relays;
};

}  // namespace crumple
