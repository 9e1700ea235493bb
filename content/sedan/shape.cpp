#include "shape.h"

namespace crumple::content::sedan {
namespace {

constexpr float half_length = 2.32F;

const std::array<glm::vec2, 8> deck_line{{{-2.4F, 1.075F},
                                          {-2.1F, 1.075F},
                                          {-1.6F, 1.085F},
                                          {-0.4F, 1.025F},
                                          {0.9F, 1.0F},
                                          {1.5F, 0.94F},
                                          {2.0F, 0.84F},
                                          {2.4F, 0.705F}}};
const std::array<glm::vec2, 10> roof_line{{{-2.3F, 0.8F},
                                           {-1.85F, 1.065F},
                                           {-1.45F, 1.26F},
                                           {-1.0F, 1.405F},
                                           {-0.45F, 1.455F},
                                           {0.0F, 1.44F},
                                           {0.32F, 1.38F},
                                           {0.7F, 1.21F},
                                           {1.1F, 1.0F},
                                           {1.5F, 0.76F}}};

/// 1 at 0, and falling smoothly to nothing at ±1.
float bump(float x) { return square(std::max(1.0F - x * x, 0.0F)); }
float ramp(float x, float radius) { return round_max(x, 0.0F, radius); }

float half_width(Vec3 p) {
  const float shoulder = 0.835F - 0.03F * p.z;
  const float barrel = (p.y > 0.62F ? 0.22F : 0.26F) * square(p.y - 0.62F);
  const float taper = 0.075F * square(square(p.z / half_length));
  const float scallop =
      0.02F * bump((p.y - 0.43F + 0.04F * p.z) / 0.15F) * bump((p.z - 0.05F) / 1.05F);
  const float flare = 0.03F * bump(ramp(axle_distance(p) - 0.41F, 0.02F) / 0.14F);
  return 0.9F - barrel - taper - scallop + flare - 0.3F * ramp(p.y - shoulder, 0.025F);
}

float nose(Vec3 p) {
  const float across = square(p.x / 0.9F);
  const float chin = 0.035F * bump((p.y - 0.22F) / 0.07F);
  return half_length - 0.16F * across - 0.24F * across * across * across + chin -
         (p.y > 0.5F ? 0.9F : 0.6F) * square(p.y - 0.5F);
}

float tail(Vec3 p) {
  const float across = square(p.x / 0.9F);
  const float shelf = 0.06F * glm::smoothstep(0.6F, 0.7F, p.y);
  const float hollow = 0.03F * bump((p.y - 0.82F) / 0.2F);
  return half_length - 0.09F * across - 0.18F * across * across * across - shelf - hollow -
         1.3F * square(std::max(0.52F - p.y, 0.0F)) - 0.06F * (p.y - 0.5F);
}

float floor_height(Vec3 p) {
  return 0.175F + 0.04F * ramp(p.z - 1.8F, 0.1F) + 0.2F * ramp(-p.z - 1.7F, 0.1F);
}

}  // namespace

float axle_distance(Vec3 p) {
  return std::sqrt(square(p.y - wheel_radius) +
                   square(p.z - (p.z > 0.0F ? front_axle : rear_axle)));
}

float deck_height(Vec3 p) {
  const float power_dome =
      glm::smoothstep(0.06F, -0.06F, p.x - 0.62F + 0.14F * p.z) * bump((p.z - 1.55F) / 0.8F);
  return curve(deck_line, p.z) - 0.075F * square(p.x / 0.9F) + 0.014F * power_dome;
}

float wrapped_z(Vec3 p) { return p.z + 0.3F * p.x * p.x * std::clamp(p.z + 0.35F, -0.8F, 1.0F); }

float below_roof(Vec3 p) {
  return 0.92F * (curve(roof_line, wrapped_z(p)) - 0.11F * p.x * p.x - p.y);
}

float inside_cabin(Vec3 p) {
  const float rise = p.y - 0.96F;
  return 0.9F * (0.81F - 0.38F * rise - 0.3F * rise * rise - 0.028F * square(p.z + 0.1F) - p.x);
}

float solid(Vec3 point) {
  const Vec3 p{std::abs(point.x), point.y, point.z};
  const float plan =
      round_max(p.x - half_width(p), 0.9F * std::max(p.z - nose(p), -p.z - tail(p)), 0.12F);
  const float lower =
      round_max(round_max(plan, p.y - deck_height(p), 0.06F), floor_height(p) - p.y, 0.04F);
  const float cabin = std::max(round_max(-inside_cabin(p), -below_roof(p), 0.06F),
                               std::max(0.8F - p.y, std::abs(p.z) - 2.1F));
  return -round_max(-lower, -cabin, 0.03F);
}

Vec3 surface_point(Vec3 from, Vec3 direction) {
  for (int step = 0; step < 40; ++step) from += direction * (0.6F * solid(from));
  return from;
}

}  // namespace crumple::content::sedan
