#include "net/plane_coding.h"

#include <bit>

#include "net/range_coder.h"

namespace crumple {
namespace {

/// What is left of a plane after prediction. The numbers wrap round, so no input overflows.
using Residues = std::vector<std::uint32_t>;

/// Bits 0 to 2 of a method say along which axes differences are taken.
constexpr unsigned uses_hint = 8;
constexpr unsigned widest_residue = 22;
constexpr std::size_t context_count = 20;

std::uint32_t magnitude_of(std::uint32_t residue) {
  return static_cast<std::int32_t>(residue) < 0 ? 0U - residue : residue;
}

struct Strides {
  explicit Strides(glm::ivec3 given)
      : counts(given), steps{1, counts.x, counts.x * counts.y}, size(steps[2] * counts.z) {}

  bool has_before(std::size_t node, int axis) const {
    return node / steps[axis] % counts[axis] != 0;
  }

  glm::vec<3, std::size_t> counts;
  glm::vec<3, std::size_t> steps;
  std::size_t size;
};

/// Takes from each number the one before it along an axis, or undoes that.
void difference(Residues& values, const Strides& strides, int axis, bool undoes) {
  const std::size_t step = strides.steps[axis];
  const std::size_t run = step * strides.counts[axis];
  for (std::size_t first = 0; first < values.size(); first += run) {
    std::uint32_t* slab = &values[first];
    if (undoes) {
      for (std::size_t node = step; node < run; ++node) slab[node] += slab[node - step];
    } else {
      for (std::size_t node = run - 1; node >= step; --node) slab[node] -= slab[node - step];
    }
  }
}

void transform(Residues& values, const Strides& strides, unsigned method, const Plane& hint,
               bool undoes) {
  const auto add_hint = [&](std::uint32_t sign) {
    if ((method & uses_hint) == 0) return;
    for (std::size_t node = 0; node < hint.size(); ++node)
      values[node] += sign * static_cast<std::uint32_t>(hint[node]);
  };
  if (!undoes) add_hint(~0U);
  for (int axis = 0; axis < 3; ++axis) {
    if ((method >> static_cast<unsigned>(axis) & 1U) != 0)
      difference(values, strides, axis, undoes);
  }
  if (undoes) add_hint(1U);
}

/// The method that leaves the fewest bits.
unsigned best_method(const Plane& plane, const Strides& strides, const Plane& hint) {
  std::pair<std::size_t, unsigned> best{std::numeric_limits<std::size_t>::max(), 0};
  for (unsigned method = 0; method < (hint.empty() ? uses_hint : 2 * uses_hint); ++method) {
    Residues values(plane.begin(), plane.end());
    transform(values, strides, method, hint, false);
    std::size_t cost = 0;
    for (const std::uint32_t value : values)
      cost += value == 0 ? 0 : 2 + static_cast<std::size_t>(std::bit_width(magnitude_of(value)));
    best = std::min(best, {cost, method});
  }
  return best.second;
}

/// Codes each residue by the sizes of those beside it, in this plane and the one before.
class ResidueModel {
 public:
  ResidueModel(RangeCoder& coder, const Strides& strides) : coder_(coder), strides_(strides) {}

  void code(Residues& residues) {
    for (std::size_t node = 0; node < residues.size() && coder_.is_sound(); ++node)
      residues[node] = code_one(residues[node], expected_at(residues, node));
    earlier_ = residues;
  }

 private:
  /// Four times the mean magnitude of its neighbours, and whether the last plane had any there.
  std::pair<std::uint32_t, bool> expected_at(const Residues& residues, std::size_t node) const {
    std::uint32_t sum = 0;
    std::uint32_t count = 0;
    for (int axis = 0; axis < 3; ++axis) {
      if (!strides_.has_before(node, axis)) continue;
      sum += magnitude_of(residues[node - strides_.steps[axis]]);
      ++count;
    }
    return {4 * sum / std::max(count, 1U), !earlier_.empty() && earlier_[node] != 0};
  }

  std::uint32_t code_one(std::uint32_t residue, std::pair<std::uint32_t, bool> expected) {
    const auto level = static_cast<unsigned>(std::bit_width(expected.first));
    const std::size_t context = std::min<std::size_t>(level, context_count - 1);
    const std::uint32_t magnitude = magnitude_of(residue);
    if (!coder_.adaptive(magnitude != 0, is_any_[expected.second ? 1 : 0][context])) return 0;

    // Bit widths are coded relative to the expected width, so that all contexts with large residues
    // share their statistics.
    const auto wanted = static_cast<unsigned>(std::bit_width(magnitude));
    const unsigned guess = std::clamp(level, 3U, widest_residue) - 2;
    WidthProbabilities& chances = widths_[std::min<std::size_t>(context / 2, widths_.size() - 1)];
    unsigned width = guess;
    if (coder_.adaptive(wanted > guess, chances.wider[0])) {
      ++width;
      while (width < widest_residue &&
             coder_.adaptive(wanted > width, chances.wider[width - guess]))
        ++width;
    } else {
      while (width > 1 && coder_.adaptive(wanted < width, chances.narrower[guess - width])) --width;
    }
    std::uint32_t decoded = 1;
    for (unsigned bit = width - 1; bit-- > 0;) {
      const bool is_set = (magnitude >> bit & 1U) != 0;
      const bool is_top = bit + 2 == width;
      decoded =
          decoded << 1U | static_cast<std::uint32_t>(
                              is_top ? coder_.adaptive(is_set, top_bits_[width > guess ? 1 : 0])
                                     : coder_.uniform(is_set));
    }
    return coder_.uniform(magnitude != residue) ? 0U - decoded : decoded;
  }

  struct WidthProbabilities {
    std::array<BitProbability, widest_residue> wider{};
    std::array<BitProbability, widest_residue> narrower{};
  };

  RangeCoder& coder_;
  const Strides& strides_;
  Residues earlier_;
  std::array<std::array<BitProbability, context_count>, 2> is_any_{};
  std::array<WidthProbabilities, 5> widths_{};
  std::array<BitProbability, 2> top_bits_{};
};

unsigned code_method(RangeCoder& coder, unsigned method) {
  unsigned decoded = 0;
  for (unsigned bit = 0; bit < 4; ++bit)
    decoded |= static_cast<unsigned>(coder.uniform((method >> bit & 1U) != 0)) << bit;
  return decoded;
}

}  // namespace

Bytes compress(std::span<const Plane> planes, glm::ivec3 counts, std::span<const Plane> hints) {
  const Strides strides(counts);
  const Plane none;
  RangeCoder coder;
  ResidueModel model(coder, strides);
  for (std::size_t index = 0; index < planes.size(); ++index) {
    const Plane& plane = planes[index];
    const Plane& hint = hints.empty() ? none : hints[index];
    if (!coder.uniform(!plane.empty())) continue;
    Residues residues(plane.begin(), plane.end());
    transform(residues, strides, code_method(coder, best_method(plane, strides, hint)), hint,
              false);
    model.code(residues);
  }
  return coder.finish();
}

bool expand(ByteSpan bytes, std::span<Plane> planes, glm::ivec3 counts, int least, int most,
            std::span<const Plane> hints) {
  const Strides strides(counts);
  const Plane none;
  RangeCoder coder(bytes);
  ResidueModel model(coder, strides);
  for (std::size_t index = 0; index < planes.size(); ++index) {
    Plane& plane = planes[index];
    plane.clear();
    if (!coder.uniform(false)) continue;
    const unsigned method = code_method(coder, 0);
    Residues values(strides.size);
    model.code(values);
    if (!coder.is_sound()) return false;
    transform(values, strides, method, hints.empty() ? none : hints[index], true);
    plane.assign(values.begin(), values.end());
    const auto [low, high] = std::ranges::minmax(plane);
    if (low < least || high > most) return false;
  }
  return coder.is_sound();
}

}  // namespace crumple
