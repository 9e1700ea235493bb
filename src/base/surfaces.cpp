#include "crumple/surfaces.h"

namespace crumple {

SurfaceTable SurfaceTable::shipped() {
  const auto row = [](const char* name, Dirt deposit, Dirt removal, const char* effect) {
    return Surface{.name = name,
                   .deposit = deposit,
                   .removal = removal,
                   .sound = std::string("roll_") + name,
                   .sound_loops = true,
                   .effect = effect};
  };
  return {{row("asphalt", {}, {.snow = 0.008F}, ""),
           row("dirt", {.dust = 0.11F}, {.snow = 0.02F, .wet = 0.04F}, "dust"),
           row("mud", {.mud = 0.17F, .wet = 0.06F}, {.dust = 0.03F, .snow = 0.1F}, "mud"),
           row("snow", {.snow = 0.16F, .wet = 0.03F}, {.dust = 0.05F, .mud = 0.01F}, "snow"),
           row("water", {.wet = 0.9F}, {.dust = 0.4F, .mud = 0.22F, .snow = 0.35F}, "spray"),
           row("grass", {.dust = 0.008F, .mud = 0.012F}, {.snow = 0.02F}, "leaves"),
           row("gravel", {.dust = 0.05F}, {.snow = 0.02F}, "dust")}};
}

}  // namespace crumple
