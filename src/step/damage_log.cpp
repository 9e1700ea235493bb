#include "step/damage_log.h"

#include "body/action_traits.h"
#include "body/image.h"

namespace crumple {
namespace {

/// s after which collision follows a blow, even if the two bodies are still driving together.
constexpr double longest_stop = 0.05;

}  // namespace

const DentAction* OpenDent::action() const {
  return command_ ? dent_in(command_->action) : nullptr;
}

void DentCloser::operator()(OpenDent* dent) const {
  if (const WorldBody* body = log->bodies_.find(dent->body()))
    std::erase(log->of(*body).open, dent);
  std::pmr::polymorphic_allocator<>(log->world_.memory()).delete_object(dent);
}

Party DamageLog::party_of(RigidBodyId rigid_body) const {
  if (const PartOwner* owner = bodies_.find_part(rigid_body))
    return {owner->body->id, rigid_body, BodyKind::part, owner->body->user_data};
  if (const WorldBody* body = bodies_.find(rigid_body)) return world_.party_of(*body);
  return scenery_.party_of(rigid_body, world_.frame.state_of(rigid_body));
}

void DamageLog::announce(const WorldBody& body, const Command& command, RigidBodyId other) {
  note_blow(body, command.action);
  world_.events.commands.push_back(command);
  network_->decided(body, command, other);
}

Result<bool> DamageLog::commit(const WorldBody& body, const Change& change, const Party& other,
                               Glass glass) {
  const Result<std::optional<Command>> outcome = change(bodies_.edit(body).damage);
  if (!outcome) return outcome.error();
  const std::optional<Command>& command = outcome.value();
  if (!command) return false;
  announce(body, *command, {});
  // What is mounted on a part that has moved is judged again.
  if (effect_of(command->action) == ActionEffect::part && !has_blow(body))
    of(body).unjudged_blow = 0.0F;
  if (const DentAction* dent = dent_in(command->action)) {
    const DentEvent event = event_of(body, *dent, other);
    if (glass == Glass::feels_dent) report(event, *dent, command->epoch);
    if (glass == Glass::feels_nothing) world_.events.dents.push_back(event);
  }
  return true;
}

void DamageLog::commit_or_warn(const WorldBody& body, const Change& change, Glass glass) {
  if (const Result<bool> done = commit(body, change, {}, glass); !done)
    bodies_.warn(body, done.error());
}

DirtGrid* DamageLog::dirt_of(const WorldBody& body, std::size_t layer) {
  Body* found = BodySerializer::layer(bodies_.edit(body).damage, layer);
  return found != nullptr ? &Inside::dirt(*found) : nullptr;
}

bool DamageLog::may_dent(const WorldBody& body, const Patch& patch) const {
  return !scenery_.spares(body.rigid_body, patch.other.body) && network_->may_dent(body, patch);
}

DentHandle DamageLog::open(const WorldBody& body, OpenDent::Source source) {
  std::pmr::polymorphic_allocator<> allocator(world_.memory());
  return {of(body).open.emplace_back(allocator.new_object<OpenDent>(body, source)), {this}};
}

bool DamageLog::commit(OpenDent& dent, const DentAction& action, bool last) {
  assert(!dent.is_finished_ && !dent.is_void_);
  WorldBody& body = bodies_.edit(*bodies_.find(dent.body_));
  const std::uint32_t episode = dent.command_ ? dent.command_->episode : 0;
  const RigidBodyId other = dent.event.other.rigid_body;
  dent.is_void_ = episode == 0;
  // Metal takes a few steps to give way, in which the other owner's report may come.
  if (episode == 0 && network_->is_already_reported(body, other, action)) return false;
  const Command command =
      body.damage.stamp(action, episode, last && network_->may_end(body, episode, other));
  const Result<bool> applied = body.damage.apply(command);
  if (!applied) bodies_.warn(body, applied.error());
  if (!applied || !applied.value()) return false;
  announce(body, command, other);
  dent.is_void_ = false;
  dent.command_ = command;
  return true;
}

void DamageLog::report(OpenDent& dent) {
  if (dent.event.depth == 0.0F || std::exchange(dent.is_reported_, true)) return;
  if (!dent.command_) return world_.events.dents.push_back(dent.event);
  report(dent.event, *dent.action(), dent.command_->epoch);
}

void DamageLog::finish(OpenDent& dent) {
  report(dent);
  dent.is_finished_ = true;
}

void DamageLog::cancel(OpenDent& dent) {
  dent.is_void_ = true;
  dent.command_.reset();
  dent.event.depth = 0.0F;
}

void DamageLog::renumber(const WorldBody& body,
                         const std::function<std::uint32_t(const Command&)>& next) {
  for (OpenDent* dent : of(body).open) {
    dent->epoch_ = body.damage.epoch();
    std::optional<Command>& command = dent->command_;
    if (!command || dent->is_finished_) continue;
    command->episode = next(*command);
    command->epoch = dent->epoch_;
    if (command->episode != 0) continue;
    command.reset();
    dent->is_void_ = true;
    // A fold is reported when its crash ends.
    if (dent->source_ == OpenDent::Source::contact) report(*dent);
  }
}

bool DamageLog::is_folding(const WorldBody& body) const {
  return std::ranges::any_of(of(body).open, [](const OpenDent* dent) {
    return dent->source_ == OpenDent::Source::fold && !dent->is_finished_;
  });
}

bool DamageLog::is_mid_blow(const WorldBody& body) const {
  return is_folding(body) || std::ranges::any_of(of(body).open, [&](const OpenDent* dent) {
           return dent->command_ && dent->closing_at == world_.frame.judged_at() &&
                  world_.time() < dent->event.time + longest_stop;
         });
}

DentEvent DamageLog::event_of(const WorldBody& body, const DentAction& dent,
                              const Party& other) const {
  const RigidBodyState state = world_.frame.state_of(body.rigid_body);
  const Vec3 anchor = unpack_point(dent.anchor);
  const Vec3 point = anchor + body.damage.displacement_at(anchor);
  const float speed = unpack_speed(dent.speed);
  return {body.party(state.kind),
          other,
          world_.time(),
          state.pose.to_world(point),
          state.pose.rotation * unpack_direction(dent.direction),
          point,
          speed,
          0.5F * body.mass_in(state) * speed * speed,
          unpack_length(dent.depth)};
}

void DamageLog::report(const DentEvent& event, const DentAction& dent, std::uint32_t epoch,
                       std::uint64_t intact_panes) {
  world_.events.dents.push_back(event);
  add_shock({event.dented.body, epoch, unpack_point(dent.anchor), event.delta_v, intact_panes,
             event.other.rigid_body});
}

void DamageLog::add_shock(const Shock& shock) {
  if (!network_->defer(shock)) shocks_.push_back(shock);
}

void DamageLog::carry_shocks(const WorldBody& body, std::uint32_t epoch) {
  for (Shock& shock : shocks_) {
    if (shock.body == body.id && shock.epoch == epoch) shock.epoch = body.damage.epoch();
  }
}

void DamageLog::note_blow(const WorldBody& body, const Action& action) {
  std::optional<float>& blow = of(body).unjudged_blow;
  if (is_blow(action)) blow = std::max(blow.value_or(0.0F), speed_of(action));
}

void DamageLog::scale_blow(const WorldBody& body, float share) {
  if (std::optional<float>& blow = of(body).unjudged_blow) *blow *= share;
}

float DamageLog::take_blow(const WorldBody& body) {
  return std::exchange(of(body).unjudged_blow, {}).value_or(0.0F);
}

void DamageLog::after_reset(const WorldBody& body, const Reset& reset) {
  if (reset.keeps_damage()) return carry_shocks(body, reset.epoch);
  of(body).unjudged_blow.reset();
}

const char* DamageLog::fault_of(const WorldBody& body) const {
  for (const OpenDent* dent : of(body).open) {
    if (dent->command_ && (dent->is_void_ || dent->command_->episode == 0))
      return "a dent that is over still has a command";
    if (dent->command_ && dent->command_->target != body.stable_id())
      return "a dent's command is for another body";
  }
  return nullptr;
}

}  // namespace crumple
