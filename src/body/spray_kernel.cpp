// Where dirt settles. A wheel's spray is a pattern on the body's side, over Y and Z, that fades
// across the body with X.

#include "body/spray_kernel.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/spray_kernel.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include "body/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// 1 up to `from`, easing to 0 at `to`.
HWY_INLINE Floats fading(float from, float to, Floats x) {
  const Floats t = saturate((all(to) - x) * all(1.0F / (to - from)));
  return t * t * (all(3.0F) - t - t);
}

struct Landing {
  Floats sided;  ///< On the wheel's own side.
  Floats even;   ///< Right across the body.
  Floats removal;
};

/// `share` is one wheel's part of what reaches the whole body: a lorry gets no more than a car.
HWY_INLINE Landing landing_of(const SprayJob& job, const Spray& spray, float share, Floats y,
                              Floats z) {
  const Box& skin = job.grid.skin_bounds;
  const DirtShape& shape = job.shape;
  const float length = skin.size().z;
  const float tall = std::max(skin.max.y - spray.contact.y, 0.5F * skin.size().y);
  const float radius = std::max(spray.radius, 0.01F);
  const float top = shape.height * tall;
  const Floats height = hn::Max(y - all(spray.contact.y), all(0.0F));
  const Floats behind = spray.reversing ? z - all(spray.contact.z) : all(spray.contact.z) - z;
  const Floats from_tail = spray.reversing ? all(skin.max.z) - z : z - all(skin.min.z);

  // The tread flings most at the back of its arch.
  const Floats back = behind - all(0.25F * radius);
  const Floats up = height - all(0.8F * radius);
  const Floats arch = fading(1.2F * radius * radius, 4.4F * radius * radius, back * back + up * up);
  const Floats along = saturate(behind * all(1.0F / (shape.trail * length)));
  const Floats rise = all(0.55F) + all(0.45F) * hn::Min(along + along, all(1.0F));
  const Floats fan = (all(1.0F) - fading(0.0F, radius, behind)) * (all(1.0F) - along) *
                     fading(0.25F * top, top, height / rise);
  const Floats sill = fading(0.15F * top, 0.85F * top, height);
  const Floats tail =
      fading(0.02F * length, 0.2F * length, from_tail) * fading(0.325F * top, 1.3F * top, height);

  const float amount = spray.deposit[job.channel] * job.multiplier;
  return {all(amount) * (all(shape.arches) * arch + all(shape.fan) * fan +
                         all(2.0F * share * shape.sills) * sill),
          all(amount * share) * (all(shape.tail) * tail + all(shape.all_over)),
          all(spray.removal[job.channel] * share) *
              hn::Max(all(1.0F) - height * all(0.6F / tall), all(0.4F))};
}

}  // namespace

bool spray_kernel(const SprayJob& job) {
  const FloatTag floats;
  const hn::Rebind<std::int32_t, FloatTag> wholes;
  const hn::Rebind<std::uint16_t, FloatTag> stored;
  const Grid& grid = job.grid;
  const Box& skin = grid.skin_bounds;
  const auto width = static_cast<std::size_t>(grid.counts.x);
  const std::size_t side = grid.node_count / width;
  const auto row_length = static_cast<float>(grid.counts.z);
  const float share = 1.0F / static_cast<float>(std::max<std::size_t>(job.sprays.size(), 1));
  const float fall_off = 2.6F / skin.size().x;

  Floats most = all(0.0F);
  for (std::size_t first = 0; first < side; first += hn::Lanes(floats)) {
    const Floats places = hn::Iota(floats, static_cast<float>(first));
    const Floats rows = hn::Floor((places + all(0.5F)) * all(1.0F / row_length));
    const Floats y = all(grid.bounds.min.y) + rows * all(grid.cell.y);
    const Floats z = all(grid.bounds.min.z) + (places - rows * all(row_length)) * all(grid.cell.z);

    HWY_ALIGN float deposits[64][max_lanes];
    for (std::size_t x = 0; x < width; ++x) hn::Store(all(0.0F), floats, deposits[x]);
    Floats even = all(0.0F);
    Floats removal = all(job.drying);
    for (const Spray& spray : job.sprays) {
      const Landing landing = landing_of(job, spray, share, y, z);
      even = even + landing.even;
      removal = removal + landing.removal;
      const float inwards = spray.contact.x < skin.centre().x ? fall_off : -fall_off;
      const Floats hub = all(spray.contact.x);
      for (std::size_t x = 0; x < width; ++x) {
        const Floats reach = saturate(all(1.15F) - (all(grid.rest[0][x]) - hub) * all(inwards));
        hn::Store(hn::Load(floats, deposits[x]) + landing.sided * reach, floats, deposits[x]);
      }
    }
    for (std::size_t x = 0; x < width; ++x) {
      std::uint16_t* amounts = job.amounts + x * side + first;
      const Floats before =
          hn::ConvertTo(floats, hn::PromoteTo(wholes, hn::LoadU(stored, amounts)));
      // A deposit covers that share of what is still clean, and some of it lands on itself.
      const Floats landed = hn::Load(floats, deposits[x]) + even;
      const Floats covers = hn::Min(landed / (all(1.0F) + all(0.5F) * landed), all(1.0F));
      const Floats change = hn::Floor(covers * (all(full_dirt) - before) -
                                      removal * all(full_dirt) + all(job.rounding));
      const Floats after = hn::Min(hn::Max(before + change, all(0.0F)), all(full_dirt));
      hn::StoreU(hn::DemoteTo(stored, hn::ConvertTo(wholes, after)), stored, amounts);
      most = hn::Max(most, after);
    }
  }
  return !hn::AllTrue(floats, most == all(0.0F));
}

}  // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple {

HWY_EXPORT(spray_kernel);

bool spray_channel(const SprayJob& job) { return HWY_DYNAMIC_DISPATCH(spray_kernel)(job); }

}  // namespace crumple
#endif
