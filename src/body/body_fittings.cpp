// The calls that change and read a body's parts and glass.

#include "base/message.h"
#include "base/packing.h"
#include "body/body_state.h"
#include "body/input_checks.h"

namespace crumple {

std::uint64_t Body::fittings_revision() const { return state_->fittings.revision(); }
bool Body::has_hinged_parts() const { return state_->has_hinged_parts; }
bool Body::has_dented_part_collision() const { return state_->has_dented_part_collision; }

PartState Body::part(std::size_t index) const {
  assert(index < definition().description().parts.size());
  return state_->fittings.part(index);
}

const Body* Body::lost_part(std::size_t index) const {
  assert(index < definition().description().parts.size());
  return state_->fittings.lost(index);
}

PaneDamage Body::pane(std::size_t index) const {
  assert(index < definition().description().panes.size());
  return state_->fittings.pane(index);
}

Result<std::optional<Command>> Body::set_part(std::size_t index, PartState state) {
  const BodyDescription& description = definition().description();
  if (auto checked = check_part(description, index, state); !checked) return checked.error();
  const std::string& name = description.parts[index].name;
  if (!has_hinged_parts())
    return error_of("profile.hinged_parts is off, so ", name, " cannot move");
  if (part(index) == state) return std::optional<Command>();
  if (part(index) == PartState::off) return error_of(name, " is off; only a repair puts it back");
  return perform(PartAction{static_cast<std::uint8_t>(index), state});
}

Result<std::optional<Command>> Body::set_pane(std::size_t index, const PaneDamage& damage) {
  if (auto checked = check_pane(definition().description(), index, damage); !checked)
    return checked.error();
  if (damage.state <= pane(index).state) return std::optional<Command>();
  return perform(
      GlassAction{static_cast<std::uint8_t>(index), damage.state, pack_point(damage.origin)});
}

}  // namespace crumple
