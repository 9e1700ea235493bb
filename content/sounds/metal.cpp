// Steel has many modes with no harmony among them, and they ring on long after the blow.

#include "sounds/recipes.h"

namespace crumple::content::sounds {
namespace {

constexpr Material painted_sheet{0.085F, 0.3F, 0.0F};
constexpr Material folding_sheet{0.014F, 0.5F, 0.1F};
constexpr Material trimmed_door{0.018F, 0.6F, -0.5F};
constexpr Material bare_steel{0.19F, 0.25F, 0.35F};
constexpr Material small_fitting{0.04F, 0.5F, 0.0F};

/// The click of a catch or a stop.
Track latch(const Track& like, Chance& chance, float time, float gap) {
  Track force = like.blank();
  force.tap(time, 0.6F);
  force.tap(time + chance.around(gap, 0.3F), 1.0F);
  return force.through(plate_modes(chance, {0.012F, 0.5F, 0.0F}, 1300, 7500, 16));
}

}  // namespace

void metal_crunch(Track& track, Chance& chance) {
  track.mix(thump(track, chance, 0.0F, 62, 0.075F), 0.75F);

  Track blow = track.blank();
  blow.tap(0.0F, 1.0F, 0.0002F);
  blow.crackle(chance, {0.0F, 0.002F, 0.04F}, 500, 0.35F);
  track.mix(blow.through(plate_modes(chance, painted_sheet, 130, 6500, 72)), 0.6F);

  // Each fold is a burst of buckling in a sheet whose shape, and so whose modes, are new.
  float time = 0.0F;
  float level = 0.75F;
  for (int fold = 0; fold < 6; ++fold) {
    Track buckling = track.blank();
    buckling.tap(time, 0.8F);
    buckling.crackle(chance, {time, 0.002F, chance.around(0.035F, 0.4F)}, 1600, 1.0F);
    const float lowest = chance.spread(220, 520);
    track.mix(buckling.through(plate_modes(chance, folding_sheet, lowest, 7500, 24)), level);
    time += chance.between(0.04F, 0.085F);
    level *= chance.between(0.58F, 0.76F);
  }
  track.mix(rush(track, chance, {0.0F, 0.001F, 0.045F}, 700, 7000).wavering(chance, 160, 0.9F),
            0.4F);
  track.mix(shower(track, chance, {0.1F, 0.1F, 0.2F}, 40, small_fitting, 700, 4200), 0.15F);
}

void metal_clang(Track& track, Chance& chance) {
  Track force = track.blank();
  force.tap(0.0F, 1.0F, 0.0001F);
  force.crackle(chance, {0.004F, 0.01F, 0.05F}, 260, 0.3F);
  track.mix(force.through(bar_modes(chance, bare_steel, chance.spread(150, 240), 1.012F, 10)),
            0.65F);
  track.mix(force.through(plate_modes(chance, {0.14F, 0.4F, 0.0F}, 350, 9000, 48)), 0.7F);
  track.mix(thump(track, chance, 0.0F, 95, 0.035F), 0.35F);
  track.mix(rush(track, chance, {0.0F, 0.0F, 0.012F}, 1500, 10000), 0.25F);
  track.mix(shower(track, chance, {0.03F, 0.05F, 0.16F}, 30, small_fitting, 1600, 4500), 0.14F);
}

void metal_clatter(Track& track, Chance& chance) {
  const Track force = bounces(track, chance, 0.0F, 0.085F, 0.0001F);
  const Material tube{0.12F, 0.3F, 0.45F};
  track.mix(force.through(bar_modes(chance, tube, chance.spread(380, 680), 1.03F, 7)), 1.0F);
  track.mix(force.through(plate_modes(chance, small_fitting, 600, 9000, 32)), 0.85F);
  track.mix(force.band(900, 9000), 0.12F);
}

void metal_bend(Track& track, Chance& chance) {
  const Modes pole = bar_modes(chance, {0.12F, 0.2F, 0.25F}, chance.spread(70, 100), 1.04F, 12);
  Track blow = track.blank();
  blow.tap(0.0F, 1.0F, 0.0003F);
  track.mix(blow.through(pole), 0.9F);
  track.mix(thump(track, chance, 0.0F, 70, 0.06F), 0.6F);
  track.mix(rush(track, chance, {0.0F, 0.0F, 0.015F}, 800, 7000), 0.25F);

  Track groan = track.blank();
  const float end = chance.between(0.8F, 1.05F);
  groan.creak(chance, 0.04F, end, chance.around(150, 0.25F), 45);
  track.mix(groan.through(plate_modes(chance, {0.03F, 0.4F, -0.2F}, 240, 3800, 24)), 0.5F);
  track.mix(groan.through(pole), 0.25F);
}

void panel_hit(Track& track, Chance& chance) {
  Track force = track.blank();
  force.tap(0.0F, 1.0F, 0.0003F);
  force.tap(chance.between(0.05F, 0.09F), 0.3F, 0.0002F);
  force.crackle(chance, {0.005F, 0.005F, 0.04F}, 300, 0.12F);
  track.mix(force.through(plate_modes(chance, {0.05F, 0.45F, 0.0F}, 150, 6000, 56)), 1.0F);
  track.mix(thump(track, chance, 0.0F, 115, 0.04F), 0.5F);
  track.mix(force.band(1000, 8000), 0.12F);
}

void slam(Track& track, Chance& chance) {
  // The latch meets its striker a moment before the door meets its seal.
  const float shut = chance.between(0.008F, 0.016F);
  track.mix(latch(track, chance, 0.0F, 0.028F), 0.3F);
  track.mix(thump(track, chance, shut, 58, 0.055F), 1.0F);
  Track force = track.blank();
  force.tap(shut, 1.0F, 0.001F);
  track.mix(force.through(plate_modes(chance, trimmed_door, 110, 2400, 40)), 0.75F);
  track.mix(shower(track, chance, {shut, 0.02F, 0.035F}, 7, {0.01F, 0.5F, 0.0F}, 600, 1800), 0.07F);
}

void hinge_stop(Track& track, Chance& chance) {
  const Modes arm = plate_modes(chance, {0.025F, 0.5F, 0.0F}, 320, 4200, 24);
  Track force = track.blank();
  force.tap(0.0F, 1.0F, 0.0003F);
  force.tap(chance.between(0.08F, 0.12F), 0.3F, 0.0005F);
  track.mix(force.through(arm), 1.0F);
  track.mix(thump(track, chance, 0.0F, 125, 0.03F), 0.6F);
  track.mix(latch(track, chance, 0.0F, 0.006F), 0.3F);
  Track hinge = track.blank();
  hinge.creak(chance, 0.03F, 0.24F, chance.around(260, 0.3F), 120);
  track.mix(hinge.through(arm), 0.13F);
}

}  // namespace crumple::content::sounds
