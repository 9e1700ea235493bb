#pragma once
/// A wall or a floor of many flush pieces is one surface. An engine knows only the pieces, and now
/// and then stops a sliding body dead on the hidden end of the next. That body's step is then taken
/// again here, against the surface that is really there.

#include "world/world_state.h"

namespace crumple {

class Seams {
 public:
  explicit Seams(Memory memory) : caught_(memory), supports_(memory), contacts_(memory) {}

  /// Returns the step's contacts as they would have been with no seam. Valid until the next call.
  std::span<const Contact> smooth(World::State& world, std::span<const Contact> contacts);

 private:
  /// A member of which the engine has found a contact with a seam.
  struct Caught {
    Member* member = nullptr;
    bool was_stopped = false;  ///< Otherwise only its contacts are wrong.
  };
  /// A contact of a member, which is its side `a`, with the level.
  struct Support {
    Contact contact;
    bool is_seam = false;
  };

  void find_caught(World::State& world, std::span<const Contact> pair);
  void find_supports(World::State& world, const Member& member, const RigidBodyState& free,
                     std::span<const Contact> pair);
  void retake_step(World::State& world, Member& member, RigidBodyState state);

  std::pmr::vector<Caught> caught_;
  std::pmr::vector<Support> supports_;  ///< Of the member in hand.
  std::pmr::vector<Contact> contacts_;
};

}  // namespace crumple
