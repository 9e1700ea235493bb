// The invariants of scenery and debris, which hold whenever the game has control.

#include "base/message.h"
#include "breakable/changes.h"

namespace crumple {

Result<void> DebrisPool::validate() const {
  const DebrisSettings& settings = world_.options.settings.debris;
  const auto persistent = std::ranges::count(live_, true, &Slot::is_persistent);
  if (persistent > settings.max_persistent || std::ssize(live_) - persistent > settings.max_live)
    return error_of("there is more debris than its budget allows");
  if (shown_.size() != live_.size() ||
      std::ranges::count(slots_, nullptr, &Slot::set) + std::ssize(live_) != std::ssize(slots_))
    return error_of("the debris that is live, shown and in use differs in number");
  for (std::size_t index = 0; index < live_.size(); ++index) {
    const Slot& slot = *live_[index];
    Slot* const* found = slots_by_body_.find(slot.body);
    if (slot.set == nullptr || found == nullptr || *found != &slot || shown_[index].id != slot.id ||
        (index > 0 && live_[index - 1]->id >= slot.id))
      return error_of("debris piece ", slot.id, " is not where the pool's lists say");
    if (!slot.sinking_since && world_.contact_table.rule_of(slot.body) != rule_of(slot))
      return error_of("debris piece ", slot.id, " has a stale contact rule");
  }
  return {};
}

Result<void> Scenery::State::validate() const {
  Result<void> outcome = debris.validate();
  const auto require = [&](bool holds, std::uint64_t id, const char* fault) {
    if (!holds && outcome) outcome = error_of("scenery ", id, " ", fault);
  };
  const auto require_site = [&](const Site* site) {
    require(sites.find(site->id) == site, site->id, "is in use, but is not streamed in");
  };
  sites.for_each([&](const Site& site) {
    require(sites.find(site.id) == &site && sites.find(site.body) == &site, site.id,
            "is not found by its id or its body");
    require(suits(kind_of(site), state_of(site.id)), site.id, "has a state that its kind lacks");
    require(world.contact_table.rule_of(site.body) == rule_of(site), site.id,
            "has a stale contact rule");
  });
  for (const auto& [id, change] : changes) {
    require(change.current().target == id && change.current().epoch == change.shared.epoch, id,
            "holds a command for another target or epoch");
    require(!change.predicted ||
                (sites.find(id) != nullptr && change.current().state > change.shared.state),
            id, "has a prediction that is streamed out or not ahead of the shared state");
  }
  for (const auto& [time, id] : timers)
    require(changes.contains(id), id, "has a timer, but has never changed");
  for (const auto& [id, trunk] : trunks) {
    require_site(&trunk.site);
    require(trunk.site.id == id && trunk.kind.is_tree && state_of(id) != SceneryState::settled, id,
            "is armed, but is not a tree that can move");
  }
  for (const ExpectedBreak& expected : expected_breaks) require_site(expected.site);
  for (const PassThrough& through : pass_throughs) require_site(through.site);
  for (const SteadyPush& push : pushes) require_site(push.site);
  return outcome;
}

}  // namespace crumple
