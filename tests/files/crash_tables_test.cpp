#include <fmt/core.h>

#include "failure.h"
#include "files/samples.h"
#include "scenario/measured_tests.h"

namespace crumple::testing {
namespace {

const std::string crash_columns =
    "nhtsa_test,config,vehicle,mass_kg,length_m,speed_ms,crush_mean_m";

std::vector<app::MeasuredTest> tests_in(const std::string& text) {
  return app::read_measured_tests(Scratch().write("tests.csv", text));
}

TEST(CrashTables, ReadAsSpreadsheetsSaveThem) {
  const std::string row = "7,front_rigid,Coupe,1160,4.348,8.75,0.2";
  for (const std::string& text :
       {fmt::format("{}\r{}\r", crash_columns, row),
        fmt::format("Tests, 17\" rims\n\n{},,\n,,,,,,,,\n{}\n,,,\n", crash_columns, row),
        std::string(
            "sep=;\nNHTSA test;Config;Vehicle;Mass (kg);Length (m);Speed (m/s);Crush mean (m)\n"
            "7;front_rigid;Coupe;1160;4,348;8,750;0,2\n"),
        std::string(
            "config\tnhtsa_test\tvehicle\tmass_kg\tlength_m\tspeed_ms\tcrush_mean_m\tnote\r\n"
            "front_rigid\t7\t \"Coupe\"\t1160\t4.348\t8.75\t0.2\t\"two\r\n\"\"lines\"\"\"\r\n")}) {
    const std::vector<app::MeasuredTest> tests = tests_in(text);
    ASSERT_EQ(tests.size(), 1) << text;
    EXPECT_EQ(std::tuple(tests[0].number, tests[0].vehicle, tests[0].mass, tests[0].length,
                         tests[0].speed, tests[0].crush),
              std::tuple(7, "Coupe", 1160.0F, 4.348F, 8.75F, 0.2F));
  }
}

TEST(CrashTables, WhatIsUnsureIsRefusedWithItsLine) {
  for (const auto& [rest, message] : std::vector<std::pair<std::string, std::string>>{
           {"\n7,front_rigid,\"a\nb\",900,4,9,0.2\n8,front_rigid,a,\"1,160\",4,9,0.2",
            "csv:4: mass_kg: \"1,160\" is ambiguous"},
           {"\n7,front_rigid,a,1.160,4,9,0.2", "csv:2: mass_kg: \"1.160\" is out of range"},
           {"\n7,front_rigid,a,900,4,3,9,0.2", "csv:2: it has 8 cells"},
           {"\n7,front_rigid,Citro\xebn,900,4,9,0.2", "csv: line 2 is not UTF-8"},
           {",Mass kg\n7,front_rigid,a,900,4,9,0.2,800", "two such columns"}}) {
    const std::string text = crash_columns + rest;
    EXPECT_THAT([&] { tests_in(text); },
                ::testing::ThrowsMessage<app::BadInput>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace crumple::testing
