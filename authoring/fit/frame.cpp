#include "fit/frame.h"

#include <algorithm>
#include <bit>
#include <glm/matrix.hpp>

#include "fit/names.h"
#include "fit/wheels.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

constexpr float usual_length = 4.5F;

int line_of(Axis axis) { return static_cast<int>(axis) / 2; }
Axis along(int line) { return static_cast<Axis>(2 * line); }
Axis opposite(Axis axis) { return static_cast<Axis>(static_cast<unsigned>(axis) ^ 1U); }

Mat3 rotation_to_body(Axis forward, Axis up) {
  const Vec3 z = direction_of(forward);
  const Vec3 y = direction_of(up);
  return glm::transpose(Mat3(glm::cross(y, z), y, z));
}

Box turned(const Box& box, const Mat3& rotation) {
  Box result;
  result.add(rotation * box.min);
  result.add(rotation * box.max);
  return result;
}

/// How many corners of the vehicle have something shaped like a wheel, if it lies this way.
int corners_with_wheels(std::span<const Island> islands, const Box& bounds, const Mat3& rotation) {
  const Box whole = turned(bounds, rotation);
  unsigned corners = 0;
  for (const Island& island : islands) {
    const Box box = turned(island.box, rotation);
    if (!has_wheel_proportions(box, whole, 0.15F)) continue;
    const Vec3 place = box.centre() - whole.centre();
    corners |= 1U << ((place.x > 0 ? 1U : 0U) + (place.z > 0 ? 2U : 0U));
  }
  return std::popcount(corners);
}

Axis guess_up(Model& model, std::span<const Island> islands, const Box& bounds, Axis forward) {
  const Axis usual = line_of(forward) == 1 ? Axis::plus_z : Axis::plus_y;
  Axis best = usual;
  int most = corners_with_wheels(islands, bounds, rotation_to_body(forward, usual));
  for (const Axis up :
       {Axis::plus_z, Axis::plus_y, Axis::minus_z, Axis::minus_y, Axis::plus_x, Axis::minus_x}) {
    if (line_of(up) == line_of(forward)) continue;
    const int corners = corners_with_wheels(islands, bounds, rotation_to_body(forward, up));
    if (corners > std::max(most, 1)) std::tie(best, most) = std::pair(up, corners);
  }
  if (best != Axis::plus_y && most < 4) {
    model.warnings.push_back(
        fmt::format("up is taken to be {}; if that is wrong, set --up", name_of(best)));
  }
  return best;
}

/// From -1 to 1: how far the names agree that +Z is the front.
float vote_of_names(const Model& model, const Box& whole, const Mat3& rotation) {
  float sum = 0.0F;
  float total = 0.0F;
  for (const Mesh& mesh : model.meshes) {
    const float place =
        (turned(mesh.bounds(), rotation).centre().z - whole.centre().z) / glm::length(whole.size());
    const float vote = place * static_cast<float>(end_cue(mesh, model.materials[mesh.material]));
    sum += vote;
    total += std::abs(vote);
  }
  return sum / std::max(total, 0.3F);
}

/// How far the upper part sits behind the middle, as a share of the length. A bonnet is usually
/// longer than a boot.
float set_back_of_cabin(const Model& model, const Box& whole, const Mat3& rotation) {
  Box upper;
  for (const Mesh& mesh : model.meshes) {
    for (const std::uint32_t index : mesh.indices) {
      const Vec3 point = rotation * mesh.positions[index];
      if (point.y > whole.min.y + 0.85F * whole.size().y) upper.add(point);
    }
  }
  return upper.empty() ? 0.0F : (whole.centre().z - upper.centre().z) / glm::length(whole.size());
}

/// How far the wheels sit ahead of the middle, likewise. A tail usually overhangs more than a nose.
float lead_of_wheels(std::span<const Island> islands, const Box& whole, const Mat3& rotation) {
  Box wheels;
  for (const Island& island : islands) {
    const Box box = turned(island.box, rotation);
    if (has_wheel_proportions(box, whole, 0.15F)) wheels.add(box);
  }
  return wheels.empty() ? 0.0F : (wheels.centre().z - whole.centre().z) / glm::length(whole.size());
}

Axis guess_forward(Model& model, std::span<const Island> islands, const Box& bounds, Axis positive,
                   Axis up) {
  const Mat3 rotation = rotation_to_body(positive, up);
  const Box whole = turned(bounds, rotation);
  const float vote = vote_of_names(model, whole, rotation);
  const bool names_agree = std::abs(vote) > 0.5F;
  const float set_back = set_back_of_cabin(model, whole, rotation);
  const float lead = lead_of_wheels(islands, whole, rotation);
  const float lean = names_agree ? vote : set_back + 4.0F * lead;
  // A pickup that faces backwards has its cab set back too, but by more than any car.
  const bool shape_agrees = set_back > 0.0F && set_back < 0.1F && lead > -0.015F;
  const bool is_gltf_way = positive == Axis::plus_z && up == Axis::plus_y;
  if (is_gltf_way && (names_agree ? vote > 0.0F : shape_agrees)) return positive;

  // The shape alone does not outweigh glTF's convention: a lorry's cab is at the front.
  const Axis forward = lean < 0.0F && (names_agree || !is_gltf_way) ? opposite(positive) : positive;
  model.warnings.push_back(fmt::format(
      "forward is taken to be {}, {}; if that is wrong, set --forward {}", name_of(forward),
      names_agree ? "from the names of its nodes" : "but nothing in the model confirms it",
      name_of(opposite(forward))));
  return forward;
}

float usual_scale(float extent) {
  for (const float unit : {1.0F, 0.01F, 0.001F}) {
    if (extent * unit >= 2.0F && extent * unit <= 20.0F) return unit;
  }
  return usual_length / extent;
}

float find_scale(Model& model, Vec3 size, std::optional<float> length) {
  const float scale = usual_scale(size.z);
  // A vehicle file's length must give the very scale that it was written from.
  if (length) return std::abs(*length / (size.z * scale) - 1.0F) < 1e-5F ? scale : *length / size.z;
  if (size.z < 2.0F || size.z > 20000.0F || (size.z > 20.0F && size.z < 200.0F)) {
    model.warnings.push_back(fmt::format(
        "the model is {:.3g} units long, so it is scaled to {} m; set --length for another size",
        size.z, usual_length));
  } else if (size.x * scale > 4.0F) {
    model.warnings.push_back(
        fmt::format("the model is kept at {:.3g} m long and {:.3g} m wide, which is no road "
                    "vehicle; set --length to scale it",
                    size.z * scale, size.x * scale));
  }
  return scale;
}

}  // namespace

Frame find_frame(Model& model, std::span<const Island> islands, const VehicleSettings& settings) {
  const Box bounds = model.bounds();
  Vec3 extents = bounds.size();
  if (glm::length(extents) < 1e-9F) refuse("the model has no size: all its vertices coincide");
  if (settings.forward && settings.up && line_of(*settings.forward) == line_of(*settings.up)) {
    refuse("forward is {} and up is {}; allowed: two different axes", name_of(*settings.forward),
           name_of(*settings.up));
  }
  // A toy car may be nearly as wide or tall as it is long, so Z has the benefit of the doubt.
  extents.z *= 1.1F;
  if (settings.up) extents[line_of(*settings.up)] = 0.0F;
  const int longest =
      extents.z >= std::max(extents.x, extents.y) ? 2 : static_cast<int>(extents.y > extents.x);

  Frame frame;
  const Axis lengthwise = settings.forward.value_or(along(longest));
  frame.up = settings.up ? *settings.up : guess_up(model, islands, bounds, lengthwise);
  frame.forward =
      settings.forward ? lengthwise : guess_forward(model, islands, bounds, lengthwise, frame.up);
  const Mat3 rotation = rotation_to_body(frame.forward, frame.up);
  const Box whole = turned(bounds, rotation);
  Vec3 size = whole.size();
  // A sheet that faces forwards has no length to scale by.
  if (size.z < 1e-3F * glm::length(size)) size.z = std::max(size.x, size.y);
  frame.scale = find_scale(model, size, settings.length);
  frame.length = size.z * frame.scale;
  frame.to_body = glm::mat4(rotation * frame.scale);
  frame.to_body[3] = {Vec3(whole.centre().x, whole.min.y, whole.centre().z) * -frame.scale, 1.0F};
  return frame;
}

void drop_backdrop(Model& model) {
  // The axis along which a sheet is thin, or 3 for a solid.
  const auto thin_axis = [](const Box& box) {
    int axis = 0;
    while (axis < 3 && box.size()[axis] >= 1e-3F * glm::length(box.size())) ++axis;
    return axis;
  };
  Box solid;
  for (const Mesh& mesh : model.meshes) {
    if (const Box box = mesh.bounds(); thin_axis(box) == 3) solid.add(box);
  }
  if (solid.empty()) return;
  std::erase_if(model.meshes, [&](const Mesh& mesh) {
    const Box box = mesh.bounds();
    const int axis = thin_axis(box);
    if (axis == 3) return false;
    const Vec3 excess = box.size() / solid.size();
    const bool is_under = box.max[axis] < solid.min[axis] + 0.05F * solid.size()[axis];
    if (!is_under || std::min(excess[(axis + 1) % 3], excess[(axis + 2) % 3]) < 1.05F) return false;
    model.warnings.push_back(
        fmt::format("\"{}\" is a floor under the vehicle, and is left out", mesh.name()));
    return true;
  });
}

}  // namespace crumple::authoring
