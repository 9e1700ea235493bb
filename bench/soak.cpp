#include <malloc.h>

#include "benchmark.h"
#include "derby.h"
#include "failure.h"
#include "net/link.h"
#include "net/session.h"

namespace crumple::bench {
namespace {

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// A server and two clients, which come and go.
class Soak {
 public:
  explicit Soak(const app::Scenario& scenario)
      : link_({.latency = 0.05F, .jitter = 0.02F, .loss = 0.05F}, 1),
        server_(scenario, engine(), NetworkRole::dedicated_server),
        clients_{app::Stage(scenario, engine(), NetworkRole::client),
                 app::Stage(scenario, engine(), NetworkRole::client)},
        host_(server_, link_.listen(server_.lab().world().network()), {0, 1}) {
    bots_.reserve(scenario.vehicles.size());
    for (std::size_t car = 0; car < scenario.vehicles.size(); ++car) bots_.emplace_back(car);
  }

  /// Each client is there for two thirds of it.
  void run_minute() {
    for (int step = 0; step < 3600; ++step) {
      if (step % 1800 == 0) join(static_cast<std::size_t>(step / 1800));
      if (step % 1800 == 600) sessions_[static_cast<std::size_t>(1 - step / 1800)].reset();
      if (step == 900) mend();
      link_.advance(1.0F / 60);
      play(host_);
      for (std::optional<app::Session>& session : sessions_) {
        if (session) play(*session);
      }
    }
  }

  std::size_t dents = 0;
  std::size_t breaks = 0;

 private:
  static std::string engine() { return app::engine_names().front(); }

  void join(std::size_t index) {
    app::Stage& stage = clients_[index];
    sessions_[index].emplace(stage, link_.connect(stage.lab().world().network(), {++joins_}));
  }

  void mend() {
    app::or_throw<app::RunFailed>(server_.perform(0, app::Respawn{}));
    for (const app::Car& car : server_.lab().cars())
      app::or_throw<app::RunFailed>(server_.lab().world().repair(car.id));
    // Cars end up on their roofs, or wedged.
    for (app::Stage* stage : {&server_, &clients_.front(), &clients_.back()}) {
      for (std::size_t car = 0; car < bots_.size(); ++car) {
        if (stage->lab().is_local(stage->lab().cars()[car]))
          stage->place(car, stage->scenario().vehicles[car].pose, Vec3(0.0F));
      }
    }
  }

  void play(app::Session& session) {
    app::Lab& lab = session.stage().lab();
    for (std::size_t car = 0; car < bots_.size() && session.is_ready(); ++car) {
      if (lab.is_local(lab.cars()[car]))
        app::or_throw<app::RunFailed>(
            session.stage().perform(car, bots_[car].drive(lab, 1.0F / 60)));
    }
    session.step();
    if (!session.failure().empty()) throw app::RunFailed(session.failure());
    if (&session == &host_) {
      dents += lab.dents().size();
      breaks += lab.scenery_events().size();
    }
    lab.trim_events(0);
  }

  app::Link link_;
  app::Stage server_;
  std::array<app::Stage, 2> clients_;
  app::Session host_;
  std::array<std::optional<app::Session>, 2> sessions_;
  std::vector<app::Bot> bots_;
  std::uint32_t joins_ = 0;
};

}  // namespace

Figures soak() {
  Soak game(derby_scenario(1, 6));
  const double empty = heap_bytes();
  std::array<double, 6> means{};
  for (double& mean : means) {
    game.dents = game.breaks = 0;
    for (int minute = 0; minute < 10; ++minute) {
      game.run_minute();
      mean += (heap_bytes() - empty) / 10;
    }
    if (game.dents < 500 || game.breaks == 0) throw app::RunFailed("the soak's derby has stalled");
    std::fprintf(stderr, "soak: %.0f B after ten minutes more, with %zu dents\n", mean, game.dents);
  }
  return {means.back(), means[1], 1.1 * means[1]};
}

}  // namespace crumple::bench
