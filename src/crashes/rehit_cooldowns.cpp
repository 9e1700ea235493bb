#include "crashes/rehit_cooldowns.h"

namespace crumple {
namespace {

/// For so many s after a crash, a blow of less than this share of its speed, and of so many m/s,
/// is a fall back into it. With a copy the time is twice as long.
constexpr double cooldown_time = 0.75;
constexpr float falling_back_share = 0.2F;
constexpr float fastest_falling_back = 3.0F;

}  // namespace

void RehitCooldowns::start(const Crash& crash, double time, bool has_copy) {
  const RigidBodyId body = crash.bodies[0]->id;
  const RigidBodyId other = crash.bodies[1]->id;
  cooldowns_.emplace(body.value + other.value,
                     Cooldown{body, other, crash.solver.side(0).lean,
                              std::min(falling_back_share * crash.closing, fastest_falling_back),
                              time + (has_copy ? 2.0 : 1.0) * cooldown_time, has_copy});
}

void RehitCooldowns::expire(double time) {
  std::erase_if(cooldowns_, [&](const auto& each) { return each.second.until < time; });
}

bool RehitCooldowns::covers(const Patch& patch) const {
  const auto [first, last] = cooldowns_.equal_range(patch.own.body.value + patch.other.body.value);
  return std::any_of(first, last, [&](const auto& entry) {
    const Cooldown& each = entry.second;
    const bool is_own = each.body == patch.own.body && each.other == patch.other.body;
    const bool is_others = each.body == patch.other.body && each.other == patch.own.body;
    return (is_own || is_others) && patch.closing_speed() < each.closing &&
           (each.has_copy ||
            glm::dot(each.push, (is_own ? patch.own : patch.other).local_push) > 0.7F);
  });
}

}  // namespace crumple
