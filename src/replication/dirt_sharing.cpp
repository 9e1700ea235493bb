// Dirt travels as whole channels, and only those that have changed.

#include "net/plane_coding.h"
#include "replication/network_state.h"

namespace crumple {
namespace {

template <typename Use>
void for_each_layer(Body& body, const Use& use) {
  for (std::size_t index = 0; index <= body.definition().description().parts.size(); ++index) {
    if (Body* layer = Imaging::layer(body, index)) use(static_cast<std::uint8_t>(index), *layer);
  }
}

bool has_channel(const wire::Coat& coat, std::size_t channel) {
  return (coat.channels >> channel & 1) != 0;
}

}  // namespace

std::uint64_t Network::State::dirt_revision_of(Member& member) {
  Hash hash;
  for_each_layer(member.body, [&](std::uint8_t /*index*/, const Body& layer) {
    hash.add(layer.dirt_revision());
  });
  return hash.value();
}

KnownDirt Network::State::dirt_hashes(Member& member) {
  KnownDirt hashes;
  for_each_layer(member.body, [&](std::uint8_t index, const Body& layer) {
    std::ranges::transform(dirt_channels, hashes[index].begin(),
                           [&](DirtChannel channel) { return shared_dirt_hash(layer, channel); });
  });
  return hashes;
}

std::uint64_t Network::State::sum_of(const KnownDirt& known) {
  Hash hash;
  for (const auto& [layer, channels] : known) {
    for (const std::uint32_t each : channels) hash.add(std::uint64_t{layer} << 32U | each);
  }
  return hash.value();
}

void Network::State::share_dirt(Member& member, std::uint32_t rinses, KnownDirt& known,
                                const std::function<void(wire::Coat)>& use) {
  const KnownDirt before = std::exchange(known, dirt_hashes(member));
  for_each_layer(member.body, [&](std::uint8_t index, const Body& layer) {
    const auto theirs = before.find(index);
    if (theirs != before.end() && theirs->second == known[index]) return;
    wire::Coat coat{member.body.stable_id(), rinses, index};
    DirtPlanes planes = Imaging::dirt_of(layer, DirtDetail::shared);
    for (std::size_t channel = 0; channel < planes.size(); ++channel) {
      if (theirs != before.end() && theirs->second[channel] == known[index][channel]) {
        planes[channel].clear();
      } else {
        coat.channels |= static_cast<std::uint8_t>(1U << channel);
      }
    }
    coat.planes = compress(planes, layer.definition().node_counts());
    use(std::move(coat));
  });
}

bool Network::State::take_coat(Member& member, const wire::Coat& coat) {
  Body* layer = Imaging::layer(member.body, coat.layer);
  if (layer == nullptr) return true;
  DirtPlanes planes;
  if (!expand(coat.planes, planes, layer->definition().node_counts(), 0, 255)) return false;
  for (std::size_t channel = 0; channel < planes.size(); ++channel) {
    if (has_channel(coat, channel))
      Imaging::set_shared_dirt(*layer, dirt_channels[channel], planes[channel]);
  }
  return true;
}

std::optional<std::uint8_t> Network::State::layer_lost_by(const Command& command) {
  const auto* part = std::get_if<PartAction>(&command.action);
  if (part == nullptr || part->state != PartState::off) return std::nullopt;
  return static_cast<std::uint8_t>(part->part + 1);
}

void Network::State::flush() {
  is_flush_asked_ = true;
  world.for_each_member([&](Member& member) {
    for_each_layer(member.body, [&](std::uint8_t /*index*/, Body& layer) {
      const DirtPlanes planes = Imaging::dirt_of(layer, DirtDetail::shared);
      for (std::size_t channel = 0; channel < planes.size(); ++channel)
        Imaging::set_shared_dirt(layer, dirt_channels[channel], planes[channel]);
    });
  });
}

}  // namespace crumple
