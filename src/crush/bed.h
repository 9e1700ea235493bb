#pragma once

#include <glm/vec2.hpp>

#include "body/crush_law.h"
#include "body/lattice.h"
#include "crumple/hit.h"
#include "crush/column.h"
#include "crush/mover.h"

namespace crumple {

/// A body that folds in a crash.
struct Folding {
  /// `push` and `tangent` are unit, square to each other, and in its own space.
  Folding(BodyDefinition shared, const Lattice& dents, float damage_scale, float kilograms,
          Vec3 push, Vec3 tangent, Memory memory);

  /// Makes `metal` end at a point of the collision. It keeps what this crash has done to it.
  void place(Metal& metal, Vec3 point) const;
  /// Hardens it if it has been crushed into a stiffer zone.
  void look_up_zone(Metal& metal) const;
  /// Along the tangent, the bitangent and the push.
  Vec3 coordinates_of(Vec3 point) const { return point * axes; }

  BodyDefinition definition;
  Lattice met;  ///< The dents that its collision had as the crash began.
  CrushLaw law;
  float mass;
  Mat3 axes;

  Vec3 lean;  ///< The push when the metal last yielded. A body turns as it folds.
  /// In its coordinates: where the middle of a rigid face has been, or where a folding one has.
  Box swept{};
  float opposed = 0.0F;  ///< m that other crashes have pushed its far side in since it began.
};

/// The face that a body has run into, in the space of the body that has it.
struct Anvil {
  /// An edge that falls away more steeply is the end of the face.
  static constexpr float end_slope = 2.0F;

  Vec3 point{0.0F};
  Vec3 normal{0.0F};   ///< Out of it.
  ContactFace face{};  ///< Its tangent is in the same space. Unused if it folds too.
  float friction = 0.0F;
  /// The nearest point of another surface of the same body, that shows beside the face.
  std::optional<Vec3> behind{};

  /// m back to that.
  float clearance() const {
    return behind ? glm::dot(point - *behind, normal) : ContactFace::endless;
  }
};

/// A crash, as a bed of columns that stand on the first body and bear on the second.
class Bed {
 public:
  /// m of overlap that engines leave between resting bodies.
  static constexpr float resting_overlap = 0.025F;

  /// What one sub-step did.
  struct Push {
    float impulse = 0.0F;  ///< N s along the normal.
    float closing = 0.0F;  ///< m/s before it, in the middle of the contact.
  };

  Bed(Folding first, std::optional<Folding> second, const Anvil& anvil, Vec3 touched,
      Memory memory);

  // Laying it out, in bed.cpp.
  /// Makes it a squeeze: a steady force, that crushes no faster than `speed` m/s. Before `lay`.
  void squeeze_at(float speed);
  /// Finds the columns. Returns the m that the deepest overlaps already.
  float lay(const Physics& physics, const Mover& first, const Mover& second);
  /// Takes the overlap that there is now as the start.
  void seat(const Mover& first, const Mover& second);
  /// Whether a point of the second body's space lies on or behind the face, widened.
  bool covers(Vec3 point) const;
  /// m that such a point is behind the flat of a face that is as wide as the body. Otherwise 0.
  float depth_in_wall(Vec3 point) const;
  /// m beside the end of the face within which the metal resists too.
  float spread() const;
  /// For a face that has been found to go on further, or to bend.
  void set_anvil(const Anvil& anvil) { anvil_ = anvil; }

  // Stepping it, in bed_push.cpp.
  /// The longest sub-step, in s, that is stable and fine enough.
  float longest_step(const Mover& first, const Mover& second) const;
  /// Another crash is pushing the far side of one of its bodies in by so many m.
  void oppose(std::size_t index, float depth);
  Push push(const Physics& physics, Mover& first, Mover& second, float seconds);
  /// Stops the columns that are used up again, after other beds have pushed the same bodies.
  /// Returns the N s that it took.
  float hold(Mover& first, Mover& second, float seconds);
  /// Whether it has sprung back, come to rest or turned too far to go on.
  bool is_spent(const Mover& first, const Mover& second) const;
  /// The cosine of the angle through which the two have turned against each other.
  float alignment(const Mover& first, const Mover& second) const;
  /// From now on it folds no further, and only keeps the two apart.
  void set();

  bool is_set() const { return is_set_; }
  bool is_squeeze() const { return top_speed_.has_value(); }
  bool has_touched() const { return work_ > 0.0F; }
  bool bears() const { return bears_; }
  std::size_t side_count() const { return second_ ? 2 : 1; }
  const Folding& side(std::size_t index) const { return index == 1 && second_ ? *second_ : first_; }
  const Anvil& anvil() const { return anvil_; }
  std::span<const Column> columns() const { return columns_; }
  float spacing() const { return spacing_.x; }
  /// The middle of the contact, in the first body's space.
  Vec3 centre() const { return centre_; }
  /// Where the first body touched, in its own space.
  Vec3 touched() const { return touched_; }
  /// m, at the deepest column.
  float depth(std::size_t side) const { return columns_[deepest_].depth(side); }
  /// J that one side has taken, with what it will give back.
  float energy(std::size_t side) const;

 private:
  /// The anvil as the first body sees it now.
  struct View {
    float overlap_of(const Column& column) const {
      return offset - glm::dot(column.metal[0].point, push) - column.setback - column.lead;
    }

    Vec3 normal;  ///< In world space.
    Vec3 push;    ///< The same in the first body's, like `origin`.
    Vec3 origin;
    float offset;
  };

  View view_from(const Mover& first, const Mover& second) const;
  void lay_strip(const Physics& physics, RigidBodyId body, int strip);
  Vec3 place_of(int strip, int row) const;
  float cover_at(Vec3 point, float& setback, bool& is_on_flat) const;
  /// Finds what is in front of each column, and returns the J that metal which has slid into the
  /// other body has taken.
  float survey(const Physics& physics, const Mover& first, const Mover& second);
  void note_yielding(const View& view);
  float limit_of(const Column& column) const;
  /// No more than either body has left between its two sides.
  float shared_limit_of(const Column& column, float room) const;
  void ease_apart(Mover& first, Mover& second, float seconds);
  float stop(const View& view, Mover& first, Mover& second, float seconds);
  void rub(const View& view, Mover& first, Mover& second, float impulse, float seconds);

  Folding first_;
  std::optional<Folding> second_;
  Anvil anvil_;
  std::pmr::vector<Column> columns_;

  Vec3 touched_;
  Mat3 grid_;  ///< The axes of its strips, its rows and its push, in the first body's space.
  glm::vec2 corner_{0.0F};
  glm::vec2 spacing_{0.0F};
  int strips_ = 0;
  std::uint64_t laid_ = 0;  ///< A bit for each strip whose columns have been found.
  bool is_endless_ = false;
  float slack_ = 0.0F;        ///< m of overlap at the start that do not count.
  Vec3 surveyed_from_{0.0F};  ///< Where the first body touched, in the second's space then.

  Vec3 centre_;
  std::size_t deepest_ = 0;
  float ploughing_ = 0.0F;  ///< N with which crushing sideways resists a slide.
  float net_work_ = 0.0F;
  float work_ = 0.0F;  ///< J: the most that `net_work_` has been.
  float first_share_ = 1.0F;
  float still_for_ = 0.0F;          ///< s.
  std::optional<float> top_speed_;  ///< m/s, of a squeeze.
  float squeezed_to_ = 0.0F;        ///< m of overlap when it was last moving.
  bool bears_ = false;
  bool is_near_limit_ = false;  ///< A column may be used up within a sub-step.
  bool is_set_ = false;
};

}  // namespace crumple
