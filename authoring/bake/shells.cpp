#include "bake/shells.h"

#include <algorithm>
#include <map>

#include "model/union_find.h"

namespace crumple::authoring {
namespace {

/// A shell whose holes are more than this share of its own area has no inside.
constexpr double most_open = 0.35;

/// Numbers the places at which there are vertices, to a millionth of the model's size.
class VertexWelder {
 public:
  explicit VertexWelder(const Box& bounds) : per_metre_(1e6 / glm::length(Point(bounds.size()))) {}

  std::uint32_t number_of(Point point) {
    const Point cell = glm::round(point * per_metre_);
    const auto [entry, is_new] = numbers_.try_emplace({cell.x, cell.y, cell.z}, points_.size());
    if (is_new) points_.push_back(point);
    return entry->second;
  }
  Point operator[](std::uint32_t number) const { return points_[number]; }
  std::size_t size() const { return points_.size(); }

 private:
  double per_metre_;
  std::map<std::array<double, 3>, std::uint32_t> numbers_;
  std::vector<Point> points_;
};

/// A fan over each rim, from its middle. An edge is on a rim if it is not run as often each way.
std::vector<Facet> hole_caps_of(const Shell& shell, const VertexWelder& places) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> runs;
  for (const Facet& facet : shell.facets) {
    for (std::size_t side = 0; side < 3; ++side) {
      const std::uint32_t from = facet.places[side];
      const std::uint32_t to = facet.places[(side + 1) % 3];
      runs[std::minmax(from, to)] += from < to ? 1 : -1;
    }
  }
  std::erase_if(runs, [](const auto& run) { return run.second == 0; });

  std::map<std::uint32_t, std::uint32_t> on_rim;
  const auto number_of = [&](std::uint32_t place) {
    return on_rim.try_emplace(place, on_rim.size()).first->second;
  };
  UnionFind rims(2 * runs.size());
  for (const auto& [edge, count] : runs) rims.join(number_of(edge.first), number_of(edge.second));
  std::vector<glm::dvec4> sums(on_rim.size(), glm::dvec4(0.0));
  for (const auto& [place, number] : on_rim)
    sums[rims.root_of(number)] += glm::dvec4(places[place], 1.0);

  std::vector<Facet> lids;
  for (const auto& [edge, count] : runs) {
    const glm::dvec4 sum = sums[rims.root_of(on_rim[edge.first])];
    Facet lid{{places[edge.second], places[edge.first], Point(sum) / sum.w}};
    if (count < 0) std::swap(lid.corners[0], lid.corners[1]);
    lids.insert(lids.end(), static_cast<std::size_t>(std::abs(count)), lid);
  }
  return lids;
}

double area_of(const std::vector<Facet>& facets) {
  double area = 0.0;
  for (const Facet& facet : facets) area += 0.5 * glm::length(facet.normal());
  return area;
}

/// Leaves an inside-out shell with a negative volume.
Shell finished(Shell shell, const VertexWelder& places, float thickness) {
  const double area = area_of(shell.facets);
  const std::vector<Facet> lids = hole_caps_of(shell, places);
  const std::array<const std::vector<Facet>*, 2> all{&shell.facets, &lids};
  for (const std::vector<Facet>* facets : all) {
    for (const Facet& facet : *facets)
      shell.volume += glm::dot(facet.corners[0] - Point(shell.box.centre()), facet.normal()) / 6.0;
  }
  // A card that is modelled from both sides is closed, and holds nothing.
  if (area_of(lids) > most_open * area || std::abs(shell.volume) < 1e-5 * area * std::sqrt(area)) {
    shell.volume = area * thickness;
    return shell;
  }
  shell.facets.insert(shell.facets.end(), lids.begin(), lids.end());
  for (Facet& facet : shell.facets) facet.sense = 1;
  return shell;
}

/// A shell that faces inwards is a cavity of one around it, or else was modelled inside out.
void settle_inward_shells(std::vector<Shell>& shells) {
  for (Shell& shell : shells) {
    if (shell.volume >= 0.0) continue;
    const auto host = std::ranges::find_if(shells, [&](const Shell& other) {
      return other.volume > -shell.volume && other.facets.front().sense > 0 &&
             other.box.contains(shell.box.min) && other.box.contains(shell.box.max);
    });
    if (host != shells.end()) {
      host->facets.insert(host->facets.end(), shell.facets.begin(), shell.facets.end());
      host->volume += shell.volume;
      shell = {};
      continue;
    }
    shell.volume = -shell.volume;
    for (Facet& facet : shell.facets) facet.sense = -1;
  }
  std::erase_if(shells, [](const Shell& shell) { return shell.facets.empty(); });
}

}  // namespace

std::vector<Shell> shells_of(const Model& model, float thickness) {
  VertexWelder places(model.bounds());
  std::vector<Facet> facets;
  for (const Mesh& mesh : model.meshes) {
    for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
      Facet facet{{}, &mesh, triangle};
      for (std::size_t corner = 0; corner < 3; ++corner) {
        facet.places[corner] =
            places.number_of(mesh.positions[mesh.indices[3 * triangle + corner]]);
        facet.corners[corner] = places[facet.places[corner]];
      }
      const auto [a, b, c] = facet.places;
      if (a != b && b != c && c != a) facets.push_back(facet);
    }
  }
  UnionFind joins(places.size());
  for (const Facet& facet : facets) {
    for (const std::uint32_t place : facet.places) joins.join(place, facet.places[0]);
  }
  std::map<std::uint32_t, Shell> drafts;
  for (const Facet& facet : facets) {
    Shell& draft = drafts[joins.root_of(facet.places[0])];
    draft.facets.push_back(facet);
    for (const Point corner : facet.corners) draft.box.add(Vec3(corner));
  }
  std::vector<Shell> shells;
  shells.reserve(drafts.size());
  for (auto& [root, draft] : drafts)
    shells.push_back(finished(std::move(draft), places, thickness));
  std::erase_if(shells, [](const Shell& shell) { return shell.volume == 0.0; });
  settle_inward_shells(shells);
  return shells;
}

}  // namespace crumple::authoring
