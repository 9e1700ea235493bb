// Built twice and linked: with LIBRARY and GLM's defaults, as Crumple is, and with a switch, as a
// game is. Each of GLM's types that the API has crosses both ways.

#include "crumple/geometry.h"

namespace boundary {

using namespace crumple;

Vec3 turn(Quat rotation, Vec3 point);
WorldPoint carry(const Pose& pose, WorldPoint shift);
Quat half_turn();
Mat3 stretch(const Box& box, glm::ivec3 counts);

#ifdef LIBRARY
Vec3 turn(Quat rotation, Vec3 point) { return rotation * point; }
WorldPoint carry(const Pose& pose, WorldPoint shift) { return pose.to_world({1, 2, 3}) + shift; }
Quat half_turn() { return {0, 0, 1, 0}; }
Mat3 stretch(const Box& box, glm::ivec3 counts) { return {box.min, box.max, Vec3(counts)}; }
#endif

}  // namespace boundary

#ifndef LIBRARY
int main() {
  using namespace boundary;
  const Quat about_y = half_turn();
  const Mat3 columns = stretch({{1, 2, 3}, {4, 5, 6}}, {7, 8, 9});
  const bool is_right = about_y.y == 1.0F && turn(about_y, {1, 2, 3}) == Vec3(-1, 2, -3) &&
                        carry(Pose{}, {10, 20, 30}) == WorldPoint(11, 22, 33) &&
                        columns[1] == Vec3(4, 5, 6) && columns[2] == Vec3(7, 8, 9);
  return is_right ? 0 : 1;
}
#endif
