// Things that hardly ring: masses, plastic, soil and water.

#include <cmath>

#include "sounds/recipes.h"

namespace crumple::content::sounds {
namespace {

constexpr Material hard_plastic{0.005F, 0.6F, 0.1F};

Track grit(const Track& like, Chance& chance, const Swell& swell, float low, float high) {
  Track layer = like.blank();
  layer.crackle(chance, swell, 2200, 1.0F);
  return layer.band(low, high);
}

}  // namespace

void thud(Track& track, Chance& chance) {
  track.mix(thump(track, chance, 0.0F, 78, 0.045F), 1.0F);
  Track force = track.blank();
  force.tap(0.0F, 1.0F, 0.0012F);
  track.mix(force.through(plate_modes(chance, {0.006F, 0.8F, -0.2F}, 150, 1500, 16)), 0.7F);
  track.mix(grit(track, chance, {0.0F, 0.001F, 0.014F}, 600, 2500), 0.1F);
}

void soft_thud(Track& track, Chance& chance) {
  track.mix(thump(track, chance, 0.0F, 64, 0.035F), 1.0F);
  track.mix(rush(track, chance, {0.0F, 0.005F, 0.03F}, 140, 450), 0.5F);
  track.mix(grit(track, chance, {0.005F, 0.02F, 0.045F}, 500, 1800), 0.09F);
}

void splash(Track& track, Chance& chance) {
  track.mix(rush(track, chance, {0.0F, 0.002F, 0.018F}, 400, 5000), 0.8F);
  track.mix(thump(track, chance, 0.0F, 95, 0.03F), 0.45F);
  track.mix(rush(track, chance, {0.02F, 0.06F, 0.13F}, 1500, 8000).wavering(chance, 70, 0.7F),
            0.35F);
  Track bubbles = track.blank();
  for (int i = 0; i < 150; ++i) {
    const float late = -std::log(chance.between(0.02F, 1));
    const float frequency = chance.spread(i < 12 ? 180.0F : 500.0F, i < 12 ? 500.0F : 4000.0F);
    const float size = chance.spiky() * std::exp(-0.6F * late) * std::sqrt(500.0F / frequency);
    bubble(bubbles, chance, 0.02F + 0.17F * late, frequency, size);
  }
  track.mix(bubbles, 0.5F);
}

void smash(Track& track, Chance& chance) {
  Track force = track.blank();
  force.tap(0.0F, 1.0F);
  force.crackle(chance, {0.0F, 0.002F, 0.03F}, 1400, 0.8F);
  track.mix(force.through(plate_modes(chance, hard_plastic, 280, 7000, 32)), 1.0F);
  track.mix(thump(track, chance, 0.0F, 105, 0.035F), 0.65F);
  track.mix(shower(track, chance, {0.06F, 0.08F, 0.1F}, 22, hard_plastic, 700, 2800), 0.22F);
}

void clatter(Track& track, Chance& chance) {
  const Track force = bounces(track, chance, 0.0F, 0.06F, 0.00015F);
  track.mix(force.through(plate_modes(chance, hard_plastic, chance.spread(350, 600), 6500, 16)),
            1.0F);
  track.mix(thump(track, chance, 0.0F, 170, 0.012F), 0.4F);
  track.mix(grit(track, chance, {0.0F, 0.002F, 0.03F}, 1500, 6000), 0.12F);
}

}  // namespace crumple::content::sounds
