// Three-component arithmetic on SIMD lanes, compiled once for each Highway target. None of it is
// fused or approximate, so every target gives the same bits.

#if defined(CRUMPLE_BODY_VECTOR3_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_BODY_VECTOR3_INL_H
#undef CRUMPLE_BODY_VECTOR3_INL_H
#else
#define CRUMPLE_BODY_VECTOR3_INL_H
#endif

#include <hwy/highway.h>

#include "body/grid.h"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, max_lanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using StepTag = hn::Rebind<std::int16_t, FloatTag>;
using Floats = hn::Vec<FloatTag>;

struct Floats3 {
  Floats x;
  Floats y;
  Floats z;
};

HWY_INLINE Floats all(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Floats3 all(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }

HWY_INLINE Floats3 plus(Floats3 a, Floats3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Floats3 minus(Floats3 a, Floats3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Floats3 times(Floats3 a, Floats s) { return {a.x * s, a.y * s, a.z * s}; }
HWY_INLINE Floats dot(Floats3 a, Floats3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Floats3 cross(Floats3 a, Floats3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Floats saturate(Floats v) { return hn::Min(hn::Max(v, all(0.0F)), all(1.0F)); }

HWY_INLINE Floats load(const float* values) { return hn::LoadU(FloatTag(), values); }
HWY_INLINE Floats load(const std::int16_t* steps) {
  return hn::ConvertTo(FloatTag(), hn::PromoteTo(IntTag(), hn::LoadU(StepTag(), steps)));
}
template <typename T>
HWY_INLINE Floats3 load(const std::array<const T*, 3>& axes, std::size_t node) {
  return {load(axes[0] + node), load(axes[1] + node), load(axes[2] + node)};
}

}  // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
