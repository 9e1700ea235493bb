#include "body/image.h"

#include "base/hash.h"
#include "base/message.h"
#include "body/body_state.h"
#include "body/input_checks.h"

namespace crumple {
namespace {

std::int32_t shared_level(std::uint16_t amount) { return (amount + 128) / 257; }

void drop_if_blank(Plane& plane) {
  if (std::ranges::all_of(plane, [](std::int32_t value) { return value == 0; })) plane.clear();
}

std::int32_t at_node(const Plane& plane, std::size_t node) {
  return plane.empty() ? 0 : plane[node];
}

Lattice lattice_of(const SkinImage& skin, const Grid& grid, Memory memory) {
  Lattice lattice(grid, memory);
  if (std::ranges::all_of(skin.steps, &Plane::empty)) return lattice;
  lattice.allocate();
  const auto& [x, y, z] = skin.steps;
  for (std::size_t node = 0; node < grid.node_count; ++node)
    lattice.set_steps(node, {at_node(x, node), at_node(y, node), at_node(z, node)});
  return lattice;
}

/// Whether commands could have produced this lattice under this profile.
bool is_within_rules(const Lattice& lattice, const Profile& profile) {
  return !lattice.allocated() ||
         (profile.dents && lattice.min_cell_volume() > 0.0F &&
          lattice.max_displacement() <= profile.max_displacement + 2.0F * metres_per_step);
}

}  // namespace

DirtPlanes BodySerializer::dirt_of(const Body& body, DirtDetail detail) {
  const Grid& grid = body.lattice().grid();
  DirtPlanes planes;
  for (const DirtChannel channel : dirt_channels) {
    const std::span<const std::uint16_t> amounts = body.dirt().amounts(channel);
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

SkinImage BodySerializer::take_skin(const Body& body, const Lattice& lattice, DirtDetail detail) {
  const Grid& grid = lattice.grid();
  SkinImage skin{.counts = grid.counts, .bounds = grid.bounds, .dirt = dirt_of(body, detail)};
  for (std::size_t axis = 0; axis < 3 && lattice.allocated(); ++axis) {
    skin.steps[axis].assign(lattice.axes()[axis], lattice.axes()[axis] + grid.node_count);
    drop_if_blank(skin.steps[axis]);
  }
  if (!body.paint().is_scraped()) return skin;
  for (Plane& plane : skin.marks) plane.resize(grid.node_count);
  for (const Paint::Mark& mark : body.paint().marks_) {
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
  BodyImage image{detail,
                  take_skin(body, with_history ? log.settled_lattice() : log.lattice(), detail)};
  if (with_history) image.history = log.history();
  for (std::size_t index = 0; index < description.parts.size(); ++index) {
    if (body.part(index) == PartState::latched) continue;
    const Body* lost = body.lost_part(index);
    image.parts.push_back(
        {description.parts[index].name, static_cast<std::uint8_t>(index), body.part(index),
         lost != nullptr ? take_skin(*lost, lost->lattice(), detail) : SkinImage{}});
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
  return layer == 0 ? &body : const_cast<Body*>(body.state_->fittings.lost(layer - 1));
}

EpisodeLog& BodySerializer::log_of(Body& body) { return body.state_->log; }

std::optional<std::size_t> part_in(const BodyDefinition& definition, const PartImage& part) {
  return index_named(definition.description().parts, part.name);
}

Result<void> BodySerializer::check(const BodyImage& image, const BodyDefinition& definition) {
  if (!image.history) return {};
  const EpisodeLog::History& history = *image.history;
  std::uint32_t earlier = history.settled;
  for (const EpisodeLog::Entry& entry : history.entries) {
    if (entry.episode <= earlier || entry.sequence > history.sequence)
      return error_of("episode ", entry.episode, " is out of order");
    earlier = entry.episode;
    const Command command{.sequence = entry.sequence,
                          .episode = entry.episode,
                          .last = entry.ended,
                          .action = entry.action};
    if (auto checked = crumple::check(command, definition); !checked) return checked;
  }
  return {};
}

void BodySerializer::fill(Paint& paint, const SkinImage& skin) {
  paint.marks_.clear();
  ++paint.revision_;
  if (std::ranges::all_of(skin.marks, &Plane::empty)) return;
  for (std::uint32_t node = 0; node < paint.grid_->node_count; ++node) {
    const auto value = [&](std::size_t plane) {
      const std::int32_t least = plane < 4 ? 0 : -32767;
      return static_cast<std::int16_t>(std::max(at_node(skin.marks[plane], node), least));
    };
    const Paint::Mark mark{
        node, value(0), {value(1), value(2), value(3)}, {value(4), value(5), value(6)}};
    if (!mark.is_blank()) paint.marks_.push_back(mark);
  }
}

void BodySerializer::fill(DirtGrid& dirt, DirtChannel channel, const Plane& plane, int scale) {
  if (!dirt.can_get_dirty() || (plane.empty() && !dirt.has(channel))) return;
  std::uint16_t* amounts = dirt.open(channel);
  for (std::size_t node = 0; node < dirt.grid_->node_count; ++node)
    amounts[dirt.grid_->texel_of(node)] = static_cast<std::uint16_t>(at_node(plane, node) * scale);
  dirt.has_[static_cast<std::size_t>(channel)] = !plane.empty();
}

void BodySerializer::set_shared_dirt(Body& body, DirtChannel channel, const Plane& levels) {
  fill(body.dirt(), channel, levels, 257);
}

void BodySerializer::restore_skin(BodyState& state, const SkinImage& skin, DirtDetail detail) {
  Memory memory = state.lattice().memory();
  const Profile& profile = state.definition.profile();
  const Grid& own = state.data().grid;
  const bool is_same = skin.counts == own.counts && skin.bounds == own.bounds;
  std::optional<Grid> other;
  if (!is_same) {
    other.emplace(Profile{.resolution = {skin.counts.z, skin.counts.x, skin.counts.y}}, skin.bounds,
                  skin.bounds, memory);
  }
  const Grid& grid = other ? *other : own;

  const Lattice lattice = lattice_of(skin, grid, memory);
  state.log.replace(lattice, is_same && is_within_rules(lattice, profile));

  Paint paint(grid, profile, memory);
  fill(paint, skin);
  const auto is_within_caps = [&](const Paint::Mark& mark) {
    return profile.dents && mark.wear <= paint.most_wear() && mark.cover() <= paint.most_cover();
  };
  if (is_same && std::ranges::all_of(paint.marks_, is_within_caps)) {
    if (paint.is_scraped() || state.paint.is_scraped()) fill(state.paint, skin);
  } else {
    state.paint.copy_from(paint);
  }

  if (detail == DirtDetail::none) return;
  DirtGrid dirt(grid, profile, memory);
  for (const DirtChannel channel : dirt_channels) {
    fill(is_same ? state.dirt : dirt, channel, skin.dirt[static_cast<std::size_t>(channel)],
         detail == DirtDetail::shared ? 257 : 1);
  }
  if (!is_same) state.dirt.copy_from(dirt);
}

void BodySerializer::restore_fittings(BodyState& body, const BodyImage& image) {
  Fittings& fittings = body.fittings;
  auto before = std::move(fittings.parts_);
  fittings.parts_.clear();
  fittings.panes_.clear();
  ++fittings.revision_;
  for (const PartImage& part : image.parts) {
    const std::optional<std::size_t> index = part_in(body.definition, part);
    if (!index || !body.has_hinged_parts || fittings.part(*index) != PartState::latched) continue;
    Fittings::Part& own = fittings.edit_part(*index);
    own.state = part.state;
    if (part.state != PartState::off) continue;
    if (!before.empty()) own.lost = std::move(before[*index].lost);
    const bool is_new = !own.lost;
    BodyState& lost = *(own.lost ? *own.lost : fittings.make_lost(*index)).state_;
    if (is_new && image.dirt_detail == DirtDetail::none) lost.dirt.copy_from(body.dirt);
    restore_skin(lost, part.skin, image.dirt_detail);
  }
  for (const auto& [name, damage] : image.panes) {
    if (const auto index = index_named(body.definition.description().panes, name))
      fittings.apply({static_cast<std::uint8_t>(*index), damage.state, damage.origin});
  }
}

void BodySerializer::restore(Body& body, const BodyImage& image) {
  restore_skin(*body.state_, image.skin, image.dirt_detail);
  if (image.history) body.state_->log.resume(*image.history);
  restore_fittings(*body.state_, image);
}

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
