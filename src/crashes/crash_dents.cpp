// Turns the metal that a crash has folded into dents.

#include "body/crush_law.h"
#include "body/denter.h"
#include "crashes/crash_system.h"
#include "crush/imprint.h"

namespace crumple {
namespace {

/// Length units. Nothing shallower begins an episode.
constexpr std::uint16_t least_fold = 3;

/// Whether the next version is too like the one shown to be worth a press, short of the last.
bool looks_the_same(const DentAction& shown, const DentAction& next) {
  return std::abs(unpack_length(next.depth) - unpack_length(shown.depth)) < 0.006F &&
         glm::distance(unpack_point(next.anchor), unpack_point(shown.anchor)) < 0.1F &&
         glm::dot(unpack_direction(next.direction), unpack_direction(shown.direction)) > 0.999F;
}

/// Brings `fold.before` up to date. Episodes are applied in order, so an earlier episode that is
/// still growing changes what this fold presses.
void find_lattice_before(const CrashView& world, const WorldBody& body, FoldingDent& fold) {
  const std::optional<Command>& own = fold.dent->command();
  if (!own) {
    fold.before = body.lattice();
    return;
  }
  const Lattice* lattice = nullptr;
  const Command* latest = nullptr;
  for (const Crash* crash : world.crashes.of(body.rigid_body)) {
    for (const FoldingDent& other : crash->folds) {
      const std::optional<Command>& command = other.dent->command();
      if (other.dent->body() != body.id || other.dent->epoch() != fold.dent->epoch() || !command ||
          command->episode >= own->episode ||
          (latest != nullptr && command->episode < latest->episode)) {
        continue;
      }
      lattice = &other.before;
      latest = &*command;
    }
  }
  if (latest == nullptr) return;
  fold.before = *lattice;
  Denter(lattice->grid(), body.profile(), world.memory()).apply(latest->action, fold.before);
}

/// Columns can be pressed further than their energy explains, as when they begin overlapped. Peers
/// go by the speed, so the speed is raised until it accounts for the depth.
void account_for_depth(const Body& body, DentAction& action) {
  const auto is_too_deep = [&] {
    return unpack_length(action.depth) >
           deepest_dent(body.definition(), action, body.damage_scale());
  };
  while (is_too_deep() && action.speed < 0x4000)
    action.speed = static_cast<std::uint16_t>(action.speed + action.speed / 8 + 8);
}

void revise_fold(const CrashView& world, const WorldBody& body, const CrushSolver& solver,
                 std::size_t side, FoldingDent& fold, bool last) {
  find_lattice_before(world, body, fold);
  OpenDent& dent = *fold.dent;
  const bool is_first = dent.action() == nullptr;
  const DentAction shown = is_first ? DentAction{} : *dent.action();
  DentAction action = shown;
  action.depth = 0;
  action = imprint_of(solver, side, fold.before).value_or(action);
  if (is_first && action.depth < least_fold) return;

  DentEvent& event = dent.event;
  event.energy = solver.energy(side);
  event.delta_v = std::sqrt(2.0F * std::max(event.energy, 0.0F) / solver.side(side).mass);
  action.speed = pack<std::uint16_t>(event.delta_v, metres_per_second_per_speed_unit);
  // Peers report an episode before it ends, so a nudge must not begin one.
  if ((last || is_first) && event.delta_v <= body.profile().min_delta_v) action.depth = 0;
  if (body.damage.damage_scale() > 0.0F) account_for_depth(body.damage, action);
  if (is_first ? action.depth == 0 : !last && looks_the_same(shown, action)) return;
  if (!world.log.commit(dent, action, last)) return;
  if (is_first) ++world.counters.presses;
  event.depth = std::min(unpack_length(action.depth), body.profile().max_displacement);
  world.collision.move_wheels(body);
}

}  // namespace

void CrashSystem::commit_folds(Crash& crash, bool last) const {
  for (std::size_t side = 0; side < crash.folds.size(); ++side) {
    FoldingDent& fold = crash.folds[side];
    const WorldBody* body = world_.bodies.find(fold.dent->body());
    if (body == nullptr) continue;
    if (body->damage.epoch() == fold.dent->epoch() && !fold.dent->is_void())
      revise_fold(world_, *body, crash.solver, side, fold, last);
    if (last) world_.log.finish(*fold.dent);
  }
}

}  // namespace crumple
