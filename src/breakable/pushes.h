#pragma once

#include "base/contact_table.h"
#include "breakable/site_table.h"
#include "crumple/scenery.h"

namespace crumple {

/// Breaks the flimsy units that are pushed on steadily.
///
/// The port reports no solved impulse, so a push is measured. For a step the engine lets the body
/// into the unit, and the body is then held back here: the impulse that this takes is the push.
/// What exceeds the unit's holding force adds up, and at the momentum of a breaking blow the unit
/// breaks. A push with no excess is measured seldom, and the engine solves it in between.
class Pushes {
 public:
  explicit Pushes(Memory memory) : pushes_(memory) {}

  /// Chooses the pushes that this step measures. A resimulated step measures none.
  void before_step(const Scenery::State& scenery, bool is_resimulating);
  /// A body passes into the unit while its push is being measured.
  void list_ignored_pairs(ContactTable& table) const;
  /// Holds back or lets through the bodies that were measured, and finds new pushes in `contacts`.
  void after_step(Scenery::State& scenery, std::span<const Contact> contacts);
  void forget(const Site& site);
  template <typename Use>
  void for_each_site(const Use& use) const {
    for (const Push& push : pushes_) use(push.site);
  }

 private:
  /// One body that touches one unit. Times are in s on the world's clock.
  struct Push {
    const Site* site = nullptr;
    RigidBodyId body;
    double began = 0.0;
    double touched_at = 0.0;
    double due_at = 0.0;          ///< Of the next measuring.
    double measured_until = 0.0;  ///< After this the engine gets a step to find the contact again.
    Vec3 body_point{0.0F};
    WorldPoint point{0.0};  ///< Where `body_point` was as the step began.
    Vec3 way{0.0F};         ///< Unit, into the unit.
    float excess = 0.0F;    ///< N s.
    bool is_fresh = false;  ///< The last step had the contact.
    bool is_measured = false;
  };

  void note_touch(const Scenery::State& scenery, std::span<const Contact> pair);
  static void measure(Scenery::State& scenery, Push& push);

  std::pmr::vector<Push> pushes_;
};

}  // namespace crumple
