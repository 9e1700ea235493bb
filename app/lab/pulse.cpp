#include "lab/pulse.h"

#include <fmt/core.h>

#include <algorithm>

#include "lab/plot.h"

namespace crumple::app {
namespace {

constexpr double one_g = 9.81;
constexpr double averaging_time = 0.01;

std::vector<CrushSample> hardest_samples(const Lab& lab, const Car& car) {
  std::map<std::pair<double, RigidBodyId>, std::vector<CrushSample>> crashes;
  for (const CrushSample& sample : lab.crush_samples()) {
    if (sample.body == car.id) crashes[{sample.began, sample.other}].push_back(sample);
  }
  std::vector<CrushSample> hardest;
  float most = 0.0F;
  for (auto& [key, samples] : crashes) {
    float change = 0.0F;
    for (const CrushSample& sample : samples) change += sample.deceleration * sample.seconds;
    if (change <= most) continue;
    most = change;
    hardest = std::move(samples);
  }
  return hardest;
}

double mean_g_about(std::span<const CrushSample> samples, double time) {
  const double from = time - 0.5 * averaging_time;
  double change = 0.0;
  for (auto sample = std::ranges::lower_bound(samples, from, {}, &CrushSample::time);
       sample != samples.end(); ++sample) {
    const double within = std::min(sample->time, from + averaging_time) -
                          std::max(sample->time - sample->seconds, from);
    if (within < 0.0) break;
    change += sample->deceleration * within;
  }
  return change / averaging_time / one_g;
}

}  // namespace

Pulse hardest_pulse(const Lab& lab, const Car& car) {
  const std::vector<CrushSample> samples = hardest_samples(lab, car);
  Pulse pulse;
  if (samples.empty()) return pulse;
  pulse.points.reserve(samples.size());
  for (const CrushSample& sample : samples) {
    const double start = sample.time - sample.seconds;
    pulse.points.push_back({start - sample.began, sample.crush, mean_g_about(samples, start)});
  }
  const Pulse::Point deepest = std::ranges::max(pulse.points, {}, &Pulse::Point::crush);
  pulse.time_to_peak_crush = deepest.time;
  pulse.peak_crush = deepest.crush;
  pulse.peak_g = std::ranges::max(pulse.points, {}, &Pulse::Point::g).g;
  if (samples.front().closing > 0.0F)
    pulse.restitution = std::max(-samples.back().closing, 0.0F) / samples.front().closing;
  return pulse;
}

std::optional<std::string> pulse_plot(const Lab& lab, std::string_view title) {
  Chart deceleration{"Deceleration, averaged over 10 ms", "ms from first contact", "g"};
  Chart crush{"Crush at the deepest point", "ms from first contact", "m"};
  for (const Car& car : lab.cars()) {
    const Pulse pulse = hardest_pulse(lab, car);
    if (pulse.points.empty()) continue;
    Series& g = deceleration.series.emplace_back(Series{fmt::format(
        "{}: {:.0f} g, restitution {:.2f}", car.name, pulse.peak_g, pulse.restitution)});
    Series& depth = crush.series.emplace_back(Series{fmt::format(
        "{}: {:.2f} m at {:.0f} ms", car.name, pulse.peak_crush, 1e3 * pulse.time_to_peak_crush)});
    for (const Pulse::Point& point : pulse.points) {
      g.points.push_back({1e3 * point.time, point.g});
      depth.points.push_back({1e3 * point.time, point.crush});
    }
  }
  if (crush.series.empty()) return std::nullopt;
  return plot_svg(title, std::array{deceleration, crush});
}

}  // namespace crumple::app
