// A load is tried on a copy of the body and compared with the save, so that the answer cannot drift
// from what loading does.

#include "net/load_losses.h"

#include "base/message.h"

namespace crumple {
namespace {

using LossKind = LoadLoss::Kind;
using LossChange = LoadLoss::Change;

bool are_blank(std::span<const Plane> planes) {
  return std::ranges::all_of(planes, [](const Plane& plane) {
    return std::ranges::all_of(plane, [](std::int32_t value) { return value == 0; });
  });
}

/// The longest travel of any node.
int depth_in_millimetres(const SkinImage& skin) {
  float longest = 0.0F;
  const int nodes = skin.counts.x * skin.counts.y * skin.counts.z;
  for (std::size_t node = 0; node < static_cast<std::size_t>(nodes); ++node) {
    const auto along = [&](std::size_t axis) {
      return skin.steps[axis].empty() ? 0.0F : static_cast<float>(skin.steps[axis][node]);
    };
    longest = std::max(longest, glm::length(Vec3(along(0), along(1), along(2))));
  }
  return static_cast<int>(std::lround(1000.0F * metres_per_step * longest));
}

/// Compares a saved skin with the result of a trial load. `part` is the name of a lost part, or
/// empty for the body itself.
void compare_skins(const SkinImage& saved, const SkinImage& loaded, std::uint64_t stable_id,
                   const std::string& part, std::vector<LoadLoss>& losses) {
  const bool is_resampled = saved.counts != loaded.counts || saved.bounds != loaded.bounds;
  const auto check = [&](LossKind kind, std::string_view noun, std::span<const Plane> before,
                         std::span<const Plane> after) {
    if (are_blank(before) || (!is_resampled && std::ranges::equal(before, after))) return;
    const LossChange change = are_blank(after) ? LossChange::dropped
                              : is_resampled   ? LossChange::resampled
                                               : LossChange::clamped;
    constexpr std::array verbs{" dropped", " clamped to the profile's limits",
                               " resampled to another lattice"};
    Error words =
        error_of("the ", noun, part.empty() ? "" : " of ", part,
                 kind == LossKind::dents ? " are" : " is", verbs[static_cast<std::size_t>(change)]);
    if (kind == LossKind::dents) {
      words = error_of(words.message, ", from ", depth_in_millimetres(saved), " mm deep to ",
                       depth_in_millimetres(loaded));
    }
    losses.push_back({stable_id, kind, change, part, std::move(words.message)});
  };
  check(LossKind::dents, "dents", saved.steps, loaded.steps);
  check(LossKind::paint, "scraped paint", saved.marks, loaded.marks);
  check(LossKind::dirt, "dirt", saved.dirt, loaded.dirt);
}

}  // namespace

bool is_untouched(const BodyImage& image) {
  return image.parts.empty() && image.panes.empty() && are_blank(image.skin.steps) &&
         are_blank(image.skin.marks) && are_blank(image.skin.dirt);
}

void add_load_losses(const Body& body, const BodyImage& saved, std::vector<LoadLoss>& losses) {
  if (is_untouched(saved)) return;
  Body trial = BodySerializer::copy_without_dirt(body);
  BodySerializer::restore(trial, saved);
  const BodyImage loaded = BodySerializer::capture(trial, saved.dirt_detail, false);

  const auto drop = [&](LossKind kind, const char* noun, const std::string& name, const char* why) {
    losses.push_back({body.stable_id(), kind, LossChange::dropped, name,
                      error_of("the ", noun, " ", name, " is dropped, since ", why).message});
  };
  compare_skins(saved.skin, loaded.skin, body.stable_id(), "", losses);
  for (const PartImage& part : saved.parts) {
    const auto kept = std::ranges::find(loaded.parts, part.name, &PartImage::name);
    if (kept != loaded.parts.end()) {
      compare_skins(part.skin, kept->skin, body.stable_id(), part.name, losses);
      continue;
    }
    drop(
        LossKind::part, part.state == PartState::off ? "lost part" : "loose part", part.name,
        part_in(body.definition(), part) ? "profile.hinged_parts is off" : "no part has that name");
  }
  for (const PaneImage& pane : saved.panes) {
    if (std::ranges::count(loaded.panes, pane.name, &PaneImage::name) == 0)
      drop(LossKind::pane, "damaged pane", pane.name, "no pane has that name");
  }
}

}  // namespace crumple
