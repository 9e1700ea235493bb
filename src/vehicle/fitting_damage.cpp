#include "vehicle/fitting_damage.h"

#include <algorithm>

namespace crumple {
namespace {

/// m from a pane's points within which a hit is on the glass itself.
constexpr float on_the_glass = 0.3F;
/// m beyond that at which a hit counts for half.
constexpr float shock_reach = 0.8F;
/// m under a pane that still counts as its frame, such as the upper half of a door. Above it and
/// beside it may be air, which a press moves further than the metal.
constexpr float frame_depth = 0.3F;
/// The share of its frame's crush that bends a pane. A side window then breaks at 0.16 m.
constexpr float frame_share = 0.5F;

/// Cracks that start in the frame are drawn from a little way in.
Vec3 inside_from(const PaneDescription& pane, Vec3 edge) {
  return glm::mix(edge, middle_of(pane), 0.4F);
}

/// How far a pane is out of true, and the one of its points at which that is worst.
struct Bend {
  float metres = 0.0F;
  Vec3 worst{0.0F};
};

/// The largest change in distance between two of the pane's points.
Bend stretch_of(const PaneDescription& pane, std::span<const Vec3> moves) {
  const std::size_t count = moves.size();
  if (std::ranges::all_of(moves, [](Vec3 move) { return move == Vec3(0.0F); })) return {};

  Bend bend;
  for (std::size_t first = 0; first < count; ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      const Vec3 span = pane.points[first] - pane.points[second];
      const float change =
          std::abs(glm::length(span + moves[first] - moves[second]) - glm::length(span));
      if (change <= bend.metres) continue;
      const bool is_first = glm::length(moves[first]) > glm::length(moves[second]);
      bend = {change, pane.points[is_first ? first : second]};
    }
  }
  return bend;
}

/// The lattice is smooth, so a press square on to a pane carries it in whole and hardly stretches
/// it. Real pillars kink on the way, so the distance that the frame has gone counts as well.
Bend frame_crush_of(const Body& body, const PaneDescription& pane, std::span<const Vec3> moves) {
  Bend bend;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Vec3 point = pane.points[index];
    for (const Vec3 move : {moves[index], body.displacement_at(point - Vec3(0, frame_depth, 0))}) {
      const float metres = frame_share * glm::length(move);
      if (metres > bend.metres) bend = {metres, point};
    }
  }
  return bend;
}

}  // namespace

bool is_latch_damaged(const Body& body, std::size_t part) {
  const Hinge& hinge = body.definition().description().parts[part].hinge;
  const auto is_damaged = [&](Vec3 offset) {
    return glm::length(body.displacement_at(hinge.latch + offset)) >= hinge.latch_depth;
  };
  const Vec3 along = 0.2F * (hinge.latch - hinge.pivot);
  const Vec3 aside = glm::normalize(hinge.axis) * glm::length(along);
  return std::ranges::any_of(std::array{Vec3(0.0F), along, -along, aside, -aside}, is_damaged);
}

std::optional<std::size_t> carrier_of(const Body& body, std::optional<std::size_t> part) {
  if (!part || body.part(*part) != PartState::latched) return part;
  return carrier_of(body, body.definition().description().parts[*part].parent);
}

PartState state_for_dents(const Body& body, std::size_t part, float blow) {
  const PartDescription& description = body.definition().description().parts[part];
  const PartState state = body.part(part);
  // What is mounted on a loose part has left the dents behind, and has nothing to swing from.
  if (carrier_of(body, description.parent))
    return state == PartState::swinging ? PartState::off : state;
  if (glm::length(body.displacement_at(description.hinge.pivot)) >= description.hinge.tear_depth)
    return PartState::off;
  if (state != PartState::latched || !is_latch_damaged(body, part)) return state;
  // The blow that frees a part is over before it has a body, but its hinge has had to stop it.
  return description.hinge.mass * blow / load_time > description.hinge.tear_load
             ? PartState::off
             : PartState::swinging;
}

Vec3 middle_of(const PaneDescription& pane) {
  Vec3 sum(0.0F);
  for (const Vec3 point : pane.points) sum += point;
  return sum / static_cast<float>(pane.points.size());
}

Vec3 facing_of(const PaneDescription& pane, const Box& body) {
  const Vec3 middle = middle_of(pane);
  const Vec3 outward = unit_or(middle - body.centre(), {0, 1, 0});
  Vec3 sum(0.0F);
  for (const Vec3 point : pane.points) {
    const Vec3 normal = glm::cross(point - middle, pane.points.front() - middle);
    sum += glm::dot(normal, outward) < 0.0F ? -normal : normal;
  }
  return unit_or(sum, outward);
}

PaneDamage damage_for_bend(const Body& body, std::size_t pane) {
  const PaneDescription& glass = body.definition().description().panes[pane];
  std::array<Vec3, 64> room{};
  const std::span moves = std::span(room).first(glass.points.size());
  std::ranges::transform(glass.points, moves.begin(),
                         [&](Vec3 point) { return body.displacement_at(point); });
  const Bend bend = std::ranges::max({stretch_of(glass, moves), frame_crush_of(body, glass, moves)},
                                     {}, &Bend::metres);
  const Glazing& glazing = glass.glazing;
  if (bend.metres < glazing.crack_bend && bend.metres < glazing.break_bend) return {};
  return {bend.metres >= glazing.break_bend ? GlassState::broken : GlassState::cracked,
          inside_from(glass, bend.worst)};
}

PaneDamage damage_for_hit(const Body& body, std::size_t pane, Vec3 point, float speed,
                          bool was_intact) {
  const PaneDescription& glass = body.definition().description().panes[pane];
  const Glazing& glazing = glass.glazing;
  const Vec3 nearest =
      std::ranges::min(glass.points, {}, [&](Vec3 each) { return glm::distance(each, point); });
  const float away = std::max(glm::distance(nearest, point) - on_the_glass, 0.0F) / shock_reach;
  const float felt = speed * std::min(body.damage_scale(), 1.0F) / (1.0F + away * away);
  const bool is_cracked = !was_intact && body.pane(pane).state == GlassState::cracked;
  const float breaking =
      is_cracked ? std::min(0.5F * (glazing.crack_speed + glazing.break_speed), glazing.break_speed)
                 : glazing.break_speed;
  if (felt < glazing.crack_speed && felt < breaking) return {};
  return {felt >= breaking ? GlassState::broken : GlassState::cracked,
          away == 0.0F ? point : inside_from(glass, nearest)};
}

std::uint64_t intact_panes(const Body& body) {
  std::uint64_t bits = 0;
  for (std::size_t pane = 0; pane < body.definition().description().panes.size(); ++pane)
    bits |= std::uint64_t{body.pane(pane).state == GlassState::intact} << pane;
  return bits;
}

}  // namespace crumple
