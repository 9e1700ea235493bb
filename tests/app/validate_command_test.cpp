#include <nlohmann/json.hpp>
#include <sstream>

#include "lab/arena.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

const std::string table_header =
    "nhtsa_test,config,vehicle,mass_kg,length_m,width_m,speed_ms,impactor_kg,pole_diameter_m,"
    "crush_mean_m,crush_max_m\n";

nlohmann::json validate_table(const Scratch& scratch, const std::string& table) {
  const Outcome outcome = run_crumple(
      {"validate", scratch.write("tests.csv", table), "--json", "--out", scratch / "out"});
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  return nlohmann::json::parse(outcome.out);
}

TEST(Validate, ComparesEachRowAndCarriesAWreckIntoItsNextHit) {
  const Scratch scratch;
  const nlohmann::json report =
      validate_table(scratch, "\xEF\xBB\xBF" + table_header +
                                  "8,front_rigid_repeat,\"Made up, 2\",1200,4.2,,9,,,0.5,\r\n"
                                  "7,Front_Rigid,\"Made up, 2\",1200,4.2,,9,,,0.1,0.9\r\n"
                                  "9,front_pole,Another,1900,,,9,,0.3,0.1,0.4\r\n");
  const nlohmann::json& tests = report["tests"];
  ASSERT_EQ(tests.size(), 3);
  const double first = tests[0]["simulated"];
  EXPECT_NEAR(first, 0.23, 0.05);
  EXPECT_GT(tests[1]["simulated"], first + 0.08);
  EXPECT_EQ(tests[2]["measured"], 0.4);
  const nlohmann::json& wall = report["configurations"]["front_rigid"];
  EXPECT_NEAR(wall["mean_absolute_error"], first - 0.1, 2e-4);
  EXPECT_NEAR(wall["median_ratio"], first / 0.1, 2e-3);
  EXPECT_THAT(contents_of(scratch / "out/validation.svg"), HasSubstr("front_pole, max crush"));
}

TEST(Validate, ARowsLengthDoesNotScaleWhatIsSet) {
  const Scratch scratch;
  const std::string table =
      scratch.write("tests.csv", table_header + "1,front_rigid,a,1500,9,,20,,,0.3,\n");
  const auto crush_with = [&](const std::string& model_keys, const std::string& assignment) {
    const Outcome outcome = run_crumple(
        {"validate", table, "--model", scratch.write("car.toml", "model = 'sedan'\n" + model_keys),
         "--set", assignment, "--json", "--out", scratch / "out"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return nlohmann::json::parse(outcome.out)["tests"][0]["simulated"].get<double>();
  };
  EXPECT_EQ(crush_with("length = 3", "profile.max_displacement=0.2"),
            crush_with("length = 9", "profile.max_displacement=0.2"));
  EXPECT_GT(crush_with("", "profile.stiffness_zones=[{min=[0,0,0],max=[1,1,1],stiffness=2}]"), 0);
}

TEST(Validate, ABadTableIsRefusedWithItsLineAndColumn) {
  const Scratch scratch;
  for (const auto& [table, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "it has no tests"},
           {"nhtsa_test,config\n1,front_rigid\n", "csv:2: vehicle: the table has no such column"},
           {table_header + "1,front_rigid,a,1500\n", "csv:2: it has 4 cells; allowed: 11"},
           {table_header + "1,roof,a,1500,4,,9,,,0.2,\n", "csv:2: config: found \"roof\""},
           {table_header + "\n1,front_rigid,a,nan,4,,9,,,0.2,\n", "csv:3: mass_kg: "},
           {table_header + "1,front_pole,a,900,4,,9,,,,0.2\n", "pole_diameter_m: it is empty"},
           {table_header + "1,front_rigid,\"a,900,4,,9,,,0.2,\n", "is not closed"},
           {table_header + "1,front_rigid_repeat,a,900,4,,9,,,0.2,\n", "no front_rigid test"}}) {
    const Outcome outcome =
        run_crumple({"validate", scratch.write("tests.csv", table), "--out", scratch / "out"});
    EXPECT_EQ(outcome.status, 2) << table;
    EXPECT_THAT(outcome.errors, HasSubstr(message));
  }
}

// Every row takes a third of a second, so ./dev validate runs them all and this only a few. Cars
// differ too much for so few to give a median, so each is held to that of the tests like it.
TEST(Validate, TheSedanCrushesAsTheMeasuredCarsDo) {
  const std::string path = shared_model("../crash-tests/nhtsa.csv");
  if (!fs::exists(path)) GTEST_SKIP() << "there is no ../shared/crash-tests";
  struct Group {
    std::vector<std::string> lines;
    std::vector<double> crushes;
  };
  std::map<std::pair<std::string, int>, Group> groups;
  std::istringstream file(contents_of(path));
  for (std::string line; std::getline(file, line);) {
    std::vector<std::string> cells;
    std::istringstream row(line + ",");
    for (std::string cell; std::getline(row, cell, ',');) cells.push_back(cell);
    const std::string& crush = cells.at(cells[1].find("pole") == std::string::npos ? 9 : 10);
    if (cells[1] == "config" || cells[1] == "front_rigid_repeat" || crush.empty()) continue;
    Group& group = groups[{cells[1], static_cast<int>(std::stod(cells[6]) / 2)}];
    group.lines.push_back(line);
    group.crushes.push_back(std::stod(crush));
  }
  std::string table = table_header;
  std::map<int, double> medians;
  for (auto& [key, group] : groups) {
    if (group.lines.size() < 7) continue;
    const std::string& line = group.lines[group.lines.size() / 2];
    table += line + "\n";
    std::ranges::sort(group.crushes);
    medians[std::stoi(line)] = group.crushes[group.crushes.size() / 2];
  }
  ASSERT_GE(medians.size(), 7);
  const nlohmann::json report = validate_table(Scratch(), table);
  ASSERT_EQ(report["tests"].size(), medians.size());
  // The constants were fitted on Jolt, and Bullet crushes about 2% less.
  const double share = app::engine_names().front() == "jolt" ? 0.15 : 0.17;
  for (const nlohmann::json& test : report["tests"])
    EXPECT_NEAR(test["simulated"], medians.at(test["test"]),
                std::max(share * medians.at(test["test"]), 0.05))
        << test;
}

}  // namespace
}  // namespace crumple::testing
