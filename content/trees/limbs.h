#pragma once
/// What trees and poles are built from.

#include <random>

#include "kit/modelling.h"

namespace crumple::content {

/// Seeded numbers that are the same with every standard library.
class Chance {
 public:
  explicit Chance(unsigned seed) : engine_(seed) {}

  float between(float low, float high) {
    return glm::mix(low, high, static_cast<float>(engine_() >> 8U) / 16777216.0F);
  }
  /// Within the unit ball.
  Vec3 offset();

 private:
  std::mt19937 engine_;
};

/// A mesh with texture coordinates, and a shade that stands in for occlusion.
class ShadedMesh {
 public:
  ShadedMesh(std::string name, std::size_t material) : mesh_{{std::move(name)}, material} {}

  /// Returns its index.
  std::uint32_t add_vertex(Vec3 position, Vec3 normal, glm::vec2 place, Vec3 shade);
  void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);
  std::uint32_t vertex_count() const { return static_cast<std::uint32_t>(mesh_.positions.size()); }
  Vec3 position(std::uint32_t vertex) const { return mesh_.positions[vertex]; }
  Mesh finish() &&;

 private:
  Mesh mesh_;
  std::vector<float> places_;
  std::vector<float> shades_;
};

/// One cross-section of a limb.
struct Ring {
  Vec3 centre{0.0F};
  float radius = 0.0F;
  Vec3 shade{1.0F};
  float fluting = 0.0F;  ///< The share of the radius by which roots stand out.
};
using Limb = std::vector<Ring>;

/// The ring at `share` of the way from the first to the last, and the limb's direction there.
std::pair<Ring, Vec3> ring_at(const Limb& limb, float share);

/// An open tube. Its texture repeats about every `tile` m, around and along.
void add_limb(ShadedMesh& mesh, const Limb& limb, int sides, glm::vec2 tile);

authoring::Model lamp_post_model(bool coarse);

}  // namespace crumple::content
