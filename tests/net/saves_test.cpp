#include "crumple/saves.h"

#include "base/checksum.h"
#include "net/plane_coding.h"
#include "net/save_format.h"
#include "net/state_file.h"
#include "net/table.h"
#include "scenario/reading.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

/// The box car, with a door and a window. Saves of released versions are of this.
BodyDefinition hatchback(const Profile& profile = {}) {
  const Box door{{0.8F, 0.3F, -0.2F}, {0.9F, 1.3F, 0.9F}};
  return must(BodyDefinition::create(
      {.profile = profile,
       .collision = {CollisionShape::box(car_box)},
       .parts = {{"door",
                  {.pivot = {0.9F, 0.8F, 0.9F}, .latch = {0.9F, 0.8F, -0.2F}},
                  {CollisionShape::box(door)}}},
       .panes = {{"window", {}, {{0, 1.2F, -2.2F}, {0.5F, 1.0F, -2.2F}, {-0.5F, 1.0F, -2.2F}}}}}));
}

Body wrecked_hatchback() {
  Body body(hatchback());
  batter(body, 10, 4);
  must(body.scrape(
      {.point = {0.9F, 0.6F, 0}, .slide = {0, 1, 9}, .seconds = 0.3F, .reach = {0, 0.2F, 1}}));
  must(body.soil(
      std::array{Spray{.contact = {0.8F, 0, 1.3F}, .deposit = {.dust = 0.1F, .mud = 0.6F}}}));
  must(body.set_part(0, PartState::off));
  must(body.set_pane(0, {GlassState::cracked, {0.1F, 1.1F, -2.2F}}));
  batter(body, 2, 5);
  return body;
}

Bytes fixture(const std::string& name) {
  const std::string text = contents_of(CRUMPLE_SOURCE "/tests/net/fixtures/" + name);
  return {text.begin(), text.end()};
}

TEST(Saves, ABodyLoadsBackExactlyAndOnlyOnce) {
  const Body wreck = wrecked_hatchback();
  ASSERT_GT(wreck.mean_dirt().mud, 0.0F);
  const Bytes saved = save(wreck);
  Body loaded(hatchback());
  batter(loaded, 3, 9);
  Dice dice(1);
  const Command earlier = loaded.stamp(must(loaded.decide(random_hit(loaded, dice))));
  for (int round = 0; round < 100; ++round) must(load(loaded, saved));
  EXPECT_FALSE(must(loaded.apply(earlier))) << "it is of the epoch before";
  EXPECT_EQ(loaded.hash(), wreck.hash());
  EXPECT_EQ(loaded.dirt_at({0.9F, 0.3F, 1}), wreck.dirt_at({0.9F, 0.3F, 1}));
  EXPECT_EQ(loaded.lost_part(0)->mean_dirt(), wreck.lost_part(0)->mean_dirt());
  EXPECT_EQ(save(loaded), saved);

  must(load(loaded, save(Body(hatchback()))));
  EXPECT_EQ(loaded.hash(), Body(hatchback()).hash());
  EXPECT_EQ(loaded.mean_dirt(), Dirt{});
}

TEST(Saves, ASaveIsResampledToAnotherResolutionAndHeldToNewLimits) {
  const Body wreck = wrecked_hatchback();
  Body finer(hatchback({.resolution = {32, 12, 8}}));
  must(load(finer, save(wreck)));
  Dice dice(2);
  float miss = 0;
  float depth = 0;
  for (int sample = 0; sample < 200; ++sample) {
    const Vec3 point = dice.in(car_box);
    miss += glm::distance(finer.displacement_at(point), wreck.displacement_at(point));
    depth += glm::length(wreck.displacement_at(point));
  }
  EXPECT_LT(miss, 0.15F * depth);
  EXPECT_NEAR(finer.mean_dirt().mud, wreck.mean_dirt().mud, 0.2F * wreck.mean_dirt().mud);
  EXPECT_NEAR(finer.max_paint().scratch, wreck.max_paint().scratch, 0.005F);
  EXPECT_TRUE(finer.lost_part(0)->is_dented());
  EXPECT_EQ(finer.pane(0).state, GlassState::cracked);

  Body stiffer(hatchback({.max_displacement = 0.05F, .max_scratch = 0.01F}));
  must(load(stiffer, save(wreck)));
  EXPECT_NEAR(stiffer.max_displacement(), 0.05F, 0.002F);
  EXPECT_NEAR(stiffer.max_paint().scratch, 0.01F, 0.0005F);
  Body plain(box_definition());
  must(load(plain, save(wreck)));
  EXPECT_EQ(plain.max_displacement(), wreck.max_displacement()) << "it has no door to lose";
}

TEST(Saves, APreviewListsWhatALoadWouldDropClampOrResample) {
  using enum LoadLoss::Kind;
  using enum LoadLoss::Change;
  using Losses = std::vector<std::tuple<LoadLoss::Kind, LoadLoss::Change, std::string>>;
  const Bytes saved = save(wrecked_hatchback());
  const auto losses_in = [&](const BodyDefinition& definition) {
    const Body body(definition);
    Losses found;
    for (const LoadLoss& loss : must(preview_load(body, saved)))
      found.emplace_back(loss.kind, loss.change, loss.name);
    EXPECT_FALSE(body.is_dented());
    return found;
  };
  EXPECT_EQ(losses_in(hatchback()), Losses{});
  EXPECT_EQ(losses_in(hatchback({.max_displacement = 2})), Losses{});
  EXPECT_EQ(losses_in(hatchback({.max_displacement = 0.05F})),
            (Losses{{dents, clamped, ""}, {dents, clamped, "door"}}));
  EXPECT_EQ(losses_in(hatchback({.max_scratch = 0.01F})),
            (Losses{{paint, clamped, ""}, {paint, clamped, "door"}}));
  EXPECT_EQ(losses_in(hatchback({.dirt_multiplier = 0})),
            (Losses{{dirt, dropped, ""}, {dirt, dropped, "door"}}));
  EXPECT_EQ(losses_in(hatchback({.hinged_parts = false})), (Losses{{part, dropped, "door"}}));
  EXPECT_EQ(losses_in(box_definition()),
            (Losses{{part, dropped, "door"}, {pane, dropped, "window"}}));
  EXPECT_THAT(losses_in(hatchback({.dents = false})),
              ::testing::IsSupersetOf(Losses{{dents, dropped, ""}, {paint, dropped, ""}}));
  EXPECT_THAT(losses_in(hatchback({.resolution = {8, 4, 4}})),
              ::testing::IsSupersetOf(Losses{{dents, resampled, ""}, {dirt, resampled, ""}}));

  const Body stiff(hatchback({.max_displacement = 0.05F}), {.stable_id = 7});
  const LoadLoss first = must(preview_load(stiff, saved)).front();
  EXPECT_EQ(first.stable_id, 7U);
  EXPECT_THAT(first.message, HasSubstr("mm deep to 50"));
  EXPECT_THAT(refusal(preview_load(stiff, ByteSpan(saved).first(99))), HasSubstr("cut short"));
}

TEST(Saves, APreviewIsEmptyExactlyWhenTheBodySavesToTheSameBytesAgain) {
  Dice dice(14);
  int exact = 0;
  for (unsigned round = 0; round < 60; ++round) {
    Body wreck(hatchback());
    batter(wreck, dice.below(5), round);
    if (dice.below(2) == 0) must(wreck.set_part(0, PartState::off));
    if (dice.below(2) == 0) must(wreck.fill(DirtChannel::snow, 0.3F));
    Profile profile;
    profile.max_displacement = 0.1F * static_cast<float>(1 + dice.below(9));
    profile.hinged_parts = dice.below(4) != 0;
    profile.dirt_multiplier = dice.below(4) == 0 ? 0.0F : 1.0F;
    Body body(hatchback(profile));
    batter(body, 1, round + 100);
    const bool is_exact = must(preview_load(body, save(wreck))).empty();
    must(load(body, save(wreck)));
    EXPECT_EQ(save(body) == save(wreck), is_exact) << round;
    exact += is_exact ? 1 : 0;
  }
  EXPECT_GT(exact, 10);
  EXPECT_LT(exact, 50);
}

TEST(Saves, EveryTruncationAndBitFlipIsRefusedWithTheStateUntouched) {
  Bytes saved = save(wrecked_hatchback());
  Body body(hatchback());
  batter(body, 2, 7);
  const std::uint64_t revision = body.revision();
  for (std::size_t size = 0; size < saved.size(); ++size)
    ASSERT_FALSE(load(body, ByteSpan(saved).first(size)));
  for (std::size_t bit = 0; bit < 8 * saved.size(); ++bit) {
    saved[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
    ASSERT_FALSE(load(body, saved)) << bit;
    saved[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
  }
  EXPECT_EQ(body.revision(), revision);
  EXPECT_THAT(refusal(load(body, {})), HasSubstr("it is empty"));
  EXPECT_THAT(refusal(load(body, ByteSpan(saved).first(99))), HasSubstr("damaged or cut short"));
}

TEST(Saves, ANewerVersionIsRefusedByName) {
  Bytes saved = save(wrecked_hatchback());
  saved.resize(saved.size() - 4);
  saved[8] = 2;
  EXPECT_THAT(refusal(inspect_save(saved)), HasSubstr("of version 2, or is damaged"));
  append_checksum(saved);
  EXPECT_EQ(refusal(inspect_save(saved)),
            "the save is of version 2, from a newer Crumple; allowed: up to 1");
}

TEST(Saves, AWorldTooLargeToLoadBackIsNotSaved) {
  authoring::Vehicle car = box_car();
  car.definition = box_definition({.resolution = {64, 64, 64}});
  app::Lab lab(app::engine_names().front(),
               {.atlas = {.slot_width = 4096, .slot_height = 64, .slots = 1}});
  // Each has 2^20 numbers of dirt, so the last is one too many.
  for (int index = 0; index < 65; ++index) {
    const BodyId id = lab.add_car("car" + std::to_string(index), car, {{10.0 * index, 0, 0}}).id;
    for (const DirtChannel channel : dirt_channels) must(lab.world().fill(id, channel, 0.5F));
  }
  EXPECT_THAT(refusal(lab.world().save()), HasSubstr("the save would have 65 bodies"));
}

TEST(Saves, TheCapOnBodiesIsExact) {
  SaveContents contents{.is_world = true, .bodies = std::vector<BodyRecord>(65537)};
  EXPECT_THAT(refusal(check_size(contents)), HasSubstr("the save would have 65537 bodies"));
  contents.bodies.pop_back();
  EXPECT_EQ(refusal(check_size(contents)), "no error");
}

TEST(Saves, TheChecksumIsTheUsualCrc32) {
  const std::string digits = "123456789";
  EXPECT_EQ(checksum_of(Bytes(digits.begin(), digits.end())), 0xcbf43926U);
}

TEST(Saves, AnyPlanesSurviveCompression) {
  Dice dice(8);
  for (int round = 0; round < 60; ++round) {
    const glm::ivec3 counts(4 + 4 * dice.below(2), 4, 4 + 4 * dice.below(3));
    std::array<Plane, 3> planes;
    std::array<Plane, 3> hints;
    const int range = 1 << dice.below(17);
    for (Plane* plane : {&planes[0], &planes[2], &hints[round % 3]}) {
      plane->resize(static_cast<std::size_t>(counts.x) * counts.y * counts.z);
      for (std::int32_t& value : *plane)
        value = dice.below(3) == 0 ? 0 : dice.below(2 * range - 1) - range + 1;
    }
    if (round % 6 == 0) planes[0] = hints[0];
    std::array<Plane, 3> read;
    ASSERT_TRUE(expand(compress(planes, counts, hints), read, counts, -65535, 65535, hints));
    ASSERT_EQ(read, planes);
  }
}

class WorldSaves : public AtTable {
 protected:
  void SetUp() override {
    role = NetworkRole::authority;
    car.definition = hatchback();
    vehicle = &car;
    furnish = [](Seat& seat) {
      plant(seat, thin_fence(), 1, {0, 0, 20}, 4);
      plant(seat, Species{}, 10, {0, 0, -20});
    };
    begin({}, 0);
  }
  void wreck() {
    must(server().world().copy_from(server().car(), wrecked_hatchback()));
    must(server().world().scenery().shatter(2, {0, 0, 9}));
    must(server().world().scenery().shatter(3));
    must(server().world().scenery().respawn(3));
    must(server().world().scenery().shatter(10, {0, 0, -9}));
    run_for(12);
  }

  authoring::Vehicle car = box_car();
};
ON_EVERY_ENGINE(WorldSaves);

// Fault 19.
TEST_P(WorldSaves, AWorldLoadsBackExactlyWithNoEvent) {
  wreck();
  ASSERT_EQ(server().world().scenery().state(10), SceneryState::settled);
  const Bytes saved = must(server().world().save(Bytes{1, 2, 3}));

  Seat& other = furnished(NetworkRole::authority);
  must(other.world().hit(other.car(1), wall_hit(5)));
  must(other.world().scenery().shatter(1));
  other.lab.step(tick);
  other.lab.trim_events(0);
  EXPECT_EQ(must(other.world().load(saved)), (Bytes{1, 2, 3}));
  EXPECT_EQ(other.hash(), server().hash());
  EXPECT_EQ(must(other.world().save(Bytes{1, 2, 3})), saved);
  EXPECT_EQ(must(other.world().part(other.car(), 0)).pose.position,
            must(server().world().part(server().car(), 0)).pose.position);
  for (int step = 0; step < 30; ++step) other.lab.step(tick);
  EXPECT_EQ(other.lab.dents().size() + other.lab.part_events().size() +
                other.lab.glass_events().size() + other.lab.scenery_events().size() +
                other.world().debris().size(),
            0U);
  EXPECT_EQ(other.body().hash(), server().body().hash());
}

TEST_P(WorldSaves, LoadingIsAllOrNothing) {
  wreck();
  const Bytes saved = must(server().world().save());
  const auto refusal_by = [&](Seat& seat) {
    const std::uint64_t before = seat.hash();
    std::string why = refusal(seat.world().load(saved));
    EXPECT_EQ(seat.hash(), before);
    return why;
  };
  furnish = [](Seat& seat) { plant(seat, thin_fence(), 10, {0, 0, 20}); };
  EXPECT_THAT(refusal_by(furnished(role)), HasSubstr("the save is of other scenery"));
  cars = 1;
  EXPECT_THAT(refusal_by(furnished(role)),
              HasSubstr("the save has body 2, which this world lacks"));
  EXPECT_THAT(refusal(server().world().load(server().car(), saved)),
              HasSubstr("the save of a world"));
  EXPECT_THAT(refusal(server().world().load(save(server().body()))),
              HasSubstr("the save of one body"));
}

TEST_P(WorldSaves, APreviewNamesTheBodyAndFailsAsTheLoadWould) {
  wreck();
  const Bytes saved = must(server().world().save());
  EXPECT_TRUE(must(server().world().preview_load(saved)).empty());
  must(server().world().redefine(server().car(), box_definition()));
  must(server().world().repair(server().car()));
  const std::uint64_t before = server().hash();
  const std::vector<LoadLoss> losses = must(server().world().preview_load(saved));
  ASSERT_EQ(losses.size(), 2U);
  EXPECT_EQ(losses[0].stable_id, server().body().stable_id());
  EXPECT_EQ(losses[0].message, "the lost part door is dropped, since no part has that name");
  EXPECT_EQ(server().hash(), before);
  cars = 1;
  EXPECT_THAT(refusal(furnished(role).world().preview_load(saved)), HasSubstr("this world lacks"));
}

TEST_P(WorldSaves, ARenumberedSaveSwapsBodiesOrLeavesThemOut) {
  using Changes = std::vector<StableIdChange>;
  wreck();
  const std::uint64_t wrecked = server().body().hash();
  const Bytes saved = must(server().world().save(Bytes{4}));
  const SaveSummary summary = must(inspect_save(saved));
  ASSERT_EQ(summary.saved_bodies.size(), 2U);
  EXPECT_FALSE(summary.saved_bodies[0].is_untouched);
  EXPECT_TRUE(summary.saved_bodies[1].is_untouched);
  EXPECT_EQ(summary.scenery_ids, (std::vector<std::uint64_t>{2, 3, 10}));

  const Changes swap{{1, 2}, {2, 1}};
  const Bytes swapped = must(renumber_save(saved, swap));
  EXPECT_EQ(must(renumber_save(swapped, swap)), saved);
  EXPECT_EQ(must(server().world().load(swapped)), Bytes{4});
  EXPECT_EQ(server().body(1).hash(), wrecked);
  EXPECT_FALSE(server().body(0).is_dented());
  EXPECT_EQ(must(inspect_save(must(renumber_save(saved, Changes{{2, 0}})))).bodies, 1U);

  EXPECT_EQ(refusal(renumber_save(saved, Changes{{1, 2}})),
            "two bodies would have the stable id 2");
  EXPECT_EQ(refusal(renumber_save(saved, Changes{{1, 5}, {1, 6}})), "body 1 is changed twice");
  EXPECT_EQ(refusal(renumber_save(saved, Changes{{9, 5}})), "the save has no body 9");
}

// The files of released versions are never made again, and their figures never change.
TEST_P(WorldSaves, ASaveOfVersionOneOpensWhole) {
  const Bytes saved = fixture("world_version_1.save");
  EXPECT_EQ(must(inspect_save(saved)).version, 1);
  EXPECT_EQ(must(server().world().load(saved)), (Bytes{1, 2, 3}));
  const Body& body = server().body();
  EXPECT_EQ(body.hash(), 4817348722480802296U);
  EXPECT_NE(must(server().world().part(server().car(), 0)).pose.position, WorldPoint(0.0));
  EXPECT_FLOAT_EQ(body.max_displacement(), 0.59944576F);
  EXPECT_FLOAT_EQ(body.mean_dirt().mud, 0.06627354F);
  EXPECT_EQ(body.part(0), PartState::off);
  EXPECT_EQ(body.pane(0).state, GlassState::cracked);
  EXPECT_FALSE(server().body(1).is_dented());
  const Scenery& scenery = server().world().scenery();
  EXPECT_EQ(scenery.state(2), SceneryState::broken);
  EXPECT_EQ(must(scenery.status(3)).respawns, 1);
  EXPECT_EQ(scenery.state(10), SceneryState::settled);
}

TEST_P(WorldSaves, ASaveOfVersionOneWithAllThatIsHalfWayOpensWhole) {
  furnish = [](Seat& seat) {
    plant(seat, thin_fence({.glass = true}), 1, {0, 0, 20});
    plant(seat, Species{}, 10, {0, 0, -20});
  };
  begin({}, 0);
  must(server().world().load(fixture("half_way_version_1.save")));
  const Body& body = server().body(1);
  EXPECT_EQ(body.hash(), 6983953925856338398U);
  EXPECT_EQ(body.part(0), PartState::swinging);
  EXPECT_EQ(body.pane(0).state, GlassState::broken);
  EXPECT_FLOAT_EQ(body.mean_dirt().snow, 0.068310082F);
  EXPECT_FLOAT_EQ(body.mean_dirt().wet, 0.11395661F);
  const Scenery& scenery = server().world().scenery();
  EXPECT_EQ(scenery.state(1), SceneryState::cracked);
  EXPECT_EQ(must(scenery.status(1)).crack, Vec3(0.25F, 0.5F, 0));
  EXPECT_EQ(scenery.state(10), SceneryState::yielded);
}

TEST(Saves, ABodysSaveOfVersionOneOpensWhole) {
  Body body(hatchback());
  must(load(body, fixture("body_version_1.save")));
  EXPECT_EQ(body.hash(), 1230318702720888606U);
  EXPECT_FLOAT_EQ(body.max_paint().scratch, 0.032990508F);
  EXPECT_TRUE(body.lost_part(0)->is_dented());
}

TEST_P(WorldSaves, AServersStateOfVersionOneOpensWholeInTheProvingGround) {
  app::Stage stage(app::read_scenario({"proving_ground"}), GetParam());
  app::Lab& lab = stage.lab();
  EXPECT_THAT(must(app::load_state(stage, {}, fixture("server_version_1.save"))),
              ::testing::ElementsAre(HasSubstr("it does not name its level")));
  const Pose pose = lab.state(lab.player().rigid_body).pose;
  EXPECT_LT(glm::distance(pose.position, WorldPoint(3, 0, -4)), 0.02);
  EXPECT_NEAR(glm::dot(pose.rotation, app::rotation_from(1.0F)), 1, 1e-4);
  EXPECT_FLOAT_EQ(lab.body(lab.player()).max_displacement(), 0.72464377F);
  EXPECT_EQ(must(inspect_save(must(lab.world().save()))).scenery_changes, 41U);
}

TEST_P(WorldSaves, AServerRefusesAStateWhosePlacesItCannotReadAndLoadsNoneOfIt) {
  app::Stage stage(app::read_scenario({"rail"}), GetParam());
  World& world = stage.lab().world();
  const app::Car& player = stage.lab().player();
  const std::string far_off = R"({"format": 1, "cars": {")" + player.name +
                              R"(": {"centre": [1e9, 0, 0], "rotation": [0, 0, 0, 1]}}})";
  for (const auto& [own, part] :
       std::map<std::string, std::string>{{"score: 3", "another game's save"},
                                          {R"({"format": 2})", "from a newer Crumple"},
                                          {far_off, "no possible place"}}) {
    must(world.hit(player.id, front_hit(5)));
    const Bytes saved = must(world.save(Bytes(own.begin(), own.end())));
    must(world.repair(player.id));
    EXPECT_THAT(refusal(app::load_state(stage, {}, saved)), HasSubstr(part));
    EXPECT_FALSE(stage.lab().body(player).is_dented());
  }
}

}  // namespace
}  // namespace crumple::testing
