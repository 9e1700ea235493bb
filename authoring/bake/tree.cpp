#include "crumple/authoring/tree.h"

#include "bake/stance.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

constexpr float bumper_height = 0.5F;  ///< m.

/// The narrowest of a few sections, which leaves out roots, a plinth and grass.
Box trunk_section(const Model& model) {
  const float lowest = std::min(bumper_height, 0.1F * model.bounds().max.y);
  Box narrowest;
  for (const float height : {lowest, 1.5F * lowest, 2.0F * lowest}) {
    Box box;
    for (const Mesh& mesh : model.meshes) {
      for (const Vec3 point : section_of(mesh, height)) box.add(point);
    }
    if (narrowest.empty() ||
        (!box.empty() && glm::length(box.size()) < 0.85F * glm::length(narrowest.size())))
      narrowest = box;
  }
  if (narrowest.empty())
    refuse(
        "the model has no trunk {:g} m above its foot; set up to the axis that should be upright",
        lowest);
  return narrowest;
}

/// To two significant figures.
float roughly(float value) {
  const float unit = std::pow(10.0F, std::floor(std::log10(value)) - 1.0F);
  return std::round(value / unit) * unit;
}

Species guess_species(const Given<Species>& given, float height, float radius) {
  Species species{.height = height,
                  .radius = roughly(std::clamp(radius, 0.01F, std::min(0.3F * height, 5.0F)))};
  given.apply_to(species);
  const float r = species.radius;
  if (species.mode == TreeMode::fell) {
    species.mass = roughly(std::max(1350.0F * r * r * species.height, 0.5F));
    species.break_energy = roughly(std::min(2.25e7F * r * r * r, 1e9F));
  } else {
    // A pole is a tube, and is built to give way to a small car.
    species.mass = roughly(std::max(160.0F * r * species.height, 0.5F));
    species.break_energy = roughly(std::min(1.5e5F * r, 16000.0F));
    species.frequency = 1.5F;
    species.yield_angle = Angle::from_degrees(8);
    species.max_spin = Angle::from_degrees(330);
  }
  given.apply_to(species);
  return species;
}

Tree fit_tree_or_refuse(Model model, const TreeSettings& settings) {
  Stance stance = settings.stance;
  if (settings.species.has("tree.height")) stance.height = settings.species.values.height;
  stand_up(model, stance, "tree");
  // Artists sink a trunk a little on purpose.
  const Box box = model.bounds();
  if (box.min.y > 0.0F || box.min.y < -0.05F * box.size().y) move_by(model, {0, -box.min.y, 0});
  const Box trunk = trunk_section(model);
  move_by(model, -trunk.centre() * Vec3(1, 0, 1));
  const Species species = guess_species(settings.species, model.bounds().max.y,
                                        0.25F * (trunk.size().x + trunk.size().z));
  or_refuse(validate(species));
  return {std::move(model), species};
}

}  // namespace

Result<Tree> fit_tree(Model model, const TreeSettings& settings) {
  return guarded("", [&] { return fit_tree_or_refuse(std::move(model), settings); });
}

}  // namespace crumple::authoring
