#pragma once

#include <deque>
#include <unordered_map>
#include <utility>

#include "base/body_map.h"
#include "body/dirt_grid.h"
#include "body/inside.h"
#include "breakable/scenery_state.h"
#include "world/member.h"
#include "world/replication.h"

namespace crumple {

/// Whose a loose part's rigid body is.
struct PartOwner {
  Member* member = nullptr;
  std::size_t part = 0;
};

/// A dent's blow, which the body's glass has yet to feel.
struct Shock {
  BodyId body;
  std::uint32_t epoch = 0;  ///< After a repair or a load, it is too late.
  Vec3 point{0.0F};         ///< On the undented body.
  float speed = 0.0F;
  /// Of another peer's blow: a bit for each pane that was intact when it began. That peer may have
  /// cracked it since, by the same blow.
  std::uint64_t intact_panes = 0;
  RigidBodyId other{};  ///< What dented it.
};

struct EventQueue {
  explicit EventQueue(Memory memory)
      : dents(memory),
        sensors(memory),
        wheel_surfaces(memory),
        rolling(memory),
        commands(memory),
        parts(memory),
        glass(memory),
        scenery(memory),
        debris(memory),
        scenery_commands(memory),
        crush_samples(memory) {}

  void clear();
  /// In one step each wheel may change surface, and each loop may stop as another starts.
  void reserve_for_wheels(std::size_t count);

  std::pmr::vector<DentEvent> dents;
  std::pmr::vector<SensorEvent> sensors;
  std::pmr::vector<WheelSurfaceEvent> wheel_surfaces;
  std::pmr::vector<RollingEvent> rolling;
  std::pmr::vector<Command> commands;
  std::pmr::vector<PartEvent> parts;
  std::pmr::vector<GlassEvent> glass;
  std::pmr::vector<SceneryEvent> scenery;
  std::pmr::vector<DebrisEvent> debris;
  std::pmr::vector<SceneryCommand> scenery_commands;
  std::pmr::vector<CrushSample> crush_samples;
};

struct Crushes;
class Reins;
class Seams;
class Squeezes;

struct World::State final {
  State(Physics& engine, WorldOptions given, Atlas slots, Feedback player);
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State();

  Member* find(BodyId id);
  Member* find(RigidBodyId rigid_body);
  Party party_of(RigidBodyId rigid_body, const RigidBodyState& state);
  void warn(const Member& member, const Error& error) const;
  WheelContext wheel_context();
  /// Whether a call may damage it here, and its parts and glass are judged here.
  bool commands(const Member& member) const { return !member.is_remote || !surroundings.is_guest; }
  /// Whether this world decides the dent of a collision that is beginning.
  bool may_dent(Member& member, const Patch& patch) {
    if (scenery.spares(member.rigid_body, patch.other.body)) return false;
    return !replication || replication->may_dent(member, patch);
  }
  /// Does a `Harm` to the member now, or when the blow that it is reeling from is borne out.
  template <typename Deed>
  void harm(Member& member, const Deed& deed) {
    if (replication && replication->is_reeling(member)) return replication->hold(member, deed);
    deed(member);
  }
  /// Queues a command that this world has decided and applied.
  void announce(Member& member, const Command& command, const Party& other = {});
  /// Queues the event of a dent that was made in `epoch`, and its shock.
  void report_dent(const DentEvent& event, const DentAction& dent, std::uint32_t epoch,
                   std::uint64_t intact_panes = 0);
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
  BodyMap<Member*> by_rigid_body;
  std::pmr::unordered_map<std::uint64_t, BodyId> by_stable_id;
  std::uint64_t next_stable_id = 1;

  double time = 0.0;  ///< s, at the start of the step.
  float step = 0.0F;
  /// s by which the engine has ever stepped further than it was asked to.
  float overrun = 0.0F;
  double judged_at = -1.0;  ///< `time`, in the last step whose contacts were judged.
  PatchMerger merger;
  std::pmr::vector<Member*> rebuilding;
  std::pmr::vector<Slide> slides;
  Owned<Crushes> crushes;
  Owned<Reins> reins;
  Owned<Seams> seams;
  Owned<Squeezes> squeezes;

  Owned<SurfaceIndex> surfaces;
  /// Published events point into these until the next step.
  std::pmr::vector<Owned<SurfaceIndex>> retired_surfaces;
  std::pmr::vector<WheelContact> wheel_scratch;
  DirtReserve dirt_reserve;
  std::size_t reserved_wheels = 0;  ///< Of all members.
  double dirt_rounds = 0.0;         ///< Times that every body has had its turn.
  std::uint64_t loops_started = 0;

  Atlas atlas;
  EventQueue coming;
  EventQueue published;
  WorldCounters counters;
  WorldTimes times;
  WorldTimes times_so_far;  ///< Those of `before_step`.
  Profiler profiler;

  std::pmr::vector<Shock> shocks;
  BodyMap<PartOwner> part_owners;
  ContactTable contact_table{physics, options.memory};
  /// The step's contacts, less those that cannot dent, and with those of crashes.
  std::pmr::vector<Contact> denting;
  Surroundings surroundings;
  Scenery::State scenery;
  Scenery scenery_handle = Inside::face_of<Scenery>(scenery);

  Feedback feedback;
  /// When the frame in hand began. Nothing from `end_frame` until the next step.
  std::optional<double> frame_began;
  bool has_frames = false;       ///< The game calls `end_frame`.
  bool is_resimulating = false;  ///< In the last step that was begun.

  std::unique_ptr<Replication> replication;  ///< Null until the game asks for its network.
  std::optional<Network> network;
};

Error no_such_body(BodyId id);
/// The member, if a call may damage it here.
Result<Member*> commanded(World::State& world, BodyId id);
/// The member, unless this world is a guest, to which `deed` is refused.
Result<Member*> governed(World::State& world, BodyId id, std::string_view deed);
/// `World::redefine`, whoever asks.
Result<void> change_definition(World::State& world, Member& member, BodyDefinition definition);
/// Gives a body a saved state, which `Imaging::check` has passed, with no event.
void restore_member(World::State& world, Member& member, const struct BodyRecord& record);
/// Its open collisions go on under the numbers that `next` gives for their latest commands, in the
/// body's present epoch. At 0 they are over.
void renumber_episodes(World::State& world, Member& member,
                       const std::function<std::uint32_t(const Command&)>& next);

/// Turns one step's contacts into dent commands, and applies them.
void judge_contacts(World::State& world, std::span<const Contact> contacts);

/// Stamps, applies and queues one version of a dent that contacts have made. `episode` 0 begins
/// one. Nothing if the body does not take it.
std::optional<Command> enact_dent(World::State& world, Member& member, const DentAction& dent,
                                  std::uint32_t episode, bool last, const Party& other);

/// Turns the step's sliding contacts into scrape commands.
void judge_slides(World::State& world, std::span<const Contact> contacts);

/// Builds `world.surfaces` from the settings, and logs what is wrong with the table.
void index_surfaces(World::State& world);
/// Takes now the memory that a body with this many wheels would take in a step.
void reserve_for_driving(World::State& world, Member& member, std::size_t wheel_count);
void track_wheels(World::State& world);
/// Soils and dries the bodies whose turn it is.
void update_dirt(World::State& world);

/// An engine may take two steps to stop a body. Collision that gave way after the first would let
/// the rest of the blow run into the dent, and arrive too late for its event.
bool is_mid_blow(const World::State& world, const Member& member);
/// Queues the command that a call on a member's body led to, and a dent's event.
Result<void> publish(World::State& world, Member& member,
                     const Result<std::optional<Command>>& outcome, const Party& other = {});
/// For a dent that no contact of this world has made.
DentEvent event_of(World::State& world, const Member& member, const DentAction& dent,
                   const Party& other);

/// Before the engine's step. The first keeps each member's `stepped_from` and `acceleration`.
void note_starting_motion(World::State& world);
void prepare_scenery(World::State& world);
void prepare_parts(World::State& world);
/// Breaks scenery, and returns the contacts that are left to dent by.
std::span<const Contact> hit_scenery(World::State& world, std::span<const Contact> contacts);
/// Frees parts and cracks glass, by the step's dents and contacts.
void judge_fittings(World::State& world, std::span<const Contact> contacts);
/// Makes the parts' bodies match the member's state, and tells of what has changed unless
/// `is_quiet`.
void show_fittings(World::State& world, Member& member, bool is_quiet = false);
void show_glass(World::State& world, Member& member, bool is_quiet);
/// Takes away the bodies of all its loose parts.
void drop_parts(World::State& world, Member& member);
void blast_fittings(World::State& world, Member& member, WorldPoint centre, float radius,
                    float speed);
/// Judges a hit at a point of the undented body for the panes that `carrier` carries, or the body
/// does.
void hit_glass(World::State& world, Member& member, std::optional<std::size_t> carrier, Vec3 point,
               float speed, std::uint64_t intact_panes = 0);
/// Keeps the member's shocks of `epoch`, which has ended with no repair or load.
void carry_shocks(World::State& world, const Member& member, std::uint32_t epoch);
/// Each pane feels a blast once, as hard as it is where the pane is.
void blast_glass(World::State& world, Member& member,
                 const std::function<float(WorldPoint)>& speed_at);
void bend_glass(World::State& world, Member& member);
/// The authority notes where fallen parts come to rest, and a client puts them there.
void follow_fallen_parts(World::State& world, Member& member);
void set_rest(Member& member, const PartRest& rest);
/// Null unless the part lies there now.
const PartRest* held_rest(const Member& member, std::size_t part);
/// Forgets those of parts that are not off in `body`.
void prune_rests(Member& member, const Body& body);
std::uint64_t hash_of_rests(const Member& member);
/// Where a part's meshes are, or with none the body's.
RigidBodyState carried_state(const World::State& world, const Member& member,
                             std::optional<std::size_t> part);
void pack_atlas(World::State& world);
inline std::uint64_t atlas_key_of(BodyId body, std::size_t part) {
  return body.value | (part + 1) << 24U;
}

Result<Feedback> feedback_for(Physics& physics, const WorldOptions& options);
void observe_member(World::State& world, const Member& member);
/// Has the feedback read the velocities that the engine's step left.
void sample_hits(World::State& world, std::span<const Contact> contacts);
/// Plays the step's breaks, slams and debris hits, and makes its sounds and effects.
void play_impacts(World::State& world);

void move_wheels(World::State& world, const Member& member);
/// Brings sensors, wheel mounts and, within the step's budget, collision up to date with the dents.
void follow_dents(World::State& world);

}  // namespace crumple
