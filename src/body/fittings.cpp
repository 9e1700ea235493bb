#include "body/fittings.h"

#include "base/hash.h"
#include "base/packing.h"
#include "body/body_state.h"

namespace crumple {

const Body* Fittings::lost(std::size_t index) const {
  if (index >= parts_.size()) return nullptr;
  const std::optional<Body>& body = parts_[index].lost;
  return body ? &*body : nullptr;
}

PaneDamage Fittings::pane(std::size_t index) const {
  const auto found = std::ranges::find(panes_, index, &GlassAction::pane);
  return found == panes_.end() ? PaneDamage{}
                               : PaneDamage{found->state, unpack_point(found->origin)};
}

std::uint64_t Fittings::hash(std::uint64_t seed) const {
  Hash hash;
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    if (parts_[index].state == PartState::latched) continue;
    hash.add(index << 8U | static_cast<std::size_t>(parts_[index].state));
    if (const Body* body = lost(index)) hash.add(body->hash());
  }
  for (const GlassAction& pane : panes_) {
    hash.add(0x10000U | std::uint64_t{pane.pane} << 8U | static_cast<std::uint64_t>(pane.state));
    for (const std::int16_t along : pane.origin) hash.add(static_cast<std::uint16_t>(along));
  }
  return seed ^ hash.value() ^ Hash().value();
}

Fittings::Part& Fittings::edit_part(std::size_t index) {
  parts_.resize(definition_->description.parts.size());
  ++revision_;
  return parts_[index];
}

Body& Fittings::make_lost(std::size_t index) {
  return edit_part(index).lost.emplace(definition_->crops[index],
                                       BodyOptions{.memory = parts_.get_allocator().resource()});
}

void Fittings::apply(const PartAction& action, const Paint& paint, const DirtGrid& dirt) {
  if (part(action.part) == PartState::off || part(action.part) == action.state) return;
  edit_part(action.part).state = action.state;
  if (action.state != PartState::off) return;
  BodyState& lost = *make_lost(action.part).state_;
  lost.paint.copy_from(paint, lost.data().part_bounds);
  lost.dirt.copy_from(dirt);
}

void Fittings::crop(std::size_t part, const Lattice& lattice) {
  if (const Body* body = lost(part)) body->state_->log.crop_from(lattice);
}

void Fittings::apply(const GlassAction& action) {
  if (action.state <= pane(action.pane).state) return;
  const auto place = std::ranges::lower_bound(panes_, action.pane, {}, &GlassAction::pane);
  if (place != panes_.end() && place->pane == action.pane) {
    place->state = action.state;
  } else {
    panes_.insert(place, action);
  }
  ++revision_;
}

void Fittings::repair(const RepairAction& repair) {
  if (unpack_share(repair.share) < 1.0F) return;
  const auto reaches = [&](Vec3 point) {
    return glm::distance(point, unpack_point(repair.centre)) <= unpack_length(repair.radius);
  };
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    if (reaches(definition_->description.parts[index].hinge.pivot)) edit_part(index) = {};
  }
  revision_ += std::erase_if(
      panes_, [&](const GlassAction& pane) { return reaches(unpack_point(pane.origin)); });
}

void Fittings::clear() {
  if (parts_.empty() && panes_.empty()) return;
  std::pmr::vector<Part>(parts_.get_allocator()).swap(parts_);
  std::pmr::vector<GlassAction>(panes_.get_allocator()).swap(panes_);
  ++revision_;
}

void Fittings::copy_from(const Fittings& other, bool with_parts) {
  // `other` may belong to one of these lost parts, so they are kept alive until the end.
  const std::pmr::vector<Part> before = std::move(parts_);
  parts_.clear();
  clear();
  revision_ = std::max(revision_, other.revision_) + 1;
  const BodyDescription& own = definition_->description;
  const BodyDescription& theirs = other.definition_->description;
  for (std::size_t from = 0; with_parts && from < other.parts_.size(); ++from) {
    const std::optional<std::size_t> index = index_named(own.parts, theirs.parts[from].name);
    if (!index) continue;
    edit_part(*index).state = other.part(from);
    if (const Body* body = other.lost(from)) make_lost(*index).copy_from(*body);
  }
  for (const GlassAction& pane : other.panes_) {
    if (const std::optional<std::size_t> index =
            index_named(own.panes, theirs.panes[pane.pane].name))
      apply({static_cast<std::uint8_t>(*index), pane.state, pane.origin});
  }
}

}  // namespace crumple
