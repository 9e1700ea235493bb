#include <cmath>

#include "sounds/recipes.h"

namespace crumple::content::sounds {

Track thump(const Track& like, Chance& chance, float time, float frequency, float decay) {
  Track body = like.blank();
  const float lowest = chance.around(frequency);
  for (const float ratio : {1.0F, 1.58F, 2.31F, 3.4F})
    body.ring(time, {chance.around(lowest * ratio, 0.06F), decay / ratio, 1.0F / ratio}, 0.85F);
  Track layer = like.blank();
  layer.mix(body, 1.0F);
  layer.mix(rush(like, chance, {time, 0.002F, decay}, 0.6F * lowest, 4.0F * lowest), 0.6F);
  return layer;
}

Track bounces(const Track& like, Chance& chance, float time, float first_gap, float contact) {
  Track force = like.blank();
  float gap = chance.around(first_gap, 0.3F);
  float size = 1.0F;
  for (int hop = 0; hop < 7; ++hop) {
    force.tap(time, size, chance.around(contact, 0.4F));
    time += chance.around(gap, 0.25F);
    gap *= 0.68F;
    size *= chance.between(0.4F, 0.7F);
  }
  return force;
}

Track rush(const Track& like, Chance& chance, const Swell& swell, float low, float high) {
  Track layer = like.blank();
  layer.noise(chance, swell, 1.0F);
  return layer.band(low, high);
}

Track shower(const Track& like, Chance& chance, const Swell& swell, int count,
             const Material& material, float lowest, float highest) {
  Track layer = like.blank();
  for (int bit = 0; bit < count; ++bit) {
    const float rise = chance.between(0, swell.attack);
    const float late = -std::log(chance.between(0.02F, 1));
    const float time = swell.start + rise + swell.decay * late;
    const float pitch = chance.spread(lowest, highest);
    const float size = chance.spread(0.15F, 1) * std::exp(-0.55F * late);
    layer.strike(time, plate_modes(chance, material, pitch, 3.2F * pitch, 4), size);
    layer.noise(chance, {time, 0.0F, 0.0007F}, size);
  }
  return layer;
}

void bubble(Track& track, Chance& chance, float time, float frequency, float size) {
  const float decay = 1.0F / (0.13F * frequency + 0.0072F * std::pow(frequency, 1.5F)) * 3.0F;
  track.ring(time, {frequency, decay, size}, chance.between(1.05F, 1.35F));
}

}  // namespace crumple::content::sounds
