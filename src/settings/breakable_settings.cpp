// The rows of hinges, glass, props and trees.

#include "crumple/settings.h"

namespace crumple {

std::vector<Setting> settings_of(Hinge& hinge) {
  using enum Unit;
  return {
      {"hinge.pivot", &hinge.pivot, metres, -30, 30, "A point on the hinge's line, in body space."},
      {"hinge.axis", &hinge.axis, none, -1e6, 1e6,
       "Along that line. The part opens anticlockwise about it."},
      {"hinge.open_angle", &hinge.open_angle, degrees, 1, 170, "The open end of its travel."},
      {"hinge.ajar_angle", &hinge.ajar_angle, degrees, 0, 170,
       "The shut end of its travel once its latch is damaged."},
      {"hinge.mass", &hinge.mass, kilograms, 0.05, 10000, "Of the part, once it is loose."},
      {"hinge.friction", &hinge.friction, newton_metres, 0, 100000, "Against its swing."},
      {"hinge.latch", &hinge.latch, metres, -30, 30, "The point at which it is held shut."},
      {"hinge.latch_depth", &hinge.latch_depth, metres, 0.001, 100,
       "The dent at the latch that frees it."},
      {"hinge.pop_speed", &hinge.pop_speed, metres_per_second, 0, 20,
       "The speed at which a damaged latch springs open."},
      {"hinge.tear_depth", &hinge.tear_depth, metres, 0.001, 100,
       "The dent at the pivot that tears it off."},
      {"hinge.tear_load", &hinge.tear_load, newtons, 1, 1e9,
       "The pull on the pivot, averaged over 50 ms, that tears it off."},
      {"hinge.dented_collision", &hinge.dented_collision, none, 0, 0,
       "In place of profile.dented_part_collision, for this part."},
  };
}

std::vector<Setting> settings_of(Glazing& glazing) {
  using enum Unit;
  return {
      {"glass.crack_speed", &glazing.crack_speed, metres_per_second, 0.01, 1000,
       "The hit on a vehicle's pane that cracks it. A hit elsewhere counts for less."},
      {"glass.break_speed", &glazing.break_speed, metres_per_second, 0.01, 1000,
       "The hit that breaks it. A cracked pane breaks at half-way between the two."},
      {"glass.crack_bend", &glazing.crack_bend, metres, 0.001, 100,
       "The distortion of its frame that cracks it."},
      {"glass.break_bend", &glazing.break_bend, metres, 0.001, 100,
       "The distortion that breaks it."},
      {"glass.shards", &glazing.shards, none, 0, 128, "Pieces thrown when it breaks."},
  };
}

std::vector<Setting> settings_of(PropProfile& profile) {
  using enum Unit;
  RespawnRules& respawn = profile.respawn;
  DebrisProfile& debris = profile.debris;
  return {
      {"prop.break_speed", &profile.break_speed, metres_per_second, 0.1, 1000,
       "Of a 1,500 kg car. A slower hit breaks a unit only with as much energy as that."},
      {"prop.break_energy", &profile.break_energy, joules, 0, 1e9,
       "What breaking a unit takes from the hitter. A hit with less is a solid contact too."},
      {"prop.break_tag", &profile.break_tag, none, 0, 0,
       "Empty is Impact.Prop.Break, or for glass Impact.Glass.Break."},
      {"prop.glass", &profile.glass, none, 0, 0, "It cracks before it breaks."},
      {"prop.crack_speed", &profile.crack_speed, metres_per_second, 0.1, 1000,
       "The hit that cracks glass. Another such hit breaks it."},
      {"prop.respawn.delay", &respawn.delay, seconds, 0, 1e6,
       "The time for which a unit stays broken. At 0 it stays until it is told."},
      {"prop.respawn.clearance", &respawn.clearance, metres, 0, 1000,
       "It then waits while any moving body is this near to its place."},
      {"prop.respawn.view_distance", &respawn.view_distance, metres, 0, 100000,
       "And while the view point is this near."},
      {"prop.debris.lasts_until_respawn", &debris.lasts_until_respawn, none, 0, 0,
       "Pieces lie until their unit respawns, and count against debris.max_persistent."},
      {"prop.debris.pushed_by_vehicles", &debris.pushed_by_vehicles, none, 0, 0,
       "Vehicles push pieces, and feel nothing. Off: they pass through."},
      {"prop.debris.vehicle_contact_time", &debris.vehicle_contact_time, seconds, 0, 3600,
       "They push for this long, and then while a piece lies on one. At 0, always."},
      {"prop.debris.collides_with_debris", &debris.collides_with_debris, none, 0, 0,
       "Pieces collide with other pieces."},
      {"prop.debris.lifetime", &debris.lifetime, seconds, 0, 3600,
       "A piece is gone after this long, at rest or not."},
      {"prop.debris.rest_time", &debris.rest_time, seconds, 0, 3600,
       "A piece starts to sink after lying still for this long."},
      {"prop.debris.sink_time", &debris.sink_time, seconds, 0, 60,
       "The time that it takes to sink."},
      {"prop.debris.inherit_velocity", &debris.inherit_velocity, none, 0, 2,
       "The share of the hitter's velocity that a piece at the point hit gets."},
      {"prop.debris.scatter_speed", &debris.scatter_speed, metres_per_second, 0, 100,
       "What it gets besides, outwards and upwards."},
      {"prop.debris.impact_falloff", &debris.impact_falloff, metres, 0.01, 100,
       "Both fade to a tenth this far from the point hit."},
      {"prop.debris.max_spin", &debris.max_spin, degrees_per_second, 0, 2500,
       "The fastest that a piece is thrown spinning."},
      {"prop.debris.impact_tag", &debris.impact_tag, none, 0, 0,
       "Of a piece's hits. Empty is Impact.Prop.Debris, or for glass Impact.Glass.Shard."},
  };
}

std::vector<Setting> settings_of(Species& species) {
  using enum Unit;
  Species& s = species;
  return {
      {"tree.mode", &s.mode, none, 0, 0,
       "\"fell\": it snaps and falls. \"bend\": it folds and stays."},
      {"tree.height", &s.height, metres, 0.3, 60, "Of the trunk."},
      {"tree.radius", &s.radius, metres, 0.01, 5, "Of the trunk, where cars hit it."},
      {"tree.mass", &s.mass, kilograms, 0.5, 1e6, "With its crown."},
      {"tree.frequency", &s.frequency, hertz, 0.1, 3,
       "How fast it sways. With its mass and height, this sets its spring."},
      {"tree.damping", &s.damping, none, 0.01, 2, "Of its sway, where 1 leaves none."},
      {"tree.yield_angle", &s.yield_angle, degrees, 0.5, 60,
       "The bend from which it does not come back."},
      {"tree.break_energy", &s.break_energy, joules, 0, 1e9,
       "A vehicle with this much drives through, and loses it. One with less meets the spring."},
      {"tree.max_spin", &s.max_spin, degrees_per_second, 10, 2500,
       "The fastest that such a vehicle knocks it over."},
      {"tree.fade_time", &s.fade_time, seconds, 0, 10,
       "The time in which the spring fades once it has yielded."},
      {"tree.drag", &s.drag, none, 0, 20,
       "The share of its speed that it loses a second as it falls."},
      {"tree.stop_angle", &s.stop_angle, degrees, 1, 90, "The bend at which a pole stays."},
      {"tree.bend_length", &s.bend_length, metres, 0.01, 60,
       "The length of a pole that is drawn folded."},
      {"tree.arm_min_radius", &s.arm_min_radius, metres, 0, 100,
       "A vehicle this near arms it, and a fast one from further."},
      {"tree.disarm_delay", &s.disarm_delay, seconds, 0, 3600,
       "The time for which it stays armed after the last arming."},
      {"tree.hit_tag", &s.hit_tag, none, 0, 0, "Empty is Impact.Tree.Hit."},
      {"tree.yield_tag", &s.yield_tag, none, 0, 0,
       "Empty is Impact.Tree.Break, or for a pole Impact.Tree.Bend."},
      {"tree.land_tag", &s.land_tag, none, 0, 0, "Empty is Impact.Tree.Land."},
      {"tree.respawn.delay", &s.respawn.delay, seconds, 0, 1e6,
       "The time from yielding until it stands again. At 0 it stays down until it is told."},
      {"tree.respawn.clearance", &s.respawn.clearance, metres, 0, 1000,
       "It then waits while any moving body is this near to its place."},
      {"tree.respawn.view_distance", &s.respawn.view_distance, metres, 0, 100000,
       "And while the view point is this near."},
  };
}

}  // namespace crumple
