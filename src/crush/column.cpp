#include "crush/column.h"

#include <utility>

namespace crumple {

bool Column::squeeze(float next, float bounce) {
  const float moved = next - std::exchange(overlap, next);
  const float sprung = overlap - lasting();
  const float spring = 1.0F / give();
  // The two are in series, so they bear one force, and the weaker yields first.
  const bool is_first_weaker = !springs[1].can_yield() ||
                               (springs[0].can_yield() && springs[0].yield() <= springs[1].yield());
  ColumnSpring& weaker = springs[is_first_weaker ? 0 : 1];
  ColumnSpring& stronger = springs[is_first_weaker ? 1 : 0];
  const bool yields = weaker.can_yield() && sprung * spring > weaker.yield();
  if (yields) {
    float travel = sprung + weaker.yield() / weaker.hardening;
    float softness = give() + 1.0F / weaker.hardening;
    const auto flow = [&](ColumnSpring& each) {
      each.lasting = std::min(each.lasting + (travel / softness - each.yield()) / each.hardening,
                              each.most_lasting);
    };
    if (stronger.can_yield() && travel / softness > stronger.yield()) {
      travel += stronger.yield() / stronger.hardening;
      softness += 1.0F / stronger.hardening;
      flow(stronger);
    }
    flow(weaker);
  }
  const float most = std::max(overlap - lasting(), 0.0F) * spring;
  force = std::clamp(force + release * spring * moved, bounce * most, most);
  return yields;
}

void Column::cut(float amount) {
  const float whole = give();
  for (ColumnSpring& each : springs) {
    each.lasting =
        std::min(each.lasting + amount * each.give / whole, std::max(each.room, each.lasting));
  }
}

void Column::pack() {
  if (cover == 0.0F) return;
  const std::array depths{depth(0), depth(1)};
  for (std::size_t side = 0; side < 2; ++side) {
    ColumnSpring& each = springs[side];
    const float kept = std::min(depths[side] - (each.room - each.most_lasting), each.most_lasting);
    each.lasting = std::max(each.lasting, kept);
  }
}

}  // namespace crumple
