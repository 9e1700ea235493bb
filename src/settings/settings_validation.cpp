#include <algorithm>
#include <map>

#include "base/message.h"
#include "base/tag.h"
#include "crumple/settings.h"
#include "settings/fields.h"

namespace crumple {
namespace {

/// Zones and sensors may overhang the lattice, but not absurdly.
constexpr float furthest_box_corner = 1000.0F;

constexpr std::string_view tag_form = "words joined by dots, such as \"Impact.Prop.Break\"";

/// With `checks_tags`, a text whose key ends in "tag" must also have the form of one.
template <typename Settings>
Result<void> validate_rows(Settings settings, bool checks_tags = false);

/// Checks whichever kind of value a row holds.
struct Check {
  const Setting& row;
  bool checks_tags = false;

  Result<void> range(std::string_view what, double found) const {
    // The limits are rounded as the value was, so that a limit itself is allowed.
    if (found >= static_cast<float>(row.min) && found <= static_cast<float>(row.max)) return {};
    const std::string_view space = row.unit == Unit::none ? "" : " ";
    return error_of(row.key, what, " is ", found, "; allowed: ", row.min, " to ", row.max, space,
                    symbol_of(row.unit));
  }

  Result<void> box(const Box& found, float limit) const {
    const Box allowed{Vec3(-limit), Vec3(limit)};
    const Vec3 size = found.size();
    if (allowed.contains(found.min) && allowed.contains(found.max) &&
        std::min({size.x, size.y, size.z}) > 0) {
      return {};
    }
    return error_of(row.key, " has a box from ", found.min, " to ", found.max,
                    "; allowed: min below max on every axis, within ", limit, " m of the origin");
  }

  Result<void> operator()(const bool* /*value*/) const { return {}; }
  Result<void> operator()(const std::vector<std::string>* /*tags*/) const { return {}; }
  Result<void> operator()(const KindMask* /*kinds*/) const { return {}; }
  Result<void> operator()(const int* value) const { return range("", *value); }
  Result<void> operator()(const float* value) const { return range("", *value); }

  template <typename T>
  Result<void> operator()(std::optional<T>* value) const {
    return *value ? (*this)(&**value) : Result<void>{};
  }

  Result<void> operator()(const std::string* text) const {
    if (!checks_tags || !row.key.ends_with("tag") || text->empty() || is_tag(*text)) return {};
    return error_of(row.key, " is \"", *text, "\"; allowed: nothing, or ", tag_form);
  }

  Result<void> operator()(const ImpactSet* set) const { return validate(*set); }

  Result<void> operator()(const std::array<float, 2>* pair) const {
    if (range("", (*pair)[0]) && range("", (*pair)[1])) return {};
    return error_of(row.key, " is [", (*pair)[0], ", ", (*pair)[1], "]; allowed: two numbers from ",
                    row.min, " to ", row.max);
  }

  Result<void> operator()(const Angle* angle) const {
    const bool is_limit = *angle == Angle::from_degrees(static_cast<float>(row.min)) ||
                          *angle == Angle::from_degrees(static_cast<float>(row.max));
    return is_limit ? Result<void>{} : range("", angle->degrees());
  }

  Result<void> operator()(const Vec3* vector) const {
    for (int axis = 0; axis < 3; ++axis) {
      if (auto checked = range(": a coordinate", (*vector)[axis]); !checked) return checked;
    }
    if (row.unit != Unit::none || glm::length(*vector) > 1e-6F) return {};
    return error_of(row.key, " has no length; allowed: any direction");
  }

  Result<void> operator()(const TreeMode* mode) const {
    if (*mode == TreeMode::fell || *mode == TreeMode::bend) return {};
    return error_of(row.key, " is ", static_cast<int>(*mode), "; allowed: fell, bend");
  }

  Result<void> operator()(const CrushModel* model) const {
    if (*model == CrushModel::speed || *model == CrushModel::force) return {};
    return error_of(row.key, " is ", static_cast<int>(*model), "; allowed: speed, force");
  }

  Result<void> operator()(const std::array<int, 3>* counts) const {
    for (const int count : *counts) {
      if (count >= row.min && count <= row.max && count % 4 == 0) continue;
      return error_of(row.key, " has ", count, "; allowed: multiples of 4 from ", row.min, " to ",
                      row.max);
    }
    return {};
  }

  Result<void> operator()(const Box* bounds) const {
    return box(*bounds, static_cast<float>(row.max));
  }

  /// Each checks one field of a zone or a sensor.
  Result<void> field(const Field& /*field*/, bool /*flag*/) const { return {}; }
  Result<void> field(const Field& /*field*/, const std::string& /*name*/) const { return {}; }
  Result<void> field(const Field& /*field*/, const Box& found) const {
    return box(found, furthest_box_corner);
  }
  Result<void> field(const Field& field, float number) const {
    const Setting limits{row.key, {}, field.unit, field.min, field.max};
    return Check{limits}.range(error_of(": a ", field.key).message, number);
  }
  Result<void> field(const Field& field, const std::vector<float>& numbers) const {
    const std::string_view singular = field.key.substr(0, field.key.size() - 1);
    for (const float number : numbers) {
      if (number > field.min && number <= field.max) continue;
      return error_of(row.key, ": a ", singular, " is ", number, "; allowed: over ", field.min,
                      ", up to ", field.max);
    }
    return {};
  }

  template <HasFields Record>
  Result<void> operator()(std::vector<Record>* records) const {
    Result<void> checked;
    for (Record& record : *records) {
      if constexpr (requires { record.name; }) {
        if (record.name.empty() || std::ranges::count(*records, record.name, &Record::name) > 1) {
          return error_of(row.key, " has the name \"", record.name,
                          "\"; allowed: a name of its own for each sensor");
        }
      }
      each_field(record, [&](const Field& each, const auto& value) {
        if (checked) checked = field(each, value);
      });
      if (!checked) break;
    }
    return checked;
  }

  Result<void> operator()(const DirtShape* shape) const {
    const Result<void> checked = validate_rows(*shape);
    return checked ? checked : error_of(row.key, ": ", checked.error().message);
  }

  Result<void> rates(const Surface& surface) const {
    for (const DirtChannel channel : dirt_channels) {
      for (const float rate : {surface.deposit[channel], surface.removal[channel]}) {
        const std::string_view name = dirt_channel_names[static_cast<std::size_t>(channel)];
        auto checked = range(error_of(": a ", name, " rate of ", surface.name).message, rate);
        if (!checked) return checked;
      }
    }
    return {};
  }

  Result<void> operator()(const SurfaceTable* table) const {
    std::map<std::uint64_t, const Surface*> first_rows;
    for (const Surface& surface : table->rows) {
      if (auto checked = rates(surface); !checked) return checked;
      std::vector<std::string> names = surface.materials;
      names.push_back(surface.name);
      for (const std::string& name : names) {
        const auto first = first_rows.emplace(material_named(name).value, &surface).first;
        if (!name.empty() && first->second == &surface) continue;
        return error_of(row.key, " has the material \"", name,
                        "\"; allowed: names that are not empty, each in one row");
      }
    }
    return rates(table->default_row);
  }
};

template <typename Settings>
Result<void> validate_rows(Settings settings, bool checks_tags) {
  for (const Setting& row : settings_of(settings)) {
    if (auto checked = std::visit(Check{row, checks_tags}, row.value); !checked) return checked;
  }
  return {};
}

Result<void> check_sounds(const std::vector<ImpactSound>& sounds) {
  for (const ImpactSound& sound : sounds) {
    if (sound.name.empty()) return Error{"a sound's name is empty; allowed: a name or a path"};
    if (!(sound.length >= 0.0F && sound.length <= 3600.0F))
      return error_of("the length of ", sound.name, " is ", sound.length, "; allowed: 0 to 3600 s");
  }
  return {};
}

Result<void> check_overrides(const std::vector<SurfaceOverride>& overrides) {
  std::vector<MaterialId> served;
  for (const SurfaceOverride& each : overrides) {
    if (each.surfaces.empty()) return Error{"an override names no surface; allowed: one or more"};
    for (const std::string& name : each.surfaces) {
      if (name.empty() || std::ranges::count(served, material_named(name)) > 0) {
        return error_of("an override has the surface \"", name,
                        "\"; allowed: names that are not empty, each once in a row");
      }
      served.push_back(material_named(name));
    }
    if (auto checked = each.sounds ? check_sounds(*each.sounds) : Result<void>{}; !checked)
      return checked;
  }
  return {};
}

}  // namespace

Result<void> validate(const Setting& setting) { return std::visit(Check{setting}, setting.value); }
Result<void> validate(const Profile& profile) { return validate_rows(profile); }
Result<void> validate(const Hinge& hinge) { return validate_rows(hinge); }
Result<void> validate(const Glazing& glazing) { return validate_rows(glazing); }
Result<void> validate(const PropProfile& profile) { return validate_rows(profile); }
Result<void> validate(const FeedbackSettings& settings) { return validate_rows(settings, true); }
Result<void> validate(const BodySettings& settings) { return validate_rows(settings, true); }

Result<void> validate(const WorldSettings& settings) {
  return first_error({validate_rows(settings), validate(settings.feedback)});
}

Result<void> validate(const Species& species) {
  if (auto checked = validate_rows(species); !checked) return checked;
  if (species.height < 3.0F * species.radius) {
    return error_of("tree.height is ", species.height,
                    "; allowed: at least three times tree.radius, which is ", species.radius, " m");
  }
  if (species.mode == TreeMode::bend && species.stop_angle.radians <= species.yield_angle.radians) {
    return error_of("tree.stop_angle is ", species.stop_angle.degrees(),
                    "; allowed: more than tree.yield_angle, which is ",
                    species.yield_angle.degrees(), " deg");
  }
  return {};
}

Result<void> validate(const ImpactRow& row) {
  if (!is_tag(row.tag)) return error_of("row.tag is \"", row.tag, "\"; allowed: ", tag_form);
  return first_error(
      {validate_rows(row), check_sounds(row.sounds), check_overrides(row.overrides)});
}

Result<void> validate(const ImpactSet& set) {
  for (const ImpactRow& row : set.rows) {
    if (auto checked = validate(row); !checked)
      return error_of("impact.set, row \"", row.tag, "\": ", checked.error().message);
    if (set.find(row.tag) != &row)
      return error_of("impact.set has \"", row.tag, "\" twice; allowed: one row for each tag");
  }
  return {};
}

Result<void> check_fits(const Profile& profile, const AtlasSettings& atlas) {
  const auto [length, width, height] = profile.resolution;
  if (length * height <= atlas.slot_width && width <= atlas.slot_height) return {};
  return error_of("profile.resolution [", length, ", ", width, ", ", height, "] needs a slot of ",
                  length * height, " by ", width, " texels, but atlas.slot_width is ",
                  atlas.slot_width, " and atlas.slot_height is ", atlas.slot_height);
}

}  // namespace crumple
