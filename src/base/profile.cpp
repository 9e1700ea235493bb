#include "crumple/profile.h"

#include <algorithm>

#include "base/tag.h"

namespace crumple {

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
  const auto has_any = [&](std::span<const std::string> listed) {
    return std::ranges::find_first_of(tags, listed, same_tag) != tags.end();
  };
  return !has_any(profile.rigid_tags) &&
         (profile.deform_tags.empty() || has_any(profile.deform_tags));
}

}  // namespace crumple
