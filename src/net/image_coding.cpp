// A body's image as bits.

#include "body/definition_data.h"
#include "net/plane_coding.h"
#include "net/state_coding.h"

namespace crumple {
namespace {

/// Cuts a lost part's nodes, which start at `corner`, out of the body's planes. They are much like
/// the part's own numbers, so they serve as hints for compressing those.
SkinImage hints_for(const SkinImage& part, const SkinImage& whole, glm::ivec3 corner) {
  const GridLayout from(whole.bounds, whole.counts);
  const GridLayout to(part.bounds, part.counts);
  const auto cut = [&](const Plane& plane) {
    Plane nodes(plane.empty() ? 0 : to.node_count);
    for (std::size_t node = 0; node < nodes.size(); ++node)
      nodes[node] = plane[from.index_of(glm::min(corner + to.node_at(node), whole.counts - 1))];
    return nodes;
  };
  SkinImage hints;
  std::ranges::transform(whole.steps, hints.steps.begin(), cut);
  std::ranges::transform(whole.marks, hints.marks.begin(), cut);
  std::ranges::transform(whole.dirt, hints.dirt.begin(), cut);
  return hints;
}

void code_planes(BitCoder& bits, std::span<Plane> planes, glm::ivec3 counts, int least, int most,
                 std::span<const Plane> hints) {
  bool has_any = !std::ranges::all_of(planes, &Plane::empty);
  bits.flag(has_any);
  if (!has_any) return;
  Bytes packed = bits.is_reading() ? Bytes() : compress(planes, counts, hints);
  bits.blob(packed);
  if (bits.is_reading() && bits.is_sound())
    bits.require(expand(packed, planes, counts, least, most, hints));
}

void code_grid(BitCoder& bits, SkinImage& skin) {
  for (int axis = 0; axis < 3; ++axis) {
    auto fours = static_cast<unsigned>(skin.counts[axis] / 4 - 1);
    bits.fixed(fours, 4);
    skin.counts[axis] = 4 * static_cast<int>(fours + 1);
  }
  code(bits, skin.bounds.min);
  code(bits, skin.bounds.max);
  const Box reach{Vec3(-2.0F * furthest_point), Vec3(2.0F * furthest_point)};
  const Vec3 size = skin.bounds.size();
  bits.require(reach.contains(skin.bounds.min) && reach.contains(skin.bounds.max) &&
               std::min({size.x, size.y, size.z}) > 1e-4F);
}

void code_skin(BitCoder& bits, SkinImage& skin, DirtDetail detail, const SkinImage* whole) {
  code_grid(bits, skin);
  SkinImage hints;
  if (whole != nullptr) {
    const Vec3 cell = whole->bounds.size() / Vec3(whole->counts - 1);
    glm::ivec3 corner(0);
    if (!bits.is_reading())
      corner = glm::round(glm::max(skin.bounds.min - whole->bounds.min, 0.0F) / cell);
    for (int axis = 0; axis < 3; ++axis) bits.fixed(corner[axis], 6);
    if (!bits.is_sound()) return;
    hints = hints_for(skin, *whole, corner);
  }
  code_planes(bits, skin.steps, skin.counts, -32767, 32767, hints.steps);
  code_planes(bits, skin.marks, skin.counts, -32767, 32767, hints.marks);
  code_planes(bits, skin.dirt, skin.counts, 0, detail == DirtDetail::exact ? 65535 : 255,
              hints.dirt);
}

void code_history(BitCoder& bits, EpisodeLog::History& history) {
  bits.number(history.epoch);
  bits.number(history.sequence, 4);
  bits.below(history.sequence, history.settled);
  bits.below(history.sequence, history.counted);
  bits.list(history.entries, EpisodeLog::most_entries, [&](EpisodeLog::Entry& entry) {
    bits.below(history.sequence, entry.sequence);
    bits.below(entry.sequence, entry.episode);
    bits.flag(entry.ended);
    code(bits, entry.action);
  });
}

}  // namespace

void code(BitCoder& bits, BodyRecord& body) {
  BodyImage& image = body.image;
  bits.number(body.target, 4);
  bits.either(image.dirt_detail, DirtDetail::shared, DirtDetail::exact);
  code_skin(bits, image.skin, image.dirt_detail, nullptr);
  bits.maybe(image.history, [&](EpisodeLog::History& history) { code_history(bits, history); });
  bits.list(image.parts, most_fittings, [&](PartImage& part) {
    bits.text(part.name, longest_fitting_name);
    bits.number(part.index, 3);
    bits.either(part.state, PartState::swinging, PartState::off);
    if (part.state == PartState::off) code_skin(bits, part.skin, image.dirt_detail, &image.skin);
  });
  bits.list(image.panes, most_fittings, [&](PaneImage& pane) {
    bits.text(pane.name, longest_fitting_name);
    bits.number(pane.damage.pane, 3);
    bits.either(pane.damage.state, GlassState::cracked, GlassState::broken);
    for (std::int16_t& along : pane.damage.origin) bits.number(along, 11);
  });
  bits.list(body.rests, most_fittings, [&](PartRest& rest) { code(bits, rest); });
}

}  // namespace crumple
