// The validator of scenery and debris finds each kind of broken invariant.

#include "body/inside.h"
#include "breakable/scenery_state.h"
#include "breakable/yard.h"

namespace crumple::testing {
namespace {

/// Scenery with no world: a fence that has broken, with id 1, and a tree that is falling.
struct BareScenery {
  BareScenery() {
    const std::array batch{Placement{1, must(scenery.define(thin_fence()))},
                           Placement{2, must(scenery.define(Species{})), {{5, 0, 0}}}};
    must(scenery.add(batch));
    for (const Placement& each : batch) must(scenery.shatter(each.id, {0, 0, 5}));
  }

  std::unique_ptr<app::Arena> arena = app::make_arena(app::engine_names().front());
  WorldOptions options;
  double time = 0.0;
  float step = 0.0F;
  WorldCounters counters;
  std::pmr::vector<SceneryEvent> events;
  std::pmr::vector<SceneryCommand> commands;
  std::pmr::vector<DebrisEvent> debris_events;
  bool is_guest = false;
  ContactTable table{arena->physics(), options.memory};
  Surroundings surroundings{arena->physics(), options,  time,          step,  counters,
                            events,           commands, debris_events, table, is_guest};
  Scenery::State state{surroundings};
  Scenery scenery = Inside::face_of<Scenery>(state);
};

std::string fault_after(const std::function<void(BareScenery&)>& corrupt) {
  BareScenery bare;
  EXPECT_EQ(refusal(bare.state.validate()), "no error");
  corrupt(bare);
  return refusal(bare.state.validate());
}

TEST(SceneryInvariants, AStaleContactRuleIsFound) {
  EXPECT_THAT(
      fault_after([](BareScenery& bare) { bare.table.set_rule({bare.state.sites.find(2)->body}); }),
      HasSubstr("scenery 2 has a stale contact rule"));
  EXPECT_THAT(fault_after([](BareScenery& bare) {
                bare.state.kinds[0].pieces.profile.collides_with_debris = false;
              }),
              HasSubstr("debris piece 1 has a stale contact rule"));
}

TEST(SceneryInvariants, ImpossibleStatesAreFound) {
  EXPECT_THAT(fault_after([](BareScenery& bare) {
                bare.state.changes.at(1).shared.state = SceneryState::yielded;
              }),
              HasSubstr("a state that its kind lacks"));
  EXPECT_THAT(fault_after([](BareScenery& bare) {
                bare.state.changes.at(2).shared.state = SceneryState::settled;
              }),
              HasSubstr("is armed, but"));
  EXPECT_THAT(fault_after([](BareScenery& bare) {
                bare.state.changes.at(1).predicted = SceneryCommand{1};
              }),
              HasSubstr("not ahead of the shared state"));
  EXPECT_THAT(fault_after([](BareScenery& bare) { bare.state.changes.erase(1); }),
              HasSubstr("has a timer"));
  EXPECT_THAT(fault_after([](BareScenery& bare) { bare.options.settings.debris.max_live = 2; }),
              HasSubstr("budget"));
}

TEST(SceneryInvariants, AReferenceToASiteThatWasStreamedOutIsFound) {
  EXPECT_THAT(fault_after([](BareScenery& bare) {
                const Site& site = *bare.state.sites.find(1);
                bare.scenery.remove(std::array{site.id});
                bare.state.let_through(site, {1});
              }),
              HasSubstr("is not streamed in"));
}

TEST(SceneryInvariants, TheyHoldAfterTuningStreamingAndRespawning) {
  BareScenery bare;
  const Placement tree = must(bare.scenery.status(2)).placement;
  const auto expect_valid = [&] { EXPECT_EQ(refusal(bare.state.validate()), "no error"); };
  must(bare.scenery.tune(tree.type, Species{.mode = TreeMode::bend}));
  must(bare.scenery.tune(must(bare.scenery.status(1)).placement.type,
                         PropProfile{.debris = {.collides_with_debris = false}}));
  expect_valid();
  bare.scenery.remove(std::array{tree.id});
  expect_valid();
  must(bare.scenery.add({&tree, 1}));
  expect_valid();
  must(bare.scenery.respawn_all());
  expect_valid();
}

}  // namespace
}  // namespace crumple::testing
