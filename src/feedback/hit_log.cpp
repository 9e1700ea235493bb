#include "feedback/hit_log.h"

#include "base/message.h"
#include "crumple/debug_draw.h"

namespace crumple {
namespace {

/// In the order of `JudgedHit::Outcome`.
constexpr std::array<std::string_view, 3> outcome_words{"played", "too weak", "steady contact"};
constexpr std::array<DebugColour, 3> outcome_colours{
    {{40, 220, 60, 255}, {235, 40, 40, 255}, {245, 215, 30, 255}}};

std::string mass_in_log(const RigidBodyState& state) {
  return state.inverse_mass > 0.0F ? error_of(1.0F / state.inverse_mass, " kg").message : "fixed";
}

/// Adding 0 turns a negative zero positive.
template <typename Value>
Value to_hundredths(Value value) {
  return glm::round(value * 100.0F) / 100.0F + 0.0F;
}

}  // namespace

std::string name_in_log(RigidBodyId body, std::string_view name) {
  return name.empty() ? error_of("body ", body.value).message : std::string(name);
}

std::string describe_hit(const JudgedHit& hit, std::string_view own_name, const RigidBodyState& own,
                         std::string_view other_name, const RigidBodyState& other) {
  return error_of("hit: ", name_in_log(hit.body, own_name), " (", mass_in_log(own), ") by ",
                  name_in_log(hit.other, other_name), " (", mass_in_log(other), "): impulse ",
                  to_hundredths(hit.impulse + hit.support), " m/s, support ",
                  to_hundredths(hit.support), " m/s, normal up ", to_hundredths(hit.normal.y),
                  ", intensity ", to_hundredths(hit.intensity), ", at ",
                  to_hundredths(Vec3(hit.point)), ": ",
                  outcome_words[static_cast<std::size_t>(hit.outcome)])
      .message;
}

void Feedback::draw_debug(DebugDrawing& drawing, RigidBodyId body) const {
  for (const JudgedHit& hit : recent_hits()) {
    if (body && hit.body != body) continue;
    const DebugColour colour = outcome_colours[static_cast<std::size_t>(hit.outcome)];
    const Vec3 arrow = hit.normal * (0.3F + 0.7F * hit.intensity);
    drawing.markers.push_back({hit.point, colour, {}});
    drawing.lines.push_back({hit.point, hit.point + WorldPoint(arrow), colour});
  }
}

}  // namespace crumple
