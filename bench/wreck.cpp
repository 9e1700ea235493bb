#include "wreck.h"

#include "scenario/reading.h"

namespace crumple::bench {

app::Scenario wreck_scenario() {
  app::Scenario scenario = app::read_scenario({"mud"});
  float time = scenario.duration;
  scenario.obstacles.push_back({"wall", {.size = {40, 6, 4}, .pose = {{200, 3, 2}}}});
  scenario.actions.push_back({time, 0, app::Controls{.brake = 1.0F}});
  for (const float x : {-0.88F, 0.88F}) {
    scenario.actions.push_back({time, 0,
                                Scrape{.point = {x, 0.6F, 0},
                                       .slide = {0, 0.3F, 10},
                                       .seconds = 1,
                                       .reach = {0, 0.15F, 1.9F}}});
  }
  const auto thrown = [&](float heading, float pitch, double height, float speed) {
    scenario.actions.push_back(
        {time += 2.0F, 0,
         app::Launch{WorldPoint(200, height, -3), glm::radians(heading), glm::radians(pitch)}});
    scenario.actions.push_back({time, 0, app::Tow{{0, 0, speed}, 0.01F}});
  };
  thrown(8, 0, 0, 15.6F);
  thrown(172, 0, 0, 12);
  thrown(85, 0, 0, 9);
  thrown(-95, 0, 0, 9);
  thrown(0, -90, 2.6, 8);
  scenario.actions.push_back({time += 3.0F, 0, app::Launch{WorldPoint(200, 0.2, -20), 0.0F}});
  scenario.settings.dirt.drying_time = 20.0F;
  scenario.duration = time + 15.0F;
  return scenario;
}

}  // namespace crumple::bench
