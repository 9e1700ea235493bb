// Wood has few modes, in the middle of the range, and they die within a few dozen cycles.

#include "sounds/recipes.h"

namespace crumple::content::sounds {
namespace {

constexpr Material dry_plank{0.007F, 0.7F, 0.15F};
constexpr Material green_trunk{0.004F, 0.95F, -0.2F};
constexpr Material fibres{0.003F, 0.7F, 0.2F};

Track leaves(const Track& like, Chance& chance, const Swell& swell) {
  Track layer = like.blank();
  layer.crackle(chance, swell, 5000, 1.0F);
  layer.noise(chance, swell, 0.06F);
  return layer.band(2200, 6500).wavering(chance, 14, 0.5F);
}

/// A few loud cracks, each with the tearing of fibres behind it.
Track splitting(const Track& like, Chance& chance, int cracks, float gap, float fall) {
  Track force = like.blank();
  float time = 0.0F;
  float size = 1.0F;
  for (int crack = 0; crack < cracks; ++crack) {
    force.tap(time, size);
    force.noise(chance, {time, 0.0F, 0.0012F}, 0.25F * size);
    force.crackle(chance, {time, 0.001F, 0.35F * gap}, 900, 0.55F * size);
    time += chance.around(gap, 0.6F);
    size *= chance.around(fall, 0.2F);
  }
  return force;
}

}  // namespace

void wood_crack(Track& track, Chance& chance) {
  Track force = splitting(track, chance, 5, 0.036F, 0.66F);
  force.crackle(chance, {0.01F, 0.02F, 0.06F}, 1500, 0.22F);
  track.mix(force.through(bar_modes(chance, dry_plank, chance.spread(210, 330), 1.7F, 5)), 0.6F);
  track.mix(force.through(plate_modes(chance, fibres, 450, 5000, 24)), 0.95F);
  track.mix(force.band(1200, 7000), 0.4F);
  track.mix(thump(track, chance, 0.0F, 120, 0.022F), 0.35F);
  track.mix(shower(track, chance, {0.12F, 0.08F, 0.08F}, 12, dry_plank, 450, 1600), 0.14F);
}

void wood_clatter(Track& track, Chance& chance) {
  const Track force = bounces(track, chance, 0.0F, 0.075F, 0.0003F);
  track.mix(force.through(bar_modes(chance, dry_plank, chance.spread(330, 560), 1.55F, 4)), 1.0F);
  track.mix(force.through(plate_modes(chance, fibres, 600, 4500, 16)), 0.5F);
}

void trunk_knock(Track& track, Chance& chance) {
  Track force = track.blank();
  force.tap(0.0F, 1.0F, 0.0009F);
  force.crackle(chance, {0.0F, 0.003F, 0.015F}, 900, 0.12F);
  track.mix(force.through(plate_modes(chance, green_trunk, 130, 1900, 16)), 1.0F);
  track.mix(thump(track, chance, 0.0F, 85, 0.04F), 0.7F);
  track.mix(leaves(track, chance, {0.04F, 0.12F, 0.2F}), 0.1F);
}

void trunk_snap(Track& track, Chance& chance) {
  const Modes trunk = plate_modes(chance, green_trunk, 110, 2200, 24);
  Track force = splitting(track, chance, 8, 0.085F, 0.74F);
  force.tap(0.0F, 1.0F);
  track.mix(force.through(trunk), 0.85F);
  track.mix(force.through(plate_modes(chance, fibres, 700, 4500, 16)), 0.75F);
  track.mix(force.band(1000, 6500), 0.3F);
  track.mix(thump(track, chance, 0.0F, 68, 0.06F), 0.6F);
  Track groan = track.blank();
  groan.creak(chance, 0.25F, 1.15F, chance.around(75, 0.3F), 22);
  track.mix(groan.through(plate_modes(chance, dry_plank, 280, 1800, 8)), 0.2F);
  track.mix(leaves(track, chance, {0.15F, 0.4F, 0.3F}), 0.06F);
}

void trunk_fall(Track& track, Chance& chance) {
  track.mix(thump(track, chance, 0.0F, 46, 0.1F), 1.0F);
  const float rebound = chance.between(0.2F, 0.3F);
  track.mix(thump(track, chance, rebound, 55, 0.07F), 0.35F);
  Track force = track.blank();
  force.tap(0.0F, 1.0F, 0.0015F);
  force.tap(rebound, 0.3F, 0.002F);
  track.mix(force.through(plate_modes(chance, green_trunk, 90, 1400, 16)), 0.6F);
  Track twigs = track.blank();
  twigs.crackle(chance, {0.0F, 0.03F, 0.14F}, 140, 1.0F);
  track.mix(twigs.through(plate_modes(chance, fibres, 700, 4500, 16)), 0.25F);
  track.mix(leaves(track, chance, {0.0F, 0.05F, 0.24F}), 0.2F);
}

}  // namespace crumple::content::sounds
