// Settings that are numbers or text. Those that are tables are in settings_tables.cpp.

#include <cmath>

#include "base/variants.h"
#include "objects.h"
#include "settings/numbers.h"

namespace crumple::c {
namespace {

using Numbers = std::span<const double>;

constexpr std::array<std::string_view, 8> subject_names{"PROFILE", "WORLD", "HINGE",      "GLASS",
                                                        "PROP",    "TREE",  "IMPACT_ROW", "BODY"};

/// Gives `described` the type and the count of numbers of a setting that holds a `T`.
template <typename T>
void describe(crumple_setting& described) {
  using std::is_same_v;
  described.number_count = is_same_v<T, KindMask> ? 1 : u32(number_count<T>);
  if constexpr (Optional<T>) {
    describe<typename T::value_type>(described);
    described.is_optional = 1;
  } else if constexpr (number_count<T> > 0) {
    described.type = is_same_v<T, bool>                                      ? CRUMPLE_VALUE_FLAG
                     : std::is_enum_v<T>                                     ? CRUMPLE_VALUE_CHOICE
                     : is_same_v<T, int> || is_same_v<T, std::array<int, 3>> ? CRUMPLE_VALUE_WHOLE
                                                                             : CRUMPLE_VALUE_REAL;
  } else {
    described.type = is_same_v<T, KindMask>                   ? CRUMPLE_VALUE_KINDS
                     : is_same_v<T, std::string>              ? CRUMPLE_VALUE_TEXT
                     : is_same_v<T, std::vector<std::string>> ? CRUMPLE_VALUE_NAMES
                                                              : CRUMPLE_VALUE_TABLE;
  }
}

/// The C API gives angles in degrees, and an unset value as no numbers.
template <typename T>
void list_numbers(T& value, Output<double>& out) {
  if constexpr (Optional<T>) {
    if (value) list_numbers(*value, out);
  } else if constexpr (std::is_same_v<T, Angle>) {
    out.add(value.degrees());
  } else if constexpr (std::is_same_v<T, KindMask>) {
    out.add(value.bits);
  } else if constexpr (number_count<T> > 0) {
    each_number(value, [&](auto number) { out.add(static_cast<double>(number)); });
  }
}

template <typename T>
T from_numbers(Numbers numbers) {
  T value{};
  if constexpr (Optional<T>) {
    if (!numbers.empty()) value = from_numbers<typename T::value_type>(numbers);
  } else if constexpr (std::is_same_v<T, Angle>) {
    value = Angle::from_degrees(from_numbers<float>(numbers));
  } else if constexpr (std::is_same_v<T, KindMask>) {
    value.bits = from_numbers<std::uint32_t>(numbers);
  } else if constexpr (number_count<T> > 0) {
    auto next = numbers.begin();
    each_number(value, [&]<typename Number>(Number& each) { each = static_cast<Number>(*next++); });
  }
  return value;
}

/// Whether the cast to the setting's own type would keep the number, and so is safe.
bool fits(std::uint32_t type, double number) {
  if (type == CRUMPLE_VALUE_REAL) return std::abs(number) <= 1e38;
  if (number != std::floor(number)) return false;
  if (type == CRUMPLE_VALUE_FLAG) return number == 0 || number == 1;
  return type == CRUMPLE_VALUE_KINDS ? number >= 0 && number <= UINT32_MAX
                                     : std::abs(number) <= INT32_MAX;
}

/// Null, with a fault, unless the key names a setting that is numbers, or is text.
const SettingsObject::Row* row_for(Call& call, const SettingsObject* object, const char* key,
                                   bool is_text) {
  if (object == nullptr) return nullptr;
  for (const SettingsObject::Row& row : object->rows) {
    if (row.setting.key != text_of(key)) continue;
    const std::uint32_t type = row.described.type;
    const bool has_text = type == CRUMPLE_VALUE_TEXT || type == CRUMPLE_VALUE_NAMES;
    if (type != CRUMPLE_VALUE_TABLE && has_text == is_text) return &row;
    const char* other = has_text ? "text" : "numbers";
    call.fail(CRUMPLE_ERROR_ARGUMENT, key, " holds ",
              type == CRUMPLE_VALUE_TABLE ? "a table" : other,
              ", for which there are other functions");
  }
  call.fail(CRUMPLE_ERROR_ARGUMENT, "CRUMPLE_SETTINGS_", subject_names[object->value.index()],
            " has no key \"", text_of(key), "\"");
  return nullptr;
}

crumple_status set_numbers(const char* function, crumple_settings settings, const char* key,
                           const double* given, std::uint32_t count) {
  Call call(function);
  const auto* object = call.change<SettingsObject>(settings);
  const SettingsObject::Row* row = row_for(call, object, key, false);
  if (row == nullptr) return call.finish();
  const crumple_setting& form = row->described;
  if (count != form.number_count && (count != 0 || form.is_optional == 0))
    call.fail(CRUMPLE_ERROR_ARGUMENT, key, " takes ", form.number_count, " numbers, not ", count);
  const std::vector<double> numbers = call.in_all(given, count, "numbers");
  for (const double number : numbers) {
    if (fits(form.type, number)) continue;
    call.fail(CRUMPLE_ERROR_REFUSED, key, " is ", number, "; allowed: ",
              form.type == CRUMPLE_VALUE_FLAG   ? "0 or 1"
              : form.type == CRUMPLE_VALUE_REAL ? "a finite number in its range"
                                                : "a whole number in its range");
  }
  const auto assign = [&]<typename T>(T* held) {
    return object->replace(*held, from_numbers<T>(numbers));
  };
  return call.run([&] { return std::visit(assign, row->setting.value); });
}

}  // namespace

SettingsObject::SettingsObject(Value given) : value(std::move(given)) {
  const auto add = [&](Setting setting, const std::string& prefix) {
    crumple_setting described{.key = texts.keep(words(prefix, setting.key)),
                              .unit = texts.keep(symbol_of(setting.unit)),
                              .help = texts.keep(setting.help),
                              .min = setting.min,
                              .max = setting.max};
    std::visit([&]<typename T>(T* /*held*/) { describe<T>(described); }, setting.value);
    setting.key = described.key;
    rows.push_back({setting, described});
  };
  for (const Setting& setting : std::visit([](auto& all) { return settings_of(all); }, value)) {
    if (DirtShape* const* shape = std::get_if<DirtShape*>(&setting.value)) {
      for (const Setting& part : settings_of(**shape)) add(part, words(setting.key, "."));
    } else {
      add(setting, "");
    }
  }
}

void fail_subject(Call& call, const SettingsObject& found, const SettingsObject::Value& wanted) {
  call.fail(CRUMPLE_ERROR_HANDLE, "the settings handle is of another kind: CRUMPLE_SETTINGS_",
            subject_names[found.value.index()], ", not CRUMPLE_SETTINGS_",
            subject_names[wanted.index()]);
}

}  // namespace crumple::c

using namespace crumple;
using namespace crumple::c;

crumple_status crumple_settings_create(uint32_t subject, crumple_settings* settings) {
  Call call(__func__);
  auto made = call.out(settings, "settings");
  call.choice(subject, u32(CRUMPLE_SETTINGS_BODY), "subject");
  return call.run([&] {
    if (auto defaults = default_alternative<SettingsObject::Value>(subject))
      made.set(new_settings(std::move(*defaults)));
  });
}

crumple_status crumple_settings_destroy(crumple_settings settings) {
  return Call(__func__).destroy<SettingsObject>(settings);
}

crumple_status crumple_settings_list(crumple_settings settings, crumple_setting* rows,
                                     uint32_t capacity, uint32_t* count) {
  Reading<SettingsObject> call(__func__, settings);
  return call.list(rows, capacity, count, "rows", &SettingsObject::rows,
                   &SettingsObject::Row::described);
}

crumple_status crumple_settings_set_number(crumple_settings settings, const char* key,
                                           double number) {
  return set_numbers(__func__, settings, key, &number, 1);
}

crumple_status crumple_settings_set_numbers(crumple_settings settings, const char* key,
                                            const double* numbers, uint32_t count) {
  return set_numbers(__func__, settings, key, numbers, count);
}

crumple_status crumple_settings_get_numbers(crumple_settings settings, const char* key,
                                            double* numbers, uint32_t capacity, uint32_t* count) {
  Call call(__func__);
  const auto* row = row_for(call, call.read<SettingsObject>(settings), key, false);
  auto out = call.out_all(numbers, capacity, count, "numbers");
  const auto list = [&](auto* held) { list_numbers(*held, out); };
  return call.run([&] { std::visit(list, row->setting.value); });
}

crumple_status crumple_settings_set_text(crumple_settings settings, const char* key,
                                         const char* text) {
  Call call(__func__);
  const auto* object = call.change<SettingsObject>(settings);
  const auto* row = row_for(call, object, key, true);
  return call.run([&] {
    if (auto* const* held = std::get_if<std::string*>(&row->setting.value))
      return object->replace(**held, std::string(text_of(text)));
    if (auto* const* held = std::get_if<std::optional<std::string>*>(&row->setting.value))
      return object->replace(**held,
                             text != nullptr ? std::optional<std::string>(text) : std::nullopt);
    return object->replace(*std::get<std::vector<std::string>*>(row->setting.value),
                           split_names(text));
  });
}

crumple_status crumple_settings_get_text(crumple_settings settings, const char* key,
                                         const char** text) {
  Call call(__func__);
  auto* object = call.change<SettingsObject>(settings);
  const auto* row = row_for(call, object, key, true);
  auto out = call.out(text, "text");
  return call.run([&] {
    const Setting::Value& value = row->setting.value;
    if (auto* const* optional = std::get_if<std::optional<std::string>*>(&value)) {
      const std::optional<std::string>& given = **optional;
      return out.set(given ? given->c_str() : nullptr);
    }
    auto* const* held = std::get_if<std::string*>(&value);
    out.set(held != nullptr
                ? (*held)->c_str()
                : object->texts.keep_joined(*std::get<std::vector<std::string>*>(value)));
  });
}
