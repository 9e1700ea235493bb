#pragma once

#include "call.h"

namespace crumple::c {

/// Refuses a table that lacks an entry which its others need.
void check_table(Call& call, const crumple_physics& table);

/// The physics port, served by the game's table of functions.
class TablePhysics final : public Physics {
 public:
  explicit TablePhysics(const crumple_physics& table) : table_(table) {}

  const ContactRules* rules() const { return rules_; }
  /// The first malformed answer since the last call, or nothing.
  std::string take_fault() { return std::exchange(fault_, {}); }

  Result<void> watch(RigidBodyId body, BodyKind kind) override;
  void unwatch(RigidBodyId body) override;
  void before_step(float seconds) override;
  std::span<const Contact> after_step() override;
  std::optional<RigidBodyState> state(RigidBodyId body) const override;
  Result<std::vector<CollisionShape>> shapes(RigidBodyId body) const override;
  std::optional<float> cast_ray(RigidBodyId body, Vec3 origin, Vec3 direction,
                                float length) const override;
  std::optional<RayHit> cast_world_ray(const Ray& ray) const override;
  std::span<const WheelContact> wheel_contacts(RigidBodyId body) override;
  Result<void> set_blocks(RigidBodyId body, std::span<const Block> blocks) override;
  void move_wheel(RigidBodyId body, std::size_t wheel, Vec3 offset, Quat tilt) override;
  void set_rules(const ContactRules* rules) override { rules_ = rules; }
  void update_contacts(const ContactUpdate& update) override;
  Result<ShapeId> create_shape(std::span<const Block> blocks, Vec3 centre_of_mass) override;
  void destroy_shape(ShapeId shape) override;
  Result<void> create_bodies(std::span<const BodySetup> setups,
                             std::span<RigidBodyId> made) override;
  void destroy_bodies(std::span<const RigidBodyId> bodies) override;
  void set_up(RigidBodyId body, const BodySetup& setup) override;
  void set_pose(RigidBodyId body, const Pose& pose) override;
  void set_velocity(RigidBodyId body, Vec3 linear, Vec3 angular) override;
  Result<JointId> create_joint(const JointSetup& setup) override;
  void destroy_joint(JointId joint) override;
  float joint_load(JointId joint) const override;
  std::optional<SweepHit> sweep(RigidBodyId body, const Pose& from, Vec3 travel,
                                RigidBodyId other) const override;
  bool overlap(RigidBodyId first, RigidBodyId second) const override;
  bool is_clear(const Box& box, const Pose& pose, KindMask kinds) const override;
  bool can_yield() const override;
  float seconds_stepped(float asked) const override;

 private:
  /// Records, and the array of pointers through which the game reads them.
  template <typename Record>
  struct Listed {
    template <typename Range, typename Convert>
    const Record* const* of(const Range& range, const Convert& convert) {
      records.clear();
      pointers.clear();
      for (const auto& each : range) records.push_back(convert(each));
      for (const Record& record : records) pointers.push_back(&record);
      return pointers.data();
    }

    std::vector<Record> records;
    std::vector<const Record*> pointers;
  };

  /// Calls an entry, or gives 0 for one that is null.
  template <typename Entry, typename... Arguments>
  auto ask(Entry entry, const Arguments&... arguments) const {
    using Answer = decltype(entry(table_.user, arguments...));
    return entry != nullptr ? entry(table_.user, arguments...) : Answer();
  }
  Error failure_of(const char* name, bool is_null) const;
  /// Keeps the fault of an answer that is malformed.
  void note(const Call& answer) const;

  const crumple_physics table_;
  const ContactRules* rules_ = nullptr;
  mutable std::string fault_;
  std::vector<Contact> contacts_;
  std::vector<WheelContact> wheels_;
  std::vector<std::uint64_t> ids_;
  Listed<crumple_shape> blocks_;
  std::vector<crumple_ignored_pair> ignored_;
  Listed<crumple_body_rule> body_rules_;
  Listed<crumple_yielding_pair> pairs_;
  Listed<crumple_body_setup> setups_;
};

}  // namespace crumple::c
