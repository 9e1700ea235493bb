#pragma once

#include "crumple/collision_blocks.h"
#include "step/damage_log.h"

namespace crumple {

struct BodyCollision {
  explicit BodyCollision(Memory /*memory*/) {}

  std::optional<CollisionBlocks> blocks;  ///< From the first dent, if the collision deforms.
  /// The body's `shape_revision`, when last followed. Nothing if it must be followed again anyway.
  std::optional<std::uint64_t> followed_revision = 0;
  std::uint64_t handed_revision = 0;  ///< Of `blocks`, when the engine last got them.
};

/// Keeps the engine's shapes and wheel mounts in step with the dents. It owns each body's blocks,
/// and the queue of those that wait for hulls. A body is left alone while the damage log says that
/// it is in the middle of a blow, so collision needs to know nothing of crashes.
class Collision final : public SystemOf<BodyCollision> {
 public:
  Collision(const WorldView& world, const DamageLog& log) : SystemOf(world), log_(log) {}

  /// Builds hulls within the step's budget. `on_change` gets each body whose shape has changed.
  void derive(const std::function<void(const WorldBody&)>& on_change);
  /// Gives the engine what `derive` has built.
  void write_back();

  /// Whether `derive` has yet to see the body's present shape.
  bool is_behind(const WorldBody& body) const {
    return of(body).followed_revision != body.shape_revision();
  }
  /// m of error that the next hull would mend, or 0.
  float urgency(const WorldBody& body) const;
  /// Empty while the body has its own shape.
  std::span<const Block> blocks(const WorldBody& body) const;
  /// Changes when the engine gets new blocks.
  std::uint64_t handed_revision(const WorldBody& body) const { return of(body).handed_revision; }
  CollisionStatus status(const WorldBody& body) const;

  void move_wheels(const WorldBody& body) const;
  /// An adapter may know nothing of a body that is out of the simulation, so it is told again.
  void resend(const WorldBody& body) const;
  /// Gives the body its own shape back, for the next step to build on again.
  void start_over(const WorldBody& body);

  void removed(const WorldBody& body) override;
  void before_reset(const WorldBody& body, const Reset& reset) override;
  const char* fault_of(const WorldBody& body) const override;

 private:
  /// A body that waits for hulls.
  struct Rebuild {
    const WorldBody* body = nullptr;
    int waited = 0;        ///< Steps, this one included.
    int hulls = 0;         ///< Built in this step.
    float urgency = 0.0F;  ///< m, or 0 once the body has had its share of this step.
  };

  void follow(const WorldBody& body);
  void build_hulls();

  const DamageLog& log_;
  std::pmr::vector<Rebuild> queue_{world_.memory()};
};

}  // namespace crumple
