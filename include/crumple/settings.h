#pragma once
/// Each setting is declared once, as a row. Validation, TOML, `--set` and the reference page are
/// all made from the rows.

#include <string_view>
#include <variant>

#include "crumple/body_settings.h"
#include "crumple/breakables.h"
#include "crumple/parts.h"
#include "crumple/profile.h"
#include "crumple/result.h"
#include "crumple/world_settings.h"

namespace crumple {

enum class Unit {
  none,
  metres,
  metres_per_second,
  seconds,
  kilograms,
  degrees,
  hertz,
  degrees_per_second,
  joules,
  newtons,
  newton_metres
};

/// "m", "m/s" and so on; empty for `Unit::none`.
CRUMPLE_API std::string_view symbol_of(Unit unit);

/// One setting of one object. A row points into that object and must not outlive it.
struct Setting {
  using Value =
      std::variant<bool*, int*, float*, CrushModel*, std::array<int, 3>*, std::optional<Box>*,
                   std::vector<std::string>*, std::vector<StiffnessZone>*, std::vector<Sensor>*,
                   DirtShape*, std::string*, KindMask*, SurfaceTable*, Angle*, Vec3*, TreeMode*,
                   std::optional<bool>*, std::array<float, 2>*, ImpactSet*, std::optional<float>*,
                   std::optional<std::string>*, std::optional<KindMask>*>;
  std::string_view key;    ///< Dotted, such as "profile.buckle".
  Value value;             ///< Points to the setting in its object.
  Unit unit = Unit::none;  ///< The unit of `min` and `max`, and of the value in files.
  double min = 0;          ///< The least value allowed, where the value has numbers.
  double max = 0;          ///< The greatest value allowed, where the value has numbers.
  std::string_view help;   ///< One line that explains the setting.

  /// `other` is the same row of another object.
  CRUMPLE_API bool has_value_of(const Setting& other) const;
  CRUMPLE_API void take_value_of(const Setting& other) const;
};

/// Lists the settings of an object. The rows of a new object hold the defaults.
CRUMPLE_API std::vector<Setting> settings_of(Profile& profile);
CRUMPLE_API std::vector<Setting> settings_of(WorldSettings& settings);
CRUMPLE_API std::vector<Setting> settings_of(BodySettings& settings);
CRUMPLE_API std::vector<Setting> settings_of(Hinge& hinge);
CRUMPLE_API std::vector<Setting> settings_of(Glazing& glazing);
CRUMPLE_API std::vector<Setting> settings_of(PropProfile& profile);
CRUMPLE_API std::vector<Setting> settings_of(Species& species);
/// The numbers of a dirt shape, as rows of their own whose keys have no dot.
CRUMPLE_API std::vector<Setting> settings_of(DirtShape& shape);

/// An error names the key, what was found and what is allowed.
CRUMPLE_API Result<void> validate(const Setting& setting);
CRUMPLE_API Result<void> validate(const Profile& profile);
CRUMPLE_API Result<void> validate(const WorldSettings& settings);
CRUMPLE_API Result<void> validate(const BodySettings& settings);
CRUMPLE_API Result<void> validate(const Hinge& hinge);
CRUMPLE_API Result<void> validate(const Glazing& glazing);
CRUMPLE_API Result<void> validate(const PropProfile& profile);
CRUMPLE_API Result<void> validate(const Species& species);

/// Refuses a profile whose lattice does not fit one atlas slot.
CRUMPLE_API Result<void> check_fits(const Profile& profile, const AtlasSettings& atlas);

}  // namespace crumple
