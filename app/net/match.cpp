#include "net/match.h"

#include <algorithm>
#include <utility>

#include "failure.h"

namespace crumple::app {
namespace {

/// s of the link's time in which it must come to rest.
constexpr float longest_drain = 3600.0F;

template <typename... Kinds>
bool is_any_of(const ScenarioAction& what) {
  return (std::holds_alternative<Kinds>(what) || ...);
}

Scenario without_actions(Scenario scenario) {
  scenario.actions.clear();
  return scenario;
}

Json traffic_of(const NetworkCounters& counters) {
  return {{"sent", counters.bytes_sent},
          {"received", counters.bytes_received},
          {"snapshots", counters.snapshots},
          {"replays", counters.replays},
          {"heals", counters.heals}};
}

}  // namespace

Match::Match(const Scenario& scenario, const std::string& engine)
    : link_(scenario.link, scenario.seed),
      server_(scenario, engine, NetworkRole::dedicated_server),
      host_(server_, link_.listen(server_.lab().world().network())) {
  server_.dispatch = [this](const TimedAction& action) {
    const bool is_behind =
        std::ranges::count(waiting_, action.target, &TimedAction::target) != 0 &&
        is_any_of<Launch, Tow, Hit, Scrape, Repair, Open, Close, Detach>(action.what);
    if (is_behind || !route(action)) waiting_.push_back(action);
  };
  owners_.reserve(scenario.vehicles.size());
  for (const ScenarioVehicle& each : scenario.vehicles) owners_.push_back(each.owner);
  for (const ScenarioPeer& plan : scenario.peers) {
    peers_.emplace_back(new Client{
        plan, {peers_.size() + 1}, Stage(without_actions(scenario), engine, NetworkRole::client)});
  }
  // Those that are there from the start have joined by time 0.
  drain();
}

void Match::come_and_go(bool is_last_call) {
  const double time =
      server_.lab().time() + 0.05 / static_cast<double>(server_.scenario().step_rate);
  for (const std::unique_ptr<Client>& peer : peers_) {
    if ((is_last_call || time >= peer->plan.joins) && !std::exchange(peer->has_come, true))
      peer->session = std::make_unique<Session>(
          peer->stage, link_.connect(peer->stage.lab().world().network(), peer->id));
    const std::optional<float> leaves = peer->plan.leaves;
    if (leaves && time >= *leaves) peer->session.reset();
  }
}

void Match::assign_owners() {
  for (std::size_t car = 0; car < owners_.size(); ++car) {
    if (server_.scenario().vehicles[car].hitched_to) continue;
    const std::optional<std::size_t> owner = owners_[car];
    const Client* peer = owner ? peers_[*owner].get() : nullptr;
    const bool is_there = peer != nullptr && peer->session && peer->session->is_ready();
    or_throw<RunFailed>(host_.hand_over(car, is_there ? peer->id : PeerId{}));
  }
}

bool Match::route(const TimedAction& action) {
  const ScenarioAction& what = action.what;
  const auto perform = [&](Stage& stage) {
    or_throw<RunFailed>(stage.perform(action.target, what), action.origin + ": ");
  };
  if (const auto* order = std::get_if<HandOver>(&what)) {
    owners_[action.target] = order->owner;
    assign_owners();
    return true;
  }
  // Every peer knows a car's orders, so that its next owner drives on as the last did.
  if (is_any_of<Controls, Cruise, Patrol, StreamIn, StreamOut, ClearDebris, PlayImpact>(what)) {
    perform(server_);
    for (const std::unique_ptr<Client>& peer : peers_) {
      if (!is_any_of<PlayImpact>(what) || (peer->session && peer->session->is_ready()))
        perform(peer->stage);
    }
    return true;
  }
  World& world = server_.lab().world();
  const bool is_owners = is_any_of<Launch, Tow, Hit, Scrape, Open, Close, Detach>(what) ||
                         (is_any_of<Repair>(what) && world.settings().network.owners_may_repair);
  const PeerId owner =
      is_owners ? world.network().owner(server_.lab().cars()[action.target].id) : PeerId{};
  Stage& stage = owner ? peers_[owner.value - 1]->stage : server_;
  if (owner && !stage.lab().is_local(stage.lab().cars()[action.target])) return false;
  perform(stage);
  return true;
}

void Match::step() {
  come_and_go();
  assign_owners();
  std::erase_if(waiting_, [&](const TimedAction& action) { return route(action); });
  link_.advance(1.0F / server_.scenario().step_rate);
  const double time = server_.lab().time();
  host_.step();
  for (const std::unique_ptr<Client>& peer : peers_) {
    if (!peer->session) continue;
    if (peer->stage.lab().time() == 0.0) peer->began = time;
    peer->session->step();
  }
}

void Match::exchange() {
  const float seconds = 1.0F / server_.scenario().step_rate;
  link_.advance(seconds);
  assign_owners();
  std::erase_if(waiting_, [&](const TimedAction& action) { return route(action); });
  host_.stage().lab().world().network().flush();
  host_.exchange(seconds);
  for (const std::unique_ptr<Client>& peer : peers_) {
    if (!peer->session) continue;
    peer->stage.lab().world().network().flush();
    peer->session->exchange(seconds);
    if (!peer->session->failure().empty())
      throw RunFailed(peer->plan.name + ": " + peer->session->failure());
  }
}

bool Match::is_settled() {
  return link_.is_quiet() && waiting_.empty() && server_.lab().world().network().is_idle() &&
         std::ranges::all_of(peers_, [](const std::unique_ptr<Client>& peer) {
           return !peer->session ||
                  (peer->session->is_ready() && peer->stage.lab().world().network().is_idle());
         });
}

void Match::drain() {
  come_and_go(is_over());
  // Hash checks would never let a slow link fall quiet.
  World& world = server_.lab().world();
  const WorldSettings usual = world.settings();
  WorldSettings quiet = usual;
  quiet.network.check_interval = 600.0F;
  or_throw<RunFailed>(world.set_settings(quiet));
  const auto most = static_cast<int>(longest_drain * server_.scenario().step_rate);
  // A step of zero seconds judges what has arrived and sends the results, which may cause more.
  for (int rounds = 0, calm = 0; calm < 3; ++rounds) {
    if (rounds == most) throw RunFailed("the link has not drained in an hour of its own time");
    exchange();
    calm = is_settled() ? calm + 1 : 0;
    if (calm == 0 || server_.lab().time() == 0.0) continue;
    server_.lab().collect();
    for (const std::unique_ptr<Client>& peer : peers_) {
      if (peer->session) peer->stage.lab().collect();
    }
  }
  or_throw<RunFailed>(world.set_settings(usual));
}

void Match::finish() {
  while (!is_over()) step();
  drain();
}

Stage& Match::reported_stage() {
  const auto found = std::ranges::find_if(peers_, [](const std::unique_ptr<Client>& peer) {
    return peer->plan.joins == 0.0F && !peer->plan.leaves;
  });
  return found != peers_.end() ? (*found)->stage : server_;
}

Json Match::report() const {
  const Network& network = server_.lab().world().network();
  Json report = lab_report(server_.lab());
  Json traffic = Json::object();
  for (const std::unique_ptr<Client>& peer : peers_) {
    Json& view = report["peers"][peer->plan.name] = lab_report(peer->stage.lab());
    for (Json& event : view["events"])
      event["time"] = rounded(event["time"].get<double>() + peer->began);
    view["connected"] = peer->session != nullptr;
    traffic[peer->plan.name] = traffic_of(peer->stage.lab().world().network().counters());
  }
  for (const Car& car : server_.lab().cars()) {
    const PeerId owner = network.owner(car.id);
    report["bodies"][car.name]["owner"] = owner ? peers_[owner.value - 1]->plan.name : "server";
  }
  const NetworkCounters& counters = network.counters();
  Json reasons = Json::object();
  for (std::size_t reason = 0; reason < refusal_names.size(); ++reason) {
    if (counters.refusals[reason] != 0)
      reasons[std::string(refusal_names[reason])] = counters.refusals[reason];
  }
  report["network"] = {{"bytes", counters.bytes_sent + counters.bytes_received},
                       {"refusals", faults_in(counters)},
                       {"reasons", reasons},
                       {"server", traffic_of(counters)},
                       {"peers", traffic}};
  return report;
}

}  // namespace crumple::app
