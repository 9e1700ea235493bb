#include "base/body_map.h"

#include <gtest/gtest.h>

#include <map>

#include "support/dice.h"

namespace crumple::testing {
namespace {

TEST(BodyMap, AgreesWithAStandardMapThroughAnySetsAndErasures) {
  BodyMap<int> map(default_memory());
  std::map<RigidBodyId, int> reference;
  Dice dice(1);
  const auto any_body = [&] {
    return RigidBodyId{static_cast<std::uint64_t>(dice.below(100) + 1) << (20 * dice.below(3))};
  };
  for (int turn = 0; turn < 20000; ++turn) {
    const RigidBodyId changed = any_body();
    if (dice.below(2) == 0) {
      map.set(changed, turn);
      reference[changed] = turn;
    } else {
      map.erase(changed);
      reference.erase(changed);
    }
    const RigidBodyId sought = any_body();
    const int* found = map.find(sought);
    ASSERT_EQ(found != nullptr ? *found : -1, reference.contains(sought) ? reference[sought] : -1);
    ASSERT_EQ(map.empty(), reference.empty());
  }
  EXPECT_EQ(map.find({}), nullptr);
}

}  // namespace
}  // namespace crumple::testing
