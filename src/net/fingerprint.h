#pragma once
/// Definitions as hashes, by which peers find out what differs, and their settings as bytes.

#include "crumple/body_definition.h"
#include "crumple/bytes.h"
#include "crumple/settings.h"

namespace crumple {

/// A hash of each setting, and then of each further thing that must be the same.
using Fingerprint = std::vector<std::uint32_t>;

Fingerprint fingerprint_of(const BodyDefinition& definition);
Fingerprint fingerprint_of(const PropDescription& prop);
Fingerprint fingerprint_of(const Species& species);
std::uint32_t digest_of(const Fingerprint& print);

/// Such as "profile.buckle, its parts", or nothing if they are the same.
std::string differences(const BodyDefinition& own, const Fingerprint& theirs);
std::string differences(const PropDescription& own, const Fingerprint& theirs);
std::string differences(const Species& own, const Fingerprint& theirs);

Bytes write_settings(std::span<const Setting> rows);
/// False if they are malformed. The values still need validating.
bool read_settings(ByteSpan bytes, std::span<const Setting> rows);

}  // namespace crumple
