// Steps the crashes that are under way, and hands their bodies back to the engine.

#include "base/poses.h"
#include "world/crushes.h"

namespace crumple {
namespace {

/// s that metal may fold, and that a pair may then wait for its collision.
constexpr float longest_fold = 0.6F;
constexpr float longest_wait = 0.5F;
/// The cosine of the turn beyond which a bed no longer stands between its bodies.
constexpr float least_alignment = 0.6F;
/// m. A body that the game moves further between two steps has left its crash.
constexpr float furthest_nudge = 0.25F;
/// For so many s after a crash, a blow of less than this share of its speed, and of so many m/s,
/// is a fall back into it.
constexpr double aftermath_time = 0.75;
constexpr float falling_back_share = 0.2F;
constexpr float fastest_falling_back = 3.0F;
/// Radians a second of one body against the other, and the m by which their hulls may then be out.
constexpr float fast_swing = 1.5F;
constexpr float rough_hull = 0.3F;
/// m/s². Gravity, tyres and engines change a speed more gently than this.
constexpr float hardest_pull = 15.0F;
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

/// Whether the engine can keep the pair apart again.
bool can_hand_back(World::State& world, Crush& crush) {
  if (!crush.bed.is_set()) return false;
  const Mover& first = *world.crushes->find_mover(crush.bodies[0]);
  const Mover& second = *world.crushes->find_mover(crush.bodies[1]);
  // Bodies that swing together need the engine at once, and take the first rough hulls.
  const bool is_swinging =
      crush.bed.side_count() == 2 &&
      glm::distance(first.state.angular_velocity, second.state.angular_velocity) > fast_swing;
  bool is_ready = true;
  for (const FoldedDent& dent : crush.dents) {
    const Member& member = *world.find(dent.event.dented.body);
    if (member.is_folding) crush.age = 0.0F;
    is_ready = is_ready && !member.is_folding &&
               member.followed_revision == member.shape_revision() &&
               !(member.blocks && member.blocks->urgency() > (is_swinging ? rough_hull : 0.0F));
  }
  // The game may take a while to move a ghost's body as the crash would have.
  const bool has_ghost = first.kind == Mover::Kind::ghost || second.kind == Mover::Kind::ghost;
  return (is_ready && !(has_ghost && world.physics.overlap(first.body, second.body))) ||
         crush.age > longest_wait || crush.bed.alignment(first, second) < least_alignment;
}

/// Starts the mover where the engine's step did, and on the course that the step gave it.
bool follow_engine(World::State& world, Mover& mover) {
  const std::optional<RigidBodyState> now = read_motion(world, mover.body);
  if (!now || mover.is_rewound || mover.kind != Mover::Kind::engine) return now.has_value();
  mover.state = *now;
  mover.state.pose = mover.from.pose;
  mover.state.centre_of_mass = mover.from.centre_of_mass;
  mover.drift =
      Vec3(now->centre_of_mass - mover.from.centre_of_mass) / world.step - now->linear_velocity;
  mover.turning =
      turn_of(now->pose.rotation * glm::conjugate(mover.from.pose.rotation)) / world.step -
      now->angular_velocity;
  return true;
}

void push_crush(World::State& world, Crush& crush, double time, float seconds) {
  const bool had_touched = crush.bed.has_touched();
  const Bed::Push push = crush.bed.push(world.physics, *crush.movers[0], *crush.movers[1], seconds);
  if (crush.bed.is_set() || !crush.bed.has_touched()) return;
  for (std::size_t side = 0; side < crush.dents.size(); ++side) {
    DentEvent& event = crush.dents[side].event;
    if (!had_touched) event.time = time;
    world.coming.crush_samples.push_back({event.dented.body, event.other.rigid_body, event.time,
                                          time + seconds, seconds,
                                          push.impulse / (crush.bed.side(side).mass * seconds),
                                          crush.bed.depth(side), push.closing});
  }
}

/// All move in the sub-steps that the stiffest needs, and each pushes as seldom as it may.
void push_crushes(World::State& world) {
  Crushes& crushes = *world.crushes;
  float shortest = world.step;
  for (Crush& crush : crushes.all) {
    crush.movers = {crushes.find_mover(crush.bodies[0]), crushes.find_mover(crush.bodies[1])};
    crush.longest_step = crush.bed.longest_step(*crush.movers[0], *crush.movers[1]);
    shortest = std::min(shortest, crush.longest_step);
  }
  const int count = static_cast<int>(std::min(std::ceil(world.step / shortest), 4096.0F));
  const float seconds = world.step / static_cast<float>(count);
  for (int done = 0; done < count; ++done) {
    const double time = world.time + done * static_cast<double>(seconds);
    for (Crush& crush : crushes.all) {
      const int stride = static_cast<int>(std::clamp(crush.longest_step / seconds, 1.0F, 4096.0F));
      if (done % stride == 0)
        push_crush(world, crush, time,
                   seconds * static_cast<float>(std::min(stride, count - done)));
    }
    for (Crushes::Rider& rider : crushes.riders) rider.mover.advance(seconds);
  }
}

}  // namespace

void prepare_crushes(World::State& world) {
  Crushes& crushes = *world.crushes;
  const float last_step = std::max(std::exchange(crushes.last_step, world.step), 1e-6F);
  world.for_each_member([&](Member& member) {
    const Vec3 earlier = member.stepped_from.linear_velocity;
    const std::optional<RigidBodyState> now = world.physics.state(member.rigid_body);
    member.stepped_from = now ? *now : RigidBodyState{};
    const Vec3 gain = (member.stepped_from.linear_velocity - earlier) / last_step;
    if (glm::length(gain) < hardest_pull && crushes.find_mover(member.rigid_body) == nullptr)
      member.acceleration = gain;
  });
  std::erase_if(crushes.aftermaths,
                [&](const auto& each) { return each.second.until < world.time; });
  if (crushes.riders.empty() && crushes.pairs.empty()) return;
  for (auto& [mover, its] : crushes.riders) {
    const std::optional<RigidBodyState> now = world.physics.state(mover.body);
    const bool is_moved =
        now && mover.kind == Mover::Kind::engine &&
        glm::distance(now->centre_of_mass, mover.state.centre_of_mass) > furthest_nudge;
    if (!now || is_moved || world.step > Crushes::longest_step)
      abandon_those_of(crushes, mover.body);
    mover = {mover.body, mover.kind, now.value_or(mover.from), mover.state};
  }
  drop_abandoned(world);
  note_folding(world);
  crushes.remove_if([&](Crush& crush) { return can_hand_back(world, crush); });
  crushes.drop_idle_movers();

  crushes.pairs.clear();
  for (const Crush& crush : crushes.all) {
    const Pose& pose = crushes.find_mover(crush.bodies[1])->state.pose;
    YieldingPair pair{crush.bodies[0], crush.bodies[1], pose.to_world(crush.bed.anvil().point),
                      pose.rotation * crush.bed.anvil().normal};
    crushes.pairs.push_back(pair);
    for (const RigidBodyId other : crush.alike) {
      pair.other = other;
      crushes.pairs.push_back(pair);
    }
  }
  world.physics.set_yielding(crushes.pairs);
}

std::span<const Contact> with_crush_slides(World::State& world, std::span<const Contact> contacts) {
  Crushes& crushes = *world.crushes;
  if (crushes.all.empty()) return contacts;
  crushes.contacts.assign(contacts.begin(), contacts.end());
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
    crushes.contacts.push_back({side_of(crush.bodies[0], first, push),
                                side_of(crush.bodies[1], second, -push), -push, 0.0F,
                                across(first.velocity_at(point) - second.velocity_at(point), push),
                                crush.bed.anvil().friction});
  }
  return crushes.contacts;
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
    if (mover.is_pushed || mover.is_rewound) write_motion(world, mover);
  }

  const auto folding =
      std::ranges::count_if(crushes.all, [](const Crush& crush) { return !crush.bed.is_set(); });
  for (Crush& crush : crushes.all) {
    crush.age += world.step;
    if (crush.bed.is_set()) continue;
    const bool is_over =
        crush.age > longest_fold || crush.bed.is_spent(*crushes.find_mover(crush.bodies[0]),
                                                       *crushes.find_mover(crush.bodies[1]));
    if (is_over || folding <= crowd || crush.age >= crush.shown_at + crowded_interval) {
      dent_crush(world, crush, is_over);
      crush.shown_at = crush.age;
    } else {
      ++world.counters.folds_deferred;
    }
    if (!is_over) continue;
    crush.bed.set();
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
