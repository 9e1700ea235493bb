#pragma once

#include "crumple/dent_field.h"

namespace crumple {

/// The caller's vertices, in body space. Each pointer is to the first vertex's three floats, and
/// each stride is in bytes. Normals and tangents may be null.
template <typename Float>
struct VertexStreams {
  Float* positions = nullptr;                       ///< m, in body space.
  std::size_t position_stride = 3 * sizeof(float);  ///< Bytes from one position to the next.
  Float* normals = nullptr;                         ///< May be null.
  std::size_t normal_stride = 3 * sizeof(float);    ///< Bytes from one normal to the next.
  Float* tangents = nullptr;                        ///< May be null. Needs `normals`.
  std::size_t tangent_stride = 4 * sizeof(float);   ///< Bytes from one tangent to the next.
};
using VertexInput = VertexStreams<const float>;
using VertexOutput = VertexStreams<float>;

struct BoundMesh;

/// Dents one mesh on the CPU. It holds a sorted copy of the undented vertices and nothing of any
/// one body, so all bodies of a definition share it. Cheap to copy and safe on any thread.
class CRUMPLE_API MeshDeformer {
 public:
  static Result<MeshDeformer> create(const BodyDefinition& definition, const VertexInput& vertices,
                                     std::size_t count, Memory memory = default_memory());

  /// Writes every vertex. `field` may be that of any body, such as a lost part. It is fastest for
  /// one that has the lattice of the deformer's own definition.
  void deform(const DentField& field, const VertexOutput& output) const;

  /// Writes only the vertices in cells that changed after revision `since` of `field`, and counts
  /// them. With a buffer that starts as the undented mesh, pass 0 first and `field.revision()`
  /// from then on. After a change to another field, call `deform` once.
  std::size_t deform_changed(const DentField& field, std::uint32_t since,
                             const VertexOutput& output) const;

 private:
  explicit MeshDeformer(std::shared_ptr<const BoundMesh> mesh) : mesh_(std::move(mesh)) {}
  std::shared_ptr<const BoundMesh> mesh_;
};

}  // namespace crumple
