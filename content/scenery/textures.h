#pragma once
/// Textures that repeat.

#include "kit/modelling.h"

namespace crumple::content {

/// From 0 to 1, with `cells` blobs across the unit square and then finer ones.
float repeating_noise(glm::vec2 place, glm::ivec2 cells, int octaves);

/// `colour_at` gives linear colours over the unit square.
authoring::Image colour_image(const std::function<Vec3(glm::vec2)>& colour_at);
/// `height_at` gives heights relative to the square's side.
authoring::Image normal_image(const std::function<float(glm::vec2)>& height_at);

/// Projects texture coordinates along each vertex's normal, repeating every `tile` m.
void project_texture(Mesh& mesh, float tile);
/// One material on `mesh`, multiplied by light and dark grains.
authoring::Model grainy(Mesh mesh, authoring::Material material, unsigned contrast, float tile);

}  // namespace crumple::content
