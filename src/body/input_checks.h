#pragma once
/// Keeps NaN, infinities and malformed commands away from the lattice.

#include "crumple/body_definition.h"
#include "crumple/commands.h"
#include "crumple/dirt.h"
#include "crumple/hit.h"
#include "crumple/result.h"

namespace crumple {

Result<void> check(const Hit& hit);
Result<void> check(const RadialHit& hit);
Result<void> check(const CrushPlane& plane);
Result<void> check(const Repair& repair);
Result<void> check(const Scrape& scrape);
Result<void> check(const Spray& spray);
Result<void> check(const Wash& wash);
/// A direction may have any length but zero.
Result<void> check_direction(std::string_view name, Vec3 direction);
/// A share runs from 0 to 1.
Result<void> check_share(std::string_view name, float share);
/// Whether the point that the action names is in the lattice. `check` of a command includes this.
Result<void> check_inside(const Action& action, const BodyDefinition& definition);
Result<void> check(const Command& command, const BodyDefinition& definition);
Result<void> check_part(const BodyDescription& body, std::size_t index, PartState state);
Result<void> check_pane(const BodyDescription& body, std::size_t index, const PaneDamage& damage);

}  // namespace crumple
