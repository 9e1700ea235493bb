#include "crumple/authoring/export.h"
#include "crumple/mesh_deformer.h"
#include "model/mesh_edits.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

void dent(Mesh& mesh, const BodyDefinition& definition, const DentField& field) {
  const VertexOutput streams{.positions = &mesh.positions[0].x,
                             .normals = &mesh.normals[0].x,
                             .tangents = tangent_of(mesh, 0).data()};
  const VertexInput input{
      .positions = streams.positions, .normals = streams.normals, .tangents = streams.tangents};
  or_refuse(MeshDeformer::create(definition, input, mesh.positions.size()))
      .deform_changed(field, 0, streams);
  mend_normals(mesh);
}

/// The dents of the lost part that carries this one, if any does.
const Body* lost_with(const Body& body, std::optional<std::size_t> part) {
  if (!part) return nullptr;
  if (body.part(*part) != PartState::latched) return body.lost_part(*part);
  return lost_with(body, body.definition().description().parts[*part].parent);
}

}  // namespace

std::string_view name_of(Role role) {
  constexpr std::array<std::string_view, 4> names{"body", "wheel", "part", "glass"};
  return names[static_cast<std::size_t>(role)];
}

bool Vehicle::deforms(std::size_t mesh) const {
  if (roles[mesh].role == Role::wheel) return false;
  std::vector<std::string> tags = model.meshes[mesh].path;
  tags.emplace_back(name_of(roles[mesh].role));
  tags.push_back(model.materials[model.meshes[mesh].material].name);
  return crumple::deforms(definition.profile(), tags);
}

Result<std::vector<Mesh>> dented_meshes(const Vehicle& vehicle, const Body& body) {
  return guarded("", [&] {
    if (body.definition() != vehicle.definition)
      refuse("the body was not made from this vehicle's definition");
    DentField field;
    field.update(body);
    std::vector<Mesh> meshes = vehicle.model.meshes;
    for (std::size_t index = 0; index < meshes.size(); ++index) {
      if (!vehicle.deforms(index)) continue;
      const Body* lost = lost_with(body, vehicle.roles[index].part);
      DentField own;
      if (lost != nullptr) own.update(*lost);
      dent(meshes[index], lost != nullptr ? lost->definition() : vehicle.definition,
           lost != nullptr ? own : field);
    }
    return meshes;
  });
}

}  // namespace crumple::authoring
