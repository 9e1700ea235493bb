#include "render/particle_sprites.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <utility>

#include "effects/particles.h"

namespace crumple::app {
namespace {

constexpr std::string_view particle_shapes =
#include "particle_shapes.glsl.inc"
    ;
constexpr std::string_view particle_vertex =
#include "particle.vert.inc"
    ;
constexpr std::string_view particle_fragment =
#include "particle.frag.inc"
    ;

/// The first after those of the lights.
constexpr int depths_unit = 4;
/// s of its path that a streak or a droplet shows.
constexpr float streak_exposure = 0.036F;
constexpr float droplet_exposure = 0.008F;
/// s in which something that has landed falls flat.
constexpr float flattening_time = 0.08F;
/// Pixels across, below which something that does not glow is left out.
constexpr float least_sprite = 0.15F;

std::string_view fast_definition(bool is_fast) {
  return is_fast ? "#define FAST 1\n" : "#define FAST 0\n";
}

}  // namespace

ParticleSprites::ParticleSprites(std::string_view lighting, bool is_fast)
    : is_fast_(is_fast),
      program_({fast_definition(is_fast), lighting, particle_shapes, particle_vertex},
               {fast_definition(is_fast), particle_shapes, particle_fragment}) {
  glBindVertexArray(array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  for (GLuint input = 0; input < sizeof(Sprite) / sizeof(glm::vec4); ++input) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const auto* offset = reinterpret_cast<const void*>(input * sizeof(glm::vec4));
    glVertexAttribPointer(input, 4, GL_FLOAT, GL_FALSE, sizeof(Sprite), offset);
    glVertexAttribDivisor(input, 1);
    glEnableVertexAttribArray(input);
  }
}

void ParticleSprites::gather(const Particles& particles, const glm::mat4& to_clip, float pixel) {
  const std::span<const Particle> alive = particles.alive();
  const glm::mat4 rows = glm::transpose(to_clip);
  const float zoom = std::max(glm::length(Vec3(rows[0])), glm::length(Vec3(rows[1])));
  ranked_.clear();
  ranked_.reserve(alive.size());
  for (std::uint32_t i = 0; i < alive.size(); ++i) {
    const Particle& particle = alive[i];
    const ParticleShape shape = particle.layer->shape;
    // Puffs are nearly all of the pixels, so half of them stand in for the rest.
    if (is_fast_ && shape == ParticleShape::puff && glm::fract(64.0F * particle.seed) < 0.5F)
      continue;
    const glm::vec4 clip = to_clip * glm::vec4(particle.position, 1.0F);
    const float size = particle.size_now();
    const float edge = clip.w + zoom * (size + 0.5F);
    if (clip.w <= 0.0F || std::abs(clip.x) > edge || std::abs(clip.y) > edge) continue;
    if (shape != ParticleShape::streak && size < least_sprite * pixel * clip.w) continue;
    ranked_.push_back({clip.w, i});
  }
  std::ranges::sort(ranked_, std::greater(), &Ranked::depth);

  sprites_.clear();
  sprites_.reserve(ranked_.size());
  for (const Ranked& ranked : ranked_) {
    const Particle& particle = alive[ranked.particle];
    const EffectLayer& layer = *particle.layer;
    float opacity = particle.opacity_now();
    if (is_fast_ && layer.shape == ParticleShape::puff) opacity *= 2.0F - opacity;
    const float exposure =
        layer.shape == ParticleShape::streak ? streak_exposure : droplet_exposure;
    sprites_.push_back(
        {{particle.position, particle.size_now()},
         {particle.velocity * std::min(exposure, particle.age), static_cast<float>(layer.shape)},
         {glm::mix(layer.colour, layer.other_colour, glm::fract(13.0F * particle.seed)), opacity},
         {particle.age / particle.life, particle.angle_now(), particle.seed,
          std::min(particle.rested / flattening_time, 1.0F)}});
  }
}

void ParticleSprites::draw(const Particles& particles, const glm::mat4& to_clip, int width,
                           int height) {
  const glm::mat4 rows = glm::transpose(to_clip);
  const float pixel = 2.0F / (glm::length(Vec3(rows[1])) * static_cast<float>(height));
  gather(particles, to_clip, pixel);
  // A driver finishes compiling at the first draw, which had better not be the first crash.
  const bool is_first = !std::exchange(has_drawn_, true);
  if (is_first) sprites_.emplace_back();
  if (sprites_.empty()) return;
  program_.set("pixel_angle", pixel);
  // Clip space's z is a multiple of its w, plus a constant.
  const float depth_slope = glm::dot(Vec3(rows[2]), Vec3(rows[3]));
  program_.set("depth_slope", depth_slope);
  program_.set("depth_constant", rows[2].w - depth_slope * rows[3].w);
  const bool has_soft_ones = std::ranges::any_of(sprites_, [](const Sprite& sprite) {
    return sprite.trail_and_shape.w >= static_cast<float>(ParticleShape::flash);
  });
  glActiveTexture(GL_TEXTURE0 + depths_unit);
  if (is_first || has_soft_ones) depths_.take(width, height);
  program_.bind("depths", depths_unit, GL_TEXTURE_2D, depths_.texture());
  glBindVertexArray(array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(sprites_.size() * sizeof(Sprite)),
               sprites_.data(), GL_STREAM_DRAW);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(sprites_.size()));
}

}  // namespace crumple::app
