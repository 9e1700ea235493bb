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

/// Compares one body's save with the result of a trial load.
class LossFinder {
 public:
  LossFinder(std::uint64_t stable_id, std::vector<LoadLoss>& losses)
      : stable_id_(stable_id), losses_(losses) {}

  /// `part` is the name of a lost part, or empty for the body itself.
  void compare(const SkinImage& saved, const SkinImage& loaded, const std::string& part) {
    const bool is_resampled = saved.counts != loaded.counts || saved.bounds != loaded.bounds;
    const auto check = [&](LossKind kind, std::string_view noun, std::span<const Plane> before,
                           std::span<const Plane> after) {
      if (are_blank(before) || (!is_resampled && std::ranges::equal(before, after))) return;
      const LossChange change = are_blank(after) ? LossChange::dropped
                                : is_resampled   ? LossChange::resampled
                                                 : LossChange::clamped;
      constexpr std::array verbs{" dropped", " clamped to the profile's limits",
                                 " resampled to another lattice"};
      Error words = error_of("the ", noun, part.empty() ? "" : " of ", part,
                             kind == LossKind::dents ? " are" : " is",
                             verbs[static_cast<std::size_t>(change)]);
      if (kind == LossKind::dents) {
        words = error_of(words.message, ", from ", depth_in_millimetres(saved), " mm deep to ",
                         depth_in_millimetres(loaded));
      }
      losses_.push_back({stable_id_, kind, change, part, std::move(words.message)});
    };
    check(LossKind::dents, "dents", saved.steps, loaded.steps);
    check(LossKind::paint, "scraped paint", saved.marks, loaded.marks);
    check(LossKind::dirt, "dirt", saved.dirt, loaded.dirt);
  }

  void drop(LossKind kind, std::string_view noun, const std::string& name, std::string_view why) {
    losses_.push_back({stable_id_, kind, LossChange::dropped, name,
                       error_of("the ", noun, " ", name, " is dropped, since ", why).message});
  }

 private:
  std::uint64_t stable_id_;
  std::vector<LoadLoss>& losses_;
};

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

  LossFinder finder(body.stable_id(), losses);
  finder.compare(saved.skin, loaded.skin, "");
  for (const PartImage& part : saved.parts) {
    const auto kept = std::ranges::find(loaded.parts, part.name, &PartImage::name);
    if (kept != loaded.parts.end()) {
      finder.compare(part.skin, kept->skin, part.name);
      continue;
    }
    finder.drop(
        LossKind::part, part.state == PartState::off ? "lost part" : "loose part", part.name,
        part_in(body.definition(), part) ? "profile.hinged_parts is off" : "no part has that name");
  }
  for (const PaneImage& pane : saved.panes) {
    if (std::ranges::count(loaded.panes, pane.name, &PaneImage::name) == 0)
      finder.drop(LossKind::pane, "damaged pane", pane.name, "no pane has that name");
  }
}

}  // namespace crumple
