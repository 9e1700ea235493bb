#include "rollback.h"

#include <algorithm>

namespace crumple::jolt {
namespace {

/// Leaves Crumple's bodies out, and asks the game's filter about the rest.
struct GameStateFilter final : JPH::StateRecorderFilter {
  GameStateFilter(const BodyRegistry& bodies, const JPH::StateRecorderFilter* game)
      : registry(bodies), next(game) {}

  bool ShouldSaveBody(const JPH::Body& body) const override {
    return !registry.is_made(body.GetID()) && (next == nullptr || next->ShouldSaveBody(body));
  }
  bool ShouldSaveContact(const JPH::BodyID& first, const JPH::BodyID& second) const override {
    return next == nullptr || next->ShouldSaveContact(first, second);
  }

  const BodyRegistry& registry;
  const JPH::StateRecorderFilter* next;
};

std::uintptr_t address_of(const void* object) { return reinterpret_cast<std::uintptr_t>(object); }

}  // namespace

std::vector<JPH::Constraint*> Rollback::game_constraints() const {
  std::vector<std::uintptr_t> own;
  joints_.for_each([&](const JPH::Constraint& joint, JPH::BodyID /*body*/, JPH::BodyID /*base*/) {
    own.push_back(address_of(&joint));
  });
  std::ranges::sort(own);
  std::vector<JPH::Constraint*> found;
  for (const JPH::Ref<JPH::Constraint>& constraint : system_.GetConstraints()) {
    if (!std::ranges::binary_search(own, address_of(constraint))) found.push_back(constraint);
  }
  return found;
}

void Rollback::save(JPH::StateRecorder& stream, const JPH::StateRecorderFilter* filter) const {
  std::vector<JPH::Constraint*> constraints = game_constraints();
  std::erase_if(constraints, [&](const JPH::Constraint* constraint) {
    return filter != nullptr && !filter->ShouldSaveConstraint(*constraint);
  });
  stream.Write(address_of(this));
  stream.Write(steps_);
  stream.Write(constraints.size());
  for (const JPH::Constraint* constraint : constraints) {
    stream.Write(address_of(constraint));
    stream.Write(constraint->GetSubType());
  }
  using Part = JPH::EStateRecorderState;
  const GameStateFilter game_only(registry_, filter);
  system_.SaveState(stream, Part::Global | Part::Bodies | Part::Contacts, &game_only);
  for (const JPH::Constraint* constraint : constraints) constraint->SaveState(stream);
}

Result<std::vector<JPH::Constraint*>> Rollback::read_constraint_list(
    JPH::StateRecorder& stream) const {
  std::vector<JPH::Constraint*> present = game_constraints();
  std::ranges::sort(present, {}, address_of);
  std::size_t count = 0;
  stream.Read(count);
  std::vector<JPH::Constraint*> saved;
  while (saved.size() < count) {
    std::uintptr_t address = 0;
    JPH::EConstraintSubType type{};
    stream.Read(address);
    stream.Read(type);
    const auto found = std::ranges::lower_bound(present, address, {}, address_of);
    if (found == present.end() || address_of(*found) != address || (*found)->GetSubType() != type)
      return Error{
          "a constraint of the saved state is no longer in the system: add it again first"};
    saved.push_back(*found);
  }
  return saved;
}

Result<void> Rollback::restore(JPH::StateRecorder& stream, int resimulated_steps,
                               const JPH::StateRecorderFilter* filter) {
  if (resimulated_steps < 0) return Error{"the number of steps to run again is negative"};
  if (stream.IsValidating() || !stream.IsLastPart())
    return Error{"restore_state takes a state in one part, from a recorder that is not validating"};
  std::uintptr_t saver = 0;
  std::uint32_t saved_step = 0;
  stream.Read(saver);
  stream.Read(saved_step);
  if (stream.IsEOF() || saver != address_of(this))
    return Error{"the recorder is not at the start of a state from this adapter's save_state"};
  const Result<std::vector<JPH::Constraint*>> constraints = read_constraint_list(stream);
  if (!constraints) return constraints.error();

  release_bodies();
  steps_to_hold_ = resimulated_steps;
  hold_bodies();
  if (!system_.RestoreState(stream, filter)) {
    release_bodies();
    return Error{"Jolt could not restore the state: a body of it is gone, or contacts do not fit"};
  }
  for (JPH::Constraint* constraint : constraints.value()) constraint->RestoreState(stream);

  JPH::BodyInterface& bodies = system_.GetBodyInterface();
  // Jolt would go on using the restored contacts, which are those of an earlier shape.
  for (Change& change : last_changes_) {
    if (change.body.IsInvalid() || change.step < saved_step) continue;
    bodies.InvalidateContactCache(change.body);
    change.step = steps_;  // A state that is saved before the next step has those contacts too.
  }
  for (const auto& [body, held] : held_) {
    if (held.on_hinge) held.on_hinge->apply(bodies);
  }
  if (steps_to_hold_ == 0) release_bodies();
  return {};
}

void Rollback::after_step() {
  ++steps_;
  if (steps_to_hold_ == 0) return;
  if (--steps_to_hold_ == 0) release_bodies();
}

void Rollback::note_change(JPH::BodyID body) {
  last_changes_.resize(std::max<std::size_t>(last_changes_.size(), body.GetIndex() + 1));
  last_changes_[body.GetIndex()] = {body, steps_};
  held_.erase(body);
}

Rollback::HeldBody& Rollback::hold(JPH::BodyID body) {
  HeldBody& held = held_[body];
  system_.SaveBodyState(*system_.GetBodyLockInterface().TryGetBody(body), held.state);
  return held;
}

void Rollback::hold_bodies() {
  JPH::BodyInterface& bodies = system_.GetBodyInterface();
  joints_.for_each([&](const JPH::Constraint& /*joint*/, JPH::BodyID body, JPH::BodyID base) {
    if (bodies.IsAdded(body) && bodies.IsAdded(base))
      hold(body).on_hinge.emplace(bodies, body, base);
  });
  if (steps_to_hold_ == 0) return;
  JPH::BodyIDVector awake;
  system_.GetActiveBodies(JPH::EBodyType::RigidBody, awake);
  for (const JPH::BodyID body : awake) {
    if (!registry_.is_made(body) || held_.contains(body)) continue;
    // A car must not run into the door that it has yet to lose, but a tree must still stop it.
    const bool is_loose =
        registry_.kind(*system_.GetBodyLockInterface().TryGetBody(body)) != BodyKind::tree;
    hold(body).is_removed = is_loose;
    if (is_loose) bodies.RemoveBody(body);
  }
}

void Rollback::release_bodies() {
  JPH::BodyInterface& bodies = system_.GetBodyInterface();
  std::vector<JPH::BodyID> removed;
  for (const auto& [body, held] : held_) {
    if (held.is_removed && !bodies.IsAdded(body)) removed.push_back(body);
  }
  adder_.add(removed);
  for (auto& [body, held] : held_) {
    if (!bodies.IsAdded(body)) continue;
    system_.RestoreBodyState(*system_.GetBodyLockInterface().TryGetBody(body), held.state);
    if (held.on_hinge) held.on_hinge->apply(bodies);
  }
  held_.clear();
  steps_to_hold_ = 0;
}

}  // namespace crumple::jolt
