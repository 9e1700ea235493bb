#include "fit/hinges.h"

#include "crumple/authoring/typed_text.h"
#include "fit/names.h"
#include "model/mesh_edits.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

constexpr float usual_mass = 1500.0F;  ///< kg, for which the hinges below are given.
constexpr float door_load = 8000.0F;

/// By its name, or else by where it lies.
PartKind kind_of_part(const std::string& name, const Box& box, const Box& whole) {
  const std::vector<PartMatch> keywords = part_cues(Mesh{{name}});
  if (!keywords.empty()) return keywords.front().kind;
  if (std::abs(box.centre().x) > 0.3F * whole.size().x) return PartKind::door;
  return box.centre().y > 0.45F * whole.max.y ? PartKind::bonnet : PartKind::bumper;
}

/// The middle of the points that reach furthest along `way`.
Vec3 edge_of(std::span<const Vec3> points, Vec3 way) {
  const auto along = [&](Vec3 point) { return glm::dot(point, way); };
  const auto [least, most] = std::ranges::minmax(points, {}, along);
  Box edge;
  for (const Vec3 point : points) {
    if (along(point) >= glm::mix(along(least), along(most), 0.93F)) edge.add(point);
  }
  return edge.centre();
}

Hinge door_hinge(std::span<const Vec3> points, const Box& box) {
  const float side = box.centre().x < 0.0F ? -1.0F : 1.0F;
  // One in the tail hangs by its outer edge.
  if (box.size().x > box.size().z) {
    const float end = box.centre().z < 0.0F ? -1.0F : 1.0F;
    return {.pivot = edge_of(points, {side, 0, 0}),
            .axis = {0, side * end, 0},
            .latch = edge_of(points, {-side, 0, 0}),
            .tear_load = door_load};
  }
  const float skin = side * std::max(box.max.x, -box.min.x);
  const float height = glm::mix(box.min.y, box.max.y, 0.4F);
  return {.pivot = {skin, height, box.max.z},
          .axis = {0, -side, 0},
          .latch = {skin, height, glm::mix(box.min.z, box.max.z, 0.12F)},
          .tear_load = door_load};
}

Hinge lid_hinge(std::span<const Vec3> points, const Box& box) {
  const float end = box.centre().z < 0.0F ? -1.0F : 1.0F;
  const Vec3 middle(0, 1, 1);
  return {.pivot = edge_of(points, {0, 0.5F, -end}) * middle,
          .axis = {-end, 0, 0},
          .open_angle = Angle::from_degrees(55),
          .ajar_angle = Angle::from_degrees(9),
          .mass = 12.0F,
          .friction = 3.0F,
          .latch = edge_of(points, {0, 0, end}) * middle,
          .latch_depth = 0.2F,
          .pop_speed = 2.2F,
          .tear_depth = 0.35F,
          .tear_load = 5500.0F};
}

/// It hangs on by one end, and drops the other.
Hinge bumper_hinge(std::span<const Vec3> points, const Box& box) {
  const float end = box.centre().z < 0.0F ? -1.0F : 1.0F;
  const Vec3 nose = edge_of(points, {0, 0, end});
  return {.pivot = {end > 0.0F ? 0.85F * box.min.x : 0.85F * box.max.x, box.centre().y,
                    glm::mix(box.centre().z, nose.z, 0.3F)},
          .axis = {0, -0.8F, -end},
          .open_angle = Angle::from_degrees(35),
          .ajar_angle = Angle::from_degrees(4),
          .mass = 8.0F,
          .friction = 2.0F,
          .latch = {0.3F * end * box.size().x, box.centre().y, nose.z},
          .latch_depth = 0.2F,
          .pop_speed = 1.0F,
          .tear_depth = 0.4F,
          .tear_load = 3000.0F};
}

Hinge mirror_hinge(std::span<const Vec3> points, const Box& box) {
  const float side = box.centre().x < 0.0F ? -1.0F : 1.0F;
  return {.pivot = edge_of(points, {-side, 0, 0}),
          .axis = {0, 0, -side},
          .open_angle = Angle::from_degrees(75),
          .ajar_angle = Angle::from_degrees(15),
          .mass = 1.0F,
          .friction = 0.05F,
          .latch = edge_of(points, {side, 0, 0}),
          .latch_depth = 0.06F,
          .pop_speed = 0.3F,
          .tear_depth = 0.14F,
          .tear_load = 600.0F};
}

Hinge guess_hinge(PartKind kind, std::span<const Vec3> points, float vehicle_mass) {
  constexpr std::array by_kind{door_hinge, lid_hinge, lid_hinge, bumper_hinge, mirror_hinge};
  Hinge hinge = by_kind[static_cast<std::size_t>(kind)](points, box_of(points));
  const float scale =
      std::clamp(std::round(vehicle_mass / usual_mass * 20.0F) / 20.0F, 0.05F, 4.0F);
  hinge.mass *= scale;
  hinge.friction *= scale;
  hinge.tear_load *= scale;
  for (Vec3* point : {&hinge.pivot, &hinge.latch}) *point = glm::round(*point * 1000.0F) / 1000.0F;
  return hinge;
}

CollisionShape solid_hull(std::span<const Vec3> points) {
  std::vector<Vec3> corners = hull_corners(points, 0.01F, 24);
  if (corners.empty() || hull_corners(corners, 0.002F, 4).empty())
    return CollisionShape::box(box_of(points).grown(0.01F));
  return CollisionShape::hull(std::move(corners));
}

/// A bumper wraps round the body, so it is cut in three across.
std::vector<CollisionShape> shapes_of_part(PartKind kind, std::span<const Vec3> points) {
  const Box box = box_of(points);
  const std::vector<float> cuts =
      kind == PartKind::bumper ? std::vector{-1.0F, 0.14F, 0.86F, 2.0F} : std::vector{-1.0F, 2.0F};
  std::vector<CollisionShape> shapes;
  for (std::size_t slice = 1; slice < cuts.size(); ++slice) {
    const float from = glm::mix(box.min.x, box.max.x, cuts[slice - 1]);
    const float to = glm::mix(box.min.x, box.max.x, cuts[slice]);
    std::vector<Vec3> within;
    std::ranges::copy_if(points, std::back_inserter(within),
                         [&](Vec3 p) { return p.x >= from && p.x <= to; });
    if (!within.empty()) shapes.push_back(solid_hull(within));
  }
  return shapes;
}

}  // namespace

std::vector<Vec3> points_of(const Assembly& assembly, Role role, std::size_t index) {
  std::vector<Vec3> points;
  for (const bool any_level : {false, true}) {
    for (std::size_t mesh = 0; mesh < assembly.roles.size(); ++mesh) {
      const MeshRole& has = assembly.roles[mesh];
      if (has.role != role || has.index != index || (has.level_of_detail != 0 && !any_level))
        continue;
      const Mesh& found = assembly.model.meshes[mesh];
      for (const std::uint32_t vertex : found.indices) points.push_back(found.positions[vertex]);
    }
    if (!points.empty()) break;
  }
  return points;
}

std::optional<std::size_t> find_mount(const Assembly& assembly, MeshGroup& group, Role role,
                                      std::size_t index) {
  const Box box = box_of(points_of(assembly, role, index));
  const auto holds_it = [&](std::size_t part) {
    const MeshGroup& holder = assembly.parts[part];
    if (group.on) return same_name(*group.on, holder.name);
    if (holder.name.starts_with("mirror") ||
        (role == Role::part && !group.name.starts_with("mirror")))
      return false;
    for (std::size_t mesh = 0; mesh < assembly.roles.size(); ++mesh) {
      if (assembly.roles[mesh].role == role && assembly.roles[mesh].index == index &&
          is_under(assembly.model.meshes[mesh], holder.nodes))
        return true;
    }
    // Side windows and mirrors are often nodes of their own, above their doors.
    const Box door = box_of(points_of(assembly, Role::part, part));
    const float beyond = role == Role::glass ? 0.25F * door.size().z : 0.0F;
    return holder.name.starts_with("door") && box.min.x * box.max.x > 0.0F &&
           box.centre().x * door.centre().x > 0.0F && box.min.z > door.min.z - beyond &&
           box.max.z < door.max.z + beyond && box.centre().z > door.min.z &&
           box.centre().z < door.max.z;
  };
  for (std::size_t part = 0; part < assembly.parts.size(); ++part) {
    if (!holds_it(part)) continue;
    group.on = assembly.parts[part].name;
    return part;
  }
  if (group.on && !group.on->empty()) {
    std::vector<std::string> names;
    for (const MeshGroup& part : assembly.parts) names.push_back(part.name);
    refuse("{} \"{}\" is on \"{}\", but there is no such part{}", name_of(role), group.name,
           *group.on, suggestion(*group.on, names));
  }
  group.on = "";
  return std::nullopt;
}

std::vector<PartDescription> fit_parts(const Assembly& assembly, const Given<Hinge>& every_hinge) {
  const Box whole = assembly.model.bounds();
  std::vector<PartDescription> parts;
  for (MeshGroup& group : assembly.parts) {
    const std::vector<Vec3> points = points_of(assembly, Role::part, parts.size());
    const PartKind kind = kind_of_part(group.name, box_of(points), whole);
    PartDescription part{group.name, guess_hinge(kind, points, assembly.mass),
                         shapes_of_part(kind, points),
                         find_mount(assembly, group, Role::part, parts.size())};
    group.hinge.apply_to(part.hinge);
    every_hinge.apply_to(part.hinge);
    parts.push_back(std::move(part));
  }
  for (MeshRole& role : assembly.roles) {
    if (role.role == Role::part) role.part = role.index;
  }
  return parts;
}

void trade_end_hulls(const Assembly& assembly, BodyDescription& description) {
  for (const auto& [name, shape] :
       {std::pair{"bumper_front", description.collision.size() - 1}, {"bumper_rear", 0}}) {
    const auto bumper = std::ranges::find(description.parts, name, &PartDescription::name);
    if (bumper == description.parts.end()) continue;
    const auto index = static_cast<std::size_t>(bumper - description.parts.begin());
    const Box box = description.collision[shape].bounds();
    std::vector<Vec3> left;
    for (std::size_t mesh = 0; mesh < assembly.roles.size(); ++mesh) {
      const MeshRole& role = assembly.roles[mesh];
      if (role.role == Role::wheel || role.part == index || role.level_of_detail != 0) continue;
      for (const Vec3 point : assembly.model.meshes[mesh].positions) {
        if (box.grown(0.05F).contains(point)) left.push_back(glm::clamp(point, box.min, box.max));
      }
    }
    // The face towards the rest of the body stays as it was.
    const float inner = box.centre().z > 0.0F ? box.min.z : box.max.z;
    std::ranges::copy_if(description.collision[shape].points, std::back_inserter(left),
                         [&](Vec3 point) { return std::abs(point.z - inner) < 0.01F; });
    std::vector<Vec3> corners = hull_corners(left, 0.004F, 48);
    if (corners.empty() || box_of(corners).size().z < 0.3F * box.size().z) continue;
    bumper->body_shapes = {shape};
    bumper->remains = {CollisionShape::hull(std::move(corners))};
    if (description.collision.size() == 1) return;
  }
}

}  // namespace crumple::authoring
