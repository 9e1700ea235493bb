#pragma once

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>
#include <BulletDynamics/Dynamics/btDynamicsWorld.h>

#include <deque>

#include "object_table.h"

namespace crumple::bullet {

/// Keeps the contacts of yielding pairs from the solver. Bullet's own hooks for that are global or
/// the game's, but it asks each constraint for its rows between finding contacts and solving them.
/// So for the length of a step, each pair has a constraint with no rows that removes them then.
class YieldingPairs {
 public:
  YieldingPairs(btDynamicsWorld& world, const ObjectTable& objects)
      : world_(world), objects_(objects) {}
  YieldingPairs(const YieldingPairs&) = delete;
  YieldingPairs& operator=(const YieldingPairs&) = delete;
  ~YieldingPairs() { finish(); }

  void set(std::span<const YieldingPair> pairs) { pairs_.assign(pairs.begin(), pairs.end()); }
  /// `start` adds the constraints before the step, and `finish` removes them after it.
  void start();
  void finish();
  bool lets_wheels_through(const btCollisionObject& ground, const btCollisionObject& chassis) const;

 private:
  struct ContactRemover final : btTypedConstraint {
    ContactRemover(btRigidBody& moving_body, btDispatcher& manifolds, const YieldingPair& yielding,
                   const btCollisionObject& first, const btCollisionObject& second);

    void getInfo1(btConstraintInfo1* info) override;
    void getInfo2(btConstraintInfo2* /*info*/) override {}
    void setParam(int /*number*/, btScalar /*value*/, int /*axis*/) override {}
    btScalar getParam(int /*number*/, int /*axis*/) const override { return 0; }
    bool is_of(const btCollisionObject* first, const btCollisionObject* second) const {
      return (&body == first && &other == second) || (&body == second && &other == first);
    }

    btDispatcher& dispatcher;
    YieldingPair pair;
    const btCollisionObject& body;
    const btCollisionObject& other;
  };

  btDynamicsWorld& world_;
  const ObjectTable& objects_;
  std::vector<YieldingPair> pairs_;
  std::deque<ContactRemover> removers_;
};

}  // namespace crumple::bullet
