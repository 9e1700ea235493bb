#include "crumple/content.h"

namespace crumple::content {

std::span<const ShippedScenario> scenarios() {
  static constexpr std::array shipped{
#include "scenario_list.inc"
  };
  return shipped;
}

}  // namespace crumple::content
