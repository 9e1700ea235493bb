#include "bullet_table.h"

namespace crumple::testing {
namespace {

using std::uint32_t;
using std::uint64_t;

std::vector<Block> blocks_in(const crumple_shape* const* blocks, uint32_t count) {
  std::vector<Block> list;
  for (const crumple_shape* block : std::span(blocks, count)) {
    list.push_back({block->key,
                    static_cast<CollisionShape::Kind>(block->kind),
                    {reinterpret_cast<const Vec3*>(block->points), block->point_count},
                    block->radius,
                    block->source});
  }
  return list;
}

BodySetup setup_in(const crumple_body_setup* setup) {
  return {static_cast<BodyKind>(setup->kind),
          static_cast<BodySetup::Motion>(setup->motion),
          {setup->shape},
          cpp(setup->pose),
          cpp(setup->linear_velocity),
          cpp(setup->angular_velocity),
          setup->mass,
          cpp(setup->inertia),
          setup->friction,
          setup->restitution,
          setup->drag,
          setup->is_hidden != 0,
          setup->may_be_pushed != 0};
}

crumple_contact_side plain_side(const Contact::Side& side) {
  return {side.body.value,        plain(side.point),    plain(side.local_point),
          plain(side.local_push), plain(side.velocity), plain(side.spin)};
}

}  // namespace

Strip::Strip(float speed) {
  ground_.translate({0, -1, 0});
  wall_.translate({0, 2, 25});
  car_.translate({0, 0.5F, 0});
  car_.setLinearVelocity({0, 0, speed});
  car_.setFriction(0.05F);
  for (btRigidBody* body : {&ground_, &wall_, &car_}) engine_.addRigidBody(body);
  physics_ = std::make_unique<bullet::Physics>(
      engine_, nullptr, [](const btCollisionObject& /*object*/, WorldPoint point) {
        return material_named(point.z < 9 ? "asphalt" : "mud");
      });
}

Strip::~Strip() {
  physics_.reset();
  for (btRigidBody* body : {&ground_, &wall_, &car_}) engine_.removeRigidBody(body);
}

PropDescription fence_unit() {
  PropDescription unit{{.respawn = {.delay = 1.5F}},
                       {CollisionShape::box({{-1, 0, -0.02F}, {1, 1, 0.02F}})}};
  for (const float x : {-0.5F, 0.5F}) {
    const Box board{{x - 0.1F, 0.02F, -0.02F}, {x + 0.1F, 1, 0.02F}};
    unit.pieces.push_back({CollisionShape::box(board).points, board.centre(), 2.0F});
  }
  return unit;
}

TableWorld::TableWorld(float speed, crumple_world_options options,
                       const std::function<void(crumple_physics&)>& edit)
    : strip(speed) {
  crumple_physics physics = table();
  if (edit) edit(physics);
  options.log = [](void* user, const char* line) { self(user).log.emplace_back(line); };
  options.log_user = this;
  world = make(crumple_world_create, &physics, given(sized(options)));
  strip.physics().set_rules(this);
}

TableWorld::~TableWorld() {
  strip.physics().set_rules(nullptr);
  EXPECT_DONE(crumple_world_destroy(world));
  EXPECT_EQ(strip.object_count(), 3) << "the world takes all that it made out of the engine";
}

void TableWorld::add_car(CrushModel model) {
  const crumple_definition definition = car_definition(model);
  car = testing::add_car(world, definition, strip.car().value);
  EXPECT_DONE(crumple_definition_destroy(definition));
}

void TableWorld::add_scenery() {
  const PropDescription unit = fence_unit();
  const crumple_shape shape = plain(unit.collision[0]);
  std::vector<crumple_piece> pieces;
  pieces.reserve(unit.pieces.size());
  for (const PieceDescription& piece : unit.pieces)
    pieces.push_back(
        sized(crumple_piece{0, 8, plain(piece.hull), plain(piece.centre_of_mass), piece.mass}));
  const crumple_settings wood =
      settings_with(CRUMPLE_SETTINGS_PROP, {{"prop.respawn.delay", {1.5}}});
  fence = make(crumple_scenery_define_prop, world, "fence",
               given(crumple_prop{0, 1, &shape, wood, pieces.data(), count_of(pieces)}));
  const uint64_t birch = make(crumple_scenery_define_tree, world, "birch", crumple_settings{});

  std::vector batch{
      sized(crumple_placement{.id = 1, .type = birch, .pose = plain(birch_pose), .user_data = 9})};
  const std::array path{plain(fence_path[0]), plain(fence_path[1])};
  for (const crumple_pose& pose : all<crumple_pose>(crumple_run_along, path.data(), 2U, 2.0F))
    batch.push_back({.id = batch.size() + 1, .type = fence, .pose = pose});
  EXPECT_DONE(crumple_scenery_add(world, batch.data(), count_of(batch)));
}

void TableWorld::step(int count) {
  for (int index = 0; index < count; ++index) {
    EXPECT_DONE(crumple_world_before_step(world, Strip::step, CRUMPLE_STEP_FRESH));
    strip.simulate();
    EXPECT_DONE(crumple_world_after_step(world));
    EXPECT_DONE(crumple_world_validate(world));
  }
}

Response TableWorld::respond(const Collider& first, const Collider& second) const {
  const auto plain_collider = [](const Collider& each) {
    return crumple_collider{0, static_cast<uint32_t>(each.kind), each.body.value, each.is_static};
  };
  return static_cast<Response>(get<uint32_t>(
      crumple_world_respond, world, given(plain_collider(first)), given(plain_collider(second))));
}

crumple_physics TableWorld::table() {
  crumple_physics table = sized(crumple_physics{.user = this});
  table.get_error = [](void* user) { return self(user).error_.c_str(); };
  table.get_state = [](void* user, uint64_t body, crumple_rigid_state* state) -> crumple_bool {
    const std::optional<RigidBodyState> found = engine(user).state({body});
    if (!found) return 0;
    const Mat3& inertia = found->inverse_inertia;
    *state = {state->size,
              static_cast<uint32_t>(found->kind),
              plain(found->pose),
              plain(found->centre_of_mass),
              plain(found->linear_velocity),
              plain(found->angular_velocity),
              found->inverse_mass,
              {plain(inertia[0]), plain(inertia[1]), plain(inertia[2])},
              found->user_data};
    return 1;
  };
  table.watch = [](void* user, uint64_t body, uint32_t kind) {
    return worked(user, engine(user).watch({body}, static_cast<BodyKind>(kind)));
  };
  table.unwatch = [](void* user, uint64_t body) { engine(user).unwatch({body}); };
  table.before_step = [](void* user, float seconds) { engine(user).before_step(seconds); };
  table.after_step = [](void* user, const crumple_contact** contacts) {
    std::vector<crumple_contact>& list = self(user).contacts_;
    list.clear();
    for (const Contact& each : engine(user).after_step()) {
      list.push_back({sizeof list[0], each.depth, plain_side(each.a), plain_side(each.b),
                      plain(each.normal), plain(each.approach), each.friction});
    }
    *contacts = list.data();
    return count_of(list);
  };
  table.get_shapes = [](void* user, uint64_t body, const crumple_shape** shapes, uint32_t* count) {
    const Result<std::vector<CollisionShape>> found = engine(user).shapes({body});
    TableWorld& own = self(user);
    own.shapes_ = found ? found.value() : std::vector<CollisionShape>();
    own.plain_shapes_.clear();
    for (const CollisionShape& shape : own.shapes_) own.plain_shapes_.push_back(plain(shape));
    *shapes = own.plain_shapes_.data();
    *count = count_of(own.plain_shapes_);
    return worked(user, found);
  };
  table.cast_ray = [](void* user, uint64_t body, const crumple_vec3* origin,
                      const crumple_vec3* direction, float length, float* distance) {
    const std::optional<float> met =
        engine(user).cast_ray({body}, cpp(*origin), cpp(*direction), length);
    *distance = met.value_or(0);
    return crumple_bool{met.has_value()};
  };
  table.cast_world_ray = [](void* user, const crumple_ray* ray, crumple_ray_hit* hit) {
    const std::optional<RayHit> met = engine(user).cast_world_ray(
        {cpp(ray->origin), cpp(ray->direction), ray->length, {ray->kinds}, {ray->ignored}});
    if (met)
      *hit = {hit->size,         plain(met->normal),  met->body.value,
              plain(met->point), met->material.value, plain(met->velocity)};
    return crumple_bool{met.has_value()};
  };
  table.set_blocks = [](void* user, uint64_t body, const crumple_shape* const* blocks,
                        uint32_t count) {
    return worked(user, engine(user).set_blocks({body}, blocks_in(blocks, count)));
  };
  table.move_wheel = [](void* user, uint64_t body, uint32_t wheel, const crumple_vec3* offset,
                        const crumple_quat* tilt) {
    engine(user).move_wheel({body}, wheel, cpp(*offset), cpp(*tilt));
  };
  table.set_yielding = [](void* user, const crumple_yielding_pair* const* pairs, uint32_t count) {
    std::vector<YieldingPair> list;
    for (const crumple_yielding_pair* pair : std::span(pairs, count)) {
      list.push_back({{pair->rigid_body}, {pair->other}, cpp(pair->point), cpp(pair->normal)});
      std::ranges::transform(pair->bounds, list.back().bounds.begin(), [](crumple_bound bound) {
        return YieldingPair::Bound{cpp(bound.normal), bound.distance};
      });
    }
    engine(user).set_yielding(list);
  };
  table.set_pose = [](void* user, uint64_t body, const crumple_pose* pose) {
    engine(user).set_pose({body}, cpp(*pose));
  };
  table.set_velocity = [](void* user, uint64_t body, const crumple_vec3* linear,
                          const crumple_vec3* angular) {
    engine(user).set_velocity({body}, cpp(*linear), cpp(*angular));
  };
  table.create_shape = [](void* user, const crumple_shape* const* blocks, uint32_t count,
                          const crumple_vec3* centre) {
    const Result<ShapeId> made = engine(user).create_shape(blocks_in(blocks, count), cpp(*centre));
    return worked(user, made) != 0 ? made->value : 0;
  };
  table.destroy_shape = [](void* user, uint64_t shape) { engine(user).destroy_shape({shape}); };
  table.create_bodies = [](void* user, const crumple_body_setup* const* setups, uint32_t count,
                           uint64_t* made) {
    std::vector<BodySetup> list(count);
    std::transform(setups, setups + count, list.begin(), setup_in);
    return worked(user,
                  engine(user).create_bodies(list, {reinterpret_cast<RigidBodyId*>(made), count}));
  };
  table.destroy_bodies = [](void* user, const uint64_t* bodies, uint32_t count) {
    engine(user).destroy_bodies({reinterpret_cast<const RigidBodyId*>(bodies), count});
  };
  table.set_up = [](void* user, uint64_t body, const crumple_body_setup* setup) {
    engine(user).set_up({body}, setup_in(setup));
  };
  table.create_joint = [](void* user, const crumple_joint_setup* setup) {
    const Result<JointId> made = engine(user).create_joint({{setup->rigid_body},
                                                            {setup->base},
                                                            cpp(setup->pivot),
                                                            cpp(setup->axis),
                                                            setup->least_angle,
                                                            setup->most_angle,
                                                            setup->most_impulse});
    return worked(user, made) != 0 ? made->value : 0;
  };
  table.destroy_joint = [](void* user, uint64_t joint) { engine(user).destroy_joint({joint}); };
  table.get_joint_load = [](void* user, uint64_t joint) {
    return engine(user).joint_load({joint});
  };
  table.sweep = [](void* user, uint64_t body, const crumple_pose* from, const crumple_vec3* travel,
                   uint64_t other, crumple_sweep_hit* hit) {
    const std::optional<SweepHit> met =
        engine(user).sweep({body}, cpp(*from), cpp(*travel), {other});
    if (met) *hit = {hit->size, plain(met->normal), plain(met->point), met->fraction};
    return crumple_bool{met.has_value()};
  };
  table.overlap = [](void* user, uint64_t first, uint64_t second) {
    return crumple_bool{engine(user).overlap({first}, {second})};
  };
  table.is_clear = [](void* user, const crumple_box* box, const crumple_pose* pose,
                      uint32_t kinds) {
    return crumple_bool{engine(user).is_clear(cpp(*box), cpp(*pose), {kinds})};
  };
  return table;
}

}  // namespace crumple::testing
