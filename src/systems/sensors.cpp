#include "systems/sensors.h"

namespace crumple {

void Sensors::read(const WorldBody& body, bool is_quiet) {
  const std::vector<Sensor>& sensors = body.profile().sensors;
  of(body).resize(sensors.size());
  for (std::size_t index = 0; index < sensors.size(); ++index) {
    const float reading = body.damage.sensor(index);
    const float before = std::exchange(of(body)[index], reading);
    for (const float threshold : sensors[index].thresholds) {
      if (is_quiet || (before >= threshold) == (reading >= threshold)) continue;
      world_.events.sensors.push_back(
          {world_.party_of(body), index, threshold, reading, reading > before});
    }
  }
}

void Sensors::after_reset(const WorldBody& body, const Reset& reset) {
  if (of(body).size() != body.profile().sensors.size()) of(body).clear();
  // A load makes no event.
  if (reset.cause == Reset::Cause::load) read(body, true);
}

const char* Sensors::fault_of(const WorldBody& body) const {
  const bool fits = of(body).empty() || of(body).size() == body.profile().sensors.size();
  return fits ? nullptr : "its sensors' readings are those of another definition";
}

}  // namespace crumple
