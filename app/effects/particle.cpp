#include "effects/particle.h"

#include <algorithm>

namespace crumple::app {
namespace {

constexpr float particle_gravity = 9.81F;
/// m/s. A slower rebound is none.
constexpr float least_rebound = 0.35F;
/// The share of its speed along the ground that a bounce leaves.
constexpr float kept_in_bounce = 0.65F;
/// The rate a second at which a slide slows.
constexpr float slide_decay = 9.0F;

Vec3 sway_of(const Particle& particle) {
  const float phase = (3.0F + 2.5F * particle.seed) * particle.age + 91.0F * particle.seed;
  const float heading = 57.0F * particle.seed + 0.7F * particle.age;
  // It falls fastest through the middle of each swing, and hangs at the ends.
  const float swing = std::sin(phase);
  return particle.layer->flutter *
         Vec3(swing * std::cos(heading), 0.3F - 0.6F * swing * swing, swing * std::sin(heading));
}

/// Exact for linear drag, so the path is the same at any step rate.
void fly(Particle& particle, float seconds) {
  const EffectLayer& layer = *particle.layer;
  const Vec3 pull(0.0F, -particle_gravity * layer.gravity, 0.0F);
  if (layer.drag < 0.05F) {
    particle.position += (particle.velocity + 0.5F * seconds * pull) * seconds;
    particle.velocity += pull * seconds;
  } else {
    const Vec3 terminal = pull / layer.drag;
    const Vec3 lost = (particle.velocity - terminal) * -std::expm1(-layer.drag * seconds);
    particle.position += terminal * seconds + lost / layer.drag;
    particle.velocity -= lost;
  }
  if (layer.flutter > 0.0F) particle.position += sway_of(particle) * seconds;
}

}  // namespace

void Particle::advance(float seconds) {
  age += seconds;
  if (rested > 0.0F) {
    rested += seconds;
    const Vec3 lost = velocity * -std::expm1(-slide_decay * seconds);
    position += lost / slide_decay;
    velocity -= lost;
    return;
  }
  fly(*this, seconds);
  if (layer->shape == ParticleShape::puff) {
    // A cloud rolls along the ground, and rises as it swells.
    position.y = std::max(position.y, 0.2F * size_now());
    return;
  }
  if (position.y >= 0.0F) return;
  position.y = 0.0F;
  if (velocity.y > 0.0F) return;
  velocity *= Vec3(kept_in_bounce, -layer->bounce * (0.6F + 0.4F * seed), kept_in_bounce);
  if (velocity.y >= least_rebound) return;
  velocity.y = 0.0F;
  rested = 0.5F * seconds;
  if (!layer->settles) life = age;
}

float Particle::size_now() const {
  const float left = 1.0F - std::min(age / life, 1.0F);
  return size * glm::mix(layer->growth, 1.0F, left * left * left);
}

float Particle::opacity_now() const {
  const float left = 1.0F - std::min(age / life, 1.0F);
  const float full = layer->opacity * strength;
  if (layer->shape == ParticleShape::flash) return full * left;
  if (layer->shape == ParticleShape::puff)
    return full * left * std::sqrt(left) * std::min(0.5F + age / 0.08F, 1.0F);
  return full * std::min(5.0F * left, 1.0F);
}

float Particle::angle_now() const {
  const float share = 2.0F * glm::fract(37.0F * seed) - 1.0F;
  const float rate = std::copysign(0.3F, share) + 0.7F * share;
  return 211.0F * seed + rate * layer->spin * Angle::per_degree * (age - rested);
}

}  // namespace crumple::app
