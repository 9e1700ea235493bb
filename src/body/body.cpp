// The calls that change a body. Those that read it are in body_queries.cpp.

#include "base/hash.h"
#include "base/message.h"
#include "base/owned.h"
#include "base/packing.h"
#include "body/body_state.h"
#include "body/dent_shapes.h"
#include "body/input_checks.h"

namespace crumple {
namespace {

constexpr std::optional<Command> no_command;

/// The point of the dented collision that is nearest to `point`, and the way into the metal there.
std::pair<Vec3, Vec3> nearest_skin(const DefinitionData& definition, const Lattice& lattice,
                                   Vec3 point) {
  const Box& box = definition.grid.skin_bounds;
  Vec3 nearest = lattice.warp(glm::clamp(point, box.min, box.max));
  Vec3 inward = box.centre() - nearest;
  float least = std::numeric_limits<float>::max();
  for (const CollisionSource& source : definition.sources) {
    const Skin& skin = source.skin;
    for (const Skin::Sample& sample : skin.samples) {
      const Vec3 position = sample.position + lattice.displacement_at(sample.place);
      if (sample.normal_count == 0 || glm::distance(position, point) >= least) continue;
      least = glm::distance(position, point);
      inward = -skin.normals[sample.first_normal];
      // On a flat piece, the nearest point lies between the samples.
      const Vec3 reach = definition.grid.cell * (sample.normal_count == 1 ? 0.5F : 0.0F);
      nearest = position + glm::clamp(across(point - position, inward), -reach, reach);
    }
  }
  return {nearest, unit_or(inward, {0, -1, 0})};
}

/// The point of the undented body that is now at `point`, unless that is outside the lattice.
Result<Vec3> undented(std::string_view what, Vec3 point, const Lattice& lattice) {
  const Box& bounds = lattice.grid().bounds;
  const Vec3 rest = lattice.unwarp(point);
  // Metal that has bulged out of the lattice's box can still be touched.
  if (bounds.grown(0.005F).contains(point) || glm::distance(lattice.warp(rest), point) <= 0.02F)
    return rest;
  return error_of("the ", what, " at ", point, " is outside the lattice, which runs from ",
                  bounds.min, " to ", bounds.max);
}

}  // namespace

Body::Body(BodyDefinition definition, const BodyOptions& options)
    : state_(make_owned<State>(options.memory, std::move(definition), options)) {}
Body::Body(Body&&) noexcept = default;
Body& Body::operator=(Body&&) noexcept = default;
Body::~Body() = default;

void Body::copy_from(const Body& other) {
  if (&other == this) return;
  state_->log.copy_from(other.state_->log);
  state_->paint.copy_from(other.paint());
  state_->dirt.copy_from(other.dirt());
  state_->fittings.copy_from(other.state_->fittings, has_hinged_parts());
}

void Body::redefine(BodyDefinition definition) {
  Body next(std::move(definition), state_->options());
  next.state_->has_hinged_parts = has_hinged_parts();
  next.state_->has_dented_part_collision = has_dented_part_collision();
  next.copy_from(*this);
  next.state_->damage_scale = state_->damage_scale;
  *this = std::move(next);
}

Result<void> Body::set_damage_scale(float scale) {
  if (!(scale >= 0.0F && scale <= 1000.0F)) {
    return error_of("the damage scale is ", scale, "; allowed: 0 to 1000");
  }
  state_->damage_scale = scale;
  return {};
}

DentAction Body::with_speed(DentAction dent, float speed) const {
  dent.speed = pack<std::uint16_t>(speed > 0.0F ? speed : 0.0F, metres_per_second_per_speed_unit);
  dent.depth = pack_length(depth_for(definition().profile(), dent, speed, state_->damage_scale));
  return dent;
}

Result<DentAction> Body::decide(const Hit& hit) const {
  if (auto checked = check(hit); !checked) return checked.error();
  const Result<Vec3> anchor = undented("hit", hit.point, lattice());
  if (!anchor) return anchor.error();

  DentAction dent{.anchor = pack_point(anchor.value()), .direction = pack_direction(hit.direction)};
  dent.is_press = hit.face.has_value();
  if (hit.face) {
    dent.face = pack_face(*hit.face);
  } else {
    const Vec3 slide = hit.slide / std::max({hit.speed, glm::length(hit.slide), 1e-6F});
    dent.slide = pack(slide, share_per_unit);
    dent.seed = scramble(stamp(dent).sequence + static_cast<std::uint32_t>(stable_id() * 7919) +
                         scramble(state_->seed));
  }
  return with_speed(dent, hit.speed);
}

Command Body::stamp(const Action& action, std::uint32_t episode, bool last) const {
  Command command = state_->log.stamp(action, episode, last);
  command.target = stable_id();
  return command;
}

Result<bool> Body::apply(const Command& command) {
  if (command.target != stable_id()) {
    return error_of("the command is for body ", command.target, ", not ", stable_id());
  }
  if (auto checked = check(command, definition()); !checked) return checked.error();
  return state_->apply(command);
}

Result<std::optional<Command>> Body::perform(const Action& action) {
  const Command command = stamp(action);
  state_->apply(command);
  return std::optional(command);
}

Result<std::optional<Command>> Body::hit(const Hit& hit) {
  const Result<DentAction> dent = decide(hit);
  if (!dent) return dent.error();
  return dent->depth == 0 ? no_command : perform(dent.value());
}

Result<std::optional<Command>> Body::hit(const RadialHit& hit) {
  if (auto checked = check(hit); !checked) return checked.error();
  const auto [point, inward] = nearest_skin(state_->data(), lattice(), hit.centre);
  const float distance = glm::distance(point, hit.centre);
  if (distance >= hit.radius) return no_command;

  // A blast on or under the skin has no direction of its own.
  const Vec3 away = unit_or(point - hit.centre, inward);
  const Vec3 direction = glm::dot(away, inward) > 0.3F ? away : inward;
  DentAction dent{.anchor = pack_point(lattice().unwarp(point)),
                  .direction = pack_direction(direction)};
  dent.seed = scramble(stamp(dent).sequence + scramble(state_->seed));
  dent = with_speed(dent, hit.speed * (1.0F - distance / hit.radius));
  return dent.depth == 0 ? no_command : perform(dent);
}

Result<std::optional<Command>> Body::crush(const CrushPlane& plane) {
  if (auto checked = check(plane); !checked) return checked.error();
  if (!definition().profile().dents || state_->damage_scale == 0.0F) return no_command;

  // The plate's point nearest the body fits a command, however far away the given one is.
  const Box bounds = definition().lattice_bounds();
  const Vec3 direction = unit_or(plane.direction, {0, -1, 0});
  const float half = 0.5F * glm::dot(glm::abs(direction), bounds.size());
  const float past = glm::dot(plane.point - bounds.centre(), direction);
  if (past <= -half - max_displacement()) return no_command;
  const Vec3 point = bounds.centre() + direction * std::min(past, half);
  return perform(CrushAction{pack_point(point), pack_direction(direction)});
}

Result<std::optional<Command>> Body::scrape(const Scrape& scrape) {
  if (auto checked = check(scrape); !checked) return checked.error();
  const Profile& profile = definition().profile();
  const Box bounds = definition().lattice_bounds();
  const Result<Vec3> centre = undented("scrape", scrape.point, lattice());
  if (!centre) return centre.error();
  const float speed = glm::length(scrape.slide);
  if (!profile.dents || speed < std::max(profile.min_scrape_speed, 1e-6F)) return no_command;

  const float slid = speed * scrape.seconds * state_->damage_scale + state_->unspent_slide;
  const auto distance =
      static_cast<std::uint16_t>(std::min(slid / metres_per_length_unit, 65535.0F));
  state_->unspent_slide = std::min(slid - unpack_length(distance), metres_per_length_unit);
  if (distance == 0) return no_command;
  const ScrapeAction action{pack_point(centre.value()),
                            pack_point(glm::min(glm::abs(scrape.reach), bounds.size())),
                            pack_point(glm::clamp(scrape.travel, -bounds.size(), bounds.size())),
                            pack_direction(scrape.slide),
                            pack<std::uint16_t>(speed, metres_per_second_per_speed_unit),
                            distance};
  return paint().is_changed_by(action) ? perform(action) : no_command;
}

Result<std::optional<Command>> Body::repair(const Repair& repair) {
  if (auto checked = check(repair); !checked) return checked.error();
  const float radius = repair.radius > 0.0F ? std::max(repair.radius, metres_per_length_unit) : 0;
  const RepairAction action{pack<std::uint16_t>(repair.share, share_per_unit),
                            pack_point(repair.centre), pack_length(radius)};
  const bool is_damaged = is_dented() || paint().is_scraped() || state_->fittings.hash(0) != 0;
  return action.is_full() || is_damaged ? perform(action) : no_command;
}

Result<std::optional<Command>> Body::set_part(std::size_t index, PartState state) {
  const BodyDescription& description = definition().description();
  if (auto checked = check_part(description, index, state); !checked) return checked.error();
  const std::string& name = description.parts[index].name;
  if (!has_hinged_parts())
    return error_of("profile.hinged_parts is off, so ", name, " cannot move");
  if (part(index) == state) return no_command;
  if (part(index) == PartState::off) return error_of(name, " is off; only a repair puts it back");
  return perform(PartAction{static_cast<std::uint8_t>(index), state});
}

Result<std::optional<Command>> Body::set_pane(std::size_t index, const PaneDamage& damage) {
  if (auto checked = check_pane(definition().description(), index, damage); !checked)
    return checked.error();
  if (damage.state <= pane(index).state) return no_command;
  return perform(
      GlassAction{static_cast<std::uint8_t>(index), damage.state, pack_point(damage.origin)});
}

Result<void> Body::soil(std::span<const Spray> sprays) {
  for (const Spray& spray : sprays) {
    if (auto checked = check(spray); !checked) return checked;
  }
  dirt().soil(sprays, 0.0F);
  return {};
}

Result<void> Body::fill(DirtChannel channel, float amount) {
  if (static_cast<std::size_t>(channel) >= dirt_channels.size()) {
    return error_of("the channel is ", static_cast<int>(channel),
                    "; allowed: dust, mud, snow, wet");
  }
  if (auto checked = check_share("the fill's amount", amount); !checked) return checked;
  dirt().fill(channel, amount);
  return {};
}

Result<void> Body::wash(const Wash& wash) {
  if (auto checked = check(wash); !checked) return checked;
  dirt().wash(wash);
  return {};
}

Result<void> Body::dry(float amount) {
  if (auto checked = check_share("the amount to dry", amount); !checked) return checked;
  dirt().soil({}, amount);
  return {};
}

}  // namespace crumple
