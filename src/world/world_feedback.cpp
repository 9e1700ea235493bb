// What a world's feedback observes, and how the world's events become impacts.

#include "base/message.h"
#include "contact/probe.h"
#include "feedback/context.h"
#include "world/world_state.h"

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
MaterialId material_under(const World::State& world, WorldPoint point, Vec3 normal, float reach) {
  return material_at(world.physics, point, normal, reach,
                     world.options.settings.wheels.ground_mask);
}

/// The way that a hitter goes, raised so that what it throws leaves the ground.
Vec3 throw_of(const World::State& world, const Party& hitter) {
  const std::optional<RigidBodyState> state =
      hitter.rigid_body ? world.physics.state(hitter.rigid_body) : std::nullopt;
  const Vec3 up(0, 1, 0);
  return state ? up + unit_or(state->linear_velocity, Vec3(0.0F)) : up;
}

/// A push or a landing is a hit, which an ignored kind makes in silence. What breaks is heard,
/// whatever broke it.
bool is_ignored(const World::State& world, const SceneryEvent& event) {
  using enum SceneryEvent::Kind;
  return (event.kind == tree_hit || event.kind == tree_landed) && event.hitter.rigid_body &&
         world.options.settings.feedback.impact.ignored_kinds.has(event.hitter.kind);
}

Impact impact_of(const World::State& world, const SceneryEvent& event) {
  using enum SceneryEvent::Kind;
  const JudgeSettings& judge = world.options.settings.feedback.judge;
  const float speed = std::abs(event.speed);
  const bool is_push = event.kind == tree_hit || event.kind == prop_cracked;
  const bool is_landing = event.kind == tree_landed;
  return {
      .tag = event.tag,
      .point = event.point,
      .normal = throw_of(world, event.hitter),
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

Impact impact_of(const World::State& world, const DebrisEvent& event) {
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

/// An event whose numbers are not finite is silent.
void play_events(World::State& world) {
  const auto play = [&](const auto& impact) { static_cast<void>(world.feedback.play(impact)); };
  const EventQueue& events = world.coming;
  for (const PartEvent& event : events.parts) {
    if (event.kind != PartEvent::Kind::changed) play(slam_of(event));
  }
  if (!world.options.settings.feedback.impact.map_breakables) return;
  for (const SceneryEvent& event : events.scenery) {
    if (!event.tag.empty() && !is_ignored(world, event)) play(impact_of(world, event));
  }
  for (const GlassEvent& event : events.glass) {
    if (event.state != GlassState::intact) play(impact_of(event));
  }
  for (const DebrisEvent& event : events.debris) play(impact_of(world, event));
}

/// A part is observed as it comes loose, or if that made no event, from its first contact. It is
/// forgotten when its body leaves the engine.
void observe_part(World::State& world, RigidBodyId body) {
  const PartOwner* owner = world.part_owners.find(body);
  if (owner == nullptr || world.feedback.is_observed(body)) return;
  const Member& member = *owner->member;
  const std::size_t part = owner->part;
  world.feedback.observe({.body = body,
                          .tag = tags::part_hit,
                          .source = source_on(member.id, Family::part, part),
                          .name = member.body.definition().description().parts[part].name,
                          .is_watched = true,
                          .vehicle = member.rigid_body});
}

}  // namespace

Result<Feedback> feedback_for(Physics& physics, const WorldOptions& options) {
  return Feedback::create({.settings = options.settings.feedback,
                           .physics = &physics,
                           .memory = options.memory,
                           .log = options.log,
                           .seed = options.seed,
                           .is_dedicated_server = options.role == NetworkRole::dedicated_server});
}

void observe_member(World::State& world, const Member& member) {
  const std::string name = error_of("body ", member.body.stable_id()).message;
  Observation observation = Observation::of_vehicle(member.rigid_body, name);
  observation.mass = member.mass;
  observation.is_watched = true;
  world.feedback.observe(observation);
  // The definition has been validated, and the body is observed.
  static_cast<void>(world.feedback.set_body_settings(
      member.rigid_body, member.body.definition().description().settings));
}

void sample_hits(World::State& world, std::span<const Contact> contacts) {
  if (!world.part_owners.empty()) {
    for_each_pair(contacts, [&](std::span<const Contact> pair) {
      observe_part(world, pair.front().a.body);
      observe_part(world, pair.front().b.body);
    });
  }
  if (world.step > 0.0F) world.feedback.sample(contacts);
}

void play_impacts(World::State& world) {
  for (const PartEvent& event : world.coming.parts) {
    const Member* member = world.find(event.body.body);
    if (member == nullptr) continue;
    for (const LoosePart& part : member->loose) observe_part(world, part.rigid_body());
  }
  if (world.options.role != NetworkRole::dedicated_server) play_events(world);
  const bool continues_frame = world.has_frames && world.frame_began &&
                               world.time - *world.frame_began < longest_frame - clock_slack;
  if (!continues_frame) world.frame_began = world.time;
  world.feedback.set_view_point(world.surroundings.view_point);
  world.feedback.update(world.step, continues_frame);
}

void World::end_frame() {
  state_->has_frames = true;
  state_->frame_began.reset();
}

Feedback& World::feedback() { return state_->feedback; }
const Feedback& World::feedback() const { return state_->feedback; }

}  // namespace crumple
