#include <algorithm>

#include "crumple/settings.h"
#include "settings/fields.h"

namespace crumple {

std::string_view symbol_of(Unit unit) {
  switch (unit) {
    case Unit::metres: return "m";
    case Unit::metres_per_second: return "m/s";
    case Unit::seconds: return "s";
    case Unit::kilograms: return "kg";
    case Unit::degrees: return "deg";
    case Unit::hertz: return "Hz";
    case Unit::degrees_per_second: return "deg/s";
    case Unit::joules: return "J";
    case Unit::newtons: return "N";
    case Unit::newton_metres: return "Nm";
    case Unit::none: break;
  }
  return "";
}

bool Setting::has_value_of(const Setting& other) const {
  return std::visit(
      [&](auto* own) {
        const auto* theirs = std::get_if<decltype(own)>(&other.value);
        return theirs != nullptr && *own == **theirs;
      },
      value);
}

void Setting::take_value_of(const Setting& other) const {
  std::visit(
      [&](auto* own) {
        if (const auto* theirs = std::get_if<decltype(own)>(&other.value)) *own = **theirs;
      },
      value);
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
       "The smallest radius of a dent or scrape, in cells, so that none falls between nodes."},
      {"profile.deform_tags", &p.deform_tags, none, 0, 0,
       "Only meshes with one of these tags dent. Empty allows all."},
      {"profile.rigid_tags", &p.rigid_tags, none, 0, 0,
       "Meshes with one of these tags never dent, whatever deform_tags says."},
      {"profile.bounds_scale", &p.bounds_scale, none, 1, 4,
       "Growth of a dented mesh's culling box."},
      {"profile.dents", &p.dents, none, 0, 0,
       "Off: nothing dents or scratches the body. It still gets dirty."},
      {"profile.crush_model", &p.crush_model, none, 0, 0,
       "\"speed\": the engine stops the body, then it dents. \"force\": it stops as it folds, as "
       "fitted vehicles do."},
      {"profile.min_delta_v", &p.min_delta_v, metres_per_second, 0, 100,
       "The loss of speed under which nothing dents."},
      {"profile.depth_per_speed", &p.depth_per_speed, seconds, 0, 1,
       "Metres of depth for each m/s over min_delta_v."},
      {"profile.max_dent_per_hit", &p.max_dent_per_hit, metres, 0, 10,
       "The deepest dent from one hit at stiffness 1. It does not apply to \"force\"."},
      {"profile.max_displacement", &p.max_displacement, metres, 0, 10,
       "No node ever moves further. A fitted vehicle that folds gets a quarter of its length, up "
       "to 2 m."},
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
      {"profile.max_reported_speed", &p.max_reported_speed, metres_per_second, 0, 500,
       "A client clamps the hits and slides that it reports to this; the authority refuses more."},
      {"profile.stiffness_zones", &p.stiffness_zones, none, stiffness_field.min,
       stiffness_field.max,
       "Boxes {min, max, stiffness, mirrored} in which depth is divided by stiffness."},
      {"profile.sensors", &p.sensors, metres, full_depth_field.min, full_depth_field.max,
       "Boxes {name, min, max, full_depth, thresholds} that read 0 to 1 as they are dented."},
      {"profile.crush_realism", &p.crush_realism, none, 0, 1,
       "With \"force\", 1 follows crash tests. At 0 the body dents less, bounces and glances off."},
      {"profile.crush_strength", &p.crush_strength, none, 0, 10000,
       "Newtons for each kg of the body at which its whole width starts to fold."},
      {"profile.crush_hardening", &p.crush_hardening, none, 10, 100000,
       "Newtons for each kg that each metre of crush adds to crush_strength."},
      {"profile.crush_spring_back", &p.crush_spring_back, none, 0.02, 0.5,
       "The share of a deep crush that springs back."},
      {"profile.crush_bounce", &p.crush_bounce, none, 0, 0.8,
       "The share of its force that metal keeps as it springs back."},
      {"profile.crush_spread", &p.crush_spread, none, 0, 1,
       "How far beside a pole or an edge the metal resists, as a share of the body's width."},
      {"profile.floor_strength", &p.floor_strength, none, 0.1, 100,
       "With \"force\", how many times as strong the body is from below."},
      {"profile.deform_collision", &p.deform_collision, none, 0, 0, "Collision follows the dents."},
      {"profile.hinged_parts", &p.hinged_parts, none, 0, 0,
       "Off: parts stay in place and dent like any panel. Fixed when the body is made."},
      {"profile.dented_part_collision", &p.dented_part_collision, none, 0, 0,
       "A loose part collides as one dented hull. Off: as its own shapes. Fixed likewise."},
      {"profile.dent_abrasion", &p.dent_abrasion, none, 0, 100,
       "Paint wear for each metre of dent travel past abrasion_start."},
      {"profile.abrasion_start", &p.abrasion_start, metres, 0, 10,
       "Dent travel that wears nothing."},
      {"profile.min_scrape_speed", &p.min_scrape_speed, metres_per_second, 0, 100,
       "The sliding speed under which paint is untouched."},
      {"profile.scrape_wear", &p.scrape_wear, none, 0, 100, "Paint wear for each metre slid."},
      {"profile.scratch_rate", &p.scratch_rate, none, 0, 100,
       "Scratch cover for each metre slid over a node. 0 draws no lines."},
      {"profile.scrape_radius", &p.scrape_radius, metres, 0, 10,
       "How far around a sliding contact the paint is marked."},
      {"profile.max_wear", &p.max_wear, none, 0, 1,
       "The most paint that any point loses to primer and bare metal."},
      {"profile.max_scratch", &p.max_scratch, none, 0, 1,
       "The most scratch cover at any point. The drawn lines saturate near 0.36."},
      {"profile.dirt_multiplier", &p.dirt_multiplier, none, 0, 100,
       "Scales every deposit. At 0 the body is always clean, and has no dirt grid."},
      {"profile.dust_shape", &p.dust_shape, none, 0, 0, "Where dust settles: it climbs the tail."},
      {"profile.mud_shape", &p.mud_shape, none, 0, 0,
       "Where mud settles: it fans out low behind the wheels."},
      {"profile.snow_shape", &p.snow_shape, none, 0, 0,
       "Where snow settles: it packs in arches and sills."},
      {"profile.wet_shape", &p.wet_shape, none, 0, 0,
       "Where spray settles: it wets the lower half."},
  };
}

std::vector<Setting> settings_of(WorldSettings& settings) {
  using enum Unit;
  auto& [dents, collision, atlas, dirt, wheels, debris, scenery, network, feedback] = settings;
  std::vector<Setting> rows{
      {"dents.presses_per_step", &dents.presses_per_step, none, 0, 4096,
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
      {"atlas.slots", &atlas.slots, none, 1, 4096,
       "Damaged or dirty bodies that can be drawn at once."},
      {"dirt.reference_speed", &dirt.reference_speed, metres_per_second, 0.1, 100,
       "The wheel speed at which a surface's rates hold as written."},
      {"dirt.drying_time", &dirt.drying_time, seconds, 0, 3600,
       "The time in which a soaked body dries. At 0 it never does."},
      {"dirt.updates_per_step", &dirt.updates_per_step, none, 1, 4096,
       "Bodies whose dirt catches up in one step. With more, each waits longer for its turn."},
      {"dirt.reserved_grids", &dirt.reserved_grids, none, 0, 4096,
       "Grids set aside as bodies are added, so that getting dirty allocates nothing."},
      {"wheels.ground_mask", &wheels.ground_mask, none, 0, 31,
       "Kinds of body that wheel rays meet: world, vehicle, character, or a kind's number."},
      {"wheels.probe_margin", &wheels.probe_margin, metres, 0, 2,
       "The height above the ground at which a wheel's ray still counts as touching."},
      {"wheels.surface_hold", &wheels.surface_hold, seconds, 0, 10,
       "How long a new surface must last before the rolling sound and effect change."},
      {"wheels.crossfade", &wheels.crossfade, seconds, 0, 10,
       "How long a rolling loop takes to fade in or out."},
      {"wheels.full_speed", &wheels.full_speed, metres_per_second, 0.1, 200,
       "The speed at which rolling has intensity 1. Slip counts three times."},
      {"wheels.intensity_parameter", &wheels.intensity_parameter, none, 0, 0,
       "The rolling effect's parameter, where its row names none."},
      {"wheels.surfaces", &wheels.surfaces, none, 0, 100,
       "The surface table: its rows, the path of a file of [[surface]] rows, or \"shipped\"."},
      {"debris.max_live", &debris.max_live, none, 0, 4096,
       "Pieces at once. Beyond it the oldest is used again."},
      {"debris.max_persistent", &debris.max_persistent, none, 0, 4096,
       "Likewise for pieces that last until respawn, which are counted apart."},
      {"debris.max_spawn_distance", &debris.max_spawn_distance, metres, 0, 100000,
       "A break further than this from the view point throws nothing."},
      {"debris.blocks_characters", &debris.blocks_characters, none, 0, 0,
       "Characters collide with pieces."},
      {"debris.visible_to_queries", &debris.visible_to_queries, none, 0, 0,
       "The game's rays, sweeps and overlaps find pieces."},
      {"debris.impact_cooldown", &debris.impact_cooldown, seconds, 0, 60,
       "The time between two impacts of one piece."},
      {"debris.min_impulse_per_kg", &debris.min_impulse_per_kg, metres_per_second, 0, 100,
       "A piece's weaker hits are no impact."},
      {"debris.full_impulse_per_kg", &debris.full_impulse_per_kg, metres_per_second, 0, 100,
       "The hit at which its impact has intensity 1."},
      {"scenery.confirm_time", &scenery.confirm_time, seconds, 0, 60,
       "How long a client waits for the authority before what it broke stands again."},
      {"scenery.recent_time", &scenery.recent_time, seconds, 0, 60,
       "A client shows an older change with no event and no debris."},
      {"network.max_message_size", &network.max_message_size, none, 64, 65536,
       "Bytes in the largest message to a peer."},
      {"network.bytes_per_second", &network.bytes_per_second, none, 256, 1e9,
       "The most that is sent to one peer."},
      {"network.check_interval", &network.check_interval, seconds, 0.1, 600,
       "The time between two hash checks."},
      {"network.dirt_interval", &network.dirt_interval, seconds, 0.1, 600,
       "How often an owner sends dirt that has changed."},
      {"network.max_reports_per_second", &network.max_reports_per_second, none, 1, 1e6,
       "The authority refuses a client's further reports. A second's worth may come at once."},
      {"network.reach", &network.reach, metres, 0, 100000,
       "How far from a client's vehicle a hit or a break may be, beyond half a second's travel."},
      {"network.cell_size", &network.cell_size, metres, 1, 100000,
       "The width of the cells by which peers care about scenery."},
      {"network.owners_may_repair", &network.owners_may_repair, none, 0, 0,
       "Off: only the authority repairs."},
  };
  std::ranges::copy(settings_of(feedback), std::back_inserter(rows));
  return rows;
}

std::vector<Setting> settings_of(DirtShape& shape) {
  using enum Unit;
  return {
      {"arches", &shape.arches, none, 0, 10, "The weight around each wheel."},
      {"fan", &shape.fan, none, 0, 10, "The weight in a wedge that rises behind each wheel."},
      {"sills", &shape.sills, none, 0, 10, "The weight low along the wheel's side."},
      {"tail", &shape.tail, none, 0, 10, "The weight on the end that trails."},
      {"all_over", &shape.all_over, none, 0, 10, "The weight everywhere, the roof included."},
      {"height", &shape.height, none, 0.05, 2,
       "The share of the body's height that fan and sills reach."},
      {"trail", &shape.trail, none, 0.05, 2,
       "The share of the body's length that the fan reaches."},
  };
}

}  // namespace crumple
