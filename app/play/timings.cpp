#include "play/timings.h"

#include <imgui.h>

#include <algorithm>

namespace crumple::app {
namespace {

using Sample = std::pair<WorldTimes, float>;

void keep(std::deque<Sample>& samples, const Sample& sample) {
  constexpr std::size_t most = 600;
  samples.push_back(sample);
  if (samples.size() > most) samples.pop_front();
}

template <typename Pick>
void show_time(const char* name, const std::deque<Sample>& samples, const Pick& pick) {
  double sum = 0.0;
  double worst = 0.0;
  for (const Sample& sample : samples) {
    sum += pick(sample);
    worst = std::max<double>(worst, pick(sample));
  }
  ImGui::Text("%-16s %10.1f %10.1f", name,
              1e6 * sum / static_cast<double>(std::max<std::size_t>(samples.size(), 1)),
              1e6 * worst);
}

}  // namespace

void Timings::add_step(const Lab& lab) { keep(steps_, {lab.world().times(), lab.physics_time()}); }
void Timings::add_frame(const Lab& lab, float seconds) {
  keep(frames_, {lab.world().times(), seconds});
}

void Timings::show(const Lab& lab) const {
  ImGui::TextDisabled("%-16s %10s %10s", "Microseconds", "mean", "worst");
  show_time(lab.engine().c_str(), steps_, [](const Sample& sample) { return sample.second; });
  show_time("crumple", steps_, [](const Sample& sample) { return sample.first.step(); });
  for (const auto& part : {std::pair{"  dents", &WorldTimes::dents},
                           {"  paint", &WorldTimes::paint},
                           {"  collision", &WorldTimes::collision},
                           {"  wheels", &WorldTimes::wheels},
                           {"  dirt", &WorldTimes::dirt},
                           {"  parts", &WorldTimes::parts},
                           {"  scenery", &WorldTimes::scenery},
                           {"  debris", &WorldTimes::debris},
                           {"  feedback", &WorldTimes::feedback}}) {
    show_time(part.first, steps_, [&](const Sample& sample) { return sample.first.*part.second; });
  }
  show_time("atlas", frames_, [](const Sample& sample) { return sample.first.atlas; });
  show_time("whole frame", frames_, [](const Sample& sample) { return sample.second; });

  ImGui::Separator();
  const WorldCounters& counters = lab.world().counters();
  for (const auto& [name, count] :
       {std::pair{"contacts", counters.contacts},
        {"  outside the lattice", counters.contacts_outside_lattice},
        {"presses", counters.presses},
        {"point hits", counters.point_hits},
        {"scrapes", counters.scrapes},
        {"hulls built", counters.hulls_built},
        {"sweeps", counters.sweeps},
        {"bodies created", counters.bodies_created},
        {"wheel rays", counters.wheel_rays},
        {"dirt updates", counters.dirt_updates},
        {"atlas uploads", counters.atlas_uploads},
        {"atlas refusals", counters.atlas_refusals},
        {"presses over budget", counters.presses_over_budget},
        {"folds deferred", counters.folds_deferred},
        {"dirt deferred", counters.dirt_deferred},
        {"collision waits", counters.collision_waits},
        {"debris cut short", counters.debris_cut_short},
        {"bodies refused", counters.bodies_refused},
        {"sounds delayed", lab.world().feedback().counters().sounds_delayed},
        {"sounds dropped", lab.world().feedback().counters().sounds_dropped}}) {
    ImGui::Text("%-27s %10s", name, std::to_string(count).c_str());
  }
}

}  // namespace crumple::app
