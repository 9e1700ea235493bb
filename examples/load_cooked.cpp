// What a shipped game does: it loads a cooked vehicle and dents it, with only the core linked.
//   crumple cook sedan --out game.cooked && example_load_cooked game.cooked sedan

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iterator>

#include "crumple/cooked.h"
#include "crumple/mesh_deformer.h"

namespace {

int fail(const std::string& why) {
  std::puts(why.c_str());
  return 1;
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 2) return fail("usage: example_load_cooked FILE [VEHICLE]");
  const std::string name = count > 2 ? arguments[2] : "sedan";

  // The core opens no files: the bytes may as well come from the game's own archive.
  std::ifstream file(arguments[1], std::ios::binary);
  if (!file) return fail("the file cannot be opened");
  const auto cooked = crumple::read_cooked(crumple::Bytes(std::istreambuf_iterator(file), {}));
  if (!cooked) return fail(cooked.error().message);
  const crumple::CookedVehicle* vehicle = cooked->find_vehicle(name);
  if (vehicle == nullptr) return fail("the file has no vehicle called " + name);
  const auto definition = crumple::BodyDefinition::create(vehicle->description);
  if (!definition) return fail(definition.error().message);

  crumple::Body body(definition.value());
  const auto hit = body.hit({.point = {0, 0.5F, vehicle->size.z / 2},
                             .direction = {0, 0, -1},
                             .speed = 8.0F,
                             .face = crumple::ContactFace::pole(0.127F)});
  if (!hit) return fail(hit.error().message);

  crumple::DentField field;
  field.update(body);
  float deepest = 0.0F;
  for (const crumple::CookedMesh& mesh : vehicle->model.meshes) {
    if (!mesh.deforms || mesh.positions.empty()) continue;
    const auto deformer = crumple::MeshDeformer::create(definition.value(), {&mesh.positions[0].x},
                                                        mesh.positions.size());
    if (!deformer) return fail(deformer.error().message);
    std::vector<crumple::Vec3> dented(mesh.positions.size());
    deformer->deform(field, {&dented[0].x});
    for (std::size_t vertex = 0; vertex < dented.size(); ++vertex)
      deepest = std::max(deepest, mesh.positions[vertex].z - dented[vertex].z);
  }
  std::printf("%s: %.0f kg, %zu meshes, dented by %.3f m\n", vehicle->name.c_str(), vehicle->mass,
              vehicle->model.meshes.size(), deepest);
  return deepest > 0.05F ? 0 : 1;
}
