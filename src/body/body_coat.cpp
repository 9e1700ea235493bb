// The calls that read a body's paint, and that change and read its dirt.

#include "base/message.h"
#include "body/body_state.h"
#include "body/input_checks.h"

namespace crumple {

const Paint& Body::paint() const { return state_->paint; }
const DirtGrid& Body::dirt() const { return state_->dirt; }
DirtGrid& Body::dirt() { return state_->dirt; }
std::uint64_t Body::paint_revision() const { return paint().revision(); }
std::uint64_t Body::dirt_revision() const { return dirt().revision(); }

Dirt Body::dirt_at(Vec3 point) const {
  Dirt amounts;
  for (const DirtChannel channel : dirt_channels) amounts[channel] = dirt().at(point, channel);
  return amounts;
}

Dirt Body::mean_dirt() const {
  Dirt means;
  for (const DirtChannel channel : dirt_channels) means[channel] = dirt().mean(channel);
  return means;
}

PointPaint Body::paint_at(Vec3 point) const {
  const Grid& grid = lattice().grid();
  const Lines lines = grid.blend(point, [&](std::size_t node) { return paint().lines(node); });
  return {grid.blend(point, [&](std::size_t node) { return paint().wear(node, lattice()); }),
          lines.cover(), lines.direction()};
}

PointPaint Body::max_paint() const {
  float wear = 0.0F;
  Lines most;
  for (std::size_t node = 0; node < lattice().grid().node_count; ++node) {
    wear = std::max(wear, paint().wear(node, lattice()));
    if (const Lines lines = paint().lines(node); lines.cover() > most.cover()) most = lines;
  }
  return {wear, most.cover(), most.direction()};
}

Result<void> Body::soil(std::span<const Spray> sprays) {
  for (const Spray& spray : sprays) {
    if (auto checked = check(spray); !checked) return checked;
  }
  dirt().soil(sprays, 0.0F);
  return {};
}

Result<void> Body::fill(DirtChannel channel, float amount) {
  if (static_cast<std::size_t>(channel) >= dirt_channels.size()) {
    return error_of("the channel is ", static_cast<int>(channel),
                    "; allowed: dust, mud, snow, wet");
  }
  if (auto checked = check_share("the fill's amount", amount); !checked) return checked;
  dirt().fill(channel, amount);
  return {};
}

Result<void> Body::wash(const Wash& wash) {
  if (auto checked = check(wash); !checked) return checked;
  dirt().wash(wash);
  return {};
}

Result<void> Body::dry(float amount) {
  if (auto checked = check_share("the amount to dry", amount); !checked) return checked;
  dirt().soil({}, amount);
  return {};
}

}  // namespace crumple
