#ifndef CRUMPLE_C_NETWORK_H
#define CRUMPLE_C_NETWORK_H
/// Replication, as bytes that the game carries. Give a world each message as it arrives, and after
/// each step or frame, call `crumple_network_send` and carry its messages. A peer is a client, by
/// any number that the authority's game gives it; 0 is the authority. Bodies match by stable id.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  CRUMPLE_JOIN_ALONE = 0,
  CRUMPLE_JOIN_JOINING = 1,
  CRUMPLE_JOIN_CATCHING_UP = 2,
  CRUMPLE_JOIN_JOINED = 3,  ///< As an authority always is.
  CRUMPLE_JOIN_TURNED_AWAY = 4
};

enum {
  CRUMPLE_NETWORK_EVENT_JOINED = 0,         ///< `peer` was let in.
  CRUMPLE_NETWORK_EVENT_TURNED_AWAY = 1,    ///< For `reason`. Close its connection after sending.
  CRUMPLE_NETWORK_EVENT_REFUSED = 2,        ///< Something that `peer` sent, for `reason`.
  CRUMPLE_NETWORK_EVENT_OWNER_CHANGED = 3,  ///< `peer` owns `body` now.
  CRUMPLE_NETWORK_EVENT_HEALED = 4,  ///< A hash check failed, for `body` or else the scenery.
  CRUMPLE_NETWORK_EVENT_SHOVED = 5,  ///< Another player hit `body`, which was given `impulse`.
  CRUMPLE_NETWORK_EVENT_TELEPORTED =
      6  ///< `peer` has teleported `body`. Put its copy there at once.
};

/// Reliable messages to one peer must all arrive, in order. The others may be lost or reordered.
typedef struct crumple_message {
  uint32_t size;             ///< `sizeof` this struct.
  crumple_bool is_reliable;  ///< The message must arrive, in order with the other reliable ones.
  uint64_t peer;             ///< The peer to send the message to.
  /// For that peer's `crumple_network_receive`. Valid until the next `crumple_network_send`.
  const uint8_t* bytes;
  uint64_t byte_count;  ///< The number of `bytes`.
} crumple_message;

typedef struct crumple_network_event {
  uint32_t size;      ///< `sizeof` this struct.
  uint32_t kind;      ///< A `CRUMPLE_NETWORK_EVENT_*`.
  uint64_t peer;      ///< 0 for the authority.
  crumple_body body;  ///< 0 if the event is not about a body.
  /// For a refusal, a fixed name such as "password" or "too_fast". Otherwise empty.
  const char* reason;
  const char* text;      ///< The reason, in words.
  crumple_vec3 impulse;  ///< For a shove: N s, in world space.
  uint32_t reserved;     ///< Padding. Leave it 0.
  crumple_pose pose;     ///< For a teleport: the body's pose just afterwards.
  /// For a teleport: m/s and rad/s, in world space.
  crumple_vec3 linear_velocity, angular_velocity;
  float age;            ///< For a teleport: s since it happened.
  uint32_t reserved_2;  ///< Padding. Leave it 0.
} crumple_network_event;

/// The functions with which a client proves that it knows the password. Each returns 0 if it fails,
/// and is called inside `crumple_network_receive`.
typedef struct crumple_cryptography {
  uint32_t size;      ///< `sizeof` this struct.
  uint32_t reserved;  ///< Padding. Leave it 0.
  void* user;         ///< Passed to both functions.
  /// Writes 32 bytes of a hash such as HMAC-SHA-256, the same on every peer. The key has from 1 to
  /// 1024 bytes.
  crumple_bool (*keyed_hash)(void* user, const uint8_t* key, uint64_t key_size,
                             const uint8_t* message, uint64_t message_size, uint8_t* hash);
  /// Writes `count` bytes that nobody can predict.
  crumple_bool (*random_bytes)(void* user, uint8_t* bytes, uint64_t count);
} crumple_cryptography;

typedef struct crumple_network_status {
  uint32_t size;   ///< `sizeof` this struct.
  uint32_t state;  ///< A `CRUMPLE_JOIN_*`.
  uint64_t self;   ///< This world's peer id, once the authority has let it in.
  /// Totals since the world was made, as in `crumple::NetworkCounters`.
  uint64_t bytes_sent, bytes_received, snapshots, replays, heals, refusals;
  /// Totals of what `network.bytes_per_second` put off, and dropped.
  uint64_t sends_deferred, updates_dropped;
  crumple_bool is_idle;  ///< Nothing waits to be sent, and no report waits for an answer.
  uint32_t reserved;     ///< Padding. Leave it 0.
} crumple_network_status;

/// A square of the ground, `network.cell_size` m across.
typedef struct crumple_cell {
  int32_t x, z;  ///< The cell's indices along the world's X and Z.
} crumple_cell;

/// A client joins only if both are the same as the authority's. The password is never sent.
CRUMPLE_FUNCTION crumple_network_set_credentials(crumple_world world, const char* password,
                                                 const char* game);
/// Both functions are needed. With a password and without them, `crumple_network_add_peer` and
/// `crumple_network_join` fail.
CRUMPLE_FUNCTION crumple_network_set_cryptography(crumple_world world,
                                                  const crumple_cryptography* functions);

/// Only an authority makes the calls from here to `crumple_network_set_all_cells`. Add a peer as
/// its connection opens. When it is removed, its bodies go back to the authority.
CRUMPLE_FUNCTION crumple_network_add_peer(crumple_world world, uint64_t peer);
CRUMPLE_FUNCTION crumple_network_remove_peer(crumple_world world, uint64_t peer);
/// In place of `network.max_message_size` and `network.bytes_per_second`.
CRUMPLE_FUNCTION crumple_network_set_limits(crumple_world world, uint64_t peer,
                                            int32_t max_message_size, int32_t bytes_per_second);
/// The owner simulates a body, and reports its damage and dirt. At first the authority owns all.
CRUMPLE_FUNCTION crumple_network_set_owner(crumple_body body, uint64_t peer);
/// These three choose the bodies, and the cells of scenery, that a peer hears about. At first a
/// peer hears about all of them.
CRUMPLE_FUNCTION crumple_network_set_relevant(crumple_body body, uint64_t peer,
                                              crumple_bool is_relevant);
CRUMPLE_FUNCTION crumple_network_set_cells(crumple_world world, uint64_t peer,
                                           const crumple_cell* cells, uint32_t count);
CRUMPLE_FUNCTION crumple_network_set_all_cells(crumple_world world, uint64_t peer);
/// The cells within `radius` m of `centre`, up to 64 cells away.
CRUMPLE_FUNCTION crumple_network_get_cells_around(crumple_world world, const crumple_point* centre,
                                                  float radius, crumple_cell* cells,
                                                  uint32_t capacity, uint32_t* count);

/// A client calls this as its connection opens, and again on a new one.
CRUMPLE_FUNCTION crumple_network_join(crumple_world world);
/// Leaves the game. The world keeps what the authority has confirmed, and plays on alone.
CRUMPLE_FUNCTION crumple_network_leave(crumple_world world);

/// On a client, `peer` is ignored. A message that is refused is no error: it is counted and listed.
CRUMPLE_FUNCTION crumple_network_receive(crumple_world world, uint64_t peer, const uint8_t* bytes,
                                         uint64_t byte_count);
/// Makes the messages and events of the `seconds` since the last call. They, and all that they
/// point to, hold until the next.
CRUMPLE_FUNCTION crumple_network_send(crumple_world world, float seconds);
CRUMPLE_FUNCTION crumple_network_get_messages(crumple_world world, crumple_message* messages,
                                              uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_network_get_events(crumple_world world, crumple_network_event* events,
                                            uint32_t capacity, uint32_t* count);
/// Makes the next send include changed dirt, and rounds this world's own dirt to the precision that
/// is sent.
CRUMPLE_FUNCTION crumple_network_flush(crumple_world world);

CRUMPLE_FUNCTION crumple_network_get_status(crumple_world world, crumple_network_status* status);
/// `is_local` says whether this world owns the body, or is playing alone.
CRUMPLE_FUNCTION crumple_network_get_owner(crumple_body body, uint64_t* peer,
                                           crumple_bool* is_local);

#ifdef __cplusplus
}
#endif
#endif
