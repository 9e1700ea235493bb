#pragma once
/// A body's whole state as plain numbers: what snapshots and saves hold.

#include "body/episode_log.h"
#include "crumple/body.h"

namespace crumple {

struct BodyState;

/// A number for each node, in the lattice's order, or none if all are 0.
using Plane = std::vector<std::int32_t>;
using DirtPlanes = std::array<Plane, 4>;

/// Peers share dirt in 256 levels, and a save keeps all 65536.
enum class DirtDetail { none, shared, exact };

/// The dents, paint and dirt of a body, or of a part that it has lost.
struct SkinImage {
  glm::ivec3 counts{4};
  Box bounds{};
  std::array<Plane, 3> steps{};
  std::array<Plane, 7> marks{};  ///< Wear, then `Lines`.
  DirtPlanes dirt{};
};

struct PartImage {
  std::string name{};
  std::uint8_t index = 0;  ///< The index by which a `PartRest` names the part.
  PartState state = PartState::swinging;
  SkinImage skin{};  ///< Only for a part that is off.
};

struct PaneImage {
  std::string name{};
  GlassAction damage{};
};

struct BodyImage {
  DirtDetail dirt_detail = DirtDetail::none;
  /// With a history, the dents are those before its entries.
  SkinImage skin{};
  std::optional<EpisodeLog::History> history{};
  std::vector<PartImage> parts{};  ///< Those that are not latched.
  std::vector<PaneImage> panes{};  ///< Those that are not intact.
};

/// Copies a body's state to an image and back. It is a friend of `Body` and of the classes that
/// hold a body's state.
struct BodySerializer {
  static BodyImage capture(const Body& body, DirtDetail detail, bool with_history);
  /// Refuses a history that this definition cannot have had. Any other image can be restored.
  static Result<void> check(const BodyImage& image, const BodyDefinition& definition);
  /// Restores the image exactly where the body's definition allows, and otherwise resamples it. An
  /// image with no history starts a new epoch. One with no dirt leaves the body's dirt as it is.
  static void restore(Body& body, const BodyImage& image);
  /// A copy without the dirt.
  static Body copy_without_dirt(const Body& body);

  static DirtPlanes dirt_of(const Body& body, DirtDetail detail);
  static void set_shared_dirt(Body& body, DirtChannel channel, const Plane& levels);
  /// The body itself for layer 0, and then its lost parts. Null for a part that is not off.
  static Body* layer(Body& body, std::size_t layer);
  static EpisodeLog& log_of(Body& body);

 private:
  static SkinImage take_skin(const Body& body, const Lattice& lattice, DirtDetail detail);
  static void restore_skin(BodyState& state, const SkinImage& skin, DirtDetail detail);
  static void restore_fittings(BodyState& body, const BodyImage& image);
  static void fill(Paint& paint, const SkinImage& skin);
  static void fill(DirtGrid& dirt, DirtChannel channel, const Plane& plane, int scale);
};

/// The index that an image's part has in a definition.
std::optional<std::size_t> part_in(const BodyDefinition& definition, const PartImage& part);

/// The hash of one channel's dirt at the 256 levels that peers share. 0 if the channel is clean.
std::uint32_t shared_dirt_hash(const Body& body, DirtChannel channel);
/// The same for all channels, on the body and on its lost parts.
std::uint64_t shared_dirt_hash(const Body& body);

}  // namespace crumple
