#include "breakable/changes.h"

#include <utility>

#include "base/message.h"
#include "base/packing.h"
#include "base/poses.h"
#include "breakable/strength.h"
#include "breakable/trunks.h"

namespace crumple {
namespace {

/// s between two looks at whether a place has become clear.
constexpr double retry_time = 0.25;

Strike cause_in(const SceneryCommand& command, const Site& site) {
  const Vec3 velocity =
      site.pose.rotation * unpack(command.velocity, metres_per_second_per_speed_unit);
  return {site.pose.to_world(unpack_point(command.point)), velocity, glm::length(velocity)};
}

Change& open_change(Scenery::State& scenery, std::uint64_t id) {
  return scenery.changes.try_emplace(id, Change{{id}}).first->second;
}

void stand_again(Scenery::State& scenery, const Site& site) {
  drop_trunk(scenery, site);
  scenery.debris.release(site.id);
  scenery.world.physics.set_up(site.body, resting_setup(scenery.kind_of(site), site.pose, {}));
  for (const Hitter& hitter : scenery.hitters) {
    if (!scenery.world.physics.overlap(hitter.party.rigid_body, site.body)) continue;
    scenery.let_through(site, hitter.party.rigid_body);
    scenery.world.contact_table.ignore_now(site.body, hitter.party.rigid_body);
  }
}

/// Brings a site's body, debris and events from one state to a later one.
void carry_out_change(Scenery::State& scenery, const Site& site, SceneryState from,
                      const SceneryCommand& to, const Strike& cause, bool is_live) {
  using enum SceneryEvent::Kind;
  const SceneryKind& kind = scenery.kind_of(site);
  const auto announce = [&](SceneryEvent::Kind event_kind, std::string_view tag) {
    if (is_live) raise_event(scenery, site, event_kind, cause, tag);
  };
  if (from == to.state) return;
  if (to.state == SceneryState::cracked) return announce(prop_cracked, kind.hit_tag);
  if (to.state == SceneryState::broken) {
    scenery.world.physics.set_up(site.body, resting_setup(kind, site.pose, to));
    if (is_live)
      scenery.debris.throw_all(kind.pieces, site.pose, cause.point, cause.velocity, site.id);
    return announce(prop_broken, kind.break_tag);
  }
  if (to.state == SceneryState::yielded) {
    start_fall(scenery, site, cause.velocity, is_live);
    return announce(tree_yielded, kind.break_tag);
  }
  const Trunk* trunk = find_trunk(scenery, site);
  is_live = is_live && (trunk == nullptr || !trunk->is_quiet);
  drop_trunk(scenery, site);
  scenery.world.physics.set_up(site.body, resting_setup(kind, site.pose, to));
  announce(tree_settled, {});
}

/// Makes `command` the current state: the shared one, or else a prediction.
void set_state(Scenery::State& scenery, const SceneryCommand& command, bool is_shared, float age,
               const Strike* cause) {
  using enum SceneryEvent::Kind;
  const Surroundings& world = scenery.world;
  Change& change = open_change(scenery, command.target);
  SceneryState from = change.current().state;
  const bool respawns = command.epoch != change.shared.epoch;
  if (!is_shared) {
    change.predicted = command;
  } else {
    change.shared = command;
    if (respawns || command.state >= from) change.predicted.reset();
  }
  change.changed_at = world.time - age;
  if (respawns || from <= SceneryState::cracked) change.down_at = change.changed_at;
  if (!is_shared || world.is_authority()) world.scenery_commands.push_back(command);

  const Site* site = scenery.sites.find(command.target);
  if (site == nullptr) return;
  const bool is_live = age <= world.options.settings.scenery.recent_time;
  if (respawns) {
    stand_again(scenery, *site);
    from = SceneryState::standing;
    const auto event_kind = scenery.kind_of(*site).is_tree ? tree_respawned : prop_respawned;
    if (is_live) raise_event(scenery, *site, event_kind, {site->pose.position});
  }
  carry_out_change(scenery, *site, from, change.current(),
                   cause != nullptr ? *cause : cause_in(command, *site), is_live);
  scenery.update_rule(*site);
  schedule_timer(scenery, command.target);
}

bool is_clear(const Scenery::State& scenery, const Site& site) {
  const SceneryKind& kind = scenery.kind_of(site);
  const KindMask harmless =
      KindMask::of(BodyKind::debris) | KindMask::of(BodyKind::tree) | KindMask::of(BodyKind::part);
  return scenery.world.physics.is_clear(
      kind.bounds.grown(std::max(kind.respawn().clearance, 0.01F)), site.pose, {~harmless.bits});
}

/// Undoes a prediction that was not confirmed. Returns false if something is in the unit's way.
bool roll_back(Scenery::State& scenery, const Site& site, Change& change) {
  using enum SceneryEvent::Kind;
  const bool is_tree = scenery.kind_of(site).is_tree;
  if (!is_tree && change.current().state == SceneryState::broken && !is_clear(scenery, site))
    return false;
  change.predicted.reset();
  change.changed_at = scenery.world.time;
  if (is_tree) {
    undo_fall(scenery, site);
    scenery.update_rule(site);
  } else {
    stand_again(scenery, site);
  }
  raise_event(scenery, site, is_tree ? tree_rolled_back : prop_rolled_back, {site.pose.position});
  return true;
}

/// Returns false if the site is in view or something is in its way, so that it must wait.
bool respawn_by_rules(Scenery::State& scenery, const Site& site) {
  const std::optional<WorldPoint> view = scenery.world.view_point;
  if (view &&
      glm::distance(*view, site.pose.position) < scenery.kind_of(site).respawn().view_distance)
    return false;
  if (!is_clear(scenery, site)) return false;
  decide_respawn(scenery, site.id);
  return true;
}

void set_timer(Scenery::State& scenery, Change& change, double time) {
  if (std::exchange(change.due_at, time) == time) return;
  scenery.timers.emplace_back(time, change.shared.target);
  std::ranges::push_heap(scenery.timers, std::greater());
}

}  // namespace

void raise_event(Scenery::State& scenery, const Site& site, SceneryEvent::Kind kind,
                 const Strike& cause, std::string_view tag) {
  scenery.world.scenery_events.push_back({kind, site.id, scenery.kind_of(site).id, site.user_data,
                                          cause.hitter, scenery.world.time, cause.point,
                                          cause.closing, tag});
}

bool suits(const SceneryKind& kind, SceneryState state) {
  return state == SceneryState::standing || kind.is_tree == (state >= SceneryState::yielded);
}

BodySetup resting_setup(const SceneryKind& kind, const Pose& placed,
                        const SceneryCommand& command) {
  const bool is_gone = command.state == SceneryState::broken;
  BodySetup setup{.kind = kind.is_tree ? BodyKind::tree : BodyKind::prop,
                  .motion = is_gone ? BodySetup::Motion::absent : BodySetup::Motion::fixed,
                  .shape = kind.shape,
                  .pose = placed,
                  .mass = kind.is_tree ? 1.0F : 0.0F,
                  .friction = scenery_friction};
  if (command.state != SceneryState::settled) return setup;
  const WorldPoint offset(command.position[0], command.position[1], command.position[2]);
  setup.pose =
      compose(placed, {offset * double{metres_per_length_unit}, unpack_rotation(command.rotation)});
  return setup;
}

bool strike_site(Scenery::State& scenery, const Site& site, const Strike& strike) {
  const bool is_strong = Strength(scenery, site).gives_way(strike);
  if (scenery.kind_of(site).is_tree) {
    strike_trunk(scenery, site, strike);
  } else if (is_strong) {
    decide(scenery, site, SceneryState::broken, strike);
  } else if (cracks(scenery, site, strike)) {
    decide(scenery, site, SceneryState::cracked, strike);
  }
  return is_strong;
}

void decide(Scenery::State& scenery, const Site& site, SceneryState state, const Strike& cause) {
  assert(suits(scenery.kind_of(site), state) && state > scenery.state_of(site.id));
  const SceneryCommand command{
      site.id, open_change(scenery, site.id).current().epoch, state,
      pack_point(site.pose.to_body(cause.point)),
      pack(site.pose.direction_to_body(cause.velocity), metres_per_second_per_speed_unit)};
  set_state(scenery, command, scenery.world.is_authority(), 0.0F, &cause);
}

void decide_settled(Scenery::State& scenery, const Site& site, const Pose& pose) {
  assert(scenery.world.is_authority() && scenery.kind_of(site).is_tree);
  SceneryCommand command = open_change(scenery, site.id).current();
  command.state = SceneryState::settled;
  const Pose lying = relative_to(site.pose, pose);
  const glm::ivec3 units(
      glm::round(glm::clamp(lying.position, -1e6, 1e6) / double{metres_per_length_unit}));
  command.position = {units.x, units.y, units.z};
  command.rotation = pack_rotation(lying.rotation);
  const Strike cause{pose.position};
  set_state(scenery, command, true, 0.0F, &cause);
}

void decide_respawn(Scenery::State& scenery, std::uint64_t id) {
  set_state(scenery, {id, open_change(scenery, id).current().epoch + 1}, true, 0.0F, nullptr);
}

bool accept(Scenery::State& scenery, const SceneryCommand& command, float age) {
  const Change* change = scenery.change_of(command.target);
  const SceneryCommand known = change == nullptr ? SceneryCommand{} : change->shared;
  if (std::pair(command.epoch, command.state) <= std::pair(known.epoch, known.state)) return false;
  set_state(scenery, command, true, age, nullptr);
  return true;
}

void overwrite(Scenery::State& scenery, const SceneryCommand& command) {
  Change& change = open_change(scenery, command.target);
  if (change.shared == command && !change.predicted) return;
  const bool was_upright = change.current().state <= SceneryState::cracked;
  change.shared = command;
  change.predicted.reset();
  change.changed_at = std::numeric_limits<double>::lowest();
  change.down_at = scenery.world.time;
  if (scenery.world.is_authority()) scenery.world.scenery_commands.push_back(command);
  const Site* site = scenery.sites.find(command.target);
  if (site == nullptr) return;
  if (!was_upright) stand_again(scenery, *site);
  carry_out_change(scenery, *site, SceneryState::standing, command, cause_in(command, *site),
                   false);
  scenery.update_rule(*site);
  schedule_timer(scenery, command.target);
}

Result<void> check_suits(const Scenery::State& scenery, const SceneryCommand& command) {
  const Site* site = scenery.sites.find(command.target);
  if (site == nullptr || suits(scenery.kind_of(*site), command.state)) return {};
  return error_of("the command gives ", command.target, " the state of a ",
                  scenery.kind_of(*site).is_tree ? "unit" : "tree");
}

void schedule_timer(Scenery::State& scenery, std::uint64_t id) {
  const Site* site = scenery.sites.find(id);
  const auto found = scenery.changes.find(id);
  if (site == nullptr || found == scenery.changes.end()) return;
  Change& change = found->second;
  const Surroundings& world = scenery.world;
  const float delay = scenery.kind_of(*site).respawn().delay;
  if (change.predicted) {
    const double due = change.changed_at + world.options.settings.scenery.confirm_time;
    set_timer(scenery, change, std::max(due, world.time));
  } else if (world.is_authority() && change.shared.state != SceneryState::standing &&
             delay > 0.0F) {
    set_timer(scenery, change, std::max(change.down_at + delay, world.time));
  } else {
    change.due_at = -1.0;
  }
}

void run_timers(Scenery::State& scenery) {
  const double now = scenery.world.time + scenery.world.step;
  while (!scenery.timers.empty() && scenery.timers.front().first <= now) {
    std::ranges::pop_heap(scenery.timers, std::greater());
    const auto [time, id] = scenery.timers.back();
    scenery.timers.pop_back();
    Change& change = scenery.changes.at(id);
    if (change.due_at != time) continue;
    change.due_at = -1.0;
    const Site* site = scenery.sites.find(id);
    if (site == nullptr) continue;
    if (!(change.predicted ? roll_back(scenery, *site, change) : respawn_by_rules(scenery, *site)))
      set_timer(scenery, change, now + retry_time);
  }
}

}  // namespace crumple
