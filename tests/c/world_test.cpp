// A world on Bullet through the C table, beside the same world in C++.

#include <map>

#include "bullet_table.h"
#include "cooked/sample.h"

namespace crumple::testing {
namespace {

using Tally = std::map<std::string, std::size_t>;

/// Compares the fields of each C record, `c`, with those of its C++ twin, `e`.
#define EXPECT_LISTED(Record, function, handle, twins, c_fields, cpp_fields) \
  {                                                                          \
    const std::vector<Record> records = all<Record>(function, handle);       \
    ASSERT_EQ(records.size(), (twins).size()) << #function;                  \
    tally[#function] += records.size();                                      \
    for (std::size_t index = 0; index < records.size(); ++index) {           \
      const Record& c = records[index];                                      \
      const auto& e = (twins)[index];                                        \
      ASSERT_EQ(c_fields, cpp_fields) << #function;                          \
    }                                                                        \
  }

void expect_same_events(const TableWorld& table, const Events& events, Tally& tally) {
  const crumple_world world = table.world;
  EXPECT_LISTED(crumple_dent_event, crumple_events_get_dents, world, events.dents,
                flat(c.dented.body == table.car, c.dented, c.other, c.time, c.point, c.normal,
                     c.body_point, c.delta_v, c.energy, c.depth),
                flat(true, e.dented, e.other, e.time, e.point, e.normal, e.body_point, e.delta_v,
                     e.energy, e.depth))
  EXPECT_LISTED(crumple_crush_sample, crumple_events_get_crush_samples, world, events.crush_samples,
                flat(c.body == table.car, c.other, c.began, c.time, c.seconds, c.deceleration,
                     c.crush, c.closing),
                flat(true, e.other, e.began, e.time, e.seconds, e.deceleration, e.crush, e.closing))
  EXPECT_LISTED(crumple_sensor_event, crumple_events_get_sensors, world, events.sensors,
                flat(c.body, c.sensor, c.threshold, c.reading, c.is_rising),
                flat(e.body, e.sensor, e.threshold, e.reading, e.rising))
  EXPECT_LISTED(crumple_wheel_surface_event, crumple_events_get_wheel_surfaces, world,
                events.wheel_surfaces,
                flat(c.body, c.time, c.wheel, c.is_grounded, c.point, c.radius, c.surface_speed,
                     c.slip, c.material, c.previous_material, c.surface),
                flat(e.body, e.time, e.wheel.index, e.wheel.grounded, e.wheel.point, e.wheel.radius,
                     e.wheel.surface_speed, e.wheel.slip, e.wheel.material, e.previous, e.surface))
  EXPECT_LISTED(crumple_part_event, crumple_events_get_parts, world, events.parts,
                flat(c.kind, c.body, c.part, c.state, c.time, c.point, c.speed),
                flat(e.kind, e.body, e.part, e.state, e.time, e.point, e.speed))
  EXPECT_LISTED(crumple_glass_event, crumple_events_get_glass, world, events.glass,
                flat(c.body, c.pane, c.state, c.time, c.point),
                flat(e.body, e.pane, e.state, e.time, e.point))
  EXPECT_LISTED(crumple_scenery_event, crumple_events_get_scenery, world, events.scenery,
                flat(c.kind, c.id, c.type, c.user_data, c.hitter, c.time, c.point, c.speed, c.tag),
                flat(e.kind, e.id, e.type, e.user_data, e.hitter, e.time, e.point, e.speed, e.tag))
  EXPECT_LISTED(crumple_debris_event, crumple_events_get_debris, world, events.debris,
                flat(c.piece, c.time, c.point, c.normal, c.intensity, c.tag),
                flat(e.piece, e.time, e.point, e.normal, e.intensity, e.tag))
  EXPECT_LISTED(
      crumple_command, crumple_events_get_commands, world, events.commands,
      flat(c.kind, c.target, c.epoch, c.sequence, c.episode, c.is_last, c.settled),
      flat(e.action.index() + 1, e.target, e.epoch, e.sequence, e.episode, e.last, e.settled))
  EXPECT_LISTED(crumple_scenery_command, crumple_events_get_scenery_commands, world,
                events.scenery_commands, flat(c.target, c.epoch, c.state),
                flat(e.target, e.epoch, e.state))
}

void expect_same_feedback(crumple_world world, const Events& events, Tally& tally) {
  const auto of_c = [](const auto& c) {
    return flat(c.tag, c.point, c.normal, c.intensity, c.surface, c.source);
  };
  const FeedbackEvents& feedback = events.feedback;
  EXPECT_LISTED(
      crumple_cue, crumple_events_get_sounds, world, feedback.sounds,
      std::pair(of_c(c),
                flat(c.kind, c.row, c.name, c.time, c.volume, c.pitch, c.full_distance, c.rolloff)),
      std::pair(of_c(e.impact), flat(CRUMPLE_CUE_SOUND, e.row, e.name, e.time, e.volume, e.pitch,
                                     e.attenuation.full_distance, e.attenuation.rolloff)))
  EXPECT_LISTED(crumple_cue, crumple_events_get_effects, world, feedback.effects,
                std::pair(of_c(c), flat(c.kind, c.row, c.name, c.time)),
                std::pair(of_c(e.impact), flat(CRUMPLE_CUE_EFFECT, e.row, e.name, e.time)))
  EXPECT_LISTED(crumple_cue, crumple_events_get_scrapes, world, feedback.scrapes,
                std::pair(of_c(c), flat(c.kind, c.phase, c.loop, c.name, c.velocity, c.volume,
                                        c.pitch, c.fade)),
                std::pair(of_c(e.impact), flat(e.kind, e.phase, e.loop, e.name, e.velocity,
                                               e.volume, e.pitch, e.fade)))
  EXPECT_LISTED(crumple_impact, crumple_events_get_relays, world, feedback.relays,
                std::pair(of_c(c), flat(c.gain, c.is_breakable)),
                std::pair(of_c(e), flat(e.gain, e.is_breakable)))
  EXPECT_LISTED(crumple_rolling_event, crumple_events_get_rolling, world, events.rolling,
                flat(c.kind, c.phase, c.loop, c.body, c.wheel, c.name, c.parameter, c.intensity,
                     c.point, c.fade),
                flat(e.kind, e.phase, e.loop, e.body, e.wheel, e.name, e.parameter, e.intensity,
                     e.point, e.fade))
}

void expect_same_scene(const TableWorld& table, World& world, BodyId car, Tally& tally) {
  EXPECT_LISTED(crumple_debris, crumple_scenery_get_debris, table.world, world.debris(),
                flat(c.id, c.type, c.piece, c.pose, c.scale, c.rigid_body),
                flat(e.id, e.type, e.piece, e.pose, e.scale, e.rigid_body))
  EXPECT_LISTED(
      crumple_wheel_contact, crumple_body_get_wheel_contacts, table.car, world.wheels(car),
      flat(c.index, c.is_airborne == 0, c.point, c.radius, c.surface_speed, c.slip, c.material),
      flat(e.index, e.grounded, e.point, e.radius, e.surface_speed, e.slip, e.material))
  EXPECT_LISTED(crumple_shape, crumple_body_get_blocks, table.car, world.collision(car).blocks,
                flat(c.key, c.kind, c.point_count, c.points[0], c.source),
                flat(e.key, e.kind, e.points.size(), e.points[0], e.source))

  const Atlas& atlas = world.update_atlas();
  const crumple_atlas twin = make(crumple_world_update_atlas, table.world);
  EXPECT_LISTED(crumple_atlas_upload, crumple_atlas_get_uploads, twin, atlas.uploads(),
                flat(c.x, c.y, c.width, c.height, c.first_layer, c.layer_count,
                     std::equal(e.texels.begin(), e.texels.end(), c.texels)),
                flat(e.x, e.y, e.width, e.height, e.first_layer, e.layer_count, true))
  const auto slot = get<crumple_slot>(crumple_atlas_get_slot, twin,
                                      get<crumple_body_info>(crumple_body_get_info, table.car).key);
  using Floats = std::array<float, 12>;
  ASSERT_EQ(std::bit_cast<Floats>(slot), std::bit_cast<Floats>(atlas.constants(car.value)));

  const auto door = get<crumple_part_status>(crumple_body_get_part, table.car, 0U);
  const PartStatus part = world.part(car, 0).value_or(PartStatus{});
  ASSERT_EQ(flat(door.state, door.pose, door.atlas_key, door.rigid_body, door.joint, door.angle),
            flat(part.state, part.pose, part.atlas_key, part.rigid_body, part.joint, part.angle));
  const auto c = get<crumple_scenery_status>(crumple_scenery_get_status, table.world, 1U);
  const SceneryStatus e = world.scenery().status(1).value_or(SceneryStatus{});
  ASSERT_EQ(flat(c.state, c.type, c.user_data, c.rigid_body, c.joint, c.pose, c.bend, c.bend_pivot,
                 c.bend_length, c.bend_angle, c.is_armed, c.trodden),
            flat(e.state, e.placement.type, 9, e.rigid_body, e.joint, e.look.pose, e.look.bend,
                 e.look.bend_pivot, e.look.bend_length, e.bend_angle, e.is_armed, e.look.trodden));
}

class CCrash : public ::testing::TestWithParam<CrushModel> {};

TEST_P(CCrash, EveryStepThroughAFenceATreeAndAWallIsThatOfCpp) {
  TableWorld table(22, {.seed = 3});
  table.add_car(GetParam());
  table.add_scenery();

  Strip strip(22);
  World world = World::create(strip.physics(), {.seed = 3}).value();
  const BodyId car =
      world
          .add_body({.rigid_body = strip.car(),
                     .definition = BodyDefinition::create(car_description(GetParam())).value(),
                     .user_data = 77})
          .value();
  const SceneryTypeId fence = world.scenery().define(fence_unit(), "fence").value();
  std::vector<Placement> batch{
      {1, world.scenery().define(Species{}, "birch").value(), birch_pose, 9}};
  for (const Pose& pose : run_along(fence_path, 2).value())
    batch.push_back({batch.size() + 1, fence, pose});
  ASSERT_TRUE(world.scenery().add(batch));

  Tally tally;
  for (int step = 0; step < 200; ++step) {
    SCOPED_TRACE(step);
    if (step == 30 || step == 150) {
      EXPECT_DONE(crumple_body_set_part(table.car, 0,
                                        step == 30 ? CRUMPLE_PART_SWINGING : CRUMPLE_PART_LATCHED));
      ASSERT_TRUE(step == 30 ? world.open(car, 0) : world.close(car, 0));
    }
    table.step();
    world.before_step(Strip::step);
    strip.simulate();
    world.after_step();
    ASSERT_EQ(table.hash(), world.state_hash());
    expect_same_events(table, world.events(), tally);
    expect_same_feedback(table.world, world.events(), tally);
    expect_same_scene(table, world, car, tally);
    if (HasFailure()) return;
  }

  EXPECT_GT(world.body(car)->max_displacement(), 0.1F);
  EXPECT_EQ(hash_of(table.car), world.body(car)->hash());
  EXPECT_THAT(table.log, ::testing::IsEmpty());
  for (const auto& [function, count] : tally)
    EXPECT_EQ(count > 0, GetParam() == CrushModel::force || !function.ends_with("crush_samples"))
        << function;

  const auto c = get<crumple_counters>(crumple_world_get_counters, table.world);
  const WorldCounters& e = world.counters();
  EXPECT_EQ(flat(c.presses, c.point_hits, c.contacts, c.scrapes, c.hulls_built, c.wheel_rays,
                 c.dirt_updates, c.sweeps, c.bodies_created, c.atlas_uploads),
            flat(e.presses, e.point_hits, e.contacts, e.scrapes, e.hulls_built, e.wheel_rays,
                 e.dirt_updates, e.sweeps, e.bodies_created, e.atlas_uploads));
  EXPECT_GT(get<crumple_times>(crumple_world_get_times, table.world).step, 0);

  DebugDrawing drawing;
  world.draw_debug({.sensors = true, .blocks = true, .wheels = true}, drawing);
  const auto lines = all<crumple_debug_line>(
      crumple_world_draw_debug, table.world,
      0U + CRUMPLE_VIEW_SENSORS + CRUMPLE_VIEW_BLOCKS + CRUMPLE_VIEW_WHEELS);
  ASSERT_EQ(lines.size(), drawing.lines.size() + drawing.markers.size());
  EXPECT_EQ(flat(lines[0].from, lines[0].to), flat(drawing.lines[0].from, drawing.lines[0].to));
  EXPECT_EQ(lines.back().label, drawing.markers.back().label);
}

/// Hands the data on to Bullet, which then stops asking `crumple_world_respond`.
void forward_contact_update(void* user, const crumple_contact_update* given) {
  ASSERT_EQ(given->size, sizeof *given);
  std::vector<BodyRule> rules;
  for (const crumple_body_rule* rule : std::span(given->rules, given->rule_count)) {
    ASSERT_EQ(rule->size, sizeof *rule);
    rules.push_back({{rule->rigid_body},
                     {rule->carrier},
                     {rule->ignored_kinds},
                     {rule->pushed_by},
                     rule->ignores_static != 0});
  }
  std::vector<IgnoredPair> ignored;
  for (const crumple_ignored_pair& pair : std::span(given->ignored, given->ignored_count))
    ignored.push_back({{pair.first}, {pair.second}});
  std::vector<YieldingPair> yielding;
  for (const crumple_yielding_pair* pair : std::span(given->yielding, given->yielding_count)) {
    yielding.push_back({{pair->rigid_body}, {pair->other}, cpp(pair->point), cpp(pair->normal)});
    std::ranges::transform(pair->bounds, yielding.back().bounds.begin(), [](crumple_bound bound) {
      return YieldingPair::Bound{cpp(bound.normal), bound.distance};
    });
  }
  ContactUpdate update{rules};
  if (given->has_ignored != 0) update.ignored = ignored;
  if (given->has_yielding != 0) update.yielding = yielding;
  static_cast<TableWorld*>(user)->strip.physics().update_contacts(update);
}

TEST_P(CCrash, ATableThatTakesTheRulesAsDataGetsTheCrashOfOneThatAsks) {
  TableWorld asking(22);
  TableWorld told(22, {}, [](crumple_physics& physics) {
    physics.set_yielding = nullptr;
    physics.update_contacts = forward_contact_update;
  });
  told.strip.physics().set_rules(nullptr);
  // The entry is beyond this one's size, so it must not be read.
  TableWorld shorter(22, {}, [](crumple_physics& physics) {
    physics.size = offsetof(crumple_physics, update_contacts);
    physics.update_contacts = [](void* /*user*/, const crumple_contact_update* /*update*/) {
      ADD_FAILURE();
    };
  });
  for (TableWorld* table : {&asking, &told, &shorter}) {
    table->add_car(GetParam());
    table->add_scenery();
    EXPECT_DONE(crumple_body_set_part(table->car, 0, CRUMPLE_PART_SWINGING));
  }
  const auto step = [](TableWorld& table) {
    table.step();
    std::vector<WorldPoint> places{
        table.strip.physics().state(table.strip.car()).value_or(RigidBodyState{}).pose.position};
    for (const crumple_debris& piece : all<crumple_debris>(crumple_scenery_get_debris, table.world))
      places.push_back(cpp(piece.pose).position);
    return std::pair(table.hash(), places);
  };
  for (int index = 0; index < 120; ++index) {
    const auto expected = step(asking);
    ASSERT_TRUE(step(told) == expected) << index;
    ASSERT_TRUE(step(shorter) == expected) << index;
  }
  EXPECT_GT(get<crumple_body_summary>(crumple_body_get_summary, told.car).max_displacement, 0.1F);
}

INSTANTIATE_TEST_SUITE_P(Models, CCrash, ::testing::Values(CrushModel::speed, CrushModel::force));

TEST(CWorld, ABodyWithoutADefinitionTakesTheEnginesShapes) {
  TableWorld table(0);
  const auto entry = sized(crumple_body_entry{.rigid_body = table.strip.car().value});
  const crumple_body body = make(crumple_world_add_body, table.world, &entry);
  const auto info = get<crumple_definition_info>(crumple_definition_get_info,
                                                 make(crumple_body_copy_definition, body));
  EXPECT_NEAR(info.lattice_bounds.max.z, 2.1F, 0.01F);
  crumple_body again = 1;
  EXPECT_FAILS(crumple_world_add_body(table.world, &entry, &again), CRUMPLE_ERROR_REFUSED,
               "already belongs");
  EXPECT_EQ(again, 0U);
}

TEST(CWorld, SceneryIsBrokenTunedAndStreamedByHand) {
  TableWorld table(0);
  table.add_scenery();
  const crumple_world world = table.world;
  const auto status = [&](std::uint64_t id) {
    return get<crumple_scenery_status>(crumple_scenery_get_status, world, id);
  };
  EXPECT_EQ(make(crumple_scenery_get_id, world, status(3).rigid_body), 3U);
  EXPECT_EQ(all<crumple_scenery_status>(crumple_scenery_find_near, world,
                                        given(crumple_point{0, 0, 6}), 3.0F)
                .size(),
            3U);
  EXPECT_EQ(all<crumple_piece>(crumple_scenery_get_pieces, world, table.fence)[1].centre_of_mass.x,
            0.5F);
  EXPECT_EQ(all<crumple_piece>(crumple_scenery_get_pieces, world, 0U).size(), shards().size());

  const crumple_settings tough = make(crumple_scenery_copy_settings, world, table.fence);
  EXPECT_DONE(crumple_settings_set_number(tough, "prop.break_speed", 50));
  EXPECT_DONE(crumple_scenery_tune(world, table.fence, tough));
  for (const float speed : {30.0F, 60.0F}) {
    EXPECT_DONE(crumple_scenery_hit(world, 3, given(crumple_point{0, 0.5, 6}),
                                    given(crumple_vec3{0, 0, speed}), 100));
    EXPECT_EQ(status(3).state, speed > 50 ? CRUMPLE_SCENERY_BROKEN : CRUMPLE_SCENERY_STANDING);
  }
  table.step();
  EXPECT_EQ(all<crumple_debris>(crumple_scenery_get_debris, world).size(), 2U);
  EXPECT_DONE(crumple_scenery_clear_debris(world));
  EXPECT_EQ(all<crumple_debris>(crumple_scenery_get_debris, world).size(), 0U);

  const std::uint64_t id = 3;
  EXPECT_EQ(get<std::uint32_t>(crumple_scenery_remove, world, &id, 1U), 1U);
  EXPECT_EQ(flat(status(3).type, status(3).state), flat(0, CRUMPLE_SCENERY_BROKEN));
  EXPECT_DONE(crumple_scenery_respawn(world, 3));
  EXPECT_EQ(status(3).state, CRUMPLE_SCENERY_STANDING);
  EXPECT_DONE(crumple_world_radial_hit(world, given(crumple_point{2, 0.5, 5.5}), 3, 200));
  EXPECT_EQ(status(4).state, CRUMPLE_SCENERY_BROKEN);
  EXPECT_DONE(crumple_scenery_respawn_all(world));
  EXPECT_EQ(status(4).respawns, 1U);

  EXPECT_TRUE(get<crumple_bool>(crumple_scenery_arm, world, 1U));
  EXPECT_TRUE(status(1).is_armed);
  EXPECT_DONE(crumple_scenery_disarm(world, 1));
  table.step(2);
  EXPECT_TRUE(status(1).is_armed);
  table.step(static_cast<int>(Species{}.disarm_delay * 60));
  EXPECT_FALSE(status(1).is_armed);
}

TEST(CWorld, CookedSceneryIsDefinedByName) {
  TableWorld table(0);
  const Bytes bytes = write_cooked(sample_cooked()).value();
  const crumple_cooked cooked = make(crumple_cooked_open, bytes.data(), bytes.size());
  const auto value_of = [&](std::uint32_t kind, const char* name, const char* key) {
    const std::uint64_t type = make(crumple_cooked_define_scenery, cooked, kind, name, table.world);
    return all<double>(crumple_settings_get_numbers,
                       make(crumple_scenery_copy_settings, table.world, type), key);
  };
  EXPECT_EQ(value_of(CRUMPLE_COOKED_PROP, "gate", "prop.debris.lifetime"), flat(2));
  EXPECT_EQ(value_of(CRUMPLE_COOKED_SPECIES, "post", "tree.mode"), flat(CRUMPLE_TREE_MODE_BEND));
}

TEST(CWorld, AnObservedRigidBodyPlaysItsOwnTag) {
  TableWorld table(22);
  const std::uint64_t crate = table.strip.car().value;
  EXPECT_FAILS(crumple_feedback_forget(table.world, crate), CRUMPLE_ERROR_REFUSED, "not observed");
  EXPECT_DONE(crumple_feedback_observe(
      table.world, given(crumple_observation{.rigid_body = crate, .tag = "Impact.Hit.Crate"})));
  std::vector<std::string> tags;
  for (int step = 0; step < 90; ++step) {
    table.step();
    for (const crumple_cue& cue : all<crumple_cue>(crumple_events_get_sounds, table.world))
      tags.emplace_back(cue.tag);
  }
  EXPECT_THAT(tags, ::testing::Contains("Impact.Hit.Crate"));
  EXPECT_DONE(crumple_feedback_set_remote(table.world, crate, 1));
  EXPECT_DONE(crumple_feedback_forget(table.world, crate));
}

/// Takes out the entries from `first` on, as a table of an older version would lack them.
auto cut_at(std::size_t first) {
  return [first](crumple_physics& table) { table.size = static_cast<std::uint32_t>(first); };
}

TEST(CWorld, ACrashDentsWithEveryShorterTable) {
  for (const std::size_t size :
       {offsetof(crumple_physics, get_shapes), offsetof(crumple_physics, cast_world_ray),
        offsetof(crumple_physics, set_blocks), offsetof(crumple_physics, set_pose),
        offsetof(crumple_physics, create_shape), offsetof(crumple_physics, create_joint),
        offsetof(crumple_physics, get_joint_load), offsetof(crumple_physics, overlap)}) {
    for (const CrushModel model : {CrushModel::speed, CrushModel::force}) {
      SCOPED_TRACE(::testing::Message() << size << " bytes, model " << static_cast<int>(model));
      TableWorld table(26, {}, cut_at(size));
      table.add_car(model);
      const bool makes_bodies = size > offsetof(crumple_physics, create_shape);
      if (makes_bodies) table.add_scenery();
      table.step(5);
      EXPECT_DONE(crumple_body_set_part(table.car, 0, CRUMPLE_PART_SWINGING));
      table.step(115);
      EXPECT_GT(get<crumple_body_summary>(crumple_body_get_summary, table.car).max_displacement,
                0.05F);
      EXPECT_LT(
          table.strip.physics().state(table.strip.car()).value_or(RigidBodyState{}).pose.position.z,
          23);
      if (makes_bodies) continue;
      std::uint64_t type = 0;
      EXPECT_FAILS(crumple_scenery_define_tree(table.world, "", 0, &type), CRUMPLE_ERROR_REFUSED,
                   "the physics table has no create_shape");
    }
  }
}

TEST(CWorld, ATableThatCannotYieldLeavesEveryCrashToTheEngine) {
  TableWorld table(22, {}, [](crumple_physics& physics) { physics.set_yielding = nullptr; });
  table.add_car(CrushModel::force);
  for (int step = 0; step < 120; ++step) {
    table.step();
    ASSERT_TRUE(all<crumple_crush_sample>(crumple_events_get_crush_samples, table.world).empty());
  }
  EXPECT_GT(get<crumple_body_summary>(crumple_body_get_summary, table.car).max_displacement, 0.1F);
}

TEST(Bullet, WrappingAnObjectAgainKeepsItsCentreOfMass) {
  Strip strip(0);
  bullet::Physics& physics = strip.physics();
  const RigidBodyId car = strip.car();
  const auto height = [&] { return physics.state(car).value_or(RigidBodyState{}).pose.position.y; };
  EXPECT_EQ(physics.wrap(*physics.unwrap(car), {0, 0.25F, 0}), car);
  EXPECT_EQ(height(), 0.25);
  EXPECT_EQ(physics.wrap(*physics.unwrap(car)), car);
  EXPECT_EQ(height(), 0.25);
}

TEST(Bullet, WrappingABodyThatCrumpleMadeDoesNotMoveIt) {
  Strip strip(0);
  bullet::Physics& physics = strip.physics();
  const std::array shapes{CollisionShape::box({Vec3(-0.2F), Vec3(0.2F)})};
  const ShapeId shape = physics.create_shape(as_blocks(shapes), Vec3(0.0F)).value();
  const std::array setups{BodySetup{.shape = shape, .pose = {{0, 5, 0}}}};
  std::array<RigidBodyId, 1> made{};
  ASSERT_TRUE(physics.create_bodies(setups, made));
  EXPECT_EQ(physics.wrap(*physics.unwrap(made[0]), {0, 1, 0}), made[0]);
  EXPECT_EQ(physics.state(made[0]).value_or(RigidBodyState{}).pose.position.y, 5.0);
  physics.destroy_bodies(made);
}

}  // namespace
}  // namespace crumple::testing
