#include "body/dirt_grid.h"

#include <algorithm>
#include <numeric>

#include "body/dirt_shapes.h"

namespace crumple {
namespace {

constexpr float full = 65535.0F;

}  // namespace

template <typename Next>
void DirtGrid::change(DirtChannel channel, const Next& next) {
  const auto index = static_cast<std::size_t>(channel);
  amounts_.resize(size());
  // The rounding varies from change to change, so that amounts under one unit still add up.
  phases_[index] = static_cast<std::uint16_t>(phases_[index] + 40503U);
  const float rounding = 0.02F + 0.96F * static_cast<float>(phases_[index]) / full;
  std::uint16_t* amounts = &amounts_[index * grid_->node_count];
  unsigned any = 0;
  for (std::size_t node = 0; node < grid_->node_count; ++node) {
    const float amount = next(node, static_cast<float>(amounts[node]) * (1.0F / full));
    amounts[node] = static_cast<std::uint16_t>(std::clamp(amount * full + rounding, 0.0F, full));
    any |= amounts[node];
  }
  has_[index] = any != 0;
  ++revision_;
}

void DirtGrid::adopt(Amounts spare) {
  amounts_ = std::move(spare);
  amounts_.assign(size(), 0);
}

std::span<const std::uint16_t> DirtGrid::amounts(DirtChannel channel) const {
  if (!has(channel)) return {};
  return std::span(amounts_).subspan(static_cast<std::size_t>(channel) * grid_->node_count,
                                     grid_->node_count);
}

Dirt DirtGrid::at(Vec3 point) const {
  Dirt dirt;
  for (const DirtChannel channel : dirt_channels) {
    const std::span<const std::uint16_t> values = amounts(channel);
    if (values.empty()) continue;
    dirt[channel] = grid_->blend(
        point, [&](std::size_t node) { return static_cast<float>(values[node]) / full; });
  }
  return dirt;
}

Dirt DirtGrid::mean() const {
  Dirt dirt;
  for (const DirtChannel channel : dirt_channels) {
    const std::span<const std::uint16_t> values = amounts(channel);
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    dirt[channel] = static_cast<float>(sum / static_cast<double>(grid_->node_count)) / full;
  }
  return dirt;
}

void DirtGrid::soil(std::span<const Spray> sprays) {
  if (!can_get_dirty()) return;
  const auto row_length = static_cast<std::size_t>(grid_->counts.x);
  for (const DirtChannel channel : dirt_channels) {
    SprayField field(*grid_, *profile_, sprays, channel);
    if (!field.deposits() && !(field.removes() && has(channel))) continue;
    std::size_t x = row_length;
    change(channel, [&](std::size_t node, float amount) {
      if (x == row_length) {
        field.move_to_row(grid_->rest_position(node));
        x = 0;
      }
      return amount + field.deposit(x++) * (1.0F - amount) - field.removal();
    });
  }
}

void DirtGrid::fill(DirtChannel channel, float amount) {
  if (!can_get_dirty() || (amount == 0.0F && !has(channel))) return;
  change(channel, [&](std::size_t /*node*/, float /*before*/) { return amount; });
}

void DirtGrid::wash(const Wash& wash) {
  if (!can_get_dirty()) return;
  for (const DirtChannel channel : dirt_channels) {
    const float left = channel == DirtChannel::wet ? wash.wet : 0.0F;
    if (!has(channel) && left == 0.0F) continue;
    change(channel, [&](std::size_t node, float amount) {
      return glm::mix(amount, left,
                      wash.share * grid_->share_within(node, wash.centre, wash.radius));
    });
  }
}

void DirtGrid::dry(float amount) {
  if (!has(DirtChannel::wet) || amount == 0.0F) return;
  change(DirtChannel::wet, [&](std::size_t /*node*/, float wet) { return wet - amount; });
}

void DirtGrid::copy_from(const DirtGrid& other) {
  revision_ = std::max(revision_, other.revision_) + 1;
  for (const DirtChannel channel : dirt_channels) {
    if (!can_get_dirty() || (!has(channel) && !other.has(channel))) continue;
    change(channel, [&](std::size_t node, float /*before*/) {
      return other.at(grid_->rest_position(node))[channel];
    });
  }
}

}  // namespace crumple
