#pragma once
/// Saves of a body that is in no world, and what can be learnt of any save before it is loaded.
/// `World::save` makes the same format, and docs/saves.md describes it.

#include "crumple/body.h"
#include "crumple/bytes.h"

namespace crumple {

/// The newest version of the format, which is the one that is written.
inline constexpr int save_version = 1;

/// Saves the body's dents, paint, dirt, parts and glass.
CRUMPLE_API Bytes save(const Body& body);
/// Loads a save into the body, or on an error changes nothing. The result is exact unless the
/// definition has changed: the damage is then resampled as by `Body::copy_from`. Starts a new
/// epoch.
CRUMPLE_API Result<void> load(Body& body, ByteSpan saved);

/// Something in a save that a load would not bring back exactly.
struct LoadLoss {
  enum class Kind { dents, paint, dirt, part, pane };
  enum class Change {
    dropped,    ///< The body has no such part or pane, or its profile turns that damage off.
    clamped,    ///< It is held to the profile's limits.
    resampled,  ///< The body has another lattice. It is held to the limits too.
  };

  std::uint64_t stable_id = 0;      ///< Of the body that would suffer the loss.
  Kind kind = Kind::dents;          ///< What is affected.
  Change change = Change::dropped;  ///< What the load would do to it.
  /// The name of the part or pane. For dents, paint and dirt, the name of the lost part that has
  /// them, or empty if they are the body's own.
  std::string name{};
  std::string message{};  ///< The loss in words, with figures but without the id.
};

/// What `load` would lose, or the error that it would give. With an empty list the load is exact.
/// It changes nothing, and also serves a body of a world. See also `World::preview_load`.
CRUMPLE_API Result<std::vector<LoadLoss>> preview_load(const Body& body, ByteSpan saved);

struct SavedBody {
  std::uint64_t stable_id = 0;  ///< The id under which the body was saved.
  Box lattice_bounds{};         ///< The box that the saved lattice fills: m, in body space.
  bool is_untouched = true;     ///< The body is whole and clean, so leaving it out loses nothing.
};

struct SaveSummary {
  int version = 0;                        ///< Of the save's format.
  bool is_world = false;                  ///< False for the save of one body.
  std::size_t bodies = 0;                 ///< The number of bodies in the save.
  std::size_t scenery_changes = 0;        ///< The number of props and trees that have changed.
  Bytes own_bytes{};                      ///< The bytes that the game gave to `World::save`.
  std::vector<SavedBody> saved_bodies{};  ///< One for each body.
  /// The stable id of each prop or tree that has changed.
  std::vector<std::uint64_t> scenery_ids{};
};

/// Whether the bytes begin as a save does, of any version.
CRUMPLE_API bool looks_like_save(ByteSpan bytes);
/// Reads a save in full, and changes nothing.
CRUMPLE_API Result<SaveSummary> inspect_save(ByteSpan saved);

struct StableIdChange {
  std::uint64_t from = 0;  ///< A body's stable id in the save.
  std::uint64_t to = 0;    ///< The body's new stable id. 0 leaves the body out.
};

/// A world's save with some bodies under other stable ids, for a level whose bodies have changed.
/// The changes are made all at once, so two may swap. It fails if two bodies would share an id.
CRUMPLE_API Result<Bytes> renumber_save(ByteSpan saved, std::span<const StableIdChange> changes);

}  // namespace crumple
