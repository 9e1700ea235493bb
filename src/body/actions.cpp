// How each kind of action is checked and applied. Each visitor has one overload for each kind and
// no catch-all, so the compiler names those that a new kind lacks.

#include "base/message.h"
#include "body/action_traits.h"
#include "body/body_state.h"
#include "body/input_checks.h"

namespace crumple {
namespace {

/// Checks that the point which an action names, if any, is in the lattice.
struct CheckPlace {
  Result<void> operator()(const DentAction& dent) const { return inside("dent", dent.anchor); }
  Result<void> operator()(const CrushAction& /*crush*/) const { return {}; }
  Result<void> operator()(const RepairAction& /*repair*/) const { return {}; }
  Result<void> operator()(const ScrapeAction& slid) const { return inside("scrape", slid.centre); }
  Result<void> operator()(const PartAction& /*part*/) const { return {}; }
  Result<void> operator()(const GlassAction& /*glass*/) const { return {}; }

  Result<void> inside(std::string_view what, const PackedVec3& point) const {
    if (bounds.grown(metres_per_length_unit).contains(unpack_point(point))) return {};
    return error_of("the ", what, " at ", unpack_point(point), " is outside the lattice");
  }

  Box bounds;
};

/// Checks the other fields, so that applying can trust any action from any peer.
struct CheckFields {
  Result<void> operator()(const DentAction& dent) const {
    return check_direction("the dent's direction", unpack(dent.direction, 1.0F));
  }
  Result<void> operator()(const CrushAction& crush) const {
    return check_direction("the crush's direction", unpack(crush.direction, 1.0F));
  }
  Result<void> operator()(const RepairAction& /*repair*/) const { return {}; }
  Result<void> operator()(const ScrapeAction& scrape) const {
    return check_direction("the scrape's direction", unpack(scrape.direction, 1.0F));
  }
  Result<void> operator()(const PartAction& part) const {
    return check_part(body, part.part, part.state);
  }
  Result<void> operator()(const GlassAction& glass) const {
    return check_pane(body, glass.pane, {glass.state});
  }

  const BodyDescription& body;
};

/// Changes all but the lattice, which the episode log has moved already.
struct ApplyAction {
  void operator()(const DentAction& /*dent*/) const {}
  void operator()(const CrushAction& /*crush*/) const {}
  void operator()(const RepairAction& repair) const {
    body.paint.repair(repair);
    body.fittings.repair(repair);
  }
  void operator()(const ScrapeAction& scrape) const { body.paint.scrape(scrape, sequence); }
  void operator()(const PartAction& part) const {
    if (body.has_hinged_parts) body.fittings.apply(part, body.paint, body.dirt);
  }
  void operator()(const GlassAction& glass) const { body.fittings.apply(glass); }

  BodyState& body;
  std::uint32_t sequence;
};

/// An action that adds to the damage is never redundant. One that sets a state may be.
struct IsRedundant {
  bool operator()(const DentAction& /*dent*/) const { return false; }
  bool operator()(const CrushAction& /*crush*/) const { return false; }
  bool operator()(const RepairAction& /*repair*/) const { return false; }
  bool operator()(const ScrapeAction& /*scrape*/) const { return false; }
  bool operator()(const PartAction& part) const {
    const PartState state = body.fittings.part(part.part);
    return !body.has_hinged_parts || state == part.state || state == PartState::off;
  }
  bool operator()(const GlassAction& glass) const {
    return glass.state <= body.fittings.pane(glass.pane).state;
  }

  const BodyState& body;
};

}  // namespace

Result<void> check_inside(const Action& action, const BodyDefinition& definition) {
  return std::visit(CheckPlace{definition.lattice_bounds()}, action);
}

Result<void> check(const Command& command, const BodyDefinition& definition) {
  if (command.episode == 0 || command.episode > command.sequence ||
      command.settled > command.sequence) {
    return error_of("command ", command.sequence, " names episode ", command.episode,
                    " and settles ", command.settled,
                    "; allowed: an episode from 1, and neither beyond the command's own number");
  }
  if (auto checked = check_inside(command.action, definition); !checked) return checked;
  // Only the lattice is replayed, so an action that changes anything else cannot be revised.
  if (!is_blow(command.action) && (!command.last || command.episode != command.sequence)) {
    return error_of("command ", command.sequence, " is a version of episode ", command.episode,
                    "; allowed for all but a dent or a crush: an episode of its own, marked last");
  }
  return std::visit(CheckFields{definition.description()}, command.action);
}

bool is_redundant(const Action& action, const Body& body) {
  return std::visit(IsRedundant{Inside::state(body)}, action);
}

bool BodyState::apply(const Command& command) {
  const std::uint32_t epoch = log.epoch();
  if (!log.apply(command)) return false;
  if (log.epoch() != epoch) {
    paint.clear();
    fittings.clear();
  }
  std::visit(ApplyAction{*this, command.sequence}, command.action);
  log.take_losses([&](std::size_t part, const Lattice& dents) { fittings.crop(part, dents); });
  return true;
}

}  // namespace crumple
