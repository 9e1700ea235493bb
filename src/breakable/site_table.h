#pragma once

#include <array>
#include <deque>
#include <vector>

#include "crumple/geometry.h"
#include "crumple/ids.h"
#include "crumple/memory.h"

namespace crumple {

/// One unit or tree that is streamed in: all that is kept of it while it stands untouched.
struct Site {
  std::uint64_t id = 0;
  std::uint64_t user_data = 0;
  RigidBodyId body;
  Pose pose;
  std::uint32_t kind = 0;
  std::array<std::uint32_t, 3> next{};  ///< In each of the table's chains, counted from 1.
};

/// Finds sites by id, by rigid body and by place, each in constant time. A site keeps its address.
class SiteTable {
 public:
  explicit SiteTable(Memory memory) : sites_(memory), heads_(memory) {}

  std::size_t size() const { return count_; }
  void add(const Site& site);
  void remove(const Site& site);
  /// Null if there is none.
  const Site* find(std::uint64_t id) const { return find(by_id, id); }
  const Site* find(RigidBodyId body) const { return find(by_body, body.value); }

  template <typename Use>
  void for_each(const Use& use) const {
    for (const Site& site : sites_) {
      if (site.id != 0) use(site);
    }
  }

  /// Calls `use` with each site within `radius` m, measured level. It must not add or remove sites.
  template <typename Use>
  void for_each_near(WorldPoint centre, double radius, const Use& use) const {
    const auto use_if_near = [&](const Site& site) {
      const WorldPoint offset = site.pose.position - centre;
      if (offset.x * offset.x + offset.z * offset.z <= radius * radius) use(site);
    };
    const double across = 2.0 * radius / cell_size + 1.0;
    if (count_ == 0 || !(std::abs(centre.x) + std::abs(centre.z) + radius < 1e12)) return;
    if (across * across > static_cast<double>(count_)) return for_each(use_if_near);
    for (std::int64_t z = cell_of(centre.z - radius); z <= cell_of(centre.z + radius); ++z) {
      for (std::int64_t x = cell_of(centre.x - radius); x <= cell_of(centre.x + radius); ++x) {
        for (const Site* site = first(by_place, cell_key(x, z)); site != nullptr;
             site = at(site->next[by_place])) {
          if (key_of(*site, by_place) == cell_key(x, z)) use_if_near(*site);
        }
      }
    }
  }

 private:
  enum Chain : std::size_t { by_id, by_body, by_place };
  static constexpr double cell_size = 8.0;

  static std::int64_t cell_of(double along) {
    return static_cast<std::int64_t>(std::floor(along / cell_size));
  }
  static std::uint64_t cell_key(std::int64_t x, std::int64_t z) {
    return std::uint64_t{static_cast<std::uint32_t>(x)} << 32U | static_cast<std::uint32_t>(z);
  }
  static std::uint64_t key_of(const Site& site, Chain chain) {
    if (chain == by_place)
      return cell_key(cell_of(site.pose.position.x), cell_of(site.pose.position.z));
    return chain == by_id ? site.id : site.body.value;
  }

  const Site* at(std::uint32_t number) const { return number == 0 ? nullptr : &sites_[number - 1]; }
  std::size_t bucket_of(std::uint64_t key) const;
  const Site* first(Chain chain, std::uint64_t key) const {
    return at(heads_[bucket_of(key)][chain]);
  }
  const Site* find(Chain chain, std::uint64_t key) const;
  void link(std::uint32_t number);

  std::pmr::deque<Site> sites_;  ///< A free entry has id 0, and `next[0]` is the next free entry.
  /// A power of two, and at least `count_`.
  std::pmr::vector<std::array<std::uint32_t, 3>> heads_;
  std::uint32_t first_free_ = 0;
  std::size_t count_ = 0;
};

}  // namespace crumple
