// The order of a world's step, and how long each part of it takes.

#include <chrono>

#include "world/world_state.h"

namespace crumple {
namespace {

struct Timer {
  float WorldTimes::* time;
  const char* zone;
};

namespace timers {
constexpr Timer dents{&WorldTimes::dents, "crumple.dents"};
constexpr Timer paint{&WorldTimes::paint, "crumple.paint"};
constexpr Timer collision{&WorldTimes::collision, "crumple.collision"};
constexpr Timer wheels{&WorldTimes::wheels, "crumple.wheels"};
constexpr Timer dirt{&WorldTimes::dirt, "crumple.dirt"};
constexpr Timer parts{&WorldTimes::parts, "crumple.parts"};
constexpr Timer scenery{&WorldTimes::scenery, "crumple.scenery"};
constexpr Timer debris{&WorldTimes::debris, "crumple.debris"};
constexpr Timer feedback{&WorldTimes::feedback, "crumple.feedback"};
constexpr Timer network{&WorldTimes::network, "crumple.network"};
constexpr Timer atlas{&WorldTimes::atlas, "crumple.atlas"};
}  // namespace timers

/// Runs one piece of work after another, each in its zone, and adds up their times.
struct Stopwatch {
  using Clock = std::chrono::steady_clock;

  template <typename Work>
  void run(Timer timer, const Work& work) {
    const ProfilerZone zone(profiler, timer.zone);
    work();
    const Clock::time_point start = std::exchange(last, Clock::now());
    times.*timer.time += std::chrono::duration<float>(last - start).count();
  }

  const Profiler& profiler;
  WorldTimes& times;
  Clock::time_point last = Clock::now();
};

/// Reads what the engine's step did, and corrects it for seams and squeezes.
void gather(World::State& world, Stopwatch& watch) {
  watch.run(timers::paint, [&] { world.frame.gather_contacts(); });
  watch.run(timers::dents, [&] { world.crashes.gather(); });
}

/// Each system decides in turn, and commits through the damage log before the next begins, because
/// a blow is judged against the shape that the earlier ones have left.
void decide_and_commit(World::State& world, Stopwatch& watch) {
  world.counters.contacts += world.frame.contacts().size();
  // Scenery that gives way changes its hitter's velocity, and only then is it known to be no hit.
  watch.run(timers::feedback, [&] { world.impacts.sample(); });
  watch.run(timers::debris, [&] { world.scenery.debris.after_step(world.frame.contacts()); });
  watch.run(timers::scenery, [&] {
    world.scenery_hits.decide();
    world.crashes.add_slides();
  });
  watch.run(timers::feedback, [&] { world.impacts.decide(); });
  if (world.frame.has_stepped()) {
    // Slides come first, because they met the body as it was before this step's dents.
    watch.run(timers::paint, [&] { world.scrapes.decide(); });
    watch.run(timers::dents, [&] {
      world.frame.gather_patches(world.options.settings.dents.presses_per_step);
      world.dents.forget_repaired();
      world.crashes.begin_crashes();
      for (const Patch& patch : world.frame.patches()) {
        if (!world.crashes.absorbs(patch)) world.dents.weigh(patch);
      }
      world.dents.conclude();
      world.crashes.solve();
      world.crashes.note_motion();
    });
  }
  watch.run(timers::parts, [&] { world.fittings.decide(); });
}

/// Works out all that follows from the damage. It makes no command.
void derive(World::State& world, Stopwatch& watch) {
  watch.run(timers::collision, [&] {
    world.collision.derive([&](const WorldBody& body) { world.sensors.read(body); });
  });
  watch.run(timers::wheels, [&] { world.wheels.track(); });
  watch.run(timers::dirt, [&] { world.wheels.update_dirt(); });
  watch.run(timers::feedback, [&] { world.impacts.play(world.surroundings.view_point); });
}

/// Hands the results to the engine, the network and the game.
void write_back(World::State& world, Stopwatch& watch) {
  watch.run(timers::collision, [&] { world.collision.write_back(); });
  world.frame.advance_clock();
  if (world.network) watch.run(timers::network, [&] { world.log.network().finish_step(); });
  world.pending.publish_to(world.published);
  world.wheels.begin_events();
}

}  // namespace

void World::before_step(float seconds, StepKind kind) {
  State& world = *state_;
  const ProfilerZone zone(world.profiler, "crumple.before_step");
  world.frame.begin(seconds, kind);
  world.times_so_far = {};
  Stopwatch watch{world.profiler, world.times_so_far};
  watch.run(timers::parts, [&] {
    world.frame.gather_starting_motion([&](RigidBodyId body) { return world.crashes.moves(body); },
                                       [&](const WorldBody& returned) {
                                         world.collision.resend(returned);
                                         world.fittings.show_all(returned, true);
                                       });
    world.parts.before_step();
  });
  watch.run(timers::scenery, [&] { world.scenery_hits.before_step(); });
  watch.run(timers::dents, [&] {
    const std::span<const YieldingPair> yielding = world.crashes.before_step();
    world.scenery.list_ignored_pairs();
    world.crashes.squeezes().list_ignored_pairs(world.contact_table);
    world.contact_table.send_pairs(yielding);
  });
  watch.run(timers::paint, [&] { world.frame.start_engine(); });
}

void World::after_step() {
  State& world = *state_;
  const ProfilerZone zone(world.profiler, "crumple.after_step");
  WorldTimes times = std::exchange(world.times_so_far, {});
  Stopwatch watch{world.profiler, times};
  gather(world, watch);
  if (world.frame.is_resimulating()) {
    world.crashes.note_motion();
    world.frame.advance_clock();
  } else {
    decide_and_commit(world, watch);
    derive(world, watch);
    write_back(world, watch);
    times.atlas = world.times.atlas;
    world.times = times;
  }
  world.frame.end();
}

void World::end_frame() { state_->impacts.end_frame(); }

Events World::events() const {
  if (state_->frame.is_resimulating()) return {};
  return state_->published.as_events(feedback().events());
}

const Atlas& World::update_atlas() {
  State& world = *state_;
  world.times.atlas = 0.0F;
  Stopwatch{world.profiler, world.times}.run(timers::atlas, [&] { world.atlas.pack(world.parts); });
  return world.atlas.atlas();
}

const WorldCounters& World::counters() const { return state_->counters; }
const WorldTimes& World::times() const { return state_->times; }

void World::set_profiler(const Profiler& profiler) {
  state_->profiler = profiler;
  state_->view.physics.set_profiler(profiler);
}

}  // namespace crumple
