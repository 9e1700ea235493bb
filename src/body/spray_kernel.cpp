// Where dirt settles. A wheel's spray is a pattern on the body's side, over Y and Z, that fades
// across the body with X.

#include "body/spray_kernel.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/spray_kernel.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // IWYU pragma: keep

#include "body/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// 1 up to `from`, easing to 0 at `to`.
class Fade {
 public:
  HWY_INLINE Fade(float from, float to) : to_(to), slope_(1.0F / (to - from)) {}

  HWY_INLINE Floats operator()(Floats x) const {
    const Floats t = saturate((all(to_) - x) * all(slope_));
    return t * t * (all(3.0F) - t - t);
  }

 private:
  float to_;
  float slope_;
};

struct SprayAmounts {
  Floats sided;  ///< On the wheel's own side.
  Floats even;   ///< Right across the body.
  Floats removal;
};

/// One spray, over the body's side.
struct Pattern {
  HWY_INLINE SprayAmounts at(Floats y, Floats z) const {
    const Floats height = hn::Max(y - all(spray.contact.y), all(0.0F));
    const Floats behind = spray.reversing ? z - all(spray.contact.z) : all(spray.contact.z) - z;
    const Floats from_tail = spray.reversing ? all(skin.max.z) - z : z - all(skin.min.z);

    // The tread flings most at the back of its arch.
    const Floats back = behind - all(0.25F * radius);
    const Floats up = height - all(0.8F * radius);
    const Floats arch = arch_edge(back * back + up * up);
    const Floats along = saturate(behind * all(per_trail));
    const Floats rise = all(0.55F) + all(0.45F) * hn::Min(along + along, all(1.0F));
    const Floats fan =
        (all(1.0F) - fan_start(behind)) * (all(1.0F) - along) * fan_top(height / rise);
    const Floats tail = tail_end(from_tail) * tail_top(height);
    return {all(amount) * (all(shape.arches) * arch + all(shape.fan) * fan +
                           all(2.0F * share * shape.sills) * sill_top(height)),
            all(amount * share) * (all(shape.tail) * tail + all(shape.all_over)),
            all(removal) * hn::Max(all(1.0F) - height * all(removal_slope), all(0.4F))};
  }

  const SprayJob& job;
  const Spray& spray;
  /// One wheel's part of what reaches the whole body: a lorry gets no more than a car.
  float share;

  Box skin = job.grid.skin_bounds;
  DirtShape shape = job.shape;
  float length = skin.size().z;
  float tall = std::max(skin.max.y - spray.contact.y, 0.5F * skin.size().y);
  float radius = std::max(spray.radius, 0.01F);
  float top = shape.height * tall;
  float per_trail = 1.0F / (shape.trail * length);
  float amount = spray.deposit[job.channel] * job.multiplier;
  float removal = spray.removal[job.channel] * share;
  float removal_slope = 0.6F / tall;
  Fade arch_edge{1.2F * radius * radius, 4.4F * radius* radius};
  Fade fan_start{0.0F, radius};
  Fade fan_top{0.25F * top, top};
  Fade sill_top{0.15F * top, 0.85F * top};
  Fade tail_end{0.02F * length, 0.2F * length};
  Fade tail_top{0.325F * top, 1.3F * top};
};

/// Places on the body's side that are worked together, so that a spray is set up once for them all.
constexpr std::size_t tile_size = 64;
constexpr std::size_t widest_grid = 64;
constexpr std::size_t amounts_in_cache_line = 32;

/// What the sprays bring to one tile, and to the nodes behind it.
struct Tile {
  std::size_t first;
  std::size_t size;
  alignas(64) float even[tile_size];
  alignas(64) float removal[tile_size];
  alignas(64) float sided[widest_grid][tile_size];
};

HWY_INLINE void land(const SprayJob& job, Tile& tile) {
  const FloatTag floats;
  const std::size_t lanes = hn::Lanes(floats);
  const Grid& grid = job.grid;
  const Box& skin = grid.skin_bounds;
  const auto width = static_cast<std::size_t>(grid.counts.x);
  const auto row_length = static_cast<float>(grid.counts.z);
  const float share = 1.0F / static_cast<float>(std::max<std::size_t>(job.sprays.size(), 1));
  const float fall_off = 2.6F / skin.size().x;

  HWY_ALIGN float ys[tile_size];
  HWY_ALIGN float zs[tile_size];
  for (std::size_t i = 0; i < tile.size; i += lanes) {
    const Floats places = hn::Iota(floats, static_cast<float>(tile.first + i));
    const Floats rows = hn::Floor((places + all(0.5F)) * all(1.0F / row_length));
    hn::Store(all(grid.bounds.min.y) + rows * all(grid.cell.y), floats, ys + i);
    hn::Store(all(grid.bounds.min.z) + (places - rows * all(row_length)) * all(grid.cell.z), floats,
              zs + i);
    hn::Store(all(0.0F), floats, tile.even + i);
    hn::Store(all(job.drying), floats, tile.removal + i);
    for (std::size_t x = 0; x < width; ++x) hn::Store(all(0.0F), floats, tile.sided[x] + i);
  }
  const auto add = [&](float* sum, Floats more)
                       HWY_ATTR { hn::Store(hn::Load(floats, sum) + more, floats, sum); };
  for (const Spray& spray : job.sprays) {
    const Pattern pattern{job, spray, share};
    const float inwards = spray.contact.x < skin.centre().x ? fall_off : -fall_off;
    float reach[widest_grid];
    std::size_t from = width;  // A spray reaches only about half of the way across.
    std::size_t to = 0;
    for (std::size_t x = 0; x < width; ++x) {
      const float free = 1.15F - (grid.rest[0][x] - spray.contact.x) * inwards;
      reach[x] = std::min(std::max(0.0F, free), 1.0F);
      if (reach[x] == 0.0F) continue;
      from = std::min(from, x);
      to = x + 1;
    }
    for (std::size_t i = 0; i < tile.size; i += lanes) {
      const SprayAmounts landing = pattern.at(load(ys + i), load(zs + i));
      add(tile.even + i, landing.even);
      add(tile.removal + i, landing.removal);
      for (std::size_t x = from; x < to; ++x) add(tile.sided[x] + i, landing.sided * all(reach[x]));
    }
  }
}

/// Returns the most that any of the tile's nodes then holds.
HWY_INLINE Floats settle(const SprayJob& job, const Tile& tile, std::size_t side) {
  const hn::Rebind<std::uint16_t, FloatTag> stored;
  Floats most = all(0.0F);
  for (std::size_t x = 0; x < static_cast<std::size_t>(job.grid.counts.x); ++x) {
    for (std::size_t i = 0; i < tile.size; i += hn::Lanes(FloatTag())) {
      std::uint16_t* amounts = job.amounts + x * side + tile.first + i;
      const Floats before =
          hn::ConvertTo(FloatTag(), hn::PromoteTo(IntTag(), hn::LoadU(stored, amounts)));
      // A deposit covers that share of what is still clean, and some of it lands on itself.
      const Floats landed = load(tile.sided[x] + i) + load(tile.even + i);
      const Floats covers = hn::Min(landed / (all(1.0F) + all(0.5F) * landed), all(1.0F));
      const Floats change = hn::Floor(covers * (all(full_dirt) - before) -
                                      load(tile.removal + i) * all(full_dirt) + all(job.rounding));
      const Floats after = hn::Min(hn::Max(before + change, all(0.0F)), all(full_dirt));
      hn::StoreU(hn::DemoteTo(stored, hn::ConvertTo(IntTag(), after)), stored, amounts);
      most = hn::Max(most, after);
    }
  }
  return most;
}

}  // namespace

bool spray_kernel(const SprayJob& job) {
  const std::size_t side = job.grid.node_count / static_cast<std::size_t>(job.grid.counts.x);
  // A grid has left the cache since its last turn, and comes back while the sprays land.
  for (std::size_t node = 0; node < job.grid.node_count; node += amounts_in_cache_line)
    hwy::Prefetch(job.amounts + node);

  Floats most = all(0.0F);
  Tile tile;
  for (tile.first = 0; tile.first < side; tile.first += tile_size) {
    tile.size = std::min(tile_size, side - tile.first);
    land(job, tile);
    most = hn::Max(most, settle(job, tile, side));
  }
  return !hn::AllTrue(FloatTag(), most == all(0.0F));
}

}  // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple {

HWY_EXPORT(spray_kernel);

bool spray_channel(const SprayJob& job) { return HWY_DYNAMIC_DISPATCH(spray_kernel)(job); }

}  // namespace crumple
#endif
