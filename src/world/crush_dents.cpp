// Turns what a crash has done so far into versions of its dents.

#include "body/denter.h"
#include "body/depth_bound.h"
#include "body/inside.h"
#include "crush/imprint.h"
#include "world/crushes.h"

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

/// Brings `dent.before` up to date. Episodes are applied in order, so one that began earlier and
/// is still growing changes what this one presses.
void find_lattice_before(const World::State& world, const Member& member, FoldedDent& dent) {
  if (!dent.command) {
    dent.before = Inside::lattice(member.body);
    return;
  }
  const Lattice* lattice = nullptr;
  const Command* latest = nullptr;
  for (const Crush* crush : world.crushes->of(member.rigid_body)) {
    for (const FoldedDent& other : crush->dents) {
      if (other.event.dented.body != member.id || other.epoch != dent.epoch || !other.command ||
          other.command->episode >= dent.command->episode ||
          (latest != nullptr && other.command->episode < latest->episode)) {
        continue;
      }
      lattice = &other.before;
      latest = &*other.command;
    }
  }
  if (latest == nullptr) return;
  dent.before = *lattice;
  Denter(lattice->grid(), member.body.definition().profile(), world.options.memory)
      .apply(latest->action, dent.before);
}

/// A bed can be pressed further than its energy explains, as when it begins overlapped. Peers go by
/// the speed, so that is raised until it accounts for the depth.
void account_for_depth(const Body& body, DentAction& action) {
  const auto is_too_deep = [&] {
    return unpack_length(action.depth) >
           deepest_dent(body.definition(), action, body.damage_scale());
  };
  while (is_too_deep() && action.speed < 0x4000)
    action.speed = static_cast<std::uint16_t>(action.speed + action.speed / 8 + 8);
}

void revise_fold(World::State& world, Member& member, const Bed& bed, std::size_t side,
                 FoldedDent& dent, bool last) {
  find_lattice_before(world, member, dent);
  const DentAction shown = dent.command ? std::get<DentAction>(dent.command->action) : DentAction{};
  DentAction action = shown;
  action.depth = 0;
  action = imprint_of(bed, side, dent.before).value_or(action);
  if (!dent.command && action.depth < least_fold) return;

  dent.event.energy = bed.energy(side);
  dent.event.delta_v = std::sqrt(2.0F * std::max(dent.event.energy, 0.0F) / bed.side(side).mass);
  action.speed = pack<std::uint16_t>(dent.event.delta_v, metres_per_second_per_speed_unit);
  // Peers tell of an episode before it ends, so a nudge must not begin one.
  if ((last || !dent.command) &&
      dent.event.delta_v <= member.body.definition().profile().min_delta_v)
    action.depth = 0;
  if (member.body.damage_scale() > 0.0F) account_for_depth(member.body, action);
  if (dent.command ? !last && looks_the_same(shown, action) : action.depth == 0) return;
  const std::optional<Command> command = enact_dent(
      world, member, action, dent.command ? dent.command->episode : 0, last, dent.event.other);
  dent.is_void = !command && !dent.command;
  if (!command) return;
  if (!dent.command) ++world.counters.presses;
  dent.command = command;
  dent.event.depth =
      std::min(unpack_length(action.depth), member.body.definition().profile().max_displacement);
  move_wheels(world, member);
}

}  // namespace

void renumber_folds(World::State& world, const Member& member,
                    const std::function<std::uint32_t(const Command&)>& next) {
  for (Crush* crush : world.crushes->of(member.rigid_body)) {
    for (FoldedDent& dent : crush->dents) {
      if (dent.event.dented.body != member.id) continue;
      dent.epoch = member.body.epoch();
      if (!dent.command || crush->bed.is_set()) continue;
      dent.command->episode = next(*dent.command);
      dent.command->epoch = dent.epoch;
      dent.is_void = dent.command->episode == 0;
      if (dent.is_void) dent.command.reset();
    }
  }
}

void dent_crush(World::State& world, Crush& crush, bool last) {
  for (std::size_t side = 0; side < crush.dents.size(); ++side) {
    FoldedDent& dent = crush.dents[side];
    Member* member = world.find(dent.event.dented.body);
    if (member == nullptr) continue;
    if (member->body.epoch() == dent.epoch && !dent.is_void)
      revise_fold(world, *member, crush.bed, side, dent, last);
    if (!last || dent.event.depth == 0.0F) continue;
    if (const std::optional<Command>& command = dent.command) {
      world.report_dent(dent.event, std::get<DentAction>(command->action), dent.epoch);
    } else {
      world.coming.dents.push_back(dent.event);
    }
  }
}

}  // namespace crumple
