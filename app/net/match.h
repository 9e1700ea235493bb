#pragma once

#include "lab/report.h"
#include "net/link.h"
#include "net/session.h"

namespace crumple::app {

/// A scenario with peers: a dedicated server and its clients, each a stage of its own, over a
/// simulated link.
class Match {
 public:
  Match(const Scenario& scenario, const std::string& engine);

  void step();
  bool is_over() const { return server_.is_over(); }
  /// One step's worth of the link, while the stages stand still.
  void exchange();
  /// Lets all that is on its way arrive, while the stages stand still.
  void drain();
  /// Steps until it is over, and drains.
  void finish();

  Stage& server() { return server_; }
  Stage& peer(std::size_t index) { return peers_[index]->stage; }
  /// The first client that is there throughout, or else the server, which plays nothing.
  Stage& reported_stage();
  Link& link() { return link_; }
  Json report() const;

 private:
  struct Client {
    ScenarioPeer plan;
    PeerId id;
    Stage stage;
    std::unique_ptr<Session> session{};
    bool has_come = false;
    double began = 0.0;  ///< When its stage began to run.
  };

  /// Passes an action to the peer that performs it. False until that peer knows it owns the car.
  bool route(const TimedAction& action);
  void come_and_go(bool is_last_call = false);
  void assign_owners();
  bool is_settled();

  Link link_;
  Stage server_;
  Session host_;
  std::vector<std::unique_ptr<Client>> peers_;
  std::vector<std::optional<std::size_t>> owners_;  ///< Of each car, once that peer is there.
  std::vector<TimedAction> waiting_;
};

}  // namespace crumple::app
