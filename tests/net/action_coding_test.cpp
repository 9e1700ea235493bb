#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "base/variants.h"
#include "body/action_traits.h"
#include "crumple/body.h"
#include "net/state_coding.h"

namespace crumple::testing {
namespace {

Bytes coded_kind(std::size_t kind) {
  BitCoder writer;
  writer.extensible(kind, 3);
  return writer.take();
}

TEST(ActionCoding, TheFirstSevenKindsTakeThreeBitsAndLaterOnesFollowAnEscape) {
  for (std::uint8_t kind = 0; kind < 7; ++kind) EXPECT_EQ(coded_kind(kind), Bytes{kind});
  for (std::size_t kind = 0; kind < 300; ++kind) {
    const Bytes bytes = coded_kind(kind);
    BitCoder reader(bytes);
    std::size_t read = 12345;
    reader.extensible(read, 3);
    EXPECT_EQ(read, kind);
    EXPECT_TRUE(reader.is_done());
  }
}

TEST(ActionCoding, EveryKindComesBackAndAnUnknownOneIsRefused) {
  for (std::size_t kind = 0; kind < std::variant_size_v<Action> + 20; ++kind) {
    std::optional<Action> sent = default_alternative<Action>(kind);
    BitCoder writer;
    if (sent) code(writer, *sent);
    Bytes bytes = sent ? writer.take() : coded_kind(kind);
    bytes.resize(100);  // Enough for any kind, so that only the kind itself can be at fault.
    BitCoder reader(bytes);
    Action read = ScrapeAction{.speed = 1};
    code(reader, read);
    EXPECT_EQ(reader.is_sound(), sent.has_value()) << kind;
    EXPECT_TRUE(!sent || read == *sent) << kind;
  }
}

TEST(ActionCoding, TheCApiHasAConstantForTheLastKind) {
  std::ostringstream header;
  header << std::ifstream(CRUMPLE_SOURCE "/include/crumple/c/commands.h").rdbuf();
  const std::string last = " = " + std::to_string(std::variant_size_v<Action>) + "\n};";
  EXPECT_NE(header.str().find(last), std::string::npos) << "add a CRUMPLE_COMMAND_* constant";
}

TEST(ActionTraits, LimitOnlyTheSpeedOfAKindThatHasOne) {
  Action scrape = ScrapeAction{.speed = 1280, .distance = 1280};
  EXPECT_EQ(speed_of(scrape), 10.0F);
  limit_speed(scrape, 128);
  EXPECT_EQ(scrape, Action(ScrapeAction{.speed = 128, .distance = 1280}));
  Action repair = RepairAction{.share = 4096};
  limit_speed(repair, 0);
  EXPECT_EQ(speed_of(repair), 0.0F);
  EXPECT_TRUE(starts_epoch(repair));
}

TEST(ActionTraits, APartOrPaneThatIsAlreadySoMakesAnActionRedundant) {
  const std::vector shapes{CollisionShape::box({{-1, 0, -2}, {1, 1, 2}})};
  Body body(BodyDefinition::create({.collision = shapes,
                                    .parts = {{"door", {}, shapes}},
                                    .panes = {{"window", {}, {{0, 1, 0}}}}})
                .value());
  EXPECT_FALSE(is_redundant(PartAction{0, PartState::swinging}, body));
  EXPECT_FALSE(is_redundant(GlassAction{0, GlassState::cracked}, body));
  ASSERT_TRUE(body.set_part(0, PartState::off) && body.set_pane(0, {GlassState::cracked}));
  EXPECT_TRUE(is_redundant(PartAction{0, PartState::swinging}, body));
  EXPECT_TRUE(is_redundant(GlassAction{0, GlassState::cracked}, body));
  EXPECT_FALSE(is_redundant(GlassAction{0, GlassState::broken}, body));
}

}  // namespace
}  // namespace crumple::testing
