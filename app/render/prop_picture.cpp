#include "render/prop_picture.h"

#include <glm/gtc/matrix_transform.hpp>

#include "crumple/content.h"
#include "render/context.h"
#include "render/framing.h"

namespace crumple::app {

authoring::Pixels prop_picture(const authoring::Prop& prop) {
  constexpr int width = 1600;
  constexpr int height = 800;
  constexpr float spread = 0.55F;
  const HeadlessContext context;
  Renderer renderer;
  const GpuModel ground(content::ground_model());
  const GpuModel whole(prop.model);
  std::vector<GpuModel> pieces;
  pieces.reserve(prop.pieces.size());

  std::vector<Draw> draws{{.model = &ground, .ground_layer = 0}};
  std::vector<Vec3> outline;
  const auto add = [&](const GpuModel& model, Vec3 offset) {
    for (std::size_t mesh = 0; mesh < model.mesh_count(); ++mesh) {
      draws.push_back({&model, mesh, glm::translate(glm::mat4(1.0F), offset)});
      for (const Vec3 corner : CollisionShape::box(model.bounds(mesh)).points)
        outline.push_back(corner + offset);
    }
  };
  const Box box = prop.model.bounds();
  const float longest = std::max({box.size().x, box.size().y, box.size().z});
  add(whole, Vec3(0.0F));
  const Vec3 beside{box.max.x - (1.0F + spread) * box.min.x + 0.4F * longest, 0, 0};
  for (const authoring::Piece& piece : prop.pieces) {
    add(pieces.emplace_back(whole.with_meshes(piece.meshes)),
        beside + spread * piece.centre_of_mass);
  }
  const View view = framed(outline, {0.25F, 0.3F, 1}, static_cast<float>(width) / height, 0.88F);
  return renderer.photograph(draws, 0, view, width, height);
}

}  // namespace crumple::app
