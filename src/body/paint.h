#pragma once

#include <glm/ext/vector_int3_sized.hpp>

#include "body/lattice.h"
#include "crumple/commands.h"

namespace crumple {

/// Scratch cover as the sum of `cover × direction ⊗ direction`. Unlike a direction, that adds up
/// and interpolates, and is the same for a slide either way.
struct Lines {
  Vec3 along{0.0F};    ///< XX, YY and ZZ, whose sum is the cover.
  Vec3 between{0.0F};  ///< XY, YZ and ZX.

  float cover() const { return along.x + along.y + along.z; }
  /// The unit axis along which most scratches run, or zero.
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
  /// Mixes the marks into `seed`. Returns `seed` if there are none.
  std::uint64_t hash(std::uint64_t seed) const;

  /// A node's wear from scrapes and dents together, from 0 to `max_wear`.
  float wear(std::size_t node, const Lattice& lattice) const;
  Lines lines(std::size_t node) const;

  /// False if all the paint that the scrape reaches is already worn and scratched to its limits.
  bool is_changed_by(const ScrapeAction& scrape) const;
  /// `seed` decides which way each amount rounds, so that small ones add up.
  void scrape(const ScrapeAction& scrape, std::uint32_t seed);
  void repair(const RepairAction& repair);
  void clear();
  /// Resamples the other's marks. With `within`, only at the nodes of the cells that touch that
  /// box.
  void copy_from(const Paint& other, const std::optional<Box>& within = {});

 private:
  friend struct BodySerializer;

  /// In units of 1 / 32767.
  struct Mark {
    std::uint32_t node = 0;
    std::int16_t wear = 0;
    glm::i16vec3 along{0};
    glm::i16vec3 between{0};

    int cover() const { return along.x + along.y + along.z; }
    bool is_blank() const { return wear == 0 && cover() == 0; }
  };

  Mark mark_at(std::size_t node) const;
  void store(const Mark& mark);
  void add(Mark& mark, float wear, Lines lines, float rounding) const;
  int most_wear() const { return static_cast<int>(profile_->max_wear * 32767.0F); }
  int most_cover() const { return static_cast<int>(profile_->max_scratch * 32767.0F); }

  const Grid* grid_;
  const Profile* profile_;
  std::pmr::vector<Mark> marks_;  ///< In order of node.
  std::uint64_t revision_ = 0;
};

}  // namespace crumple
