#pragma once

#include "body/lattice.h"
#include "crumple/commands.h"

namespace crumple {

/// Scratch cover as the sum of `cover × direction ⊗ direction`. Unlike a direction, that adds up
/// and interpolates, and is the same for a slide either way.
struct Lines {
  Vec3 along{0.0F};    ///< XX, YY and ZZ, whose sum is the cover.
  Vec3 between{0.0F};  ///< XY, YZ and ZX.

  float cover() const { return along.x + along.y + along.z; }
  /// The axis along which most run, or zero.
  Vec3 direction() const;
  Lines operator*(float factor) const { return {along * factor, between * factor}; }
  Lines operator+(const Lines& other) const {
    return {along + other.along, between + other.between};
  }
};

/// The marks that scrapes have left, for the nodes that have any. Changing them is part of applying
/// a command, so it is bit-exact. The wear of dents is not kept: it follows from the lattice.
class Paint {
 public:
  Paint(const Grid& grid, const Profile& profile, Memory memory)
      : grid_(&grid), profile_(&profile), marks_(memory) {}

  bool is_scraped() const { return !marks_.empty(); }
  std::uint64_t revision() const { return revision_; }
  /// `seed` itself if there are no marks.
  std::uint64_t hash(std::uint64_t seed) const;

  /// Of scrapes and dents together.
  float wear(std::size_t node, const Lattice& lattice) const;
  Lines lines(std::size_t node) const;

  /// False where all the paint that it reaches is at its caps.
  bool is_changed_by(const ScrapeAction& scrape) const;
  /// `seed` decides which way each amount rounds, so that small ones add up.
  void scrape(const ScrapeAction& scrape, std::uint32_t seed);
  void repair(const RepairAction& repair);
  void clear();
  /// With `within`, only the marks of the nodes that carry that box.
  void copy_from(const Paint& other, const std::optional<Box>& within = {});

 private:
  friend struct Imaging;

  /// In units of 1 / 32767.
  struct Mark {
    std::uint32_t node = 0;
    std::int16_t wear = 0;
    PackedVec3 along{};
    PackedVec3 between{};

    int cover() const { return along[0] + along[1] + along[2]; }
    bool is_blank() const { return wear == 0 && cover() == 0; }
  };

  Mark mark_at(std::size_t node) const;
  void store(const Mark& mark);
  void add(Mark& mark, float wear, Lines lines, float rounding) const;
  int most_wear() const;
  int most_cover() const;

  const Grid* grid_;
  const Profile* profile_;
  std::pmr::vector<Mark> marks_;  ///< In order of node.
  std::uint64_t revision_ = 0;
};

}  // namespace crumple
