// Takes out of a model the triangles that exporters leave behind.

#include <algorithm>
#include <array>
#include <bit>

#include "model/importers.h"
#include "model/mesh_edits.h"
#include "model/node_names.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

enum class Flaw : std::uint8_t { not_finite, collapsed, repeated, none };
constexpr std::array<std::string_view, 3> flaw_texts{"with a corner that is not a finite number",
                                                     "with two corners in one place",
                                                     "lying exactly on another"};

using CornerBits = std::array<std::array<std::uint32_t, 3>, 3>;

/// The same whichever corner comes first. The back of a two-sided sheet differs from its front.
CornerBits corner_bits(const Mesh& mesh, std::size_t triangle) {
  CornerBits corners{};
  for (std::size_t corner = 0; corner < 3; ++corner) {
    // Adding 0 turns -0 into 0.
    const Vec3 point = mesh.positions[mesh.indices[3 * triangle + corner]] + 0.0F;
    corners[corner] = std::bit_cast<CornerBits::value_type>(point);
  }
  std::ranges::rotate(corners, std::ranges::min_element(corners));
  return corners;
}

std::uint64_t hash_of_corners(const CornerBits& corners) {
  std::uint64_t hash = 0;
  for (const auto& corner : corners) {
    for (const std::uint32_t word : corner)
      hash = (std::rotl(hash, 23) ^ word) * 0x9e3779b97f4a7c15U;
  }
  return hash;
}

/// A sliver whose three corners differ is no flaw, since it may be what keeps a solid closed.
std::vector<Flaw> flaws_of(const Mesh& mesh, Spares spares) {
  std::vector<Flaw> flaws(mesh.triangle_count(), Flaw::none);
  std::vector<std::pair<std::uint64_t, std::uint32_t>> hashed;
  hashed.reserve(flaws.size());
  for (std::uint32_t triangle = 0; triangle < flaws.size(); ++triangle) {
    const CornerBits corners = corner_bits(mesh, triangle);
    const auto is_placed = [&](std::uint32_t vertex) {
      return is_sound_position(mesh.positions[vertex]);
    };
    if (!std::ranges::all_of(std::span(mesh.indices).subspan(std::size_t{3} * triangle, 3),
                             is_placed)) {
      flaws[triangle] = Flaw::not_finite;
    } else if (spares == Spares::keep) {
      continue;
    } else if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) {
      flaws[triangle] = Flaw::collapsed;
    } else {
      hashed.emplace_back(hash_of_corners(corners), triangle);
    }
  }
  std::sort(hashed.begin(), hashed.end());
  for (std::size_t at = 1; at < hashed.size(); ++at) {
    if (hashed[at].first == hashed[at - 1].first &&
        corner_bits(mesh, hashed[at].second) == corner_bits(mesh, hashed[at - 1].second))
      flaws[hashed[at].second] = Flaw::repeated;
  }
  return flaws;
}

/// Loose vertices would count in a wheel's width or a prop's foot.
bool has_loose_vertex(const Mesh& mesh) {
  std::vector<bool> is_used(mesh.positions.size());
  for (const std::uint32_t vertex : mesh.indices) is_used[vertex] = true;
  return std::find(is_used.begin(), is_used.end(), false) != is_used.end();
}

}  // namespace

void mend(Model& model, Spares spares) {
  struct Loss {
    std::size_t triangles = 0;
    std::string first_mesh;
  };
  std::array<Loss, flaw_texts.size()> losses;
  for (Mesh& mesh : model.meshes) {
    check_arrays(mesh, model.materials.size());
    const std::vector<Flaw> flaws = flaws_of(mesh, spares);
    std::vector<std::uint32_t> kept;
    kept.reserve(flaws.size());
    for (std::uint32_t triangle = 0; triangle < flaws.size(); ++triangle) {
      if (flaws[triangle] == Flaw::none) {
        kept.push_back(triangle);
      } else if (Loss& loss = losses[static_cast<std::size_t>(flaws[triangle])];
                 loss.triangles++ == 0) {
        loss.first_mesh = mesh.name();
      }
    }
    if (level_of_detail(mesh) == 0 && !is_collision(mesh))
      model.dropped_triangles += flaws.size() - kept.size();
    if (kept.size() != flaws.size() || has_loose_vertex(mesh)) mesh = extract(mesh, kept);
    mend_normals(mesh);
  }
  std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });

  for (std::size_t flaw = 0; flaw < losses.size(); ++flaw) {
    const auto& [triangles, first_mesh] = losses[flaw];
    if (triangles == 0) continue;
    if (model.meshes.empty())
      refuse("it has no triangles but those {}; check the scale of its nodes", flaw_texts[flaw]);
    model.warnings.push_back(fmt::format("left out {} triangle{} {}; the first is in \"{}\"",
                                         triangles, triangles == 1 ? "" : "s", flaw_texts[flaw],
                                         first_mesh));
  }
  if (model.meshes.empty()) refuse("it has no triangles");
}

}  // namespace crumple::authoring
