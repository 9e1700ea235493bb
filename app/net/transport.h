#pragma once

#include "crumple/enet.h"

namespace crumple::app {

using enet::Arrival;

/// One end of a network, real or simulated. Its calls are those of `enet::Host`.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual std::span<const Arrival> receive() = 0;
  virtual void send(float seconds) = 0;
  virtual void post(PeerId peer, ByteSpan bytes, bool is_reliable) = 0;
  virtual float round_trip(PeerId peer) const = 0;
};

class UdpTransport final : public Transport {
 public:
  explicit UdpTransport(enet::Host host) : host_(std::move(host)) {}

  std::span<const Arrival> receive() override { return host_.receive(); }
  void send(float seconds) override { host_.send(seconds); }
  void post(PeerId peer, ByteSpan bytes, bool is_reliable) override {
    // Game messages are small, so posting fails only for a peer that has gone, which `receive` then
    // tells.
    static_cast<void>(host_.post(peer, bytes, is_reliable));
  }
  float round_trip(PeerId peer) const override { return host_.round_trip(peer); }

 private:
  enet::Host host_;
};

}  // namespace crumple::app
