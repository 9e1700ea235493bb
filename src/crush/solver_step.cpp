// One sub-step of a solver: the force of its columns, the stop when they are used up, and friction.

#include "base/poses.h"
#include "crush/solver.h"

namespace crumple {
namespace {

/// s, and m of closing, that a sub-step may take. One that only keeps bodies apart may be longer.
constexpr float longest_sub_step = 1.5e-3F;
constexpr float longest_finished_step = 4e-3F;
constexpr float shortest_sub_step = 2e-5F;
constexpr float longest_closing = 0.02F;
/// Shares of a strip's width that the bodies may slide before the solver is surveyed again, and
/// that a column may be crushed before its zone is looked up again.
constexpr float survey_slide = 0.5F;
constexpr float zone_depth = 0.4F;
/// m. Columns that are used up within this of each other stop a body as one face.
constexpr float stopping_face = 0.15F;
/// m/s under which, for so many s, a contact has come to rest.
constexpr float spent_speed = 0.15F;
constexpr float spent_time = 0.04F;
/// A squeeze starts from rest. It is over once it has gained under so many m in so many s.
constexpr float squeezed_gain = 0.002F;
constexpr float squeezed_time = 0.2F;
/// m from the columns at which the lip of an earlier dent may have held the other body, and the m/s
/// from which it is closing that gap.
constexpr float widest_squeezed_gap = 0.15F;
constexpr float nearing_speed = 0.03F;
/// m from its middle at which a squeeze may hold a body from tipping.
constexpr float tipping_lever = 0.5F;
/// m that metal which is used up may spring, to make the other body yield.
constexpr float deepest_spring = 0.15F;
/// m/s. A stop from more than this is a blow that packs the metal.
constexpr float packing_speed = 1.0F;
/// s. A column that will be reached so soon keeps the crash going.
constexpr float soon = 0.05F;
/// m/s at which bodies that began deep in each other are moved apart, as the engine would have.
constexpr float easing_speed = 2.0F;
/// Cosines of the turn that ends a crash. Two long bodies that turn against each other soon meet
/// flank to flank, where no column stands between them.
constexpr float furthest_turn = 0.75F;
constexpr float furthest_mutual_turn = 0.93F;

/// The velocity of the second body relative to the first.
Vec3 approach_at(const SolverBody& first, const SolverBody& second, WorldPoint point) {
  return second.state.velocity_at(point) - first.state.velocity_at(point);
}

/// Returns a function that gives the m/s at which the two bodies close along `normal`, at any point
/// of the first body's space.
auto closing_field(const SolverBody& first, const SolverBody& second, Vec3 normal) {
  const float at_origin = glm::dot(approach_at(first, second, first.state.pose.position), normal);
  const Vec3 slope = first.state.pose.direction_to_body(
      glm::cross(normal, second.state.angular_velocity - first.state.angular_velocity));
  return [=](Vec3 point) { return at_origin + glm::dot(slope, point); };
}

float mobility_at(const SolverBody& first, const SolverBody& second, WorldPoint point,
                  Vec3 direction) {
  return mobility(first.state, point, direction) + mobility(second.state, point, direction);
}

/// Pushes the first by `impulse` and the second back. Returns the kinetic energy lost.
float exchange_impulse(SolverBody& first, SolverBody& second, WorldPoint point, Vec3 impulse) {
  const Vec3 before = approach_at(first, second, point);
  first.push(point, impulse);
  second.push(point, -impulse);
  return 0.5F * glm::dot(impulse, before + approach_at(first, second, point));
}

/// Takes `excess` m/s from the closing speed, of which it is `share`. Sliding and tipping slow
/// too, or a load would have time to fall off what it is crushing.
void slow_down(Vec3 normal, SolverBody& first, SolverBody& second, float excess, float share) {
  // Only the heavy body is held back: the light body could not pass so large an impulse on.
  const bool is_first =
      second.state.inverse_mass == 0.0F ||
      (first.state.inverse_mass > 0.0F && first.state.inverse_mass < second.state.inverse_mass);
  SolverBody& heavy = is_first ? first : second;
  const RigidBodyState& light = (is_first ? second : first).state;
  const Vec3 slip = across(heavy.state.linear_velocity - light.linear_velocity, normal);
  const Vec3 tipping = across(heavy.state.angular_velocity, normal);
  heavy.state.linear_velocity +=
      normal * (is_first ? excess : -excess) - at_most(slip * share, excess);
  heavy.state.angular_velocity -= at_most(tipping * share, excess / tipping_lever);
  heavy.is_pushed = true;
}

}  // namespace

float CrushSolver::longest_step(const SolverBody& first, const SolverBody& second) const {
  if (is_finished_) return longest_finished_step;
  const Vec3 normal = second.state.pose.rotation * impact_.normal;
  float spring = 0.0F;
  for (const Column& column : columns_) spring += column.width * column.cover / column.give();
  // A body is about four times as easy to move at its end as in its middle.
  const float frequency = std::sqrt(4.0F * Column::release * spring *
                                    (first.state.inverse_mass + second.state.inverse_mass));
  const float closing =
      glm::dot(approach_at(first, second, first.state.pose.to_world(centre_)), normal);
  return std::clamp(
      std::min(1.0F / std::max(frequency, 1.0F), longest_closing / std::max(closing, 1.0F)),
      shortest_sub_step, longest_sub_step);
}

inline float CrushSolver::limit_of(const Column& column) const {
  if (is_finished_) return column.lasting();
  const float room = column.springs[0].room + column.springs[1].room;
  return second_ || first_.opposed > 0.0F ? shared_limit_of(column, room)
                                          : std::max(room, column.lasting());
}

float CrushSolver::shared_limit_of(const Column& column, float room) const {
  float left = room - column.lasting();
  // The room of a far stronger body is no use to the weaker, which would have to spring that far.
  for (std::size_t index = 0; index < side_count(); ++index) {
    const ColumnSpring& metal = column.springs[index];
    const ColumnSpring& partner = column.springs[1 - index];
    if (partner.can_yield() && partner.yield() * metal.give < deepest_spring) continue;
    const float own = metal.shared - side(index).opposed - metal.lasting;
    if (own * column.give() < left * metal.give) left = own * column.give() / metal.give;
  }
  return column.lasting() + std::max(left, 0.0F);
}

void CrushSolver::oppose(std::size_t index, float depth) {
  FoldingBody& body = index == 1 && second_ ? *second_ : first_;
  body.opposed = std::max(body.opposed, depth);
}

CrushSolver::Push CrushSolver::push(const Physics& physics, SolverBody& first, SolverBody& second,
                                    float seconds) {
  const Pose& pose = first.state.pose;
  if (!is_endless_) {
    const float slid = glm::length(across(
        second.state.pose.to_body(pose.to_world(touched_)) - surveyed_from_, impact_.normal));
    if (slid > survey_slide * spacing_.x) ploughing_ = survey(physics, first, second) / slid;
  }

  if (slack_ > resting_overlap) ease_apart(first, second, seconds);
  const View view = view_from(first, second);
  const float bounce = std::max(first_.law.bounce, second_ ? second_->law.bounce : 0.0F);
  float force = 0.0F;
  Vec3 moment(0.0F);
  float first_depth = 0.0F;
  float both_depths = 0.0F;
  float deepest = 0.0F;
  float least_left = std::numeric_limits<float>::max();
  bool yields = false;
  for (Column& column : columns_) {
    if (column.cover == 0.0F) continue;
    const float overlap = view.overlap_of(column);
    least_left = std::min(least_left, limit_of(column) - overlap);
    if (is_finished_ || overlap <= column.lasting()) {
      column.overlap = overlap;
      column.force = 0.0F;
      continue;
    }
    if (column.squeeze(overlap, bounce)) {
      yields = true;
      for (std::size_t index = 0; index < side_count(); ++index) {
        ColumnSpring& metal = column.springs[index];
        if (metal.lasting > metal.zoned_at + zone_depth * spacing_.x)
          side(index).look_up_zone(metal);
      }
    }
    column.seat = column.setback + column.lead;
    const float carried = column.force * column.width * column.cover;
    force += carried;
    moment += column.springs[0].point * carried;
    first_depth += carried * (second_ ? column.depth(0) : overlap);
    both_depths += carried * overlap;
    if (overlap > deepest) {
      deepest = overlap;
      deepest_ = static_cast<std::size_t>(&column - columns_.data());
    }
  }
  // Until the metal yields, what springs is all that there is to show.
  if (yields || (force > 0.0F && columns_[deepest_].lasting() == 0.0F)) note_yielding(view);
  // Friction acts where the two meet, and not where the skin was.
  if (force > 0.0F) centre_ = (moment + view.push * first_depth) / force;

  const WorldPoint centre = pose.to_world(centre_);
  Push done{force * seconds, glm::dot(approach_at(first, second, centre), view.normal)};
  if (force > 0.0F)
    net_work_ += exchange_impulse(first, second, centre, view.normal * done.impulse);
  const float fastest = std::abs(done.closing) +
                        glm::length(first.state.angular_velocity - second.state.angular_velocity) *
                            spacing_.x * static_cast<float>(strips_);
  if (top_speed_ && done.closing > *top_speed_) {
    const float excess = done.closing - *top_speed_;
    slow_down(view.normal, first, second, excess, excess / done.closing);
  }
  is_near_limit_ = least_left < std::max(fastest * seconds, resting_overlap);
  if (least_left < fastest * seconds) {
    const float stopping = stop(view, first, second, seconds);
    done.impulse += stopping;
    if (!is_finished_ && stopping > 0.0F && done.closing > packing_speed) {
      for (Column& column : columns_) column.pack();
    }
  }
  bears_ = done.impulse > 0.0F;
  if (bears_) apply_friction(view, first, second, done.impulse, seconds);
  if (net_work_ > work_ && !is_finished_) {
    work_ = net_work_;
    if (both_depths > 0.0F) first_share_ = first_depth / both_depths;
  }
  // A squeeze may begin with a gap, which it closes as slowly as it crushes.
  const bool is_nearing = !bears_ && done.closing > nearing_speed;
  const bool is_still = top_speed_ ? deepest < squeezed_to_ + squeezed_gain && !is_nearing
                                   : std::abs(done.closing) < spent_speed;
  still_for_ = is_still ? still_for_ + seconds : 0.0F;
  if (!is_still) squeezed_to_ = deepest;
  return done;
}

float CrushSolver::hold(SolverBody& first, SolverBody& second, float seconds) {
  if (!is_near_limit_) return 0.0F;
  const View view = view_from(first, second);
  const float impulse = stop(view, first, second, seconds);
  // With no friction, faces that are a little out of true would shoot the trapped body out.
  if (impulse > 0.0F) apply_friction(view, first, second, impulse, 0.0F);
  return impulse;
}

void CrushSolver::note_yielding(const View& view) {
  first_.lean = view.push;
  if (!second_) return first_.swept.add(first_.coordinates_of(view.origin));
  for (const Column& column : columns_) {
    if (column.cover == 0.0F || column.overlap <= 0.0F) continue;
    first_.swept.add(first_.coordinates_of(column.springs[0].point));
    second_->swept.add(second_->coordinates_of(column.springs[1].point));
  }
}

void CrushSolver::ease_apart(SolverBody& first, SolverBody& second, float seconds) {
  const float distance = std::min(slack_ - resting_overlap, easing_speed * seconds);
  const Vec3 way = second.state.pose.rotation * impact_.normal * distance /
                   (first.state.inverse_mass + second.state.inverse_mass);
  first.shift(way * first.state.inverse_mass);
  second.shift(-way * second.state.inverse_mass);
  slack_ -= distance;
}

float CrushSolver::stop(const View& view, SolverBody& first, SolverBody& second, float seconds) {
  const Pose& pose = first.state.pose;
  const float rate = 1.0F / seconds;
  const auto left_of = [&](const Column& column) {
    return limit_of(column) - view.overlap_of(column);
  };
  float total = 0.0F;
  for (int round = 0; round < 4; ++round) {
    const auto closing_at = closing_field(first, second, view.normal);
    const auto excess_at = [&](Vec3 point, float left) {
      return closing_at(point) - std::max(left, 0.0F) * rate;
    };
    const Column* worst = nullptr;
    float most = 1e-3F;
    for (const Column& column : columns_) {
      const float excess =
          column.cover > 0.0F ? excess_at(column.springs[0].point, left_of(column)) : 0.0F;
      if (excess > most) std::tie(worst, most) = std::pair(&column, excess);
    }
    if (worst == nullptr) break;

    Vec3 point = worst->springs[0].point;
    if (round == 0) {
      // A flat face takes the blow as nearly in line with the centre of mass as it can.
      Box face;
      for (const Column& column : columns_) {
        if (column.cover > 0.0F && left_of(column) <= left_of(*worst) + stopping_face)
          face.add(column.springs[0].point * grid_);
      }
      const Vec3 in_line =
          point + across(pose.to_body(first.state.centre_of_mass) - point, view.push);
      point = grid_ * glm::clamp(in_line * grid_, face.min, face.max);
    }
    const WorldPoint place = pose.to_world(point);
    const float impulse = std::max(excess_at(point, left_of(*worst)), 0.0F) /
                          mobility_at(first, second, place, view.normal);
    if (!(impulse > 0.0F && std::isfinite(impulse))) continue;
    net_work_ += exchange_impulse(first, second, place, view.normal * impulse);
    if (total == 0.0F) centre_ = point + view.push * worst->depth(0);
    total += impulse;
  }
  return total;
}

void CrushSolver::apply_friction(const View& view, SolverBody& first, SolverBody& second,
                                 float impulse, float seconds) {
  const WorldPoint centre = first.state.pose.to_world(centre_);
  const Vec3 slip = across(approach_at(first, second, centre), view.normal);
  const float speed = glm::length(slip);
  if (speed < 1e-4F) return;
  const Vec3 way = slip / speed;
  const float grip = std::min(first_.law.grip, second_ ? second_->law.grip : 1.0F);
  const float ploughing = is_finished_ ? 0.0F : ploughing_ * seconds;
  const float most = grip * impact_.friction * impulse + ploughing;
  const float rubbed = std::min(most, speed / mobility_at(first, second, centre, way));
  if (rubbed > 0.0F)
    net_work_ += exchange_impulse(first, second, centre, way * rubbed) * ploughing / most;
}

float CrushSolver::alignment(const SolverBody& first, const SolverBody& second) const {
  return glm::dot(view_from(first, second).push, grid_[2]);
}

bool CrushSolver::is_spent(const SolverBody& first, const SolverBody& second) const {
  if (still_for_ > (top_speed_ ? squeezed_time : spent_time) ||
      alignment(first, second) < (second_ ? furthest_mutual_turn : furthest_turn))
    return true;
  if (bears_) return false;
  const View view = view_from(first, second);
  const auto closing_at = closing_field(first, second, view.normal);
  return std::ranges::none_of(columns_, [&](const Column& column) {
    const float closing = closing_at(column.springs[0].point);
    if (top_speed_) {
      const float reach = closing > nearing_speed ? widest_squeezed_gap : resting_overlap;
      return column.cover > 0.0F && view.overlap_of(column) + reach > column.lasting();
    }
    return column.cover > 0.0F && closing > spent_speed &&
           view.overlap_of(column) + closing * soon > column.lasting();
  });
}

void CrushSolver::finish() {
  is_finished_ = true;
  for (Column& column : columns_) {
    const std::array depths{column.depth(0), column.depth(1)};
    for (std::size_t side = 0; side < 2; ++side) column.springs[side].lasting = depths[side];
  }
}

float CrushSolver::energy(std::size_t side) const {
  return work_ * (side == 0 ? first_share_ : 1.0F - first_share_);
}

}  // namespace crumple
