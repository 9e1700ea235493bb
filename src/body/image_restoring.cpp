#include "base/message.h"
#include "body/body_state.h"
#include "body/image.h"
#include "body/input_checks.h"

namespace crumple {
namespace {

std::int32_t at_node(const Plane& plane, std::size_t node) {
  return plane.empty() ? 0 : plane[node];
}

bool is_on(const SkinImage& skin, const Grid& grid) {
  return skin.counts == grid.counts && skin.bounds == grid.bounds;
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
  const bool is_same = is_on(skin, state.data().grid);
  std::optional<Grid> other;
  if (!is_same) {
    other.emplace(Profile{.resolution = {skin.counts.z, skin.counts.x, skin.counts.y}}, skin.bounds,
                  skin.bounds, memory);
  }
  const Grid& grid = other ? *other : state.data().grid;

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

}  // namespace crumple
