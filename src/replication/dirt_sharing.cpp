#include "replication/dirt_sharing.h"

#include "base/hash.h"
#include "body/action_traits.h"
#include "net/plane_coding.h"

namespace crumple {
namespace {

template <typename Use>
void for_each_layer(Body& body, const Use& use) {
  for (std::size_t index = 0; index <= body.definition().description().parts.size(); ++index) {
    if (Body* layer = BodySerializer::layer(body, index))
      use(static_cast<std::uint8_t>(index), *layer);
  }
}

}  // namespace

std::uint64_t dirt_revision_of(Body& body) {
  Hash hash;
  for_each_layer(
      body, [&](std::uint8_t /*index*/, const Body& layer) { hash.add(layer.dirt_revision()); });
  return hash.value();
}

KnownDirt dirt_hashes(Body& body, Memory memory) {
  KnownDirt hashes(memory);
  for_each_layer(body, [&](std::uint8_t index, const Body& layer) {
    std::ranges::transform(dirt_channels, hashes[index].begin(),
                           [&](DirtChannel channel) { return shared_dirt_hash(layer, channel); });
  });
  return hashes;
}

std::uint64_t sum_of(const KnownDirt& known) {
  Hash hash;
  for (const auto& [layer, channels] : known) {
    for (const std::uint32_t each : channels) hash.add(std::uint64_t{layer} << 32U | each);
  }
  return hash.value();
}

void share_dirt(Body& body, std::uint32_t rinses, KnownDirt& known, Channel& link) {
  const KnownDirt before =
      std::exchange(known, dirt_hashes(body, known.get_allocator().resource()));
  for_each_layer(body, [&](std::uint8_t index, const Body& layer) {
    const auto theirs = before.find(index);
    if (theirs != before.end() && theirs->second == known[index]) return;
    wire::DirtUpdate update{body.stable_id(), rinses, index};
    DirtPlanes planes = BodySerializer::dirt_of(layer, DirtDetail::shared);
    for (std::size_t channel = 0; channel < planes.size(); ++channel) {
      if (theirs != before.end() && theirs->second[channel] == known[index][channel]) {
        planes[channel].clear();
      } else {
        update.channels |= static_cast<std::uint8_t>(1U << channel);
      }
    }
    update.planes = compress(planes, layer.definition().node_counts());
    link.write(std::move(update));
  });
}

bool apply_dirt_update(Body& body, const wire::DirtUpdate& update) {
  Body* layer = BodySerializer::layer(body, update.layer);
  if (layer == nullptr) return true;
  DirtPlanes planes;
  if (!expand(update.planes, planes, layer->definition().node_counts(), 0, 255)) return false;
  for (std::size_t channel = 0; channel < planes.size(); ++channel) {
    if ((update.channels >> channel & 1) != 0)
      BodySerializer::set_shared_dirt(*layer, dirt_channels[channel], planes[channel]);
  }
  return true;
}

std::optional<std::uint8_t> layer_lost_by(const Command& command) {
  const std::optional<std::size_t> part = part_lost_by(command.action);
  return part ? std::optional(static_cast<std::uint8_t>(*part + 1)) : std::nullopt;
}

void round_dirt(Body& body) {
  for_each_layer(body, [&](std::uint8_t /*index*/, Body& layer) {
    const DirtPlanes planes = BodySerializer::dirt_of(layer, DirtDetail::shared);
    for (std::size_t channel = 0; channel < planes.size(); ++channel)
      BodySerializer::set_shared_dirt(layer, dirt_channels[channel], planes[channel]);
  });
}

}  // namespace crumple
