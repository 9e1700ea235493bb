#include "fit/hinges.h"
#include "model/mesh_edits.h"

namespace crumple::authoring {
namespace {

constexpr std::size_t pane_points = 20;

/// The corners first, and then whichever point is furthest from all so far.
std::vector<Vec3> spread_over(std::vector<Vec3> points) {
  // A pane of two triangles has no vertex within it.
  const std::size_t corners = points.size();
  for (std::size_t first = 0; first + 2 < corners; first += 3) {
    const Vec3 middle = (points[first] + points[first + 1] + points[first + 2]) / 3.0F;
    points.push_back(middle);
    for (std::size_t edge = 0; edge < 3; ++edge)
      points.push_back(0.5F * (points[first + edge] + points[first + (edge + 1) % 3]));
  }
  const Vec3 centre = box_of(points).centre();
  std::vector<float> gaps;
  gaps.reserve(points.size());
  for (const Vec3 point : points) gaps.push_back(100.0F + glm::distance(point, centre));
  std::vector<Vec3> spread;
  while (spread.size() < pane_points) {
    const auto widest = std::ranges::max_element(gaps);
    if (*widest < 0.03F) break;
    spread.push_back(points[static_cast<std::size_t>(widest - gaps.begin())]);
    for (std::size_t index = 0; index < points.size(); ++index)
      gaps[index] = std::min(gaps[index], glm::distance(points[index], spread.back()));
  }
  return spread;
}

Glazing guess_glazing(const std::string& name) {
  // A windscreen is laminated, and one mesh of all the windows would go all at once.
  if (name.starts_with("windscreen") || name == "windows")
    return {.break_speed = 16.0F, .break_bend = 0.3F, .shards = 24};
  return {};
}

}  // namespace

std::vector<PaneDescription> fit_panes(const Assembly& assembly,
                                       const Given<Glazing>& every_glazing) {
  std::vector<PaneDescription> panes;
  for (MeshGroup& group : assembly.glass) {
    PaneDescription pane{group.name, guess_glazing(group.name),
                         spread_over(points_of(assembly, Role::glass, panes.size())),
                         find_mount(assembly, group, Role::glass, panes.size())};
    group.glazing.apply_to(pane.glazing);
    every_glazing.apply_to(pane.glazing);
    panes.push_back(std::move(pane));
  }
  for (MeshRole& role : assembly.roles) {
    if (role.role == Role::glass) role.part = panes[role.index].parent;
  }
  return panes;
}

}  // namespace crumple::authoring
