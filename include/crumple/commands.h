#pragma once
/// Only commands change damage. They hold integers alone, and applying the same ones gives the
/// same bits on every compiler and processor.

#include <array>
#include <cstdint>
#include <variant>

#include "crumple/parts.h"

namespace crumple {

/// Commands count in length units, speed units and share units. These give the size of each.
inline constexpr float metres_per_length_unit = 1.0F / 1024;
inline constexpr float metres_per_second_per_speed_unit = 1.0F / 128;
inline constexpr float share_per_unit = 1.0F / 4096;

/// A body-space point in length units, or a direction of any length.
using PackedVec3 = std::array<std::int16_t, 3>;

struct PackedFace {
  PackedVec3 tangent{};                      ///< A direction in the face, in body space.
  std::array<std::uint16_t, 4> distances{};  ///< From the point hit to each edge, in length units.
  std::array<std::uint16_t, 4> slopes{};     ///< Of the face beyond each edge, in share units.
  bool operator==(const PackedFace&) const = default;
};

/// A press or a point hit.
struct DentAction {
  PackedVec3 anchor{};      ///< The point hit, on the undented body, in length units.
  PackedVec3 direction{};   ///< Of the push, in body space.
  std::uint16_t speed = 0;  ///< Δv in speed units.
  std::uint16_t depth = 0;  ///< In length units: the episode's total so far.
  bool is_press = false;    ///< True for a press, which has a face; false for a point hit.
  PackedFace face{};        ///< Press only: the face that presses.
  PackedVec3 slide{};       ///< Point hit only: sliding speed over Δv, in share units.
  std::uint32_t seed = 0;   ///< Point hit only: seeds the noise.
  bool operator==(const DentAction&) const = default;
};

struct CrushAction {
  PackedVec3 point{};      ///< Any point of the plane: length units, in body space.
  PackedVec3 direction{};  ///< Of the push, in body space.
  bool operator==(const CrushAction&) const = default;
};

struct RepairAction {
  std::uint16_t share = 0;   ///< Of the damage to take out, in share units.
  PackedVec3 centre{};       ///< On the undented body, in length units.
  std::uint16_t radius = 0;  ///< Length units. Zero repairs the whole body.
  bool operator==(const RepairAction&) const = default;

  bool is_full() const { return radius == 0 && share * share_per_unit >= 1.0F; }
};

/// Something slid over the paint. A scrape is always an episode of its own, marked `last`.
struct ScrapeAction {
  /// The middle of the patch in contact, half-way through the slide: length units, on the undented
  /// body.
  PackedVec3 centre{};
  PackedVec3 reach{};          ///< Half the patch's size along each axis, in length units.
  PackedVec3 travel{};         ///< How far the patch moved over the body, in length units.
  PackedVec3 direction{};      ///< Of the slide, in body space.
  std::uint16_t speed = 0;     ///< Of the slide, in speed units.
  std::uint16_t distance = 0;  ///< The distance slid times the damage scale, in length units.
  bool operator==(const ScrapeAction&) const = default;
};

/// A part changes state. Like a scrape, this is an episode of its own, as is a `GlassAction`.
struct PartAction {
  std::uint8_t part = 0;                  ///< An index into `BodyDescription::parts`.
  PartState state = PartState::swinging;  ///< The part's new state.
  bool operator==(const PartAction&) const = default;
};

struct GlassAction {
  std::uint8_t pane = 0;                   ///< An index into `BodyDescription::panes`.
  GlassState state = GlassState::cracked;  ///< The pane's new state.
  PackedVec3 origin{};  ///< Where the cracks start: length units, on the undented body.
  bool operator==(const GlassAction&) const = default;
};

using Action =
    std::variant<DentAction, CrushAction, RepairAction, ScrapeAction, PartAction, GlassAction>;

/// One change to a body's damage. A collision is an episode, and its dent may be revised as the
/// collision goes on: each command is one version of one episode. A later version replaces an
/// earlier one, and episodes are applied in the order in which they began. Commands marked `last`
/// must all arrive, in order; the others may be lost, late or repeated.
struct Command {
  std::uint64_t target = 0;  ///< The body's stable id.
  /// Goes up with each full repair. A command of an earlier epoch is stale.
  std::uint32_t epoch = 0;
  std::uint32_t sequence = 0;  ///< Counts the target's commands in this epoch, from 1.
  std::uint32_t episode = 0;   ///< The sequence number of the episode's first version.
  bool last = true;            ///< No further version of this episode follows.
  std::uint32_t settled = 0;   ///< With `last`: every episode up to this number has now ended.
  Action action;               ///< What happens to the body.
  bool operator==(const Command&) const = default;
};

/// A prop goes from `standing` to `broken`, and a glass one may be `cracked` in between. A tree
/// goes from `standing` to `yielded`, and then to `settled`.
enum class SceneryState : std::uint8_t { standing, cracked, broken, yielded, settled };

/// The whole shared state of one placed prop or tree, so the latest command is all that a peer
/// needs. Points and directions are relative to the placement's pose.
struct SceneryCommand {
  std::uint64_t target = 0;  ///< The placement's stable id.
  std::uint32_t epoch = 0;   ///< Goes up with each respawn. A command of an earlier epoch is stale.
  SceneryState state = SceneryState::standing;  ///< The new state.
  PackedVec3 point{};                           ///< The point hit, in length units.
  PackedVec3 velocity{};                        ///< Of the hitter, in speed units.
  std::array<std::int32_t, 3> position{};       ///< Of a settled trunk, in length units.
  /// Of a settled trunk: a quaternion's X, Y, Z and W, of any length.
  std::array<std::int16_t, 4> rotation{};
  bool operator==(const SceneryCommand&) const = default;
};

}  // namespace crumple
