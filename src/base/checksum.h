#pragma once

#include <optional>

#include "crumple/bytes.h"

namespace crumple {

/// Adds the CRC-32 of the bytes to them, the lowest byte first.
void append_checksum(Bytes& bytes);
/// What came before the checksum, if that holds.
std::optional<ByteSpan> without_checksum(ByteSpan bytes);
std::uint32_t checksum_of(ByteSpan bytes);

}  // namespace crumple
