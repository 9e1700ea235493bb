#pragma once
/// Calling the C API from a test, and comparing its values with those of C++.

#include <gmock/gmock.h>

#include "crumple/crumple.h"
#include "crumple/geometry.h"

#define EXPECT_DONE(call) EXPECT_EQ(call, CRUMPLE_OK) << crumple_last_error()
#define EXPECT_FAILS(call, status, words)                           \
  do {                                                              \
    EXPECT_EQ(call, status);                                        \
    EXPECT_THAT(crumple_last_error(), ::testing::HasSubstr(words)); \
  } while (false)

namespace crumple::testing {

template <typename T>
constexpr bool has_size = requires(T record) { record.size; };

/// Sets its `size`, if it has one.
template <typename T>
T sized(T record) {
  if constexpr (has_size<T>) record.size = sizeof record;
  return record;
}

/// Passes a struct that is written in place. It lasts until the end of the statement.
template <typename T>
const T* given(T&& record) {  // NOLINT(bugprone-move-forwarding-reference)
  record = sized(record);
  return &record;
}

/// What a function writes through its last parameter.
template <typename T, typename Function, typename... Arguments>
T get(Function function, Arguments... arguments) {
  T value = sized(T{});
  EXPECT_DONE(function(arguments..., &value));
  return value;
}

template <typename Function, typename... Arguments>
std::uint64_t make(Function function, Arguments... arguments) {
  return get<std::uint64_t>(function, arguments...);
}

/// All that a function lists.
template <typename T, typename Function, typename... Arguments>
std::vector<T> all(Function function, Arguments... arguments) {
  std::uint32_t count = 0;
  EXPECT_DONE(function(arguments..., nullptr, 0, &count));
  std::vector<T> records(count, sized(T{}));
  EXPECT_DONE(function(arguments..., records.data(), count, &count));
  EXPECT_EQ(count, records.size());
  return records;
}

template <typename List>
std::uint32_t count_of(const List& list) {
  return static_cast<std::uint32_t>(std::size(list));
}

/// Settings with some numbers changed.
inline crumple_settings settings_with(
    std::uint32_t subject, const std::vector<std::pair<const char*, std::vector<double>>>& values) {
  const crumple_settings settings = make(crumple_settings_create, subject);
  for (const auto& [key, numbers] : values)
    EXPECT_DONE(crumple_settings_set_numbers(settings, key, numbers.data(), count_of(numbers)));
  return settings;
}

inline Vec3 cpp(crumple_vec3 v) { return {v.x, v.y, v.z}; }
inline WorldPoint cpp(crumple_point p) { return {p.x, p.y, p.z}; }
inline Quat cpp(crumple_quat q) { return {q.w, q.x, q.y, q.z}; }
inline Pose cpp(const crumple_pose& pose) { return {cpp(pose.position), cpp(pose.rotation)}; }
inline Box cpp(const crumple_box& box) { return {cpp(box.min), cpp(box.max)}; }
inline crumple_vec3 plain(Vec3 v) { return {v.x, v.y, v.z}; }
inline crumple_point plain(WorldPoint p) { return {p.x, p.y, p.z}; }
inline crumple_pose plain(const Pose& pose) {
  const Quat& q = pose.rotation;
  return {plain(pose.position), {q.x, q.y, q.z, q.w}};
}

/// Either API's values as one list of numbers, so that many fields are compared in one line.
template <typename... Values>
std::vector<double> flat(const Values&... values) {
  std::vector<double> numbers;
  const auto add = [&](const auto& value) {
    std::vector<double> more;
    if constexpr (requires { value.position; }) {
      more = flat(value.position, value.rotation);
    } else if constexpr (requires { value.w; }) {
      more = {value.x, value.y, value.z, value.w};
    } else if constexpr (requires { value.x; }) {
      more = {value.x, value.y, value.z};
    } else if constexpr (requires { value.dust; }) {
      more = {value.dust, value.mud, value.snow, value.wet};
    } else if constexpr (requires { value.rigid_body; }) {
      more = flat(value.rigid_body, value.user_data, value.kind);
    } else if constexpr (requires { value.family; }) {
      more = flat(value.id, value.family, value.index);
    } else if constexpr (requires { value.value; }) {
      more = flat(value.value);
    } else if constexpr (std::is_convertible_v<decltype(value), std::string_view>) {
      more = flat(std::hash<std::string_view>()(value));
    } else {
      more = {static_cast<double>(value)};
    }
    numbers.insert(numbers.end(), more.begin(), more.end());
  };
  (add(values), ...);
  return numbers;
}

}  // namespace crumple::testing
