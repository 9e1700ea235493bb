// Cuts the outer surface into windows, lamps, openings and panels. Each is a region: a field that
// is negative within it.

#include "assembly.h"

namespace crumple::content::sedan {
namespace {

using enum Finish;

/// The region within all of these, with corners of about `radius`.
float within(float radius, std::initializer_list<float> limits) {
  float result = -10.0F;
  for (const float limit : limits) result = round_max(result, limit, radius);
  return result;
}

float waist(Vec3 p) { return 0.99F - 0.032F * p.z; }
float pillar_z(Vec3 p) { return -0.15F - 0.16F * std::max(p.y - 0.7F, 0.0F); }

float side_windows(Vec3 p) {
  return within(
      0.03F, {waist(p) - p.y, 0.07F - below_roof(p), 0.8F * (-1.22F - p.z - 0.9F * (p.y - 1.03F))});
}
float windscreen(Vec3 p) {
  return within(0.06F,
                {0.06F - inside_cabin(p), 0.3F - wrapped_z(p), wrapped_z(p) - 1.07F, 0.9F - p.y});
}
float rear_window(Vec3 p) {
  return within(
      0.08F, {0.085F - inside_cabin(p), wrapped_z(p) + 1.03F, -1.74F - wrapped_z(p), 0.9F - p.y});
}

float headlamp(Vec3 p) {
  const float back = 2.25F - p.z;
  return within(0.025F, {0.625F + 0.24F * back - p.y, p.y - 0.715F - 0.17F * back,
                         0.8F * (0.47F - p.x - 0.6F * (p.y - 0.64F)), 1.8F - p.z});
}
float tail_lamp(Vec3 p) {
  const float lower_edge =
      0.905F - 0.075F * glm::smoothstep(0.3F, 0.5F, p.x) + 0.3F * std::max(p.z + 2.1F, 0.0F);
  return within(0.02F, {lower_edge - p.y, p.y - 0.955F, p.z + 1.8F});
}
float grille(Vec3 p) {
  return within(
      0.04F, {0.535F - p.y, p.y - 0.69F, p.x - 0.42F + 0.5F * std::abs(p.y - 0.63F), 1.9F - p.z});
}
float intake(Vec3 p) {
  return within(
      0.05F, {0.265F - p.y, p.y - 0.45F, 0.85F * (p.x - 0.54F + 0.6F * (p.y - 0.27F)), 1.9F - p.z});
}
float side_vent(Vec3 p) {
  return within(0.04F, {0.28F - p.y, p.y - 0.49F, 0.85F * (0.64F - p.x - 0.45F * (p.y - 0.27F)),
                        1.98F - p.z});
}
float diffuser(Vec3 p) {
  return within(0.06F, {p.y - 0.42F, 0.8F * (p.x - 0.74F + 0.7F * (p.y - 0.3F)), p.z + 1.85F});
}

float front_door(Vec3 p) {
  return within(0.05F, {0.27F - p.y, 0.7F - p.x, pillar_z(p) - p.z,
                        p.z - 0.93F + 0.6F * square(p.y - 0.55F), p.y - waist(p) - 0.03F});
}
float rear_door(Vec3 p) {
  return within(0.05F, {0.27F - p.y, 0.7F - p.x, p.z - pillar_z(p), 0.47F - axle_distance(p),
                        -1.21F - p.z, p.y - waist(p) - 0.03F});
}
float bonnet(Vec3 p) {
  return within(0.05F, {1.14F - wrapped_z(p), p.x - 0.72F + 0.2F * square(p.z - 1.1F), 0.7F - p.y,
                        p.z + 0.35F * p.x * p.x - 2.17F});
}
float boot_lid(Vec3 p) { return within(0.06F, {wrapped_z(p) + 1.85F, p.x - 0.6F, 0.7F - p.y}); }
float front_bumper(Vec3 p) {
  return within(0.02F, {1.6F - p.z, p.y - 0.63F - 0.55F * std::max(p.z - 1.78F, 0.0F)});
}
float rear_bumper(Vec3 p) { return within(0.02F, {p.z + 1.5F, p.y - 0.665F}); }

class Cutter {
 public:
  explicit Cutter(Assembly& car)
      : car_(car),
        skin_(half_surface(solid, {{0.0F, 0.1F, -2.45F}, {1.0F, 1.52F, 2.45F}}, 0.038F)) {}

  void cut_all() {
    cut_arches();
    cut_windows();
    cut_lamps();
    cut_bumpers();
    car_.add_both("body", chassis, cut(skin_, [](Vec3 p) { return p.y - 0.205F; }));
    add_panel("bonnet", panel(bonnet), chassis, 0.015F);
    add_panel("boot_lid", panel(boot_lid), cloth, 0.015F);
    add_panel("door_front_", panel(front_door), cloth, 0.06F);
    add_panel("door_rear_", panel(rear_door), cloth, 0.06F);
    car_.add_both("body", paint, skin_);
    const auto cabin = [](Vec3 p) { return std::max({waist(p) - p.y, p.z - 1.0F, -1.75F - p.z}); };
    car_.add_both("interior", cloth, sunk(cut(skin_, cabin), 0.02F));
  }

 private:
  /// Cuts out a region, less the dark line where it meets the next panel.
  Mesh panel(const Field& region) {
    Mesh gap = cut(skin_, region, 0.003F);
    Mesh inside = cut(gap, region, -0.003F);
    car_.add_both("body", chassis, gap);
    return inside;
  }

  void add_panel(const std::string& node, const Mesh& outside, Finish lining, float thickness) {
    car_.add_both(node, paint, outside);
    car_.add_both(node, lining, sunk(outside, thickness));
  }

  void add_opening(const std::string& node, const Mesh& opening, float depth) {
    car_.add_both(node, plastic, skirt(opening, depth));
    car_.add_both(node, chassis, sunk(opening, depth));
  }

  void cut_arches() {
    const auto arch = [](Vec3 p) { return std::max(axle_distance(p) - arch_radius, 0.58F - p.x); };
    Mesh lip = cut(skin_, arch, 0.008F);
    cut(lip, arch);
    car_.add_both("body", plastic, lip);
    const std::array<glm::vec2, 4> liner{{{0.865F, arch_radius + 0.004F},
                                          {0.58F, arch_radius + 0.004F},
                                          {0.58F, arch_radius + 0.004F},
                                          {0.58F, 0}}};
    for (const float z : {front_axle, rear_axle}) {
      Mesh well = placed(lathe(liner, 32), {0.0F, wheel_radius, z});
      cut(well, [](Vec3 p) { return p.y - 0.19F; });
      cut(well, [](Vec3 p) { return -solid(p); });
      car_.add_both("body", chassis, well);
    }
  }

  void cut_windows() {
    for (const auto& [node, region] :
         {std::pair{"windscreen", &windscreen}, {"rear_window", &rear_window}}) {
      Mesh border = cut(skin_, region);
      car_.add_both(node, glass, cut(border, region, -0.028F));
      car_.add_both("body", gloss_black, border);
    }
    Mesh surround = cut(skin_, side_windows, 0.008F);
    Mesh frame = cut(surround, side_windows, -0.005F);
    Mesh panes = cut(frame, side_windows, -0.016F);
    append(frame, cut(panes, [](Vec3 p) { return 0.62F - p.z; }));
    Mesh front = cut(panes, [](Vec3 p) { return pillar_z(p) - p.z; });
    append(frame, cut(front, [](Vec3 p) { return p.z - pillar_z(p) - 0.05F; }));
    append(frame, cut(panes, [](Vec3 p) { return pillar_z(p) - 0.05F - p.z; }));
    // The doors have no frames, so they take only the trim along their tops.
    const auto on_front_door = [](Vec3 p) {
      return std::max(p.y - waist(p) - 0.022F, pillar_z(p) - p.z);
    };
    const auto on_rear_door = [](Vec3 p) {
      return std::max({p.y - waist(p) - 0.022F, -1.21F - p.z, p.z - pillar_z(p)});
    };
    for (const auto& [trim, finish] : {std::pair{&surround, chrome}, {&frame, gloss_black}}) {
      car_.add_both("door_front_", finish, cut(*trim, on_front_door));
      car_.add_both("door_rear_", finish, cut(*trim, on_rear_door));
      car_.add_both("body", finish, *trim);
    }
    car_.add_both("window_front_", glass, front);
    car_.add_both("window_rear_", glass, panes);
  }

  void cut_lamps() {
    Mesh housing = cut(skin_, headlamp);
    Mesh strip = cut(housing, headlamp, -0.008F);
    Mesh reflector = cut(strip, headlamp, -0.019F);
    car_.add_both("headlamp_", lamp_amber, cut(strip, [](Vec3 p) { return p.z - 1.95F; }));
    append(housing, cut(strip, [](Vec3 p) { return 0.675F + 0.2F * (2.25F - p.z) - p.y; }));
    car_.add_both("headlamp_", lamp_white, strip);
    car_.add_both("headlamp_", gloss_black, housing);
    car_.add_both("headlamp_", steel, reflector);

    Mesh lens = cut(skin_, tail_lamp);
    Mesh glow = cut(lens, tail_lamp, -0.011F);
    append(lens, cut(glow, tail_lamp, -0.026F));
    car_.add_both("tail_lamp_", lamp_dark_red, lens);
    car_.add_both("tail_lamp_", lamp_red, glow);
  }

  void cut_bumpers() {
    Mesh front = panel(front_bumper);
    Mesh surround = cut(front, grille, 0.01F);
    add_opening("bumper_front", cut(surround, grille), 0.035F);
    add_opening("bumper_front", cut(front, intake), 0.04F);
    add_opening("bumper_front", cut(front, side_vent), 0.025F);
    car_.add_both("bumper_front", chrome, surround);
    car_.add_both("bumper_front", plastic, cut(front, [](Vec3 p) { return p.y - 0.235F; }));
    car_.add_both("bumper_front", paint, front);

    Mesh rear = panel(rear_bumper);
    car_.add_both("bumper_rear", plastic, cut(rear, diffuser));
    car_.add_both("bumper_rear", plastic, cut(rear, [](Vec3 p) {
                    return p.y - 0.225F - 0.2F * std::max(-p.z - 1.7F, 0.0F);
                  }));
    car_.add_both("bumper_rear", paint, rear);
  }

  Assembly& car_;
  Mesh skin_;  ///< What has not been cut away yet.
};

}  // namespace

void add_panels(Assembly& car) { Cutter(car).cut_all(); }

}  // namespace crumple::content::sedan
