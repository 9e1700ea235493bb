#include "body/dirt_grid.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "body/spray_kernel.h"

namespace crumple {
namespace {

const DirtShape& shape_for(const Profile& profile, DirtChannel channel) {
  constexpr std::array shapes{&Profile::dust_shape, &Profile::mud_shape, &Profile::snow_shape,
                              &Profile::wet_shape};
  return profile.*shapes[static_cast<std::size_t>(channel)];
}

bool any_of(std::span<const Spray> sprays, Dirt Spray::* part, DirtChannel channel) {
  return std::ranges::any_of(sprays,
                             [&](const Spray& spray) { return (spray.*part)[channel] > 0.0F; });
}

}  // namespace

DirtGrid::~DirtGrid() {
  for (std::uint16_t* amounts : amounts_) {
    if (amounts != nullptr) allocator_.deallocate(amounts, size());
  }
}

std::uint16_t* DirtGrid::open(DirtChannel channel) {
  std::uint16_t*& amounts = amounts_[static_cast<std::size_t>(channel)];
  if (amounts == nullptr) amounts = allocator_.allocate(size());
  if (!has(channel)) std::fill_n(amounts, size(), std::uint16_t{0});
  ++revision_;
  return amounts;
}

float DirtGrid::next_rounding(DirtChannel channel) {
  std::uint16_t& phase = phases_[static_cast<std::size_t>(channel)];
  phase = static_cast<std::uint16_t>(phase + 40503U);  // The golden ratio of the range.
  return static_cast<float>(phase) / 65536.0F;
}

template <typename Next>
void DirtGrid::change(DirtChannel channel, float rounding, const Next& next) {
  std::uint16_t* amounts = open(channel);
  unsigned any = 0;
  for (std::size_t node = 0; node < grid_->node_count; ++node) {
    std::uint16_t& amount = amounts[grid_->texel_of(node)];
    const float before = amount;
    const float after = before + std::floor(next(node, before) - before + rounding);
    amount = static_cast<std::uint16_t>(std::clamp(after, 0.0F, full_dirt));
    any |= amount;
  }
  has_[static_cast<std::size_t>(channel)] = any != 0;
}

void DirtGrid::borrow(std::span<const Spray> sprays, DirtReserve& reserve) {
  for (const DirtChannel channel : dirt_channels) {
    std::uint16_t*& amounts = amounts_[static_cast<std::size_t>(channel)];
    if (amounts == nullptr && can_get_dirty() && any_of(sprays, &Spray::deposit, channel))
      amounts = reserve.take(size());
  }
}

void DirtGrid::give_back(DirtReserve& reserve) {
  for (std::size_t channel = 0; channel < amounts_.size(); ++channel) {
    if (!has_[channel] && amounts_[channel] != nullptr)
      reserve.put_back(std::exchange(amounts_[channel], nullptr), size());
  }
}

std::span<const std::uint16_t> DirtGrid::amounts(DirtChannel channel) const {
  if (!has(channel)) return {};
  return {amounts_[static_cast<std::size_t>(channel)], size()};
}

float DirtGrid::at(Vec3 point, DirtChannel channel) const {
  const std::span<const std::uint16_t> values = amounts(channel);
  if (values.empty()) return 0.0F;
  return grid_->blend(point, [&](std::size_t node) {
    return static_cast<float>(values[grid_->texel_of(node)]) / full_dirt;
  });
}

float DirtGrid::mean(DirtChannel channel) const {
  const std::span<const std::uint16_t> values = amounts(channel);
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  return static_cast<float>(sum / static_cast<double>(grid_->node_count)) / full_dirt;
}

void DirtGrid::soil(std::span<const Spray> sprays, float drying) {
  if (!can_get_dirty()) return;
  for (const DirtChannel channel : dirt_channels) {
    const bool is_sprayed = any_of(sprays, &Spray::deposit, channel) ||
                            (has(channel) && any_of(sprays, &Spray::removal, channel));
    const float dried = channel == DirtChannel::wet && has(channel) ? drying : 0.0F;
    if (!is_sprayed && dried == 0.0F) continue;
    has_[static_cast<std::size_t>(channel)] =
        spray_channel({*grid_, shape_for(*profile_, channel), profile_->dirt_multiplier,
                       is_sprayed ? sprays : sprays.first(0), channel, dried,
                       next_rounding(channel), open(channel)});
  }
}

void DirtGrid::fill(DirtChannel channel, float amount) {
  if (!can_get_dirty() || (amount == 0.0F && !has(channel))) return;
  change(channel, 0.5F, [&](std::size_t /*node*/, float /*before*/) { return amount * full_dirt; });
}

void DirtGrid::wash(const Wash& wash) {
  if (!can_get_dirty()) return;
  for (const DirtChannel channel : dirt_channels) {
    const float left = channel == DirtChannel::wet ? wash.wet * full_dirt : 0.0F;
    if (!has(channel) && left == 0.0F) continue;
    change(channel, next_rounding(channel), [&](std::size_t node, float amount) {
      return glm::mix(amount, left,
                      wash.share * grid_->share_within(node, wash.centre, wash.radius));
    });
  }
}

void DirtGrid::copy_from(const DirtGrid& other) {
  revision_ = std::max(revision_, other.revision_) + 1;
  for (const DirtChannel channel : dirt_channels) {
    if (!can_get_dirty() || (!has(channel) && !other.has(channel))) continue;
    change(channel, 0.5F, [&](std::size_t node, float /*before*/) {
      return other.at(grid_->rest_position(node), channel) * full_dirt;
    });
  }
}

}  // namespace crumple
