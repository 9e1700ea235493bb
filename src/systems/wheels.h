#pragma once

#include "body/dirt_grid.h"
#include "systems/loose_parts.h"
#include "vehicle/wheel_source.h"
#include "vehicle/wheel_tracker.h"

namespace crumple {

struct BodyWheels {
  explicit BodyWheels(Memory memory) : source(memory), tracker(memory) {}

  WheelSource source;
  WheelTracker tracker;
  std::uint32_t reserved = 0;  ///< Wheels for which a step need not allocate.
  float dirt_waited = 0.0F;    ///< s since the body's dirt last caught up.
};

/// Owns the wheels, the surfaces that they roll on, and the dirt that they throw.
class Wheels final : public SystemOf<BodyWheels> {
 public:
  Wheels(const WorldView& world, DamageLog& log, const LooseParts& parts);

  /// Reads each body's wheels, and makes their events.
  void track();
  /// Soils and dries the bodies whose turn it is.
  void update_dirt();
  /// Applies the sprays and the drying that have built up. Another peer's body gets neither.
  void settle_dirt(const WorldBody& body);
  /// The step's events have been published, and the queue is empty.
  void begin_events();

  /// Stops all loops, and builds the index from the settings. It logs what is wrong with the table.
  void index_surfaces();
  const Surface& surface_of(MaterialId material) const { return surfaces_->row_for(material); }
  std::span<const WheelContact> contacts(const WorldBody& body) const {
    return of(body).tracker.wheels();
  }
  Result<void> set_contacts(const WorldBody& body, std::span<const WheelContact> wheels);
  Result<void> set_centres(const WorldBody& body, std::span<const Vec3> centres) {
    return of(body).source.place(centres, body.definition());
  }

  void added(const WorldBody& body) override { reserve(body, body.description().wheels.size()); }
  void removed(const WorldBody& body) override;
  void after_reset(const WorldBody& body, const Reset& reset) override;
  const char* fault_of(const WorldBody& body) const override;

 private:
  WheelContext context();
  /// Takes now the memory that a body with this many wheels would take in a step.
  void reserve(const WorldBody& body, std::size_t wheel_count);
  void soil(DirtGrid& dirt, std::span<const Spray> sprays, float drying);

  DamageLog& log_;
  const LooseParts& parts_;
  Owned<SurfaceIndex> surfaces_;
  /// Published events point into these until the next step.
  std::pmr::vector<Owned<SurfaceIndex>> retired_surfaces_{world_.memory()};
  std::pmr::vector<WheelContact> scratch_{world_.memory()};
  DirtReserve dirt_reserve_{world_.memory()};
  std::size_t reserved_ = 0;  ///< Wheels, of all bodies.
  double dirt_rounds_ = 0.0;  ///< Times that every body has had its turn.
  std::uint64_t loops_started_ = 0;
};

}  // namespace crumple
