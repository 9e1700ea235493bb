#pragma once
/// What a body's dents and hits mean for its parts and glass.

#include "crumple/body.h"

namespace crumple {

/// s over which the load on a hinge is averaged.
inline constexpr float load_time = 0.05F;

/// Within a fifth of the part's length of its latch.
bool is_latch_damaged(const Body& body, std::size_t part);
/// The state that the dents call for, after a blow of that many m/s: never an earlier one than it
/// has.
PartState state_for_dents(const Body& body, std::size_t part, float blow);
/// The loose part that carries `part`: itself or its parent. Nothing if both are latched.
std::optional<std::size_t> carrier_of(const Body& body, std::optional<std::size_t> part);

/// Likewise, for the distortion of a pane's frame.
PaneDamage damage_for_bend(const Body& body, std::size_t pane);
/// And for a hit of `speed` m/s at a point of the undented body, on a pane that `was_intact` or
/// else is as it is now.
PaneDamage damage_for_hit(const Body& body, std::size_t pane, Vec3 point, float speed,
                          bool was_intact = false);
/// A bit for each.
std::uint64_t intact_panes(const Body& body);

Vec3 middle_of(const PaneDescription& pane);
/// The unit normal of its glass that points out of the body.
Vec3 facing_of(const PaneDescription& pane, const Box& body);

}  // namespace crumple
