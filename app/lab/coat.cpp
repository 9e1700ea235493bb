#include "lab/coat.h"

namespace crumple::app {

SideCoat measure_coat(const Body& body, Side side) {
  const Profile& profile = body.definition().profile();
  const Box skin =
      body.definition().lattice_bounds().grown(profile.bounds ? 0.0F : -profile.margin);
  const Vec3 outward = outward_of(side);
  const Vec3 first = any_across(outward);
  constexpr int stops = 24;
  const auto share = [](int stop) { return (static_cast<float>(stop) + 0.5F) / stops - 0.5F; };

  SideCoat coat;
  for (int stop = 0; stop < stops * stops; ++stop) {
    const Vec3 offset = 0.5F * outward + first * share(stop % stops) +
                        glm::cross(outward, first) * share(stop / stops);
    const Vec3 point = skin.centre() + skin.size() * offset;
    const PointPaint paint = body.paint_at(point);
    const Dirt dirt = body.dirt_at(point);
    coat.wear = std::max(coat.wear, paint.wear);
    coat.scratch = std::max(coat.scratch, paint.scratch);
    for (const DirtChannel channel : dirt_channels)
      coat.dirt[channel] += dirt[channel] / (stops * stops);
  }
  return coat;
}

}  // namespace crumple::app
