// What a client takes from the authority, but for the answers to its reports.

#include "breakable/changes.h"
#include "replication/client.h"

namespace crumple {
namespace {

/// Bytes. The snapshot of the largest lattice, wrecked, is well under it.
constexpr std::size_t longest_authority_record = std::size_t{1} << 23U;

}  // namespace

void Client::receive(PeerId /*from*/, ByteSpan message) {
  if (!channel_ || state_ == JoinState::turned_away)
    return refuse({}, Refusal::not_joined, "this client has not joined a game");
  const Channel::Arrival arrival = channel_->accept(message, longest_authority_record);
  if (!arrival.fault.empty()) refuse({}, Refusal::malformed, arrival.fault);
  for (const Bytes& record : arrival.records) take_record(record);
  for (auto& [target, replica] : replicas_) {
    if (replica.needs_replay) replay(*member_called(target), replica);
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
      [&]<typename Record>(const Record& each) {
        if constexpr (requires { this->take(each); }) {
          take(each);
        } else if constexpr (requires(Member member, Replica replica) {
                               this->take(member, replica, each);
                             }) {
          std::uint64_t target = 0;
          if constexpr (std::is_same_v<Record, wire::Order>) {
            target = each.command.target;
          } else {
            target = each.target;
          }
          // It may have been sent before the authority learned that the body has gone.
          const auto replica = replicas_.find(target);
          if (replica != replicas_.end()) take(*member_called(target), replica->second, each);
        } else {
          refuse({}, Refusal::malformed, "the authority sent what only a client sends");
        }
      },
      *record);
}

void Client::take(const wire::Challenge& challenge) {
  if (!channel_ || state_ != JoinState::joining || std::exchange(has_proved_, true)) return;
  const Result<wire::Proof> proof = password.prove(challenge);
  if (!proof) return take(wire::Refused{true, Refusal::password, proof.error().message});
  channel_->write(proof.value());
}

void Client::take(const wire::Welcome& welcome) {
  if (state_ != JoinState::joining) return;
  state_ = JoinState::catching_up;
  self_ = welcome.peer;
  for (wire::Record& record : std::exchange(unsent_, {})) write_once_in(std::move(record));
  take(wire::Doubt{});
  coming_events.push_back({NetworkEvent::Kind::joined, self_});
}

void Client::take(const wire::Refused& refused) {
  if (!refused.is_final) {
    if (world.options.log) world.options.log(refused.text);
    return refuse({}, refused.reason, refused.text);
  }
  state_ = JoinState::turned_away;
  coming_events.push_back({NetworkEvent::Kind::turned_away, {}, {}, refused.reason, refused.text});
}

Result<void> Client::adopt_definition(Member& member, const wire::Snapshot& snapshot) {
  BodyDefinition definition = member.body.definition();
  const auto is_it = [&] { return digest_of(fingerprint_of(definition)) == snapshot.definition; };
  BodyDescription description =
      snapshot.profile.empty() ? BodyDescription() : definition.description();
  const std::vector<Setting> fittings = fitting_settings_of(description);
  if (!snapshot.profile.empty() && (!is_it() || write_settings(fittings) != snapshot.fittings)) {
    if (!read_settings(snapshot.profile, settings_of(description.profile)))
      return error_of("the authority's profile cannot be read");
    if (!read_settings(snapshot.fittings, fittings))
      return error_of("its definition differs from the authority's in parts or glass");
    Result<BodyDefinition> made =
        BodyDefinition::create(std::move(description), world.options.memory);
    if (!made) return made.error();
    definition = std::move(made).value();
  }
  if (!is_it())
    return error_of("its definition differs from the authority's in size, parts or glass");
  if (auto checked = Imaging::check(snapshot.body.image, definition); !checked) return checked;
  if (definition == member.body.definition()) return {};
  return change_definition(world, member, std::move(definition));
}

void Client::adopt_terms(Member& member, Replica& replica, const wire::Terms& terms) {
  if (std::exchange(replica.owner, terms.owner) != terms.owner) {
    coming_events.push_back({NetworkEvent::Kind::owner_changed, terms.owner, member.id});
    replica.dirt.clear();
    replica.is_dirt_new = true;
  }
  replica.rinses = terms.rinses;
  if (const Result<void> scaled = member.body.set_damage_scale(terms.damage_scale); !scaled)
    refuse({}, Refusal::malformed, scaled.error().message, &member);
  set_remote(member, terms.owner != self_);
  if (!member.is_remote && !replica.confirmed) replica.confirmed = Imaging::twin_of(member.body);
  if (!member.is_remote) share_spawn(member);
}

void Client::take(const wire::Snapshot& snapshot) {
  Member* member = member_called(snapshot.terms.target);
  if (member == nullptr) return;
  if (const Result<void> adopted = adopt_definition(*member, snapshot); !adopted) {
    world.warn(*member, adopted.error());
    set_remote(*member, true);
    removed(*member);
    return refuse({}, Refusal::definition, adopted.error().message, member);
  }
  ++counters.snapshots;
  Replica& replica = replicas_[snapshot.terms.target];
  replica.awaits_snapshot = false;
  const std::uint32_t epoch = truth_of(*member, replica).epoch();
  restore_member(world, *member, snapshot.body);
  if (replica.confirmed) replica.confirmed = Imaging::twin_of(member->body);
  if (epoch != member->body.epoch()) {
    abandon_predictions(replica);
    forget_blows(*member);
  }
  if (replica.confirmed) {
    replay(*member, replica, true);
  } else {
    renumber_episodes(world, *member, [](const Command& /*latest*/) { return 0U; });
  }
  adopt_terms(*member, replica, snapshot.terms);
  replica.dirt.clear();
  replica.is_dirt_new = true;
}

void Client::take(const wire::Terms& terms) {
  Member* member = member_called(terms.target);
  Replica* replica = member != nullptr ? replica_of(*member) : nullptr;
  if (replica == nullptr) return;
  const std::uint32_t epoch = member->body.epoch();
  Body& truth = truth_of(*member, *replica);
  replica->needs_replay = replica->needs_replay || truth.epoch() != terms.epoch;
  Imaging::log_of(truth).carry_into(terms.epoch);
  adopt_terms(*member, *replica, terms);
  if (is_certain(*member)) return;
  // The ruling may be in this very message.
  if (replica->needs_replay) replay(*member, *replica);
  carry_trials(*member, epoch);
}

void Client::take(Member& member, Replica& replica, const wire::Coat& coat) {
  // A part that the authority has just taken off must be off here first.
  if (replica.needs_replay) replay(member, replica);
  if (!take_coat(member, coat)) refuse({}, Refusal::malformed, "its dirt cannot be read", &member);
}

void Client::take(Member& member, Replica& replica, const wire::Rinse& rinse) {
  const Result<void> done = rinse.filled ? member.body.fill(*rinse.filled, rinse.wash.share)
                                         : member.body.wash(rinse.wash);
  if (!done) return refuse({}, Refusal::malformed, done.error().message, &member);
  replica.rinses = rinse.count;
  replica.dirt.clear();
  replica.is_dirt_new = true;
}

void Client::take(Member& member, Replica& replica, const wire::Rest& rest) {
  if (replica.needs_replay) replay(member, replica);
  set_rest(member, rest.rest);
  prune_rests(member, truth_of(member, replica));
}

void Client::take(const wire::SceneryBatch& batch) {
  for (const auto& [command, is_live] : batch.news) {
    unvouched_.erase(command.target);
    if (const Result<void> suits = check_suits(world.scenery, command); !suits) {
      refuse({}, Refusal::definition, suits.error().message);
      continue;
    }
    const float age = is_live ? 0.0F : world.options.settings.scenery.recent_time + 1.0F;
    if (accept(world.scenery, command, age)) continue;
    const Change* change = world.scenery.change_of(command.target);
    if (change != nullptr && hash_of(change->shared) != hash_of(command))
      overwrite(world.scenery, command);
  }
}

/// From the authority, it means that all its scenery follows again.
void Client::take(const wire::Doubt& /*doubt*/) {
  is_doubting_ = false;
  for (const auto& [id, change] : world.scenery.changes) {
    if (hash_of(change.shared) != 0) unvouched_.insert(id);
  }
}

void Client::take(const wire::Retune& retune) {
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

void Client::heal(Member& member) {
  ++counters.heals;
  coming_events.push_back({NetworkEvent::Kind::healed, self_, member.id});
  ask_for(member);
}

void Client::take(const wire::Check& check) {
  state_ = JoinState::joined;
  for (const auto& [target, has_dirt, hash] : check.bodies) {
    Member* member = member_called(target);
    Replica* replica = member != nullptr ? replica_of(*member) : nullptr;
    if (replica == nullptr || replica->awaits_snapshot || (has_dirt && !replica->pending.empty()))
      continue;
    const std::uint64_t damage = truth_of(*member, *replica).hash();
    if (replica->needs_replay || (replica->pending.empty() && member->body.hash() != damage))
      replay(*member, *replica);
    if (check_hash(*member, damage, has_dirt ? sum_of(dirt_hashes(*member)) : 0) != hash)
      heal(*member);
  }

  std::vector<std::uint64_t> unknown(unvouched_.begin(), unvouched_.end());
  std::ranges::sort(unknown);
  for (const std::uint64_t id : unknown) overwrite(world.scenery, {id});
  unvouched_.clear();
  if (!channel_ || is_doubting_ ||
      static_cast<std::uint32_t>(world.scenery.hash()) == check.scenery)
    return;
  is_doubting_ = true;
  ++counters.heals;
  coming_events.push_back({NetworkEvent::Kind::healed, self_});
  channel_->write(wire::Doubt{});
}

}  // namespace crumple
