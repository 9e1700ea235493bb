#include <algorithm>

#include "bake/cuts.h"
#include "bake/stance.h"
#include "model/mesh_edits.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

constexpr float wood_density = 500.0F;  ///< kg per m³.
constexpr float overhead = 2.2F;        ///< m.

void check_prop(const PropSettings& settings) {
  or_refuse(validate(settings.profile));
  check_range("mass", settings.mass, 0.001F, 1e7F);
  if (!settings.bake) return;
  check_range("pieces", static_cast<float>(settings.bake->pieces), 1.0F, BakeSettings::most_pieces);
  check_range("the length of grain", glm::length(settings.bake->grain), 0.0F, 1e7F);
  check_range("stretch", settings.bake->stretch, 1.0F, 100.0F);
  check_range("thickness", settings.bake->thickness, 0.001F, 1.0F);
}

/// One hull, and another for what is overhead, such as a lamp's arm.
std::vector<CollisionShape> standing_hulls(const Model& model, float thickness) {
  const bool is_tall = model.bounds().max.y > 1.5F * overhead;
  std::array<std::vector<Vec3>, 2> halves;
  for (const Mesh& mesh : model.meshes) {
    for (const Vec3 point : mesh.positions)
      halves[is_tall && point.y > overhead ? 1 : 0].push_back(point);
    if (!is_tall) continue;
    for (const Vec3 point : section_of(mesh, overhead)) {
      for (std::vector<Vec3>& half : halves) half.push_back(point);
    }
  }
  std::vector<CollisionShape> hulls;
  for (const std::vector<Vec3>& half : halves) {
    if (half.empty()) continue;
    const Box box = box_of(half);
    const Vec3 lack = 0.5F * glm::max(std::max(thickness, 0.01F) - box.size(), 0.0F);
    std::vector<Vec3> corners =
        lack == Vec3(0.0F) ? hull_corners(half, 0.005F, 32) : std::vector<Vec3>{};
    hulls.push_back(corners.empty() ? CollisionShape::box({box.min - lack, box.max + lack})
                                    : CollisionShape::hull(std::move(corners)));
  }
  return hulls;
}

std::vector<Piece> pieces_of(const Model& model, std::span<Shell> shells,
                             const BakeSettings& settings) {
  std::vector<Facet> facets;
  for (const Shell& shell : shells)
    facets.insert(facets.end(), shell.facets.begin(), shell.facets.end());
  const std::vector<PieceSurface> surfaces =
      settings.cut == Cut::voronoi
          ? cut_into_cells(facets, model.bounds(), settings)
          : cut_by_parts(
                shells, settings.cut == Cut::whole ? 1 : static_cast<std::size_t>(settings.pieces));
  std::vector<Piece> pieces;
  for (const PieceSurface& surface : surfaces) {
    Piece piece = piece_of(surface, model.materials.size() - 1, settings.thickness);
    if (!piece.meshes.empty() && !piece.hull.empty()) pieces.push_back(std::move(piece));
  }
  return pieces;
}

Prop bake_or_refuse(Model model, const PropSettings& settings) {
  check_prop(settings);
  stand_up(model, settings.stance, "prop");
  put_foot_at_origin(model);
  const BakeSettings how = settings.bake.value_or(BakeSettings{});
  model.materials.push_back({.name = "inside", .colour = {how.inside, 1.0F}, .roughness = 0.9F});
  std::vector<Shell> shells = shells_of(model, how.thickness);
  if (shells.empty()) refuse("none of the model's triangles has any area");

  Prop prop;
  for (const Shell& shell : shells) prop.volume += static_cast<float>(shell.volume);
  prop.mass = settings.mass.value_or(wood_density * prop.volume);
  if (settings.bake) prop.pieces = pieces_of(model, shells, how);
  float volume = 0.0F;
  for (const Piece& piece : prop.pieces) volume += piece.volume;
  for (Piece& piece : prop.pieces) piece.mass = prop.mass * piece.volume / volume;
  if (settings.bake && how.cut == Cut::parts && prop.pieces.size() == 1 && how.pieces > 1) {
    model.warnings.emplace_back(
        "the mesh is all one part, so it stays whole; cut = \"voronoi\" would break it");
  }
  prop.collision = standing_hulls(model, how.thickness);
  prop.profile = settings.profile;
  prop.model = std::move(model);
  return prop;
}

}  // namespace

PropDescription Prop::description() const {
  PropDescription described{profile, collision};
  described.pieces.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    // An engine needs more than a baked hull may have of thickness, and of mass.
    CollisionShape hull = CollisionShape::hull(piece.hull);
    if (hull_corners(hull.points, 0.002F, 4).empty())
      hull = CollisionShape::box(hull.bounds().grown(0.003F));
    const Box box = hull.bounds();
    described.pieces.push_back({std::move(hull.points),
                                glm::clamp(piece.centre_of_mass, box.min, box.max),
                                std::max(piece.mass, 0.01F)});
  }
  return described;
}

Result<Prop> bake(Model model, const PropSettings& settings) {
  return guarded("", [&] { return bake_or_refuse(std::move(model), settings); });
}

}  // namespace crumple::authoring
