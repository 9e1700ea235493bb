#include "table_physics.h"

namespace crumple::c {
namespace {

/// Passes a temporary by pointer. It lasts until the end of the statement.
template <typename T>
const T* lent(const T& value) {
  return &value;
}

Contact::Side side_of(const crumple_contact_side& side) {
  return {{side.rigid_body},       from_c(side.point),    from_c(side.local_point),
          from_c(side.local_push), from_c(side.velocity), from_c(side.spin)};
}

crumple_body_setup setup_of(const BodySetup& setup) {
  return {.size = sizeof(crumple_body_setup),
          .kind = u32(setup.kind),
          .shape = setup.shape.value,
          .pose = to_c(setup.pose),
          .motion = u32(setup.motion),
          .linear_velocity = to_c(setup.linear_velocity),
          .angular_velocity = to_c(setup.angular_velocity),
          .mass = setup.mass,
          .inertia = to_c(setup.inertia),
          .friction = setup.friction,
          .restitution = setup.restitution,
          .drag = setup.drag,
          .is_hidden = u32(setup.is_hidden),
          .may_be_pushed = u32(setup.may_be_pushed)};
}

crumple_body_rule body_rule_of(const BodyRule& rule) {
  return {sizeof(crumple_body_rule), u32(rule.ignores_static), rule.body.value,
          rule.carrier.value,        rule.ignored_kinds.bits,  rule.pushed_by.bits};
}

crumple_yielding_pair yielding_pair_of(const YieldingPair& pair) {
  crumple_yielding_pair made{sizeof(crumple_yielding_pair), to_c(pair.normal), to_c(pair.point),
                             pair.body.value, pair.other.value};
  std::ranges::transform(pair.bounds, made.bounds, [](const YieldingPair::Bound& bound) {
    return crumple_bound{to_c(bound.normal), bound.distance};
  });
  return made;
}

class TablePhysics final : public Physics {
 public:
  TablePhysics(const crumple_physics& table, TableState& state) : table_(table), state_(state) {}

  Result<void> watch(RigidBodyId body, BodyKind kind) override {
    if (table_.watch == nullptr || ask(table_.watch, body.value, u32(kind)) != 0) return {};
    return failure_of("watch", false);
  }

  void unwatch(RigidBodyId body) override { ask(table_.unwatch, body.value); }
  void before_step(float seconds) override { ask(table_.before_step, seconds); }

  std::span<const Contact> after_step() override {
    const crumple_contact* first = nullptr;
    const std::uint32_t count = ask(table_.after_step, &first);
    Call answer("the physics table's after_step");
    answer.in_all(contacts_, first, count, "contacts", [](const crumple_contact& contact) {
      return Contact{side_of(contact.a), side_of(contact.b),       from_c(contact.normal),
                     contact.depth,      from_c(contact.approach), contact.friction};
    });
    note(answer);
    return contacts_;
  }

  std::optional<RigidBodyState> state(RigidBodyId body) const override {
    crumple_rigid_state state{.size = sizeof state};
    if (!body || ask(table_.get_state, body.value, &state) == 0) return std::nullopt;
    Call answer("the physics table's get_state");
    const BodyKind kind = answer.kind(state.kind);
    note(answer);
    const auto& [x, y, z] = state.inverse_inertia;
    return RigidBodyState{from_c(state.pose),
                          from_c(state.centre_of_mass),
                          from_c(state.linear_velocity),
                          from_c(state.angular_velocity),
                          state.inverse_mass,
                          Mat3(from_c(x), from_c(y), from_c(z)),
                          kind,
                          state.user_data,
                          state.is_absent != 0};
  }

  Result<std::vector<CollisionShape>> shapes(RigidBodyId body) const override {
    const crumple_shape* first = nullptr;
    std::uint32_t count = 0;
    if (ask(table_.get_shapes, body.value, &first, &count) == 0)
      return failure_of("get_shapes", table_.get_shapes == nullptr);
    Call answer("the physics table's get_shapes");
    std::vector<CollisionShape> shapes = answer.shapes(first, count, "shapes");
    if (!answer.ok()) return Error{answer.message()};
    return shapes;
  }

  std::optional<float> cast_ray(RigidBodyId body, Vec3 origin, Vec3 direction,
                                float length) const override {
    float distance = 0.0F;
    if (ask(table_.cast_ray, body.value, lent(to_c(origin)), lent(to_c(direction)), length,
            &distance) == 0)
      return std::nullopt;
    return distance;
  }

  std::optional<RayHit> cast_world_ray(const Ray& ray) const override {
    const crumple_ray given{sizeof given,        ray.kinds.bits, to_c(ray.origin),
                            to_c(ray.direction), ray.length,     ray.ignored.value};
    crumple_ray_hit hit{.size = sizeof hit};
    if (ask(table_.cast_world_ray, &given, &hit) == 0) return std::nullopt;
    return RayHit{{hit.rigid_body},
                  from_c(hit.point),
                  from_c(hit.normal),
                  from_c(hit.velocity),
                  {hit.material}};
  }

  std::span<const WheelContact> wheel_contacts(RigidBodyId body) override {
    const crumple_wheel_contact* first = nullptr;
    const std::uint32_t count = ask(table_.get_wheel_contacts, body.value, &first);
    Call answer("the physics table's get_wheel_contacts");
    answer.in_all(wheels_, first, count, "wheels", each_from_c);
    note(answer);
    return wheels_;
  }

  Result<void> set_blocks(RigidBodyId body, std::span<const Block> blocks) override {
    if (table_.set_blocks == nullptr ||
        ask(table_.set_blocks, body.value, blocks_.of(blocks, each_to_c), u32(blocks.size())) != 0)
      return {};
    return failure_of("set_blocks", false);
  }

  void move_wheel(RigidBodyId body, std::size_t wheel, Vec3 offset, Quat tilt) override {
    ask(table_.move_wheel, body.value, u32(wheel), lent(to_c(offset)), lent(to_c(tilt)));
  }

  void set_rules(const ContactRules* rules) override { state_.rules = rules; }

  void update_contacts(const ContactUpdate& update) override {
    const auto yielding = update.yielding.value_or(std::span<const YieldingPair>());
    const auto* const* pairs = pairs_.of(yielding, yielding_pair_of);
    if (table_.update_contacts == nullptr) {
      if (update.yielding) ask(table_.set_yielding, pairs, u32(yielding.size()));
      return;
    }
    ignored_.clear();
    for (const IgnoredPair& pair : update.ignored.value_or(std::span<const IgnoredPair>()))
      ignored_.push_back({pair.first.value, pair.second.value});
    const crumple_contact_update given{sizeof given,
                                       u32(update.rules.size()),
                                       body_rules_.of(update.rules, body_rule_of),
                                       ignored_.data(),
                                       pairs,
                                       u32(ignored_.size()),
                                       u32(yielding.size()),
                                       u32(update.ignored.has_value()),
                                       u32(update.yielding.has_value())};
    ask(table_.update_contacts, &given);
  }

  Result<ShapeId> create_shape(std::span<const Block> blocks, Vec3 centre_of_mass) override {
    const ShapeId made{ask(table_.create_shape, blocks_.of(blocks, each_to_c), u32(blocks.size()),
                           lent(to_c(centre_of_mass)))};
    if (made) return made;
    return failure_of("create_shape", table_.create_shape == nullptr);
  }

  void destroy_shape(ShapeId shape) override {
    if (shape) ask(table_.destroy_shape, shape.value);
  }

  Result<void> create_bodies(std::span<const BodySetup> setups,
                             std::span<RigidBodyId> made) override {
    if (setups.empty()) return {};
    ids_.assign(setups.size(), 0);
    if (ask(table_.create_bodies, setups_.of(setups, setup_of), u32(setups.size()), ids_.data()) ==
        0)
      return failure_of("create_bodies", table_.create_bodies == nullptr);
    if (std::erase(ids_, std::uint64_t{0}) > 0) {
      ask(table_.destroy_bodies, ids_.data(), u32(ids_.size()));
      return Error{"the physics table's create_bodies named a body 0; allowed: any other number"};
    }
    std::ranges::transform(ids_, made.begin(), [](std::uint64_t id) { return RigidBodyId{id}; });
    return {};
  }

  void destroy_bodies(std::span<const RigidBodyId> bodies) override {
    ids_.clear();
    for (const RigidBodyId body : bodies) ids_.push_back(body.value);
    if (!ids_.empty()) ask(table_.destroy_bodies, ids_.data(), u32(ids_.size()));
  }

  void set_up(RigidBodyId body, const BodySetup& setup) override {
    ask(table_.set_up, body.value, lent(setup_of(setup)));
  }

  void set_pose(RigidBodyId body, const Pose& pose) override {
    ask(table_.set_pose, body.value, lent(to_c(pose)));
  }

  void set_velocity(RigidBodyId body, Vec3 linear, Vec3 angular) override {
    ask(table_.set_velocity, body.value, lent(to_c(linear)), lent(to_c(angular)));
  }

  Result<JointId> create_joint(const JointSetup& setup) override {
    const crumple_joint_setup given{sizeof given,     to_c(setup.pivot), setup.body.value,
                                    setup.base.value, to_c(setup.axis),  setup.least_angle,
                                    setup.most_angle, setup.most_impulse};
    if (const JointId made{ask(table_.create_joint, &given)}) return made;
    return failure_of("create_joint", table_.create_joint == nullptr);
  }

  void destroy_joint(JointId joint) override {
    if (joint) ask(table_.destroy_joint, joint.value);
  }

  float joint_load(JointId joint) const override {
    return joint ? ask(table_.get_joint_load, joint.value) : 0.0F;
  }

  std::optional<SweepHit> sweep(RigidBodyId body, const Pose& from, Vec3 travel,
                                RigidBodyId other) const override {
    crumple_sweep_hit hit{.size = sizeof hit};
    if (ask(table_.sweep, body.value, lent(to_c(from)), lent(to_c(travel)), other.value, &hit) == 0)
      return std::nullopt;
    return SweepHit{hit.fraction, from_c(hit.point), from_c(hit.normal)};
  }

  bool overlap(RigidBodyId first, RigidBodyId second) const override {
    return ask(table_.overlap, first.value, second.value) != 0;
  }

  bool is_clear(const Box& box, const Pose& pose, KindMask kinds) const override {
    return table_.is_clear == nullptr ||
           ask(table_.is_clear, lent(to_c(box)), lent(to_c(pose)), kinds.bits) != 0;
  }

  float seconds_stepped(float asked) const override {
    return table_.get_seconds_stepped == nullptr ? asked : ask(table_.get_seconds_stepped, asked);
  }

  bool can_yield() const override {
    return table_.cast_ray != nullptr && table_.cast_world_ray != nullptr &&
           table_.set_blocks != nullptr && table_.set_pose != nullptr &&
           (table_.set_yielding != nullptr || table_.update_contacts != nullptr);
  }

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
  template <typename Answer, typename... Parameters>
  Answer ask(Answer(CRUMPLE_CALL* entry)(Parameters...), const auto&... arguments) const {
    return entry != nullptr ? entry(table_.user, arguments...) : Answer();
  }

  Error failure_of(const char* name, bool is_null) const {
    if (is_null) return {words("the physics table has no ", name)};
    const std::string_view why = text_of(ask(table_.get_error));
    return {words("the physics table's ", name, " failed", why.empty() ? "" : ": ", why)};
  }

  /// Keeps the fault of an answer that is malformed.
  void note(const Call& answer) const {
    if (!answer.ok() && state_.fault.empty()) state_.fault = answer.message();
  }

  const crumple_physics table_;
  TableState& state_;
  std::vector<Contact> contacts_;
  std::vector<WheelContact> wheels_;
  std::vector<std::uint64_t> ids_;
  Listed<crumple_shape> blocks_;
  std::vector<crumple_ignored_pair> ignored_;
  Listed<crumple_body_rule> body_rules_;
  Listed<crumple_yielding_pair> pairs_;
  Listed<crumple_body_setup> setups_;
};

}  // namespace

void check_table(Call& call, const crumple_physics& table) {
  const auto together = [&](const char* names, const auto&... entries) {
    if (((entries != nullptr) || ...) && ((entries == nullptr) || ...))
      call.fail(CRUMPLE_ERROR_ARGUMENT, "the physics table needs all or none of ", names);
  };
  if (table.get_state == nullptr)
    call.fail(CRUMPLE_ERROR_ARGUMENT, "the physics table's get_state is null");
  together("watch and unwatch", table.watch, table.unwatch);
  together("set_pose and set_velocity", table.set_pose, table.set_velocity);
  together("create_joint and destroy_joint", table.create_joint, table.destroy_joint);
  together("create_shape, destroy_shape, create_bodies, destroy_bodies and set_up",
           table.create_shape, table.destroy_shape, table.create_bodies, table.destroy_bodies,
           table.set_up);
  if (table.create_bodies != nullptr && table.set_pose == nullptr)
    call.fail(CRUMPLE_ERROR_ARGUMENT, "the physics table's create_bodies needs set_pose");
}

std::unique_ptr<Physics> physics_of(const crumple_physics& table, TableState& state) {
  return std::make_unique<TablePhysics>(table, state);
}

}  // namespace crumple::c
