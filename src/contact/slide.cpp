#include "contact/slide.h"

#include "contact/patch.h"

namespace crumple {
namespace {

/// m. Engines keep bodies that rest on each other within this.
constexpr float touching_gap = 0.008F;

}  // namespace

bool Slide::is_like(RigidBodyId other_body, Vec3 other_push) const {
  return other == other_body && pushes_alike(push, other_push);
}

std::optional<Vec3> slide_of(const Contact& contact, float seconds, float least_speed) {
  const Vec3 velocity = across(contact.approach, contact.normal);
  const float closing = std::max(glm::dot(contact.approach, contact.normal), 0.0F);
  const bool slides = contact.depth + closing * seconds > -touching_gap &&
                      glm::length(velocity) >= least_speed && is_finite(velocity);
  return slides ? std::optional(velocity) : std::nullopt;
}

void add_slide(std::pmr::vector<Slide>& slides, const Contact& contact, bool from_a, float seconds,
               float least_speed) {
  const Contact::Side& own = from_a ? contact.a : contact.b;
  const RigidBodyId other = from_a ? contact.b.body : contact.a.body;
  const std::optional<Vec3> sliding = slide_of(contact, seconds, least_speed);
  if (!sliding || !is_finite(own.local_point + own.local_push)) return;
  const Vec3 velocity = from_a ? -*sliding : *sliding;
  auto slide = std::ranges::find_if(slides, [&](const Slide& known) {
    return known.body == own.body && known.is_like(other, own.local_push);
  });
  if (slide == slides.end()) slide = slides.insert(slide, {own.body, other, own.local_push});
  slide->patch.add(own.local_point);
  slide->velocity += (velocity - slide->velocity) / static_cast<float>(++slide->points);
}

}  // namespace crumple
