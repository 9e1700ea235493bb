#include "build_check.h"

#include "crumple/jolt.h"
//
#include <Jolt/RegisterTypes.h>

#include <array>

namespace crumple::jolt {
namespace {

/// In the order of their bits in `JPH_VERSION_ID`, above those of the version.
constexpr std::array jolt_features{"JPH_DOUBLE_PRECISION",
                                   "JPH_CROSS_PLATFORM_DETERMINISTIC",
                                   "JPH_FLOATING_POINT_EXCEPTIONS_ENABLED",
                                   "JPH_PROFILE_ENABLED",
                                   "JPH_EXTERNAL_PROFILE",
                                   "JPH_DEBUG_RENDERER",
                                   "JPH_DISABLE_TEMP_ALLOCATOR",
                                   "JPH_DISABLE_CUSTOM_ALLOCATOR",
                                   "JPH_OBJECT_LAYER_BITS=32",
                                   "JPH_ENABLE_ASSERTS",
                                   "JPH_OBJECT_STREAM"};
constexpr unsigned version_bits = 24;

/// Jolt does not tell its own id, but says whether a guess is right.
std::string differences_from_library() {
  using JPH::uint64;
  constexpr uint64 own = JPH_VERSION_ID;
  for (uint64 flipped = 1; flipped < uint64{1} << jolt_features.size(); ++flipped) {
    if (!JPH::VerifyJoltVersionIDInternal(own ^ (flipped << version_bits))) continue;
    std::string text;
    for (std::size_t bit = 0; bit < jolt_features.size(); ++bit) {
      if ((flipped >> bit & 1U) == 0) continue;
      const bool is_own = (own >> (version_bits + bit) & 1U) != 0;
      text.append(text.empty() ? "" : ", ")
          .append(is_own ? "only the adapter has " : "only Jolt has ")
          .append(jolt_features[bit]);
    }
    return text;
  }
  return "Jolt is not of version " + std::to_string(JPH_VERSION_MAJOR) + "." +
         std::to_string(JPH_VERSION_MINOR) + "." + std::to_string(JPH_VERSION_PATCH);
}

}  // namespace

Result<void> check_jolt_build() {
  if (JPH::VerifyJoltVersionID()) return {};
  return Error{
      "crumple::jolt was compiled for another build of Jolt: " + differences_from_library() +
      ". Give the target Jolt::Jolt the headers and defines of its library"};
}

}  // namespace crumple::jolt
