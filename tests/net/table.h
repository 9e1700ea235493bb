#pragma once
/// A server and its clients, each with the same parked sedans, over a simulated link.

#include <deque>

#include "breakable/yard.h"
#include "net/link.h"

namespace crumple::testing {

inline constexpr app::LinkSettings poor_link{0.2F, 0.05F, 0.2F};
inline constexpr app::LinkSettings steady_link{0.1F};

/// Its nose, a door, and the direction into that.
inline Hit front_hit(float speed) { return wall_hit(speed, {0, 0.5F, 2.25F}); }
inline Hit side_hit(float speed) { return pole_hit(speed, {0.88F, 0.6F, 0.2F}, {-1, 0, 0}); }

inline std::size_t part_called(const std::string& name) {
  const std::vector<std::string> names = names_of(sedan().parts);
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::runtime_error("the sedan has no " + name);
  return static_cast<std::size_t>(found - names.begin());
}

/// One peer.
struct Seat {
  Seat(const std::string& engine, const WorldSettings& settings, NetworkRole role, PeerId given)
      : lab(engine, settings, static_cast<std::uint32_t>(given.value), role), id(given) {}

  World& world() { return lab.world(); }
  Network& network() { return lab.world().network(); }
  BodyId car(std::size_t index = 0) const { return lab.cars()[index].id; }
  const Body& body(std::size_t index = 0) const { return lab.body(lab.cars()[index]); }
  std::uint64_t hash() const { return lab.world().state_hash(); }
  std::size_t count(NetworkEvent::Kind kind) const {
    return static_cast<std::size_t>(std::ranges::count(events, kind, &NetworkEvent::kind));
  }
  /// Those that a player would notice.
  std::size_t happenings() const {
    return lab.dents().size() + lab.part_events().size() + lab.glass_events().size() +
           lab.scenery_events().size() + lab.sounds().size() + lab.effects().size() +
           lab.sensor_events().size() + lab.debris_peak();
  }

  app::Lab lab;
  PeerId id;
  std::unique_ptr<app::Transport> carrier;
  std::vector<NetworkEvent> events;
};

class AtTable : public ::testing::TestWithParam<std::string> {
 protected:
  static constexpr float tick = 1.0F / 30;

  /// Cars stand 10 m apart along X.
  void begin(app::LinkSettings conditions = steady_link, int clients = 2, std::uint32_t seed = 1) {
    seats.clear();
    link = std::make_unique<app::Link>(conditions, seed);
    last_id = 0;
    Seat& host = furnished(role);
    host.carrier = link->listen(host.network());
    for (int each = 0; each < clients; ++each) join();
    drain();
  }

  Seat& furnished(NetworkRole as) {
    Seat& seat = seats.emplace_back(GetParam(), settings, as, PeerId{last_id++});
    for (int car = 0; car < cars; ++car)
      seat.lab.add_car("car" + std::to_string(car), *vehicle, {{10.0 * car, 0, 0}});
    furnish(seat);
    return seat;
  }
  void connect(Seat& seat) const { seat.carrier = link->connect(seat.network(), seat.id); }
  Seat& join() {
    Seat& seat = furnished(NetworkRole::client);
    connect(seat);
    return seat;
  }
  Seat& server() { return seats.front(); }
  Seat& client(std::size_t index = 0) { return seats[index + 1]; }
  void give(std::size_t car, const Seat& to) {
    must(server().network().set_owner(server().car(car), to.id));
  }
  void hand(std::size_t car, const Seat& to) {
    give(car, to);
    drain();
  }

  void step() {
    link->advance(tick);
    for (Seat& seat : seats) {
      if (!seat.carrier) continue;
      seat.carrier->receive();
      seat.lab.step(tick);
      seat.carrier->send(tick);
      const std::span<const NetworkEvent> events = seat.network().events();
      seat.events.insert(seat.events.end(), events.begin(), events.end());
    }
  }
  void run_for(float seconds) {
    for (int steps = static_cast<int>(std::lround(seconds / tick)); steps > 0; --steps) step();
  }
  /// Until nothing has been on its way for some steps, in which the last dents are judged.
  void drain() {
    for (int steps = 0, calm = 0; calm < 6; ++steps) {
      if (steps > 9000) throw std::runtime_error("the link never falls quiet");
      const auto is_idle = [](Seat& seat) { return !seat.carrier || seat.network().is_idle(); };
      for (Seat& seat : seats) {
        if (link->is_quiet()) seat.network().flush();
      }
      step();
      calm = link->is_quiet() && std::ranges::all_of(seats, is_idle) ? calm + 1 : 0;
    }
  }

  /// A heal would hide a fault, so it counts as one.
  ::testing::AssertionResult agree(std::uint64_t heals = 0) {
    std::uint64_t healed = 0;
    for (Seat& seat : seats) {
      healed += seat.id ? seat.network().counters().heals : 0;
      if (!seat.carrier || seat.hash() == server().hash()) continue;
      auto failure = ::testing::AssertionFailure() << "peer " << seat.id.value << " differs";
      for (std::size_t car = 0; car < seat.lab.cars().size(); ++car) {
        if (seat.body(car).hash() != server().body(car).hash()) failure << ", in car " << car;
        if (seat.body(car).mean_dirt() != server().body(car).mean_dirt())
          failure << ", in dirt " << car;
      }
      return failure;
    }
    if (healed == heals) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "they agree, after " << healed << " heals";
  }
  std::uint64_t refused(Refusal reason) { return server().network().counters().refused(reason); }
  /// The words of the server's refusals.
  std::string complaints() {
    std::string all;
    for (const NetworkEvent& event : server().events)
      (all += event.text) += event.text.empty() ? "" : "\n";
    return all;
  }

  WorldSettings settings;
  NetworkRole role = NetworkRole::dedicated_server;
  int cars = 2;
  const authoring::Vehicle* vehicle = &sedan();
  std::function<void(Seat&)> furnish = [](Seat&) {};
  std::unique_ptr<app::Link> link;
  std::deque<Seat> seats;
  std::uint64_t last_id = 0;
};

/// Ids count from `first`, and they stand 3 m apart along X from `at`, in rows of 100.
template <typename Description>
void plant(Seat& seat, const Description& description, std::uint64_t first, WorldPoint at,
           int count = 1) {
  const SceneryTypeId kind = must(seat.world().scenery().define(description));
  std::vector<Placement> batch;
  batch.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index) {
    const int row = index / 100;
    batch.push_back({first++, kind, {at + WorldPoint(3 * (index % 100), 0, 3 * row)}});
  }
  must(seat.world().scenery().add(batch));
}

inline BodyDefinition retuned(const BodyDefinition& definition,
                              const std::function<void(Profile&)>& change) {
  BodyDescription description = definition.description();
  change(description.profile);
  return must(BodyDefinition::create(description));
}

}  // namespace crumple::testing
