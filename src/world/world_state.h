#pragma once

#include "crashes/crash_system.h"
#include "step/network_view.h"
#include "systems/dent_judge.h"
#include "systems/fitting_judge.h"
#include "systems/impacts.h"
#include "systems/scenery_hits.h"
#include "systems/scrapes.h"
#include "systems/sensors.h"
#include "systems/wheels.h"

namespace crumple {

/// Puts a world's systems together. Each may use only those declared before it, and none knows of
/// this struct. docs/architecture.md says what each owns.
struct World::State final : WorldRequests {
  State(Physics& engine, WorldOptions given, Atlas empty_atlas);
  ~State();

  /// Exchanges a body's whole damage by `change`, and tells each system before and after.
  void reset(const WorldBody& body, Reset::Cause cause, const BodyDefinition& definition,
             const std::function<void(Body&)>& change);

  void restore(const WorldBody& body, const BodyRecord& record) override;
  Result<void> redefine(const WorldBody& body, BodyDefinition definition) override;
  void show_fittings(const WorldBody& body, bool is_quiet) override {
    fittings.show(body, is_quiet);
  }
  void repack_parts(const WorldBody& body) override;
  void inflict(const WorldBody& body, const Harm& harm) override;
  std::span<const PartRest> rests(const WorldBody& body) const override {
    return parts.rests(body);
  }
  void set_rest(const WorldBody& body, const PartRest& rest) override {
    parts.set_rest(body, rest);
  }
  void prune_rests(const WorldBody& body, const Body& now) override {
    parts.prune_rests(body, now);
  }
  void end_crashes(const WorldBody& body) override { crashes.end_crashes(body); }
  void call_off(RigidBodyId first, RigidBodyId second, double since) override;
  void hear_lean(const WorldBody& trapped, const WorldBody& presser,
                 std::optional<float> force) override {
    crashes.squeezes().hear(trapped, presser, force);
  }

  WorldOptions options;
  EventQueue pending{options.memory};
  EventQueue published{options.memory};
  WorldCounters counters;
  WorldTimes times;
  WorldTimes times_so_far;  ///< Those of `before_step`.
  Profiler profiler;

  BodyTable bodies{options};
  StepFrame frame;
  const WorldView view{frame.physics(), options, bodies, frame, pending, counters};
  ContactTable contact_table{view.physics, options.memory};
  Surroundings surroundings{view.physics,
                            options,
                            frame.time(),
                            frame.seconds(),
                            counters,
                            pending.scenery,
                            pending.scenery_commands,
                            pending.debris,
                            contact_table,
                            bodies.is_guest()};
  Scenery::State scenery{surroundings};
  DamageLog log{view, bodies, scenery};
  SceneryHits scenery_hits{view, frame, log, scenery};
  DentJudge dents{view, frame, log};
  Scrapes scrapes{view, log};
  Collision collision{view, log};
  Sensors sensors{view};
  CrashSystem crashes{view, frame, log, collision, scenery};
  AtlasSlots atlas;
  LooseParts parts{view, bodies, log, collision, atlas, contact_table};
  FittingJudge fittings{view, log, parts, scenery.debris};
  Wheels wheels{view, log, parts};
  Impacts impacts{view, parts};
  const std::array<System*, 12> systems{&frame,   &log,   &dents, &scrapes,  &collision, &sensors,
                                        &crashes, &atlas, &parts, &fittings, &wheels,    &impacts};

  Scenery scenery_handle = Inside::face_of<Scenery>(scenery);
  std::shared_ptr<Network::State> network;  ///< Null until the game asks for it.
  std::optional<Network> network_handle;
};

}  // namespace crumple
