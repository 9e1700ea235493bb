#include "body/input_checks.h"

#include "base/message.h"
#include "base/packing.h"

namespace crumple {
namespace {

/// Far beyond any real value, and small enough to square.
constexpr float absurd = 1e9F;

Result<void> vector(std::string_view name, Vec3 v) {
  if (Box{Vec3(-absurd), Vec3(absurd)}.contains(v)) return {};
  return error_of(name, " is ", v, "; allowed: finite numbers up to ", absurd);
}

Result<void> direction(std::string_view name, Vec3 v) {
  if (auto checked = vector(name, v); !checked) return checked;
  if (glm::length(v) > 1e-9F) return {};
  return error_of(name, " is ", v, "; allowed: any length but zero");
}

Result<void> amount(std::string_view name, float value, float most = absurd) {
  if (value >= 0.0F && value <= most) return {};
  return error_of(name, " is ", value, "; allowed: 0 to ", most);
}

Result<void> first_error(std::initializer_list<Result<void>> results) {
  for (const Result<void>& result : results) {
    if (!result) return result;
  }
  return {};
}

}  // namespace

Result<void> check(const Hit& hit) {
  if (hit.face) {
    if (auto checked = vector("the face's tangent", hit.face->tangent); !checked) return checked;
    for (const ContactFace::Edge& edge : hit.face->edges) {
      if (auto checked = amount("an edge's distance", edge.distance); !checked) return checked;
      if (auto checked = amount("an edge's slope", edge.slope); !checked) return checked;
    }
  }
  return first_error({vector("the hit's point", hit.point),
                      direction("the hit's direction", hit.direction),
                      amount("the hit's speed", hit.speed), vector("the hit's slide", hit.slide)});
}

Result<void> check(const RadialHit& hit) {
  return first_error({vector("the radial hit's centre", hit.centre),
                      amount("the radial hit's radius", hit.radius),
                      amount("the radial hit's speed", hit.speed)});
}

Result<void> check(const CrushPlane& plane) {
  return first_error({vector("the crush plane's point", plane.point),
                      direction("the crush plane's direction", plane.direction)});
}

Result<void> check(const Repair& repair) {
  return first_error({amount("the repair's share", repair.share, 1.0F),
                      vector("the repair's centre", repair.centre),
                      amount("the repair's radius", repair.radius)});
}

Result<void> check(const Scrape& scrape) {
  return first_error(
      {vector("the scrape's point", scrape.point), vector("the scrape's slide", scrape.slide),
       amount("the scrape's time", scrape.seconds), vector("the scrape's reach", scrape.reach),
       vector("the scrape's travel", scrape.travel)});
}

Result<void> check(const Spray& spray) {
  for (const DirtChannel channel : dirt_channels) {
    if (auto checked = amount("a spray's deposit", spray.deposit[channel]); !checked)
      return checked;
    if (auto checked = amount("a spray's removal", spray.removal[channel]); !checked)
      return checked;
  }
  return first_error(
      {vector("a spray's contact", spray.contact), amount("a spray's radius", spray.radius)});
}

Result<void> check(const Wash& wash) {
  return first_error(
      {check_share("the wash's share", wash.share), vector("the wash's centre", wash.centre),
       amount("the wash's radius", wash.radius), check_share("the wash's wet", wash.wet)});
}

Result<void> check_share(std::string_view name, float share) { return amount(name, share, 1.0F); }

Result<void> check_part(const BodyDescription& body, std::size_t index, PartState state) {
  if (index >= body.parts.size())
    return error_of("there is no part ", index, ": the body has ", body.parts.size());
  if (state <= PartState::off) return {};
  return error_of("the part's state is ", static_cast<int>(state),
                  "; allowed: latched, swinging, off");
}

Result<void> check_pane(const BodyDescription& body, std::size_t index, const PaneDamage& damage) {
  if (index >= body.panes.size())
    return error_of("there is no pane ", index, ": the body has ", body.panes.size());
  if (damage.state <= GlassState::broken) return vector("the cracks' origin", damage.origin);
  return error_of("the pane's state is ", static_cast<int>(damage.state),
                  "; allowed: intact, cracked, broken");
}

Result<void> check_inside(const Action& action, const BodyDefinition& definition) {
  const auto* dent = std::get_if<DentAction>(&action);
  const auto* scrape = std::get_if<ScrapeAction>(&action);
  if (dent == nullptr && scrape == nullptr) return {};
  const Vec3 point = unpack_point(dent != nullptr ? dent->anchor : scrape->centre);
  if (definition.lattice_bounds().grown(metres_per_length_unit).contains(point)) return {};
  return error_of("the ", dent != nullptr ? "dent" : "scrape", " at ", point,
                  " is outside the lattice");
}

Result<void> check(const Command& command, const BodyDefinition& definition) {
  if (command.episode == 0 || command.episode > command.sequence ||
      command.settled > command.sequence) {
    return error_of("command ", command.sequence, " names episode ", command.episode,
                    " and settles ", command.settled,
                    "; allowed: an episode from 1, and neither beyond the command's own number");
  }
  if (auto checked = check_inside(command.action, definition); !checked) return checked;
  if (const auto* dent = std::get_if<DentAction>(&command.action)) {
    return direction("the dent's direction", unpack(dent->direction, 1.0F));
  }
  if (const auto* crush = std::get_if<CrushAction>(&command.action)) {
    return direction("the crush's direction", unpack(crush->direction, 1.0F));
  }
  // Paint is not replayed, so what changes it cannot be revised.
  if (!command.last || command.episode != command.sequence) {
    return error_of("command ", command.sequence, " is a version of episode ", command.episode,
                    "; allowed for all but a dent or a crush: an episode of its own, marked last");
  }
  if (const auto* scrape = std::get_if<ScrapeAction>(&command.action)) {
    return direction("the scrape's direction", unpack(scrape->direction, 1.0F));
  }
  if (const auto* part = std::get_if<PartAction>(&command.action))
    return check_part(definition.description(), part->part, part->state);
  if (const auto* glass = std::get_if<GlassAction>(&command.action))
    return check_pane(definition.description(), glass->pane, {glass->state});
  return {};
}

}  // namespace crumple
