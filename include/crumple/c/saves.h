#ifndef CRUMPLE_C_SAVES_H
#define CRUMPLE_C_SAVES_H
/// Saves, as bytes. Those that the library gives are valid until the same call is next made on
/// the same handle. A load is all or nothing, and makes no event.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct crumple_save_summary {
  uint32_t size;
  uint32_t version;
  crumple_bool is_world;
  uint32_t bodies;
  uint64_t scenery_changes;
} crumple_save_summary;

/// Its dents, paint, dirt, parts and glass.
CRUMPLE_FUNCTION crumple_body_save(crumple_body body, const uint8_t** bytes, uint64_t* byte_count);
/// The save may be that of any body: one of another definition is resampled.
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

/// Reads a save in full, and changes nothing.
CRUMPLE_FUNCTION crumple_inspect_save(const uint8_t* bytes, uint64_t byte_count,
                                      crumple_save_summary* summary);

#ifdef __cplusplus
}
#endif
#endif
