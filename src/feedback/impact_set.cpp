#include "base/tag.h"
#include "crumple/impacts.h"

namespace crumple {
namespace {

std::vector<ImpactSound> shipped_variants(std::string_view kind, float length) {
  std::vector<ImpactSound> sounds(4, {std::string(kind), length});
  for (std::size_t i = 0; i < sounds.size(); ++i)
    sounds[i].name.append("_").append(std::to_string(i + 1));
  return sounds;
}

/// Soft ground takes the sparks away, and with `muffles` the body's own ring too.
std::vector<SurfaceOverride> on_soft_ground(bool muffles) {
  std::optional<std::vector<ImpactSound>> thuds;
  if (muffles) thuds = shipped_variants("soft_thud", 0.4F);
  return {{{"dirt"}, thuds, "dust"},    {{"gravel"}, {}, "dust"},
          {{"grass"}, thuds, "leaves"}, {{"mud"}, thuds, "mud"},
          {{"snow"}, thuds, "snow"},    {{"water"}, shipped_variants("splash", 0.9F), "spray"}};
}

ImpactRow shipped_scrape_row() {
  std::vector<SurfaceOverride> rolls = on_soft_ground(false);
  for (SurfaceOverride& each : rolls) each.sounds = {ImpactSound{"roll_" + each.surfaces.front()}};
  return {.tag = std::string(tags::scrape),
          .sounds = {ImpactSound{"scrape_metal"}},
          .effect = "sparks",
          .volume = {0.25F, 1.0F},
          .pitch = {0.8F, 1.2F},
          .overrides = rolls};
}

}  // namespace

const ImpactRow* ImpactSet::find(std::string_view tag) const {
  for (; !tag.empty(); tag = parent_tag(tag)) {
    for (const ImpactRow& row : rows) {
      if (same_tag(row.tag, tag)) return &row;
    }
  }
  return nullptr;
}

ImpactSet ImpactSet::shipped() {
  // m within which a sound has its full volume: the heavier the thing, the further it carries.
  constexpr float light = 3.0F;
  constexpr float middling = 6.0F;
  constexpr float heavy = 10.0F;
  const std::vector<SurfaceOverride> muffled = on_soft_ground(true);
  ImpactSet set;
  set.rows.reserve(tags::built_in.size() + 1);
  const auto add = [&](std::string_view tag, std::string_view kind, float length,
                       const char* effect, float full_distance,
                       const std::vector<SurfaceOverride>& overrides = {}) {
    set.rows.push_back({.tag = std::string(tag),
                        .sounds = shipped_variants(kind, length),
                        .effect = effect,
                        .attenuation = {full_distance},
                        .overrides = overrides});
  };
  add(tags::impact, "thud", 0.4F, "dust", middling);
  add(tags::hit, "thud", 0.4F, "dust", middling, muffled);
  add(tags::vehicle_crash, "metal_crunch", 1.1F, "sparks", heavy, on_soft_ground(false));
  add(tags::prop_break, "smash", 0.6F, "dust", middling);
  add(tags::prop_break_wood, "wood_crack", 0.6F, "splinters", middling);
  add(tags::prop_break_metal, "metal_clang", 1.3F, "sparks", middling);
  add(tags::prop_debris, "clatter", 0.35F, "dust", light, muffled);
  add(tags::prop_debris_wood, "wood_clatter", 0.4F, "dust", light, muffled);
  add(tags::prop_debris_metal, "metal_clatter", 0.7F, "sparks", light, muffled);
  add(tags::glass_crack, "glass_crack", 0.4F, "glass", middling);
  add(tags::glass_break, "glass_shatter", 1.3F, "glass", middling);
  add(tags::glass_shard, "glass_tinkle", 0.45F, "", light);
  add(tags::tree_hit, "trunk_knock", 0.9F, "leaves", middling);
  add(tags::tree_break, "trunk_snap", 1.5F, "splinters", heavy);
  add(tags::tree_bend, "metal_bend", 1.4F, "sparks", heavy);
  add(tags::tree_land, "trunk_fall", 1.3F, "leaves", heavy);
  add(tags::part_hit, "panel_hit", 0.6F, "sparks", middling, muffled);
  add(tags::part_slam, "slam", 0.45F, "", middling);
  add(tags::part_slam_open, "hinge_stop", 0.45F, "", light);
  set.rows.push_back(shipped_scrape_row());
  return set;
}

}  // namespace crumple
