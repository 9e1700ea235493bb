// Steps the crashes that are under way.

#include "base/poses.h"
#include "crush/anvil.h"
#include "world/crushes.h"
#include "world/squeezes.h"

namespace crumple {
namespace {

/// m of sliding after which a barrier is measured further.
constexpr float widening_slide = 0.3F;
/// For so many s after a crash, a blow of less than this share of its speed, and of so many m/s,
/// is a fall back into it.
constexpr double aftermath_time = 0.75;
constexpr float falling_back_share = 0.2F;
constexpr float fastest_falling_back = 3.0F;
/// With more crashes than this at once, each is dented only so many s apart, and at its end.
constexpr int crowd = 4;
constexpr float crowded_interval = 0.03F;

void abandon_those_of(Crushes& crushes, RigidBodyId body) {
  for (Crush* crush : crushes.of(body)) crush->is_abandoned = true;
}

/// Ends the crashes whose members have gone, or have lost the dents that they were revising.
void drop_abandoned(World::State& world) {
  Crushes& crushes = *world.crushes;
  for (Crush& crush : crushes.all) {
    for (const FoldedDent& dent : crush.dents) {
      const Member* member = world.find(dent.event.dented.body);
      if (member == nullptr || member->body.epoch() != dent.epoch) crush.is_abandoned = true;
    }
    if (crush.is_abandoned && !crush.bed.is_set()) dent_crush(world, crush, true);
  }
  crushes.remove_if([](const Crush& crush) { return crush.is_abandoned; });
}

void note_folding(World::State& world) {
  world.for_each_member([&](Member& member) {
    if (!member.is_folding) return;
    member.is_folding =
        std::ranges::any_of(world.crushes->of(member.rigid_body), [&](const Crush* crush) {
          const auto is_its = [&](const FoldedDent& dent) {
            return dent.event.dented.body == member.id;
          };
          return !crush->bed.is_set() && std::ranges::any_of(crush->dents, is_its);
        });
    // Hulls that were waiting when it began are built now, even if it has left no dent.
    if (!member.is_folding && member.blocks && member.blocks->urgency() > 0.0F)
      member.followed_revision = std::numeric_limits<std::uint64_t>::max();
  });
}

/// Starts the mover where the engine's step did, and on the course that the step gave it.
bool follow_engine(World::State& world, Mover& mover) {
  const std::optional<RigidBodyState> now = read_motion(world, mover.body);
  const bool is_squeezing = world.crushes->is_squeezing(mover.body);
  if (is_squeezing && mover.kind == Mover::Kind::ghost) world.squeezes->drive(mover);
  if (!now || mover.is_rewound || mover.kind != Mover::Kind::engine) return now.has_value();
  mover.state = *now;
  mover.state.pose = mover.from.pose;
  mover.state.centre_of_mass = mover.from.centre_of_mass;
  if (is_squeezing) {
    mover.state.linear_velocity = mover.from.linear_velocity;
    mover.state.angular_velocity = mover.from.angular_velocity;
    mover.pull = (now->linear_velocity - mover.from.linear_velocity) / world.step;
    mover.twist = (now->angular_velocity - mover.from.angular_velocity) / world.step;
    return true;
  }
  mover.drift =
      Vec3(now->centre_of_mass - mover.from.centre_of_mass) / world.step - now->linear_velocity;
  mover.turning =
      turn_of(now->pose.rotation * glm::conjugate(mover.from.pose.rotation)) / world.step -
      now->angular_velocity;
  return true;
}

/// The metal slides along a barrier as it folds, and comes to pieces that were out of reach.
void follow_barrier(World::State& world, Crush& crush) {
  const RigidBodyState& second = world.crushes->find_mover(crush.bodies[1])->state;
  if (crush.bed.side_count() == 2 || !is_at_a_standstill(second)) return;
  const Pose& pose = world.crushes->find_mover(crush.bodies[0])->state.pose;
  const Vec3 middle = second.pose.to_body(pose.to_world(crush.bed.centre()));
  if (glm::length(across(middle - crush.widened_at, crush.bed.anvil().normal)) < widening_slide)
    return;
  crush.widened_at = middle;
  const float reach = glm::length(crush.bed.side(0).met.grid().bounds.size());
  Anvil anvil = bent_anvil(world.physics, crush.bodies[0], second.pose, crush.bed.anvil(), middle);
  anvil.face = widened_face(world.physics, crush.bodies[0], crush.bodies[1], second.pose, anvil,
                            middle, reach, crush.alike);
  crush.bed.set_anvil(anvil);
}

}  // namespace

void prepare_crushes(World::State& world) {
  Crushes& crushes = *world.crushes;
  std::erase_if(crushes.aftermaths,
                [&](const auto& each) { return each.second.until < world.time; });
  std::span<const YieldingPair> passing;
  if (world.replication) passing = world.replication->passing_pairs();
  if (crushes.riders.empty() && crushes.pairs.empty() && passing.empty() && world.squeezes->empty())
    return;
  for (auto& [mover, its] : crushes.riders) {
    const std::optional<RigidBodyState> now = world.physics.state(mover.body);
    const bool is_moved =
        now && (mover.kind == Mover::Kind::engine || mover.kind == Mover::Kind::pinned) &&
        glm::distance(now->centre_of_mass, mover.state.centre_of_mass) > Crushes::furthest_nudge;
    if (!now || now->is_absent || is_moved || world.step > Crushes::longest_step)
      abandon_those_of(crushes, mover.body);
    mover = {mover.body, mover.kind, now.value_or(mover.from), mover.state};
  }
  drop_abandoned(world);
  note_folding(world);
  crushes.remove_if([&](Crush& crush) { return can_hand_back(world, crush); });
  crushes.drop_idle_movers();

  crushes.pairs.assign(passing.begin(), passing.end());
  world.squeezes->let_go(world, crushes.pairs);
  for (Crush& crush : crushes.all) {
    follow_barrier(world, crush);
    YieldingPair pair = yielding_pair_of(crush.bodies[0], crush.bodies[1], crush.bed,
                                         crushes.find_mover(crush.bodies[1])->state.pose);
    crushes.pairs.push_back(pair);
    for (const RigidBodyId other : crush.alike) {
      pair.other = other;
      crushes.pairs.push_back(pair);
    }
  }
}

std::span<const Contact> with_crush_slides(World::State& world, std::span<const Contact> contacts) {
  const Crushes& crushes = *world.crushes;
  if (crushes.all.empty()) return contacts;
  if (contacts.data() != world.denting.data())
    world.denting.assign(contacts.begin(), contacts.end());
  for (const Crush& crush : crushes.all) {
    if (!crush.bed.bears()) continue;
    const RigidBodyState& first = crushes.find_mover(crush.bodies[0])->state;
    const RigidBodyState& second = crushes.find_mover(crush.bodies[1])->state;
    const WorldPoint point = first.pose.to_world(crush.bed.centre());
    const Vec3 push = second.pose.rotation * crush.bed.anvil().normal;
    const auto side_of = [&](RigidBodyId body, const RigidBodyState& state, Vec3 way) {
      return Contact::Side{body,
                           point,
                           state.pose.to_body(point),
                           state.pose.direction_to_body(way),
                           state.linear_velocity,
                           state.angular_velocity};
    };
    world.denting.push_back({side_of(crush.bodies[0], first, push),
                             side_of(crush.bodies[1], second, -push), -push, 0.0F,
                             across(first.velocity_at(point) - second.velocity_at(point), push),
                             crush.bed.anvil().friction});
  }
  return world.denting;
}

void run_crushes(World::State& world) {
  Crushes& crushes = *world.crushes;
  if (crushes.all.empty() || world.step == 0.0F) return;
  for (auto& [mover, its] : crushes.riders) {
    if (!follow_engine(world, mover)) abandon_those_of(crushes, mover.body);
  }
  drop_abandoned(world);

  push_crushes(world);
  for (const auto& [mover, its] : crushes.riders) {
    if (mover.is_pushed || mover.is_rewound || mover.kind == Mover::Kind::pinned)
      write_motion(world, mover);
  }

  const auto folding =
      std::ranges::count_if(crushes.all, [](const Crush& crush) { return !crush.bed.is_set(); });
  for (Crush& crush : crushes.all) crush.age += world.step;
  for (Crush& crush : crushes.all) {
    if (crush.bed.is_set()) continue;
    crush.is_over = has_finished_folding(world, crush);
  }
  for (Crush& crush : crushes.all) {
    if (crush.bed.is_set()) continue;
    const bool is_over = crush.is_over;
    if (is_over || folding <= crowd || crush.age >= crush.shown_at + crowded_interval) {
      dent_crush(world, crush, is_over);
      crush.shown_at = crush.age;
    } else {
      ++world.counters.folds_deferred;
    }
    if (!is_over) continue;
    crush.bed.set();
    // Only the discarded step threw it so far. Its other crash may yet, and it must then give way.
    if (!crush.bed.has_touched() && !crush.bed.is_squeeze() && crush.bed.side_count() == 1 &&
        crushes.of(crush.bodies[0]).size() > 1) {
      crush.is_abandoned = true;
      continue;
    }
    const bool has_puppet = std::ranges::any_of(crush.bodies, [&](RigidBodyId body) {
      const Member* member = world.find(body);
      return member != nullptr && member->is_remote;
    });
    crushes.aftermaths.emplace(
        Crushes::key_of(crush.bodies[0], crush.bodies[1]),
        Aftermath{crush.bodies[0], crush.bodies[1], crush.bed.side(0).lean,
                  std::min(falling_back_share * crush.closing, fastest_falling_back),
                  world.time + (has_puppet ? 2.0 : 1.0) * aftermath_time, has_puppet});
    crush.age = 0.0F;
  }
  note_folding(world);
}

}  // namespace crumple
