#pragma once
/// A table of real crash tests. docs/crumple-zones.md gives its columns.

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace crumple::app {

enum class TestKind { front_rigid, front_rigid_repeat, front_pole, side_pole, rear_moving_rigid };
inline constexpr std::array<std::string_view, 5> test_kind_names{
    "front_rigid", "front_rigid_repeat", "front_pole", "side_pole_75deg", "rear_moving_rigid"};

inline bool is_into_pole(TestKind kind) {
  return kind == TestKind::front_pole || kind == TestKind::side_pole;
}

struct MeasuredTest {
  int number = 0;
  TestKind kind = TestKind::front_rigid;
  std::string vehicle;
  float mass = 0.0F;
  std::optional<float> length{};
  float speed = 0.0F;
  float impactor_mass = 0.0F;  ///< Of the trolley that hits a rear.
  float pole_diameter = 0.0F;
  /// m that remained: the most for a pole, else the mean. Some tests did not publish it.
  std::optional<float> crush{};
};

/// Throws `BadInput`, naming the line and the column of each fault.
std::vector<MeasuredTest> read_measured_tests(const std::string& path);

}  // namespace crumple::app
