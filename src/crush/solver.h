#pragma once

#include <glm/vec2.hpp>

#include "body/crush_law.h"
#include "body/lattice.h"
#include "crumple/hit.h"
#include "crush/column.h"
#include "crush/solver_body.h"

namespace crumple {

/// The cosine beyond which two pushes oppose each other.
inline constexpr float opposing_cosine = -0.7F;

/// A body that folds in a crash.
struct FoldingBody {
  /// `push` and `tangent` are unit, square to each other, and in the body's space.
  FoldingBody(BodyDefinition shared, const Lattice& dents, float damage_scale, float kilograms,
              Vec3 push, Vec3 tangent, Memory memory);

  /// Makes `metal` end at a point of the collision. The crush of this crash stays.
  void place(ColumnSpring& metal, Vec3 point) const;
  /// Hardens `metal` if it has been crushed into a stiffer zone.
  void look_up_zone(ColumnSpring& metal) const;
  /// Along the tangent, the bitangent and the push.
  Vec3 coordinates_of(Vec3 point) const { return point * axes; }

  BodyDefinition definition;
  Lattice dents_at_start;  ///< The dents that its collision had as the crash began.
  CrushLaw law;
  float mass;
  Mat3 axes;

  Vec3 lean;  ///< The push when the metal last yielded. A body turns as it folds.
  /// In `axes`: where the middle of a rigid face has been, or all of a folding face.
  Box swept{};
  float opposed = 0.0F;  ///< m that other crashes have pushed the far side in during this crash.
};

/// The face that a body has run into, in the space of the body that has it.
struct ImpactFace {
  /// An edge that falls away more steeply is the end of the face.
  static constexpr float end_slope = 2.0F;

  Vec3 point{0.0F};
  Vec3 normal{0.0F};   ///< Unit, out of the face.
  ContactFace face{};  ///< Its tangent is in the same space. Unused if both bodies fold.
  float friction = 0.0F;
  /// The nearest point of another surface of the same body, that shows beside the face.
  std::optional<Vec3> behind{};

  /// m from the face back to `behind`.
  float clearance() const {
    return behind ? glm::dot(point - *behind, normal) : ContactFace::endless;
  }
};

/// Solves one crash. The first body's metal is a grid of springs, called columns, that the second
/// body presses on. docs/architecture.md gives the equations.
class CrushSolver {
 public:
  /// m of overlap that engines leave between resting bodies.
  static constexpr float resting_overlap = 0.025F;

  /// What one sub-step did.
  struct Push {
    float impulse = 0.0F;  ///< N s along the normal.
    float closing = 0.0F;  ///< m/s before the sub-step, in the middle of the contact.
  };

  CrushSolver(FoldingBody first, std::optional<FoldingBody> second, const ImpactFace& impact,
              Vec3 touched, Memory memory);

  // Finding the columns, in solver_columns.cpp.
  /// Makes the crash a squeeze: a steady force, that crushes no faster than `speed` m/s. Call it
  /// before `lay`.
  void squeeze_at(float speed);
  /// Finds the columns. Returns the m that the deepest column overlaps already.
  float lay(const Physics& physics, const SolverBody& first, const SolverBody& second);
  /// Takes the overlap that there is now as the start.
  void seat(const SolverBody& first, const SolverBody& second);
  /// Whether a point of the second body's space lies on or behind the face, widened.
  bool covers(Vec3 point) const;
  /// m that a point of the second body's space is behind the flat of the face. 0 unless the face is
  /// as wide as the first body.
  float depth_in_wall(Vec3 point) const;
  /// m beside the end of the face within which the metal resists too.
  float spread() const;
  /// For a face that has been found to go on further, or to bend.
  void set_impact_face(const ImpactFace& impact) { impact_ = impact; }

  // One sub-step, in solver_step.cpp.
  /// The longest sub-step, in s, that is stable and fine enough.
  float longest_step(const SolverBody& first, const SolverBody& second) const;
  /// Another crash is pushing the far side of one of its bodies in by so many m.
  void oppose(std::size_t index, float depth);
  Push push(const Physics& physics, SolverBody& first, SolverBody& second, float seconds);
  /// Stops the columns that are used up again, after other solvers have pushed the same bodies.
  /// Returns the impulse, in N s.
  float hold(SolverBody& first, SolverBody& second, float seconds);
  /// Whether the metal has sprung back, come to rest or turned too far to go on.
  bool is_spent(const SolverBody& first, const SolverBody& second) const;
  /// The cosine of the angle through which the bodies have turned against each other.
  float alignment(const SolverBody& first, const SolverBody& second) const;
  /// From now on the metal folds no further, and the solver only keeps the two bodies apart.
  void finish();

  bool is_finished() const { return is_finished_; }
  bool is_squeeze() const { return top_speed_.has_value(); }
  bool has_touched() const { return work_ > 0.0F; }
  bool bears() const { return bears_; }
  std::size_t side_count() const { return second_ ? 2 : 1; }
  const FoldingBody& side(std::size_t index) const {
    return index == 1 && second_ ? *second_ : first_;
  }
  const ImpactFace& impact_face() const { return impact_; }
  std::span<const Column> columns() const { return columns_; }
  float spacing() const { return spacing_.x; }
  /// The middle of the contact, in the first body's space.
  Vec3 centre() const { return centre_; }
  /// Where the first body touched, in its own space.
  Vec3 touched() const { return touched_; }
  /// m, at the deepest column.
  float depth(std::size_t side) const { return columns_[deepest_].depth(side); }
  /// J that one side has taken, including what it will spring back.
  float energy(std::size_t side) const;

 private:
  /// The impact face as the first body sees it now.
  struct View {
    float overlap_of(const Column& column) const {
      return offset - glm::dot(column.springs[0].point, push) - column.setback - column.lead;
    }

    Vec3 normal;  ///< In world space.
    Vec3 push;    ///< The normal in the first body's space, which `origin` is in too.
    Vec3 origin;
    float offset;  ///< m along `push` to the plane of the face, less `slack_`.
  };

  /// What a rigid impact face puts in front of a point. `Column` explains the fields.
  struct Cover {
    float share = 1.0F;
    float setback = 0.0F;
    bool is_on_flat = true;
  };

  View view_from(const SolverBody& first, const SolverBody& second) const;
  void lay_strip(const Physics& physics, RigidBodyId body, int strip);
  Vec3 place_of(int strip, int row) const;
  /// `point` is in the second body's space.
  Cover cover_at(Vec3 point) const;
  /// Finds what is in front of each column, and returns the J that metal which has slid into the
  /// other body has taken.
  float survey(const Physics& physics, const SolverBody& first, const SolverBody& second);
  void note_yielding(const View& view);
  /// m of overlap at which a column is used up.
  float limit_of(const Column& column) const;
  /// The same limit, but no more than either body has left between its two sides.
  float shared_limit_of(const Column& column, float room) const;
  void ease_apart(SolverBody& first, SolverBody& second, float seconds);
  /// Stops the bodies against the columns that are used up. Returns the impulse, in N s.
  float stop(const View& view, SolverBody& first, SolverBody& second, float seconds);
  /// `impulse` is the N s along the normal.
  void apply_friction(const View& view, SolverBody& first, SolverBody& second, float impulse,
                      float seconds);

  FoldingBody first_;
  std::optional<FoldingBody> second_;
  ImpactFace impact_;
  std::pmr::vector<Column> columns_;

  Vec3 touched_;
  Mat3 grid_;  ///< The axes of the strips, the rows and the push, in the first body's space.
  glm::vec2 corner_{0.0F};
  glm::vec2 spacing_{0.0F};
  int strips_ = 0;
  std::uint64_t laid_ = 0;    ///< A bit for each strip whose columns have been found.
  bool is_endless_ = false;   ///< The face has no edge, so sliding needs no survey.
  float slack_ = 0.0F;        ///< m of overlap at the start that do not count.
  Vec3 surveyed_from_{0.0F};  ///< `touched_` in the second body's space, at the last survey.

  Vec3 centre_;
  std::size_t deepest_ = 0;
  float ploughing_ = 0.0F;  ///< N with which crushing sideways resists a slide.
  float net_work_ = 0.0F;
  float work_ = 0.0F;               ///< J: the most that `net_work_` has been.
  float first_share_ = 1.0F;        ///< The first body's share of `work_`.
  float still_for_ = 0.0F;          ///< s.
  std::optional<float> top_speed_;  ///< m/s, of a squeeze.
  float squeezed_to_ = 0.0F;        ///< m of overlap when the squeeze last moved.
  bool bears_ = false;
  bool is_near_limit_ = false;  ///< A column may be used up within a sub-step.
  bool is_finished_ = false;
};

}  // namespace crumple
