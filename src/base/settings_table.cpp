#include "crumple/settings.h"

namespace crumple {

std::string_view symbol_of(Unit unit) {
  switch (unit) {
    case Unit::metres: return "m";
    case Unit::metres_per_second: return "m/s";
    case Unit::seconds: return "s";
    case Unit::kilograms: return "kg";
    case Unit::degrees: return "deg";
    case Unit::hertz: return "Hz";
    case Unit::none: break;
  }
  return "";
}

std::vector<Setting> settings_of(Profile& profile) {
  using enum Unit;
  Profile& p = profile;
  return {
      {"profile.resolution", &p.resolution, none, 4, 64,
       "Nodes along length, width and height, each a multiple of 4."},
      {"profile.margin", &p.margin, metres, 0, 2,
       "How far the lattice exceeds the collision's box on every side."},
      {"profile.bounds", &p.bounds, metres, -30, 30,
       "A box {min, max} for the lattice to fill exactly, in place of the collision's."},
      {"profile.min_radius_cells", &p.min_radius_cells, none, 0, 8,
       "The smallest radius of a dent, in cells, so that none falls between nodes."},
      {"profile.deform_tags", &p.deform_tags, none, 0, 0,
       "Only meshes with one of these tags dent. Empty allows all."},
      {"profile.rigid_tags", &p.rigid_tags, none, 0, 0,
       "Meshes with one of these tags never dent, whatever deform_tags says."},
      {"profile.bounds_scale", &p.bounds_scale, none, 1, 4,
       "Growth of a dented mesh's culling box."},
      {"profile.dents", &p.dents, none, 0, 0, "Off: nothing dents the body."},
      {"profile.crush_model", &p.crush_model, none, 0, 0,
       "\"speed\": the engine stops the body, and the speed lost sets the depth."},
      {"profile.min_delta_v", &p.min_delta_v, metres_per_second, 0, 100,
       "The loss of speed under which nothing dents."},
      {"profile.depth_per_speed", &p.depth_per_speed, seconds, 0, 1,
       "Metres of depth for each m/s over min_delta_v."},
      {"profile.max_dent_per_hit", &p.max_dent_per_hit, metres, 0, 10,
       "The deepest dent from one hit at stiffness 1."},
      {"profile.max_displacement", &p.max_displacement, metres, 0, 10,
       "No node ever moves further."},
      {"profile.base_radius", &p.base_radius, metres, 0, 10, "A dent's radius at the least speed."},
      {"profile.radius_per_speed", &p.radius_per_speed, seconds, 0, 1,
       "Metres of radius added for each m/s."},
      {"profile.width_ratio", &p.width_ratio, none, 0.1, 10,
       "A dent's width across the hit, relative to its radius."},
      {"profile.crumple_depth", &p.crumple_depth, none, 1, 20,
       "A point hit fades over this many depths into the body."},
      {"profile.drag", &p.drag, none, 0, 2,
       "A sliding point hit's sideways drag, relative to depth."},
      {"profile.noise", &p.noise, none, 0, 1,
       "The largest share of depth that a point hit randomly takes from a node."},
      {"profile.buckle", &p.buckle, none, 0, 2, "A press's outward bulge, relative to depth."},
      {"profile.crease_depth", &p.crease_depth, metres, 0, 0.08,
       "The height of the folds, finer than a cell, in fully squeezed metal."},
      {"profile.stiffness_zones", &p.stiffness_zones, none, 0.01, 1000,
       "Boxes {min, max, stiffness, mirrored} in which depth is divided by stiffness."},
      {"profile.sensors", &p.sensors, metres, 0.001, 10,
       "Boxes {name, min, max, full_depth, thresholds} that read 0 to 1 as they are dented."},
      {"profile.deform_collision", &p.deform_collision, none, 0, 0, "Collision follows the dents."},
  };
}

std::vector<Setting> settings_of(WorldSettings& settings) {
  using enum Unit;
  CollisionSettings& collision = settings.collision;
  AtlasSettings& atlas = settings.atlas;
  return {
      {"dents.presses_per_step", &settings.dents.presses_per_step, none, 0, 4096,
       "Contact patches measured in one step. Further hits are point hits."},
      {"collision.deform", &collision.deform, none, 0, 0,
       "Off: no collision follows its dents, whatever a profile says."},
      {"collision.block_tolerance", &collision.block_tolerance, metres, 0.005, 2,
       "The gap between collision and dented shape at which a block is cut."},
      {"collision.max_blocks", &collision.max_blocks, none, 1, 256,
       "Cutting stops when a body has this many blocks."},
      {"collision.rebuilds_per_step", &collision.rebuilds_per_step, none, 1, 4096,
       "Hulls built in one step. The rest wait, the worst error first."},
      {"atlas.slot_width", &atlas.slot_width, none, 16, 4096,
       "Texels. At least a lattice's nodes along its length times those along its height."},
      {"atlas.slot_height", &atlas.slot_height, none, 4, 64,
       "Texels. At least a lattice's nodes along its width."},
      {"atlas.slots", &atlas.slots, none, 1, 4096, "Dented bodies that can be drawn at once."},
  };
}

}  // namespace crumple
