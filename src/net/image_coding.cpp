// A body's image as bits.

#include "body/definition_data.h"
#include "net/plane_coding.h"
#include "net/state_coding.h"

namespace crumple {
namespace {

std::size_t node_index(glm::ivec3 node, glm::ivec3 counts) {
  const int index = node.x + counts.x * (node.y + counts.y * node.z);
  return static_cast<std::size_t>(index);
}

/// Cuts a lost part's nodes, which start at `corner`, out of the body's planes. They are much like
/// the part's own numbers, so they serve as hints for compressing those.
struct CropWindow {
  template <std::size_t Count>
  std::array<Plane, Count> of(const std::array<Plane, Count>& planes) const {
    std::array<Plane, Count> cut;
    for (std::size_t index = 0; index < Count; ++index) {
      if (planes[index].empty()) continue;
      cut[index].reserve(node_index({0, 0, counts.z}, counts));
      for (int z = 0; z < counts.z; ++z) {
        for (int y = 0; y < counts.y; ++y) {
          for (int x = 0; x < counts.x; ++x) {
            const glm::ivec3 node = glm::min(corner + glm::ivec3(x, y, z), whole - 1);
            cut[index].push_back(planes[index][node_index(node, whole)]);
          }
        }
      }
    }
    return cut;
  }

  glm::ivec3 whole;
  glm::ivec3 corner;
  glm::ivec3 counts;
};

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
    CropWindow window{whole->counts, {}, skin.counts};
    if (!bits.is_reading())
      window.corner = glm::round(glm::max(skin.bounds.min - whole->bounds.min, 0.0F) / cell);
    for (int axis = 0; axis < 3; ++axis) bits.fixed(window.corner[axis], 6);
    if (!bits.is_sound()) return;
    hints.steps = window.of(whole->steps);
    hints.marks = window.of(whole->marks);
    hints.dirt = window.of(whole->dirt);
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
  bool is_exact = image.dirt_detail == DirtDetail::exact;
  bits.flag(is_exact);
  image.dirt_detail = is_exact ? DirtDetail::exact : DirtDetail::shared;
  code_skin(bits, image.skin, image.dirt_detail, nullptr);
  bits.maybe(image.history, [&](EpisodeLog::History& history) { code_history(bits, history); });
  bits.list(image.parts, most_fittings, [&](PartImage& part) {
    bits.text(part.name, longest_fitting_name);
    bits.number(part.index, 3);
    bool is_off = part.state == PartState::off;
    bits.flag(is_off);
    part.state = is_off ? PartState::off : PartState::swinging;
    if (is_off) code_skin(bits, part.skin, image.dirt_detail, &image.skin);
  });
  bits.list(image.panes, most_fittings, [&](PaneImage& pane) {
    bits.text(pane.name, longest_fitting_name);
    bits.number(pane.damage.pane, 3);
    bool is_broken = pane.damage.state == GlassState::broken;
    bits.flag(is_broken);
    pane.damage.state = is_broken ? GlassState::broken : GlassState::cracked;
    for (std::int16_t& along : pane.damage.origin) bits.number(along, 11);
  });
  bits.list(body.rests, most_fittings, [&](PartRest& rest) { code(bits, rest); });
}

}  // namespace crumple
