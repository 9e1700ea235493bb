#pragma once

#include <functional>
#include <vector>

namespace crumple::bench {

/// Seconds for one run of each, or bytes.
struct Figures {
  double ours;
  double reference;
  double most_bytes = 0.0;  ///< The target of a size. 0 for a time.
};

/// For a size that is only reported.
inline constexpr double no_byte_target = 1e30;

double median(std::vector<double> values);
/// Times the two in alternating bursts, so that both meet the same machine, and gives the medians.
Figures compare(const std::function<void()>& ours, const std::function<void()>& reference);

Figures dent();
Figures deform_mesh();
/// The mean step of 64 dented cars that drive through mud, beside the engine's.
Figures cruise();
/// Of 64 cars that ram each other for a minute: the mean step and the 99.9th percentile, beside the
/// engine's mean; and the longest wait for collision, beside a quarter of a second.
Figures derby();
Figures derby_worst();
Figures derby_collision();
/// The mean step of the first 20 s of ten such derbies in one world, beside that of one.
Figures scale();
/// The median, over seconds, of the mean step of eight cars among 100,000 units and trees, beside
/// that among 1,000.
Figures idle_scenery();
/// All the library's time in two seconds of the sedan's crash into a wall, beside that of as many
/// steps of a Jolt soft body. Only in a build with Jolt.
Figures soft_body();

/// Reading and fitting the sedan with two million triangles, beside the same with 200,000.
Figures fit_time();
/// The most memory that each of those takes.
Figures fit_memory();

/// The largest message, either way, of 200 presses of every shape.
Figures dent_bytes();
/// What a peer is sent as a sedan that is wrecked all round, scratched and muddy becomes relevant.
Figures wreck_bytes();
/// A second, both ways, while that wreck is parked.
Figures idle_bytes();

/// What that wreck takes in a world, its collision apart; what an untouched sedan does; and what
/// the wreck's collision blocks do.
Figures body_bytes();
Figures untouched_bytes();
Figures collision_bytes();
/// The heap in the last ten minutes of an hour's networked derby, beside that in the second ten.
Figures soak();

}  // namespace crumple::bench
