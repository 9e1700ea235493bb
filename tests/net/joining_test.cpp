// The password, and what peers must agree on.

#include "crumple/enet.h"
#include "net/table.h"

namespace crumple::testing {
namespace {

class Joining : public AtTable {
 protected:
  static constexpr std::string_view secret = "correct horse battery";

  static void give_password(Seat& seat, std::string_view password) {
    seat.network().set_credentials({std::string(password)});
    must(seat.network().set_cryptography(enet::cryptography()));
  }
  void open_with_password() {
    begin(steady_link, 0);
    give_password(server(), secret);
    link->on_message = [&](PeerId from, const Message& message) {
      recorded[from].push_back(message.bytes);
    };
  }
  Seat& join_with(std::string_view password) {
    Seat& seat = furnished(NetworkRole::client);
    give_password(seat, password);
    connect(seat);
    run_for(1);
    return seat;
  }
  /// Why a client is turned away, or nothing.
  std::string objection() {
    Seat& seat = join();
    run_for(0.5F);
    return seat.network().state() == JoinState::turned_away ? seat.events.back().text : "";
  }
  static authoring::Vehicle sedan_with(const std::function<void(BodyDescription&)>& change) {
    authoring::Vehicle car = sedan();
    BodyDescription description = car.definition.description();
    change(description);
    car.definition = must(BodyDefinition::create(description));
    return car;
  }

  std::map<PeerId, std::vector<Bytes>> recorded;
};
INSTANTIATE_TEST_SUITE_P(Engines, Joining, ::testing::Values(app::engine_names().front()));

/// Records are packed by the bit, so a text may begin at any.
bool holds_at_any_bit(const Bytes& bytes, std::string_view text) {
  for (unsigned shift = 0; shift < 8; ++shift) {
    std::string shifted;
    for (std::size_t at = 0; at + 1 < bytes.size(); ++at)
      shifted += static_cast<char>((bytes[at] + 256U * bytes[at + 1]) >> shift);
    if (shifted.find(text) != std::string::npos) return true;
  }
  return false;
}

TEST_P(Joining, ThePasswordIsInNoMessage) {
  open_with_password();
  server().network().set_credentials({std::string(secret), "the level's name"});
  Seat& seat = furnished(NetworkRole::client);
  give_password(seat, secret);
  seat.network().set_credentials({std::string(secret), "the level's name"});
  connect(seat);
  drain();
  EXPECT_EQ(seat.network().state(), JoinState::joined);
  EXPECT_TRUE(holds_at_any_bit(recorded[seat.id].front(), "the level's name"))
      << "it can find text";
  for (const auto& [from, messages] : recorded) {
    for (const Bytes& message : messages)
      EXPECT_FALSE(holds_at_any_bit(message, secret.substr(0, 6)));
  }
}

TEST_P(Joining, TheMessagesOfOneJoinDoNotServeForAnother) {
  open_with_password();
  const Seat& honest = join_with(secret);
  ASSERT_EQ(server().count(NetworkEvent::Kind::joined), 1U);
  const PeerId copy{90};
  must(server().network().add_peer(copy));
  for (const Bytes& message : recorded[honest.id]) server().network().receive(copy, message);
  step();
  EXPECT_EQ(server().count(NetworkEvent::Kind::joined), 1U);
  EXPECT_EQ(refused(Refusal::password), 1U);
  EXPECT_FALSE(server().network().set_owner(server().car(), copy));
}

TEST_P(Joining, AWrongOrMissingPasswordGetsNoState) {
  open_with_password();
  for (const std::string_view password : {"correct horse batter", ""}) {
    Seat& seat = join_with(password);
    EXPECT_EQ(seat.network().state(), JoinState::turned_away);
    EXPECT_EQ(seat.events.back().text, "the password is wrong");
    EXPECT_EQ(seat.network().counters().snapshots, 0U);
  }
}

TEST_P(Joining, ABodyThatIsAddedDuringTheChallengeGetsItsState) {
  open_with_password();
  Seat& seat = furnished(NetworkRole::client);
  give_password(seat, secret);
  connect(seat);
  for (Seat* each : {&server(), &seat}) each->lab.add_car("late", sedan(), {{0, 0, 30}});
  must(server().world().hit(server().car(2), front_hit(3)));
  drain();
  EXPECT_TRUE(seat.body(2).is_dented());
  EXPECT_EQ(complaints(), "");
}

TEST_P(Joining, APasswordWithoutCryptographyIsAnErrorAndFailingCryptographyLetsNobodyIn) {
  begin(steady_link, 0);
  Seat& guest = furnished(NetworkRole::client);
  for (Seat& seat : seats) seat.network().set_credentials({std::string(secret)});
  EXPECT_THAT(refusal(server().network().add_peer({5})), HasSubstr("set_cryptography"));
  EXPECT_THAT(refusal(guest.network().join()), HasSubstr("set_cryptography"));
  EXPECT_THAT(refusal(guest.network().set_cryptography({enet::cryptography().keyed_hash})),
              HasSubstr("random_bytes is null"));

  Cryptography broken = enet::cryptography();
  broken.random_bytes = [](void*, std::uint8_t*, std::size_t) { return false; };
  must(server().network().set_cryptography(broken));
  EXPECT_THAT(join_with(secret).events.back().text, HasSubstr("random_bytes has failed"));
  broken = enet::cryptography();
  broken.keyed_hash = [](void*, ByteSpan, ByteSpan, std::uint8_t*) { return false; };
  must(server().network().set_cryptography(broken));
  EXPECT_THAT(join_with(secret).events.back().text, HasSubstr("keyed_hash has failed"));
  EXPECT_EQ(server().count(NetworkEvent::Kind::joined), 0U);
}

TEST_P(Joining, EverySettingOfAHingeOrAPaneMustBeTheSame) {
  begin({}, 0);
  BodyDescription any = sedan().definition.description();
  const auto rows_of = [](BodyDescription& description) {
    std::vector<Setting> rows = settings_of(description.parts.back().hinge);
    std::ranges::copy(settings_of(description.panes.back().glazing), std::back_inserter(rows));
    return rows;
  };
  const std::vector<Setting> rows = rows_of(any);
  std::deque<authoring::Vehicle> others;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Setting::Value& value = rows[row].value;
    if (!std::holds_alternative<float*>(value) && !std::holds_alternative<Angle*>(value)) continue;
    vehicle = &others.emplace_back(sedan_with([&](BodyDescription& description) {
      const Setting::Value own = rows_of(description)[row].value;
      float& number = std::holds_alternative<float*>(own) ? *std::get<float*>(own)
                                                          : std::get<Angle*>(own)->radians;
      number = 0.9F * number + 0.002F;
    }));
    EXPECT_THAT(objection(), ::testing::AnyOf(::testing::EndsWith(std::string(rows[row].key)),
                                              ::testing::EndsWith("its parts")));
  }
  EXPECT_GE(others.size(), 12U);
  vehicle = &others.emplace_back(
      sedan_with([](BodyDescription& description) { description.panes[0].points[0].y += 0.05F; }));
  EXPECT_THAT(objection(), HasSubstr("the places of its panes"));
  vehicle = &sedan();
  settings.collision.rebuilds_per_step = 8;
  EXPECT_EQ(objection(), "");
  settings.collision.deform = false;
  EXPECT_EQ(objection(), "its settings differ from the authority's in collision.deform");
  seats.clear();
}

TEST_P(Joining, TheShapesOfATunedBodyMustStillBeTheSame) {
  cars = 1;
  begin({}, 0);
  must(server().world().redefine(server().car(), retuned(sedan().definition, [](Profile& profile) {
                                   profile.max_displacement = 0.3F;
                                 })));
  EXPECT_EQ(objection(), "");
  const authoring::Vehicle other = sedan_with([](BodyDescription& description) {
    description.panes[0].points[0].y += 0.05F;
    description.wheels[0].radius += 0.05F;
  });
  vehicle = &other;
  EXPECT_THAT(objection(), ::testing::EndsWith("in the places of its panes, its wheels"));
  seats.clear();
}

TEST_P(Joining, HingesAndGlassThatTheAuthorityTunesReachItsClients) {
  begin(steady_link, 1);
  must(server().world().redefine(server().car(), sedan_with([](BodyDescription& description) {
                                                   description.parts[1].hinge.tear_load = 77;
                                                   description.panes[2].glazing.break_speed = 30;
                                                 }).definition));
  join();
  drain();
  for (Seat& seat : seats) {
    EXPECT_EQ(seat.body().definition().description().parts[1].hinge.tear_load, 77);
    EXPECT_EQ(seat.body().definition().description().panes[2].glazing.break_speed, 30);
  }
}

}  // namespace
}  // namespace crumple::testing
