#pragma once

#include "step/damage_log.h"

namespace crumple {

/// Stands between the world's bodies and its scenery. It tells the scenery who may hit it, and
/// dents and slows the bodies by what they break.
class SceneryHits {
 public:
  SceneryHits(const WorldView& world, StepFrame& frame, DamageLog& log, Scenery::State& scenery)
      : world_(world), frame_(frame), log_(log), scenery_(scenery) {}

  void before_step();
  /// Breaks scenery, and leaves the frame only the contacts that can still dent.
  void decide();
  void inflict(const WorldBody& body, const RecoilDent& dent);

 private:
  void slow_by_breaks(const Hitter& hitter);

  WorldView world_;
  StepFrame& frame_;
  DamageLog& log_;
  Scenery::State& scenery_;
  std::pmr::vector<Contact> kept_{world_.memory()};
};

}  // namespace crumple
