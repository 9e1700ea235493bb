#pragma once
/// The crashes that bodies absorb under `CrushModel::force`.
///
/// The engine finds the first contact, and stops the bodies dead as it would any others. That step
/// is then done again here, in sub-steps. From the next on the engine lets the pair pass, and each
/// of its steps is corrected by the force of the metal, until the collision has followed the dent.

#include <list>

#include "crush/bed.h"
#include "world/world_state.h"

namespace crumple {

/// The episode of one body that folds.
struct FoldedDent {
  DentEvent event;
  std::uint32_t epoch = 0;
  std::optional<Command> command{};  ///< Its latest version.
  Lattice before;                    ///< What that is applied to.
  bool is_void = false;              ///< Another peer tells of it, or it was refused.
};

struct Crush {
  std::array<RigidBodyId, 2> bodies;  ///< Those of its bed.
  /// Static bodies that count as the second: its flush neighbours, and what stands behind it.
  std::pmr::vector<RigidBodyId> alike;
  Bed bed;
  std::pmr::vector<FoldedDent> dents;  ///< One for each side of the bed.
  float closing = 0.0F;                ///< m/s at first contact.
  float age = 0.0F;                    ///< s since it began, or since its bed was set.
  bool is_abandoned = false;           ///< It ends at once, with no wait for collision.
  float shown_at = 0.0F;               ///< Its age when its dents were last revised.
  bool has_reached_behind = false;
  Vec3 widened_at{0.0F};  ///< The middle of its contact then, in the second body's space.
  /// Of the step in hand.
  std::array<Mover*, 2> movers{};
  float longest_step = 0.0F;
  bool is_in_island = false;
  bool is_over = false;
};

/// A body that rolls or falls back into what it has just hit does not dent again. Otherwise each
/// dent would leave a gap that causes the next.
struct Aftermath {
  RigidBodyId body;
  RigidBodyId other;
  Vec3 push;      ///< In the body's space.
  float closing;  ///< m/s beyond which it is another blow.
  double until;
  /// One is another peer's. Its corrections may nudge the other from any side, and for longer.
  bool has_puppet;
};

struct Crushes {
  /// s. A whole crash fits in a longer step, which is left to the engine.
  static constexpr float longest_step = 0.25F;
  /// m. A body that the game moves further between two steps has left its crash.
  static constexpr float furthest_nudge = 0.25F;

  /// A body that crashes move, and those that it is in, in the order of `all`.
  struct Rider {
    Mover mover;
    std::pmr::vector<Crush*> crushes;
  };

  explicit Crushes(Memory memory)
      : all(memory),
        riders(memory),
        aftermaths(memory),
        pairs(memory),
        island(memory),
        island_movers(memory),
        rider_of_(memory) {}

  /// Null if no crash moves the body.
  Mover* find_mover(RigidBodyId body) const {
    Rider* const* found = rider_of_.find(body);
    return found == nullptr ? nullptr : &(*found)->mover;
  }
  /// Those that have the body as one of their two.
  std::span<Crush* const> of(RigidBodyId body) const {
    Rider* const* found = rider_of_.find(body);
    return found == nullptr ? std::span<Crush* const>() : (*found)->crushes;
  }
  bool is_squeezing(RigidBodyId body) const {
    return std::ranges::any_of(of(body), [](const Crush* each) { return each->bed.is_squeeze(); });
  }
  /// Adds the mover, or replaces that of its body.
  Mover& keep(const Mover& mover);
  /// Both its bodies have movers.
  Crush& add(Crush&& crush);
  void remove_if(const std::function<bool(Crush&)>& is_over);
  /// Forgets the movers of bodies that are in no crash.
  void drop_idle_movers();
  /// The same either way round.
  static std::uint64_t key_of(RigidBodyId first, RigidBodyId second) {
    return first.value + second.value;
  }

  std::pmr::list<Crush> all;
  std::pmr::list<Rider> riders;
  std::pmr::unordered_multimap<std::uint64_t, Aftermath> aftermaths;  ///< By `key_of`.
  std::pmr::vector<YieldingPair> pairs;                               ///< As the engine has them.
  /// The crashes that are being moved together, and their bodies.
  std::pmr::vector<Crush*> island;
  std::pmr::vector<Mover*> island_movers;
  float last_step = 0.0F;  ///< s that the engine took.

 private:
  BodyMap<Rider*> rider_of_;
};

/// Whether the crash is of `body` against `other`, or against something that counts as that.
bool is_against(const Crush& crush, RigidBodyId body, RigidBodyId other);
bool is_folding_against(const Crushes& crushes, const Patch& patch);

/// Whether the metal of the member, which may be null, can give way under a bed.
bool can_give_way(const World::State& world, const Member* member);
/// Whether it does so in a blow, too.
bool can_fold(const World::State& world, const Member* member);
/// If the member is folding against the surface, `piece` counts as part of that from now on.
bool take_into_crush(World::State& world, const Member& member, RigidBodyId piece,
                     const RayHit& surface);

// In the order of a step.
/// Ends the crashes that are over, and tells the engine of the rest.
void prepare_crushes(World::State& world);
/// Adds a sliding contact for each crash, since the engine reports none, for paint and sound.
std::span<const Contact> with_crush_slides(World::State& world, std::span<const Contact> contacts);
/// Takes over the blows that metal will absorb. It moves no body.
void begin_crushes(World::State& world, std::span<const Patch> patches,
                   std::span<const Contact> contacts, int& presses_left);
/// Whether the patch's own body is folding against its other, or falling back into it.
bool is_absorbed(World::State& world, const Patch& patch);
/// Moves the bodies through the step, in sub-steps.
void push_crushes(World::State& world);
/// Does that, and dents them.
void run_crushes(World::State& world);

/// Whether the metal folds no further.
bool has_finished_folding(World::State& world, const Crush& crush);
/// Whether the engine can keep the pair apart again.
bool can_hand_back(World::State& world, Crush& crush);

/// Makes the next version of each of its dents. The last reports them.
void dent_crush(World::State& world, Crush& crush, bool last);
/// `renumber_episodes`, for those that fold.
void renumber_folds(World::State& world, const Member& member,
                    const std::function<std::uint32_t(const Command&)>& next);

/// All that a crash knows of a body's mass, inertia and velocity, as the engine's step left it.
/// A member that the engine cannot move has `Member::mass`.
std::optional<RigidBodyState> read_motion(World::State& world, RigidBodyId body);
/// All that a crash does to a body, once in a step.
void write_motion(World::State& world, const Mover& mover);

}  // namespace crumple
