#ifndef CRUMPLE_C_SAVES_H
#define CRUMPLE_C_SAVES_H
/// Saves, as bytes. Those that the library gives are valid until the same call is next made on
/// the same handle. A load is all or nothing, and makes no event.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct crumple_save_summary {
  uint32_t size;             ///< `sizeof` this struct.
  uint32_t version;          ///< Of the save's format.
  crumple_bool is_world;     ///< False for the save of one body.
  uint32_t bodies;           ///< The number of bodies in the save.
  uint64_t scenery_changes;  ///< The number of props and trees that have changed.
} crumple_save_summary;

typedef struct crumple_saved_body {
  uint32_t size;               ///< `sizeof` this struct.
  crumple_bool is_untouched;   ///< The body is whole and clean, so leaving it out loses nothing.
  uint64_t stable_id;          ///< The id under which the body was saved.
  crumple_box lattice_bounds;  ///< The box that the saved lattice fills: m, in body space.
} crumple_saved_body;

enum {
  CRUMPLE_LOSS_DENTS = 0,
  CRUMPLE_LOSS_PAINT = 1,
  CRUMPLE_LOSS_DIRT = 2,
  CRUMPLE_LOSS_PART = 3,
  CRUMPLE_LOSS_PANE = 4
};
/// What a load would do: drop what the body has no place for, clamp damage to the profile's limits,
/// or resample damage onto another lattice.
enum { CRUMPLE_CHANGE_DROPPED = 0, CRUMPLE_CHANGE_CLAMPED = 1, CRUMPLE_CHANGE_RESAMPLED = 2 };

/// Something in a save that a load would not bring back exactly. Its texts are valid until the
/// next preview on the same handle.
typedef struct crumple_load_loss {
  uint32_t size;       ///< `sizeof` this struct.
  uint32_t kind;       ///< A `CRUMPLE_LOSS_*`.
  uint32_t change;     ///< A `CRUMPLE_CHANGE_*`.
  uint32_t reserved;   ///< Padding. Leave it 0.
  uint64_t stable_id;  ///< Of the body that would suffer the loss.
  /// The name of the part or pane. For dents, paint and dirt, the name of the lost part that has
  /// them, or empty if they are the body's own.
  const char* name;
  const char* message;  ///< The loss in words, with figures but without the id.
} crumple_load_loss;

typedef struct crumple_stable_id_change {
  uint64_t from;  ///< A body's stable id in the save.
  uint64_t to;    ///< The body's new stable id. 0 leaves the body out.
} crumple_stable_id_change;

/// Saves the body's dents, paint, dirt, parts and glass.
CRUMPLE_FUNCTION crumple_body_save(crumple_body body, const uint8_t** bytes, uint64_t* byte_count);
/// The save may have been made from any body. The damage is resampled if the definitions differ.
CRUMPLE_FUNCTION crumple_body_load(crumple_body body, const uint8_t* bytes, uint64_t byte_count);

/// All shared state, with any bytes of the game's own, such as where its cars are.
CRUMPLE_FUNCTION crumple_world_save(crumple_world world, const uint8_t* game_bytes,
                                    uint64_t game_byte_count, const uint8_t** bytes,
                                    uint64_t* byte_count);
/// Bodies and scenery that the save lacks are made whole and clean, and debris is cleared.
/// A save with a body that the world lacks is refused. The last two give the game's own bytes back,
/// and may be null.
CRUMPLE_FUNCTION crumple_world_load(crumple_world world, const uint8_t* bytes, uint64_t byte_count,
                                    const uint8_t** game_bytes, uint64_t* game_byte_count);

/// Each lists what the load would drop or clamp, or fails as the load would for these bytes. With a
/// count of 0 the load is exact. They change nothing.
CRUMPLE_FUNCTION crumple_body_preview_load(crumple_body body, const uint8_t* bytes,
                                           uint64_t byte_count, crumple_load_loss* losses,
                                           uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_world_preview_load(crumple_world world, const uint8_t* bytes,
                                            uint64_t byte_count, crumple_load_loss* losses,
                                            uint32_t capacity, uint32_t* count);

/// Reads a save in full, and changes nothing.
CRUMPLE_FUNCTION crumple_inspect_save(const uint8_t* bytes, uint64_t byte_count,
                                      crumple_save_summary* summary);
/// These three list a save's bodies, the ids of its changed scenery, and the game's own bytes.
CRUMPLE_FUNCTION crumple_inspect_save_bodies(const uint8_t* bytes, uint64_t byte_count,
                                             crumple_saved_body* bodies, uint32_t capacity,
                                             uint32_t* count);
CRUMPLE_FUNCTION crumple_inspect_save_scenery(const uint8_t* bytes, uint64_t byte_count,
                                              uint64_t* ids, uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_inspect_save_game_bytes(const uint8_t* bytes, uint64_t byte_count,
                                                 uint8_t* game_bytes, uint32_t capacity,
                                                 uint32_t* count);

/// Lists the bytes of a world's save with some bodies under other stable ids. The changes are made
/// all at once, so two may swap. It fails if two bodies would share an id.
CRUMPLE_FUNCTION crumple_renumber_save(const uint8_t* bytes, uint64_t byte_count,
                                       const crumple_stable_id_change* changes,
                                       uint32_t change_count, uint8_t* renumbered,
                                       uint32_t capacity, uint32_t* count);

#ifdef __cplusplus
}
#endif
#endif
