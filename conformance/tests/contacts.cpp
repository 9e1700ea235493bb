#include <algorithm>
#include <map>

#include "crumple/conformance.h"

namespace crumple::conformance {
namespace {

bool touches(const std::vector<Contact>& contacts, RigidBodyId first, RigidBodyId second) {
  return std::ranges::any_of(contacts, [&](const Contact& contact) {
    return YieldingPair{first, second}.is_of(contact.a.body, contact.b.body);
  });
}

/// Gives an adapter its contact rules as a world does: as data, and as a look-up in that data.
class WorldRules final : public ContactRules {
 public:
  explicit WorldRules(Physics& physics) : physics_(physics) { physics_.set_rules(this); }
  WorldRules(const WorldRules&) = delete;
  WorldRules& operator=(const WorldRules&) = delete;
  ~WorldRules() {
    for (const auto& [body, rule] : rules_) set({body});
    ignore({});
    physics_.set_rules(nullptr);
  }

  void set(const BodyRule& rule) {
    rules_[rule.body] = rule;
    physics_.update_contacts({.rules = {&rule, 1}});
  }
  void ignore(std::vector<IgnoredPair> pairs) {
    ignored_ = std::move(pairs);
    std::ranges::sort(ignored_);
    physics_.update_contacts({.ignored = ignored_});
  }
  Response respond(const Collider& first, const Collider& second) const override {
    const auto rule_of = [&](RigidBodyId body) {
      return rules_.contains(body) ? rules_.at(body) : BodyRule{body};
    };
    return response_of(first, rule_of(first.body), second, rule_of(second.body), ignored_);
  }

 private:
  Physics& physics_;
  std::map<RigidBodyId, BodyRule> rules_;
  std::vector<IgnoredPair> ignored_;
};

/// Throws one 1 m box at another in mid-air, and returns whether it moved that other box. Each is
/// then put back where it was. `meanwhile` runs between the first `before_step` and its step.
bool collides(Rig& rig, RigidBodyId thrown, RigidBodyId target,
              const std::function<void()>& meanwhile = {}) {
  constexpr float seconds = 1.0F / 120;
  Physics& physics = rig.physics();
  const std::array homes{must(physics.state(thrown)).pose, must(physics.state(target)).pose};
  const auto put = [&](RigidBodyId body, const Pose& pose, float speed) {
    physics.set_pose(body, pose);
    physics.set_velocity(body, {0, 0, speed}, {});
  };
  put(thrown, {{0, 30, 0}}, 4);
  put(target, {{0, 30, 1.1}}, 0);
  for (int step = 0; step < 12; ++step) {
    physics.before_step(seconds);
    if (step == 0 && meanwhile) meanwhile();
    rig.step(seconds);
    physics.after_step();
  }
  const bool has_moved = must(physics.state(target)).linear_velocity.z > 0.5F;
  put(thrown, homes[0], 0);
  put(target, homes[1], 0);
  return has_moved;
}

TEST_P(Port, ContactsCarryTheSpeedFromBeforeTheSolver) {
  const RigidBodyId car = add_watched_car();
  const RigidBodyId wall = add_wall();
  physics.set_pose(car, {{0, 0, 0.745}});
  physics.set_velocity(car, {0, 0, 3}, {});
  const std::vector<Contact> contacts = run_for(tick);
  ASSERT_FALSE(contacts.empty());
  const Contact& contact = contacts.front();
  const bool car_is_a = contact.a.body == car;
  const Contact::Side& own = car_is_a ? contact.a : contact.b;
  const Contact::Side& other = car_is_a ? contact.b : contact.a;
  EXPECT_EQ(other.body, wall);
  EXPECT_NEAR(contact.normal.z, car_is_a ? 1 : -1, 0.01F);
  EXPECT_NEAR(glm::dot(contact.approach, contact.normal), 3.0F, 0.02F);
  EXPECT_NEAR(contact.depth, 0.0F, 0.03F);
  EXPECT_NEAR(contact.friction, 0.5F, 0.2F);
  EXPECT_NEAR(own.velocity.z, 3.0F, 0.02F);
  EXPECT_NEAR(own.local_point.z, 2.25F, 0.01F);
  EXPECT_NEAR(own.local_push.z, -1.0F, 0.01F);
  EXPECT_NEAR(other.point.z, 3.0, 0.01);
  EXPECT_NEAR(other.local_point.z, -1.0F, 0.01F);
  EXPECT_NEAR(other.local_push.z, 1.0F, 0.01F);
}

TEST_P(Port, OnlyWatchedAndMadeBodiesAreReported) {
  const RigidBodyId floor = rig->add_box({9, 1, 9}, {{0, 0.5, 0}}, 0);
  const RigidBodyId crate = rig->add_box(Vec3(1.0F), {{0, 1.6, 0}}, 50);
  const auto drop = [&] {
    physics.set_pose(crate, {{0, 1.6, 0}});
    return touches(run_for(0.3F), crate, floor);
  };
  EXPECT_FALSE(drop());
  must(physics.watch(crate, BodyKind::first_custom));
  EXPECT_EQ(state(crate).kind, BodyKind::first_custom);
  EXPECT_TRUE(drop());
  physics.unwatch(crate);
  EXPECT_FALSE(drop());
  const RigidBodyId piece = make(box_setup(Vec3(1.0F), {3, 1.6, 0}, BodySetup::Motion::dynamic));
  EXPECT_TRUE(touches(run_for(0.3F), piece, floor));
}

TEST_P(Port, ThePairsOfMadeBodiesAreSolidIgnoredOrOneWay) {
  WorldRules rules(physics);
  const RigidBodyId car = add_watched_car();
  BodySetup setup = box_setup(Vec3(1.0F), {0, 30.6, 3.2}, BodySetup::Motion::dynamic);
  setup.kind = BodyKind::debris;
  setup.mass = car_mass;
  setup.inertia *= car_mass / 10;
  setup.may_be_pushed = true;
  const RigidBodyId lump = make(setup);
  // Both fall freely, so that nothing else changes their speeds.
  const auto speeds_after = [&](Response response) {
    const KindMask vehicles = KindMask::of(BodyKind::vehicle);
    rules.set({.body = lump,
               .ignored_kinds = response == Response::ignore ? vehicles : KindMask{},
               .pushed_by = response == Response::first_pushes ? vehicles : KindMask{}});
    setup.may_be_pushed = response == Response::first_pushes;
    physics.set_up(lump, setup);
    physics.set_pose(car, {{0, 30, 0}});
    physics.set_velocity(car, {0, 0, 4}, {});
    run_for(0.4F);
    return std::array{state(car).linear_velocity.z, state(lump).linear_velocity.z};
  };

  const std::array solid = speeds_after(Response::solid);
  EXPECT_NEAR(solid[0], 2.0F, 0.4F);
  EXPECT_NEAR(solid[0] + solid[1], 4.0F, 0.1F);
  const std::array ignored = speeds_after(Response::ignore);
  EXPECT_NEAR(ignored[0], 4.0F, 0.1F);
  EXPECT_NEAR(ignored[1], 0.0F, 1e-3F);
  const std::array pushed = speeds_after(Response::first_pushes);
  EXPECT_NEAR(pushed[0], 4.0F, 0.1F);
  EXPECT_GT(pushed[1], 3.6F);
  EXPECT_NEAR(speeds_after(Response::solid)[0], 2.0F, 0.4F);
}

TEST_P(Port, TwoBodiesPassIfTheRuleOfEitherIgnoresTheOthersKind) {
  WorldRules rules(physics);
  const RigidBodyId one = make(box_setup(Vec3(1.0F), {5, 0.5, 0}, BodySetup::Motion::dynamic));
  const RigidBodyId other = make(box_setup(Vec3(1.0F), {10, 0.5, 0}, BodySetup::Motion::dynamic));
  EXPECT_FALSE(collides(*rig, one, other, [&] { rules.ignore({IgnoredPair::of(one, other)}); }))
      << "an update counts without another before_step";
  rules.ignore({});
  for (const RigidBodyId body : {one, other}) {
    rules.set({.body = body, .ignored_kinds = KindMask::of(BodyKind::prop)});
    EXPECT_FALSE(collides(*rig, one, other));
    rules.set({.body = body, .ignored_kinds = KindMask::of(BodyKind::tree)});
    EXPECT_TRUE(collides(*rig, one, other));
  }
}

TEST_P(Port, ABodyThatIgnoresStaticOnesStillMeetsThoseThatMove) {
  WorldRules rules(physics);
  rig->add_box({4, 1, 4}, {{9, 5, 0}}, 0);
  const RigidBodyId box = make(box_setup(Vec3(1.0F), {9, 6.1, 0}, BodySetup::Motion::dynamic));
  run_for(0.25F);
  EXPECT_NEAR(place(box).y, 6.0, 0.03);
  rules.set({.body = box, .ignores_static = true});
  run_for(0.6F);
  EXPECT_LT(place(box).y, 5.0) << "the contact that it had is dropped";
  EXPECT_TRUE(collides(*rig, box, rig->add_box(Vec3(1.0F), {{-9, 0.5, 0}}, 10)));
}

TEST_P(Port, APartPassesThroughItsCarrierAndSharesItsIgnoredPairs) {
  WorldRules rules(physics);
  const auto add_vehicle = [&](double x) {
    must(physics.watch(watched.emplace_back(rig->add_box(Vec3(1.0F), {{x, 0.5, 0}}, 10)),
                       BodyKind::vehicle));
    return watched.back();
  };
  const auto add_part = [&](double x, RigidBodyId carrier) {
    BodySetup setup = box_setup(Vec3(1.0F), {x, 0.5, 0}, BodySetup::Motion::dynamic);
    setup.kind = BodyKind::part;
    rules.set({.body = make(setup), .carrier = carrier});
    return made.back();
  };
  const RigidBodyId car = add_vehicle(5);
  const RigidBodyId lorry = add_vehicle(10);
  const RigidBodyId door = add_part(15, car);
  const RigidBodyId bonnet = add_part(20, car);
  const RigidBodyId tailgate = add_part(25, lorry);
  EXPECT_FALSE(collides(*rig, door, car));
  EXPECT_FALSE(collides(*rig, door, bonnet));
  EXPECT_TRUE(collides(*rig, door, lorry));
  EXPECT_TRUE(collides(*rig, door, tailgate));

  rules.ignore({IgnoredPair::of(car, lorry)});
  rules.set({bonnet});
  EXPECT_FALSE(collides(*rig, door, lorry)) << "an update without the list keeps it";
  EXPECT_FALSE(collides(*rig, door, tailgate));
  EXPECT_TRUE(collides(*rig, car, lorry)) << "two of the game's bodies stay solid";
  EXPECT_TRUE(collides(*rig, bonnet, car));
  EXPECT_TRUE(collides(*rig, bonnet, lorry));
  rules.ignore({});
  EXPECT_TRUE(collides(*rig, door, lorry));
}

TEST_P(Port, AYieldingPairIsNeitherSolvedNorReported) {
  const RigidBodyId car = add_watched_car();
  const RigidBodyId wall = add_wall();
  const auto ram = [&](std::span<const YieldingPair> pairs) {
    physics.update_contacts({.yielding = pairs});
    physics.update_contacts({.ignored = std::span<const IgnoredPair>()});  // They outlast this.
    physics.set_pose(car, {{0, 0, 0.6}});
    physics.set_velocity(car, {0, 0, 6}, {});
    return touches(run_for(0.1F), car, wall);
  };
  const std::array pairs{YieldingPair{car, wall, {0, 0.6, 3}, {0, 0, -1}}};
  EXPECT_FALSE(ram(pairs));
  EXPECT_NEAR(place(car).z, 1.2, 0.05);
  EXPECT_NEAR(place(car).y, 0.0, 0.03) << "its wheels still carry it";
  EXPECT_TRUE(ram({}));
  EXPECT_LT(place(car).z, 0.8);
}

TEST_P(Port, AStaticBodyOfSeveralPiecesYieldsOnlyWithinThePairsBounds) {
  // A post at Z = 3, and a wall at Z = 3.8.
  const std::vector<CollisionShape> shapes{CollisionShape::box({{-0.2F, 0, 3}, {0.2F, 2, 3.3F}}),
                                           CollisionShape::box({{-4, 0, 3.8F}, {4, 2, 4.8F}})};
  const ShapeId shape = must(physics.create_shape(as_blocks(shapes), Vec3(0.0F)));
  const RigidBodyId level = make({.shape = shape});
  physics.destroy_shape(shape);
  const RigidBodyId car = add_watched_car();
  const auto nose_after = [&](const std::array<YieldingPair::Bound, 5>& bounds) {
    const std::array pairs{YieldingPair{car, level, {0, 0.6, 3}, {0, 0, -1}, bounds}};
    physics.update_contacts({.yielding = pairs});
    physics.set_pose(car, {{0, 0, 0.6}});
    physics.set_velocity(car, {0, 0, 4}, {});
    run_for(0.4F);
    return place(car).z + car_box.max.z;
  };
  EXPECT_GT(nose_after({}), 4.2) << "with no bounds, all that is behind the face yields";
  std::array<YieldingPair::Bound, 5> bounds{};
  bounds.back() = {{0, 0, 1}, 0.7F};
  EXPECT_NEAR(nose_after(bounds), 3.8, 0.15);
}

TEST_P(Port, TheSameStepsGiveTheSameContactsInTheSameOrder) {
  const auto pile = [](Rig& fresh) {
    std::vector<RigidBodyId> crates;
    for (int index = 0; index < 12; ++index) {
      crates.push_back(fresh.add_box(Vec3(1.0F), {{0.7 * index, 0.6 + 1.1 * (index % 3), 0}}, 50));
      must(fresh.physics().watch(crates.back(), BodyKind::vehicle));
    }
    std::vector<WorldPoint> points;
    for (int step = 0; step < 90; ++step) {
      fresh.physics().before_step(tick);
      fresh.step(tick);
      for (const Contact& contact : fresh.physics().after_step()) points.push_back(contact.a.point);
    }
    for (const RigidBodyId crate : crates) fresh.physics().unwatch(crate);
    return points;
  };
  const std::vector<WorldPoint> first = pile(*rig);
  EXPECT_GT(first.size(), 100U);
  EXPECT_TRUE(first == pile(*GetParam()()));
}

}  // namespace
}  // namespace crumple::conformance
