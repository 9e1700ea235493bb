#pragma once
/// What the commands that play over a network share.

#include "commands/commands.h"
#include "net/session.h"
#include "scenario/reading.h"

namespace crumple::app {

ScenarioRequest level_request(const LevelArguments& arguments, bool has_seats);
/// It throws for a bad flag, and opens nothing.
enet::ListenOptions listen_options(const LevelArguments& arguments, std::string_view flag,
                                   const std::string& port);

/// Each prints what it has done. A host with `has_player` keeps the first seat for itself.
std::unique_ptr<Session> host_game(Stage& stage, const LevelArguments& arguments,
                                   const enet::ListenOptions& options, bool has_player);
/// Returns once the client has its car, or a signal has come: then with nothing.
std::unique_ptr<Session> join_game(Stage& stage, const LevelArguments& arguments,
                                   const std::string& address);

/// Flushes the line, so that it also reaches a pipe at once.
void print_line(const std::string& line);

/// Prints a line on how a session stands, every so often.
class StatusLines {
 public:
  explicit StatusLines(const LevelArguments& arguments);
  void add_step(const Session& session);

 private:
  float interval_;
  double printed_at_ = 0.0;
  NetworkCounters before_;
  float slowest_ = 0.0F;
};

void run_bot(const PlayArguments& arguments, const std::string& address);

}  // namespace crumple::app
