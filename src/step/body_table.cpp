#include "step/body_table.h"

#include <cassert>

#include "breakable/surroundings.h"

namespace crumple {

Result<void> BodyTable::check_is_new(const BodyEntry& entry) const {
  if (find(entry.rigid_body) != nullptr)
    return error_of("the rigid body already belongs to a body of this world");
  if (by_stable_id_.contains(entry.stable_id))
    return error_of("the stable id ", entry.stable_id, " is in use");
  return {};
}

WorldBody& BodyTable::add(const BodyEntry& entry, BodyDefinition definition) {
  assert(check_is_new(entry));
  std::uint64_t stable_id = entry.stable_id;
  while (stable_id == 0 || by_stable_id_.contains(stable_id)) stable_id = next_stable_id_++;
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const std::uint32_t index = free_slots_.back();
  free_slots_.pop_back();
  Slot& slot = slots_[index];
  WorldBody& body = slot.body.emplace(WorldBody{
      BodyId{std::uint64_t{slot.generation} << 32U | index}, entry.rigid_body, entry.user_data,
      Body(std::move(definition), {stable_id, options_.memory, options_.seed}), entry.mass});
  by_rigid_body_.set(entry.rigid_body, &body);
  by_stable_id_[stable_id] = &body;
  return body;
}

void BodyTable::remove(const WorldBody& body) {
  assert(find(body.id) == &body);
  by_rigid_body_.erase(body.rigid_body);
  by_stable_id_.erase(body.stable_id());
  Slot& slot = slots_[free_slots_.emplace_back(body.slot())];
  slot.body.reset();
  ++slot.generation;
}

const WorldBody* BodyTable::find(BodyId id) const {
  const std::size_t index = id.value & 0xffffffffU;
  if (index >= slots_.size()) return nullptr;
  const std::optional<WorldBody>& body = slots_[index].body;
  return body && body->id == id ? &*body : nullptr;
}

const WorldBody* BodyTable::find_stable(std::uint64_t stable_id) const {
  const auto found = by_stable_id_.find(stable_id);
  return found == by_stable_id_.end() ? nullptr : found->second;
}

Result<const WorldBody*> BodyTable::require(BodyId id) const {
  if (const WorldBody* body = find(id)) return body;
  return error_of("there is no body ", id.value, " in this world");
}

Result<const WorldBody*> BodyTable::require_own(BodyId id) const {
  Result<const WorldBody*> body = require(id);
  if (!body || may_damage(*body.value())) return body;
  return error_of("body ", body.value()->stable_id(), " belongs to another peer");
}

Result<const WorldBody*> BodyTable::require_authority(BodyId id, std::string_view action) const {
  if (is_guest_) return not_the_authority(action);
  return require(id);
}

void BodyTable::warn(const WorldBody& body, const Result<void>& outcome) const {
  if (outcome || !options_.log) return;
  options_.log(error_of("body ", body.stable_id(), ": ", outcome.error().message).message);
}

const char* BodyTable::fault() const {
  std::size_t indexed = 0;
  for_each([&](const WorldBody& body) {
    if (find(body.rigid_body) == &body && find_stable(body.stable_id()) == &body) ++indexed;
  });
  const bool agree = indexed == size() && indexed + free_slots_.size() == slots_.size();
  return agree ? nullptr : "the body table's indices disagree with its slots";
}

}  // namespace crumple
