#include "crumple/profile.h"

#include <algorithm>

#include "base/tag.h"

namespace crumple {
namespace {

bool share_a_tag(std::span<const std::string> first, std::span<const std::string> second) {
  return std::ranges::find_first_of(first, second, same_tag) != first.end();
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
