#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "body/body_state.h"
#include "body/folds.h"
#include "body/node_shape.h"

namespace crumple {
namespace {

/// Radians. A mount in packed metal would otherwise lay its wheel flat.
constexpr float most_wheel_tilt = 0.2F;

NodeShape shape_at(const BodyState& body, Vec3 point) {
  const Lattice& lattice = body.lattice();
  const Grid& grid = lattice.grid();
  const CellPoint place = grid.locate(point);
  return blend_shapes(place, [&](std::size_t corner) {
    return node_shape(lattice, grid.node_at(place.cell + grid.corner_offsets[corner]),
                      body.definition.profile().crease_depth);
  });
}

/// How a piece of surface with the unit normal `facing` has turned.
Quat rotation_of(const Mat3& normal_matrix, Vec3 facing) {
  if (normal_matrix == Mat3(1.0F)) return {1.0F, 0.0F, 0.0F, 0.0F};
  const Vec3 normal = unit_or(normal_matrix * facing, facing);
  const Vec3 tangent = any_across(facing);
  const Vec3 bitangent = glm::cross(facing, tangent);
  // Sheared tangents are no longer square, so each has a say in the twist about the normal.
  const auto turned = [&](Vec3 v) {
    return unit_or(across(cofactors(normal_matrix) * v, normal), Vec3(0.0F));
  };
  const Vec3 side =
      unit_or(turned(tangent) + glm::cross(turned(bitangent), normal), any_across(normal));
  return glm::normalize(glm::quat_cast(Mat3(side, glm::cross(normal, side), normal) *
                                       glm::transpose(Mat3(tangent, bitangent, facing))));
}

/// The way that the side of `box` nearest to `point` faces.
Vec3 nearest_side(const Box& box, Vec3 point) {
  const Vec3 offset = point - box.centre();
  const Vec3 gaps = 0.5F * box.size() - glm::abs(offset);
  const int axis = gaps.z <= std::min(gaps.x, gaps.y) ? 2 : static_cast<int>(gaps.y < gaps.x);
  Vec3 facing(0.0F);
  facing[axis] = offset[axis] < 0.0F ? -1.0F : 1.0F;
  return facing;
}

}  // namespace

const BodyState& Inside::state(const Body& body) { return *body.state_; }

const BodyDefinition& Body::definition() const { return state_->definition; }
std::uint64_t Body::stable_id() const { return state_->stable_id; }
float Body::damage_scale() const { return state_->damage_scale; }
const Lattice& Body::lattice() const { return state_->log.lattice(); }
std::uint64_t Body::revision() const { return state_->log.revision(); }
std::uint32_t Body::epoch() const { return state_->log.epoch(); }
bool Body::is_dented() const { return lattice().is_dented(); }
std::uint64_t Body::hash() const { return state_->fittings.hash(paint().hash(lattice().hash())); }
float Body::max_displacement() const { return lattice().max_displacement(); }
float Body::min_cell_volume() const { return lattice().min_cell_volume(); }
const Paint& Body::paint() const { return state_->paint; }
const DirtGrid& Body::dirt() const { return state_->dirt; }
DirtGrid& Body::dirt() { return state_->dirt; }
std::uint64_t Body::paint_revision() const { return paint().revision(); }
std::uint64_t Body::dirt_revision() const { return dirt().revision(); }
std::uint64_t Body::fittings_revision() const { return state_->fittings.revision(); }
bool Body::has_hinged_parts() const { return state_->has_hinged_parts; }
bool Body::has_dented_part_collision() const { return state_->has_dented_part_collision; }

Vec3 Body::displacement_at(Vec3 point) const {
  return lattice().displacement_at(lattice().grid().locate(point));
}

Vec3 Body::node_displacement(glm::ivec3 node) const {
  const Grid& grid = lattice().grid();
  assert(glm::clamp(node, glm::ivec3(0), grid.counts - 1) == node);
  return lattice().displacement(grid.index_of(node));
}

PointDamage Body::damage_at(Vec3 point, Vec3 facing) const {
  if (!lattice().allocated() || !is_finite(point + facing)) return {};
  const NodeShape shape = shape_at(*state_, point);
  const float limit = std::max(definition().profile().max_displacement, 1e-6F);
  return {shape.displacement + shape.crease * fold_at(point).height,
          rotation_of(shape.normal_matrix,
                      unit_or(facing, nearest_side(lattice().grid().skin_bounds, point))),
          std::min(glm::length(shape.displacement) / limit, 1.0F)};
}

float Body::sensor(std::size_t index) const {
  assert(index < definition().profile().sensors.size());
  if (!lattice().allocated()) return 0.0F;
  const Sensor& sensor = definition().profile().sensors[index];
  const Grid& grid = lattice().grid();

  // Travel is greatest at a corner of the part of some cell that lies in the box.
  float travel = 0.0F;
  grid.for_each_node(grid.cells_around(sensor.box), [&](std::size_t index, glm::ivec3 /*node*/) {
    const Vec3 point = glm::clamp(grid.rest_position(index), sensor.box.min, sensor.box.max);
    travel = std::max(travel, glm::length(displacement_at(point)));
  });
  return std::min(travel / sensor.full_depth, 1.0F);
}

WheelMount Body::wheel_mount(std::size_t index) const {
  assert(index < definition().description().wheels.size());
  if (!lattice().allocated()) return {};
  const NodeShape shape = shape_at(*state_, definition().description().wheels[index].centre);
  // Only the axle's direction counts: a turn about it is the wheel's own spin.
  const Vec3 axle{1, 0, 0};
  const Vec3 turn = glm::cross(axle, unit_or(shape.normal_matrix * axle, axle));
  const float angle = std::min(glm::length(turn), most_wheel_tilt);
  return {shape.displacement, glm::angleAxis(angle, unit_or(turn, {0, 1, 0}))};
}

Box Body::culling_bounds(const Box& bounds) const {
  if (!lattice().allocated()) return bounds;
  const Profile& profile = definition().profile();
  const Vec3 half = bounds.size() * (0.5F * profile.bounds_scale);
  Box result{bounds.centre() - half, bounds.centre() + half};

  // Scaling alone would lose a small mesh, such as a lamp, that a dent carries away whole.
  const Grid& grid = lattice().grid();
  const Box carriers{bounds.min - grid.cell, bounds.max + grid.cell};
  for (std::size_t node = 0; node < grid.node_count; ++node) {
    const Vec3 rest = grid.rest_position(node);
    const Vec3 point = glm::clamp(rest, bounds.min, bounds.max);
    if (!carriers.contains(rest) && grid.bounds.contains(point)) continue;
    const Vec3 displacement = displacement_at(point);
    if (displacement == Vec3(0.0F)) continue;
    result.add(Box{point + displacement, point + displacement}.grown(profile.crease_depth));
  }
  return result;
}

PartState Body::part(std::size_t index) const {
  assert(index < definition().description().parts.size());
  return state_->fittings.part(index);
}

const Body* Body::lost_part(std::size_t index) const {
  assert(index < definition().description().parts.size());
  return state_->fittings.lost(index);
}

PaneDamage Body::pane(std::size_t index) const {
  assert(index < definition().description().panes.size());
  return state_->fittings.pane(index);
}

Dirt Body::dirt_at(Vec3 point) const {
  Dirt amounts;
  for (const DirtChannel channel : dirt_channels) amounts[channel] = dirt().at(point, channel);
  return amounts;
}

Dirt Body::mean_dirt() const {
  Dirt means;
  for (const DirtChannel channel : dirt_channels) means[channel] = dirt().mean(channel);
  return means;
}

PointPaint Body::paint_at(Vec3 point) const {
  const Grid& grid = lattice().grid();
  const Lines lines = grid.blend(point, [&](std::size_t node) { return paint().lines(node); });
  return {grid.blend(point, [&](std::size_t node) { return paint().wear(node, lattice()); }),
          lines.cover(), lines.direction()};
}

PointPaint Body::max_paint() const {
  float wear = 0.0F;
  Lines most;
  for (std::size_t node = 0; node < lattice().grid().node_count; ++node) {
    wear = std::max(wear, paint().wear(node, lattice()));
    if (const Lines lines = paint().lines(node); lines.cover() > most.cover()) most = lines;
  }
  return {wear, most.cover(), most.direction()};
}

}  // namespace crumple
