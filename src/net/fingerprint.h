#pragma once
/// Hashes of definitions, from which peers find out which settings differ, and settings as bytes.

#include "crumple/body_definition.h"
#include "crumple/bytes.h"
#include "crumple/settings.h"

namespace crumple {

/// A hash of each setting, and then of each further thing that must be the same.
using Fingerprint = std::vector<std::uint32_t>;

/// A fingerprint, with a name for each of its hashes to use in messages.
struct NamedHashes {
  /// Names what differs, such as "profile.buckle, its parts". Empty if nothing does.
  std::string differences(const Fingerprint& theirs) const;

  std::vector<std::string_view> names;
  Fingerprint print;
};

/// Each covers everything that applying a command reads.
NamedHashes hashes_of(const BodyDefinition& definition);
NamedHashes hashes_of(const PropDescription& prop);
NamedHashes hashes_of(const Species& species);
/// Each covers everything else that decides which commands are made.
NamedHashes judging_hashes_of(const BodyDefinition& definition);
NamedHashes judging_hashes_of(WorldSettings settings);

Fingerprint fingerprint_of(const auto& own) { return hashes_of(own).print; }
Fingerprint judging_fingerprint_of(const auto& own) { return judging_hashes_of(own).print; }
std::uint32_t digest_of(const Fingerprint& print);

std::string differences(const auto& own, const Fingerprint& theirs) {
  return hashes_of(own).differences(theirs);
}
/// An empty judging fingerprint matches everything.
std::string judging_differences(const auto& own, const Fingerprint& theirs) {
  return theirs.empty() ? "" : judging_hashes_of(own).differences(theirs);
}
/// Compares only the geometry in a judging fingerprint: the collision, and where the parts, panes
/// and wheels are.
std::string shape_differences(const BodyDefinition& own, const Fingerprint& theirs);

/// The settings of each hinge, and then of each pane.
std::vector<Setting> fitting_settings_of(BodyDescription& description);
Bytes write_settings(std::span<const Setting> rows);
/// Returns false if the bytes are malformed. The values still need validating.
bool read_settings(ByteSpan bytes, std::span<const Setting> rows);

}  // namespace crumple
