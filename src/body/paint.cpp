#include "body/paint.h"

#include "base/hash.h"
#include "base/packing.h"

namespace crumple {
namespace {

constexpr float mark_unit = 1.0F / 32767;

/// Calls `use` with each node that a scrape reaches, and the metres slid over it.
template <typename Use>
void for_each_scraped(const Grid& grid, const Profile& profile, const ScrapeAction& scrape,
                      const Use& use) {
  const Vec3 radii =
      glm::max(grid.cell * profile.min_radius_cells, std::max(profile.scrape_radius, 0.001F));
  const Vec3 centre = unpack_point(scrape.centre);
  const Vec3 reach = glm::abs(unpack_point(scrape.reach));
  const Vec3 travel = unpack_point(scrape.travel);
  const int stops = 1 + static_cast<int>(std::min(4.0F * glm::length(travel / radii), 63.0F));
  const float each = unpack_length(scrape.distance) / static_cast<float>(stops);

  const Vec3 half = reach + radii + 0.5F * glm::abs(travel);
  const glm::ivec3 first(glm::ceil(grid.coordinates_of(centre - half)));
  const glm::ivec3 last(grid.coordinates_of(centre + half));
  grid.for_each_node({first, last}, [&](std::size_t index, glm::ivec3 /*node*/) {
    float slid = 0.0F;
    for (int stop = 0; stop < stops; ++stop) {
      const float along = (static_cast<float>(stop) + 0.5F) / static_cast<float>(stops) - 0.5F;
      const Vec3 offset = grid.rest_position(index) - (centre + travel * along);
      const Vec3 gap = glm::max(glm::abs(offset) - reach, 0.0F) / radii;
      slid += each * std::clamp(2.5F * (1.0F - glm::dot(gap, gap)), 0.0F, 1.0F);
    }
    if (slid > 0.0F) use(index, slid);
  });
}

}  // namespace

Vec3 Lines::direction() const {
  if (cover() <= 0.0F) return Vec3(0.0F);
  const Mat3 tensor{{along.x, between.x, between.z},
                    {between.x, along.y, between.y},
                    {between.z, between.y, along.z}};
  Vec3 axis =
      tensor[along.z >= std::max(along.x, along.y) ? 2 : static_cast<int>(along.y > along.x)];
  for (int round = 0; round < 12; ++round) axis = unit_or(tensor * unit_or(axis, axis), Vec3(0.0F));
  return axis;
}

Paint::Mark Paint::mark_at(std::size_t node) const {
  const auto found = std::ranges::lower_bound(marks_, node, {}, &Mark::node);
  return found != marks_.end() && found->node == node ? *found
                                                      : Mark{static_cast<std::uint32_t>(node)};
}

void Paint::store(const Mark& mark) {
  if (mark.is_blank()) return;
  const auto place = std::ranges::lower_bound(marks_, mark.node, {}, &Mark::node);
  if (place != marks_.end() && place->node == mark.node) {
    *place = mark;
    return;
  }
  // Doubling would leave a wreck with kilobytes that it never uses.
  const std::ptrdiff_t index = place - marks_.begin();
  if (marks_.size() == marks_.capacity()) marks_.reserve(marks_.size() + marks_.size() / 8 + 16);
  marks_.insert(marks_.begin() + index, mark);
}

void Paint::add(Mark& mark, float wear, Lines lines, float rounding) const {
  const auto whole = [&](float amount, int room) {
    const float units = std::min(amount * 32767.0F + rounding, 32767.0F);
    return std::clamp(static_cast<int>(units), 0, std::max(room, 0));
  };
  mark.wear = static_cast<std::int16_t>(mark.wear + whole(wear, most_wear() - mark.wear));
  const int cover = whole(lines.cover(), most_cover() - mark.cover());
  if (cover == 0 || lines.cover() <= 0.0F) return;

  lines = lines * (static_cast<float>(cover) / lines.cover());
  // The three parts are rounded as a running sum, so that they add up to the cover exactly.
  const int x = std::min(static_cast<int>(lines.along.x + rounding), cover);
  const int xy = std::clamp(static_cast<int>(lines.along.x + lines.along.y + rounding), x, cover);
  mark.along = glm::ivec3(mark.along) + glm::ivec3(x, xy - x, cover - xy);
  const glm::ivec3 between(glm::floor(lines.between + rounding));
  mark.between = glm::clamp(glm::ivec3(mark.between) + between, -32767, 32767);
}

std::uint64_t Paint::hash(std::uint64_t seed) const {
  if (marks_.empty()) return seed;
  Hash hash;
  hash.add(seed);
  for (const Mark& mark : marks_) {
    hash.add(std::uint64_t{mark.node} << 16U | static_cast<std::uint16_t>(mark.wear));
    for (int axis = 0; axis < 3; ++axis) {
      hash.add(static_cast<std::uint16_t>(mark.along[axis]));
      hash.add(static_cast<std::uint16_t>(mark.between[axis]));
    }
  }
  return hash.value();
}

float Paint::wear(std::size_t node, const Lattice& lattice) const {
  const float travel = glm::length(lattice.displacement(node)) - profile_->abrasion_start;
  return std::min(static_cast<float>(mark_at(node).wear) * mark_unit +
                      profile_->dent_abrasion * std::max(travel, 0.0F),
                  profile_->max_wear);
}

Lines Paint::lines(std::size_t node) const {
  const Mark mark = mark_at(node);
  return {Vec3(mark.along) * mark_unit, Vec3(mark.between) * mark_unit};
}

bool Paint::is_changed_by(const ScrapeAction& scrape) const {
  bool has_room = false;
  for_each_scraped(*grid_, *profile_, scrape, [&](std::size_t node, float /*slid*/) {
    const Mark mark = mark_at(node);
    has_room = has_room || (profile_->scrape_wear > 0.0F && mark.wear < most_wear()) ||
               (profile_->scratch_rate > 0.0F && mark.cover() < most_cover());
  });
  return has_room;
}

void Paint::scrape(const ScrapeAction& scrape, std::uint32_t seed) {
  const Vec3 d = unpack_direction(scrape.direction);
  const Lines lines{d * d, d * Vec3(d.y, d.z, d.x)};
  for_each_scraped(*grid_, *profile_, scrape, [&](std::size_t node, float slid) {
    Mark mark = mark_at(node);
    // Steps of the golden ratio spread the rounding evenly over a run of commands.
    const std::uint32_t phase = scramble(mark.node) + seed * 0x9e3779b9U;
    add(mark, profile_->scrape_wear * slid, lines * (profile_->scratch_rate * slid),
        static_cast<float>(phase >> 24U) / 256.0F);
    store(mark);
  });
  ++revision_;
}

void Paint::repair(const RepairAction& repair) {
  if (marks_.empty()) return;
  const float share = std::min(unpack_share(repair.share), 1.0F);
  for (Mark& mark : marks_) {
    const float kept = 1.0F - share * grid_->share_within(mark.node, unpack_point(repair.centre),
                                                          unpack_length(repair.radius));
    mark.wear = static_cast<std::int16_t>(static_cast<float>(mark.wear) * kept);
    mark.along = Vec3(mark.along) * kept;
    mark.between = Vec3(mark.between) * kept;
  }
  std::erase_if(marks_, [](const Mark& mark) { return mark.is_blank(); });
  ++revision_;
}

void Paint::clear() {
  if (marks_.empty()) return;
  std::pmr::vector<Mark>(marks_.get_allocator()).swap(marks_);
  ++revision_;
}

void Paint::copy_from(const Paint& other, const std::optional<Box>& within) {
  clear();
  revision_ = std::max(revision_, other.revision_) + 1;
  if (!other.is_scraped() || !profile_->dents) return;
  const auto wear_of = [&](std::size_t node) {
    return static_cast<float>(other.mark_at(node).wear) * mark_unit;
  };
  for (std::size_t node = 0; node < grid_->node_count; ++node) {
    const Vec3 point = grid_->rest_position(node);
    if (within && !Box{within->min - grid_->cell, within->max + grid_->cell}.contains(point))
      continue;
    Mark mark{static_cast<std::uint32_t>(node)};
    add(mark, other.grid_->blend(point, wear_of),
        other.grid_->blend(point, [&](std::size_t corner) { return other.lines(corner); }), 0.5F);
    store(mark);
  }
}

}  // namespace crumple
