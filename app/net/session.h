#pragma once

#include "net/puppet.h"
#include "net/transport.h"
#include "scenario/stage.h"

namespace crumple::app {

/// A stage in a networked game. The library shares the damage; this shares where the cars are, and
/// on the authority gives each player one.
class Session {
 public:
  /// `seats` are the cars that an authority gives out, in order. Both outlive the session.
  Session(Stage& stage, std::unique_ptr<Transport> transport, std::vector<std::size_t> seats = {});

  /// Receives, steps the stage if it is ready, and sends.
  void step();
  /// The same, while the stage stands still.
  void exchange(float seconds);

  /// A client is ready once it has the world's state and the cars' positions.
  bool is_ready() const;
  /// Why a client's game is over, or nothing.
  const std::string& failure() const { return failure_; }
  /// A client's car.
  std::optional<std::size_t> seat() const { return seat_; }
  /// Those that have joined the authority.
  const std::map<PeerId, std::optional<std::size_t>>& players() const { return players_; }
  Stage& stage() const { return stage_; }

  /// Gives a car, and whatever it tows, to another peer.
  Result<void> hand_over(std::size_t car, PeerId owner);
  /// Only the authority washes, so a client asks it to.
  void ask_for_wash();

  /// Gets a line for each player who comes, goes or is turned away.
  std::function<void(const std::string&)> on_news = [](const std::string&) {};

 private:
  void receive();
  void send(float seconds);
  void take(PeerId from, const GameMessage& message);
  void admit(PeerId peer);
  void dismiss(PeerId peer);
  void send_motions(PeerId to);
  void follow_teleport(const NetworkEvent& event);
  /// The clock of the puppets, which stands still while the stage does.
  double stage_time() const { return stage_.lab().time(); }
  /// As it is now, or for another's car, as its owner last said.
  Motion latest_motion(std::size_t car) const;

  Stage& stage_;
  Network& network_;
  bool is_authority_;
  std::unique_ptr<Transport> transport_;
  std::vector<std::size_t> free_seats_;
  std::map<PeerId, std::optional<std::size_t>> players_;
  std::optional<std::size_t> seat_;
  bool has_opened_ = false;
  std::string failure_;

  std::vector<Puppet> puppets_;
  /// For each car, who last sent its motion, and that message's number.
  std::vector<std::pair<PeerId, std::uint32_t>> heard_;
  struct Surge {
    void follow(Vec3 velocity, float seconds);
    float speed = 0.0F;
    float rate = 0.0F;
  };
  std::vector<Surge> surges_;
  std::uint32_t messages_sent_ = 0;
  double now_ = 0.0;
  double motion_due_ = 0.0;
};

/// The refusals that were their sender's fault.
std::uint64_t faults_in(const NetworkCounters& counters);

}  // namespace crumple::app
