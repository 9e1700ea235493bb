#pragma once

#include "replication/track.h"
#include "world/world_state.h"

namespace crumple {

/// s within which a blow that never was can be undone whole, and in which it does its work.
inline constexpr double fresh_blow = 0.3;
/// s that a car takes to settle on its wheels again, once such a blow has been taken back.
inline constexpr double settling_after = 0.5;

/// An encounter, from when it is reported until a while after the other owner's ruling.
struct Trial {
  enum class Outcome { open, upheld, contradicted };
  using Pair = std::array<RigidBodyId, 2>;
  struct Thrown {
    RigidBodyId body;
    Track::Blow blow;
  };
  struct HeldHarm {
    BodyId body;
    std::uint32_t epoch = 0;
    Harm harm;
  };

  bool is_open() const { return outcome == Outcome::open; }
  bool is_of(std::uint64_t first, std::uint64_t second) const {
    return std::minmax(first, second) == std::minmax(encounter.own, encounter.other);
  }
  wire::Knock name() const { return {encounter.own, encounter.other}; }
  /// Whether this world's dents between the two stand or fall with it.
  bool covers(RigidBodyId first, RigidBodyId second) const {
    return std::ranges::any_of(pairs, [&](const Pair& each) {
      return each == Pair{first, second} || each == Pair{second, first};
    });
  }
  /// Null unless the blow has thrown that body of this world's.
  const Thrown* find_thrown(RigidBodyId body) const {
    const auto found = std::ranges::find(thrown, body, &Thrown::body);
    return found == thrown.end() ? nullptr : &*found;
  }

  wire::Encounter encounter;
  PeerId reporter{};  ///< A client knows only whether it is itself.
  PeerId judge{};     ///< The peer that has been asked. Only the authority knows.
  Outcome outcome = Outcome::open;
  double active_at = 0.0;  ///< When it was opened, ruled on, or last followed by a touch.
  double ruled_at = 0.0;
  float share = 1.0F;  ///< Of its blow, that stands.
  bool is_unsent = false;
  bool is_borne_out = false;  ///< By its judge, while the ruling still waits.

  // What its reporter keeps.
  double began = 0.0;        ///< On its own network clock, like the next.
  double reels_until = 0.0;  ///< If it is contradicted.
  double world_began = 0.0;  ///< On its world's.
  /// The first of each is of the encounter itself, and the rest follow from its blow.
  std::vector<Thrown> thrown{};
  std::vector<Pair> pairs{};
  std::vector<DentEvent> events{};
  std::vector<Shock> shocks{};
  std::vector<HeldHarm> harms{};
};

}  // namespace crumple
