// Tyres on each surface, sliding metal and an engine.

#include <array>
#include <cmath>

#include "crumple/sounds.h"
#include "sounds/recipes.h"

namespace crumple::content::sounds {
namespace {

Track steady_noise(const Track& like, Chance& chance, float low, float high) {
  Track layer = like.blank();
  layer.noise(chance);
  return layer.band(low, high);
}

Track steady_crackle(const Track& like, Chance& chance, float density) {
  Track layer = like.blank();
  layer.crackle(chance, density);
  return layer;
}

/// What the bumps in the ground send up through the tyres.
Track rumble(const Track& like, Chance& chance, float highest, float roughness) {
  return steady_noise(like, chance, 40, highest)
      .band(25, 2 * highest)
      .wavering(chance, 11, roughness);
}

Track bubbling(const Track& like, Chance& chance, float density, float low, float high) {
  Track layer = like.blank();
  for (int left = static_cast<int>(density * like.length()); left > 0; --left) {
    const float time = chance.between(0, like.length());
    const float frequency = chance.spread(low, high);
    bubble(layer, chance, time, frequency, chance.spiky() * std::sqrt(low / frequency));
  }
  return layer;
}

}  // namespace

void roll_asphalt(Track& track, Chance& chance) {
  // Air pumped from the tread roars near 1 kHz, and the air inside the tyre hums near 220 Hz.
  track.mix(steady_noise(track, chance, 700, 1150).band(300, 3000).wavering(chance, 5, 0.08F),
            1.0F);
  track.mix(rumble(track, chance, 160, 0.1F), 0.7F);
  const Modes cavity{{212, 0.04F, 1.0F}, {231, 0.04F, 0.8F}, {440, 0.025F, 0.4F}};
  track.mix(steady_noise(track, chance, 100, 800).through(cavity), 0.35F);
}

void roll_dirt(Track& track, Chance& chance) {
  track.mix(rumble(track, chance, 190, 0.55F), 1.0F);
  track.mix(steady_crackle(track, chance, 2600).band(350, 1500).wavering(chance, 16, 0.6F), 0.55F);
  track.mix(steady_crackle(track, chance, 45).band(1200, 4500), 0.14F);
}

void roll_mud(Track& track, Chance& chance) {
  track.mix(steady_crackle(track, chance, 900).band(250, 1300).wavering(chance, 9, 1.2F), 0.45F);
  track.mix(rumble(track, chance, 110, 0.6F), 0.8F);
  track.mix(bubbling(track, chance, 70, 220, 1100), 0.5F);
  // Each squelch is wet crackle in a pocket of its own size.
  constexpr int pockets = 4;
  for (int pocket = 0; pocket < pockets; ++pocket) {
    Track suck = track.blank();
    for (int i = 0; i < 4; ++i) {
      const float place = static_cast<float>(i * pockets + pocket) + chance.between(0, 1);
      suck.crackle(chance, {place * track.length() / (4 * pockets), 0.05F, 0.018F}, 1500, 1.0F);
    }
    const float pitch = chance.spread(350, 900);
    track.mix(suck.through({{pitch, 0.004F, 1.0F}, {2.4F * pitch, 0.002F, 0.6F}}), 0.6F);
  }
}

void roll_snow(Track& track, Chance& chance) {
  // Packed crystals give way in quick runs, which squeak.
  Track runs = track.blank();
  for (int left = static_cast<int>(22 * track.length()); left > 0; --left) {
    const float time = chance.between(0, track.length());
    const float pace = chance.spread(220, 700);
    runs.creak(chance, time, time + chance.between(0.025F, 0.07F), pace, 0.7F * pace);
  }
  track.mix(runs.through(plate_modes(chance, {0.002F, 0.3F, 0.0F}, 750, 2300, 8)), 0.9F);
  track.mix(steady_crackle(track, chance, 5000).band(900, 2800).wavering(chance, 24, 0.8F), 0.55F);
  track.mix(rumble(track, chance, 120, 0.3F), 0.45F);
}

void roll_water(Track& track, Chance& chance) {
  track.mix(steady_noise(track, chance, 2200, 9000).wavering(chance, 7, 0.3F), 0.8F);
  track.mix(bubbling(track, chance, 650, 450, 4500), 0.8F);
  track.mix(steady_noise(track, chance, 180, 750).wavering(chance, 4, 0.7F), 0.55F);
}

void roll_grass(Track& track, Chance& chance) {
  track.mix(rumble(track, chance, 105, 0.4F), 1.0F);
  track.mix(steady_noise(track, chance, 2200, 5500).wavering(chance, 9, 0.65F), 0.33F);
  track.mix(steady_noise(track, chance, 250, 1400).wavering(chance, 9, 0.5F), 0.16F);
  track.mix(steady_crackle(track, chance, 220).band(3000, 8000), 0.12F);
}

void roll_gravel(Track& track, Chance& chance) {
  const Material stone{0.004F, 0.6F, 0.0F};
  for (const float size : {800.0F, 1400.0F, 2400.0F}) {
    const Track clicks = steady_crackle(track, chance, 0.14F * size).wavering(chance, 13, 0.6F);
    track.mix(clicks.through(plate_modes(chance, stone, size, 3.5F * size, 8)), 0.7F);
  }
  track.mix(steady_crackle(track, chance, 1500).band(500, 7000).wavering(chance, 18, 0.7F), 0.5F);
  track.mix(rumble(track, chance, 200, 0.45F), 0.55F);
}

void scrape_metal(Track& track, Chance& chance) {
  const Track grinding = steady_crackle(track, chance, 3500).wavering(chance, 38, 0.8F);
  track.mix(grinding.through(plate_modes(chance, {0.025F, 0.4F, 0.1F}, 260, 7500, 56)), 1.0F);
  track.mix(grinding.band(1800, 9000), 0.5F);
  track.mix(rumble(track, chance, 220, 0.6F), 0.45F);
  // An edge catches now and then, and shrieks.
  Track catching = track.blank();
  for (int i = 0; i < 6; ++i) {
    const float time = chance.between(0, track.length());
    const float pace = chance.spread(700, 1500);
    catching.creak(chance, time, time + chance.between(0.15F, 0.4F), pace, chance.around(pace));
  }
  track.mix(catching.through(plate_modes(chance, {0.015F, 0.3F, 0.0F}, 1500, 5500, 16)), 0.5F);
}

void engine(Track& track, Chance& chance) {
  // No two cylinders fire alike, which puts the half orders between the firing's harmonics.
  constexpr std::array cylinders{1.0F, 0.78F, 0.93F, 0.7F};
  constexpr float between_firings = 30.0F / engine_sound_rpm;
  const auto firings = static_cast<std::size_t>(std::lround(track.length() / between_firings));
  Track exhaust = track.blank();
  Track gas = track.blank();
  Track valves = track.blank();
  for (std::size_t i = 0; i < firings; ++i) {
    const float time = (static_cast<float>(i) + chance.between(0.2F, 0.215F)) * between_firings;
    const float size = chance.around(cylinders[i % cylinders.size()], 0.08F);
    exhaust.tap(time, size, 0.0007F);
    gas.noise(chance, {time, 0.0005F, 0.0025F}, size);
    valves.tap(time + 0.4F * between_firings, chance.between(0.3F, 1));
  }
  const Modes pipe{{98, 0.012F, 0.6F},   {185, 0.012F, -0.7F}, {270, 0.011F, 0.8F},
                   {385, 0.009F, -0.8F}, {540, 0.007F, 0.8F},  {750, 0.005F, -0.8F},
                   {1050, 0.004F, 0.7F}, {1500, 0.003F, -0.6F}};
  track.mix(exhaust.through(pipe), 1.0F);
  track.mix(gas.band(300, 1600), 0.27F);
  track.mix(valves.through(plate_modes(chance, {0.003F, 0.4F, 0.0F}, 1800, 5500, 8)), 0.05F);
}

}  // namespace crumple::content::sounds
