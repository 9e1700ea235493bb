#include "body/input_checks.h"

#include "base/message.h"

namespace crumple {
namespace {

/// Far beyond any real value, and small enough to square.
constexpr float absurd = 1e9F;

Result<void> vector(std::string_view name, Vec3 v) {
  if (Box{Vec3(-absurd), Vec3(absurd)}.contains(v)) return {};
  return error_of(name, " is ", v, "; allowed: finite numbers up to ", absurd);
}

Result<void> amount(std::string_view name, float value, float most = absurd) {
  if (value >= 0.0F && value <= most) return {};
  return error_of(name, " is ", value, "; allowed: 0 to ", most);
}

}  // namespace

Result<void> check_direction(std::string_view name, Vec3 direction) {
  if (auto checked = vector(name, direction); !checked) return checked;
  if (glm::length(direction) > 1e-9F) return {};
  return error_of(name, " is ", direction, "; allowed: any length but zero");
}

Result<void> check(const Hit& hit) {
  if (hit.face) {
    if (auto checked = vector("the face's tangent", hit.face->tangent); !checked) return checked;
    for (const ContactFace::Edge& edge : hit.face->edges) {
      if (auto checked = amount("an edge's distance", edge.distance); !checked) return checked;
      if (auto checked = amount("an edge's slope", edge.slope); !checked) return checked;
    }
  }
  return first_error({vector("the hit's point", hit.point),
                      check_direction("the hit's direction", hit.direction),
                      amount("the hit's speed", hit.speed), vector("the hit's slide", hit.slide)});
}

Result<void> check(const RadialHit& hit) {
  return first_error({vector("the radial hit's centre", hit.centre),
                      amount("the radial hit's radius", hit.radius),
                      amount("the radial hit's speed", hit.speed)});
}

Result<void> check(const CrushPlane& plane) {
  return first_error({vector("the crush plane's point", plane.point),
                      check_direction("the crush plane's direction", plane.direction)});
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
    Result<void> checked = first_error({amount("a spray's deposit", spray.deposit[channel]),
                                        amount("a spray's removal", spray.removal[channel])});
    if (!checked) return checked;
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

}  // namespace crumple
