#pragma once
/// Only commands change damage. They hold integers alone, and applying the same ones gives the
/// same bits on every compiler and processor.

#include <array>
#include <cstdint>
#include <variant>

#include "crumple/parts.h"

namespace crumple {

/// The value of one unit of each kind of field.
inline constexpr float metres_per_length_unit = 1.0F / 1024;
inline constexpr float metres_per_second_per_speed_unit = 1.0F / 128;
inline constexpr float share_per_unit = 1.0F / 4096;

/// A body-space point in length units, or a direction of any length.
using PackedVec3 = std::array<std::int16_t, 3>;

struct PackedFace {
  PackedVec3 tangent{};
  std::array<std::uint16_t, 4> distances{};  ///< Length units.
  std::array<std::uint16_t, 4> slopes{};     ///< Share units.
  bool operator==(const PackedFace&) const = default;
};

/// A press or a point hit.
struct DentAction {
  PackedVec3 anchor{};  ///< The point hit, on the undented body.
  PackedVec3 direction{};
  std::uint16_t speed = 0;  ///< Δv in speed units.
  std::uint16_t depth = 0;  ///< In length units: the episode's total so far.
  bool is_press = false;
  PackedFace face{};       ///< Press only.
  PackedVec3 slide{};      ///< Point hit only: sliding speed over Δv, in share units.
  std::uint32_t seed = 0;  ///< Point hit only.
  bool operator==(const DentAction&) const = default;
};

struct CrushAction {
  PackedVec3 point{};
  PackedVec3 direction{};
  bool operator==(const CrushAction&) const = default;
};

struct RepairAction {
  std::uint16_t share = 0;
  PackedVec3 centre{};
  std::uint16_t radius = 0;  ///< Zero: the whole body.
  bool operator==(const RepairAction&) const = default;

  bool is_full() const { return radius == 0 && share * share_per_unit >= 1.0F; }
};

/// Something slid over the paint. It is always an episode of its own, marked `last`.
struct ScrapeAction {
  PackedVec3 centre{};     ///< Of the patch in contact, on the undented body, half-way through.
  PackedVec3 reach{};      ///< Half the patch's size along each axis.
  PackedVec3 travel{};     ///< How far the patch moved over the body.
  PackedVec3 direction{};  ///< Of the slide.
  std::uint16_t speed = 0;
  std::uint16_t distance = 0;  ///< Slid, in length units, times the damage scale.
  bool operator==(const ScrapeAction&) const = default;
};

/// Like a scrape, each of these two is an episode of its own.
struct PartAction {
  std::uint8_t part = 0;
  PartState state = PartState::swinging;
  bool operator==(const PartAction&) const = default;
};

struct GlassAction {
  std::uint8_t pane = 0;
  GlassState state = GlassState::cracked;
  PackedVec3 origin{};
  bool operator==(const GlassAction&) const = default;
};

using Action =
    std::variant<DentAction, CrushAction, RepairAction, ScrapeAction, PartAction, GlassAction>;

/// One version of one episode. A later version replaces an earlier one, and episodes are applied
/// in the order in which they began. Commands marked `last` must all arrive, in order; the others
/// may be lost, late or repeated.
struct Command {
  std::uint64_t target = 0;    ///< The body's stable id.
  std::uint32_t epoch = 0;     ///< A full repair starts the next one.
  std::uint32_t sequence = 0;  ///< Counts the target's commands in this epoch, from 1.
  std::uint32_t episode = 0;   ///< The sequence number of the episode's first version.
  bool last = true;            ///< No further version of this episode follows.
  std::uint32_t settled = 0;   ///< With `last`: every episode up to this one has now ended.
  Action action;
  bool operator==(const Command&) const = default;
};

/// A unit goes from `standing` to `broken`, glass perhaps by way of `cracked`. A tree goes from
/// `standing` to `yielded`, and then to `settled`.
enum class SceneryState : std::uint8_t { standing, cracked, broken, yielded, settled };

/// The whole shared state of one unit or tree, so the latest command is all that a peer needs.
/// Points and directions are in the space in which it was placed.
struct SceneryCommand {
  std::uint64_t target = 0;  ///< Its stable id.
  std::uint32_t epoch = 0;   ///< A respawn starts the next one.
  SceneryState state = SceneryState::standing;
  PackedVec3 point{};                      ///< That was hit.
  PackedVec3 velocity{};                   ///< Of the hitter, in speed units.
  std::array<std::int32_t, 3> position{};  ///< Of a settled trunk, in length units.
  std::array<std::int16_t, 4> rotation{};  ///< Likewise: X, Y, Z and W, of any length.
  bool operator==(const SceneryCommand&) const = default;
};

}  // namespace crumple
