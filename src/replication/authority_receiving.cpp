// Letting clients in, and all that they send but their reports of damage.

#include "replication/authority.h"

namespace crumple {
namespace {

/// Bytes of one record from a client that has not joined, and from one that has.
constexpr std::size_t longest_hello = std::size_t{1} << 18U;
constexpr std::size_t longest_client_record = std::size_t{1} << 21U;
/// Bytes of dirt that count as one report.
constexpr float dirt_per_report = 256.0F;

/// A stranger's words, fit for a log.
std::string printable(std::string_view text) {
  std::string shown(text.substr(0, 200));
  std::ranges::replace_if(
      shown, [](unsigned char letter) { return letter < ' ' || letter == 127; }, '?');
  return shown;
}

}  // namespace

void Authority::receive(PeerId from, ByteSpan message) {
  Peer* peer = find_in(peers_, from);
  if (peer == nullptr || peer->state == JoinState::turned_away)
    return refuse(from, Refusal::not_joined, "the sender is no peer of this game");
  const Channel::Arrival arrival = peer->channel.accept(
      message, peer->state == JoinState::joined ? longest_client_record : longest_hello);
  if (!arrival.fault.empty()) refuse(from, Refusal::malformed, arrival.fault);
  for (const Bytes& record : arrival.records) {
    if (peer->state != JoinState::turned_away) take_record(*peer, record);
  }
}

void Authority::take_record(Peer& peer, ByteSpan bytes) {
  if (wire::is_from_authority(bytes))
    return refuse(peer.id, Refusal::authority_only, "it sent what only the authority sends");
  const std::optional<wire::Record> record = wire::decode(bytes);
  if (!record) return refuse(peer.id, Refusal::malformed, "a record cannot be read");
  const bool is_part_of_join = std::holds_alternative<wire::Hello>(*record) ||
                               std::holds_alternative<wire::PasswordProof>(*record);
  if (peer.state == JoinState::joining && !is_part_of_join) {
    return refuse(peer.id, Refusal::not_joined,
                  peer.challenged ? "it has not proved the password" : "it has not asked to join");
  }
  std::visit(
      [&](const auto& each) {
        if constexpr (requires { this->take(peer, each); }) take(peer, each);
      },
      *record);
}

bool Authority::charge(Peer& peer, float cost) {
  if (peer.allowance >= 1.0F) {
    peer.allowance -= cost;
    return true;
  }
  refuse(peer.id, Refusal::too_often,
         error_of("it reports more than network.max_reports_per_second, which is ",
                  settings().max_reports_per_second)
             .message);
  return false;
}

bool Authority::require_owner(const Peer& peer, const WorldBody* body, std::string_view why) {
  if (body != nullptr && owner(*body) == peer.id) return true;
  const bool was_owner = body != nullptr && ledger_of(*body).former_owner == peer.id;
  refuse(peer.id, was_owner ? Refusal::stale : Refusal::not_yours, why, body);
  return false;
}

Authority::Verdict Authority::check_definition(const WorldBody& body,
                                               const wire::BodyRequest& prints) const {
  const BodyDefinition& definition = body.definition();
  // A client is sent the settings of a retuned body, and checks the resulting definition itself. No
  // shape is sent.
  std::string differing = body.is_retuned ? shape_differences(definition, prints.judging)
                                          : differences(definition, prints.print);
  if (differing.empty() && !body.is_retuned)
    differing = judging_differences(definition, prints.judging);
  if (differing.empty()) return {};
  return Fault(Refusal::definition, "the definition of body ", body.stable_id(),
               " differs from the authority's in ", differing);
}

Authority::Verdict Authority::check_hello(const wire::Hello& hello) {
  if (hello.game != std::string_view(game)) {
    return Fault(Refusal::game, "the client plays \"", printable(hello.game),
                 "\", and the authority \"", game, "\"");
  }
  if (const std::string differing = judging_differences(world.settings(), hello.settings);
      !differing.empty())
    return Fault(Refusal::definition, "its settings differ from the authority's in " + differing);
  for (const wire::BodyRequest& request : hello.wants) {
    std::optional<BodyDefinition> passed;
    for (const std::uint64_t target : request.targets) {
      const WorldBody* body = world.bodies.find_stable(target);
      if (body == nullptr || body->definition() == passed) continue;
      if (Verdict verdict = check_definition(*body, request)) return verdict;
      passed = body->definition();
    }
  }
  for (const SceneryKind& kind : world.scenery.kinds) {
    const auto theirs = std::ranges::find(hello.kinds, kind.name, &wire::SceneryFingerprint::name);
    if (theirs == hello.kinds.end() || kind.tunings != 0) continue;
    const std::string differing = kind.is_tree ? differences(kind.species, theirs->print)
                                               : differences(kind.prop, theirs->print);
    if (!differing.empty())
      return Fault(Refusal::definition, kind.name, " differs from the authority's in ", differing);
  }
  return {};
}

void Authority::take(Peer& peer, const wire::Hello& hello) {
  if (peer.state != JoinState::joining || peer.challenged)
    return refuse(peer.id, Refusal::malformed, "it has asked to join twice");
  if (hello.version != protocol_version) {
    return turn_away(peer, {Refusal::version, "the client speaks protocol ", hello.version,
                            ", and the authority ", protocol_version});
  }
  if (hello.has_password != password.is_set())
    return turn_away(peer, {Refusal::password, wrong_password});
  if (!password.is_set()) return admit(peer, hello);
  const Result<wire::Token> token = password.random_token();
  if (!token) return turn_away(peer, {Refusal::password, token.error().message});
  peer.challenged.emplace(keep(hello), wire::Challenge{token.value()});
  peer.channel.write(wire::Challenge{token.value()});
}

void Authority::take(Peer& peer, const wire::PasswordProof& proof) {
  const auto challenged = std::exchange(peer.challenged, {});
  if (!challenged) return refuse(peer.id, Refusal::malformed, "it answers no challenge");
  if (const Result<void> proved = password.verify(challenged->second, proof); !proved)
    return turn_away(peer, {Refusal::password, proved.error().message});
  admit(peer, kept_as<wire::Hello>(challenged->first));
}

void Authority::admit(Peer& peer, const wire::Hello& hello) {
  if (const Verdict verdict = check_hello(hello)) return turn_away(peer, *verdict);
  // Changes of scenery from before the peer was let in must not reach it as news.
  take_scenery_commands();
  peer.state = JoinState::joined;
  peer.channel.write(wire::Welcome{peer.id});
  add_event({NetworkEvent::Kind::joined, peer.id});
  for (const wire::BodyRequest& request : hello.wants) take(peer, request);
}

void Authority::take(Peer& peer, const wire::BodyRequest& request) {
  const auto prints =
      std::allocate_shared<KeptRecord>(std::pmr::polymorphic_allocator<>(world.memory()),
                                       keep(wire::BodyRequest{{}, request.print, request.judging}));
  for (const std::uint64_t target : request.targets) {
    // A client may add bodies before the authority does, but only so many.
    if (world.bodies.find_stable(target) == nullptr &&
        peer.views.size() >= world.bodies.size() + 1024)
      return refuse(peer.id, Refusal::too_often,
                    "it has over 1024 bodies that the authority lacks");
    PeerView& view = peer.view_of(target);
    const PeerView before = std::exchange(view, PeerView(world.memory()));
    view.prints = prints;
    view.is_relevant = before.is_relevant;
    view.denied_dent = before.denied_dent;
    view.teleported_at = before.teleported_at;
  }
}

void Authority::take(Peer& peer, const wire::BodyRemoval& drop) {
  const auto view = peer.views.extract(drop.target);
  if (view && !view.mapped().is_relevant) peer.view_of(drop.target).is_relevant = false;
}

void Authority::take(Peer& peer, const wire::ResyncRequest& /*resync*/) {
  note_heal(peer.id);
  peer.scenery.clear();
  peer.scenery_sum = 0;
  peer.needs_survey = true;
  peer.channel.write(wire::ResyncRequest{});
}

void Authority::take(Peer& peer, const wire::DirtUpdate& update) {
  const WorldBody* body = world.bodies.find_stable(update.target);
  PeerView* view = find_in(peer.views, update.target);
  if (body == nullptr || view == nullptr)
    return refuse(peer.id, Refusal::not_yours, "it sent the dirt of a body that is not there");
  if (!require_owner(peer, body, "only its owner sends its dirt")) return;
  BodyLedger& ledger = ledger_of(*body);
  // The owner sends all its dirt again after a rinse, and after a snapshot.
  if (update.rinses != ledger.rinses || !view->is_in_step) return;
  if (!charge(peer, 1.0F + static_cast<float>(update.planes.size()) / dirt_per_report)) {
    view->is_in_step = false;
  } else if (apply_dirt_update(world.damage_of(*body), update)) {
    ++ledger.dirt_version;
  } else {
    refuse(peer.id, Refusal::malformed, "its dirt cannot be read", body);
  }
}

void Authority::take(Peer& peer, const wire::ImpactMessage& impact) {
  if (!charge(peer, 1.0F)) return;
  const WorldBody* body = world.bodies.find_stable(impact.target);
  if (impact.target != 0 && !require_owner(peer, body, "only its owner relays its impacts")) return;
  if (vehicle_near(peer, point_of(impact), 0.0F) == nullptr)
    return refuse(peer.id, Refusal::too_far, "an impact is far from the sender's vehicles");
  play(impact);
  pass_on(impact, peer.id);
}

}  // namespace crumple
