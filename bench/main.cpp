#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <exception>
#include <span>
#include <string_view>
#include <vector>

#include "benchmark.h"

namespace crumple::bench {
namespace {

struct Benchmark {
  const char* name;
  Figures (*run)();
  const char* reference;
  double target;  ///< The most that ours may take, as a multiple of the reference. 0 for none.
};

constexpr std::array benchmarks{
    Benchmark{"dent", dent, "a per-vertex dent with new normals", 0.01},
    Benchmark{"deform_mesh", deform_mesh, "memcpy", 6.0},
#ifdef CRUMPLE_HAS_JOLT
    Benchmark{"soft_body", soft_body, "a Jolt soft body of 1,000 nodes", 0.02},
#endif
    Benchmark{"derby", derby, "the engine's mean step", 0.35},
    Benchmark{"derby_worst", derby_worst, "the engine's mean step", 1.5},
    Benchmark{"derby_collision", derby_collision, "a quarter of a second", 1.0},
    Benchmark{"cruise", cruise, "the engine's mean step", 0.1},
    Benchmark{"scale", scale, "a tenth of the cars", 12.0},
    Benchmark{"idle_scenery", idle_scenery, "a hundredth of the scenery", 1.2},
    Benchmark{"fit_time", fit_time, "a tenth of the triangles", 15.0},
    Benchmark{"fit_memory", fit_memory, "a tenth of the triangles", 0.0},
    Benchmark{"dent_bytes", dent_bytes, "a raw command", 0.0},
    Benchmark{"wreck_bytes", wreck_bytes, "its raw grids", 0.0},
    Benchmark{"idle_bytes", idle_bytes, "its raw grids once a second", 0.0},
    Benchmark{"body_bytes", body_bytes, "an untouched one", 0.0},
    Benchmark{"untouched_bytes", untouched_bytes, "a wreck", 0.0},
    Benchmark{"collision_bytes", collision_bytes, "the rest of the wreck", 0.0},
    Benchmark{"soak", soak, "forty minutes earlier", 0.0}};

double time_burst(const std::function<void()>& work) {
  using Clock = std::chrono::steady_clock;
  work();
  const Clock::time_point start = Clock::now();
  std::chrono::duration<double> spent{};
  int runs = 0;
  while (spent.count() < 0.02) {
    for (int i = 0; i < 8; ++i, ++runs) work();
    spent = Clock::now() - start;
  }
  return spent.count() / runs;
}

void print_line(const Benchmark& benchmark, Figures figures) {
  if (figures.most_bytes > 0.0) {
    std::printf("%-15s %8.1f B    reference %8.1f B  (%s)", benchmark.name, figures.ours,
                figures.reference, benchmark.reference);
    if (figures.most_bytes != no_byte_target)
      std::printf(", target %.0f: %s", figures.most_bytes,
                  figures.ours <= figures.most_bytes ? "met" : "MISSED");
    std::printf("\n");
    return;
  }
  const double ratio = figures.ours / figures.reference;
  const bool is_faster = benchmark.target > 0.0 && benchmark.target < 0.05;
  std::printf("%-15s %8.1f us   reference %8.1f us (%s)   %.3g times %s", benchmark.name,
              figures.ours * 1e6, figures.reference * 1e6, benchmark.reference,
              is_faster ? 1.0 / ratio : ratio, is_faster ? "faster" : "as long");
  if (benchmark.target > 0.0) {
    std::printf(", target %g: %s", is_faster ? 1.0 / benchmark.target : benchmark.target,
                ratio <= benchmark.target ? "met" : "MISSED");
  }
  std::printf("\n");
}

int run(std::span<char*> arguments) {
  bool json = false;
  std::vector<Benchmark> chosen;
  for (const std::string_view argument : arguments) {
    const auto* found = std::ranges::find(benchmarks, argument, &Benchmark::name);
    if (argument == "--json") {
      json = true;
    } else if (found != benchmarks.end()) {
      chosen.push_back(*found);
    } else {
      std::fprintf(stderr, "error: there is no benchmark \"%.*s\"; allowed:",
                   static_cast<int>(argument.size()), argument.data());
      for (const Benchmark& benchmark : benchmarks) std::fprintf(stderr, " %s", benchmark.name);
      std::fprintf(stderr, "\n");
      return 2;
    }
  }
  if (chosen.empty()) chosen.assign(benchmarks.begin(), benchmarks.end());

  const char* separator = "{";
  for (const Benchmark& benchmark : chosen) {
    const Figures figures = benchmark.run();
    if (json) {
      std::printf(R"(%s"%s": {"ours": %.6g, "reference": %.6g})", separator, benchmark.name,
                  figures.ours, figures.reference);
    } else {
      print_line(benchmark, figures);
    }
    separator = ", ";
    std::fflush(stdout);
  }
  if (json) std::printf("}\n");
  return 0;
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

Figures compare(const std::function<void()>& ours, const std::function<void()>& reference) {
  std::vector<double> our_times;
  std::vector<double> reference_times;
  for (int burst = 0; burst < 41; ++burst) {
    our_times.push_back(time_burst(ours));
    reference_times.push_back(time_burst(reference));
  }
  return {median(our_times), median(reference_times)};
}

}  // namespace crumple::bench

int main(int count, char** arguments) {
  try {
    return crumple::bench::run(std::span(arguments, static_cast<std::size_t>(count)).subspan(1));
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "error: %s\n", failure.what());
    return 1;
  }
}
