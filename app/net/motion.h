#pragma once
/// The Proving Ground's own messages. Moving the cars is a game's job, and no part of the library.

#include "crumple/bytes.h"
#include "lab/arena.h"

namespace crumple::app {

/// One car, as its owner had it `age` s before this was sent.
struct Motion {
  std::size_t car = 0;
  float age = 0.0F;
  WorldPoint centre{0.0};  ///< Of mass.
  Quat rotation{1, 0, 0, 0};
  Vec3 velocity{0.0F};
  Vec3 spin{0.0F};
  Drive drive{};
  float surge = 0.0F;  ///< m/s² at which it gains speed, within what tyres can give.
};

struct GameMessage {
  enum class Kind : std::uint8_t {
    motion,
    /// The first that a client gets: every car, and in `number` its seat counted from 1, or 0.
    opening,
    /// Likewise, from a stage that has yet to run, so its motions have not aged on their way.
    opening_at_start,
    wash,  ///< A client asks for its car to be washed.
  };

  Kind kind = Kind::motion;
  std::uint32_t number = 0;  ///< Of a motion: it grows, so that an overtaken one is known.
  std::vector<Motion> motions{};
};

Bytes bytes_of(const GameMessage& message);
/// Nothing if it is malformed. All that it gives is finite.
std::optional<GameMessage> decode_game_message(ByteSpan bytes);

}  // namespace crumple::app
