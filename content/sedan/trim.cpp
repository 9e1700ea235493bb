// What is fixed to the outside: slats, plates, handles, mirrors, wipers and wheels.

#include "assembly.h"

namespace crumple::content::sedan {
namespace {

using enum Finish;

Vec3 on_nose(float x, float y) { return surface_point({x, y, 2.6F}, {0, 0, -1}); }
Vec3 on_tail(float x, float y) { return surface_point({x, y, -2.6F}, {0, 0, 1}); }
Vec3 on_side(float y, float z) { return surface_point({1.2F, y, z}, {-1, 0, 0}); }
Vec3 on_top(float x, float z) { return surface_point({x, 1.7F, z}, {0, -1, 0}); }

Mesh slat(float y, float from, float to, float radius) {
  std::vector<Vec3> points;
  for (int step = 0; step <= 12; ++step) {
    points.push_back(on_nose(glm::mix(from, to, static_cast<float>(step) / 12.0F), y) -
                     Vec3(0, 0, 0.012F));
  }
  return bar(points, radius);
}

/// A number plate that faces +Z, with marks that read as letters from a distance.
void add_plate(Assembly& car, const std::string& node, Vec3 centre, Quat facing) {
  car.add(node, plate, block(centre, {0.46F, 0.105F, 0.012F}, 0.005F, facing));
  for (const float x : {-0.17F, -0.12F, -0.04F, 0.01F, 0.06F, 0.14F}) {
    car.add(node, plastic,
            block(centre + facing * Vec3(x + 0.015F, 0, 0.005F), {0.03F, 0.06F, 0.006F}, 0.002F,
                  facing));
  }
}

void add_ends(Assembly& car) {
  const Quat along_z = turn(90, {0, 1, 0});
  for (const float y : {0.565F, 0.597F, 0.629F, 0.661F})
    car.add_both("bumper_front", chrome, slat(y, 0, 0.41F, 0.005F));
  for (const float y : {0.3F, 0.337F, 0.374F, 0.411F})
    car.add_both("bumper_front", plastic, slat(y, 0, 0.53F, 0.007F));
  car.add_both("bumper_front", lamp_white, slat(0.39F, 0.62F, 0.76F, 0.008F));
  car.add("bumper_front", chrome,
          placed(cylinder(0.02F, 0.042F, 24), on_nose(0, 0.615F) - Vec3(0, 0, 0.006F), along_z));
  add_plate(car, "bumper_front", on_nose(0.1F, 0.46F) * Vec3(0, 1, 1), {1, 0, 0, 0});
  add_plate(car, "boot_lid", on_tail(0, 0.8F), turn(180, {0, 1, 0}));
  for (const float x : {0.55F, 0.65F}) {
    car.add_both("headlamp_", lamp_white,
                 block(on_nose(x, 0.64F + 0.11F * x) - Vec3(0, 0, 0.014F), Vec3(0.042F), 0.02F));
  }
  const Vec3 pipe = on_tail(0.52F, 0.36F);
  car.add_both("bumper_rear", chrome,
               block(pipe + Vec3(0, 0, 0.03F), {0.17F, 0.065F, 0.11F}, 0.027F));
  car.add_both("bumper_rear", chassis, block(pipe, {0.135F, 0.036F, 0.056F}, 0.012F));
}

void add_sides(Assembly& car) {
  car.add_both("door_front_", chrome,
               block(on_side(0.855F, 0.03F), {0.04F, 0.026F, 0.19F}, 0.012F));
  car.add_both("door_rear_", chrome,
               block(on_side(0.885F, -0.98F), {0.04F, 0.026F, 0.19F}, 0.012F));

  const Vec3 mirror{0.935F, 1.04F, 0.66F};
  const Quat swept = turn(14, {0, 1, 0});
  car.add_both("mirror_", paint, block(mirror, {0.19F, 0.11F, 0.095F}, 0.045F, swept));
  car.add_both(
      "mirror_", chrome,
      block(mirror + swept * Vec3(0, 0, -0.044F), {0.135F, 0.066F, 0.012F}, 0.005F, swept));
  car.add_both("mirror_", plastic,
               block({0.84F, 0.985F, 0.68F}, {0.14F, 0.028F, 0.06F}, 0.012F, turn(18, {0, 0, 1})));

  for (const float x : {0.55F, -0.05F}) {
    const Vec3 lift{0, 0.014F, 0};
    const auto on_screen = [&](float along, float z) {
      return on_top(x - along, z - 0.3F * square(x - along)) + lift;
    };
    car.add("body", plastic,
            bar(std::array{on_screen(0, 1.09F), on_screen(0.18F, 1.04F), on_screen(0.36F, 1.02F),
                           on_screen(0.54F, 1.0F)},
                0.007F));
  }
}

Mesh spokes() {
  Mesh all;
  for (int pair = 0; pair < 5; ++pair) {
    for (const float side : {-1.0F, 1.0F}) {
      const Mesh spoke = block({0.092F, 0.145F, side * 0.026F}, {0.026F, 0.2F, 0.019F}, 0.007F,
                               turn(side * 7.0F, {1, 0, 0}) * turn(-4, {0, 0, 1}));
      append(all, placed(spoke, Vec3(0.0F), turn(72.0F * static_cast<float>(pair), {1, 0, 0})));
    }
  }
  return all;
}

Mesh tyre() {
  constexpr float r = wheel_radius;
  std::vector<glm::vec2> profile{
      {-0.1F, 0.24F}, {-0.117F, 0.275F}, {-0.115F, r - 0.028F}, {-0.095F, r - 0.004F}};
  for (const float groove : {-0.05F, 0.0F, 0.05F}) {
    profile.insert(profile.end(), {{groove - 0.008F, r},
                                   {groove - 0.008F, r},
                                   {groove, r - 0.01F},
                                   {groove + 0.008F, r},
                                   {groove + 0.008F, r}});
  }
  profile.insert(profile.end(),
                 {{0.095F, r - 0.004F}, {0.115F, r - 0.028F}, {0.117F, 0.275F}, {0.104F, 0.245F}});
  return lathe(profile, 48);
}

}  // namespace

void add_trim(Assembly& car) {
  add_ends(car);
  add_sides(car);
}

void add_wheels(Assembly& car) {
  const std::array<glm::vec2, 4> lip{
      {{0.102F, 0.252F}, {0.113F, 0.248F}, {0.111F, 0.237F}, {0.085F, 0.23F}}};
  const std::array<glm::vec2, 4> barrel{
      {{0.085F, 0.23F}, {-0.1F, 0.24F}, {-0.1F, 0.24F}, {-0.1F, 0}}};
  const std::array<glm::vec2, 4> hub{{{0.05F, 0.075F}, {0.092F, 0.066F}, {0.1F, 0.04F}, {0.1F, 0}}};
  Mesh rim = spokes();
  append(rim, lathe(lip, 48));
  append(rim, lathe(hub, 20));
  for (const auto& [node, z] :
       {std::pair{"wheel_front_", front_axle}, {"wheel_rear_", rear_axle}}) {
    const Vec3 centre{wheel_offset, wheel_radius, z};
    car.add_both(node, rubber, placed(tyre(), centre));
    car.add_both(node, alloy, placed(rim, centre));
    car.add_both(node, plastic, placed(lathe(barrel, 32), centre));
    car.add_both(node, plastic, placed(cylinder(0.01F, 0.027F), centre + Vec3(0.099F, 0, 0)));
    car.add_both(node, steel, placed(cylinder(0.025F, 0.165F, 32), centre + Vec3(0.025F, 0, 0)));
  }
}

}  // namespace crumple::content::sedan
