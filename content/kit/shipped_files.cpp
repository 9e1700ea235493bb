#include "crumple/content.h"

namespace crumple::content {

std::span<const ShippedFile> scenarios() {
  static constexpr std::array shipped{
#include "scenarios.inc"
  };
  return shipped;
}

std::span<const ShippedFile> props() {
  static constexpr std::array shipped{
#include "props.inc"
  };
  return shipped;
}

std::span<const ShippedFile> trees() {
  static constexpr std::array shipped{
#include "trees.inc"
  };
  return shipped;
}

}  // namespace crumple::content
