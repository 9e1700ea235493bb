// The calls that make and change a body. Those that read it are in body_queries.cpp.

#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace {

std::optional<ContactFace> face_of(Call& call, const crumple_hit& hit) {
  const Vec3 axis = from_c(hit.axis);
  const Vec3 ridge = axis == Vec3(0.0F) ? Vec3(0, 1, 0) : axis;
  switch (call.choice(hit.face, u32(CRUMPLE_FACE_EDGES), "the hit's face")) {
    case CRUMPLE_FACE_NONE: return std::nullopt;
    case CRUMPLE_FACE_WALL: return ContactFace::wall();
    case CRUMPLE_FACE_POLE: return ContactFace::pole(hit.measure, ridge);
    case CRUMPLE_FACE_WEDGE: return ContactFace::wedge(hit.measure, ridge);
    default: break;
  }
  ContactFace face{axis};
  for (std::size_t edge = 0; edge < face.edges.size(); ++edge)
    face.edges[edge] = {hit.edge_distances[edge], hit.edge_slopes[edge]};
  return face;
}

/// Keeps the command that a body which stands alone has made.
Result<void> keep_command(BodyObject& object, const Result<std::optional<Command>>& made) {
  object.command = made ? made.value() : std::nullopt;
  return made ? Result<void>() : made.error();
}

/// Dirt and the damage scale make no command, and leave the last one as it is.
Result<void> keep_command(BodyObject& /*object*/, const Result<void>& done) { return done; }

using BodyCall = Changing<BodyObject>;

/// Runs the world's function for a body that is in one, and the body's own for one that is not.
template <typename Made, typename... Parameters>
crumple_status change_body(BodyCall& call, Result<void> (World::*in_world)(BodyId, Parameters...),
                           Made (Body::*alone)(Parameters...), const auto&... arguments) {
  return call.run([&](BodyObject& object) {
    if (object.world != nullptr) return (object.world->*in_world)(object.id, arguments...);
    return keep_command(object, ((*object.alone).*alone)(arguments...));
  });
}

}  // namespace

crumple_status crumple_body_create(crumple_definition definition,
                                   const crumple_body_options* options, crumple_body* body) {
  Reading<DefinitionObject> call(__func__, definition);
  const auto given = call.in_or(options, "options");
  return call.get(body, "body", [&](const DefinitionObject& shared) {
    Body made(shared.definition, {.stable_id = given.stable_id, .seed = given.seed});
    return new_handle<BodyObject>(std::move(made));
  });
}

crumple_status crumple_body_destroy(crumple_body body) {
  BodyCall call(__func__, body);
  return call.run([&](BodyObject& object) {
    call.destroy(object);
    if (object.world == nullptr) return;
    object.world->remove_body(object.id);
    object.home->departed[0].push_back(object.id);
  });
}

crumple_status crumple_body_redefine(crumple_body body, crumple_definition definition) {
  BodyCall call(__func__, body);
  const auto* next = call.read<DefinitionObject>(definition);
  return call.run([&](BodyObject& object) -> Result<void> {
    if (object.world != nullptr) return object.world->redefine(object.id, next->definition);
    object.blocks.reset();
    object.command.reset();
    object.alone->redefine(next->definition);
    return {};
  });
}

crumple_status crumple_body_copy_from(crumple_body body, crumple_body other) {
  BodyCall call(__func__, body);
  const auto* source = call.read<BodyObject>(other);
  return call.run([&](BodyObject& object) -> Result<void> {
    if (object.world != nullptr) return object.world->copy_from(object.id, source->body());
    object.command.reset();
    object.alone->copy_from(source->body());
    return {};
  });
}

crumple_status crumple_body_hit(crumple_body body, const crumple_hit* hit) {
  BodyCall call(__func__, body);
  const auto given = call.in(hit, "hit");
  const Hit blow{from_c(given.point), from_c(given.direction), given.speed, from_c(given.slide),
                 face_of(call, given)};
  Result<std::optional<Command>> (Body::* const body_hit)(const Hit&) = &Body::hit;
  return change_body(call, &World::hit, body_hit, blow);
}

crumple_status crumple_body_crush(crumple_body body, const crumple_vec3* point,
                                  const crumple_vec3* direction) {
  BodyCall call(__func__, body);
  const CrushPlane plane{call.finite(point, "point"), call.finite(direction, "direction")};
  return change_body(call, &World::crush, &Body::crush, plane);
}

crumple_status crumple_body_scrape(crumple_body body, const crumple_scrape* scrape) {
  BodyCall call(__func__, body);
  const auto given = call.in(scrape, "scrape");
  const Scrape slid{from_c(given.point), from_c(given.slide), given.seconds, from_c(given.reach),
                    from_c(given.travel)};
  return change_body(call, &World::scrape, &Body::scrape, slid);
}

crumple_status crumple_body_repair(crumple_body body, const crumple_care* repair) {
  BodyCall call(__func__, body);
  const auto given = call.in_or(repair, "repair", {.share = 1.0F});
  const Repair mend{given.share, from_c(given.centre), given.radius};
  return change_body(call, &World::repair, &Body::repair, mend);
}

crumple_status crumple_body_set_damage_scale(crumple_body body, float scale) {
  BodyCall call(__func__, body);
  return change_body(call, &World::set_damage_scale, &Body::set_damage_scale, scale);
}

crumple_status crumple_body_set_part(crumple_body body, uint32_t part, uint32_t state) {
  BodyCall call(__func__, body);
  const PartState goal = call.choice(state, PartState::off, "state");
  if (call.ok()) call.has(part, call.subject().description().parts.size(), "part");
  return call.run([&](BodyObject& object) {
    World* world = object.world;
    if (world == nullptr) return keep_command(object, object.alone->set_part(part, goal));
    if (goal == PartState::off) return world->detach(object.id, part);
    return goal == PartState::swinging ? world->open(object.id, part)
                                       : world->close(object.id, part);
  });
}

crumple_status crumple_body_set_pane(crumple_body body, uint32_t pane,
                                     const crumple_pane_status* status) {
  BodyCall call(__func__, body);
  const auto given = call.in(status, "status");
  const PaneDamage damage{call.choice(given.state, GlassState::broken, "state"),
                          from_c(given.origin)};
  if (call.ok()) call.has(pane, call.subject().description().panes.size(), "pane");
  return change_body(call, &World::set_pane, &Body::set_pane, pane, damage);
}

crumple_status crumple_body_fill(crumple_body body, uint32_t channel, float amount) {
  BodyCall call(__func__, body);
  const DirtChannel filled = call.choice(channel, DirtChannel::wet, "channel");
  return change_body(call, &World::fill, &Body::fill, filled, amount);
}

crumple_status crumple_body_wash(crumple_body body, const crumple_care* wash) {
  BodyCall call(__func__, body);
  const auto given = call.in_or(wash, "wash", {.share = 1.0F});
  const Wash rinse{given.share, from_c(given.centre), given.radius, given.wet};
  return change_body(call, &World::wash, &Body::wash, rinse);
}

crumple_status crumple_body_radial_hit(crumple_body body, const crumple_vec3* centre, float radius,
                                       float speed) {
  LoneBodyCall call(__func__, body);
  const RadialHit blast{call.finite(centre, "centre"), radius, speed};
  return call.run([&](BodyObject& own) { return keep_command(own, own.alone->hit(blast)); });
}

crumple_status crumple_body_soil(crumple_body body, const crumple_spray* sprays, uint32_t count) {
  LoneBodyCall call(__func__, body);
  const auto thrown = call.in_all(sprays, count, "sprays", [](const crumple_spray& spray) {
    return Spray{from_c(spray.contact), spray.radius, spray.is_reversing != 0,
                 from_c(spray.deposit), from_c(spray.removal)};
  });
  return call.run([&](BodyObject& object) { return object.alone->soil(thrown); });
}

crumple_status crumple_body_dry(crumple_body body, float amount) {
  return LoneBodyCall(__func__, body).run([&](BodyObject& own) { return own.alone->dry(amount); });
}
