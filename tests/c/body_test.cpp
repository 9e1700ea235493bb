// A body that stands alone, beside the same body in C++.

#include <thread>

#include "car.h"
#include "crumple/atlas.h"
#include "crumple/collision_blocks.h"
#include "crumple/mesh_deformer.h"
#include "crumple/saves.h"

extern "C" float depth_of_a_hit_in_c(float speed);

namespace crumple::testing {
namespace {

class CBody : public ::testing::Test {
 protected:
  crumple_body another() const {
    return make(crumple_body_create, definition, given(crumple_body_options{0, 4, 9}));
  }
  /// After a call on each API: they agree, and so does a peer that is given the command.
  void expect_same(crumple_status status, const Result<std::optional<Command>>& made) {
    EXPECT_DONE(status);
    ASSERT_TRUE(made && made.value());
    const auto command = get<crumple_command>(crumple_body_get_command, body);
    EXPECT_TRUE(get<crumple_bool>(crumple_body_apply, peer, &command));
    EXPECT_FALSE(get<crumple_bool>(crumple_body_apply, peer, &command));
    EXPECT_EQ(hash_of(body), twin.hash());
    EXPECT_EQ(hash_of(peer), twin.hash());
  }
  void hit_nose() {
    expect_same(crumple_body_hit(body, &nose_hit), twin.hit(Hit{{0.2F, 0.5F, 2}, {0, 0, -1}, 6}));
  }

  crumple_definition definition = car_definition();
  crumple_body body = another();
  crumple_body peer = another();
  Body twin{BodyDefinition::create(car_description()).value(), {.stable_id = 9, .seed = 4}};
};

TEST(CLanguage, AWorldRunsFromC99) { EXPECT_NEAR(depth_of_a_hit_in_c(5.5F), 0.15F, 0.002F); }

TEST_F(CBody, EveryKindOfDamageMatchesAndTravelsAsACommand) {
  const ContactFace edges{{0, 1, 0}, {{{0.1F, 1}, {0.2F, 2}, {0.3F, 3}, {0.4F, 4}}}};
  const std::array<std::optional<ContactFace>, 5> faces{
      std::nullopt, ContactFace::wall(), ContactFace::pole(0.2F), ContactFace::wedge(0.2F), edges};
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    const crumple_vec3 axis{0, face == CRUMPLE_FACE_EDGES ? 1.0F : 0.0F, 0};
    const auto hit = sized(crumple_hit{0,
                                       {-0.9F, 0.5F, 0},
                                       {1, 0, 0},
                                       3,
                                       {0, 0, 1},
                                       face,
                                       axis,
                                       0.2F,
                                       {0.1F, 0.2F, 0.3F, 0.4F},
                                       {1, 2, 3, 4}});
    expect_same(crumple_body_hit(body, &hit),
                twin.hit({{-0.9F, 0.5F, 0}, {1, 0, 0}, 3, {0, 0, 1}, faces[face]}));
  }
  expect_same(
      crumple_body_crush(body, given(crumple_vec3{0, 0.8F, 0}), given(crumple_vec3{0, -1, 0})),
      twin.crush({{0, 0.8F, 0}, {0, -1, 0}}));
  expect_same(crumple_body_radial_hit(body, given(crumple_vec3{0, 0.5F, -3}), 3, 9),
              twin.hit(RadialHit{{0, 0.5F, -3}, 3, 9}));
  expect_same(crumple_body_scrape(
                  body, given(crumple_scrape{
                            0, {0.9F, 0.4F, 0}, {0, 0, 9}, 0.2F, {0, 0.1F, 0.2F}, {0, 0, 0.5F}})),
              twin.scrape({{0.9F, 0.4F, 0}, {0, 0, 9}, 0.2F, {0, 0.1F, 0.2F}, {0, 0, 0.5F}}));
  expect_same(crumple_body_set_part(body, 0, CRUMPLE_PART_OFF), twin.set_part(0, PartState::off));
  expect_same(crumple_body_set_pane(
                  body, 0, given(crumple_pane_status{0, CRUMPLE_GLASS_CRACKED, {0, 0.75F, 2}})),
              twin.set_pane(0, {GlassState::cracked, {0, 0.75F, 2}}));
  const auto pane = get<crumple_pane_status>(crumple_body_get_pane, body, 0U);
  EXPECT_EQ(flat(pane.state, pane.origin), flat(CRUMPLE_GLASS_CRACKED, 0, 0.75, 2));
  EXPECT_EQ(get<crumple_part_status>(crumple_body_get_part, body, 0U).state, CRUMPLE_PART_OFF);
  EXPECT_EQ(hash_of(make(crumple_body_copy_lost_part, body, 0U)), twin.lost_part(0)->hash());
  expect_same(crumple_body_repair(body, given(crumple_care{0, 0.5F, {0, 1, 0}, 1})),
              twin.repair({0.5F, {0, 1, 0}, 1}));
  expect_same(crumple_body_repair(body, nullptr), twin.repair());
  EXPECT_EQ(hash_of(body), hash_of(another()));

  EXPECT_DONE(crumple_body_set_damage_scale(body, 0));
  EXPECT_DONE(crumple_body_hit(body, &nose_hit));
  EXPECT_EQ(get<crumple_command>(crumple_body_get_command, body).kind, CRUMPLE_COMMAND_NONE);
}

TEST_F(CBody, ACorruptCommandIsRefused) {
  hit_nose();
  auto command = get<crumple_command>(crumple_body_get_command, body);
  command.numbers[0] = 1U << 20U;
  EXPECT_FAILS(crumple_body_apply(another(), &command, nullptr), CRUMPLE_ERROR_REFUSED, "corrupt");
  command.kind = 7;
  EXPECT_FAILS(crumple_body_apply(another(), &command, nullptr), CRUMPLE_ERROR_ARGUMENT,
               "kind is 7");
}

TEST_F(CBody, ACallThatMakesNoCommandLeavesNoStaleOne) {
  const auto latest = [&] { return get<crumple_command>(crumple_body_get_command, body); };
  const auto kind_after = [&](const auto& call) {
    EXPECT_DONE(crumple_body_repair(body, nullptr));
    EXPECT_DONE(crumple_body_hit(body, &nose_hit));
    EXPECT_EQ(latest().kind, CRUMPLE_COMMAND_DENT);
    EXPECT_DONE(call());
    return latest().kind;
  };
  const std::uint8_t* bytes = nullptr;
  const std::uint64_t length = make(crumple_body_save, peer, &bytes);
  EXPECT_EQ(kind_after([&] { return crumple_body_load(body, bytes, length); }),
            CRUMPLE_COMMAND_NONE);
  EXPECT_EQ(kind_after([&] { return crumple_body_copy_from(body, peer); }), CRUMPLE_COMMAND_NONE);
  EXPECT_EQ(kind_after([&] { return crumple_body_redefine(body, definition); }),
            CRUMPLE_COMMAND_NONE);
  EXPECT_EQ(kind_after([&] { return crumple_body_apply(body, given(latest()), nullptr); }),
            CRUMPLE_COMMAND_NONE);
}

TEST_F(CBody, QueriesMatch) {
  hit_nose();
  const Spray spray{{0.8F, 0, 1.4F}, 0.3F, true, {0.1F, 0.5F, 0, 0.4F}, {0, 0, 0.1F, 0}};
  EXPECT_DONE(crumple_body_fill(body, CRUMPLE_DIRT_SNOW, 0.5F));
  EXPECT_DONE(crumple_body_soil(
      body,
      given(crumple_spray{0, {0.8F, 0, 1.4F}, 0.3F, 1, {0.1F, 0.5F, 0, 0.4F}, {0, 0, 0.1F, 0}}),
      1));
  EXPECT_DONE(crumple_body_wash(body, given(crumple_care{0, 0.5F, {0, 1, 2}, 1, 0.6F})));
  EXPECT_DONE(crumple_body_dry(body, 0.05F));
  ASSERT_TRUE(twin.fill(DirtChannel::snow, 0.5F) && twin.soil({&spray, 1}) &&
              twin.wash({0.5F, {0, 1, 2}, 1, 0.6F}) && twin.dry(0.05F));

  const Vec3 point{0.3F, 0.5F, 2};
  const auto sample = get<crumple_sample>(crumple_body_sample, body, given(plain(point)), nullptr);
  const PointDamage damage = twin.damage_at(point);
  EXPECT_EQ(flat(sample.displacement, sample.rotation, sample.damage, sample.wear, sample.dirt),
            flat(damage.displacement, damage.rotation, damage.damage, twin.paint_at(point).wear,
                 twin.dirt_at(point)));
  const auto info = get<crumple_body_info>(crumple_body_get_info, body);
  EXPECT_EQ(
      flat(info.is_dented, info.world, info.stable_id, info.dent_revision, info.dirt_revision),
      flat(true, 0, 9, twin.revision(), twin.dirt_revision()));
  const auto summary = get<crumple_body_summary>(crumple_body_get_summary, body);
  EXPECT_EQ(flat(summary.max_displacement, summary.max_wear, summary.mean_dirt),
            flat(twin.max_displacement(), twin.max_paint().wear, twin.mean_dirt()));
  EXPECT_EQ(get<float>(crumple_body_get_sensor, body, 0U), twin.sensor(0));
  crumple_vec3 offset{};
  const auto tilt = get<crumple_quat>(crumple_body_get_wheel_mount, body, 0U, &offset);
  EXPECT_EQ(flat(offset, tilt), flat(twin.wheel_mount(0).offset, twin.wheel_mount(0).tilt));
  const crumple_box lamp{{0, 0.4F, 1.9F}, {0.2F, 0.6F, 2}};
  EXPECT_EQ(cpp(get<crumple_box>(crumple_body_get_culling_bounds, body, &lamp)),
            twin.culling_bounds(cpp(lamp)));

  const auto nodes = all<crumple_vec3>(crumple_body_get_lattice, body);
  ASSERT_EQ(nodes.size(), 8U * 8 * 16);
  EXPECT_LT(nodes[4 + 8 * (3 + 8 * 15)].z, 0);
  EXPECT_EQ(cpp(nodes[4 + 8 * (3 + 8 * 15)]), twin.node_displacement({4, 3, 15}));

  CollisionBlocks blocks(twin.definition());
  blocks.finish(twin);
  const auto collision = get<crumple_collision_status>(crumple_body_get_collision, body);
  EXPECT_EQ(flat(collision.block_count, collision.error),
            flat(blocks.blocks().size(), blocks.error()));
  EXPECT_FALSE(
      all<crumple_debug_line>(crumple_body_draw_debug, body, 0U + CRUMPLE_VIEW_LATTICE, nullptr)
          .empty());
}

TEST_F(CBody, MeshesDeformOnManyThreadsAndOnlyWhereTheyChanged) {
  std::vector<Vec3> rest{{0.2F, 0.5F, 2}, {0, 0, 1}, {0, 0.5F, -2}, {0, 0, -1}};
  const auto streams = [](std::vector<Vec3>& vertices) {
    return sized(crumple_vertices{0, 2, &vertices[0].x, &vertices[1].x, nullptr, 24, 24});
  };
  const crumple_mesh mesh =
      make(crumple_mesh_create, definition,
           given(crumple_rest_vertices{0, 2, &rest[0].x, &rest[1].x, nullptr, 24, 24}));
  hit_nose();
  std::vector<Vec3> expected = rest;
  DentField field;
  field.update(twin);
  MeshDeformer::create(twin.definition(), {&rest[0].x, 24, &rest[1].x, 24}, 2)
      ->deform(field, {&expected[0].x, 24, &expected[1].x, 24});
  ASSERT_NE(expected, rest);

  const auto deform = [&] {
    for (int round = 0; round < 200; ++round) {
      std::vector<Vec3> dented(4);
      EXPECT_DONE(crumple_mesh_deform(mesh, body, given(streams(dented)), nullptr, nullptr));
      EXPECT_EQ(dented, expected);
    }
  };
  std::thread other(deform);
  deform();
  other.join();

  std::uint32_t revision = 0;
  for (const std::uint32_t written : {1U, 0U})
    EXPECT_EQ(get<std::uint32_t>(crumple_mesh_deform, mesh, body, given(streams(rest)), &revision),
              written);
  EXPECT_EQ(rest, expected);

  crumple_vertices few = streams(rest);
  few.count = 1;
  EXPECT_FAILS(crumple_mesh_deform(mesh, body, &few, nullptr, nullptr), CRUMPLE_ERROR_REFUSED,
               "the mesh has 2");
  const crumple_settings coarse =
      settings_with(CRUMPLE_SETTINGS_PROFILE, {{"profile.resolution", {8, 4, 4}}});
  EXPECT_TRUE(get<crumple_collision_status>(crumple_body_get_collision, body).block_count);
  EXPECT_DONE(
      crumple_body_redefine(body, make(crumple_definition_with_profile, definition, coarse)));
  EXPECT_EQ(all<crumple_vec3>(crumple_body_get_lattice, body).size(), 8U * 4 * 4);
  EXPECT_FALSE(get<crumple_collision_status>(crumple_body_get_collision, body).is_pending);
  EXPECT_DONE(crumple_mesh_deform(mesh, body, given(streams(rest)), &revision, nullptr));
  EXPECT_NE(rest[0], expected[0]);
  EXPECT_LT(rest[0].z, 1.99F);
}

TEST_F(CBody, AMeshOfTheWholeBodyDrawsALostPart) {
  const Vec3 on_door{0.9F, 0.5F, 0.5F};
  const crumple_mesh mesh =
      make(crumple_mesh_create, definition, given(crumple_rest_vertices{0, 1, &on_door.x}));
  const auto drawn_by = [&](crumple_body dented) {
    Vec3 vertex(0.0F);
    EXPECT_DONE(crumple_mesh_deform(mesh, dented, given(crumple_vertices{0, 1, &vertex.x}), nullptr,
                                    nullptr));
    return vertex;
  };
  EXPECT_DONE(crumple_body_hit(body, given(crumple_hit{0, plain(on_door), {-1, 0, 0}, 8})));
  EXPECT_DONE(crumple_body_set_part(body, 0, CRUMPLE_PART_OFF));
  EXPECT_LT(drawn_by(body).x, 0.85F);
  EXPECT_LT(glm::distance(drawn_by(make(crumple_body_copy_lost_part, body, 0U)), drawn_by(body)),
            0.005F);
}

TEST_F(CBody, ASaveIsInspectedRenumberedAndPreviewed) {
  const crumple_world world = make(crumple_world_create, given(bare_table()), nullptr);
  const crumple_body first = add_car(world, definition, 1);
  const crumple_body second = add_car(world, definition, 2);
  EXPECT_DONE(crumple_body_hit(first, &nose_hit));
  const Bytes own{5, 6};
  const std::uint8_t* bytes = nullptr;
  const std::uint64_t length = make(crumple_world_save, world, own.data(), own.size(), &bytes);
  EXPECT_EQ(all<std::uint8_t>(crumple_inspect_save_game_bytes, bytes, length), own);
  EXPECT_TRUE(all<std::uint64_t>(crumple_inspect_save_scenery, bytes, length).empty());
  EXPECT_TRUE(all<crumple_load_loss>(crumple_world_preview_load, world, bytes, length).empty());

  const std::array<crumple_stable_id_change, 2> changes{{{1, 2}, {2, 0}}};
  const Bytes moved = all<std::uint8_t>(crumple_renumber_save, bytes, length, changes.data(), 2U);
  const auto bodies =
      all<crumple_saved_body>(crumple_inspect_save_bodies, moved.data(), moved.size());
  ASSERT_EQ(bodies.size(), 1U);
  EXPECT_EQ(flat(bodies[0].stable_id, bodies[0].is_untouched), flat(2, 0));
  EXPECT_EQ(cpp(bodies[0].lattice_bounds), twin.definition().lattice_bounds());

  const crumple_settings stiff =
      settings_with(CRUMPLE_SETTINGS_PROFILE, {{"profile.max_displacement", {0.02}}});
  EXPECT_DONE(
      crumple_body_redefine(second, make(crumple_definition_with_profile, definition, stiff)));
  const std::uint64_t body_length = make(crumple_body_save, first, &bytes);
  for (const auto& losses :
       {all<crumple_load_loss>(crumple_world_preview_load, world, moved.data(), moved.size()),
        all<crumple_load_loss>(crumple_body_preview_load, second, bytes, body_length)}) {
    ASSERT_EQ(losses.size(), 1U);
    EXPECT_EQ(flat(losses[0].stable_id, losses[0].kind, losses[0].change, losses[0].name),
              flat(2, 0U + CRUMPLE_LOSS_DENTS, 0U + CRUMPLE_CHANGE_CLAMPED, ""));
    EXPECT_THAT(losses[0].message, ::testing::HasSubstr("mm deep to 20"));
  }
}

TEST_F(CBody, AnAtlasOfItsOwnFillsAndFrees) {
  hit_nose();
  const crumple_atlas atlas =
      make(crumple_atlas_create, settings_with(CRUMPLE_SETTINGS_WORLD, {{"atlas.slots", {1}}}));
  EXPECT_DONE(crumple_atlas_update(atlas, 5, body));
  const auto info = get<crumple_atlas_info>(crumple_atlas_get_info, atlas);
  EXPECT_EQ(flat(info.width, info.height, info.layers, info.slots_in_use),
            flat(256, 16, atlas_layers, 1));
  EXPECT_EQ(all<crumple_atlas_upload>(crumple_atlas_get_uploads, atlas).size(), 1U);
  EXPECT_DONE(crumple_atlas_begin_frame(atlas));
  EXPECT_EQ(all<crumple_atlas_upload>(crumple_atlas_get_uploads, atlas).size(), 0U);
  EXPECT_FAILS(crumple_atlas_update(atlas, 6, peer), CRUMPLE_ERROR_REFUSED, "full");
  EXPECT_DONE(crumple_atlas_release(atlas, 5));
  EXPECT_DONE(crumple_atlas_update(atlas, 6, peer));
  EXPECT_GT(get<crumple_slot>(crumple_atlas_get_slot, atlas, 6U).contents, 0);
}

TEST_F(CBody, SavesAndCopiesCrossIntoAWorld) {
  hit_nose();
  const std::uint8_t* bytes = nullptr;
  const std::uint64_t length = make(crumple_body_save, body, &bytes);
  EXPECT_EQ(Bytes(bytes, bytes + length), save(twin));
  const crumple_world world = make(crumple_world_create, given(bare_table()), nullptr);
  const crumple_body loaded = add_car(world, definition, 1);
  const crumple_body copied = add_car(world, definition, 2);
  EXPECT_DONE(crumple_body_load(loaded, bytes, length));
  EXPECT_DONE(crumple_body_copy_from(copied, loaded));
  EXPECT_EQ(hash_of(loaded), twin.hash());
  EXPECT_EQ(hash_of(copied), twin.hash());
  EXPECT_FAILS(crumple_body_dry(loaded, 1), CRUMPLE_ERROR_REFUSED,
               "only for one that stands alone");
  EXPECT_FAILS(crumple_body_set_true_motion(body, nullptr), CRUMPLE_ERROR_REFUSED, "in no world");
}

}  // namespace
}  // namespace crumple::testing
