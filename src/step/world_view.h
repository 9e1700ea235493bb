#pragma once

#include "step/event_queue.h"
#include "step/step_frame.h"

namespace crumple {

/// What every system has of its world: the engine, the things that it may only read, and the lists
/// that it may add to. A system is handed any other system that it needs by name.
struct WorldView {
  Memory memory() const { return options.memory; }
  const WorldSettings& settings() const { return options.settings; }
  double time() const { return frame.time(); }
  float seconds() const { return frame.seconds(); }
  /// The body's state as the engine's step began.
  const RigidBodyState& start_of(const WorldBody& body) const { return frame.start(body).state; }
  Party party_of(const WorldBody& body) const {
    return body.party(frame.state_of(body.rigid_body).kind);
  }

  Physics& physics;
  const WorldOptions& options;
  const BodyTable& bodies;
  const StepFrame& frame;
  EventQueue& events;  ///< Those that the next `after_step` publishes.
  WorldCounters& counters;
};

/// A system with the view, and one record for each body. Only the frame comes before the view.
template <typename Record>
class SystemOf : public SystemWithRecords<Record> {
 protected:
  explicit SystemOf(const WorldView& world)
      : SystemWithRecords<Record>(world.memory()), world_(world) {}

  WorldView world_;
};

}  // namespace crumple
