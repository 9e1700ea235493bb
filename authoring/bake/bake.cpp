#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "bake/piece.h"
#include "fit/names.h"
#include "model/mesh_edits.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

constexpr float wood_density = 500.0F;  ///< kg per m³.
constexpr float smallest_prop = 0.02F;  ///< m.
constexpr float largest_prop = 60.0F;

void check_prop(const PropSettings& settings) {
  check_range("height", settings.height, 0.001F, largest_prop);
  check_range("mass", settings.mass, 0.001F, 1e7F);
  check_range("heading", settings.heading, -100.0F, 100.0F);
  if (!settings.bake) return;
  check_range("pieces", static_cast<float>(settings.bake->pieces), 1.0F, BakeSettings::most_pieces);
  check_range("the length of grain", glm::length(settings.bake->grain), 0.0F, 1e7F);
  check_range("stretch", settings.bake->stretch, 1.0F, 100.0F);
  check_range("thickness", settings.bake->thickness, 0.001F, 1.0F);
}

void keep_drawn_meshes(Model& model) {
  if (model.materials.empty()) model.materials.push_back({.name = "default"});
  std::erase_if(model.meshes, [](const Mesh& mesh) {
    return mesh.indices.empty() || is_collision(mesh) || level_of_detail(mesh) != 0;
  });
  if (model.meshes.empty()) refuse("the model has no triangles to draw at its finest level");
  if (model.triangle_count() > BakeSettings::most_triangles) {
    refuse("the model has {} triangles; allowed for a prop: up to {}", model.triangle_count(),
           BakeSettings::most_triangles);
  }
  for (Mesh& mesh : model.meshes) {
    check_mesh(mesh, model.materials.size());
    mend_normals(mesh);
  }
}

void stand_up(Model& model, const PropSettings& settings) {
  const auto move_all = [&](const glm::mat4& matrix) {
    for (Mesh& mesh : model.meshes) transform(mesh, matrix);
  };
  const Quat upright(direction_of(settings.up), Vec3(0, 1, 0));
  move_all(glm::mat4_cast(glm::angleAxis(settings.heading, Vec3(0, 1, 0)) * upright));

  const Box box = model.bounds();
  if (settings.height && box.size().y <= 1e-6F * glm::length(box.size())) {
    refuse(
        "the model lies flat, so it has no height to scale; set up to the axis that should be "
        "upright");
  }
  const float scale = settings.height ? *settings.height / box.size().y : 1.0F;
  const Vec3 size = box.size() * scale;
  const float longest = std::max({size.x, size.y, size.z});
  if (!(longest >= smallest_prop && longest <= largest_prop)) {
    refuse("the prop is {:g} m across; allowed: {:g} to {:g} m. Set height to scale it", longest,
           smallest_prop, largest_prop);
  }
  // A lamp post stands on its foot, and not under the middle of its arm.
  Box foot;
  for (const Mesh& mesh : model.meshes) {
    for (const Vec3 point : mesh.positions) {
      if (point.y <= box.min.y + 0.2F * box.size().y) foot.add(point);
    }
  }
  move_all(glm::translate(glm::scale(glm::mat4(1.0F), Vec3(scale)),
                          -Vec3(foot.centre().x, box.min.y, foot.centre().z)));
}

std::vector<Piece> pieces_of(const Model& model, std::span<const Shell> shells,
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
  pieces.reserve(surfaces.size());
  for (const PieceSurface& surface : surfaces)
    pieces.push_back(piece_of(surface, model.materials.size() - 1, settings.thickness));
  std::erase_if(pieces,
                [](const Piece& piece) { return piece.meshes.empty() || piece.hull.empty(); });
  return pieces;
}

Prop bake_or_refuse(Model model, const PropSettings& settings) {
  check_prop(settings);
  keep_drawn_meshes(model);
  stand_up(model, settings);
  const BakeSettings how = settings.bake.value_or(BakeSettings{});
  model.materials.push_back({.name = "inside", .colour = {how.inside, 1.0F}, .roughness = 0.9F});
  const std::vector<Shell> shells = shells_of(model, how.thickness);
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
  prop.model = std::move(model);
  return prop;
}

}  // namespace

Result<Prop> bake(Model model, const PropSettings& settings) {
  return guarded("", [&] { return bake_or_refuse(std::move(model), settings); });
}

}  // namespace crumple::authoring
