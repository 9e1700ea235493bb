#include "net/link.h"

#include <algorithm>

#include "failure.h"

namespace crumple::app {
namespace {

/// s beyond a round trip after which a loss is noticed.
constexpr float resend_delay = 0.03F;

}  // namespace

class Link::End final : public Transport {
 public:
  End(Link& link, Network& network, PeerId id) : link_(link), network_(network), id_(id) {
    link_.packets_[id_];
    if (id_) link_.dispatch({id_, {}, Lane::opening});
  }
  End(const End&) = delete;
  End& operator=(const End&) = delete;
  ~End() override {
    link_.packets_.erase(id_);
    if (!id_) return;
    link_.dispatch({id_, {}, Lane::closing});
    link_.last_reliable_.erase({id_, {}});
    link_.last_reliable_.erase({{}, id_});
  }

  std::span<const Arrival> receive() override {
    arrivals_.clear();
    std::multimap<double, Packet>& coming = link_.packets_[id_];
    while (!coming.empty() && coming.begin()->first <= link_.time_ + 1e-6) {
      Packet packet = std::move(coming.extract(coming.begin()).mapped());
      if (packet.lane == Lane::opening) {
        or_throw<RunFailed>(network_.add_peer(packet.from));
        open_.push_back(packet.from);
      } else if (packet.lane == Lane::closing) {
        network_.remove_peer(packet.from);
        std::erase(open_, packet.from);
        arrivals_.push_back({Arrival::Kind::disconnected, packet.from});
      } else if (!id_ && std::ranges::count(open_, packet.from) == 0) {
        continue;
      } else if (packet.lane == Lane::library) {
        network_.receive(packet.from, packet.bytes);
      } else {
        arrivals_.push_back({Arrival::Kind::message, packet.from, std::move(packet.bytes)});
      }
    }
    return arrivals_;
  }

  void send(float seconds) override {
    for (const Message& message : network_.send(seconds)) {
      if (link_.on_message) link_.on_message(id_, message);
      link_.dispatch({id_, message.peer, Lane::library, message.is_reliable, message.bytes});
    }
  }

  void post(PeerId peer, ByteSpan bytes, bool is_reliable) override {
    link_.dispatch({id_, peer, Lane::game, is_reliable, {bytes.begin(), bytes.end()}});
  }

  float round_trip(PeerId /*peer*/) const override {
    return 2.0F * link_.settings_.latency + link_.settings_.jitter;
  }

 private:
  Link& link_;
  Network& network_;
  PeerId id_;
  std::vector<PeerId> open_;
  std::vector<Arrival> arrivals_;
};

std::unique_ptr<Transport> Link::listen(Network& network) {
  return std::make_unique<End>(*this, network, PeerId{});
}

std::unique_ptr<Transport> Link::connect(Network& network, PeerId id) {
  or_throw<RunFailed>(network.join());
  return std::make_unique<End>(*this, network, id);
}

void Link::dispatch(Packet packet) {
  const auto inbox = packets_.find(packet.to);
  if (inbox == packets_.end()) return;
  const auto flight = [&] {
    return time_ + static_cast<double>(settings_.latency + settings_.jitter * chance());
  };
  double due = flight();
  if (packet.is_reliable) {
    while (chance() < settings_.loss) due += 2.0 * settings_.latency + resend_delay;
    double& last = last_reliable_[{packet.from, packet.to}];
    last = due = std::max(due, last);
  } else {
    if (chance() < settings_.loss) return;
    if (chance() < 0.25F * settings_.loss) inbox->second.emplace(flight(), packet);
  }
  inbox->second.emplace(due, std::move(packet));
}

bool Link::is_quiet() const {
  return std::ranges::all_of(packets_, [](const auto& inbox) {
    return std::ranges::none_of(inbox.second,
                                [](const auto& entry) { return entry.second.is_reliable; });
  });
}

}  // namespace crumple::app
