// The sub-steps in which crashes move their bodies through one step. Crashes that share a moving
// body are an island, and each island is taken through the whole step by itself.

#include "crush/anvil.h"
#include "world/crushes.h"
#include "world/pinch.h"

namespace crumple {
namespace {

/// m/s by which a trapped body may still be pushed to and fro, and the most rounds to get there.
constexpr float held_speed = 0.02F;
constexpr float most_rounds = 200.0F;

/// A body that folds on two sides has only one thickness to lose.
void share_thickness(const Crushes& crushes, Crush& crush) {
  for (std::size_t side = 0; side < crush.bed.side_count(); ++side) {
    for (const Crush* other : crushes.of(crush.bodies[side])) {
      const std::size_t its = other->bodies[0] == crush.bodies[side] ? 0 : 1;
      if (its < other->bed.side_count() && !other->bed.is_set() &&
          glm::dot(crush.bed.side(side).axes[2], other->bed.side(its).axes[2]) < opposed)
        crush.bed.oppose(side, other->bed.depth(its));
    }
  }
}

void push_crush(World::State& world, Crush& crush, double time, float seconds) {
  if (!crush.bed.is_set()) share_thickness(*world.crushes, crush);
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

/// The most that one of a crash's bodies outweighs the other, where a second crash holds that one.
float trapped_mass_ratio(const Crushes& crushes) {
  float ratio = 1.0F;
  for (const Crush* crush : crushes.island) {
    for (std::size_t light = 0; light < 2; ++light) {
      const float heavy = crush->movers[1 - light]->state.inverse_mass;
      if (heavy > 0.0F && crushes.of(crush->bodies[light]).size() > 1)
        ratio = std::max(ratio, crush->movers[light]->state.inverse_mass / heavy);
    }
  }
  return ratio;
}

/// A light body passes a wall's push on to a heavy one only a little at a time.
void hold_crushes(Crushes& crushes, int rounds, float seconds) {
  bool is_moving = true;
  for (int round = 0; round < rounds && is_moving; ++round) {
    is_moving = false;
    for (Crush* crush : crushes.island) {
      const auto [first, second] = crush->movers;
      const float inverse_mass = std::max(first->state.inverse_mass, second->state.inverse_mass);
      is_moving =
          crush->bed.hold(*first, *second, seconds) * inverse_mass > held_speed || is_moving;
    }
  }
}

/// What stands still passes nothing on, so it joins no crashes together.
void join_island(Crushes& crushes, Crush& crush) {
  if (std::exchange(crush.is_in_island, true)) return;
  crushes.island.push_back(&crush);
  for (Mover* mover : crush.movers) {
    if (std::ranges::count(crushes.island_movers, mover) != 0) continue;
    crushes.island_movers.push_back(mover);
    if (is_at_a_standstill(mover->state)) continue;
    for (Crush* next : crushes.of(mover->body)) join_island(crushes, *next);
  }
}

/// All move in the sub-steps that the stiffest needs, and each pushes as seldom as it may.
void push_island(World::State& world) {
  Crushes& crushes = *world.crushes;
  float shortest = world.step;
  for (Crush* crush : crushes.island) {
    crush->longest_step = crush->bed.longest_step(*crush->movers[0], *crush->movers[1]);
    shortest = std::min(shortest, crush->longest_step);
  }
  const int count = static_cast<int>(std::min(std::ceil(world.step / shortest), 4096.0F));
  const float seconds = world.step / static_cast<float>(count);
  const float ratio = trapped_mass_ratio(crushes);
  const int rounds = ratio > 2.0F ? static_cast<int>(std::min(4.0F * ratio, most_rounds)) : 0;
  for (int done = 0; done < count; ++done) {
    const double time = world.time + done * static_cast<double>(seconds);
    for (Crush* crush : crushes.island) {
      const int stride = static_cast<int>(std::clamp(crush->longest_step / seconds, 1.0F, 4096.0F));
      if (done % stride == 0)
        push_crush(world, *crush, time,
                   seconds * static_cast<float>(std::min(stride, count - done)));
    }
    hold_crushes(crushes, rounds, seconds);
    for (Mover* mover : crushes.island_movers) mover->advance(seconds);
  }
}

}  // namespace

void push_crushes(World::State& world) {
  Crushes& crushes = *world.crushes;
  for (Crush& crush : crushes.all) {
    crush.movers = {crushes.find_mover(crush.bodies[0]), crushes.find_mover(crush.bodies[1])};
    crush.is_in_island = false;
  }
  for (Crush& crush : crushes.all) {
    if (crush.is_in_island) continue;
    crushes.island.clear();
    crushes.island_movers.clear();
    join_island(crushes, crush);
    push_island(world);
  }
  std::ranges::sort(world.coming.crush_samples, {}, [](const CrushSample& sample) {
    return std::tuple(sample.time, sample.body.value, sample.other.value, sample.began);
  });
  // What a crash has only knocked on takes the step again too.
  for (Crushes::Rider& rider : crushes.riders) {
    if (rider.crushes.empty()) rider.mover.advance(world.step);
  }
}

}  // namespace crumple
