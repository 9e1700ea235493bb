#pragma once

#include "step/world_view.h"

namespace crumple {

/// Keeps each sensor's last reading, and makes an event when one crosses a threshold. A body has no
/// readings until its first dent.
class Sensors final : public SystemOf<std::pmr::vector<float>> {
 public:
  explicit Sensors(const WorldView& world) : SystemOf(world) {}

  void read(const WorldBody& body, bool is_quiet = false);

  void after_reset(const WorldBody& body, const Reset& reset) override;
  const char* fault_of(const WorldBody& body) const override;
};

}  // namespace crumple
