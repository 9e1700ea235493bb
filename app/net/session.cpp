#include "net/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "failure.h"

namespace crumple::app {
namespace {

constexpr double motion_interval = 1.0 / 30;
/// A car that stands still is in one message of this many.
constexpr std::uint32_t still_stride = 8;
constexpr float strongest_surge = 12.5F;  ///< m/s².
/// m from the origin. No motion can say more, and a stranger's must not upset the engine.
constexpr double furthest_teleport = 2e5;
/// The most motions that fit in one datagram.
constexpr std::size_t most_motions = 28;

}  // namespace

Session::Session(Stage& stage, std::unique_ptr<Transport> transport, std::vector<std::size_t> seats)
    : stage_(stage),
      network_(stage.lab().go_online()),
      is_authority_(stage.lab().is_authority()),
      transport_(std::move(transport)),
      free_seats_(std::move(seats)),
      puppets_(stage.lab().cars().size()),
      heard_(puppets_.size()),
      surges_(puppets_.size()) {
  for (const std::size_t car : free_seats_)
    or_throw<RunFailed>(stage_.perform(car, Controls{.brake = 0.4F}));
  for (std::size_t car = 0; car < puppets_.size(); ++car)
    puppets_[car].shadow(latest_motion(car), stage_time());
}

bool Session::is_ready() const {
  return network_.state() == JoinState::joined && (is_authority_ || has_opened_);
}

Result<void> Session::hand_over(std::size_t car, PeerId owner) {
  const std::vector<ScenarioVehicle>& vehicles = stage_.scenario().vehicles;
  Result<void> done = network_.set_owner(stage_.lab().cars()[car].id, owner);
  for (std::size_t trailer = car + 1; done && trailer < vehicles.size(); ++trailer) {
    if (vehicles[trailer].hitched_to == car) done = hand_over(trailer, owner);
  }
  return done;
}

void Session::ask_for_wash() { transport_->post({}, bytes_of({GameMessage::Kind::wash}), true); }

void Session::admit(PeerId peer) {
  std::optional<std::size_t>& seat = players_[peer];
  if (!free_seats_.empty() && hand_over(free_seats_.front(), peer)) {
    seat = free_seats_.front();
    free_seats_.erase(free_seats_.begin());
  }
  GameMessage opening{
      stage_time() > 0.0 ? GameMessage::Kind::opening : GameMessage::Kind::opening_at_start,
      static_cast<std::uint32_t>(seat ? *seat + 1 : 0)};
  for (std::size_t car = 0; car < puppets_.size(); ++car)
    opening.motions.push_back(latest_motion(car));
  transport_->post(peer, bytes_of(opening), true);
  on_news(fmt::format("player {} has joined, {}", peer.value,
                      seat ? "in " + stage_.lab().cars()[*seat].name : "but every car is taken"));
}

void Session::dismiss(PeerId peer) {
  const auto player = players_.find(peer);
  if (player == players_.end()) return;
  if (const std::optional<std::size_t> seat = player->second) free_seats_.push_back(*seat);
  players_.erase(player);
  on_news(fmt::format("player {} has left", peer.value));
}

void Session::take(PeerId from, const GameMessage& message) {
  Lab& lab = stage_.lab();
  if (message.kind == GameMessage::Kind::wash) {
    const auto player = players_.find(from);
    const std::optional<std::size_t> seat =
        player != players_.end() ? player->second : std::nullopt;
    if (seat) or_throw<RunFailed>(stage_.perform(*seat, Wash{}));
    return;
  }
  const bool is_at_start = message.kind == GameMessage::Kind::opening_at_start;
  const bool opens = message.kind == GameMessage::Kind::opening || is_at_start;
  if (opens && (is_authority_ || std::exchange(has_opened_, true))) return;
  if (opens && message.number > 0 && message.number <= puppets_.size()) seat_ = message.number - 1;
  for (const Motion& motion : message.motions) {
    if (motion.car >= puppets_.size()) continue;
    const Car& car = lab.cars()[motion.car];
    if (is_authority_ && network_.owner(car.id) != from) continue;
    const auto [sender, number] = heard_[motion.car];
    const bool is_overtaken = sender == from && (opens ? number > 0 : message.number <= number);
    if (is_overtaken) continue;
    if (!opens) heard_[motion.car] = {from, message.number};
    // Until its stage runs, a client's cars are put where they are and not driven there.
    if (!is_authority_ && lab.time() == 0.0) put_in_motion(lab, car, motion);
    // A motion dates from the end of the sender's step, and waits half a step before we read it.
    const float delay = 0.5F * (transport_->round_trip(from) - 1.0F / stage_.scenario().step_rate);
    puppets_[motion.car].hear(motion, is_at_start ? 0.0F : std::max(delay, 0.0F), stage_time());
  }
}

void Session::receive() {
  for (const Arrival& arrival : transport_->receive()) {
    if (arrival.kind == Arrival::Kind::message) {
      if (const std::optional<GameMessage> message = decode_game_message(arrival.bytes))
        take(arrival.peer, *message);
    } else if (is_authority_) {
      dismiss(arrival.peer);
    } else if (failure_.empty() && network_.state() != JoinState::turned_away) {
      failure_ = network_.self() ? "the server has gone" : "no server answers, or it is full";
    }
  }
}

Motion Session::latest_motion(std::size_t car) const {
  const Lab& lab = stage_.lab();
  const std::optional<Motion> heard =
      lab.is_local(lab.cars()[car]) ? std::nullopt : puppets_[car].motion(stage_time());
  if (heard) return *heard;
  Motion own = motion_of(lab, car, stage_.drive_of(car));
  own.surge = surges_[car].rate;
  return own;
}

void Session::Surge::follow(Vec3 velocity, float seconds) {
  const float earlier = std::exchange(speed, std::hypot(velocity.x, velocity.z));
  const float latest = (speed - earlier) / seconds;
  // Ignores a collision's acceleration, which is over before any peer receives it.
  rate = std::abs(latest) < strongest_surge ? glm::mix(rate, latest, 0.5F) : 0.0F;
}

void Session::send_motions(PeerId to) {
  const Lab& lab = stage_.lab();
  GameMessage message{GameMessage::Kind::motion, messages_sent_};
  for (std::size_t car = 0; car < puppets_.size(); ++car) {
    const Car& each = lab.cars()[car];
    if (is_authority_ ? network_.owner(each.id) == to : !lab.is_local(each)) continue;
    const Motion motion = latest_motion(car);
    const bool is_still = glm::length(motion.velocity) + glm::length(motion.spin) < 0.01F;
    if (is_still && (messages_sent_ + car) % still_stride != 0) continue;
    message.motions.push_back(motion);
    if (message.motions.size() < most_motions) continue;
    transport_->post(to, bytes_of(message), false);
    message.motions.clear();
  }
  if (!message.motions.empty()) transport_->post(to, bytes_of(message), false);
}

void Session::follow_teleport(const NetworkEvent& event) {
  const std::vector<Car>& cars = stage_.lab().cars();
  const auto car =
      static_cast<std::size_t>(std::ranges::find(cars, event.body, &Car::id) - cars.begin());
  if (car < puppets_.size() && glm::length(event.pose.position) < furthest_teleport)
    puppets_[car].teleport(event, car, cars[car], stage_time());
}

void Session::send(float seconds) {
  now_ += static_cast<double>(seconds);
  if (is_ready() && stage_.lab().time() > 0.0 && now_ >= motion_due_ - 1e-4) {
    motion_due_ = std::max(motion_due_ + motion_interval, now_);
    ++messages_sent_;
    if (!is_authority_) send_motions({});
    for (const auto& [peer, seat] : players_) send_motions(peer);
  }
  transport_->send(seconds);
  for (const NetworkEvent& event : network_.events()) {
    if (event.kind == NetworkEvent::Kind::joined && is_authority_) admit(event.peer);
    if (event.kind == NetworkEvent::Kind::teleported) follow_teleport(event);
    if (event.kind != NetworkEvent::Kind::turned_away) continue;
    if (!is_authority_) failure_ = "the server refuses this client: " + event.text;
    on_news("a client is turned away: " + event.text);
  }
}

void Session::exchange(float seconds) {
  receive();
  send(seconds);
}

void Session::step() {
  const float seconds = 1.0F / stage_.scenario().step_rate;
  receive();
  if (is_ready()) {
    Lab& lab = stage_.lab();
    for (std::size_t car = 0; car < puppets_.size(); ++car) {
      if (!lab.is_local(lab.cars()[car]))
        puppets_[car].steer(lab, lab.cars()[car], stage_time(), seconds);
    }
    stage_.step();
    for (std::size_t car = 0; car < surges_.size(); ++car) {
      surges_[car].follow(lab.state(lab.cars()[car].rigid_body).linear_velocity, seconds);
      if (lab.is_local(lab.cars()[car])) puppets_[car].shadow(latest_motion(car), stage_time());
    }
  }
  send(seconds);
}

std::uint64_t faults_in(const NetworkCounters& counters) {
  return std::accumulate(counters.refusals.begin(), counters.refusals.end(), std::uint64_t{0}) -
         counters.refused(Refusal::duplicate) - counters.refused(Refusal::stale) -
         counters.refused(Refusal::contradicted);
}

}  // namespace crumple::app
