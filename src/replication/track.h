#pragma once

#include "crumple/body_definition.h"
#include "net/records.h"

namespace crumple {

/// How a body that this world simulates has truly moved in the last few seconds. Times are s on
/// this world's own network clock.
class Track {
 public:
  /// Something that may never have happened has disturbed the body.
  struct Blow {
    double time = 0.0;
    Trajectory before;
  };

  explicit Track(Memory memory) : samples_(memory), touches_(memory) {}

  /// After each step. False if the body stands still.
  bool record(double time, const Trajectory& course);
  /// The body has been teleported.
  void jump(double time, const Trajectory& course);
  /// The body is touching a copy of `other`, which may be in the wrong place. From the first such
  /// touch on, its own motion is no evidence of whether the two would have met.
  void touch(std::uint64_t other, double time, const Trajectory& before);

  /// Nothing if the body was not simulated here then.
  std::optional<Trajectory> at(double time) const;
  /// `course`, with the acceleration that led up to `time`.
  Trajectory with_acceleration(Trajectory course, double time) const;
  bool has_jumped(double after, double until) const;
  /// The share of the encounter's closing speed with which this body, `encounter.other`, meets the
  /// reporter's if neither is disturbed by a copy. Nothing if they do not meet. `time` is the
  /// encounter's. What the track does not cover, it does not contradict. From `ignored` on, the
  /// body goes as it would have without that.
  std::optional<float> true_share(const wire::CollisionClaim& encounter, double time,
                                  const BodyDefinition& own, const BodyDefinition& reporters,
                                  std::optional<Blow> ignored = {}) const;

 private:
  struct Sample {
    double time = 0.0;
    Trajectory course;
    bool follows = false;  ///< The body drove here from the sample before.
    bool is_jump = false;
  };
  struct Touch {
    std::uint64_t other = 0;
    double began = 0.0;
    double latest = 0.0;
    Trajectory before;
  };

  void add(const Sample& sample);
  /// Whether the copy moved as this body did, only earlier or later, as an interpolated one does.
  bool was_only_out_of_step(const Trajectory& seen, double time) const;

  std::pmr::vector<Sample> samples_;
  std::pmr::vector<Touch> touches_;
  double recorded_at_ = 0.0;
};

}  // namespace crumple
