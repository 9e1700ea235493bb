#pragma once
/// Small models built in memory.

#include "crumple/authoring/vehicle.h"
#include "support/bodies.h"

namespace crumple::testing {

authoring::Mesh box_mesh(const std::string& name, const Box& box, std::size_t material = 0);
/// A cylinder along X.
authoring::Mesh wheel_mesh(const std::string& name, Vec3 centre);
void merge(authoring::Mesh& to, const authoring::Mesh& from);

/// `car_box` on four wheels. Its materials are "paint" and "glass".
authoring::Model box_car_model();
/// The same, fitted, with 1,500 kg and the profile as it is given.
authoring::Vehicle box_car(const Profile& profile = {});
const authoring::Vehicle& sedan();

template <typename Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Named::name);
  return names;
}

}  // namespace crumple::testing
