#ifndef CRUMPLE_C_COMMANDS_H
#define CRUMPLE_C_COMMANDS_H
/// The commands that make all damage, for replays and for games that do not use network.h.
/// Applying the same ones gives the same bits everywhere, in one version of the
/// network protocol. Carry each whole, as it is.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  CRUMPLE_COMMAND_NONE = 0,
  CRUMPLE_COMMAND_DENT = 1,
  CRUMPLE_COMMAND_CRUSH = 2,
  CRUMPLE_COMMAND_REPAIR = 3,
  CRUMPLE_COMMAND_SCRAPE = 4,
  CRUMPLE_COMMAND_PART = 5,
  CRUMPLE_COMMAND_GLASS = 6
};

typedef struct crumple_command {
  uint32_t size;    ///< `sizeof` this struct.
  uint32_t kind;    ///< A `CRUMPLE_COMMAND_*`.
  uint64_t target;  ///< The body's stable id.
  /// No further version of this episode follows. Such commands must all arrive, in order. The
  /// others may be lost, late or repeated.
  crumple_bool is_last;
  /// These order the body's commands, as in `crumple::Command`.
  uint32_t epoch, sequence, episode, settled;
  uint32_t numbers[25];  ///< The action, in Crumple's own coding.
} crumple_command;

/// The whole shared state of one unit or tree, so the latest is all that a peer needs.
typedef struct crumple_scenery_command {
  uint32_t size;         ///< `sizeof` this struct.
  uint32_t state;        ///< A `CRUMPLE_SCENERY_*`.
  uint64_t target;       ///< The placement's stable id.
  uint32_t epoch;        ///< Goes up with each respawn. A command of an earlier epoch is stale.
  uint32_t numbers[13];  ///< The hit and the resting pose, in Crumple's own coding.
} crumple_scenery_command;

/// For a body that stands alone: the command made by the latest call that could damage or repair
/// it. The kind is `CRUMPLE_COMMAND_NONE` if that call changed nothing.
CRUMPLE_FUNCTION crumple_body_get_command(crumple_body body, crumple_command* command);
/// What a world decided in its last step. A client's scenery commands are predictions.
CRUMPLE_FUNCTION crumple_events_get_commands(crumple_world world, crumple_command* commands,
                                             uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_events_get_scenery_commands(crumple_world world,
                                                     crumple_scenery_command* commands,
                                                     uint32_t capacity, uint32_t* count);
/// The latest command of all scenery that has ever changed: what a late joiner needs.
CRUMPLE_FUNCTION crumple_scenery_get_changes(crumple_world world, crumple_scenery_command* commands,
                                             uint32_t capacity, uint32_t* count);

/// These three apply another peer's command. A repeated or stale command changes nothing, and sets
/// `*applied` to 0; `applied` may be null. `crumple_body_apply` is only for a body that stands
/// alone.
CRUMPLE_FUNCTION crumple_body_apply(crumple_body body, const crumple_command* command,
                                    crumple_bool* applied);
CRUMPLE_FUNCTION crumple_world_apply(crumple_world world, const crumple_command* command,
                                     crumple_bool* applied);
/// The command was made `age` s ago. A command older than `scenery.recent_time` changes the state
/// with no event and no debris.
CRUMPLE_FUNCTION crumple_scenery_apply(crumple_world world, const crumple_scenery_command* command,
                                       float age, crumple_bool* applied);

#ifdef __cplusplus
}
#endif
#endif
