#pragma once
/// Adapters that take Crumple's contact rules in other ways than the shipped ones, and hand the
/// simulation on to a shipped one.

#include <map>
#include <set>
#include <stdexcept>

#include "crumple/physics_wrapper.h"

namespace crumple::testing {

/// Overrides only what release 0.1.0 had, so its engine asks `ContactRules::respond`.
class CallbackAdapter : public PhysicsWrapper {
 public:
  using PhysicsWrapper::PhysicsWrapper;

  void update_contacts(const ContactUpdate& update) override {
    // The port's default, as if it were not overridden.
    Physics::update_contacts(update);  // NOLINT(bugprone-parent-virtual-call)
  }
};

/// Works as an adapter for an engine with no callbacks must. It is never given the world's
/// `ContactRules`, and turns its own copy of the data into 32 layers, their masks and collision
/// exceptions. Its engine reads only those.
class LayerAdapter final : public CallbackAdapter, ContactRules {
 public:
  /// A part of the data to leave out, to show that a scene depends on it.
  enum class Omit { nothing, carriers, kinds, one_way, statics, ignored_pairs, yielding };

  explicit LayerAdapter(Physics& inner, Omit omit = Omit::nothing)
      : CallbackAdapter(inner), omit_(omit) {
    for (const BodyKind kind : {BodyKind::world, BodyKind::vehicle, BodyKind::character}) {
      for (const bool is_static : {false, true}) find_layer({kind, is_static});
    }
    engine_.set_rules(this);
  }
  ~LayerAdapter() override { engine_.set_rules(nullptr); }

  void set_rules(const ContactRules* /*rules*/) override {}
  void set_yielding(std::span<const YieldingPair> /*pairs*/) override {}

  void update_contacts(const ContactUpdate& update) override {
    ++updates;
    for (BodyRule rule : update.rules) {
      if (omit_ == Omit::carriers) rule.carrier = {};
      if (omit_ == Omit::kinds) rule.ignored_kinds = {};
      if (omit_ == Omit::one_way) rule.pushed_by = {};
      if (omit_ == Omit::statics) rule.ignores_static = false;
      made_.at(rule.body).rule = rule;
      assign_layer(made_.at(rule.body));
    }
    if (update.ignored && omit_ != Omit::ignored_pairs)
      ignored_.assign(update.ignored->begin(), update.ignored->end());
    if (update.yielding && omit_ != Omit::yielding) engine_.set_yielding(*update.yielding);
    list_exceptions();
  }

  Result<void> create_bodies(std::span<const BodySetup> setups,
                             std::span<RigidBodyId> made) override {
    if (auto created = engine_.create_bodies(setups, made); !created) return created;
    for (std::size_t index = 0; index < setups.size(); ++index)
      assign_layer(made_[made[index]] = {setups[index], {made[index]}});
    return {};
  }
  void set_up(RigidBodyId body, const BodySetup& setup) override {
    made_.at(body).setup = setup;
    assign_layer(made_.at(body));
    engine_.set_up(body, setup);
  }
  void destroy_bodies(std::span<const RigidBodyId> bodies) override {
    for (const RigidBodyId body : bodies) {
      if (made_.extract(body).mapped().rule != BodyRule{body}) ++destroyed_with_a_rule;
    }
    engine_.destroy_bodies(bodies);
  }

  bool has_exception(RigidBodyId one, RigidBodyId other) const {
    return exceptions_.contains(IgnoredPair::of(one, other));
  }

  int updates = 0;
  int destroyed_with_a_rule = 0;

 private:
  /// Bodies that are alike in all of these share a layer.
  struct Layer {
    BodyKind kind = BodyKind::world;
    bool is_static = false;
    KindMask ignored_kinds{};
    KindMask pushed_by{};
    bool ignores_static = false;

    bool ignores(const Layer& other) const {
      return ignored_kinds.has(other.kind) || (ignores_static && other.is_static);
    }
    bool reacts_to(const Layer& other) const {
      return !ignores(other) && !other.ignores(*this) && !other.pushed_by.has(kind);
    }
    bool operator==(const Layer&) const = default;
  };
  struct MadeBody {
    BodySetup setup;
    BodyRule rule;
    std::size_t layer = 0;
  };

  std::size_t find_layer(const Layer& wanted) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(layers_, wanted) - layers_.begin());
    if (index < layers_.size()) return index;
    if (index == masks_.size()) throw std::runtime_error("the rules need over 32 layers");
    layers_.push_back(wanted);
    for (std::size_t other = 0; other <= index; ++other) {
      if (wanted.reacts_to(layers_[other])) masks_[index] |= 1U << other;
      if (layers_[other].reacts_to(wanted)) masks_[other] |= 1U << index;
    }
    return index;
  }

  void assign_layer(MadeBody& body) {
    if (body.setup.motion == BodySetup::Motion::absent) return;
    body.layer =
        find_layer({body.setup.kind, body.setup.motion == BodySetup::Motion::fixed,
                    body.rule.ignored_kinds, body.rule.pushed_by, body.rule.ignores_static});
  }

  void list_exceptions() {
    std::map<RigidBodyId, std::vector<RigidBodyId>> carried;
    for (const auto& [id, body] : made_) {
      if (body.rule.carrier) carried[body.rule.carrier].push_back(id);
    }
    const auto group_of = [&](RigidBodyId body) {
      std::vector group = carried.contains(body) ? carried.at(body) : std::vector<RigidBodyId>();
      group.push_back(body);
      return group;
    };
    const auto separate = [&](RigidBodyId first, RigidBodyId second) {
      for (const RigidBodyId one : group_of(first)) {
        for (const RigidBodyId other : group_of(second)) {
          if (one != other && (made_.contains(one) || made_.contains(other)))
            exceptions_.insert(IgnoredPair::of(one, other));
        }
      }
    };
    exceptions_.clear();
    for (const auto& [carrier, parts] : carried) separate(carrier, carrier);
    for (const IgnoredPair& pair : ignored_) separate(pair.first, pair.second);
  }

  std::size_t layer_of(const Collider& collider) const {
    if (const auto made = made_.find(collider.body); made != made_.end()) return made->second.layer;
    const BodyKind kind = collider.kind <= BodyKind::character ? collider.kind : BodyKind::world;
    return 2 * static_cast<std::size_t>(kind) + (collider.is_static ? 1 : 0);
  }

  /// The engine's broad phase.
  Response respond(const Collider& first, const Collider& second) const override {
    const bool first_reacts = (masks_[layer_of(first)] >> layer_of(second) & 1U) != 0;
    const bool second_reacts = (masks_[layer_of(second)] >> layer_of(first) & 1U) != 0;
    if (has_exception(first.body, second.body) || (!first_reacts && !second_reacts))
      return Response::ignore;
    if (first_reacts == second_reacts) return Response::solid;
    return second_reacts ? Response::first_pushes : Response::second_pushes;
  }

  Omit omit_;
  std::map<RigidBodyId, MadeBody> made_;
  std::vector<IgnoredPair> ignored_;
  std::vector<Layer> layers_;
  std::array<std::uint32_t, 32> masks_{};  ///< By layer: the layers that its bodies react to.
  std::set<IgnoredPair> exceptions_;
};

}  // namespace crumple::testing
