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

double median(std::vector<double> values);
/// Times the two in alternating bursts, so that both meet the same machine, and gives the medians.
Figures compare(const std::function<void()>& ours, const std::function<void()>& reference);

Figures dent();
Figures deform_mesh();
/// The mean of each step of the mud scenario, with 64 cars.
Figures muddy_drive();
/// The median, over seconds, of the mean step of eight cars among 100,000 units and trees, beside
/// that among 1,000.
Figures idle_scenery();
/// All the library's time in two seconds of the sedan's crash into a wall, beside that of as many
/// steps of a Jolt soft body. Only in a build with Jolt.
Figures soft_body();

/// The largest message, either way, of 200 presses of every shape.
Figures dent_bytes();
/// What a peer is sent as a sedan that is wrecked all round, scratched and muddy becomes relevant.
Figures wreck_bytes();
/// A second, both ways, while that wreck is parked.
Figures idle_bytes();

}  // namespace crumple::bench
