#pragma once

#include <algorithm>

#include "body/definition_data.h"
#include "body/lattice.h"
#include "crumple/body.h"

namespace crumple {

/// The index of the part or pane of that name.
template <typename Named>
std::optional<std::size_t> index_named(const std::vector<Named>& list, const std::string& name) {
  const auto found = std::ranges::find(list, name, &Named::name);
  if (found == list.end()) return std::nullopt;
  return static_cast<std::size_t>(found - list.begin());
}

/// The states of a body's parts and glass. It holds no memory until one of them changes.
class Fittings {
 public:
  Fittings(const DefinitionData& definition, Memory memory)
      : definition_(&definition), parts_(memory), panes_(memory) {}

  PartState part(std::size_t index) const {
    return parts_.empty() ? PartState::latched : parts_[index].state;
  }
  const Body* lost(std::size_t index) const;
  PaneDamage pane(std::size_t index) const;
  std::uint64_t revision() const { return revision_; }
  /// Mixes the states into `seed`. Returns `seed` if every part and pane is untouched.
  std::uint64_t hash(std::uint64_t seed) const;

  /// A part that comes off takes a copy of the body's paint and dirt. Its dents come from `crop`.
  void apply(const PartAction& action, const Paint& paint, const DirtGrid& dirt);
  void apply(const GlassAction& action);
  /// Gives a lost part the dents that the body had when it came off.
  void crop(std::size_t part, const Lattice& lattice);
  void repair(const RepairAction& repair);
  void clear();
  void copy_from(const Fittings& other, bool with_parts);

 private:
  friend struct BodySerializer;

  struct Part {
    PartState state = PartState::latched;
    std::optional<Body> lost;
  };

  Part& edit_part(std::size_t index);
  Body& make_lost(std::size_t index);

  const DefinitionData* definition_;
  std::pmr::vector<Part> parts_;
  std::pmr::vector<GlassAction> panes_;  ///< The panes that are not intact, sorted by index.
  std::uint64_t revision_ = 0;
};

}  // namespace crumple
