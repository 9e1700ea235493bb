#include "objects.h"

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
    Result<World> made = World::create(*object->physics, std::move(chosen));
    if (!call.take(made)) return;
    object->world = std::make_unique<World>(std::move(made).value());
    object->world->set_profiler({given.begin_zone, given.end_zone, given.zone_user});
    out.set(register_object(Kind::world, std::move(object)));
  });
}

crumple_status crumple_world_destroy(crumple_world world) {
  Changing<WorldObject> call(__func__, world);
  return call.run([&](const WorldObject& object) {
    for (const auto& [id, body] : object.bodies) unregister_object(body);
    unregister_object(object.atlas);
    call.destroy(object);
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
  return call.run([&] { out.set(u32(object->table.rules->respond(one, other))); });
}

crumple_status crumple_world_copy_settings(crumple_world world, crumple_settings* settings) {
  return WorldCall(__func__, world).get(settings, "settings", &World::settings, new_settings);
}

crumple_status crumple_world_set_settings(crumple_world world, crumple_settings settings) {
  WorldCall call(__func__, world);
  const auto given = settings_in<WorldSettings>(call, settings);
  return call.run([&](World& own) { return own.set_settings(given); });
}

crumple_status crumple_world_add_body(crumple_world world, const crumple_body_entry* entry,
                                      crumple_body* body) {
  Changing<WorldObject> call(__func__, world);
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
  return call.get(body, "body", [&](WorldObject& object) -> Result<crumple_body> {
    const Result<BodyId> id = object.world->add_body(settings);
    if (!id) return id.error();
    return object.bodies[id->value] = new_handle<BodyObject>(object, id.value());
  });
}

crumple_status crumple_world_before_step(crumple_world world, float seconds, uint32_t kind) {
  Changing<WorldObject> call(__func__, world);
  const StepKind step = call.choice(kind, StepKind::resimulation, "kind");
  return call.run([&](WorldObject& object) {
    object.is_resimulating = step == StepKind::resimulation;
    object.world->before_step(seconds, step);
  });
}

crumple_status crumple_world_after_step(crumple_world world) {
  Changing<WorldObject> call(__func__, world);
  return call.run([&](WorldObject& object) {
    object.world->after_step();
    if (!object.is_resimulating) {
      auto& [lately, earlier] = object.departed;
      for (const BodyId id : earlier) object.bodies.erase(id.value);
      earlier.clear();
      earlier.swap(lately);
    }
    if (const std::string fault = std::exchange(object.table.fault, {}); !fault.empty())
      call.fail(CRUMPLE_ERROR_PHYSICS, fault);
  });
}

crumple_status crumple_world_end_frame(crumple_world world) {
  return WorldCall(__func__, world).run(&World::end_frame);
}

crumple_status crumple_world_radial_hit(crumple_world world, const crumple_point* centre,
                                        float radius, float speed) {
  WorldCall call(__func__, world);
  const WorldPoint point = call.finite(centre, "centre");
  return call.run([&](World& own) { return own.radial_hit(point, radius, speed); });
}

crumple_status crumple_world_set_view_point(crumple_world world, const crumple_point* point) {
  WorldCall call(__func__, world);
  std::optional<WorldPoint> view;
  if (point != nullptr) view = call.finite(point, "point");
  return call.run([&](World& own) { own.set_view_point(view); });
}

crumple_status crumple_world_get_hash(crumple_world world, uint64_t* hash) {
  return WorldCall(__func__, world).get(hash, "hash", &World::state_hash);
}

crumple_status crumple_world_validate(crumple_world world) {
  return WorldCall(__func__, world).run(&World::validate);
}

crumple_status crumple_world_get_counters(crumple_world world, crumple_counters* counters) {
  return WorldCall(__func__, world).get(counters, "counters", [](const World& own) {
    const WorldCounters& totals = own.counters();
    return crumple_counters{.presses = totals.presses,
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
                            .sounds_delayed = own.feedback().counters().sounds_delayed,
                            .sounds_dropped = own.feedback().counters().sounds_dropped};
  });
}

crumple_status crumple_world_get_times(crumple_world world, crumple_times* times) {
  return WorldCall(__func__, world).get(times, "times", [](const World& own) -> crumple_times {
    const WorldTimes& took = own.times();
    return {0,           took.step(), took.dents,   took.paint,  took.collision, took.wheels,
            took.dirt,   took.parts,  took.scenery, took.debris, took.feedback,  took.atlas,
            took.network};
  });
}

crumple_status crumple_world_get_surface_name(crumple_world world, uint64_t material,
                                              const char** name) {
  return Changing<WorldObject>(__func__, world).get(name, "name", [&](WorldObject& object) {
    return object.texts.keep(object.world->surface_of({material}).name);
  });
}

crumple_status crumple_body_set_wheel_contacts(crumple_body body,
                                               const crumple_wheel_contact* wheels,
                                               uint32_t count) {
  WorldBodyCall call(__func__, body);
  // A game gives these in every step, in which nothing else allocates.
  if (call.ok()) call.in_all(call.subject().home->wheels, wheels, count, "wheels", each_from_c);
  return call.run(
      [](BodyObject& own) { return own.world->set_wheel_contacts(own.id, own.home->wheels); });
}

crumple_status crumple_body_set_wheel_centres(crumple_body body, const crumple_vec3* centres,
                                              uint32_t count) {
  WorldBodyCall call(__func__, body);
  if (call.ok()) call.in_all(call.subject().home->centres, centres, count, "centres", each_from_c);
  return call.run(
      [](BodyObject& own) { return own.world->set_wheel_centres(own.id, own.home->centres); });
}

crumple_status crumple_body_get_wheel_contacts(crumple_body body, crumple_wheel_contact* wheels,
                                               uint32_t capacity, uint32_t* count) {
  const auto wheels_of = [](BodyObject& object) { return object.world->wheels(object.id); };
  return WorldBodyCall(__func__, body)
      .list(wheels, capacity, count, "wheels", wheels_of, each_to_c);
}

crumple_status crumple_body_set_true_motion(crumple_body body, const crumple_true_motion* motion) {
  WorldBodyCall call(__func__, body);
  const auto given = call.in_or(motion, "motion");
  std::optional<TrueMotion> moving;
  if (motion != nullptr)
    moving = {or_default(given.mass, TrueMotion{}.mass), from_c(given.linear_velocity),
              from_c(given.angular_velocity)};
  return call.run([&](BodyObject& own) { return own.world->set_true_motion(own.id, moving); });
}

crumple_status crumple_body_mark_teleport(crumple_body body) {
  WorldBodyCall call(__func__, body);
  return call.run([](BodyObject& object) { return object.world->mark_teleport(object.id); });
}
