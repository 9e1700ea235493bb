#include <cmath>

#include "sounds/track.h"

namespace crumple::content::sounds {
namespace {

void add_mode(Modes& modes, Chance& chance, const Material& material, float frequency) {
  if (frequency > 18000.0F) return;
  const float ratio = frequency / 1000.0F;
  const float decay = chance.around(material.decay, 0.4F) * std::pow(ratio, -material.damping);
  // A blow may land on either side of a mode's node, or near it.
  const float side = chance.between(-1, 1) < 0 ? -1.0F : 1.0F;
  modes.push_back(
      {frequency, decay, side * chance.between(0.3F, 1) * std::pow(ratio, material.tilt)});
}

}  // namespace

float Chance::between(float low, float high) {
  state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
  return low + (high - low) * static_cast<float>(state_ >> 40U) * 0x1p-24F;
}

float Chance::spread(float low, float high) { return low * std::pow(high / low, between(0, 1)); }

float Chance::spiky() {
  const float even = between(-1, 1);
  return even * (0.1F + 0.9F * even * even * even * even);
}

Modes plate_modes(Chance& chance, const Material& material, float lowest, float highest,
                  int count) {
  Modes modes;
  for (int i = 0; i < count; ++i) {
    const float share = (static_cast<float>(i) + chance.between(0, 1)) / static_cast<float>(count);
    add_mode(modes, chance, material, lowest * std::pow(highest / lowest, share));
  }
  return modes;
}

Modes bar_modes(Chance& chance, const Material& material, float lowest, float split, int count) {
  Modes modes;
  for (int i = 0; i < count; ++i) {
    const float order = (2.0F * static_cast<float>(i) + 3.0F) / 3.0F;
    const float frequency = chance.around(lowest * order * order, 0.03F);
    add_mode(modes, chance, material, frequency);
    add_mode(modes, chance, material, frequency * split);
  }
  return modes;
}

float Swell::at(float time) const {
  const float since = time - start;
  if (since < 0.0F) return 0.0F;
  return since < attack ? since / attack : std::exp((attack - since) / decay);
}

}  // namespace crumple::content::sounds
