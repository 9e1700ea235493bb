// Props, trees and parts as a user of the program meets them.

#include <nlohmann/json.hpp>

#include "support/files.h"

namespace crumple::testing {
namespace {

using Json = nlohmann::json;

class BreakablesCommand : public ::testing::Test {
 protected:
  Json ran(const std::string& text, std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"run", scratch.write("test.toml", text), "--no-media", "--json",
                                 "--out", scratch / "out"});
    const Outcome outcome = run_crumple(flags);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return Json::parse(outcome.out);
  }
  static std::ptrdiff_t count(const Json& report, const std::string& type) {
    return std::ranges::count_if(report["events"],
                                 [&](const Json& event) { return event["type"] == type; });
  }

  Scratch scratch;
  const std::string fence_and_birch = R"(
    duration = "6 s"
    [[vehicle]]
    speed = "50 km/h"
    [[prop]]
    name = "fence"
    definition = "picket_fence"
    at = [0, 0, 10]
    count = 5
    [[tree]]
    name = "birch"
    species = "birch"
    at = [0, 0, 17]
  )";
};

TEST_F(BreakablesCommand, ReportsPropsTreesAndDebris) {
  const Json report = ran(fence_and_birch);
  EXPECT_EQ(report["props"]["fence"]["broken"], 1);
  EXPECT_EQ(report["trees"]["birch"]["state"], "settled");
  EXPECT_NEAR(report["trees"]["birch"]["angle"], 90, 3);
  EXPECT_EQ(report["debris"]["peak"], 13);
  for (const char* type :
       {"prop_broken", "tree_hit", "tree_yielded", "tree_landed", "tree_settled"})
    EXPECT_EQ(count(report, type), 1) << type;
}

TEST_F(BreakablesCommand, SetAppliesToEveryDefinition) {
  const Json report = ran("[set.prop.debris]\nlifetime = 1\n" + std::string(R"(
    [[vehicle]]
    speed = "50 km/h"
    [[prop]]
    definition = "picket_fence"
    at = [0, 0, 5]
    [[tree]]
    species = "Birch"
    at = [0, 0, 12])"),
                          {"--set", "tree.break_energy=1 MJ", "--set", "tree.yield_angle=60",
                           "--set", "debris.max_live=4", "--set", "hinge.latch_depth=5", "--set",
                           "glass.crack_speed=99", "--set", "glass.crack_bend=1"});
  EXPECT_EQ(report["debris"], (Json{{"live", 0}, {"peak", 4}}));
  EXPECT_EQ(report["trees"]["tree"]["down"], 0);
  EXPECT_GT(report["bodies"]["car"]["max_displacement"], 0.3);
  EXPECT_EQ(count(report, "part") + count(report, "glass"), 0);
}

TEST_F(BreakablesCommand, PerformsEachActionAndWritesAMovedPartsPose) {
  const auto action = [](double time, const std::string& keys) {
    return "[[action]]\ntime = " + std::to_string(time) + "\n" + keys + "\n";
  };
  const Json report = ran(
      fence_and_birch + "[[prop]]\nname = 'pane'\ndefinition = 'window'\nat = [20, 0, 0]\n" +
      "[[prop]]\nname = 'bend'\ndefinition = 'chain_link_fence'\npath = [[30, 0, 0], [40, 0, 0], "
      "[40, 0, 10]]\n" +
      "[[tree]]\nname = 'wood'\nspecies = 'birch'\nat = [-60, 0, 0]\ncount = 30\nsize = [30, "
      "30]\n" +
      action(0, "do = 'hit'\ntarget = 'pane'\nat = [0, 1, 0]\ndirection = [0, 0, 1]\nspeed = 1") +
      action(1, "do = 'shatter'\ntarget = 'bend'") +
      action(2, "do = 'stream_out'\ntarget = 'bend'") + action(3, "do = 'stream_in'") +
      action(1, "do = 'blast'\nat = [-60, 1, 0]\nradius = 12\nspeed = 20") +
      action(3, "do = 'open'\npart = 'Boot_Lid'") + action(3, "do = 'open'\npart = 'bonnet'") +
      action(4, "do = 'close'\npart = 'bonnet'") +
      action(3, "do = 'detach'\npart = 'door_rear_left'") +
      action(5, "do = 'respawn'\ntarget = 'fence'") + action(5.9, "do = 'clear_debris'"));
  EXPECT_EQ(report["props"]["pane"]["cracked"], 1);
  EXPECT_EQ(report["props"]["bend"]["broken"], 8);
  EXPECT_EQ(report["props"]["fence"]["broken"], 0);
  EXPECT_EQ(report["trees"]["birch"]["state"], "settled");
  EXPECT_GT(report["trees"]["wood"]["down"], 2);
  EXPECT_LT(report["trees"]["wood"]["down"], 15);
  EXPECT_EQ(report["debris"]["live"], 0);
  const Json& parts = report["bodies"]["car"]["parts"];
  EXPECT_EQ(parts["boot_lid"], "swinging");
  EXPECT_EQ(parts["bonnet"], "latched");
  EXPECT_EQ(parts["door_rear_left"], "off");
  EXPECT_GE(count(report, "slam"), 3);

  const std::string glb = contents_of(scratch / "out/car.wreck.glb");
  const Json nodes = Json::parse(glb.substr(20, glb.find("BIN") - 24))["nodes"];
  for (const Json& node : nodes) {
    const std::string name = node["extras"].value("name", "");
    if (node["extras"]["role"] == "wheel") continue;
    EXPECT_EQ(node.contains("translation"),
              name == "boot_lid" || name == "door_rear_left" || name == "window_rear_left")
        << name;
  }
}

TEST_F(BreakablesCommand, OtherPeoplesFenceTreeAndStreetLightBreakFromAFewLines) {
  SKIP_WITHOUT_SHARED_MODELS();
  const auto model = [](const char* name) { return "model = '" + shared_model(name) + "'\n"; };
  scratch.write("fence.toml",
                "[prop]\n" + model("prop-fence/Fence.glb") + "height = 1.1\n[bake]\n");
  scratch.write("tree.toml", "[tree]\n" + model("prop-tree/scene.gltf") +
                                 "height = 6\nbreak_energy = '30 kJ'\n");
  scratch.write("light.toml", "[tree]\n" + model("prop-streetlight/streetlight.gltf") +
                                  "height = 5\nmode = 'bend'\n");
  const Json report = ran(R"(
    duration = 8
    vehicle = [{speed = "70 km/h"}]
    prop = [{name = "fence", definition = "fence.toml", at = [0, 0, 6]}]
    tree = [{name = "light", species = "light.toml", at = [0, 0, 14]}, {name = "tree", species = "tree.toml", at = [0, 0, 30]}])");
  EXPECT_EQ(report["props"]["fence"]["broken"], 1);
  EXPECT_GT(report["debris"]["peak"], 3);
  for (const char* name : {"light", "tree"})
    EXPECT_EQ(report["trees"][name]["state"], "settled") << name;
}

TEST_F(BreakablesCommand, CheckTellsEachKindOfFileAndListsItsProblems) {
  const auto checked = [&](const std::string& text) {
    const Outcome outcome = run_crumple({"check", scratch.write("file.toml", text)});
    return outcome.out + outcome.errors;
  };
  EXPECT_THAT(checked("[tree]\nmodel = 'oak'"), HasSubstr("ok, a tree 11.9 m high"));
  EXPECT_THAT(checked("[prop]\nmodel = 'crate'"), HasSubstr("breaks with no debris"));
  EXPECT_THAT(checked("[tree]\nspecies = 'oak'"), HasSubstr("ok, a scenario"));
  const std::string tree =
      checked("[tree]\nmodel = 'oak'\nmode = 'snap'\nyeild_angle = 3\nrespawn.delay = -1");
  for (const char* words : {":3: tree.mode", "fell, bend", ":4: tree.yeild_angle",
                            "\"yield_angle\"", ":5: tree.respawn.delay"})
    EXPECT_THAT(tree, HasSubstr(words));
  EXPECT_THAT(checked("[prop]\nmodel = 'crate'\ndebris.lifetime = '3 kg'"),
              HasSubstr(":3: prop.debris.lifetime"));
  const std::string scenario = checked(R"(duration = 1
    vehicle = [{}]
    prop = [{definition = "picket"}, {definition = "crate", count = 0}]
    tree = [{name = "elm", species = "elm.toml"}]
    action = [{do = "open", part = "hood"}, {do = "respawn", target = "car"}])");
  for (const char* words :
       {"picket_fence", "prop.count", "elm.toml", "action.part", "bonnet", "action.target"})
    EXPECT_THAT(scenario, HasSubstr(words));
}

TEST_F(BreakablesCommand, AVehicleFileHoldsHingesAndGlassToEdit) {
  ASSERT_EQ(run_crumple({"fit", "sedan", "--out", scratch / "car.toml"}).status, 0);
  std::string text = contents_of(scratch / "car.toml");
  const auto crashed = [&](const std::string& model) {
    return Json::parse(
        run_crumple({"crash", model, "--no-media", "--json", "--out", scratch / "out"})
            .out)["bodies"]["car"];
  };
  EXPECT_EQ(crashed(scratch / "car.toml")["hash"], crashed("sedan")["hash"]);
  text.replace(text.find("hinge.tear_depth = 0.35", text.find("name = \"bonnet\"")), 23,
               "hinge.tear_depth = '1 mm'");
  EXPECT_EQ(crashed(scratch.write("car.toml", text))["parts"]["bonnet"], "off");
  text.replace(text.find("on = \"door_front_left\""), 22, "on = 'door_left'");
  EXPECT_THAT(run_crumple({"check", scratch.write("car.toml", text)}).errors,
              HasSubstr("there is no such part"));
}

}  // namespace
}  // namespace crumple::testing
