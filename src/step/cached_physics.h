#pragma once

#include "base/body_map.h"
#include "crumple/physics_wrapper.h"

namespace crumple {

/// The engine as the core sees it. While the cache is open, the game cannot move anything, so each
/// body's state is read once, and again only after Crumple itself has changed that body.
class CachedPhysics final : public PhysicsWrapper {
 public:
  CachedPhysics(Physics& engine, Memory memory)
      : PhysicsWrapper(engine), indices_(memory), states_(memory) {}

  void open() { is_open_ = true; }
  void close() {
    is_open_ = false;
    indices_.clear();
    states_.clear();
  }
  bool is_open() const { return is_open_; }

  std::optional<RigidBodyState> state(RigidBodyId body) const override {
    if (!body) return std::nullopt;
    if (!is_open_) return engine_.state(body);
    if (const std::uint32_t* index = indices_.find(body)) return states_[*index];
    return read_and_keep(body);
  }
  void set_pose(RigidBodyId body, const Pose& pose) override {
    to_change(body).set_pose(body, pose);
  }
  void set_velocity(RigidBodyId body, Vec3 linear, Vec3 angular) override {
    to_change(body).set_velocity(body, linear, angular);
  }
  void set_up(RigidBodyId body, const BodySetup& setup) override {
    to_change(body).set_up(body, setup);
  }
  Result<void> set_blocks(RigidBodyId body, std::span<const Block> blocks) override {
    return to_change(body).set_blocks(body, blocks);
  }
  Result<void> create_bodies(std::span<const BodySetup> setups,
                             std::span<RigidBodyId> made) override {
    Result<void> created = engine_.create_bodies(setups, made);
    for (const RigidBodyId body : made) indices_.erase(body);
    return created;
  }
  void destroy_bodies(std::span<const RigidBodyId> bodies) override {
    for (const RigidBodyId body : bodies) indices_.erase(body);
    engine_.destroy_bodies(bodies);
  }
  Result<void> watch(RigidBodyId body, BodyKind kind) override {
    return to_change(body).watch(body, kind);
  }
  void unwatch(RigidBodyId body) override { to_change(body).unwatch(body); }

 private:
  /// The engine writes straight into the result, so that a state is copied only once.
  std::optional<RigidBodyState> read_and_keep(RigidBodyId body) const {
    std::optional<RigidBodyState> state = engine_.state(body);
    indices_.set(body, static_cast<std::uint32_t>(states_.size()));
    states_.push_back(state);
    return state;
  }

  /// Returns the engine, for a call that makes the body's cached state stale.
  Physics& to_change(RigidBodyId body) {
    indices_.erase(body);
    return engine_;
  }

  mutable BodyMap<std::uint32_t> indices_;  ///< Into `states_`.
  mutable std::pmr::vector<std::optional<RigidBodyState>> states_;
  bool is_open_ = false;
};

}  // namespace crumple
