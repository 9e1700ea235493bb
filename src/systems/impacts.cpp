#include "systems/impacts.h"

#include "contact/probe.h"
#include "feedback/context.h"

namespace crumple {
namespace {

using Family = ImpactSource::Family;

/// s. A game that has stopped drawing is still heard.
constexpr double longest_frame = 0.1;
/// m/s at which a break, or a trunk's landing, has intensity 1.
constexpr float full_break_speed = 15.0F;
/// The intensity of the slowest break. Wood that snaps is loud however slowly it was bent.
constexpr float least_break = 0.4F;
/// A vehicle's pane goes by bending as often as by a blow, so it has no speed to go by.
constexpr float pane_crack = 0.6F;
constexpr float pane_break = 0.9F;

ImpactSource source_on(BodyId body, Family family, std::size_t index) {
  return {body.value, family, static_cast<std::uint32_t>(index)};
}

/// The material of the ground or wall at a point that is pushed along `normal`.
MaterialId material_under(const WorldView& world, WorldPoint point, Vec3 normal, float reach) {
  return material_at(world.physics, point, normal, reach, world.settings().wheels.ground_mask);
}

/// A push or a landing is a hit, which an ignored kind makes in silence. What breaks is heard,
/// whatever broke it.
bool is_ignored(const WorldView& world, const SceneryEvent& event) {
  using enum SceneryEvent::Kind;
  return (event.kind == tree_hit || event.kind == tree_landed) && event.hitter.rigid_body &&
         world.settings().feedback.impact.ignored_kinds.has(event.hitter.kind);
}

Impact impact_of(const WorldView& world, const SceneryEvent& event) {
  using enum SceneryEvent::Kind;
  const JudgeSettings& judge = world.settings().feedback.judge;
  const float speed = std::abs(event.speed);
  const bool is_push = event.kind == tree_hit || event.kind == prop_cracked;
  const bool is_landing = event.kind == tree_landed;
  const Vec3 velocity = world.frame.state_of(event.hitter.rigid_body).linear_velocity;
  return {
      .tag = event.tag,
      .point = event.point,
      // The way that the hitter goes, raised so that what it throws leaves the ground.
      .normal = Vec3(0, 1, 0) + unit_or(velocity, Vec3(0.0F)),
      .intensity =
          is_push ? intensity_between(speed, judge.min_impulse_per_kg, judge.full_impulse_per_kg)
                  : glm::mix(least_break, 1.0F, intensity_between(speed, 0, full_break_speed)),
      .surface = is_landing ? material_under(world, event.point, {0, 1, 0}, 0.5F) : MaterialId{},
      .source = {event.id, Family::scenery},
      .is_breakable = true};
}

Impact impact_of(const GlassEvent& event) {
  const bool is_broken = event.state == GlassState::broken;
  return {.tag = is_broken ? tags::glass_break : tags::glass_crack,
          .point = event.point,
          .intensity = is_broken ? pane_break : pane_crack,
          .source = source_on(event.body.body, Family::pane, event.pane),
          .is_breakable = true};
}

Impact impact_of(const WorldView& world, const DebrisEvent& event) {
  return {.tag = event.tag,
          .point = event.point,
          .normal = event.normal,
          .intensity = event.intensity,
          .surface = material_under(world, event.point, event.normal, 0.15F),
          .source = {event.piece, Family::debris},
          .is_breakable = true};
}

Slam slam_of(const PartEvent& event) {
  return {
      .stop = event.kind == PartEvent::Kind::slammed_shut ? Slam::Stop::closed : Slam::Stop::open,
      .speed = event.speed,
      .point = event.point,
      .source = source_on(event.body.body, Family::part, event.part),
      .vehicle = event.body.rigid_body};
}

}  // namespace

Result<Feedback> Impacts::create_feedback(const WorldView& world) {
  return Feedback::create(
      {.settings = world.settings().feedback,
       .physics = &world.physics,
       .memory = world.memory(),
       .log = world.options.log,
       .seed = world.options.seed,
       .is_dedicated_server = world.options.role == NetworkRole::dedicated_server});
}

/// An event whose numbers are not finite is silent.
void Impacts::play_events() {
  const auto play = [&](const auto& impact) { static_cast<void>(feedback_.play(impact)); };
  const EventQueue& events = world_.events;
  for (const PartEvent& event : events.parts) {
    if (event.kind != PartEvent::Kind::changed) play(slam_of(event));
  }
  if (!world_.settings().feedback.impact.map_breakables) return;
  for (const SceneryEvent& event : events.scenery) {
    if (!event.tag.empty() && !is_ignored(world_, event)) play(impact_of(world_, event));
  }
  for (const GlassEvent& event : events.glass) {
    if (event.state != GlassState::intact) play(impact_of(event));
  }
  for (const DebrisEvent& event : events.debris) play(impact_of(world_, event));
}

/// A part is observed as it comes loose, or if that made no event, from its first contact. It is
/// forgotten when its rigid body leaves the engine.
void Impacts::observe_part(RigidBodyId rigid_body) {
  const PartOwner* owner = world_.bodies.find_part(rigid_body);
  if (owner == nullptr || feedback_.is_observed(rigid_body)) return;
  const auto [body, part] = *owner;
  feedback_.observe({.body = rigid_body,
                     .tag = tags::part_hit,
                     .source = source_on(body->id, Family::part, part),
                     .name = body->description().parts[part].name,
                     .is_watched = true,
                     .vehicle = body->rigid_body});
}

void Impacts::sample() {
  if (world_.bodies.has_parts()) {
    for_each_pair(world_.frame.contacts(), [&](std::span<const Contact> pair) {
      observe_part(pair.front().a.body);
      observe_part(pair.front().b.body);
    });
  }
  if (world_.seconds() > 0.0F) feedback_.sample(world_.frame.contacts());
}

void Impacts::play(std::optional<WorldPoint> view_point) {
  for (const PartEvent& event : world_.events.parts) {
    const WorldBody* body = world_.bodies.find(event.body.body);
    if (body == nullptr) continue;
    for (const LoosePart& part : parts_.loose(*body)) observe_part(part.rigid_body());
  }
  if (world_.options.role != NetworkRole::dedicated_server) play_events();
  const bool continues_frame =
      has_frames_ && frame_began_ && world_.time() - *frame_began_ < longest_frame - clock_slack;
  if (!continues_frame) frame_began_ = world_.time();
  feedback_.set_view_point(view_point);
  feedback_.update(world_.seconds(), continues_frame);
}

void Impacts::end_frame() {
  has_frames_ = true;
  frame_began_.reset();
}

void Impacts::added(const WorldBody& body) {
  const std::string name = error_of("body ", body.stable_id()).message;
  Observation observation = Observation::of_vehicle(body.rigid_body, name);
  observation.mass = body.mass;
  observation.is_watched = true;
  feedback_.observe(observation);
  // The definition has been validated, and the body is observed.
  static_cast<void>(feedback_.set_body_settings(body.rigid_body, body.description().settings));
}

void Impacts::before_reset(const WorldBody& body, const Reset& reset) {
  const BodySettings& next = reset.definition.description().settings;
  if (next != body.description().settings)
    static_cast<void>(feedback_.set_body_settings(body.rigid_body, next));
}

}  // namespace crumple
