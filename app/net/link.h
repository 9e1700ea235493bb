#pragma once

#include <functional>
#include <map>
#include <random>

#include "net/transport.h"
#include "scenario/scenario.h"

namespace crumple::app {

/// A simulated network of one server and its clients, which must not outlive it. A lost reliable
/// message is sent again a round trip later, and holds up those behind it. Other messages are
/// dropped, reordered, and now and then repeated. The same seed gives the same run.
class Link {
 public:
  Link(LinkSettings settings, std::uint32_t seed) : settings_(settings), random_(seed) {}

  std::unique_ptr<Transport> listen(Network& network);
  /// Has the network join, as `id`, which no client has had before. Destroying it disconnects.
  std::unique_ptr<Transport> connect(Network& network, PeerId id);
  void advance(float seconds) { time_ += static_cast<double>(seconds); }
  /// Whether no reliable message is on its way.
  bool is_quiet() const;

  /// Sees each of the library's messages as it is sent.
  std::function<void(PeerId from, const Message& message)> on_message;

 private:
  enum class Lane { opening, library, game, closing };
  struct Packet {
    PeerId from;
    PeerId to;
    Lane lane = Lane::library;
    bool is_reliable = true;
    Bytes bytes{};
  };
  class End;

  void dispatch(Packet packet);
  /// From 0 up to 1, and the same with any standard library.
  float chance() { return static_cast<float>(random_() >> 8U) * 0x1p-24F; }

  LinkSettings settings_;
  std::mt19937 random_;
  double time_ = 0.0;
  /// By receiver, and then by time of arrival.
  std::map<PeerId, std::multimap<double, Packet>> packets_;
  std::map<std::pair<PeerId, PeerId>, double> last_reliable_;
};

}  // namespace crumple::app
