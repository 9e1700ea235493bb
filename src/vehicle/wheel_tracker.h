#pragma once

#include "vehicle/rolling_loop.h"

namespace crumple {

/// Follows one body's wheels from step to step: their events, their loops, and the dirt that they
/// have thrown.
class WheelTracker {
 public:
  explicit WheelTracker(Memory memory) : wheels_(memory), tracks_(memory), sprays_(memory) {}

  /// So that `step` need not allocate.
  void reserve(std::size_t count);
  bool is_idle() const { return wheels_.empty(); }
  std::span<const WheelContact> wheels() const { return wheels_; }

  void step(std::span<const WheelContact> wheels, const Party& body, const Pose& pose,
            const WheelContext& context);
  /// Stops every loop. Call it before the surface table goes.
  void stop_loops(const Party& body, const WheelContext& context);

  /// All that has been thrown since `clear_sprays`. Empty if that is nothing.
  std::span<const Spray> sprays() const {
    return has_sprayed_ ? sprays_ : std::span<const Spray>();
  }
  void clear_sprays();

 private:
  /// A wheel that has an index.
  struct Track {
    int index = 0;
    bool grounded = false;
    bool is_reported = true;
    MaterialId material{};
    RollingLoop effect{};
    /// Its latest, in body space. Its effect stays there while it is in the air.
    Vec3 contact{0.0F};
  };

  /// `contact` is the wheel's point in body space.
  void follow(WheelContact& wheel, const Surface& surface, Vec3 contact, const Party& body,
              const Pose& pose, const WheelContext& context);
  void spray(const WheelContact& wheel, const Surface& surface, Vec3 contact, Spray& spray,
             const WheelContext& context);
  void sound(const Party& body, const Pose& pose, const WheelContext& context);

  std::pmr::vector<WheelContact> wheels_;
  std::pmr::vector<Track> tracks_;
  std::pmr::vector<Spray> sprays_;  ///< In the order of `wheels_`.
  bool has_sprayed_ = false;
  RollingLoop sound_;
};

}  // namespace crumple
