#include "crumple/authoring/export.h"
#include "crumple/mesh_deformer.h"
#include "model/mesh_edits.h"
#include "text/refusal.h"
#include "text/words.h"

namespace crumple::authoring {
namespace {

constexpr std::array<std::string_view, 6> axis_names{"+x", "-x", "+y", "-y", "+z", "-z"};

Box scaled(const Box& box, float factor) { return {box.min * factor, box.max * factor}; }

void dent(Mesh& mesh, const BodyDefinition& definition, const DentField& field) {
  VertexOutput streams{.positions = &mesh.positions[0].x, .normals = &mesh.normals[0].x};
  for (Attribute& attribute : mesh.attributes) {
    if (attribute.name == "TANGENT" && attribute.components == 4)
      streams.tangents = attribute.values.data();
  }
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

std::string_view name_of(Axis axis) { return axis_names[static_cast<std::size_t>(axis)]; }

Vec3 direction_of(Axis axis) {
  Vec3 direction(0.0F);
  direction[static_cast<int>(axis) / 2] = static_cast<int>(axis) % 2 == 0 ? 1.0F : -1.0F;
  return direction;
}

Result<Axis> parse_axis(std::string_view text) {
  const std::string_view name = trimmed(text);
  for (std::size_t index = 0; index < axis_names.size(); ++index) {
    if (same_name(name, axis_names[index]) ||
        same_name("+" + std::string(name), axis_names[index])) {
      return static_cast<Axis>(index);
    }
  }
  return Error{fmt::format("\"{}\" is not an axis; allowed: +x, -x, +y, -y, +z or -z", text)};
}

std::string_view name_of(Role role) {
  constexpr std::array<std::string_view, 4> names{"body", "wheel", "part", "glass"};
  return names[static_cast<std::size_t>(role)];
}

void VehicleSettings::resize(float new_length) {
  const float factor = new_length / length.value_or(new_length);
  length = new_length;
  if (wheels) {
    for (Wheel& wheel : *wheels) {
      wheel.centre *= factor;
      wheel.radius *= factor;
      wheel.width *= factor;
    }
  }
  if (parts) {
    for (MeshGroup& part : *parts) {
      part.hinge.values.pivot *= factor;
      part.hinge.values.latch *= factor;
    }
  }
  if (collision) {
    for (CollisionShape& shape : *collision) {
      shape.radius *= factor;
      for (Vec3& point : shape.points) point *= factor;
    }
  }
  if (has_max_displacement && profile.crush_model == CrushModel::force)
    profile.max_displacement = std::min(profile.max_displacement * factor, 10.0F);
  if (profile.bounds) profile.bounds = scaled(*profile.bounds, factor);
  for (StiffnessZone& zone : profile.stiffness_zones) zone.box = scaled(zone.box, factor);
  for (Sensor& sensor : profile.sensors) sensor.box = scaled(sensor.box, factor);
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
