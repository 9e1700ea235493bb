#include "crumple/profile.h"

#include <algorithm>

namespace crumple {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool share_a_tag(std::span<const std::string> first, std::span<const std::string> second) {
  const auto same = [](const std::string& a, const std::string& b) {
    return std::ranges::equal(a, b, {}, lower, lower);
  };
  return std::ranges::find_first_of(first, second, same) != first.end();
}

}  // namespace

float stiffness_at(const Profile& profile, Vec3 point) {
  const Vec3 image{-point.x, point.y, point.z};
  float stiffest = 0.0F;
  for (const StiffnessZone& zone : profile.stiffness_zones) {
    if (zone.box.contains(point) || (zone.mirrored && zone.box.contains(image))) {
      stiffest = std::max(stiffest, zone.stiffness);
    }
  }
  return stiffest > 0.0F ? stiffest : 1.0F;
}

bool deforms(const Profile& profile, std::span<const std::string> tags) {
  if (share_a_tag(tags, profile.rigid_tags)) return false;
  return profile.deform_tags.empty() || share_a_tag(tags, profile.deform_tags);
}

}  // namespace crumple
