#pragma once

#include "base/body_map.h"
#include "breakable/piece_set.h"
#include "breakable/surroundings.h"

namespace crumple {

/// A fixed set of physics bodies that are used again and again as pieces.
class DebrisPool {
 public:
  explicit DebrisPool(Surroundings& world);
  DebrisPool(const DebrisPool&) = delete;
  DebrisPool& operator=(const DebrisPool&) = delete;
  ~DebrisPool();

  /// Makes the bodies, unless they exist or this is a dedicated server. Until then, throwing pieces
  /// does nothing.
  void warm_up();
  /// Call once the world's settings have changed.
  void retune(const DebrisSettings& before);

  /// Throws the pieces of a unit that was hit at `point` with `velocity`. `set` outlives them.
  void throw_all(const PieceSet& set, const Pose& pose, WorldPoint point, Vec3 velocity,
                 std::uint64_t unit);
  /// A pane's shards, from among `points`. They lie across `facing`, and fly along it.
  void throw_shards(std::span<const WorldPoint> points, int count, Vec3 facing, Vec3 velocity);
  void blast(WorldPoint centre, float radius, float speed);

  void after_step(std::span<const Contact> contacts);
  /// Ends the pieces of a unit that last until it respawns.
  void release(std::uint64_t unit);
  void clear();

  std::span<const DebrisPiece> pieces() const { return shown_; }
  bool has(RigidBodyId body) const { return slots_by_body_.find(body) != nullptr; }
  /// Call once the profile of a `PieceSet` has changed.
  void update_rules();
  /// Returns the first broken invariant.
  Result<void> validate() const;

 private:
  struct Slot {
    RigidBodyId body;
    const PieceSet* set = nullptr;  ///< Null while it is free.
    std::uint64_t id = 0;
    std::size_t piece = 0;
    std::uint64_t unit = 0;  ///< The unit that broke. Its respawn ends its persistent pieces.
    bool is_persistent = false;
    bool is_pushed = false;
    Pose pose{};
    double born = 0.0;
    double still_since = born;
    double hit_at = std::numeric_limits<double>::lowest();
    double on_vehicle_at = std::numeric_limits<double>::lowest();
    std::optional<double> sinking_since{};
    float sink_time = 0.0F;
  };

  BodyRule rule_of(const Slot& slot) const;
  bool is_in_view(WorldPoint point) const;
  /// From -1 to 1.
  float random();
  Vec3 random_vector() { return {random(), random(), random()}; }
  void launch(const PieceSet& set, std::size_t piece, const Pose& pose, Vec3 linear, Vec3 angular,
              std::uint64_t unit);
  void set_up_body(const Slot& slot, Vec3 linear, Vec3 angular);
  void take_contact(const Contact& contact, bool from_a);
  /// Follows a piece through one step. Returns false when its life is over.
  bool advance_piece(Slot& slot, double now);
  DebrisPiece look_of(const Slot& slot, double now) const;
  template <typename Test>
  void end_pieces_if(const Test& has_ended);
  void destroy_bodies();

  Surroundings& world_;
  PieceSet shards_{world_.options.memory};
  bool is_warmed_up_ = false;
  std::pmr::vector<Slot> slots_{world_.options.memory};  ///< In order of body.
  BodyMap<Slot*> slots_by_body_{world_.options.memory};
  std::pmr::vector<Slot*> live_{world_.options.memory};         ///< The oldest first.
  std::pmr::vector<DebrisPiece> shown_{world_.options.memory};  ///< In the order of `live_`.
  std::uint64_t pieces_thrown_ = 0;
  std::uint32_t random_draws_ = 0;
};

}  // namespace crumple
