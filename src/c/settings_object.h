#pragma once

#include "call.h"
#include "crumple/settings.h"

namespace crumple::c {

struct SettingsObject final : Object {
  static constexpr Kind kind = Kind::settings;
  /// In the order of `CRUMPLE_SETTINGS_*`.
  using Value = std::variant<Profile, WorldSettings, Hinge, Glazing, PropProfile, Species,
                             ImpactRow, BodySettings>;
  struct Row {
    Setting setting;
    crumple_setting described;
  };

  explicit SettingsObject(Value given);

  Value value;
  std::vector<Row> rows;  ///< They point into `value`.
  Texts texts;
};

std::uint64_t new_settings(SettingsObject::Value value);
void fail_subject(Call& call, const SettingsObject& found, std::size_t wanted);

template <typename T, std::size_t Index = 0>
constexpr std::size_t subject_of() {
  if constexpr (std::is_same_v<T, std::variant_alternative_t<Index, SettingsObject::Value>>) {
    return Index;
  } else {
    return subject_of<T, Index + 1>();
  }
}

/// Null, with a fault, if there is no object or it has another subject.
template <typename T, typename Settings>
auto* value_in(Call& call, Settings* object) {
  auto* value = object != nullptr ? std::get_if<T>(&object->value) : nullptr;
  if (object != nullptr && value == nullptr) fail_subject(call, *object, subject_of<T>());
  return value;
}

/// A copy, for a handle that must not be null.
template <typename T>
T settings_in(Call& call, crumple_settings handle) {
  T copy{};
  call.borrow<SettingsObject>(handle, [&](const SettingsObject& object) {
    if (const T* value = value_in<T>(call, &object)) copy = *value;
  });
  return copy;
}

template <typename T>
T settings_or_defaults(Call& call, crumple_settings handle) {
  return handle != 0 ? settings_in<T>(call, handle) : T{};
}

/// Gives a setting of `object` a new value, or on an error leaves it its old one.
template <typename T>
Result<void> replace(const SettingsObject& object, T& held, T value) {
  std::swap(held, value);
  for (const SettingsObject::Row& row : object.rows) {
    T* const* place = std::get_if<T*>(&row.setting.value);
    if (place == nullptr || *place != &held) continue;
    Result<void> checked = validate(row.setting);
    if (!checked) held = std::move(value);
    return checked;
  }
  return {};
}

}  // namespace crumple::c
