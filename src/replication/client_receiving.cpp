// What a client takes from the authority, but for the answers to its reports.

#include "breakable/changes.h"
#include "replication/client.h"

namespace crumple {
namespace {

/// Bytes. The snapshot of the largest lattice, wrecked, is well under it.
constexpr std::size_t longest_authority_record = std::size_t{1} << 23U;

std::uint64_t target_of(const auto& record) { return record.target; }
std::uint64_t target_of(const wire::CommandMessage& message) { return message.command.target; }

}  // namespace

void Client::receive(PeerId /*from*/, ByteSpan message) {
  if (!channel_ || state_ == JoinState::turned_away)
    return refuse({}, Refusal::not_joined, "this client has not joined a game");
  const Channel::Arrival arrival = channel_->accept(message, longest_authority_record);
  if (!arrival.fault.empty()) refuse({}, Refusal::malformed, arrival.fault);
  for (const Bytes& record : arrival.records) take_record(record);
  for (auto& [target, replica] : replicas_) {
    if (replica.needs_replay) replay(replica);
  }
}

void Client::take_record(ByteSpan bytes) {
  const std::optional<wire::Record> record = wire::decode(bytes);
  if (!record) return refuse({}, Refusal::malformed, "a record cannot be read");
  const bool is_answer = std::holds_alternative<wire::Welcome>(*record) ||
                         std::holds_alternative<wire::Challenge>(*record) ||
                         std::holds_alternative<wire::Refused>(*record);
  if (!is_answer && state_ != JoinState::catching_up && state_ != JoinState::joined) return;
  std::visit(
      [&](const auto& each) {
        if constexpr (requires { this->take(each); }) {
          take(each);
        } else if constexpr (requires(Replica& replica) { this->take(replica, each); }) {
          // The record may have been sent before the authority learned that the body has gone.
          if (Replica* replica = find_in(replicas_, target_of(each))) take(*replica, each);
        } else {
          refuse({}, Refusal::malformed, "the authority sent what only a client sends");
        }
      },
      *record);
}

void Client::take(const wire::Challenge& challenge) {
  if (state_ != JoinState::joining || std::exchange(has_proved_, true)) return;
  const Result<wire::PasswordProof> proof = password.prove(challenge);
  if (!proof) return take(wire::Refused{true, Refusal::password, proof.error().message});
  write(proof.value());
}

void Client::take(const wire::Welcome& welcome) {
  if (state_ != JoinState::joining) return;
  state_ = JoinState::catching_up;
  self_ = welcome.peer;
  for (const KeptRecord& record : std::exchange(unsent_, {})) write(record);
  take(wire::ResyncRequest{});
  add_event({NetworkEvent::Kind::joined, self_});
}

void Client::take(const wire::Refused& refused) {
  if (!refused.is_final) {
    if (world.options.log) world.options.log(refused.text);
    return refuse({}, refused.reason, refused.text);
  }
  state_ = JoinState::turned_away;
  add_event({NetworkEvent::Kind::turned_away, {}, {}, refused.reason, refused.text});
}

Result<void> Client::adopt_definition(const WorldBody& body, const wire::Snapshot& snapshot) {
  BodyDefinition definition = body.definition();
  const auto is_it = [&] { return digest_of(fingerprint_of(definition)) == snapshot.definition; };
  BodyDescription description =
      snapshot.profile.empty() ? BodyDescription() : definition.description();
  const std::vector<Setting> fittings = fitting_settings_of(description);
  if (!snapshot.profile.empty() && (!is_it() || write_settings(fittings) != snapshot.fittings)) {
    if (!read_settings(snapshot.profile, settings_of(description.profile)))
      return error_of("the authority's profile cannot be read");
    if (!read_settings(snapshot.fittings, fittings))
      return error_of("its definition differs from the authority's in parts or glass");
    Result<BodyDefinition> made = BodyDefinition::create(std::move(description), world.memory());
    if (!made) return made.error();
    definition = std::move(made).value();
  }
  if (!is_it())
    return error_of("its definition differs from the authority's in size, parts or glass");
  if (auto checked = BodySerializer::check(snapshot.body.image, definition); !checked)
    return checked;
  if (definition == body.definition()) return {};
  return world.requests.redefine(body, std::move(definition));
}

void Client::adopt_status(Replica& replica, const wire::BodyStatus& status) {
  const WorldBody& body = replica.body;
  if (std::exchange(replica.owner, status.owner) != status.owner) {
    add_event({NetworkEvent::Kind::owner_changed, status.owner, body.id});
    replica.dirt.clear();
    replica.dirt_revision.reset();
  }
  replica.rinses = status.rinses;
  const Result<void> scaled = world.damage_of(body).set_damage_scale(status.damage_scale);
  if (!scaled) refuse({}, Refusal::malformed, scaled.error().message, &body);
  set_remote(body, status.owner != self_);
  if (body.is_remote) return;
  if (!replica.confirmed) replica.confirmed = BodySerializer::copy_without_dirt(body.damage);
  share_spawn(body);
}

void Client::take(const wire::Snapshot& snapshot) {
  const WorldBody* body = world.bodies.find_stable(snapshot.terms.target);
  if (body == nullptr) return;
  if (const Result<void> adopted = adopt_definition(*body, snapshot); !adopted) {
    world.bodies.warn(*body, adopted.error());
    set_remote(*body, true);
    removed(*body);
    return refuse({}, Refusal::definition, adopted.error().message, body);
  }
  ++counters.snapshots;
  Replica& replica = replicas_.try_emplace(body->stable_id(), *body, world.memory()).first->second;
  replica.awaits_snapshot = false;
  const std::uint32_t epoch = confirmed_of(replica).epoch();
  world.requests.restore(*body, snapshot.body);
  if (replica.confirmed) replica.confirmed = BodySerializer::copy_without_dirt(body->damage);
  if (epoch != body->damage.epoch()) {
    abandon_predictions(replica);
    remote_.forget(*body);
  }
  if (replica.confirmed) {
    replay(replica, true);
  } else {
    world.log.renumber(*body, [](const Command& /*latest*/) { return 0U; });
  }
  adopt_status(replica, snapshot.terms);
  replica.dirt.clear();
  replica.dirt_revision.reset();
}

void Client::take(Replica& replica, const wire::BodyStatus& status) {
  const std::uint32_t epoch = replica.body.damage.epoch();
  Body& truth = confirmed_of(replica);
  replica.needs_replay = replica.needs_replay || truth.epoch() != status.epoch;
  BodySerializer::log_of(truth).renumber_epoch(status.epoch);
  adopt_status(replica, status);
  if (is_certain(replica.body)) return;
  // The ruling may be in this very message.
  if (replica.needs_replay) replay(replica);
  trials_.carry(replica.body, epoch);
}

void Client::take(Replica& replica, const wire::DirtUpdate& update) {
  // A part that the authority has just taken off must be off here first.
  if (replica.needs_replay) replay(replica);
  if (!apply_dirt_update(world.damage_of(replica.body), update))
    refuse({}, Refusal::malformed, "its dirt cannot be read", &replica.body);
}

void Client::take(Replica& replica, const wire::WashRequest& request) {
  Body& damage = world.damage_of(replica.body);
  const Result<void> done =
      request.filled ? damage.fill(*request.filled, request.wash.share) : damage.wash(request.wash);
  if (!done) return refuse({}, Refusal::malformed, done.error().message, &replica.body);
  replica.rinses = request.count;
  replica.dirt.clear();
  replica.dirt_revision.reset();
}

void Client::take(Replica& replica, const wire::PartRestMessage& rest) {
  if (replica.needs_replay) replay(replica);
  world.requests.set_rest(replica.body, rest.rest);
  world.requests.prune_rests(replica.body, confirmed_of(replica));
}

void Client::take(const wire::SceneryBatch& batch) {
  for (const auto& [command, is_live] : batch.news) {
    unconfirmed_scenery_.erase(command.target);
    if (const Result<void> suits = check_suits(world.scenery, command); !suits) {
      refuse({}, Refusal::definition, suits.error().message);
      continue;
    }
    const float age = is_live ? 0.0F : world.settings().scenery.recent_time + 1.0F;
    if (accept(world.scenery, command, age)) continue;
    const Change* change = world.scenery.change_of(command.target);
    if (change != nullptr && hash_of(change->shared) != hash_of(command))
      overwrite(world.scenery, command);
  }
}

/// From the authority, this record means that all its scenery follows again.
void Client::take(const wire::ResyncRequest& /*resync*/) {
  awaits_resync_ = false;
  for (const auto& [id, change] : world.scenery.changes) {
    if (hash_of(change.shared) != 0) unconfirmed_scenery_.insert(id);
  }
}

void Client::take(const wire::SceneryTuning& retune) {
  const auto kind = std::ranges::find(world.scenery.kinds, retune.name, &SceneryKind::name);
  if (kind == world.scenery.kinds.end()) return;
  const auto tuned = [&](auto settings) -> Result<void> {
    if (!read_settings(retune.settings, settings_of(settings)))
      return error_of("the authority's settings cannot be read");
    return crumple::retune(world.scenery, *kind, settings);
  };
  if (const Result<void> done = kind->is_tree ? tuned(kind->species) : tuned(kind->prop.profile);
      !done)
    refuse({}, Refusal::definition, error_of(kind->name, ": ", done.error().message).message);
}

void Client::take(const wire::HashCheck& check) {
  state_ = JoinState::joined;
  for (const auto& [target, has_dirt, hash] : check.bodies) {
    Replica* replica = find_in(replicas_, target);
    if (replica == nullptr || replica->awaits_snapshot || (has_dirt && !replica->pending.empty()))
      continue;
    const WorldBody& body = replica->body;
    const std::uint64_t damage = confirmed_of(*replica).hash();
    if (replica->needs_replay || (replica->pending.empty() && body.damage.hash() != damage))
      replay(*replica);
    const std::uint64_t dirt =
        has_dirt ? sum_of(dirt_hashes(world.damage_of(body), world.memory())) : 0;
    if (check_hash(body, damage, dirt) == hash) continue;
    note_heal(self_, body.id);
    ask_for(body);
  }

  std::vector<std::uint64_t> unknown(unconfirmed_scenery_.begin(), unconfirmed_scenery_.end());
  std::ranges::sort(unknown);
  for (const std::uint64_t id : unknown) overwrite(world.scenery, {id});
  unconfirmed_scenery_.clear();
  if (awaits_resync_ || static_cast<std::uint32_t>(world.scenery.hash()) == check.scenery) return;
  awaits_resync_ = true;
  note_heal(self_);
  write(wire::ResyncRequest{});
}

}  // namespace crumple
