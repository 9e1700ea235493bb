#pragma once

#include "feedback/context.h"

namespace crumple {

/// `name`, or else the body's number.
std::string name_in_log(RigidBodyId body, std::string_view name);

/// How the judge explains itself: a line for each hit, and markers that last a while.
class HitLog {
 public:
  struct Side {
    std::string_view name;
    const RigidBodyState& state;
  };

  explicit HitLog(const FeedbackContext& context)
      : context_(context), hits_(context.options.memory) {}

  void add(const JudgedHit& hit, const Side& own, const Side& other);
  void forget_old(double time);
  std::span<const JudgedHit> hits() const { return hits_; }
  void draw(DebugDrawing& drawing, RigidBodyId body) const;

 private:
  const FeedbackContext& context_;
  std::pmr::vector<JudgedHit> hits_;
};

}  // namespace crumple
