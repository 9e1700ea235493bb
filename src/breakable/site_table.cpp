#include "breakable/site_table.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/hash.h"

namespace crumple {

std::size_t SiteTable::bucket_of(std::uint64_t key) const {
  return scramble(static_cast<std::uint32_t>(key) +
                  scramble(static_cast<std::uint32_t>(key >> 32U))) &
         (heads_.size() - 1);
}

void SiteTable::link(std::uint32_t number) {
  Site& site = sites_[number - 1];
  for (const Chain chain : {by_id, by_body, by_place})
    site.next[chain] = std::exchange(heads_[bucket_of(key_of(site, chain))][chain], number);
}

void SiteTable::add(const Site& site) {
  assert(site.id != 0 && site.body && find(site.id) == nullptr);
  if (++count_ > heads_.size()) {
    heads_.assign(std::max<std::size_t>(2 * heads_.size(), 16), {});
    for (std::uint32_t number = 1; number <= sites_.size(); ++number) {
      if (at(number)->id != 0) link(number);
    }
  }
  if (first_free_ == 0) {
    sites_.emplace_back();
    first_free_ = static_cast<std::uint32_t>(sites_.size());
  }
  const std::uint32_t number = std::exchange(first_free_, at(first_free_)->next[0]);
  sites_[number - 1] = site;
  link(number);
}

void SiteTable::remove(const Site& site) {
  assert(find(site.id) == &site);
  std::uint32_t number = 0;
  for (const Chain chain : {by_id, by_body, by_place}) {
    std::uint32_t* link = &heads_[bucket_of(key_of(site, chain))][chain];
    while (at(*link) != &site) link = &sites_[*link - 1].next[chain];
    number = std::exchange(*link, site.next[chain]);
  }
  sites_[number - 1] = {.next = {std::exchange(first_free_, number)}};
  --count_;
}

const Site* SiteTable::find(Chain chain, std::uint64_t key) const {
  const Site* site = count_ == 0 ? nullptr : first(chain, key);
  while (site != nullptr && key_of(*site, chain) != key) site = at(site->next[chain]);
  return site;
}

}  // namespace crumple
