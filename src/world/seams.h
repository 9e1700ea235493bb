#pragma once
/// A wall or a floor of many flush pieces is one surface. An engine knows only the pieces, and now
/// and then stops a sliding body dead on the hidden end of the next. That body's step is then taken
/// again here, against the surface that is really there, with those of the bodies that it touches.

#include "world/world_state.h"

namespace crumple {

class Seams {
 public:
  explicit Seams(Memory memory) : caught_(memory), supports_(memory), contacts_(memory) {}

  /// Returns the step's contacts as they would have been with no seam. Valid until the next call.
  std::span<const Contact> smooth(World::State& world, std::span<const Contact> contacts);

 private:
  /// A member of which the engine has found a contact with a seam, or that was stopped with one.
  struct Caught {
    Member* member = nullptr;
    bool was_stopped = false;  ///< Otherwise only its contacts are wrong.
    RigidBodyState state{};    ///< In the step that is taken again.
  };
  /// A contact of a caught member, which is its side `a`.
  struct Support {
    Contact contact;
    Caught* own = nullptr;
    Caught* other = nullptr;    ///< Null unless its step is taken again too.
    RigidBodyState standing{};  ///< Of the other, if not.
    bool is_seam = false;
  };

  // In seams.cpp.
  /// The contact with `body` as its side `a`.
  static Contact seen_from(RigidBodyId body, const Contact& contact);
  /// Nothing unless the body is a piece of the level that stands still.
  static std::optional<RigidBodyState> level_state(World::State& world, RigidBodyId body);
  /// The member that is the body, or that the body hangs on.
  static Member* vehicle_with(World::State& world, RigidBodyId body);
  /// The surface over a contact, whose side `a` is the member or one of its parts.
  static std::optional<RayHit> hidden_by(const World::State& world, const Member& member,
                                         const Contact& contact);
  Caught* caught_as(RigidBodyId body);
  Caught* stopped_as(RigidBodyId body);
  void find_caught(World::State& world, std::span<const Contact> pair);
  void catch_towed(World::State& world, std::span<const Contact> contacts);
  void catch_neighbours(World::State& world, std::span<const Contact> contacts);

  // In seam_retake.cpp.
  /// Fills `contacts_` and `supports_`.
  void restate_contacts(World::State& world, std::span<const Contact> contacts);
  void find_supports(World::State& world, Caught& caught, std::span<const Contact> pair);
  void find_pushes(World::State& world, std::span<const Contact> pair);
  void retake_step(World::State& world);

  std::pmr::vector<Caught> caught_;
  std::pmr::vector<Support> supports_;
  std::pmr::vector<Contact> contacts_;
};

}  // namespace crumple
