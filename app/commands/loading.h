#pragma once

#include "commands/commands.h"
#include "crumple/authoring/vehicle.h"
#include "crumple/settings.h"

namespace crumple::app {

/// A flag's value in SI units, or degrees.
float quantity(std::string_view flag, std::string_view text, Unit unit, double min, double max);
/// The index of a flag's value among `names`, in any letter case.
std::size_t choice(std::string_view flag, std::string_view text,
                   std::span<const std::string_view> names);

/// The rows of both, the profile's first.
std::vector<Setting> all_settings(Profile& profile, WorldSettings& world);

/// Reads and fits "sedan", a model or a vehicle file, and prints its warnings. The assignments
/// that are not a profile's go to `world`.
authoring::Vehicle load_vehicle(const VehicleArguments& arguments, WorldSettings& world);

}  // namespace crumple::app
