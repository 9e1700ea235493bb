#include <tuple>

#include "base/variants.h"
#include "body/action_traits.h"
#include "objects.h"
#include "settings/numbers.h"

using namespace crumple;
using namespace crumple::c;

namespace {

// The order of these fields is part of the API, since games keep commands. Add only at the end.
template <typename Kind>
auto fields_of(Kind& action) {
  return ActionTraits<Kind>::fields(action);
}
auto fields_of(SceneryCommand& change) {
  return std::tie(change.point, change.velocity, change.position, change.rotation);
}

/// Calls `use(field, number)` for each single field of `whole`, with the next of `numbers`.
template <typename Whole, typename Number, std::size_t Room, typename Use>
void pair_up(Whole& whole, Number (&numbers)[Room], const Use& use) {
  Number* next = numbers;
  const auto pair_fields = [&]<typename... Fields>(Fields&... fields) {
    static_assert((number_count<Fields> + ...) <= Room, "the C struct cannot hold these fields");
    (each_number(fields, [&](auto& field) { use(field, *next++); }), ...);
  };
  std::apply(pair_fields, fields_of(whole));
}

void write_numbers(auto whole, auto& numbers) {
  pair_up(whole, numbers, [](auto field, std::uint32_t& number) { number = u32(field); });
}

void read_numbers(Call& call, auto& whole, const auto& numbers) {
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
  const auto record = call.in(given, "command");
  const std::size_t kind =
      call.choice(record.kind, std::variant_size_v<Action>, "the command's kind");
  const std::optional<Action> blank = default_alternative<Action>(kind - 1);
  if (!blank) return std::nullopt;
  Command command{record.target,       record.epoch,   record.sequence, record.episode,
                  record.is_last != 0, record.settled, *blank};
  std::visit([&](auto& action) { read_numbers(call, action, record.numbers); }, command.action);
  return command;
}

crumple_scenery_command change_to_c(const SceneryCommand& change) {
  crumple_scenery_command record{
      .state = u32(change.state), .target = change.target, .epoch = change.epoch};
  write_numbers(change, record.numbers);
  return record;
}

crumple_status run_applying(auto& call, crumple_bool* applied, const auto& apply) {
  auto out = call.out_if_given(applied, "applied");
  return call.deliver(apply, [&](bool is_applied) { out.set(u32(is_applied)); });
}

}  // namespace

crumple_status crumple_body_get_command(crumple_body body, crumple_command* command) {
  return LoneBodyCall(__func__, body).get(command, "command", [](const BodyObject& object) {
    return object.command ? command_to_c(*object.command) : crumple_command{};
  });
}

crumple_status crumple_events_get_commands(crumple_world world, crumple_command* commands,
                                           uint32_t capacity, uint32_t* count) {
  WorldCall call(__func__, world);
  return call.list(commands, capacity, count, "the array", events_in(&Events::commands),
                   command_to_c);
}

crumple_status crumple_events_get_scenery_commands(crumple_world world,
                                                   crumple_scenery_command* commands,
                                                   uint32_t capacity, uint32_t* count) {
  WorldCall call(__func__, world);
  return call.list(commands, capacity, count, "the array", events_in(&Events::scenery_commands),
                   change_to_c);
}

crumple_status crumple_scenery_get_changes(crumple_world world, crumple_scenery_command* commands,
                                           uint32_t capacity, uint32_t* count) {
  SceneryCall call(__func__, world);
  return call.list(commands, capacity, count, "the array", &Scenery::changes, change_to_c);
}

crumple_status crumple_body_apply(crumple_body body, const crumple_command* command,
                                  crumple_bool* applied) {
  LoneBodyCall call(__func__, body);
  const std::optional<Command> given = command_in(call, command);
  return run_applying(call, applied, [&](BodyObject& object) {
    object.command.reset();
    return given ? object.alone->apply(*given) : Result(false);
  });
}

crumple_status crumple_world_apply(crumple_world world, const crumple_command* command,
                                   crumple_bool* applied) {
  WorldCall call(__func__, world);
  const std::optional<Command> given = command_in(call, command);
  return run_applying(call, applied,
                      [&](World& own) { return given ? own.apply(*given) : Result(false); });
}

crumple_status crumple_scenery_apply(crumple_world world, const crumple_scenery_command* command,
                                     float age, crumple_bool* applied) {
  SceneryCall call(__func__, world);
  const auto record = call.in(command, "command");
  SceneryCommand change{record.target, record.epoch,
                        call.choice(record.state, SceneryState::settled, "the command's state")};
  read_numbers(call, change, record.numbers);
  return run_applying(call, applied, [&](Scenery& scenery) { return scenery.apply(change, age); });
}
