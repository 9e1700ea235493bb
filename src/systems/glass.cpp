// Cracks and breaks a body's glass, and throws its shards.

#include "systems/fitting_judge.h"
#include "vehicle/fitting_damage.h"

namespace crumple {
namespace {

bool can_break(const WorldBody& body, std::size_t pane) {
  return body.profile().dents && body.damage.pane(pane).state != GlassState::broken;
}

void throw_shards(DebrisPool& debris, const WorldBody& body, const PaneDescription& pane,
                  const RigidBodyState& carrier) {
  std::array<WorldPoint, 64> points{};
  std::ranges::transform(pane.points, points.begin(), [&](Vec3 point) {
    return carrier.pose.to_world(point + body.damage.displacement_at(point));
  });
  const Vec3 facing = carrier.pose.rotation * facing_of(pane, body.definition().lattice_bounds());
  debris.throw_shards(std::span(points).first(pane.points.size()), pane.glazing.shards, facing,
                      carrier.velocity_at(points.front()));
}

}  // namespace

void FittingJudge::worsen(const WorldBody& body, std::size_t pane, const PaneDamage& damage) {
  log_.commit_or_warn(body, [&](Body& changed) { return changed.set_pane(pane, damage); });
}

void FittingJudge::inflict(const WorldBody& body, const GlassHit& hit) {
  const std::vector<PaneDescription>& glass = body.description().panes;
  if (!world_.bodies.may_damage(body)) return;
  for (std::size_t pane = 0; pane < glass.size(); ++pane) {
    if (!can_break(body, pane) || carrier_of(body.damage, glass[pane].parent) != hit.part) continue;
    const bool was_intact = (hit.intact_panes >> pane & 1U) != 0;
    worsen(body, pane, damage_for_hit(body.damage, pane, hit.point, hit.speed, was_intact));
  }
}

void FittingJudge::blast_glass(const WorldBody& body, WorldPoint centre, float radius,
                               float speed) {
  const std::vector<PaneDescription>& glass = body.description().panes;
  if (!world_.bodies.may_damage(body) || !body.profile().dents) return;
  for (std::size_t pane = 0; pane < glass.size(); ++pane) {
    const Vec3 middle = middle_of(glass[pane]);
    const WorldPoint place = parts_.carried_state(body, glass[pane].parent).pose.to_world(middle);
    const float share = 1.0F - static_cast<float>(glm::distance(place, centre)) / radius;
    worsen(body, pane, damage_for_hit(body.damage, pane, middle, speed * std::max(share, 0.0F)));
  }
}

void FittingJudge::bend_glass(const WorldBody& body) {
  for (std::size_t pane = 0; pane < body.description().panes.size(); ++pane) {
    if (!can_break(body, pane)) continue;
    const auto carrier = carrier_of(body.damage, body.description().panes[pane].parent);
    // A part that swings still takes the body's dents, and so does its window.
    if (!carrier || body.damage.part(*carrier) != PartState::off)
      worsen(body, pane, damage_for_bend(body.damage, pane));
  }
}

void FittingJudge::show_glass(const WorldBody& body, bool is_quiet) {
  const std::vector<PaneDescription>& glass = body.description().panes;
  of(body).panes.resize(glass.size());
  for (std::size_t pane = 0; pane < glass.size(); ++pane) {
    const PaneDamage damage = body.damage.pane(pane);
    if (std::exchange(of(body).panes[pane], damage.state) == damage.state || is_quiet) continue;
    const RigidBodyState carrier = parts_.carried_state(body, glass[pane].parent);
    const Vec3 point = damage.state == GlassState::cracked ? damage.origin : middle_of(glass[pane]);
    world_.events.glass.push_back(
        {world_.party_of(body), pane, damage.state, world_.time(), carrier.pose.to_world(point)});
    if (damage.state == GlassState::broken) throw_shards(debris_, body, glass[pane], carrier);
  }
}

}  // namespace crumple
