#include "base/packing.h"
#include "net/channel.h"
#include "net/table.h"

namespace crumple::testing {
namespace {

/// A client that says whatever it is told to. It owns the first car, and an honest one the third.
class Refusals : public AtTable {
 protected:
  static constexpr PeerId rogue{50};

  void SetUp() override {
    cars = 5;
    furnish = [](Seat& seat) {
      plant(seat, thin_fence(), 1, {0, 0, 5}, 30);
      plant(seat, Species{}, 100, {0, 0, -5});
    };
    begin({}, 1);
    hand(2, client());
  }

  static wire::Hello hello() {
    return {.wants = {{{1, 2, 3, 4, 5}, fingerprint_of(sedan().definition)}}};
  }
  void enter(const wire::Hello& greeting = hello()) {
    channel = std::make_unique<Channel>(default_memory());
    server().network().remove_peer(rogue);
    must(server().network().add_peer(rogue));
    say(greeting);
  }
  void sit_down() {
    enter();
    must(server().network().set_owner(server().car(), rogue));
    drain();
  }

  std::pmr::vector<Message> wrapped(ByteSpan record) {
    std::pmr::vector<Message> messages;
    channel->write(record);
    channel->add_budget(1, {65536, 100000000});
    NetworkCounters counters;
    channel->emit({}, {65536, 100000000}, messages, counters);
    return messages;
  }
  void say(ByteSpan record) {
    for (const Message& message : wrapped(record)) server().network().receive(rogue, message.bytes);
  }
  void say(const wire::Record& record) { say(wire::encode(record)); }

  wire::DamageReport report(const Action& action, std::uint64_t target = 1, std::uint64_t other = 0,
                            bool last = true) {
    ++reports;
    const std::uint32_t epoch = target <= 5 ? server().body(target - 1).epoch() : 0;
    return {target, reports, reports, epoch, last, {action, false, other}};
  }
  static DentAction fair_dent() { return must(Body(sedan().definition).decide(front_hit(3))); }

  /// It is counted once under its reason, with these words, and changes nothing.
  template <typename Said>
  void expect_refusal(const Said& said, Refusal reason, const std::string& words) {
    const std::uint64_t hash = server().hash();
    const std::uint64_t before = refused(reason);
    server().events.clear();
    say(said);
    step();
    EXPECT_EQ(refused(reason), before + 1) << words;
    EXPECT_THAT(complaints(), HasSubstr(words));
    EXPECT_EQ(server().hash(), hash) << words;
  }

  std::unique_ptr<Channel> channel;
  std::uint32_t reports = 0;
};
INSTANTIATE_TEST_SUITE_P(Engines, Refusals, ::testing::Values(app::engine_names().front()));

TEST_P(Refusals, ABodyThatTheSenderNeitherOwnsNorTouches) {
  sit_down();
  expect_refusal(report(fair_dent(), 2), Refusal::not_yours,
                 "body 2: the sender neither owns nor touches it");
  expect_refusal(report(fair_dent(), 2, 3), Refusal::not_yours, "neither owns nor touches");
  expect_refusal(report(fair_dent(), 5, 1), Refusal::not_yours, "it was not close to body 1");
  expect_refusal(report(fair_dent(), 9), Refusal::not_yours, "there is no body 9");
  expect_refusal(report(RepairAction{4096}, 2, 1), Refusal::not_yours, "neither owns");
  expect_refusal(report(PartAction{0, PartState::off}, 2, 1), Refusal::not_yours, "neither owns");
  expect_refusal(wire::DirtUpdate{3}, Refusal::not_yours, "only its owner sends its dirt");
  expect_refusal(wire::ImpactMessage{3, "Impact"}, Refusal::not_yours, "only its owner relays");
  expect_refusal(wire::Teleport{3}, Refusal::not_yours, "only its owner teleports it");
  expect_refusal(wire::CollisionClaim{3, 1}, Refusal::not_yours, "a collision that is not its own");
  say(report(fair_dent(), 2, 1));
  EXPECT_TRUE(server().body(1).is_dented()) << "the car beside its own";
}

TEST_P(Refusals, PointsSpeedsAndDepthsThatCannotBe) {
  sit_down();
  DentAction dent = fair_dent();
  dent.anchor = pack_point({0, 0.5F, 9});
  expect_refusal(report(dent), Refusal::outside_lattice, "is outside the lattice");
  expect_refusal(report(ScrapeAction{.centre = dent.anchor, .direction = {0, 0, 1}}),
                 Refusal::outside_lattice, "the scrape at");
  dent = fair_dent();
  dent.speed = 40 * 128 + 1;
  expect_refusal(report(dent), Refusal::too_fast, "profile.max_reported_speed, 40");
  expect_refusal(
      report(ScrapeAction{.centre = dent.anchor, .direction = {0, 0, 1}, .speed = dent.speed}),
      Refusal::too_fast, "max_reported_speed");
  dent = fair_dent();
  dent.speed = 128;
  dent.depth = pack_length(0.5F);
  expect_refusal(report(dent), Refusal::too_deep, "the dent is 0.5 m deep, but 1 m/s give at most");

  // Nor by revising an honest first version.
  const wire::DamageReport first = report(fair_dent(), 1, 0, false);
  say(first);
  wire::DamageReport deeper = report(dent);
  deeper.first = first.number;
  deeper.payload.is_revision = true;
  expect_refusal(deeper, Refusal::too_deep, "0.5 m deep");
}

TEST_P(Refusals, BreaksAndImpactsFarFromTheSendersVehicle) {
  sit_down();
  const auto breaking = [](SceneryCommand command) { return wire::SceneryBatch{{{command}}}; };
  expect_refusal(breaking({30, 0, SceneryState::broken}), Refusal::too_far,
                 "scenery 30: it is far");
  expect_refusal(breaking({77, 0, SceneryState::broken}), Refusal::too_far,
                 "has not streamed it in");
  expect_refusal(breaking({1, 0, SceneryState::broken, {0, 30000, 0}}), Refusal::outside_lattice,
                 "misses");
  expect_refusal(breaking({1, 0, SceneryState::broken, {}, {0, 0, 9000}}), Refusal::too_fast,
                 "max_reported_speed");
  expect_refusal(breaking({1, 0, SceneryState::yielded}), Refusal::malformed,
                 "the state of a tree");
  expect_refusal(breaking({1, 4, SceneryState::broken}), Refusal::stale, "respawned");
  expect_refusal(wire::ImpactMessage{1, "Impact", {16000, 0, 0}}, Refusal::too_far,
                 "an impact is far");
  say(breaking({1, 0, SceneryState::broken}));
  EXPECT_EQ(server().world().scenery().state(1), SceneryState::broken);
}

TEST_P(Refusals, WhatOnlyTheAuthorityMayDo) {
  sit_down();
  expect_refusal(report(CrushAction{{0, 900, 0}, {0, -1, 0}}), Refusal::authority_only,
                 "may crush");
  for (const wire::Record& record : std::vector<wire::Record>{
           wire::WashRequest{1}, wire::BodyStatus{3, rogue}, wire::CommandMessage{},
           wire::PartRestMessage{1}, wire::SceneryTuning{}, wire::Welcome{rogue}, wire::Challenge{},
           wire::Pong{}})
    expect_refusal(record, Refusal::authority_only, "only the authority sends");
  expect_refusal(wire::SceneryBatch{{{{1, 1}}}}, Refusal::authority_only, "respawns or settles");
  expect_refusal(
      wire::SceneryBatch{
          {{{.target = 100, .state = SceneryState::settled, .rotation = {0, 0, 0, 1}}}}},
      Refusal::authority_only, "respawns or settles");
  settings.network.owners_may_repair = false;
  must(server().world().set_settings(settings));
  expect_refusal(report(RepairAction{4096}), Refusal::authority_only, "owners_may_repair is off");
}

TEST_P(Refusals, RatesOverTheLimitWhichNeverAffectAnotherPeer) {
  sit_down();
  for (int each = 0; each < 16; ++each) say(report(fair_dent(), 1, 0, false));
  expect_refusal(report(fair_dent(), 1, 0, false), Refusal::too_often, "16 of its episodes open");
  run_for(1);
  const std::uint64_t before = refused(Refusal::too_often);
  must(client().world().hit(client().car(2), front_hit(3)));
  for (int each = 0; each < 1000; ++each) {
    say(report(RepairAction{1, {}, 1}));
    say(Bytes{31, 1, 2, 3});
  }
  EXPECT_EQ(refused(Refusal::too_often) - before, 400U);
  step();
  EXPECT_LE(server().network().events().size(), 64U);
  run_for(6);
  EXPECT_TRUE(server().body(2).is_dented());
  EXPECT_TRUE(agree());
}

TEST_P(Refusals, MalformedRecords) {
  sit_down();
  expect_refusal(Bytes{31}, Refusal::malformed, "a record cannot be read");
  expect_refusal(Bytes{}, Refusal::malformed, "a record cannot be read");
  expect_refusal(Bytes(3000000, 5), Refusal::malformed, "longer than any");
  expect_refusal(hello(), Refusal::malformed, "twice");
  expect_refusal(wire::PasswordProof{}, Refusal::malformed, "answers no challenge");
  expect_refusal(report(PartAction{60, PartState::off}), Refusal::malformed, "there is no part 60");
  expect_refusal(report(PartAction{0, PartState::off}, 1, 0, false), Refusal::malformed,
                 "marked last");
  expect_refusal(report(DentAction{.anchor = fair_dent().anchor}), Refusal::malformed, "direction");
  expect_refusal(wire::DamageReport{1, 1, 1}, Refusal::malformed, "out of order");
  expect_refusal(wire::DirtUpdate{1, 0, 0, 15, {0xff, 0xff}}, Refusal::malformed,
                 "dirt cannot be read");
  say(report(fair_dent()));
  EXPECT_TRUE(server().body().is_dented()) << "its stream goes on";
}

TEST_P(Refusals, EveryTruncationAndBitFlipOfAMessageChangesNothing) {
  sit_down();
  const auto each_spoiled = [](const Bytes& whole, const auto& use) {
    for (std::size_t size = 0; size < whole.size(); ++size) use(ByteSpan(whole).first(size));
    Bytes flipped = whole;
    for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
      flipped[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
      use(flipped);
      flipped[bit / 8] = whole[bit / 8];
    }
  };
  const Bytes message = wrapped(wire::encode(report(fair_dent()))).front().bytes;
  const std::uint64_t hash = server().hash();
  each_spoiled(message, [&](ByteSpan bytes) { server().network().receive(rogue, bytes); });
  EXPECT_EQ(refused(Refusal::malformed), 9 * message.size());
  EXPECT_EQ(server().hash(), hash);
  server().network().receive(rogue, message);
  EXPECT_TRUE(server().body().is_dented());

  // Likewise all that a late joiner gets.
  must(server().world().detach(server().car(1), 0));
  must(server().world().scenery().shatter(4));
  Seat& late = furnished(NetworkRole::client);
  std::size_t tried = 0;
  link->on_message = [&](PeerId from, const Message& sent) {
    if (from || sent.peer != late.id) return;
    const std::uint64_t before = late.hash();
    each_spoiled(sent.bytes, [&](ByteSpan bytes) { late.network().receive({}, bytes); });
    tried += 9 * sent.bytes.size();
    EXPECT_EQ(late.hash(), before);
  };
  connect(late);
  run_for(4);
  link->on_message = {};
  EXPECT_GT(tried, 2000U);
  EXPECT_EQ(late.network().counters().refused(Refusal::malformed), tried);
  EXPECT_TRUE(agree());
}

TEST_P(Refusals, JoiningNamesWhatDiffers) {
  server().network().set_credentials({"sesame", "level one"});
  must(server().network().set_cryptography(enet::cryptography()));
  const auto turned_away = [&](const Credentials& credentials, Refusal reason) {
    Seat& seat = furnished(NetworkRole::client);
    seat.network().set_credentials(credentials);
    must(seat.network().set_cryptography(enet::cryptography()));
    connect(seat);
    run_for(0.2F);
    EXPECT_EQ(seat.network().state(), JoinState::turned_away);
    EXPECT_EQ(seat.network().counters().snapshots, 0U);
    EXPECT_EQ(seat.events.back().reason, reason);
    return seat.events.back().text;
  };
  EXPECT_EQ(turned_away({"sesam", "level one"}, Refusal::password), "the password is wrong");
  EXPECT_EQ(turned_away({"sesame", "two\n"}, Refusal::game),
            R"(the client plays "two?", and the authority "level one")");
  furnish = [](Seat& seat) { plant(seat, thin_fence({.break_speed = 3}), 1, {}); };
  EXPECT_EQ(turned_away({"sesame", "level one"}, Refusal::definition),
            "definition 1 differs from the authority's in prop.break_speed");
  authoring::Vehicle other = sedan();
  other.definition = retuned(other.definition, [](Profile& profile) { profile.buckle = 0.1F; });
  vehicle = &other;
  EXPECT_EQ(turned_away({"sesame", "level one"}, Refusal::definition),
            "the definition of body 1 differs from the authority's in profile.buckle");

  enter({.version = 9});
  step();
  EXPECT_THAT(complaints(), HasSubstr("the client speaks protocol 9, and the authority " +
                                      std::to_string(protocol_version)));
  expect_refusal(report(fair_dent()), Refusal::not_joined, "no peer of this game");
  EXPECT_FALSE(server().network().set_owner(server().car(), rogue));
  server().network().remove_peer(rogue);
  must(server().network().add_peer(rogue));
  channel = std::make_unique<Channel>(default_memory());
  expect_refusal(report(fair_dent()), Refusal::not_joined, "has not asked to join");
  seats.clear();
}

TEST_P(Refusals, ABodyThatIsAddedLaterWithAnotherDefinitionIsNamedAndTheRestGoOn) {
  const auto add = [](Seat& seat, const BodyDefinition& definition) {
    const RigidBodyId body = seat.lab.arena().add_car(sedan(), {{0, 0, 60}});
    return must(
        seat.world().add_body({.rigid_body = body, .definition = definition, .stable_id = 40}));
  };
  add(client(), box_definition());
  run_for(0.2F);
  add(server(), sedan().definition);
  must(server().world().hit(server().car(), front_hit(3)));
  run_for(3);
  EXPECT_THAT(complaints(), ::testing::AllOf(HasSubstr("body 40 differs"),
                                             HasSubstr("its size, its parts, its glass")));
  EXPECT_EQ(client().network().counters().refused(Refusal::definition), 1U);
  EXPECT_EQ(client().body().hash(), server().body().hash());
}

}  // namespace
}  // namespace crumple::testing
