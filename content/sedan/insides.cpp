// The cabin and the engine bay.

#include "assembly.h"

namespace crumple::content::sedan {
namespace {

using enum Finish;

void add_seat(Assembly& car, Vec3 cushion, float width, float back_height) {
  const Quat recline = turn(-18, {1, 0, 0});
  const Vec3 hinge = cushion + Vec3(0, 0.02F, -0.26F);
  const auto up_the_back = [&](float height) { return hinge + recline * Vec3(0, height, 0); };
  car.add_both("interior", leather,
               block(cushion, {width, 0.16F, 0.52F}, 0.06F, turn(-6, {1, 0, 0})));
  car.add_both("interior", leather,
               block(up_the_back(0.5F * back_height), {width, back_height, 0.14F}, 0.06F, recline));
  car.add_both("interior", leather,
               block(up_the_back(back_height + 0.09F), {0.24F, 0.16F, 0.1F}, 0.045F, recline));
}

void add_steering_wheel(Assembly& car) {
  const Vec3 centre{0.37F, 0.88F, 0.42F};
  const Quat rake = turn(20, {1, 0, 0});
  std::vector<Vec3> ring;
  for (int step = 0; step <= 24; ++step)
    ring.push_back(turn(15.0F * static_cast<float>(step), {0, 0, 1}) * Vec3(0, 0.175F, 0));
  car.add("interior", plastic, placed(bar(ring, 0.017F), centre, rake));
  car.add("interior", plastic, block(centre, {0.34F, 0.05F, 0.025F}, 0.012F, rake));
  car.add("interior", plastic,
          block(centre + rake * Vec3(0, 0, 0.1F), {0.11F, 0.11F, 0.26F}, 0.03F, rake));
}

}  // namespace

void add_interior(Assembly& car) {
  add_seat(car, {0.37F, 0.42F, 0.02F}, 0.5F, 0.6F);
  add_seat(car, {0.34F, 0.44F, -0.76F}, 0.66F, 0.56F);
  add_steering_wheel(car);
  car.add("interior", cloth, block({0, 0.27F, 0.0F}, {1.5F, 0.06F, 1.9F}, 0.02F));
  car.add("interior", cloth, block({0, 0.95F, -1.5F}, {1.3F, 0.04F, 0.5F}, 0.015F));
  car.add("interior", cloth, block({0, 0.42F, -1.68F}, {1.1F, 0.04F, 0.95F}, 0.015F));
  car.add("interior", plastic, block({0, 0.79F, 0.78F}, {1.44F, 0.28F, 0.42F}, 0.08F));
  car.add("interior", plastic, block({0.37F, 0.93F, 0.66F}, {0.36F, 0.1F, 0.2F}, 0.045F));
  car.add("interior", plastic, block({0, 0.45F, 0.25F}, {0.2F, 0.3F, 1.0F}, 0.04F));
  car.add("interior", gloss_black,
          block({0, 0.95F, 0.6F}, {0.28F, 0.14F, 0.02F}, 0.008F, turn(12, {1, 0, 0})));
}

void add_engine_bay(Assembly& car) {
  car.add("body", chassis, block({0, 0.56F, 1.0F}, {1.5F, 0.64F, 0.03F}, 0.01F));
  car.add_both("body", chassis, block({0.46F, 0.42F, 1.52F}, {0.09F, 0.12F, 1.05F}, 0.015F));
  car.add_both("body", chassis, block({0.56F, 0.66F, front_axle}, {0.2F, 0.26F, 0.26F}, 0.06F));
  car.add("engine", steel, block({0, 0.48F, 1.5F}, {0.66F, 0.42F, 0.42F}, 0.04F));
  car.add("engine", plastic, block({0, 0.73F, 1.45F}, {0.56F, 0.1F, 0.32F}, 0.035F));
  for (const float x : {0.07F, 0.2F}) {
    car.add_both("engine", alloy,
                 bar(std::array{Vec3(x, 0.72F, 1.58F), Vec3(x, 0.71F, 1.72F), Vec3(x, 0.62F, 1.8F),
                                Vec3(x, 0.45F, 1.76F)},
                     0.026F));
  }
  car.add("engine", steel, block({0, 0.47F, 2.03F}, {0.8F, 0.36F, 0.05F}, 0.01F));
  car.add("engine", plastic, block({0.42F, 0.62F, 1.78F}, {0.17F, 0.17F, 0.24F}, 0.012F));
  car.add("engine", plate, block({-0.42F, 0.63F, 1.78F}, {0.15F, 0.15F, 0.18F}, 0.04F));
  car.add("engine", rubber,
          bar(std::array{Vec3(-0.3F, 0.62F, 1.62F), Vec3(-0.3F, 0.64F, 1.85F),
                         Vec3(-0.26F, 0.6F, 2.02F)},
              0.02F));
}

}  // namespace crumple::content::sedan
