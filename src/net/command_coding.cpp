// Actions, resting poses and scenery commands as bits.

#include <cmath>

#include "base/variants.h"
#include "crumple/hit.h"
#include "net/state_coding.h"

namespace crumple {
namespace {

/// `ContactFace::endless` and `ContactFace::sheer`, packed.
constexpr std::uint16_t endless_edge = static_cast<std::uint16_t>(ContactFace::endless * 1024);
constexpr std::uint16_t sheer_edge = static_cast<std::uint16_t>(ContactFace::sheer * 4096);

template <typename Numbers>
void code_each(BitCoder& bits, Numbers& numbers, unsigned order) {
  for (auto& number : numbers) bits.number(number, order);
}

void code_point(BitCoder& bits, PackedVec3& point) { code_each(bits, point, 11); }

/// Lossless for any vector. A unit vector is short, since its largest component is coded as the
/// difference from what the other two predict.
void code_direction(BitCoder& bits, PackedVec3& direction) {
  const auto size_of = [](std::int16_t part) { return std::abs(part); };
  auto largest = static_cast<std::size_t>(std::ranges::max_element(direction, {}, size_of) -
                                          direction.begin());
  if (direction == PackedVec3{}) largest = 3;
  bits.fixed(largest, 2);
  if (largest == 3) return;
  double rest = 32767.0 * 32767.0;
  for (const std::size_t other : {(largest + 1) % 3, (largest + 2) % 3}) {
    bits.fixed(direction[other]);
    rest -= static_cast<double>(direction[other]) * direction[other];
  }
  bool is_negative = direction[largest] < 0;
  bits.flag(is_negative);
  const int expected = static_cast<int>(std::sqrt(std::max(rest, 0.0))) * (is_negative ? -1 : 1);
  auto miss = static_cast<std::int16_t>(direction[largest] - expected);
  bits.number(miss);
  direction[largest] = static_cast<std::int16_t>(expected + miss);
}

/// An edge's distance or slope is often 0, or else `usual`.
void code_extent(BitCoder& bits, std::uint16_t& extent, std::uint16_t usual) {
  bool is_plain = extent == 0 || extent == usual;
  bits.flag(is_plain);
  if (!is_plain) return bits.number(extent, 11);
  bits.either(extent, 0, usual);
}

void code_kind(BitCoder& bits, DentAction& dent) {
  code_point(bits, dent.anchor);
  code_direction(bits, dent.direction);
  bits.number(dent.speed, 11);
  bits.number(dent.depth, 9);
  bits.flag(dent.is_press);
  if (dent.is_press) {
    code_direction(bits, dent.face.tangent);
    for (std::uint16_t& distance : dent.face.distances) code_extent(bits, distance, endless_edge);
    for (std::uint16_t& slope : dent.face.slopes) code_extent(bits, slope, sheer_edge);
  } else {
    code_each(bits, dent.slide, 8);
    bits.fixed(dent.seed);
  }
}

void code_kind(BitCoder& bits, CrushAction& crush) {
  code_point(bits, crush.point);
  code_direction(bits, crush.direction);
}

void code_kind(BitCoder& bits, RepairAction& repair) {
  bits.fixed(repair.share);
  code_each(bits, repair.centre, 0);
  bits.number(repair.radius);
}

void code_kind(BitCoder& bits, ScrapeAction& scrape) {
  code_point(bits, scrape.centre);
  code_each(bits, scrape.reach, 7);
  code_each(bits, scrape.travel, 5);
  code_direction(bits, scrape.direction);
  bits.number(scrape.speed, 11);
  bits.number(scrape.distance, 10);
}

void code_kind(BitCoder& bits, PartAction& part) {
  bits.number(part.part, 3);
  bits.fixed(part.state, 2);
}

void code_kind(BitCoder& bits, GlassAction& glass) {
  bits.number(glass.pane, 3);
  bits.fixed(glass.state, 2);
  code_point(bits, glass.origin);
}

void code_change(BitCoder& bits, SceneryCommand& command) {
  bits.number(command.epoch);
  bits.fixed(command.state, 3);
  bits.require(command.state <= SceneryState::settled);
  if (command.state == SceneryState::standing) return;
  code_each(bits, command.point, 9);
  code_each(bits, command.velocity, 8);
  if (command.state != SceneryState::settled) return;
  code_each(bits, command.position, 10);
  for (std::int16_t& part : command.rotation) bits.fixed(part);
  bits.require(command.rotation != std::array<std::int16_t, 4>{});
}

}  // namespace

void code(BitCoder& bits, Vec3& vector) {
  for (int axis = 0; axis < 3; ++axis) bits.real(vector[axis]);
}

void code(BitCoder& bits, Action& action) {
  std::size_t kind = action.index();
  bits.extensible(kind, 3);
  if (bits.is_reading()) action = default_alternative<Action>(kind).value_or(Action());
  bits.require(action.index() == kind);
  std::visit([&](auto& each) { code_kind(bits, each); }, action);
}

void code(BitCoder& bits, PartRest& rest) {
  bits.number(rest.part, 3);
  code_each(bits, rest.position, 16);
  for (std::int16_t& part : rest.rotation) bits.fixed(part);
  bits.require(rest.is_sound());
}

void code(BitCoder& bits, std::vector<SceneryUpdate>& scenery, std::size_t most) {
  std::uint64_t earlier = 0;
  bits.list(scenery, most, [&](SceneryUpdate& news) {
    auto gap = static_cast<std::int64_t>(news.command.target - earlier);
    bits.number(gap, 2);
    news.command.target = earlier += static_cast<std::uint64_t>(gap);
    bits.require(earlier != 0);
    bits.flag(news.is_live);
    code_change(bits, news.command);
  });
}

}  // namespace crumple
