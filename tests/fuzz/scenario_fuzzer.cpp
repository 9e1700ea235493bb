// An input is a scenario file. The shipped ones are the seeds.

#include <algorithm>
#include <cmath>
#include <iterator>

#include "failure.h"
#include "fuzzing.h"
#include "scenario/reading.h"

using namespace crumple;
using fuzzing::insist;

namespace {

void check_pose(const Pose& pose) {
  insist(glm::length(pose.position) < 1e9 && std::abs(glm::length(pose.rotation) - 1) < 0.01F,
         "a pose is sound");
}

void check_scenario(const app::Scenario& scenario) {
  insist(scenario.duration >= 0 && scenario.step_rate >= 20, "time runs");
  for (std::size_t index = 0; index < scenario.vehicles.size(); ++index) {
    const app::ScenarioVehicle& car = scenario.vehicles[index];
    check_pose(car.pose);
    insist(car.vehicle != nullptr, "a vehicle has a model");
    insist(
        !car.name.empty() && car.name.find_first_of(std::string("/\\\0", 3)) == std::string::npos,
        "its name is one of a file");
    insist(!car.hitched_to || *car.hitched_to < index, "it is towed by an earlier one");
    insist(!car.owner || *car.owner < scenario.peers.size(), "its owner is a peer");
  }
  for (const app::ScenarioObstacle& each : scenario.obstacles) check_pose(each.obstacle.pose);
  for (const app::SceneryGroup& group : scenario.scenery) {
    insist(group.model && !group.poses.empty(), "scenery has a model and a place");
    std::ranges::for_each(group.poses, check_pose);
  }
  for (const app::TimedAction& action : scenario.actions) {
    insist(action.time >= 0 && (action.target == 0 || action.target < scenario.vehicles.size()),
           "an action has a time and a target");
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  std::vector<std::string> seeds;
  for (const auto& entry : std::filesystem::directory_iterator(CRUMPLE_SCENARIOS)) {
    std::ifstream file(entry.path());
    seeds.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
  }
  std::ranges::sort(seeds);
  fuzzing::write_seeds(*count, *arguments, seeds);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    check_scenario(app::parse_scenario({data, data + size}, {"scenario.toml"}));
  } catch (const app::BadInput& problem) {
    insist(std::string_view(problem.what()).starts_with("scenario.toml"),
           "an error names the file");
  }
  return 0;
}
