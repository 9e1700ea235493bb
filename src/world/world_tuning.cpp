// What a game tells a running world: settings, definitions, wheels and motion.

#include "base/shape_checks.h"
#include "crumple/settings.h"
#include "world/world_state.h"

namespace crumple {

const WorldSettings& World::settings() const { return state_->options.settings; }

Result<void> World::set_settings(const WorldSettings& settings) {
  State& world = *state_;
  if (auto checked = crumple::validate(settings); !checked) return checked;
  Result<void> fits;
  world.bodies.for_each([&](const WorldBody& body) {
    if (fits) fits = check_fits(body.profile(), settings.atlas);
  });
  if (!fits) return fits;
  if (settings.atlas != world.options.settings.atlas) {
    Result<Atlas> atlas = Atlas::create(settings.atlas, world.options.memory);
    if (!atlas) return atlas.error();
    world.atlas.replace(std::move(atlas).value());
  }

  if (auto tuned = feedback().set_settings(settings.feedback); !tuned) return tuned;
  const WorldSettings before = world.options.settings;  // A copy, since `settings` may be these.
  world.options.settings = settings;
  const WheelSettings& wheels = world.options.settings.wheels;
  world.scenery.debris.retune(before.debris);
  if (before.collision != world.options.settings.collision)
    world.bodies.for_each([&](const WorldBody& body) { world.collision.start_over(body); });
  if (before.wheels.surfaces != wheels.surfaces ||
      before.wheels.intensity_parameter != wheels.intensity_parameter)
    world.wheels.index_surfaces();
  return {};
}

Result<void> World::redefine(BodyId id, BodyDefinition definition) {
  const auto found = state_->bodies.require_authority(id, "change a definition");
  if (!found) return found.error();
  WorldBody& body = state_->bodies.edit(*found.value());
  if (auto changed = state_->redefine(body, std::move(definition)); !changed) return changed;
  body.is_retuned = true;
  state_->log.network().replaced(body);
  return {};
}

Result<void> World::copy_from(BodyId id, const Body& other) {
  const auto found = state_->bodies.require_authority(id, "copy a body's state");
  if (!found) return found.error();
  const WorldBody& body = *found.value();
  if (&other == &body.damage) return {};
  state_->reset(body, Reset::Cause::copy, body.definition(),
                [&](Body& damage) { damage.copy_from(other); });
  state_->log.network().replaced(body);
  return {};
}

Result<void> World::set_damage_scale(BodyId id, float scale) {
  const auto found = state_->bodies.require_authority(id, "set a damage scale");
  if (!found) return found.error();
  Result<void> done = state_->bodies.edit(*found.value()).damage.set_damage_scale(scale);
  if (done) state_->log.network().rescaled(*found.value());
  return done;
}

Result<void> World::set_wheel_contacts(BodyId id, std::span<const WheelContact> wheels) {
  const auto found = state_->bodies.require(id);
  return found ? state_->wheels.set_contacts(*found.value(), wheels) : found.error();
}

Result<void> World::set_wheel_centres(BodyId id, std::span<const Vec3> centres) {
  const auto found = state_->bodies.require(id);
  return found ? state_->wheels.set_centres(*found.value(), centres) : found.error();
}

Result<void> World::mark_teleport(BodyId id) {
  const auto found = state_->bodies.require(id);
  if (!found) return found.error();
  state_->crashes.end_crashes(*found.value());
  state_->frame.mark_teleported(*found.value());
  state_->log.network().teleported(*found.value());
  return {};
}

Result<void> World::set_true_motion(BodyId id, std::optional<TrueMotion> motion) {
  const auto found = state_->bodies.require(id);
  if (!found) return found.error();
  if (auto checked = check_mass(motion.value_or(TrueMotion{}).mass); !checked) return checked;
  if (motion && !(glm::length(motion->linear_velocity) <= 1e4F &&
                  glm::length(motion->angular_velocity) <= 1e4F)) {
    return error_of("the velocity is ", motion->linear_velocity, " and the spin ",
                    motion->angular_velocity, "; allowed: each up to 10000");
  }
  WorldBody& body = state_->bodies.edit(*found.value());
  body.true_motion = motion;
  if (motion) body.mass = motion->mass;
  return {};
}

void World::set_view_point(std::optional<WorldPoint> point) {
  state_->surroundings.view_point = point;
}

void World::clear_debris() { state_->scenery.debris.clear(); }

}  // namespace crumple
