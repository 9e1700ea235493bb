#pragma once
/// Dirt travels as whole channels, and only those that have changed.

#include <map>

#include "net/channel.h"

namespace crumple {

/// The hashes of the dirt that another peer has, by layer. It may have anything on any other layer.
using KnownDirt = std::pmr::map<std::uint8_t, std::array<std::uint32_t, 4>>;

/// Writes the dirt that the other peer lacks, and adds it to `known`.
void share_dirt(Body& body, std::uint32_t rinses, KnownDirt& known, Channel& link);
/// Changes with the dirt of the body, or of a part that it has lost.
std::uint64_t dirt_revision_of(Body& body);
KnownDirt dirt_hashes(Body& body, Memory memory);
std::uint64_t sum_of(const KnownDirt& known);
/// False if the record is malformed. One for a part that is not off here is passed over.
bool apply_dirt_update(Body& body, const wire::DirtUpdate& update);
/// The layer that a command makes anew, if it does.
std::optional<std::uint8_t> layer_lost_by(const Command& command);
/// Rounds the dirt to the levels that peers share.
void round_dirt(Body& body);

}  // namespace crumple
