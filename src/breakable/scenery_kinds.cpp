// Defining and tuning props and species.

#include "base/message.h"
#include "base/shape_checks.h"
#include "breakable/changes.h"
#include "crumple/settings.h"

namespace crumple {
namespace {

/// Works out all that follows from a kind's settings.
void derive_from_settings(Scenery::State& scenery, SceneryKind& kind) {
  Surroundings& world = scenery.world;
  const Vec3 reach = glm::max(glm::abs(kind.bounds.min), glm::abs(kind.bounds.max));
  scenery.widest_reach = std::max(scenery.widest_reach, glm::length(reach));
  if (kind.is_tree) {
    const Species& species = kind.species;
    kind.hit_tag = world.keep_tag(species.hit_tag, tags::tree_hit);
    kind.break_tag = world.keep_tag(
        species.yield_tag, species.mode == TreeMode::bend ? tags::tree_bend : tags::tree_break);
    kind.land_tag = world.keep_tag(species.land_tag, tags::tree_land);
    if (!scenery.furthest_arming) scenery.furthest_arming = Species{.arm_min_radius = 0};
    float& furthest = scenery.furthest_arming->arm_min_radius;
    if (!kind.fault) furthest = std::max(furthest, species.arm_min_radius);
  } else {
    const PropProfile& profile = kind.prop.profile;
    kind.hit_tag = tags::glass_crack;
    kind.break_tag =
        world.keep_tag(profile.break_tag, profile.glass ? tags::glass_break : tags::prop_break);
    kind.pieces.type = kind.id;
    kind.pieces.profile = profile.debris;
    kind.pieces.tag = world.keep_tag(profile.debris.impact_tag,
                                     profile.glass ? tags::glass_shard : tags::prop_debris);
  }
  for (const auto& [id, change] : scenery.changes) {
    schedule_timer(scenery, id);
    if (const Site* site = scenery.sites.find(id)) scenery.update_rule(*site);
  }
  for (const auto& [id, trunk] : scenery.trunks) scenery.update_rule(trunk.site);
  scenery.debris.update_rules();
}

SceneryTypeId add_kind(Scenery::State& scenery, SceneryKind kind, std::string_view name) {
  kind.id = {scenery.kinds.size() + 1};
  kind.name = name.empty() ? error_of("definition ", kind.id.value).message : name;
  derive_from_settings(scenery, scenery.kinds.emplace_back(std::move(kind)));
  return scenery.kinds.back().id;
}

Error no_such_kind(std::string_view kind, SceneryTypeId id) {
  return error_of("there is no ", kind, " ", id.value, " in this world");
}

}  // namespace

Result<SceneryTypeId> Scenery::define(PropDescription prop, std::string_view name) {
  Physics& physics = state_->world.physics;
  if (auto checked = validate(prop.profile); !checked) return checked.error();
  if (prop.collision.empty())
    return error_of("the prop has no collision; allowed: one shape or more");
  if (auto checked = check_shapes("collision", prop.collision, furthest_prop_point); !checked)
    return checked.error();
  SceneryKind kind(state_->world.options.memory);
  kind.bounds = bounds_of(prop.collision);
  if (auto built = kind.pieces.build(physics, prop.pieces); !built) return built.error();
  const Result<ShapeId> shape =
      physics.create_shape(as_blocks(prop.collision), kind.bounds.centre());
  if (!shape) {
    kind.pieces.destroy(physics);
    return shape.error();
  }
  if (!prop.pieces.empty()) state_->debris.warm_up();
  kind.shape = shape.value();
  kind.prop = std::move(prop);
  return add_kind(*state_, std::move(kind), name);
}

Result<SceneryTypeId> Scenery::define(Species species, std::string_view name) {
  Physics& physics = state_->world.physics;
  if (auto sized = validate(Species{.height = species.height, .radius = species.radius}); !sized)
    return sized.error();
  SceneryKind kind(state_->world.options.memory);
  if (auto checked = validate(species); !checked) kind.fault = checked.error();
  kind.is_tree = true;
  kind.species = std::move(species);
  const float radius = kind.species.radius;
  const std::array trunk{
      CollisionShape::capsule(kind.pivot(), {0, kind.species.height - radius, 0}, radius)};
  kind.bounds = bounds_of(trunk);
  const std::array upper{CollisionShape::capsule(
      glm::mix(kind.pivot(), trunk[0].points[1], foot_share), trunk[0].points[1], radius)};
  for (const auto& [id, shapes, centre] : {std::tuple{&kind.shape, &trunk, kind.pivot()},
                                           {&kind.falling_shape, &upper, kind.pivot()},
                                           {&kind.free_shape, &trunk, kind.bounds.centre()}}) {
    const Result<ShapeId> made = physics.create_shape(as_blocks(*shapes), centre);
    if (!made) {
      kind.destroy_shapes(physics);
      return made.error();
    }
    *id = made.value();
  }
  return add_kind(*state_, std::move(kind), name);
}

const PropDescription* Scenery::prop(SceneryTypeId id) const {
  const SceneryKind* kind = state_->find(id);
  return kind == nullptr || kind->is_tree ? nullptr : &kind->prop;
}

const Species* Scenery::species(SceneryTypeId id) const {
  const SceneryKind* kind = state_->find(id);
  return kind == nullptr || !kind->is_tree ? nullptr : &kind->species;
}

Result<void> retune(Scenery::State& scenery, SceneryKind& kind, const PropProfile& profile) {
  if (auto checked = validate(profile); !checked) return checked;
  kind.prop.profile = profile;
  ++kind.tunings;
  derive_from_settings(scenery, kind);
  return {};
}

Result<void> retune(Scenery::State& scenery, SceneryKind& kind, const Species& species) {
  if (species.height != kind.species.height || species.radius != kind.species.radius)
    return error_of("a species keeps its height and radius; define another for a new size");
  if (auto checked = validate(species); !checked) return checked;
  kind.species = species;
  kind.fault.reset();
  kind.has_logged_fault = false;
  ++kind.tunings;
  derive_from_settings(scenery, kind);
  return {};
}

Result<void> Scenery::tune(SceneryTypeId id, const PropProfile& profile) {
  if (prop(id) == nullptr) return no_such_kind("prop", id);
  if (state_->world.is_guest) return not_the_authority("change a definition");
  return retune(*state_, *state_->find(id), profile);
}

Result<void> Scenery::tune(SceneryTypeId id, const Species& species) {
  if (this->species(id) == nullptr) return no_such_kind("species", id);
  if (state_->world.is_guest) return not_the_authority("change a definition");
  return retune(*state_, *state_->find(id), species);
}

}  // namespace crumple
