#include <tuple>

#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace {

// The order of these fields is part of the API, since games keep commands. Add only at the end.
auto fields_of(DentAction& dent) {
  return std::tie(dent.anchor, dent.direction, dent.speed, dent.depth, dent.is_press,
                  dent.face.tangent, dent.face.distances, dent.face.slopes, dent.slide, dent.seed);
}
auto fields_of(CrushAction& crush) { return std::tie(crush.point, crush.direction); }
auto fields_of(RepairAction& repair) {
  return std::tie(repair.share, repair.centre, repair.radius);
}
auto fields_of(ScrapeAction& scrape) {
  return std::tie(scrape.centre, scrape.reach, scrape.travel, scrape.direction, scrape.speed,
                  scrape.distance);
}
auto fields_of(PartAction& part) { return std::tie(part.part, part.state); }
auto fields_of(GlassAction& glass) { return std::tie(glass.pane, glass.state, glass.origin); }
auto fields_of(SceneryCommand& change) {
  return std::tie(change.point, change.velocity, change.position, change.rotation);
}

/// Calls `use(field, number)` for each single field of `whole`, with the next of `numbers`.
template <typename Whole, typename Number, typename Use>
void pair_up(Whole& whole, Number* numbers, const Use& use) {
  const auto visit = [&](auto& field) {
    if constexpr (requires { field.size(); }) {
      for (auto& each : field) use(each, *numbers++);
    } else {
      use(field, *numbers++);
    }
  };
  std::apply([&](auto&... fields) { (visit(fields), ...); }, fields_of(whole));
}

template <typename Whole>
void write_numbers(Whole whole, std::uint32_t* numbers) {
  pair_up(whole, numbers, [](auto field, std::uint32_t& number) { number = u32(field); });
}

template <typename Whole>
void read_numbers(Call& call, Whole& whole, const std::uint32_t* numbers) {
  pair_up(whole, numbers, [&]<typename Field>(Field& field, std::uint32_t number) {
    field = static_cast<Field>(number);
    if (u32(field) != number)
      call.fail(CRUMPLE_ERROR_REFUSED, "the command is corrupt: it holds the number ", number);
  });
}

crumple_command command_to_c(const Command& command) {
  crumple_command record{.kind = u32(command.action.index() + 1),
                         .target = command.target,
                         .is_last = u32(command.last),
                         .epoch = command.epoch,
                         .sequence = command.sequence,
                         .episode = command.episode,
                         .settled = command.settled};
  std::visit([&](const auto& action) { write_numbers(action, record.numbers); }, command.action);
  return record;
}

/// Nothing for one of no kind.
std::optional<Command> command_in(Call& call, const crumple_command* given) {
  constexpr std::array<Action, std::variant_size_v<Action>> kinds{
      DentAction{}, CrushAction{}, RepairAction{}, ScrapeAction{}, PartAction{}, GlassAction{}};
  const auto record = call.in(given, "command");
  const std::size_t kind = call.choice(record.kind, kinds.size(), "the command's kind");
  if (kind == CRUMPLE_COMMAND_NONE) return std::nullopt;
  Command command{record.target,       record.epoch,   record.sequence, record.episode,
                  record.is_last != 0, record.settled, kinds[kind - 1]};
  std::visit([&](auto& action) { read_numbers(call, action, record.numbers); }, command.action);
  return command;
}

crumple_scenery_command change_to_c(const SceneryCommand& change) {
  crumple_scenery_command record{
      .state = u32(change.state), .target = change.target, .epoch = change.epoch};
  write_numbers(change, record.numbers);
  return record;
}

template <typename Apply>
crumple_status run_applying(Call& call, crumple_bool* applied, const Apply& apply) {
  auto out = call.out_if_given(applied, "applied");
  return call.run([&] {
    if (const Result<bool> done = apply(); call.take(done)) out.set(u32(done.value()));
  });
}

}  // namespace

crumple_status crumple_body_get_command(crumple_body body, crumple_command* command) {
  Call call(__func__);
  const BodyObject* object = body_alone(call, body);
  auto out = call.out(command, "command");
  return call.run(
      [&] { out.set(object->command ? command_to_c(*object->command) : crumple_command{}); });
}

crumple_status crumple_events_get_commands(crumple_world world, crumple_command* commands,
                                           uint32_t capacity, uint32_t* count) {
  return list_of_world(__func__, world, commands, capacity, count,
                       [](WorldObject& object, auto& out) {
                         out.add_all(object.world->events().commands, command_to_c);
                       });
}

crumple_status crumple_events_get_scenery_commands(crumple_world world,
                                                   crumple_scenery_command* commands,
                                                   uint32_t capacity, uint32_t* count) {
  return list_of_world(__func__, world, commands, capacity, count,
                       [](WorldObject& object, auto& out) {
                         out.add_all(object.world->events().scenery_commands, change_to_c);
                       });
}

crumple_status crumple_scenery_get_changes(crumple_world world, crumple_scenery_command* commands,
                                           uint32_t capacity, uint32_t* count) {
  return list_of_world(__func__, world, commands, capacity, count,
                       [](WorldObject& object, auto& out) {
                         out.add_all(object.world->scenery().changes(), change_to_c);
                       });
}

crumple_status crumple_body_apply(crumple_body body, const crumple_command* command,
                                  crumple_bool* applied) {
  Call call(__func__);
  BodyObject* object = body_alone(call, body);
  const std::optional<Command> given = command_in(call, command);
  return run_applying(call, applied, [&] {
    object->command.reset();
    return given ? object->alone->apply(*given) : Result(false);
  });
}

crumple_status crumple_world_apply(crumple_world world, const crumple_command* command,
                                   crumple_bool* applied) {
  Call call(__func__);
  World* own = world_in(call, world);
  const std::optional<Command> given = command_in(call, command);
  return run_applying(call, applied, [&] { return given ? own->apply(*given) : Result(false); });
}

crumple_status crumple_scenery_apply(crumple_world world, const crumple_scenery_command* command,
                                     float age, crumple_bool* applied) {
  Call call(__func__);
  World* own = world_in(call, world);
  const auto record = call.in(command, "command");
  SceneryCommand change{record.target, record.epoch,
                        call.choice(record.state, SceneryState::settled, "the command's state")};
  read_numbers(call, change, record.numbers);
  return run_applying(call, applied, [&] { return own->scenery().apply(change, age); });
}
