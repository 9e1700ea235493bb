#pragma once
/// The layouts that messages and saves share.

#include "body/image.h"
#include "net/bit_coder.h"
#include "vehicle/part_rest.h"

namespace crumple {

/// All that is kept of one body of a world.
struct BodyRecord {
  std::uint64_t target = 0;
  BodyImage image{};
  std::vector<PartRest> rests{};
};

struct SceneryUpdate {
  SceneryCommand command{};
  bool is_live = false;  ///< The change has just happened, so it fires events and throws debris.
};

void code(BitCoder& bits, Vec3& vector);
void code(BitCoder& bits, Action& action);
void code(BitCoder& bits, PartRest& rest);
void code(BitCoder& bits, BodyRecord& body);
/// Changes take the fewest bytes when they are sorted by id.
void code(BitCoder& bits, std::vector<SceneryUpdate>& scenery, std::size_t most);

}  // namespace crumple
