#include "systems/fitting_judge.h"

#include "vehicle/fitting_damage.h"

namespace crumple {
namespace {

/// The share of a loose part's closing speed that its glass feels.
constexpr float glass_share = 0.6F;

}  // namespace

void FittingJudge::take_part_contacts(std::span<const Contact> pair) {
  for (const auto side : {&Contact::a, &Contact::b}) {
    const PartOwner* owner = world_.bodies.find_part((pair.front().*side).body);
    if (owner == nullptr) continue;
    const auto [body, part] = *owner;
    const LoosePart& loose = parts_.touch(*owner, pair);
    // The points of one touch are one hit.
    const auto blow_in = [&](const Contact& contact) { return blow_of(contact, world_.seconds()); };
    const Contact& hardest = *std::ranges::max_element(pair, {}, blow_in);
    const float blow = blow_in(hardest);
    if (blow <= 1.0F || body->is_remote) continue;
    const Contact::Side& own = hardest.*side;
    const WorldBody* other = world_.bodies.find((side == &Contact::a ? hardest.b : hardest.a).body);
    if (other != nullptr && other->is_remote && loose.state() == PartState::swinging)
      log_.network().part_hit_copy(*body, *other, world_.start_of(*body).pose.to_body(own.point));
    const GlassHit hit{part, own.local_point, glass_share * blow};
    if (!log_.network().defer(*body, hit)) inflict(*body, hit);
  }
}

void FittingJudge::judge_dents(const WorldBody& body, float blow) {
  if (!world_.bodies.may_damage(body)) return;
  bend_glass(body);
  if (!Inside::has_hinged_parts(body.damage)) return;
  const std::vector<PartDescription>& parts = body.description().parts;
  // A mirror is judged while it still lies against the body with its door, and again after that.
  for (const bool has_parent : {true, false, true}) {
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (parts[part].parent.has_value() == has_parent)
        parts_.set_state(body, part, state_for_dents(body.damage, part, blow));
    }
  }
}

void FittingJudge::decide() {
  log_.network().set_judging_fittings(true);
  if (world_.bodies.has_parts())
    for_each_pair(world_.frame.contacts(), [&](auto pair) { take_part_contacts(pair); });
  for (const Shock& shock : log_.shocks()) {
    const WorldBody* body = world_.bodies.find(shock.body);
    if (body != nullptr && body->damage.epoch() == shock.epoch)
      inflict(*body, {{}, shock.point, shock.speed, shock.intact_panes});
  }
  log_.clear_shocks();
  world_.bodies.for_each([&](const WorldBody& body) {
    parts_.decide(body);
    if (log_.has_blow(body) && !log_.is_mid_blow(body) && log_.network().is_certain(body))
      judge_dents(body, log_.take_blow(body));
    show(body);
    parts_.follow_fallen(body);
  });
  log_.network().set_judging_fittings(false);
}

void FittingJudge::show_all(const WorldBody& body, bool is_quiet) {
  of(body).revision = body.damage.fittings_revision();
  parts_.show(body, is_quiet);
  show_glass(body, is_quiet);
}

Result<void> FittingJudge::swing(const WorldBody& body, std::size_t part, LoosePart::Goal goal) {
  const std::vector<PartDescription>& parts = body.description().parts;
  if (part < parts.size()) {
    if (goal == LoosePart::Goal::shut && body.damage.part(part) == PartState::latched) return {};
    if (carrier_of(body.damage, parts[part].parent))
      return error_of(parts[part].name, " cannot swing while the part that it is on is loose");
  }
  const Result<bool> freed =
      log_.commit(body, [&](Body& damage) { return damage.set_part(part, PartState::swinging); });
  if (!freed) return freed.error();
  show(body);
  parts_.set_goal(body, part, goal);
  return {};
}

void FittingJudge::blast(const WorldBody& body, WorldPoint centre, float radius, float speed) {
  if (radius == 0.0F) return;
  blast_glass(body, centre, radius, speed);
  parts_.blast(body, centre, radius, speed);
  show(body);
}

void FittingJudge::added(const WorldBody& body) {
  if (!body.description().panes.empty()) debris_.warm_up();
}

void FittingJudge::after_reset(const WorldBody& body, const Reset& reset) {
  if (reset.cause == Reset::Cause::redefine) added(body);
  show(body, true);
}

const char* FittingJudge::fault_of(const WorldBody& body) const {
  const std::pmr::vector<GlassState>& told = of(body).panes;
  for (std::size_t pane = 0; pane < body.description().panes.size(); ++pane) {
    if (body.damage.pane(pane).state != (pane < told.size() ? told[pane] : GlassState::intact))
      return "the game has not been told of a pane's state";
  }
  return nullptr;
}

}  // namespace crumple
