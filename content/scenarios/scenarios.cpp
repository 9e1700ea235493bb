#include "crumple/content.h"

namespace crumple::content {

std::span<const ShippedFile> scenarios() {
  static constexpr std::array shipped{
#include "scenarios.inc"
  };
  return shipped;
}

}  // namespace crumple::content
