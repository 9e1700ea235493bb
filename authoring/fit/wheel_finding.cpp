#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "fit/names.h"
#include "fit/wheels.h"

namespace crumple::authoring {
namespace {

/// Islands that make up one wheel.
struct Cluster {
  std::vector<Island> islands;
  Box box;
};

bool overlap(const Box& a, const Box& b) {
  return !Box{glm::max(a.min, b.min), glm::min(a.max, b.max)}.empty();
}

float to_millimetres(float metres) { return std::round(metres * 1000.0F) / 1000.0F; }

/// The islands that their names call wheels. One that holds both wheels of an axle is halved.
std::vector<Island> named_islands(const Model& model, std::span<const Island> islands,
                                  const Box& whole) {
  std::vector<bool> is_named;
  is_named.reserve(model.meshes.size());
  for (const Mesh& mesh : model.meshes) {
    is_named.push_back(level_of_detail(mesh) == 0 &&
                       suggests_wheel(mesh, model.materials[mesh.material]));
  }
  std::vector<Island> named;
  for (const Island& island : islands) {
    if (!is_named[island.mesh]) continue;
    const bool is_axle =
        island.box.size().x > 0.6F * whole.size().x && island.box.size().x > island.box.size().y;
    std::array<Island, 2> sides{Island{island.mesh}, Island{island.mesh}};
    for (const std::uint32_t triangle : island.triangles) {
      const bool is_left = is_axle && centre_of(model.meshes[island.mesh], triangle).x > 0.0F;
      sides[is_left ? 1 : 0].triangles.push_back(triangle);
    }
    for (Island& side : sides) {
      side.measure(model);
      // A bar across the middle would join the two wheels again.
      if (is_axle && side.box.centre().x > 0.0F)
        side.box.min.x = std::max(side.box.min.x, side.box.max.x - 0.45F * side.box.size().y);
      if (is_axle && side.box.centre().x <= 0.0F)
        side.box.max.x = std::min(side.box.max.x, side.box.min.x + 0.45F * side.box.size().y);
      if (!side.triangles.empty()) named.push_back(std::move(side));
    }
  }
  return named;
}

std::vector<Island> round_islands(const Model& model, std::span<const Island> islands,
                                  const Box& whole) {
  std::vector<Island> round;
  for (const Island& island : islands) {
    if (!has_wheel_proportions(island.box, whole, 0.15F) ||
        level_of_detail(model.meshes[island.mesh]) != 0)
      continue;
    float furthest = 0.0F;
    island.for_each_corner(model, [&](Vec3 corner) {
      furthest = std::max(furthest, glm::length(across(corner - island.box.centre(), {1, 0, 0})));
    });
    // A box's corners are 1.41 radii out.
    if (furthest < 1.2F * 0.5F * island.box.size().y) round.push_back(island);
  }
  return round;
}

std::vector<Cluster> wheel_clusters(std::vector<Island> islands, const Box& whole) {
  std::ranges::stable_sort(islands, std::greater(),
                           [](const Island& island) { return island.box.size().y; });
  std::vector<Cluster> clusters;
  for (Island& island : islands) {
    const Box reach = island.box.grown(0.002F * whole.size().z);
    Cluster joined{{std::move(island)}, {}};
    joined.box = joined.islands.front().box;
    // It may bridge several clusters, as a tyre's tread blocks do.
    for (Cluster& other : clusters) {
      if (!overlap(other.box, reach)) continue;
      std::ranges::move(joined.islands, std::back_inserter(other.islands));
      other.box.add(joined.box);
      joined = std::exchange(other, {});
    }
    std::erase_if(clusters, [](const Cluster& cluster) { return cluster.islands.empty(); });
    clusters.push_back(std::move(joined));
  }
  std::erase_if(clusters, [&](const Cluster& cluster) {
    return !has_wheel_proportions(cluster.box, whole, 0.35F);
  });
  return clusters;
}

Wheel wheel_of(const Model& model, const Cluster& cluster) {
  std::vector<Vec3> points;
  for (const Island& island : cluster.islands) {
    island.for_each_corner(model, [&](Vec3 corner) {
      if (cluster.box.contains(corner)) points.push_back(corner);
    });
  }
  return {"", glm::round(cluster.box.centre() * 1000.0F) / 1000.0F,
          std::max(to_millimetres(0.5F * cluster.box.size().y), 0.005F),
          std::max(to_millimetres(straightening_of(points).second), 0.001F)};
}

/// Lists for each wheel the nodes that it has triangles of, and that hold nothing but wheels.
void list_nodes(const Model& model, std::span<const Cluster> clusters, std::span<Wheel> wheels) {
  std::vector<std::size_t> taken(model.meshes.size());
  for (const Cluster& cluster : clusters) {
    for (const Island& island : cluster.islands) taken[island.mesh] += island.triangles.size();
  }
  std::map<std::string, bool> holds_more;
  for (std::size_t mesh = 0; mesh < taken.size(); ++mesh) {
    for (const std::string& node : model.meshes[mesh].path)
      holds_more[node] |= taken[mesh] < model.meshes[mesh].triangle_count();
  }
  for (std::size_t wheel = 0; wheel < wheels.size(); ++wheel) {
    std::vector<std::string>& nodes = wheels[wheel].nodes;
    for (const Island& island : clusters[wheel].islands) {
      const Mesh& mesh = model.meshes[island.mesh];
      const auto node = std::ranges::find_if(
          mesh.path, [&](const std::string& name) { return !holds_more[name]; });
      if (node != mesh.path.end() && !is_under(mesh, nodes)) nodes.push_back(*node);
    }
  }
}

void order_and_name(std::vector<Wheel>& wheels) {
  std::ranges::stable_sort(wheels, std::greater(),
                           [](const Wheel& wheel) { return wheel.centre.z; });
  int axle = 1;
  for (auto first = wheels.begin(); first != wheels.end(); ++axle) {
    const float limit = first->centre.z - first->radius;
    const auto last = std::find_if(first, wheels.end(),
                                   [&](const Wheel& wheel) { return wheel.centre.z < limit; });
    std::ranges::stable_sort(first, last, std::greater(),
                             [](const Wheel& wheel) { return wheel.centre.x; });
    std::string place = last == wheels.end() ? "rear" : fmt::format("axle{}", axle);
    if (axle == 1) place = "front";
    for (std::map<std::string, int> uses; first != last; ++first) {
      first->name = place;
      if (std::abs(first->centre.x) > 0.5F * first->width)
        first->name += first->centre.x > 0.0F ? "_left" : "_right";
      if (const int use = ++uses[first->name]; use > 1) first->name += fmt::format("_{}", use);
    }
  }
}

}  // namespace

bool has_wheel_proportions(const Box& box, const Box& whole, float slack) {
  const Vec3 size = box.size();
  return size.y > 0.04F * whole.size().z && size.y < 0.48F * whole.size().z &&
         std::abs(size.z / size.y - 1.0F) < slack && size.x < (0.85F + slack) * size.y &&
         box.min.y - whole.min.y < slack * size.y;
}

std::vector<Wheel> find_wheels(const Model& model, std::span<const Island> islands) {
  const Box whole = model.bounds();
  std::vector<Cluster> clusters = wheel_clusters(named_islands(model, islands, whole), whole);
  for (Cluster& by_shape : wheel_clusters(round_islands(model, islands, whole), whole)) {
    const auto is_same = [&](const Cluster& known) { return overlap(known.box, by_shape.box); };
    if (std::ranges::none_of(clusters, is_same)) clusters.push_back(std::move(by_shape));
  }
  std::vector<Wheel> wheels;
  wheels.reserve(clusters.size());
  for (const Cluster& cluster : clusters) wheels.push_back(wheel_of(model, cluster));
  list_nodes(model, clusters, wheels);
  order_and_name(wheels);
  return wheels;
}

}  // namespace crumple::authoring
