#include "body/dirt_shapes.h"

#include <algorithm>

namespace crumple {
namespace {

const DirtShape& shape_for(const Profile& profile, DirtChannel channel) {
  constexpr std::array shapes{&Profile::dust_shape, &Profile::mud_shape, &Profile::snow_shape,
                              &Profile::wet_shape};
  return profile.*shapes[static_cast<std::size_t>(channel)];
}

/// 1 up to `from`, easing to 0 at `to`.
float fading(float from, float to, float x) { return 1.0F - glm::smoothstep(from, to, x); }

/// A row of nodes as one wheel sees it.
struct SprayedRow {
  SprayedRow(const Box& skin, const Spray& spray, Vec3 point)
      : length(skin.size().z),
        tall(std::max(skin.max.y - spray.contact.y, 0.5F * skin.size().y)),
        radius(std::max(spray.radius, 0.01F)),
        height(std::max(point.y - spray.contact.y, 0.0F)),
        behind(spray.reversing ? point.z - spray.contact.z : spray.contact.z - point.z),
        from_tail(spray.reversing ? skin.max.z - point.z : point.z - skin.min.z) {}

  float arch() const {
    // The tread flings most at the back of its arch.
    const float back = behind - 0.25F * radius;
    const float up = height - 0.8F * radius;
    return fading(1.1F * 1.1F, 2.1F * 2.1F, (back * back + up * up) / (radius * radius));
  }
  float fan(const DirtShape& shape) const {
    const float along = behind / (shape.trail * length);
    if (along <= 0.0F || along >= 1.0F) return 0.0F;
    const float top = shape.height * tall * (0.55F + 0.45F * std::min(2.0F * along, 1.0F));
    return glm::smoothstep(0.0F, radius, behind) * (1.0F - along) *
           fading(0.25F * top, top, height);
  }
  float sill(const DirtShape& shape) const {
    return fading(0.15F * shape.height * tall, 0.85F * shape.height * tall, height);
  }
  float tail(const DirtShape& shape) const {
    const float top = 1.3F * shape.height * tall;
    return fading(0.02F * length, 0.2F * length, from_tail) * fading(0.25F * top, top, height);
  }

  float length;  ///< Of the body, and its height above the ground.
  float tall;
  float radius;
  float height;  ///< Of the row above the ground.
  float behind;
  float from_tail;
};

}  // namespace

SprayField::SprayField(const Grid& grid, const Profile& profile, std::span<const Spray> sprays,
                       DirtChannel channel)
    : grid_(grid),
      shape_(shape_for(profile, channel)),
      multiplier_(profile.dirt_multiplier),
      sprays_(sprays),
      channel_(channel) {
  for (const Spray& spray : sprays) {
    deposits_ = deposits_ || spray.deposit[channel] > 0.0F;
    removes_ = removes_ || spray.removal[channel] > 0.0F;
  }
}

void SprayField::move_to_row(Vec3 point) {
  const Box& skin = grid_.skin_bounds;
  const auto count = static_cast<std::size_t>(grid_.counts.x);
  // What reaches the whole body is shared between the wheels, so a lorry gets no more than a car.
  const float share = 1.0F / static_cast<float>(sprays_.size());
  const float per_width = 1.0F / skin.size().x;
  std::fill_n(row_.begin(), count, 0.0F);
  removal_ = 0.0F;
  for (const Spray& spray : sprays_) {
    const SprayedRow row(skin, spray, point);
    removal_ +=
        spray.removal[channel_] * share * std::max(1.0F - 0.6F * row.height / row.tall, 0.4F);
    const float amount = spray.deposit[channel_] * multiplier_;
    if (amount == 0.0F) continue;
    const float sided = amount * (shape_.arches * row.arch() + shape_.fan * row.fan(shape_) +
                                  shape_.sills * row.sill(shape_) * 2.0F * share);
    const float even = amount * share * (shape_.tail * row.tail(shape_) + shape_.all_over);
    if (sided + even == 0.0F) continue;
    const float outward = spray.contact.x < skin.centre().x ? -1.0F : 1.0F;
    for (std::size_t x = 0; x < count; ++x) {
      const float inboard = (spray.contact.x - grid_.rest[0][x]) * outward * per_width;
      row_[x] += even + sided * std::clamp(1.15F - 2.6F * inboard, 0.0F, 1.0F);
    }
  }
}

}  // namespace crumple
