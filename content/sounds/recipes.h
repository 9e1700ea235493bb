#pragma once
/// Each recipe lays one sound on a silent track.

#include "sounds/track.h"

namespace crumple::content::sounds {

using Recipe = void(Track& track, Chance& chance);

Recipe metal_crunch, metal_clang, metal_clatter, metal_bend, panel_hit, slam, hinge_stop;
Recipe wood_crack, wood_clatter, trunk_knock, trunk_snap, trunk_fall;
Recipe glass_crack, glass_shatter, glass_tinkle;
Recipe thud, soft_thud, splash, smash, clatter;
Recipe roll_asphalt, roll_dirt, roll_mud, roll_snow, roll_water, roll_grass, roll_gravel;
Recipe scrape_metal, engine;

// Layers that several share, each as long as `like`.

/// The deep, short sound of a mass that stops.
Track thump(const Track& like, Chance& chance, float time, float frequency, float decay);
/// The taps of a thing that lands and hops, ever sooner and more lightly.
Track bounces(const Track& like, Chance& chance, float time, float first_gap, float contact);
/// Noise that swells and dies, from `low` to `high` Hz.
Track rush(const Track& like, Chance& chance, const Swell& swell, float low, float high);
/// Small bits of one material that land over a swell, each with modes of its own.
Track shower(const Track& like, Chance& chance, const Swell& swell, int count,
             const Material& material, float lowest, float highest);
/// A bubble as it closes: its pitch rises, and a small one dies sooner.
void bubble(Track& track, Chance& chance, float time, float frequency, float size);

}  // namespace crumple::content::sounds
