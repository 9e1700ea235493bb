#pragma once

#include <deque>
#include <unordered_map>
#include <utility>

#include "body/dirt_grid.h"
#include "contact/episode.h"
#include "contact/slide.h"
#include "crumple/collision_blocks.h"
#include "crumple/world.h"
#include "vehicle/wheel_source.h"
#include "vehicle/wheel_tracker.h"

namespace crumple {

/// A collision that may still dent a body further.
struct OpenDent {
  Episode episode;
  DentEvent event;
  /// Its latest version. Nothing until the collision is hard enough to dent.
  std::optional<Command> command{};
  bool reported = false;
  /// It fell outside the lattice, or other dents of its step had pressed the metal as deep already.
  bool is_void = false;
  std::uint16_t done_by_others = 0;  ///< The depth, in length units, that they had pressed it.
};

/// Something that is sliding over a body's paint.
struct OpenScrape {
  Slide latest;
  Scrape gathered{};        ///< Since its last command.
  bool is_sliding = false;  ///< In the step that is being judged.
};

/// One body of a world.
struct Member {
  Member(BodyId handle, const BodySettings& settings, Body damage, Memory memory)
      : id(handle),
        rigid_body(settings.rigid_body),
        user_data(settings.user_data),
        mass(settings.mass),
        body(std::move(damage)),
        open_dents(memory),
        open_scrapes(memory),
        readings(memory),
        wheel_source(memory),
        wheels(memory) {}

  Party party(BodyKind kind) const { return {id, rigid_body, kind, user_data}; }

  BodyId id;
  RigidBodyId rigid_body;
  std::uint64_t user_data;
  float mass;
  Body body;
  std::pmr::vector<OpenDent> open_dents;
  std::pmr::vector<OpenScrape> open_scrapes;

  std::uint64_t followed_revision = 0;    ///< Of `body`, when sensors and wheels last caught up.
  std::pmr::vector<float> readings;       ///< Of its sensors then. Empty until the first dent.
  std::optional<CollisionBlocks> blocks;  ///< From the first dent, if its collision deforms.
  std::uint64_t handed_revision = 0;      ///< Of `blocks`, when the engine last got them.
  bool refused_by_atlas = false;

  WheelSource wheel_source;
  WheelTracker wheels;
  std::size_t reserved_wheels = 0;
  float dirt_waited = 0.0F;  ///< s since its dirt grid last caught up.
};

struct EventQueue {
  explicit EventQueue(Memory memory)
      : dents(memory), sensors(memory), wheel_surfaces(memory), rolling(memory), commands(memory) {}

  void clear();
  /// In one step each wheel may change surface, and each loop may stop as another starts.
  void reserve_for_wheels(std::size_t count);

  std::pmr::vector<DentEvent> dents;
  std::pmr::vector<SensorEvent> sensors;
  std::pmr::vector<WheelSurfaceEvent> wheel_surfaces;
  std::pmr::vector<RollingEvent> rolling;
  std::pmr::vector<Command> commands;
};

struct World::State {
  State(Physics& engine, WorldOptions given, Atlas slots);
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State();

  Member* find(BodyId id);
  Member* find(RigidBodyId rigid_body);
  Party party_of(RigidBodyId rigid_body, const RigidBodyState& state);
  void warn(const Member& member, const Error& error) const;
  WheelContext wheel_context();
  void stop_loops(Member& member);

  /// Calls `use` with each member, in an order that depends only on the adds and removals.
  template <typename Use>
  void for_each_member(const Use& use) {
    for (Place& place : places) {
      if (place.member) use(*place.member);
    }
  }

  /// A member's id is its place's generation, then its index.
  struct Place {
    std::uint32_t generation = 1;
    std::optional<Member> member;
  };

  Physics& physics;
  WorldOptions options;
  std::pmr::deque<Place> places;
  std::pmr::vector<std::uint32_t> free_places;
  std::pmr::unordered_map<std::uint64_t, BodyId> by_rigid_body;
  std::pmr::unordered_map<std::uint64_t, BodyId> by_stable_id;
  std::uint64_t next_stable_id = 1;

  double time = 0.0;  ///< s, at the start of the step.
  float step = 0.0F;
  PatchMerger merger;
  std::pmr::vector<Member*> rebuilding;
  std::pmr::vector<Slide> slides;

  Owned<SurfaceIndex> surfaces;
  /// Published events point into these until the next step.
  std::pmr::vector<Owned<SurfaceIndex>> retired_surfaces;
  std::pmr::vector<WheelContact> wheel_scratch;
  std::pmr::vector<DirtGrid::Amounts> spare_grids;
  std::size_t reserved_wheels = 0;  ///< Of all members.
  std::uint64_t loops_started = 0;

  Atlas atlas;
  EventQueue coming;
  EventQueue published;
  WorldCounters counters;
  WorldTimes times;
};

Error no_such_body(BodyId id);

/// Turns one step's contacts into dent commands, and applies them.
void judge_contacts(World::State& world, std::span<const Contact> contacts);

/// Likewise for scrape commands.
void judge_slides(World::State& world, std::span<const Contact> contacts);

/// Builds `world.surfaces` from the settings, and logs what is wrong with the table.
void index_surfaces(World::State& world);
/// Takes now the memory that a body with this many wheels would take in a step.
void reserve_for_driving(World::State& world, Member& member, std::size_t wheel_count);
void track_wheels(World::State& world);
/// Soils and dries the bodies whose turn it is.
void update_dirt(World::State& world);

/// Brings sensors, wheel mounts and, within the step's budget, collision up to date with the dents.
void follow_dents(World::State& world);

}  // namespace crumple
