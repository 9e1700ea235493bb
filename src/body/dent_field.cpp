#include "crumple/dent_field.h"

#include "body/inside.h"
#include "body/node_shape.h"

namespace crumple {

DentField::DentField(Memory memory) : nodes_(memory), changed_at_(memory) {}

bool DentField::update(const Body& body) {
  const Lattice& lattice = Inside::lattice(body);
  const Grid& grid = lattice.grid();
  // A body that has been redefined may have another lattice, even one of as many nodes.
  const bool is_relaid =
      !nodes_.empty() && (grid.counts != node_counts_ || grid.bounds != lattice_bounds_);
  if (body.revision() == body_revision_ && !is_relaid) return false;
  body_revision_ = body.revision();

  if (nodes_.empty() || is_relaid) {
    nodes_.assign(grid.node_count, {});
    changed_at_.assign(grid.node_count, is_relaid ? revision_ + 1 : 0);
    lattice_bounds_ = grid.bounds;
    node_counts_ = grid.counts;
  }

  const float crease_depth = body.definition().profile().crease_depth;
  bool changed = is_relaid;
  grid.for_each_node({.high = grid.counts - 1}, [&](std::size_t index, glm::ivec3 node) {
    NodeShape& held = nodes_[index];
    if (lattice.steps(index) == glm::ivec3(0) && held.displacement == Vec3(0.0F)) return;
    const NodeShape shape = node_shape(lattice, node, crease_depth);
    if (shape == held) return;
    held = shape;
    changed_at_[index] = revision_ + 1;
    changed = true;
  });
  if (changed) ++revision_;
  return changed;
}

}  // namespace crumple
