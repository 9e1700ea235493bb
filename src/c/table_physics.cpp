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

Error TablePhysics::failure_of(const char* name, bool is_null) const {
  if (is_null) return {words("the physics table has no ", name)};
  const std::string_view why = text_of(ask(table_.get_error));
  return {words("the physics table's ", name, " failed", why.empty() ? "" : ": ", why)};
}

void TablePhysics::note(const Call& answer) const {
  if (!answer.ok() && fault_.empty()) fault_ = answer.message();
}

Result<void> TablePhysics::watch(RigidBodyId body, BodyKind kind) {
  if (table_.watch == nullptr || ask(table_.watch, body.value, u32(kind)) != 0) return {};
  return failure_of("watch", false);
}

void TablePhysics::unwatch(RigidBodyId body) { ask(table_.unwatch, body.value); }
void TablePhysics::before_step(float seconds) { ask(table_.before_step, seconds); }

std::span<const Contact> TablePhysics::after_step() {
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

std::optional<RigidBodyState> TablePhysics::state(RigidBodyId body) const {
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

Result<std::vector<CollisionShape>> TablePhysics::shapes(RigidBodyId body) const {
  const crumple_shape* first = nullptr;
  std::uint32_t count = 0;
  if (ask(table_.get_shapes, body.value, &first, &count) == 0)
    return failure_of("get_shapes", table_.get_shapes == nullptr);
  Call answer("the physics table's get_shapes");
  std::vector<CollisionShape> shapes = answer.shapes(first, count, "shapes");
  if (!answer.ok()) return Error{answer.message()};
  return shapes;
}

std::optional<float> TablePhysics::cast_ray(RigidBodyId body, Vec3 origin, Vec3 direction,
                                            float length) const {
  float distance = 0.0F;
  if (ask(table_.cast_ray, body.value, lent(to_c(origin)), lent(to_c(direction)), length,
          &distance) == 0)
    return std::nullopt;
  return distance;
}

std::optional<RayHit> TablePhysics::cast_world_ray(const Ray& ray) const {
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

std::span<const WheelContact> TablePhysics::wheel_contacts(RigidBodyId body) {
  const crumple_wheel_contact* first = nullptr;
  const std::uint32_t count = ask(table_.get_wheel_contacts, body.value, &first);
  Call answer("the physics table's get_wheel_contacts");
  answer.in_all(wheels_, first, count, "wheels", each_from_c);
  note(answer);
  return wheels_;
}

Result<void> TablePhysics::set_blocks(RigidBodyId body, std::span<const Block> blocks) {
  if (table_.set_blocks == nullptr ||
      ask(table_.set_blocks, body.value, blocks_.of(blocks, each_to_c), u32(blocks.size())) != 0)
    return {};
  return failure_of("set_blocks", false);
}

void TablePhysics::move_wheel(RigidBodyId body, std::size_t wheel, Vec3 offset, Quat tilt) {
  ask(table_.move_wheel, body.value, u32(wheel), lent(to_c(offset)), lent(to_c(tilt)));
}

void TablePhysics::update_contacts(const ContactUpdate& update) {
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

Result<ShapeId> TablePhysics::create_shape(std::span<const Block> blocks, Vec3 centre_of_mass) {
  const ShapeId made{ask(table_.create_shape, blocks_.of(blocks, each_to_c), u32(blocks.size()),
                         lent(to_c(centre_of_mass)))};
  if (made) return made;
  return failure_of("create_shape", table_.create_shape == nullptr);
}

void TablePhysics::destroy_shape(ShapeId shape) {
  if (shape) ask(table_.destroy_shape, shape.value);
}

Result<void> TablePhysics::create_bodies(std::span<const BodySetup> setups,
                                         std::span<RigidBodyId> made) {
  if (setups.empty()) return {};
  ids_.assign(setups.size(), 0);
  if (ask(table_.create_bodies, setups_.of(setups, setup_of), u32(setups.size()), ids_.data()) == 0)
    return failure_of("create_bodies", table_.create_bodies == nullptr);
  if (std::erase(ids_, std::uint64_t{0}) > 0) {
    ask(table_.destroy_bodies, ids_.data(), u32(ids_.size()));
    return Error{"the physics table's create_bodies named a body 0; allowed: any other number"};
  }
  std::ranges::transform(ids_, made.begin(), [](std::uint64_t id) { return RigidBodyId{id}; });
  return {};
}

void TablePhysics::destroy_bodies(std::span<const RigidBodyId> bodies) {
  ids_.clear();
  for (const RigidBodyId body : bodies) ids_.push_back(body.value);
  if (!ids_.empty()) ask(table_.destroy_bodies, ids_.data(), u32(ids_.size()));
}

void TablePhysics::set_up(RigidBodyId body, const BodySetup& setup) {
  ask(table_.set_up, body.value, lent(setup_of(setup)));
}

void TablePhysics::set_pose(RigidBodyId body, const Pose& pose) {
  ask(table_.set_pose, body.value, lent(to_c(pose)));
}

void TablePhysics::set_velocity(RigidBodyId body, Vec3 linear, Vec3 angular) {
  ask(table_.set_velocity, body.value, lent(to_c(linear)), lent(to_c(angular)));
}

Result<JointId> TablePhysics::create_joint(const JointSetup& setup) {
  const crumple_joint_setup given{sizeof given,     to_c(setup.pivot), setup.body.value,
                                  setup.base.value, to_c(setup.axis),  setup.least_angle,
                                  setup.most_angle, setup.most_impulse};
  if (const JointId made{ask(table_.create_joint, &given)}) return made;
  return failure_of("create_joint", table_.create_joint == nullptr);
}

void TablePhysics::destroy_joint(JointId joint) {
  if (joint) ask(table_.destroy_joint, joint.value);
}

float TablePhysics::joint_load(JointId joint) const {
  return joint ? ask(table_.get_joint_load, joint.value) : 0.0F;
}

std::optional<SweepHit> TablePhysics::sweep(RigidBodyId body, const Pose& from, Vec3 travel,
                                            RigidBodyId other) const {
  crumple_sweep_hit hit{.size = sizeof hit};
  if (ask(table_.sweep, body.value, lent(to_c(from)), lent(to_c(travel)), other.value, &hit) == 0)
    return std::nullopt;
  return SweepHit{hit.fraction, from_c(hit.point), from_c(hit.normal)};
}

bool TablePhysics::overlap(RigidBodyId first, RigidBodyId second) const {
  return ask(table_.overlap, first.value, second.value) != 0;
}

bool TablePhysics::is_clear(const Box& box, const Pose& pose, KindMask kinds) const {
  return table_.is_clear == nullptr ||
         ask(table_.is_clear, lent(to_c(box)), lent(to_c(pose)), kinds.bits) != 0;
}

float TablePhysics::seconds_stepped(float asked) const {
  return table_.get_seconds_stepped == nullptr ? asked : ask(table_.get_seconds_stepped, asked);
}

bool TablePhysics::can_yield() const {
  return table_.cast_ray != nullptr && table_.cast_world_ray != nullptr &&
         table_.set_blocks != nullptr && table_.set_pose != nullptr &&
         (table_.set_yielding != nullptr || table_.update_contacts != nullptr);
}

}  // namespace crumple::c
