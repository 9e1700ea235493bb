#pragma once
/// A wall or a floor of many flush pieces is one surface. An engine knows only the pieces, and now
/// and then stops a sliding body dead on the hidden end of the next. That body's step is then taken
/// again here, against the surface that is really there, with those of the bodies that it touches.

#include "crashes/crash_view.h"

namespace crumple {

class Seams {
 public:
  Seams(const CrashView& world, StepFrame& frame) : world_(world), frame_(frame) {}

  /// Gives the frame the step's contacts as they would have been with no seam.
  void smooth();

 private:
  /// A body of which the engine has found a contact with a seam, or that was stopped with one.
  struct Caught {
    const WorldBody* vehicle = nullptr;
    bool was_stopped = false;  ///< Otherwise only its contacts are wrong.
    RigidBodyState state{};    ///< In the step that is taken again.
  };
  /// A contact of a caught body, which is its side `a`.
  struct Support {
    Contact contact;
    Caught* own = nullptr;
    Caught* other = nullptr;    ///< Null unless the other body's step is taken again too.
    RigidBodyState standing{};  ///< Of the other body, if `other` is null.
    bool is_seam = false;
  };

  // In seams.cpp.
  /// The contact with `body` as its side `a`.
  static Contact seen_from(RigidBodyId body, const Contact& contact);
  /// Nothing unless the body is a piece of the level that stands still.
  std::optional<RigidBodyState> level_state(RigidBodyId body) const;
  /// The body of the world that is the rigid body, or that the rigid body hangs on as a part.
  const WorldBody* vehicle_with(RigidBodyId body) const;
  /// The surface over a contact, whose side `a` is the body or one of its parts.
  std::optional<RayHit> hidden_by(const WorldBody& vehicle, const Contact& contact) const;
  /// Each gives null for a null vehicle.
  Caught* caught_as(const WorldBody* vehicle);
  Caught* stopped_as(const WorldBody* vehicle);
  void find_caught(std::span<const Contact> pair);
  void catch_towed(std::span<const Contact> contacts);
  void catch_neighbours(std::span<const Contact> contacts);

  // In seam_retake.cpp.
  /// Fills `contacts_` and `supports_`.
  void restate_contacts(std::span<const Contact> contacts);
  void find_supports(Caught& caught, std::span<const Contact> pair);
  void find_pushes(std::span<const Contact> pair);
  void retake_step();

  const CrashView& world_;
  StepFrame& frame_;
  std::pmr::vector<Caught> caught_{world_.memory()};
  std::pmr::vector<Support> supports_{world_.memory()};
  std::pmr::vector<Contact> contacts_{world_.memory()};
};

}  // namespace crumple
