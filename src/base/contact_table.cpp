#include "base/contact_table.h"

#include <cassert>

namespace crumple {

ContactTable::ContactTable(Physics& physics, Memory memory)
    : physics_(physics), rules_(memory), ignored_(memory), listed_(memory) {
  physics_.set_rules(this);
}

ContactTable::~ContactTable() {
  assert(rules_.empty() && listed_.empty());
  send_pairs({});
  physics_.set_rules(nullptr);
}

BodyRule ContactTable::rule_of(RigidBodyId body) const {
  const BodyRule* rule = rules_.find(body);
  return rule != nullptr ? *rule : BodyRule{body};
}

void ContactTable::set_rule(const BodyRule& rule) {
  assert(rule.body && rule.carrier != rule.body);
  if (rule == rule_of(rule.body)) return;
  rule == BodyRule{rule.body} ? rules_.erase(rule.body) : rules_.set(rule.body, rule);
  physics_.update_contacts({.rules = {&rule, 1}});
}

void ContactTable::send_pairs(std::span<const YieldingPair> yielding) {
  std::ranges::sort(listed_);
  listed_.erase(std::unique(listed_.begin(), listed_.end()), listed_.end());
  ContactUpdate update;
  if (listed_ != ignored_) update.ignored = ignored_ = listed_;
  listed_.clear();
  if (std::exchange(has_yielding_, !yielding.empty()) || has_yielding_) update.yielding = yielding;
  if (update.ignored || update.yielding) physics_.update_contacts(update);
}

void ContactTable::ignore_now(RigidBodyId one, RigidBodyId other) {
  const IgnoredPair pair = IgnoredPair::of(one, other);
  if (std::ranges::binary_search(ignored_, pair)) return;
  ignored_.insert(std::ranges::lower_bound(ignored_, pair), pair);
  physics_.update_contacts({.ignored = ignored_});
}

Response ContactTable::respond(const Collider& first, const Collider& second) const {
  return response_of(first, rule_of(first.body), second, rule_of(second.body), ignored_);
}

}  // namespace crumple
