#include "replication/track.h"

#include <algorithm>
#include <numbers>

#include "base/poses.h"
#include "body/definition_data.h"
#include "body/inside.h"

namespace crumple {
namespace {

/// s between samples at least, and how many are kept at least.
constexpr double sample_interval = 0.024;
constexpr std::size_t kept_samples = 128;
/// s beyond a sample for which it says where the body is.
constexpr double longest_gap = 0.8;
/// m/s². A harder change of velocity is a blow, which does not go on.
constexpr float hardest_driving = 15.0F;
/// s before a reported touch, and after it, in which the true bodies may meet. A copy that is a
/// metre out moves a true collision by about this much.
constexpr double earliest_meeting = 0.15;
constexpr double latest_meeting = 0.3;
constexpr double meeting_step = 0.005;
/// s within which touches of one pair are one collision.
constexpr double same_collision = 0.4;
/// m between two bodies that count as touching.
constexpr float meeting_gap = 0.03F;
/// s by which a copy may be out of step. Less than the least is the error of a copy that is meant
/// to be up to date.
constexpr double least_lag = 0.06;
constexpr double most_lag = 0.6;
/// A blow stands as it was seen if the true one has this share of its speed, give or take some m/s.
constexpr float least_true_share = 0.8F;
constexpr float closing_error = 0.2F;

/// m/s at which `other` pushes `own` along `push`, half-way between them.
float closing_of(const Trajectory& own, const Trajectory& other, Vec3 push) {
  const Vec3 lever = 0.5F * Vec3(other.pose.position - own.pose.position);
  return glm::dot(other.velocity - own.velocity - glm::cross(other.spin + own.spin, lever), push);
}

struct Extent {
  float low = std::numeric_limits<float>::max();
  float high = std::numeric_limits<float>::lowest();
};

/// Of the undented body, along a unit direction in its own space.
Extent extent_along(const BodyDefinition& definition, Vec3 direction) {
  const std::vector<CollisionShape>& shapes = definition.description().collision;
  if (shapes.empty()) {
    const Box box = Inside::data(definition).grid.skin_bounds;
    const float half = 0.5F * glm::dot(glm::abs(direction), box.size());
    return {glm::dot(box.centre(), direction) - half, glm::dot(box.centre(), direction) + half};
  }
  Extent extent;
  for (const CollisionShape& shape : shapes) {
    for (const Vec3 point : shape.points) {
      extent.low = std::min(extent.low, glm::dot(point, direction) - shape.radius);
      extent.high = std::max(extent.high, glm::dot(point, direction) + shape.radius);
    }
  }
  return extent;
}

/// Looks for a gap between the hulls of two bodies, along the up axis of each and all round it.
class GapFinder {
 public:
  GapFinder(const BodyDefinition& first, const BodyDefinition& second, std::optional<Vec3> part)
      : first_(first), second_(second), part_(part) {}

  bool finds_gap(const Pose& first, const Pose& second) {
    for (int tried = 0; tried < 2 * (round + 1); ++tried, way_ = (way_ + 1) % (2 * (round + 1))) {
      const int turn = way_ / 2;
      const float angle = std::numbers::pi_v<float> * static_cast<float>(turn) / round;
      const Vec3 way = (way_ % 2 == 0 ? first : second).rotation *
                       (turn == round ? upwards : Vec3(std::cos(angle), 0, std::sin(angle)));
      const Extent one = extent_along(first_, first.direction_to_body(way));
      Extent other = extent_along(second_, second.direction_to_body(way));
      if (part_) {
        const float along = glm::dot(second.rotation * *part_, way);
        other = {std::min(other.low, along), std::max(other.high, along)};
      }
      const float apart = glm::dot(Vec3(second.position - first.position), way);
      if (std::max(other.low + apart - one.high, one.low - other.high - apart) > meeting_gap)
        return true;
    }
    return false;
  }

 private:
  static constexpr int round = 36;  ///< Directions in half a turn.

  const BodyDefinition& first_;
  const BodyDefinition& second_;
  std::optional<Vec3> part_;  ///< A further point of the second.
  int way_ = 0;               ///< The last direction with a gap is tried first.
};

bool is_at_rest(const Trajectory& course) {
  return glm::length(course.velocity) + glm::length(course.spin) < 0.2F;
}

}  // namespace

void Track::add(const Sample& sample) {
  if (samples_.size() == 2 * kept_samples)
    samples_.erase(samples_.begin(), samples_.begin() + kept_samples);
  samples_.push_back(sample);
  // A game may send less time than it steps.
  if (samples_.size() > 1)
    samples_.back().time = std::max(sample.time, samples_[samples_.size() - 2].time);
}

bool Track::record(double time, const Trajectory& course) {
  const bool follows = time < std::exchange(recorded_at_, time) + longest_gap && !samples_.empty();
  const auto is_where_it_is = [&](const Sample& sample) {
    return is_at_rest(sample.course) &&
           glm::distance(sample.course.pose.position, course.pose.position) < 0.01;
  };
  const bool is_parked = follows && is_at_rest(course) && samples_.back().follows &&
                         samples_.size() > 1 &&
                         std::ranges::all_of(std::span(samples_).last(2), is_where_it_is);
  if (is_parked) {
    samples_.back().time = std::max(samples_.back().time, time);
  } else if (!follows || time >= samples_.back().time + sample_interval) {
    if (!is_at_rest(course)) samples_.reserve(2 * kept_samples);
    add({time, with_acceleration(course, time), follows});
  }
  return !is_at_rest(course);
}

void Track::jump(double time, const Trajectory& course) {
  recorded_at_ = time;
  add({time, course, false, true});
}

void Track::touch(std::uint64_t other, double time, const Trajectory& before) {
  std::erase_if(touches_, [&](const Touch& each) { return each.latest < samples_.front().time; });
  const auto known = std::ranges::find_if(touches_, [&](const Touch& each) {
    return each.other == other && time < each.latest + same_collision;
  });
  if (known != touches_.end()) {
    known->latest = std::max(known->latest, time);
  } else if (!samples_.empty()) {
    if (touches_.size() == kept_samples) touches_.erase(touches_.begin());
    touches_.push_back({other, time, time, before});
  }
}

std::optional<Trajectory> Track::at(double time) const {
  const auto next = std::ranges::upper_bound(samples_, time, {}, &Sample::time);
  if (next == samples_.begin()) return std::nullopt;
  const Sample& last = *(next - 1);
  if (next == samples_.end() || !next->follows) {
    if (time > last.time + longest_gap) return std::nullopt;
    return last.course.after(static_cast<float>(time - last.time));
  }
  const double share = (time - last.time) / (next->time - last.time);
  Trajectory course = (share < 0.5 ? last : *next).course;
  course.pose.position = glm::mix(last.course.pose.position, next->course.pose.position, share);
  return course;
}

bool Track::has_jumped(double after, double until) const {
  const auto first = std::ranges::upper_bound(samples_, after, {}, &Sample::time);
  const auto last = std::ranges::upper_bound(first, samples_.end(), until, {}, &Sample::time);
  return std::any_of(first, last, [](const Sample& each) { return each.is_jump; });
}

Trajectory Track::with_acceleration(Trajectory course, double time) const {
  // Over a few steps, since springs and tyres shake a single one.
  constexpr double span = 0.08;
  const std::optional<Trajectory> earlier = at(time - span);
  if (!earlier || has_jumped(time - span, time)) return course;
  const Vec3 rate = (course.velocity - earlier->velocity) / static_cast<float>(span);
  if (glm::length(rate) < hardest_driving) course.acceleration = rate;
  return course;
}

bool Track::was_only_out_of_step(const Trajectory& seen, double time) const {
  const float speed = glm::length(seen.velocity);
  // A copy that has not heard of a start or a stop also looks like the body of a moment ago.
  const Vec3 velocity = at(time).value_or(Trajectory{}).velocity;
  if (speed < 1.0F || glm::distance(velocity, seen.velocity) > 0.1F * speed) return false;
  const int steps = static_cast<int>(most_lag / meeting_step);
  for (int step = -steps; step <= steps; ++step) {
    const double then = time + step * meeting_step;
    if (std::abs(then - time) < least_lag || then > recorded_at_) continue;
    const std::optional<Trajectory> course = at(then);
    if (course && glm::distance(course->velocity, seen.velocity) < 0.5F &&
        glm::distance(course->pose.position, seen.pose.position) <
            0.1 + 0.5 * meeting_step * speed &&
        !has_jumped(std::min(then, time), std::max(then, time)))
      return true;
  }
  return false;
}

std::optional<float> Track::true_share(const wire::CollisionClaim& encounter, double time,
                                       const BodyDefinition& own, const BodyDefinition& reporters,
                                       std::optional<Blow> ignored) const {
  if (!at(time) || (!ignored && was_only_out_of_step(encounter.seen, time))) return 1.0F;
  const bool is_knock_ignored = ignored.has_value();
  const auto touch = std::ranges::find_if(touches_, [&](const Touch& each) {
    return each.other == encounter.own && std::abs(each.began - time) < same_collision;
  });
  // If both owners have seen a collision, both look at the same stretch of time.
  const double began = touch != touches_.end() ? touch->began : time;
  const double first = std::min(time, began) - earliest_meeting;
  const double span = std::max(time, began) + latest_meeting - first;
  if (touch != touches_.end() && (!ignored || began < ignored->time))
    ignored = {began, touch->before};
  GapFinder finder(own, reporters, encounter.part);
  std::optional<float> closing;
  for (int step = 0; step <= static_cast<int>(span / meeting_step); ++step) {
    const double then = first + step * meeting_step;
    const bool is_disturbed = ignored && then > ignored->time && !has_jumped(ignored->time, then);
    const std::optional<Trajectory> course =
        is_disturbed ? ignored->before.after(static_cast<float>(then - ignored->time)) : at(then);
    const Trajectory theirs = encounter.course.after(static_cast<float>(then - time));
    const bool have_met = closing || (encounter.is_in_touch && !is_knock_ignored);
    if (!course || (!have_met && finder.finds_gap(course->pose, theirs.pose))) continue;
    // They may have been touching before the blow.
    closing = std::max(closing.value_or(0.0F), closing_of(theirs, *course, encounter.push));
    if (then > std::max(time, began)) break;
  }
  if (!closing) return std::nullopt;
  const float seen = closing_of(encounter.course, encounter.seen, encounter.push);
  return *closing + closing_error < least_true_share * seen ? *closing / seen : 1.0F;
}

}  // namespace crumple
