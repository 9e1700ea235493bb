// Versions of structs, lifetimes, and a physics table that misbehaves.

#include "car.h"
#include "support/allocations.h"

namespace crumple::testing {
namespace {

/// A struct as a later version of the header may have it.
template <typename T>
struct Newer {
  explicit Newer(T given = {}) : known(given) { known.size = sizeof(Newer); }
  T known;
  std::array<std::uint64_t, 2> added{7, 7};
};

class CRules : public ::testing::Test {
 protected:
  crumple_body alone() const { return make(crumple_body_create, definition, nullptr); }
  void open(const crumple_world_options& options = {}) {
    table.user = this;
    world = make(crumple_world_create, &table, given(sized(options)));
    car = add_car(world, definition, 1);
  }
  void TearDown() override { crumple_world_destroy(world); }

  crumple_definition definition = car_definition();
  crumple_physics table = bare_table();
  crumple_world world = 0;
  crumple_body car = 0;
};

TEST_F(CRules, OlderAndNewerInputsMeanTheSame) {
  crumple_hit older = nose_hit;
  older.size = offsetof(crumple_hit, slide);
  older.face = 99;
  const Newer newer(nose_hit);
  std::vector<std::uint64_t> hashes;
  for (const crumple_hit* hit : {&nose_hit, &std::as_const(older), &newer.known}) {
    const crumple_body body = alone();
    EXPECT_DONE(crumple_body_hit(body, hit));
    hashes.push_back(hash_of(body));
  }
  EXPECT_THAT(hashes, ::testing::Each(hashes[0]));
  EXPECT_NE(hashes[0], hash_of(alone()));
}

TEST_F(CRules, AnOutputIsWrittenUpToItsSizeAndNoFurther) {
  crumple_body_info older{.size = offsetof(crumple_body_info, key), .world = 5, .damage_scale = 9};
  EXPECT_DONE(crumple_body_get_info(alone(), &older));
  EXPECT_EQ(flat(older.size, older.world, older.damage_scale), flat(16, 0, 9));
  Newer<crumple_body_info> newer;
  EXPECT_DONE(crumple_body_get_info(alone(), &newer.known));
  EXPECT_EQ(flat(newer.known.size, newer.known.damage_scale, newer.added[1]),
            flat(sizeof newer, 1, 0));
}

TEST_F(CRules, ArraysGoByTheSizeOfTheirFirstRecord) {
  open();
  const std::array given_wheels{Newer(crumple_wheel_contact{.index = 3, .radius = 0.25F}),
                                Newer(crumple_wheel_contact{.index = 4, .radius = 0.5F})};
  EXPECT_DONE(crumple_body_set_wheel_contacts(car, &given_wheels[0].known, 2));
  step_bare(world);

  struct Older {
    std::uint32_t size = sizeof(Older);
    std::int32_t index = 0;
    crumple_point point{};
  };
  std::array<Older, 3> older{};
  std::uint32_t count = 0;
  for (const std::uint32_t capacity : {1U, 3U}) {
    EXPECT_DONE(crumple_body_get_wheel_contacts(
        car, reinterpret_cast<crumple_wheel_contact*>(older.data()), capacity, &count));
    EXPECT_EQ(flat(count, older[0].index, older[1].index, older[2].index),
              flat(2, 3, capacity > 1 ? 4 : 0, 0));
  }
  std::array<Newer<crumple_wheel_contact>, 2> newer{given_wheels[1], given_wheels[0]};
  EXPECT_DONE(crumple_body_get_wheel_contacts(car, &newer[0].known, 2, &count));
  EXPECT_EQ(flat(newer[1].known.radius, newer[1].added[0]), flat(0.5, 0));
}

TEST_F(CRules, ABodyOutlivesItsDefinitionButNotItsWorld) {
  open();
  const crumple_body kept = alone();
  const crumple_atlas atlas = make(crumple_world_update_atlas, world);
  EXPECT_FAILS(crumple_atlas_destroy(atlas), CRUMPLE_ERROR_REFUSED, "a world's");
  EXPECT_DONE(crumple_definition_destroy(definition));
  EXPECT_DONE(crumple_body_hit(kept, &nose_hit));
  EXPECT_DONE(crumple_world_destroy(world));
  EXPECT_FAILS(crumple_world_destroy(world), CRUMPLE_ERROR_HANDLE, "stale");
  EXPECT_FAILS(crumple_body_hit(car, &nose_hit), CRUMPLE_ERROR_HANDLE, "stale");
  EXPECT_FAILS(crumple_atlas_release(atlas, 0), CRUMPLE_ERROR_HANDLE, "stale");
}

TEST_F(CRules, AnEventNamesABodyThatHasLeftAndNotItsSuccessor) {
  open();
  EXPECT_DONE(crumple_body_hit(car, &nose_hit));
  EXPECT_DONE(crumple_body_destroy(car));
  EXPECT_NE(add_car(world, definition, 1), car);
  step_bare(world);
  const auto dents = all<crumple_dent_event>(crumple_events_get_dents, world);
  ASSERT_EQ(dents.size(), 1U);
  EXPECT_EQ(dents[0].dented.body, car);
  EXPECT_FAILS(crumple_body_destroy(car), CRUMPLE_ERROR_HANDLE, "stale");
}

TEST_F(CRules, ALogCannotDestroyItsWorld) {
  struct Log {
    const crumple_world* world;
    std::vector<crumple_status> answers;
  } log{&world, {}};
  open({.log =
            [](void* user, const char* /*line*/) {
              auto* own = static_cast<Log*>(user);
              own->answers.push_back(crumple_world_destroy(*own->world));
            },
        .log_user = &log});
  log.answers.clear();
  EXPECT_EQ(crumple_feedback_observe(world, given(crumple_observation{.rigid_body = 99})),
            CRUMPLE_ERROR_REFUSED);
  EXPECT_EQ(log.answers, std::vector<crumple_status>{CRUMPLE_ERROR_BUSY});
  EXPECT_DONE(crumple_world_destroy(world));
}

TEST_F(CRules, ATableThatLacksANeededEntryIsRefused) {
  table.destroy_joint = [](void* /*user*/, std::uint64_t /*joint*/) {};
  EXPECT_FAILS(crumple_world_create(&table, nullptr, &world), CRUMPLE_ERROR_ARGUMENT,
               "all or none of create_joint");
  table.get_state = nullptr;
  EXPECT_FAILS(crumple_world_create(&table, nullptr, &world), CRUMPLE_ERROR_ARGUMENT,
               "get_state is null");
}

TEST_F(CRules, AnEnginesOwnErrorIsPassedOn) {
  table.watch = [](void* /*user*/, std::uint64_t body, std::uint32_t /*kind*/) {
    return crumple_bool{body == 1};
  };
  table.unwatch = [](void* /*user*/, std::uint64_t /*body*/) {};
  table.get_error = [](void* /*user*/) { return "it is asleep"; };
  open();
  EXPECT_FAILS(
      crumple_world_add_body(
          world, given(crumple_body_entry{.rigid_body = 2, .definition = definition}), &car),
      CRUMPLE_ERROR_REFUSED, "watch failed: it is asleep");
}

TEST_F(CRules, AMalformedAnswerIsReportedAndTheStepGoesOn) {
  static const crumple_contact unsized{};
  static const crumple_contact* answer = nullptr;
  static std::uint32_t kind = 0;
  table.after_step = [](void* /*user*/, const crumple_contact** contacts) {
    *contacts = answer;
    return kind == 0 ? 1U : 0U;
  };
  table.get_state = [](void* /*user*/, std::uint64_t /*body*/, crumple_rigid_state* state) {
    state->kind = kind;
    return crumple_bool{1};
  };
  open();
  for (const auto& [contacts, given_kind, words] :
       {std::tuple<const crumple_contact*, std::uint32_t, const char*>{
            nullptr, 0, "after_step: contacts is null"},
        {&unsized, 0, "after_step: contacts has the size 0"},
        {nullptr, 200, "get_state: a kind is 200"}}) {
    answer = contacts;
    kind = given_kind;
    EXPECT_DONE(crumple_body_hit(car, &nose_hit));
    EXPECT_FAILS(crumple_world_after_step(world), CRUMPLE_ERROR_PHYSICS, words);
    EXPECT_EQ(all<crumple_dent_event>(crumple_events_get_dents, world).size(), 1U);
  }
  kind = 0;
}

TEST_F(CRules, ContactsOfAnEngineThatHasBlownUpLeaveTheBodySound) {
  static crumple_contact contact;
  table.after_step = [](void* /*user*/, const crumple_contact** contacts) {
    *contacts = &contact;
    return 1U;
  };
  table.get_state = [](void* /*user*/, std::uint64_t body, crumple_rigid_state* state) {
    state->inverse_mass = body == 1 ? 0.001F : 0.0F;
    return crumple_bool{body < 10};
  };
  open();
  const crumple_contact_side nose{1, {0, 0.5, 2}, {0, 0.5F, 2}, {0, 0, -1}, {0, 0, 9}};
  const crumple_contact wall{sizeof wall, 0, nose, {2, nose.point}, {0, 0, 1}, {3, 0, 9}, 0.5F};
  const auto touch = [&](const auto& spoil) {
    contact = wall;
    spoil();
    for (int step = 0; step < 3; ++step) step_bare(world);
  };
  touch([] {});
  for (const std::uint64_t other : {0U, 1U, 99U}) touch([&] { contact.b.rigid_body = other; });
  for (const float absurd : {NAN, INFINITY, 3e38F}) {
    for (float* field :
         {&contact.depth, &contact.normal.z, &contact.approach.z, &contact.approach.x,
          &contact.friction, &contact.a.local_point.x, &contact.a.local_push.z,
          &contact.a.velocity.z, &contact.a.spin.y, &contact.b.local_push.x})
      touch([&] { *field = absurd; });
    touch([&] { contact.a.point.x = absurd; });
  }
  EXPECT_THAT(get<crumple_body_summary>(crumple_body_get_summary, car).max_displacement,
              ::testing::AllOf(::testing::Gt(0.05F), ::testing::Le(0.602F)));
}

TEST_F(CRules, DrivingOnTheEnginesWheelsAllocatesNothing) {
  table.get_wheel_contacts = [](void* /*user*/, std::uint64_t /*body*/,
                                const crumple_wheel_contact** wheels) {
    static const auto wheel =
        sized(crumple_wheel_contact{0, 0, {}, crumple_material_named("mud"), 0, 0.3F, 14});
    *wheels = &wheel;
    return 1U;
  };
  open();
  std::array events{sized(crumple_rolling_event{})};
  std::uint32_t count = 0;
  const auto drive = [&] {
    for (int step = 0; step < 60; ++step) {
      step_bare(world);
      EXPECT_DONE(crumple_events_get_rolling(world, events.data(), 1, &count));
    }
  };
  drive();
  const std::optional<std::size_t> before = allocations_so_far();
  drive();
  EXPECT_EQ(allocations_so_far(), before);
  EXPECT_GT(count, 0U);
  EXPECT_GT(get<crumple_body_summary>(crumple_body_get_summary, car).mean_dirt.mud, 0);
}

}  // namespace
}  // namespace crumple::testing
