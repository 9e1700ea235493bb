#pragma once
/// Hashes of definitions, from which peers find out which settings differ, and settings as bytes.

#include "crumple/body_definition.h"
#include "crumple/bytes.h"
#include "crumple/settings.h"

namespace crumple {

/// A hash of each setting, and then of each further thing that must be the same.
using Fingerprint = std::vector<std::uint32_t>;

/// Covers everything that applying a command reads.
Fingerprint fingerprint_of(const BodyDefinition& definition);
/// Covers everything else that decides which commands are made.
Fingerprint judging_fingerprint_of(const BodyDefinition& definition);
Fingerprint judging_fingerprint_of(const WorldSettings& settings);
Fingerprint fingerprint_of(const PropDescription& prop);
Fingerprint fingerprint_of(const Species& species);
std::uint32_t digest_of(const Fingerprint& print);

/// Names what differs, such as "profile.buckle, its parts". Empty if nothing does.
std::string differences(const BodyDefinition& own, const Fingerprint& theirs);
std::string differences(const PropDescription& own, const Fingerprint& theirs);
std::string differences(const Species& own, const Fingerprint& theirs);
/// The same for a judging fingerprint. An empty one matches everything.
std::string judging_differences(const BodyDefinition& own, const Fingerprint& theirs);
std::string judging_differences(const WorldSettings& own, const Fingerprint& theirs);
/// Compares only the geometry in a judging fingerprint: the collision, and where the parts, panes
/// and wheels are.
std::string shape_differences(const BodyDefinition& own, const Fingerprint& theirs);

/// The settings of each hinge, and then of each pane.
std::vector<Setting> fitting_settings_of(BodyDescription& description);
Bytes write_settings(std::span<const Setting> rows);
/// Returns false if the bytes are malformed. The values still need validating.
bool read_settings(ByteSpan bytes, std::span<const Setting> rows);

}  // namespace crumple
