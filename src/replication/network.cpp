// The game's calls.

#include "replication/authority.h"
#include "replication/client.h"

namespace crumple {
namespace {

constexpr int most_cells_away = 64;

// The caller has checked the world's role.
Authority& authority_of(Network::State& state) { return static_cast<Authority&>(state); }
Client& client_of(Network::State& state) { return static_cast<Client&>(state); }

}  // namespace

std::shared_ptr<Network::State> create_network(const NetworkView& world) {
  const std::pmr::polymorphic_allocator<> allocator(world.memory());
  std::shared_ptr<Network::State> made;
  if (world.options.role == NetworkRole::client) {
    made = std::allocate_shared<Client>(allocator, world);
  } else {
    made = std::allocate_shared<Authority>(allocator, world);
  }
  world.log.set_network(*made);
  return made;
}

void Network::set_credentials(const Credentials& credentials) {
  state_->password.set(credentials.password);
  state_->game = credentials.game;
}

Result<void> Network::set_cryptography(const Cryptography& functions) {
  return state_->password.set_cryptography(functions);
}

bool Network::has_cryptography() const { return state_->password.has_cryptography(); }

Result<void> Network::add_peer(PeerId peer) {
  if (!state_->is_authority()) return not_the_authority("add a peer");
  return authority_of(*state_).add_peer(peer);
}

bool Network::remove_peer(PeerId peer) {
  return state_->is_authority() && authority_of(*state_).remove_peer(peer);
}

Result<void> Network::set_limits(PeerId peer, PeerLimits limits) {
  if (!state_->is_authority()) return not_the_authority("set a peer's limits");
  return authority_of(*state_).set_limits(peer, limits);
}

Result<void> Network::set_owner(BodyId body, PeerId owner) {
  if (!state_->is_authority()) return not_the_authority("hand a body over");
  return authority_of(*state_).set_owner(body, owner);
}

Result<void> Network::set_relevant(PeerId peer, BodyId body, bool is_relevant) {
  if (!state_->is_authority()) return not_the_authority("say what a peer cares about");
  return authority_of(*state_).set_relevant(peer, body, is_relevant);
}

Result<void> Network::set_cells(PeerId peer, std::optional<std::vector<SceneryCell>> cells) {
  if (!state_->is_authority()) return not_the_authority("say what a peer cares about");
  return authority_of(*state_).set_cells(peer, std::move(cells));
}

std::vector<SceneryCell> Network::cells_around(WorldPoint centre, float radius) const {
  const float size = state_->world.settings().network.cell_size;
  const auto reach =
      static_cast<double>(radius > 0.0F ? std::min(radius, most_cells_away * size) : 0.0F);
  const SceneryCell low = cell_at(centre - reach, size);
  const SceneryCell high = cell_at(centre + reach, size);
  std::vector<SceneryCell> cells;
  for (std::int32_t x = low.x; x <= std::min(high.x, low.x + 2 * most_cells_away); ++x) {
    for (std::int32_t z = low.z; z <= std::min(high.z, low.z + 2 * most_cells_away); ++z) {
      const WorldPoint corner = WorldPoint(x, 0, z) * static_cast<double>(size);
      const WorldPoint gap =
          centre - glm::clamp(centre, corner, corner + static_cast<double>(size));
      if (gap.x * gap.x + gap.z * gap.z <= reach * reach) cells.push_back({x, z});
    }
  }
  return cells;
}

Result<void> Network::join() {
  if (state_->is_authority()) return error_of("only a world whose role is client may join");
  if (auto checked = state_->password.check(); !checked) return checked;
  if (state_->game.size() > wire::longest_credential) {
    return error_of("the game's name is too long; allowed: up to ", wire::longest_credential,
                    " bytes");
  }
  client_of(*state_).join();
  return {};
}

void Network::leave() {
  if (!state_->is_authority()) client_of(*state_).leave();
}

void Network::receive(PeerId from, ByteSpan message) {
  state_->counters.bytes_received += message.size();
  state_->receive(from, message);
}

std::span<const Message> Network::send(float seconds) {
  return state_->send(std::isfinite(seconds) ? std::clamp(seconds, 0.0F, 60.0F) : 0.0F);
}

std::span<const NetworkEvent> Network::events() const { return state_->events(); }
void Network::flush() { state_->flush(); }
bool Network::is_idle() const { return state_->is_idle(); }
JoinState Network::state() const { return state_->state(); }
PeerId Network::self() const { return state_->self(); }

PeerId Network::owner(BodyId id) const {
  const WorldBody* body = state_->world.bodies.find(id);
  return body != nullptr ? state_->owner(*body) : PeerId{};
}

bool Network::is_local(BodyId id) const {
  const WorldBody* body = state_->world.bodies.find(id);
  return body != nullptr && !body->is_remote;
}

const NetworkCounters& Network::counters() const { return state_->counters; }

}  // namespace crumple
