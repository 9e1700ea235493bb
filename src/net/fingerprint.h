#pragma once
/// Definitions as hashes, by which peers find out what differs, and their settings as bytes.

#include "crumple/body_definition.h"
#include "crumple/bytes.h"
#include "crumple/settings.h"

namespace crumple {

/// A hash of each setting, and then of each further thing that must be the same.
using Fingerprint = std::vector<std::uint32_t>;

/// Of all that applying a command reads.
Fingerprint fingerprint_of(const BodyDefinition& definition);
/// Of all else that decides which commands are made.
Fingerprint judging_print_of(const BodyDefinition& definition);
Fingerprint judging_print_of(const WorldSettings& settings);
Fingerprint fingerprint_of(const PropDescription& prop);
Fingerprint fingerprint_of(const Species& species);
std::uint32_t digest_of(const Fingerprint& print);

/// Such as "profile.buckle, its parts", or nothing if they are the same.
std::string differences(const BodyDefinition& own, const Fingerprint& theirs);
std::string differences(const PropDescription& own, const Fingerprint& theirs);
std::string differences(const Species& own, const Fingerprint& theirs);
/// Likewise. An empty print claims nothing, so nothing differs from it.
std::string judging_differences(const BodyDefinition& own, const Fingerprint& theirs);
std::string judging_differences(const WorldSettings& own, const Fingerprint& theirs);
/// Of a judging print, only what is no setting: the collision, and where parts, panes and wheels
/// are.
std::string shape_differences(const BodyDefinition& own, const Fingerprint& theirs);

/// Those of each hinge, and then of each pane.
std::vector<Setting> fitting_settings_of(BodyDescription& description);
Bytes write_settings(std::span<const Setting> rows);
/// False if they are malformed. The values still need validating.
bool read_settings(ByteSpan bytes, std::span<const Setting> rows);

}  // namespace crumple
