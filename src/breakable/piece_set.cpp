#include "breakable/piece_set.h"

#include "base/message.h"
#include "base/shape_checks.h"

namespace crumple {
namespace {

Result<ShapeId> shape_of_piece(Physics& physics, const PieceDescription& piece) {
  const std::array hull{CollisionShape::hull(piece.hull)};
  if (auto checked = check_shapes("its", hull, furthest_prop_point); !checked)
    return checked.error();
  if (!(piece.mass > 0.0F && piece.mass <= 1e7F))
    return error_of("its mass is ", piece.mass, "; allowed: over 0, up to 1e7 kg");
  if (!bounds_of(hull).grown(0.01F).contains(piece.centre_of_mass))
    return error_of("its centre of mass is at ", piece.centre_of_mass,
                    "; allowed: within its hull");
  return physics.create_shape(as_blocks(hull), piece.centre_of_mass);
}

}  // namespace

Result<void> PieceSet::build(Physics& physics, std::span<const PieceDescription> descriptions) {
  pieces.reserve(descriptions.size());
  for (const PieceDescription& piece : descriptions) {
    const Result<ShapeId> shape = shape_of_piece(physics, piece);
    if (!shape) {
      Error error = error_of("piece ", pieces.size(), ": ", shape.error().message);
      destroy(physics);
      return error;
    }
    pieces.push_back({shape.value(), piece.centre_of_mass, piece.mass,
                      CollisionShape::hull(piece.hull).bounds()});
  }
  return {};
}

void PieceSet::destroy(Physics& physics) {
  for (const Piece& piece : pieces) physics.destroy_shape(piece.shape);
  pieces.clear();
}

std::vector<PieceDescription> shards() {
  // The length of each, and where across and along it the third corner lies, in m.
  constexpr std::array<Vec3, 5> outlines{{{0.15F, 0.05F, 0.04F},
                                          {0.12F, 0.1F, 0.09F},
                                          {0.16F, 0.045F, 0.13F},
                                          {0.09F, 0.07F, 0.02F},
                                          {0.15F, 0.12F, 0.06F}}};
  std::vector<PieceDescription> pieces;
  for (const Vec3 outline : outlines) {
    const std::array<Vec3, 3> corners{{{0, 0, 0}, {outline.x, 0, 0}, {outline.z, outline.y, 0}}};
    const Vec3 middle = (corners[1] + corners[2]) / 3.0F;
    PieceDescription& piece = pieces.emplace_back(PieceDescription{.mass = 0.1F});
    for (const float face : {0.004F, -0.004F}) {
      for (const Vec3 corner : corners) piece.hull.push_back(corner - middle + Vec3(0, 0, face));
    }
  }
  return pieces;
}

}  // namespace crumple
