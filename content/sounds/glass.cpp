// Glass rings high and clear, with next to nothing low.

#include "sounds/recipes.h"

namespace crumple::content::sounds {
namespace {

constexpr Material loose_shard{0.09F, 0.7F, 0.0F};
constexpr Material framed_pane{0.03F, 0.35F, 0.4F};

}  // namespace

void glass_crack(Track& track, Chance& chance) {
  // The crack runs in a few jumps.
  Track force = track.blank();
  force.tap(0.0F, 1.0F);
  force.crackle(chance, {0.0F, 0.0F, 0.008F}, 3000, 0.6F);
  force.crackle(chance, {0.02F, 0.01F, 0.05F}, 130, 0.6F);
  track.mix(force.through(plate_modes(chance, framed_pane, 1500, 13000, 32)), 0.8F);
  track.mix(force.band(2800, 15000), 0.6F);
  track.mix(thump(track, chance, 0.0F, 260, 0.01F), 0.2F);
}

void glass_shatter(Track& track, Chance& chance) {
  Track force = track.blank();
  force.tap(0.0F, 1.5F);
  force.crackle(chance, {0.0F, 0.001F, 0.035F}, 4000, 0.7F);
  track.mix(force.through(plate_modes(chance, framed_pane, 900, 13000, 40)), 0.8F);
  track.mix(force.band(2500, 15000), 0.6F);
  track.mix(thump(track, chance, 0.0F, 190, 0.016F), 0.3F);
  track.mix(shower(track, chance, {0.005F, 0.03F, 0.07F}, 40, loose_shard, 2200, 7000), 0.5F);
  // The pieces reach the ground.
  track.mix(shower(track, chance, {0.24F, 0.16F, 0.2F}, 64, loose_shard, 2600, 8000), 0.3F);
}

void glass_tinkle(Track& track, Chance& chance) {
  const float pitch = chance.spread(2700, 4400);
  const Track force = bounces(track, chance, 0.0F, 0.07F, 0.00004F);
  track.mix(force.through(plate_modes(chance, loose_shard, pitch, 15000, 8)), 1.0F);
  track.mix(force.band(3500, 15000), 0.25F);
  track.mix(shower(track, chance, {0.01F, 0.04F, 0.05F}, 5, loose_shard, 4000, 8000), 0.35F);
}

}  // namespace crumple::content::sounds
