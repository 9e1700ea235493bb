#include "body/dent_shapes.h"

#include "base/packing.h"

namespace crumple {
namespace {

/// Shares of rest length that packed metal keeps: enough to clear the guard after a buckle.
constexpr float press_packing = 0.08F;
constexpr float crush_packing = 0.05F;
/// m: the most that 16-bit steps hold, for trials that ignore `max_displacement`.
constexpr float storable = 15.9F;

/// The cell around the point hit, on its own. Nodes are too coarse to give a depth at the skin
/// directly, so a shape is tried here and corrected before it touches the lattice.
class TrialCell {
 public:
  TrialCell(const Lattice& lattice, Vec3 anchor) : point_(lattice.grid().locate(anchor)) {
    const Grid& grid = lattice.grid();
    for (std::size_t lane = 0; lane < max_lanes; ++lane) {
      const std::size_t node = point_.cell + grid.corner_offsets[lane % 8];
      compliance_[lane] = grid.compliance[node];
      for (std::size_t axis = 0; axis < 3; ++axis) {
        rest_[axis][lane] = grid.rest[axis][node];
        outward_[axis][lane] = grid.outward[axis][node];
        before_[axis][lane] = lattice.axes()[axis][node];
      }
    }
  }

  /// How far `kernel` would push the point hit along the blow.
  template <typename Shape>
  float depth_of(Shape shape, NodeRange (*kernel)(const NodeArrays&, const Shape&)) {
    shape.max_displacement = storable;
    kernel({{rest_[0], rest_[1], rest_[2]},
            {outward_[0], outward_[1], outward_[2]},
            compliance_,
            {before_[0], before_[1], before_[2]},
            {after_[0], after_[1], after_[2]},
            max_lanes},
           shape);
    Vec3 travel(0.0F);
    for (std::size_t corner = 0; corner < 8; ++corner) {
      const auto moved = [&](std::size_t axis) {
        return after_[axis][corner] - before_[axis][corner];
      };
      travel += Vec3(moved(0), moved(1), moved(2)) * point_.weight(corner);
    }
    return glm::dot(travel, shape.direction) * metres_per_step;
  }

 private:
  CellPoint point_;
  float rest_[3][max_lanes]{};
  float outward_[3][max_lanes]{};
  float compliance_[max_lanes]{};
  std::int16_t before_[3][max_lanes]{};
  std::int16_t after_[3][max_lanes]{};
};

float thickness_along(const Grid& grid, Vec3 direction) {
  return glm::dot(glm::abs(direction), grid.skin_bounds.size());
}

/// The stiffness of the metal that a blow meets.
float stiffness_under(const Profile& profile, const DentAction& dent) {
  // Just under the skin, so that a zone which ends at the skin counts.
  return stiffness_at(profile,
                      unpack_point(dent.anchor) + unpack_direction(dent.direction) * 0.02F);
}

float radius_of(const Profile& profile, const DentAction& dent) {
  return profile.base_radius + profile.radius_per_speed * unpack_speed(dent.speed);
}

DentShape blow_of(const Lattice& lattice, const Profile& profile, const DentAction& dent) {
  DentShape blow;
  blow.origin = lattice.warp(unpack_point(dent.anchor));
  blow.direction = unpack_direction(dent.direction);
  const Vec3 hint = across(unpack(dent.face.tangent, 1.0F / 32767), blow.direction);
  blow.tangent = glm::length(hint) > 0.05F ? unit_or(hint, hint) : any_across(blow.direction);
  blow.bitangent = glm::cross(blow.direction, blow.tangent);
  // Twice the limit takes a node from one side of its range to the other.
  blow.depth = std::min(unpack_length(dent.depth), 2.0F * profile.max_displacement);
  // A deeper dent would carry a small body along rather than squeeze it.
  blow.depth = std::min(blow.depth, 0.7F * thickness_along(lattice.grid(), blow.direction));
  blow.reach = glm::length(lattice.grid().cell);
  blow.stiffness = std::max(stiffness_under(profile, dent), 1.0F);
  blow.max_displacement = profile.max_displacement;
  return blow;
}

/// Sets two opposite edges, widened so that a node always lies under the flat between them.
void set_edges(PressShape& press, const PackedFace& face, std::size_t first, float least_radius,
               float shoulder) {
  const float width =
      unpack_length(face.distances[first]) + unpack_length(face.distances[first + 1]);
  const float widening = std::max(0.4F * least_radius - 0.5F * width, 0.0F);
  shoulder = std::max({shoulder, 0.6F * least_radius, 0.01F});
  for (const std::size_t side : {first, first + 1}) {
    const float distance = unpack_length(face.distances[side]) + widening;
    const float slope = unpack_share(face.slopes[side]);
    const float shoulder_slope = std::min(slope, press.depth / shoulder);
    // The true slope takes over where the shoulder has risen to the undented skin.
    const float lag = slope > shoulder_slope ? shoulder - press.depth / slope : 0.0F;
    press.edges[side] = {distance, shoulder_slope, distance + lag, slope};
  }
}

/// An edge that runs aslant through cells takes volume from some of their corners. Metal that packs
/// less tightly has that to spare; otherwise the guard would take it out of the dent's depth.
float packing_of(const PressShape& press, const Grid& grid) {
  float spare = 0.0F;
  for (std::size_t side = 0; side < 4; ++side) {
    const PressShape::Edge& edge = press.edges[side];
    if (edge.distance > glm::length(grid.bounds.size())) continue;
    const Vec3 towards = side < 2 ? press.tangent : press.bitangent;
    spare = std::max(spare,
                     edge.shoulder_slope * glm::dot(glm::abs(press.direction), glm::abs(towards)));
  }
  return std::min(press_packing + 0.8F * spare, 0.6F);
}

/// Finds the shift at which the point hit goes in by exactly the depth. Travel grows with the
/// shift in straight pieces, some of them level, so secant steps are kept within a bracket.
void calibrate(PressShape& press, const Lattice& lattice) {
  TrialCell trial(lattice, press.anchor);
  float low = -press.reach;
  float high = press.depth;
  float slope = 1.0F;
  float miss = trial.depth_of(press, press_nodes) - press.depth;
  for (int round = 0; round < 12 && std::abs(miss) > 6e-4F; ++round) {
    const float previous = press.shift;
    (miss > 0.0F ? high : low) = previous;
    const float secant = previous - miss / slope;
    press.shift = secant > low && secant < high ? secant : 0.5F * (low + high);
    if (press.shift == previous) break;
    const float next_miss = trial.depth_of(press, press_nodes) - press.depth;
    slope = std::max((next_miss - miss) / (press.shift - previous), 1e-3F);
    miss = next_miss;
  }
}

}  // namespace

float depth_for(const Profile& profile, const DentAction& dent, float speed, float damage_scale) {
  const float excess =
      profile.dents && speed > profile.min_delta_v ? speed - profile.min_delta_v : 0;
  float depth = profile.depth_per_speed * excess;
  if (profile.crush_model == CrushModel::speed) depth = std::min(depth, profile.max_dent_per_hit);
  return depth * damage_scale / stiffness_under(profile, dent);
}

PressShape press_shape(const Lattice& lattice, const Profile& profile, const DentAction& dent) {
  const Grid& grid = lattice.grid();
  PressShape press{blow_of(lattice, profile, dent)};
  press.anchor = unpack_point(dent.anchor);

  const float radius = radius_of(profile, dent);
  const float shoulder = 0.5F * radius * profile.width_ratio;
  const float cells = profile.min_radius_cells;
  set_edges(press, dent.face, 0, cells * grid.cell_along(press.tangent), shoulder);
  set_edges(press, dent.face, 2, cells * grid.cell_along(press.bitangent), shoulder);

  press.packing = packing_of(press, grid);

  // A shallow dent only flattens the skin. A deep one also concertinas the metal behind it, but
  // stops well short of the far side.
  const float through = thickness_along(grid, press.direction);
  const float behind = std::min(radius + 0.75F * press.depth, 0.5F * (through - press.depth));
  press.length = press.depth + std::max(behind, 0.5F * grid.cell_along(press.direction));
  press.spread_depth = std::max(0.2F * press.depth, 0.75F * (press.depth - 0.12F));
  press.bulge = std::min(profile.buckle * press.depth, radius / 3.0F);
  // Collision only nearly follows the metal, so a face may start out cutting through it. A graze
  // must not flatten all of that.
  press.most_push = 2.5F * press.depth;
  calibrate(press, lattice);
  return press;
}

BowlShape bowl_shape(const Lattice& lattice, const Profile& profile, const DentAction& dent) {
  const Grid& grid = lattice.grid();
  BowlShape bowl{blow_of(lattice, profile, dent)};
  const float radius = std::max(radius_of(profile, dent), 0.01F);
  const float cells = profile.min_radius_cells;
  bowl.half_width = std::max(radius * profile.width_ratio, cells * grid.cell_along(bowl.tangent));
  bowl.half_height = std::max(radius, cells * grid.cell_along(bowl.bitangent));
  bowl.length = std::max(profile.crumple_depth * bowl.depth, grid.cell_along(bowl.direction));

  const float reached = TrialCell(lattice, unpack_point(dent.anchor)).depth_of(bowl, bowl_nodes);
  if (reached > 0.0F) bowl.depth *= std::min(bowl.depth / reached, 2.0F);

  const Vec3 slide = across(unpack(dent.slide, share_per_unit), bowl.direction);
  bowl.drag = slide * (profile.drag / std::max(glm::length(slide), 1.0F));
  bowl.noise = profile.noise;
  bowl.seed = dent.seed;
  return bowl;
}

PressShape crush_shape(const Lattice& lattice, const Profile& profile, const CrushAction& crush) {
  const Box& bounds = lattice.grid().bounds;
  PressShape press;
  press.origin = unpack_point(crush.point);
  press.direction = unpack_direction(crush.direction);
  press.reach = 1e4F;
  press.stiffness = 1e4F;
  press.max_displacement = profile.max_displacement;
  // The first corner that the plate meets lands on it, and all else packs behind that.
  press.anchor = bounds.centre() - glm::sign(press.direction) * bounds.size() * 0.5F;
  press.packing = crush_packing;
  press.length = crush_packing * glm::length(bounds.size());
  return press;
}

}  // namespace crumple
