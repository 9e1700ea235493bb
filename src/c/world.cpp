#include "objects.h"
#include "settings_object.h"

using namespace crumple;
using namespace crumple::c;

crumple_status crumple_world_create(const crumple_physics* physics,
                                    const crumple_world_options* options, crumple_world* world) {
  Call call(__func__);
  const auto table = call.in(physics, "physics");
  check_table(call, table);
  const auto given = call.in_or(options, "options");
  WorldOptions chosen{.settings = settings_or_defaults<WorldSettings>(call, given.settings),
                      .seed = given.seed,
                      .role = call.choice(given.role, NetworkRole::client, "role")};
  if (given.log != nullptr)
    chosen.log = [given](std::string_view line) {
      given.log(given.log_user, std::string(line).c_str());
    };
  auto out = call.out(world, "world");
  return call.run([&] {
    auto object = std::make_unique<WorldObject>(table);
    Result<World> made = World::create(object->physics, std::move(chosen));
    if (!call.take(made)) return;
    object->world = std::make_unique<World>(std::move(made).value());
    object->world->set_profiler({given.begin_zone, given.end_zone, given.zone_user});
    out.set(enrol(Kind::world, std::move(object)));
  });
}

crumple_status crumple_world_destroy(crumple_world world) {
  Call call(__func__);
  const auto* object = call.change<WorldObject>(world);
  return call.run([&] {
    for (const auto& [id, body] : object->bodies) withdraw(body);
    withdraw(object->atlas);
    call.destroy(*object);
  });
}

crumple_status crumple_world_respond(crumple_world world, const crumple_collider* first,
                                     const crumple_collider* second, uint32_t* response) {
  Call call(__func__);
  const Lookup lookup;
  const auto* object = static_cast<const WorldObject*>(call.find(lookup, world, Kind::world));
  const auto collider_of = [&](const crumple_collider& given) {
    return Collider{{given.rigid_body}, call.kind(given.kind), given.is_static != 0};
  };
  const Collider one = collider_of(call.in(first, "first"));
  const Collider other = collider_of(call.in(second, "second"));
  auto out = call.out(response, "response");
  return call.run([&] { out.set(u32(object->physics.rules()->respond(one, other))); });
}

crumple_status crumple_world_copy_settings(crumple_world world, crumple_settings* settings) {
  Call call(__func__);
  const World* own = world_in(call, world);
  auto out = call.out(settings, "settings");
  return call.run([&] { out.set(new_settings(own->settings())); });
}

crumple_status crumple_world_set_settings(crumple_world world, crumple_settings settings) {
  Call call(__func__);
  World* own = world_in(call, world);
  const auto given = settings_in<WorldSettings>(call, settings);
  return call.run([&] { return own->set_settings(given); });
}

crumple_status crumple_world_add_body(crumple_world world, const crumple_body_entry* entry,
                                      crumple_body* body) {
  Call call(__func__);
  auto* object = call.change<WorldObject>(world);
  const auto given = call.in(entry, "entry");
  BodyEntry settings{.rigid_body = {given.rigid_body},
                     .profile = settings_or_defaults<Profile>(call, given.profile),
                     .stable_id = given.stable_id,
                     .user_data = given.user_data};
  settings.mass = or_default(given.mass, settings.mass);
  if (given.definition != 0) {
    call.borrow<DefinitionObject>(given.definition, [&](const DefinitionObject& shared) {
      settings.definition = shared.definition;
    });
  }
  auto out = call.out(body, "body");
  return call.run([&] {
    const Result<BodyId> id = object->world->add_body(settings);
    if (call.take(id))
      out.set(object->bodies[id->value] = enrol<BodyObject>(*object, id.value()).handle);
  });
}

crumple_status crumple_world_before_step(crumple_world world, float seconds, uint32_t kind) {
  Call call(__func__);
  auto* object = call.change<WorldObject>(world);
  const StepKind step = call.choice(kind, StepKind::resimulation, "kind");
  return call.run([&] {
    object->is_resimulating = step == StepKind::resimulation;
    object->world->before_step(seconds, step);
  });
}

crumple_status crumple_world_after_step(crumple_world world) {
  Call call(__func__);
  auto* object = call.change<WorldObject>(world);
  return call.run([&] {
    object->world->after_step();
    if (!object->is_resimulating) {
      auto& [lately, earlier] = object->departed;
      for (const BodyId id : earlier) object->bodies.erase(id.value);
      earlier.clear();
      earlier.swap(lately);
    }
    if (const std::string fault = object->physics.take_fault(); !fault.empty())
      call.fail(CRUMPLE_ERROR_PHYSICS, fault);
  });
}

crumple_status crumple_world_end_frame(crumple_world world) {
  Call call(__func__);
  World* own = world_in(call, world);
  return call.run([&] { own->end_frame(); });
}

crumple_status crumple_world_radial_hit(crumple_world world, const crumple_point* centre,
                                        float radius, float speed) {
  Call call(__func__);
  World* own = world_in(call, world);
  const WorldPoint point = call.finite(centre, "centre");
  return call.run([&] { return own->radial_hit(point, radius, speed); });
}

crumple_status crumple_world_set_view_point(crumple_world world, const crumple_point* point) {
  Call call(__func__);
  World* own = world_in(call, world);
  std::optional<WorldPoint> view;
  if (point != nullptr) view = call.finite(point, "point");
  return call.run([&] { own->set_view_point(view); });
}

crumple_status crumple_world_get_hash(crumple_world world, uint64_t* hash) {
  Call call(__func__);
  const World* own = world_in(call, world);
  auto out = call.out(hash, "hash");
  return call.run([&] { out.set(own->state_hash()); });
}

crumple_status crumple_world_get_counters(crumple_world world, crumple_counters* counters) {
  Call call(__func__);
  const World* own = world_in(call, world);
  auto out = call.out(counters, "counters");
  return call.run([&] {
    const WorldCounters& totals = own->counters();
    out.set({.presses = totals.presses,
             .point_hits = totals.point_hits,
             .contacts = totals.contacts,
             .contacts_outside_lattice = totals.contacts_outside_lattice,
             .scrapes = totals.scrapes,
             .hulls_built = totals.hulls_built,
             .wheel_rays = totals.wheel_rays,
             .dirt_updates = totals.dirt_updates,
             .sweeps = totals.sweeps,
             .bodies_created = totals.bodies_created,
             .atlas_uploads = totals.atlas_uploads,
             .atlas_refusals = totals.atlas_refusals,
             .presses_over_budget = totals.presses_over_budget,
             .collision_waits = totals.collision_waits,
             .debris_cut_short = totals.debris_cut_short,
             .bodies_refused = totals.bodies_refused,
             .folds_deferred = totals.folds_deferred,
             .dirt_deferred = totals.dirt_deferred,
             .sounds_delayed = own->feedback().counters().sounds_delayed,
             .sounds_dropped = own->feedback().counters().sounds_dropped});
  });
}

crumple_status crumple_world_get_times(crumple_world world, crumple_times* times) {
  Call call(__func__);
  const World* own = world_in(call, world);
  auto out = call.out(times, "times");
  return call.run([&] {
    const WorldTimes& took = own->times();
    out.set({0, took.step(), took.dents, took.paint, took.collision, took.wheels, took.dirt,
             took.parts, took.scenery, took.debris, took.feedback, took.atlas, took.network});
  });
}

crumple_status crumple_world_get_surface_name(crumple_world world, uint64_t material,
                                              const char** name) {
  Call call(__func__);
  auto* object = call.change<WorldObject>(world);
  auto out = call.out(name, "name");
  return call.run([&] { out.set(object->texts.keep(object->world->surface_of({material}).name)); });
}

crumple_status crumple_body_set_wheel_contacts(crumple_body body,
                                               const crumple_wheel_contact* wheels,
                                               uint32_t count) {
  Call call(__func__);
  const BodyObject* object = body_in_world(call, body);
  // A game gives these in every step, in which nothing else allocates.
  if (object != nullptr) call.in_all(object->home->wheels, wheels, count, "wheels", each_from_c);
  return call.run(
      [&] { return object->world->set_wheel_contacts(object->id, object->home->wheels); });
}

crumple_status crumple_body_set_wheel_centres(crumple_body body, const crumple_vec3* centres,
                                              uint32_t count) {
  Call call(__func__);
  const BodyObject* object = body_in_world(call, body);
  if (object != nullptr) call.in_all(object->home->centres, centres, count, "centres", each_from_c);
  return call.run(
      [&] { return object->world->set_wheel_centres(object->id, object->home->centres); });
}

crumple_status crumple_body_get_wheel_contacts(crumple_body body, crumple_wheel_contact* wheels,
                                               uint32_t capacity, uint32_t* count) {
  Call call(__func__);
  const BodyObject* object = body_in_world(call, body);
  auto out = call.out_all(wheels, capacity, count, "wheels");
  return call.run([&] {
    for (const WheelContact& wheel : object->world->wheels(object->id)) {
      out.add({0, wheel.index, to_c(wheel.point), wheel.material.value, u32(!wheel.grounded),
               wheel.radius, wheel.surface_speed, wheel.slip});
    }
  });
}

crumple_status crumple_body_set_true_motion(crumple_body body, const crumple_true_motion* motion) {
  Call call(__func__);
  const BodyObject* object = body_in_world(call, body);
  const auto given = call.in_or(motion, "motion");
  std::optional<TrueMotion> moving;
  if (motion != nullptr)
    moving = {or_default(given.mass, TrueMotion{}.mass), from_c(given.linear_velocity),
              from_c(given.angular_velocity)};
  return call.run([&] { return object->world->set_true_motion(object->id, moving); });
}

crumple_status crumple_body_mark_teleport(crumple_body body) {
  Call call(__func__);
  const BodyObject* object = body_in_world(call, body);
  return call.run([&] { return object->world->mark_teleport(object->id); });
}
