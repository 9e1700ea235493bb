// The order of a world's step, and how long each part of it takes.

#include <chrono>

#include "world/crushes.h"
#include "world/reins.h"
#include "world/seams.h"
#include "world/squeezes.h"
#include "world/world_state.h"

namespace crumple {
namespace {

/// s. Speeds come of dividing by the step, and travel of multiplying by it.
constexpr float least_seconds = 1e-6F;
constexpr float most_seconds = 10.0F;
/// s: the longest fixed step that an engine is expected to make of short frames.
constexpr float most_overrun = 0.05F;

float usable(float seconds) {
  return std::isfinite(seconds) && seconds >= least_seconds ? std::min(seconds, most_seconds)
                                                            : 0.0F;
}

struct Phase {
  float WorldTimes::* time;
  const char* zone;
};

namespace phases {
constexpr Phase dents{&WorldTimes::dents, "crumple.dents"};
constexpr Phase paint{&WorldTimes::paint, "crumple.paint"};
constexpr Phase collision{&WorldTimes::collision, "crumple.collision"};
constexpr Phase wheels{&WorldTimes::wheels, "crumple.wheels"};
constexpr Phase dirt{&WorldTimes::dirt, "crumple.dirt"};
constexpr Phase parts{&WorldTimes::parts, "crumple.parts"};
constexpr Phase scenery{&WorldTimes::scenery, "crumple.scenery"};
constexpr Phase debris{&WorldTimes::debris, "crumple.debris"};
constexpr Phase feedback{&WorldTimes::feedback, "crumple.feedback"};
constexpr Phase network{&WorldTimes::network, "crumple.network"};
constexpr Phase atlas{&WorldTimes::atlas, "crumple.atlas"};
}  // namespace phases

/// Runs one phase after another, each in its zone, and adds up their times.
class Stopwatch {
 public:
  Stopwatch(const Profiler& profiler, WorldTimes& times) : profiler_(profiler), times_(times) {}

  template <typename Work>
  void run(Phase phase, const Work& work) {
    const ProfilerZone zone(profiler_, phase.zone);
    work();
    const Clock::time_point start = std::exchange(last_, Clock::now());
    times_.*phase.time += std::chrono::duration<float>(last_ - start).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  const Profiler& profiler_;
  WorldTimes& times_;
  Clock::time_point last_ = Clock::now();
};

void send_pairs(World::State& world) {
  world.scenery.list_ignored_pairs();
  world.squeezes->list_ignored_pairs(world.contact_table);
  world.contact_table.send_pairs(world.crushes->pairs);
}

}  // namespace

void World::before_step(float seconds, StepKind kind) {
  State& world = *state_;
  const ProfilerZone zone(world.profiler, "crumple.before_step");
  world.is_resimulating = kind == StepKind::resimulation;
  world.step = usable(seconds);
  world.times_so_far = {};
  Stopwatch watch(world.profiler, world.times_so_far);
  watch.run(phases::parts, [&] {
    note_starting_motion(world);
    prepare_parts(world);
  });
  watch.run(phases::scenery, [&] { prepare_scenery(world); });
  watch.run(phases::dents, [&] {
    if (!world.is_resimulating) {
      world.reins->hold_back(world);
      return prepare_crushes(world);
    }
    // A step that is taken again cannot fold metal again, so what crashes is solid in it.
    Crushes& crushes = *world.crushes;
    crushes.pairs.clear();
    if (world.replication)
      std::ranges::copy(world.replication->passing_pairs(), std::back_inserter(crushes.pairs));
  });
  watch.run(phases::paint, [&] {
    send_pairs(world);
    world.physics.before_step(world.step);
  });
}

void World::after_step() {
  State& world = *state_;
  const ProfilerZone zone(world.profiler, "crumple.after_step");
  WorldTimes times = std::exchange(world.times_so_far, {});
  Stopwatch watch(world.profiler, times);
  std::span<const Contact> contacts;
  watch.run(phases::paint, [&] { contacts = world.physics.after_step(); });
  const float asked = world.step;
  if (asked > 0.0F) world.step = usable(world.physics.seconds_stepped(asked));
  world.overrun = std::clamp(world.step - asked, world.overrun, most_overrun);
  world.crushes->last_step = world.step;
  // A frame that was too short for a step of the engine's ends no blow and no slide.
  const bool has_stepped = world.step > 0.0F || asked == 0.0F;
  watch.run(phases::dents, [&] {
    contacts = world.seams->smooth(world, contacts);
    world.squeezes->read_forces(world);
  });
  if (world.is_resimulating) {
    world.reins->note_motion(world);
    world.step = 0.0F;
    return;
  }
  world.counters.contacts += contacts.size();
  // Scenery that gives way changes its hitter's velocity, and only then is it known to be no hit.
  watch.run(phases::feedback, [&] { sample_hits(world, contacts); });
  watch.run(phases::debris, [&] { world.scenery.debris.after_step(contacts); });
  watch.run(phases::scenery,
            [&] { contacts = with_crush_slides(world, hit_scenery(world, contacts)); });
  watch.run(phases::feedback, [&] { world.feedback.judge(contacts, world.step); });
  // Slides come first, because they met the body as it was before this step's dents.
  if (has_stepped) {
    watch.run(phases::paint, [&] { judge_slides(world, contacts); });
    watch.run(phases::dents, [&] {
      judge_contacts(world, contacts);
      run_crushes(world);
      world.reins->note_motion(world);
    });
  }
  watch.run(phases::parts, [&] { judge_fittings(world, contacts); });
  watch.run(phases::collision, [&] { follow_dents(world); });
  watch.run(phases::wheels, [&] { track_wheels(world); });
  watch.run(phases::dirt, [&] { update_dirt(world); });
  watch.run(phases::feedback, [&] { play_impacts(world); });
  world.time += static_cast<double>(std::exchange(world.step, 0.0F));
  if (world.replication) watch.run(phases::network, [&] { world.replication->finish_step(); });

  std::swap(world.published, world.coming);
  world.coming.clear();
  world.coming.reserve_for_wheels(world.reserved_wheels);
  world.retired_surfaces.clear();
  times.atlas = world.times.atlas;
  world.times = times;
}

Events World::events() const {
  if (state_->is_resimulating) return {};
  const EventQueue& queue = state_->published;
  return {queue.dents,
          queue.sensors,
          queue.wheel_surfaces,
          queue.rolling,
          queue.commands,
          queue.parts,
          queue.glass,
          queue.scenery,
          queue.debris,
          queue.scenery_commands,
          state_->feedback.events(),
          queue.crush_samples};
}

const Atlas& World::update_atlas() {
  State& world = *state_;
  world.times.atlas = 0.0F;
  Stopwatch(world.profiler, world.times).run(phases::atlas, [&] { pack_atlas(world); });
  return world.atlas;
}

const WorldCounters& World::counters() const { return state_->counters; }
const WorldTimes& World::times() const { return state_->times; }

void World::set_profiler(const Profiler& profiler) {
  state_->profiler = profiler;
  state_->physics.set_profiler(profiler);
}

}  // namespace crumple
