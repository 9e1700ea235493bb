// Capturing a body's image. image_restoring.cpp puts one back.

#include "body/image.h"

#include "base/hash.h"
#include "body/body_state.h"

namespace crumple {
namespace {

std::int32_t shared_level(std::uint16_t amount) { return (amount + 128) / 257; }

void drop_if_blank(Plane& plane) {
  if (std::ranges::all_of(plane, [](std::int32_t value) { return value == 0; })) plane.clear();
}

DirtPlanes planes_of(const DirtGrid& dirt, const Grid& grid, DirtDetail detail) {
  DirtPlanes planes;
  for (const DirtChannel channel : dirt_channels) {
    const std::span<const std::uint16_t> amounts = dirt.amounts(channel);
    if (detail == DirtDetail::none || amounts.empty()) continue;
    Plane& plane = planes[static_cast<std::size_t>(channel)];
    plane.resize(grid.node_count);
    for (std::size_t node = 0; node < grid.node_count; ++node) {
      const std::uint16_t amount = amounts[grid.texel_of(node)];
      plane[node] = detail == DirtDetail::shared ? shared_level(amount) : amount;
    }
    drop_if_blank(plane);
  }
  return planes;
}

}  // namespace

DirtPlanes BodySerializer::dirt_of(const Body& body, DirtDetail detail) {
  return planes_of(body.dirt(), body.lattice().grid(), detail);
}

SkinImage BodySerializer::take_skin(const BodyState& body, const Lattice& lattice,
                                    DirtDetail detail) {
  const Grid& grid = lattice.grid();
  SkinImage skin{
      .counts = grid.counts, .bounds = grid.bounds, .dirt = planes_of(body.dirt, grid, detail)};
  for (std::size_t axis = 0; axis < 3 && lattice.allocated(); ++axis) {
    skin.steps[axis].assign(lattice.axes()[axis], lattice.axes()[axis] + grid.node_count);
    drop_if_blank(skin.steps[axis]);
  }
  if (!body.paint.is_scraped()) return skin;
  for (Plane& plane : skin.marks) plane.resize(grid.node_count);
  for (const Paint::Mark& mark : body.paint.marks_) {
    const std::array values{mark.wear,      mark.along.x,   mark.along.y,  mark.along.z,
                            mark.between.x, mark.between.y, mark.between.z};
    for (std::size_t plane = 0; plane < values.size(); ++plane)
      skin.marks[plane][mark.node] = values[plane];
  }
  std::ranges::for_each(skin.marks, drop_if_blank);
  return skin;
}

BodyImage BodySerializer::capture(const Body& body, DirtDetail detail, bool with_history) {
  const EpisodeLog& log = body.state_->log;
  const BodyDescription& description = body.definition().description();
  BodyImage image{detail, take_skin(*body.state_,
                                    with_history ? log.settled_lattice() : log.lattice(), detail)};
  if (with_history) image.history = log.history();
  for (std::size_t index = 0; index < description.parts.size(); ++index) {
    if (body.part(index) == PartState::latched) continue;
    const Body* lost = body.lost_part(index);
    image.parts.push_back(
        {description.parts[index].name, static_cast<std::uint8_t>(index), body.part(index),
         lost != nullptr ? take_skin(*lost->state_, lost->lattice(), detail) : SkinImage{}});
  }
  image.panes.reserve(body.state_->fittings.panes_.size());
  for (const GlassAction& pane : body.state_->fittings.panes_)
    image.panes.push_back({description.panes[pane.pane].name, pane});
  return image;
}

Body BodySerializer::copy_without_dirt(const Body& body) {
  Body copy(body.definition(), body.state_->options());
  copy.state_->has_hinged_parts = body.has_hinged_parts();
  restore(copy, capture(body, DirtDetail::none, true));
  return copy;
}

Body* BodySerializer::layer(Body& body, std::size_t layer) {
  auto& parts = body.state_->fittings.parts_;
  if (layer == 0) return &body;
  if (layer > parts.size()) return nullptr;
  std::optional<Body>& lost = parts[layer - 1].lost;
  return lost ? &*lost : nullptr;
}

EpisodeLog& BodySerializer::log_of(Body& body) { return body.state_->log; }

std::uint32_t shared_dirt_hash(const Body& body, DirtChannel channel) {
  const std::span<const std::uint16_t> amounts = Inside::dirt(body).amounts(channel);
  Hash hash;
  for (std::size_t texel = 0; texel < amounts.size(); ++texel) {
    const auto level = static_cast<std::uint64_t>(shared_level(amounts[texel]));
    if (level != 0) hash.add(texel << 10U | level << 2U | static_cast<std::uint64_t>(channel));
  }
  return static_cast<std::uint32_t>(hash.value() ^ Hash().value());
}

std::uint64_t shared_dirt_hash(const Body& body) {
  std::uint64_t sum = 0;
  for (const DirtChannel channel : dirt_channels) sum += shared_dirt_hash(body, channel);
  for (std::size_t part = 0; part < body.definition().description().parts.size(); ++part) {
    if (const Body* lost = body.lost_part(part)) sum += (2 * part + 3) * shared_dirt_hash(*lost);
  }
  return sum;
}

}  // namespace crumple
