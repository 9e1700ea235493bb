#include <unistd.h>

#include <map>

#include "crumple/authoring/files.h"
#include "crumple/authoring/vehicle.h"
#include "files/samples.h"

namespace crumple::testing {
namespace {

std::map<fs::path, std::string> all_files_in(const fs::path& folder) {
  std::map<fs::path, std::string> files;
  for (const auto& entry : fs::directory_iterator(folder))
    files[entry.path()] = contents_of(entry.path());
  return files;
}

/// A limit on the size of files stands in for a disk that fills part of the way through one.
Outcome run_on_full_disk(Words words, std::size_t room) {
  // The messages go through a pipe, which the limit does not touch.
  words.insert(words.begin(),
               {"bash", "-c", R"(set -o pipefail; timeout 60 "$@" 2>&1 | cat >&2)", "bash",
                "prlimit", "--fsize=" + std::to_string(room), CRUMPLE_PROGRAM});
  return run(words);
}

TEST(Outputs, AFullDiskLeavesEveryCommandsEarlierResultsWhole) {
  const Scratch scratch;
  const std::string model = Sample().write(scratch);
  const std::string out = scratch / "out";
  const std::string level =
      scratch.write("level.toml", "duration = 0\nvehicle = [{model = 'car/car.gltf'}]");
  const std::string saving =
      scratch.write("saving.toml",
                    "duration = 0.1\nvehicle = [{model = 'car/car.gltf'}]\naction = [{do = 'save', "
                    "file = 'out/world.save'}]");
  const std::string table = scratch.write("tests.csv",
                                          "nhtsa_test,config,vehicle,mass_kg,length_m,speed_ms,"
                                          "crush_mean_m\n1,front_rigid,a,900,4,5,0.1");
  ASSERT_EQ(run_crumple({"run", saving, "--no-media", "--out", out}).status, 0);
  for (const char* name : {"report.json", "crate.pieces.glb", "game.cooked", "validation.json"})
    scratch.write(std::string("out/") + name, "earlier");
  scratch.write("out/car.toml", "model = '../car/car.gltf'");
  const auto earlier = all_files_in(out);
  // With the larger room, a command's first file fits and its second does not.
  for (const auto& [words, room] : std::vector<std::pair<Words, std::size_t>>{
           {{"crash", model, "--no-media", "--out", out}, 10'000},
           {{"run", level, "--no-media", "--out", out}, 10'000},
           {{"run", saving, "--no-media", "--out", out}, 4},
           {{"fit", model, "--out", out + "/car.toml"}, 4},
           {{"bake", "crate", "--no-media", "--out", out}, 4},
           {{"cook", model, "--out", out + "/game.cooked"}, 4},
           {{"validate", table, "--model", model, "--out", out}, 1000},
           {{"serve", "--level", level, "--port", "0", "--state", out + "/world.save"}, 4}}) {
    const Outcome outcome = run_on_full_disk(words, room);
    EXPECT_EQ(outcome.status, 1) << words[0];
    EXPECT_THAT(outcome.errors, HasSubstr("cannot write it: File too large")) << words[0];
    EXPECT_TRUE(all_files_in(out) == earlier) << words[0];
  }
}

TEST(Outputs, AReadOnlyFolderIsLeftAsItWas) {
  const Scratch scratch;
  const std::string file = scratch.write("car.toml", "model = 'sedan'");
  fs::permissions(file, fs::perms{0644});
  fs::permissions(scratch / "", fs::perms{0555});
  // Nothing is read-only to root.
  const uid_t user = geteuid();
  if (user == 0 && seteuid(65534) != 0) GTEST_SKIP() << "there is no user but root";
  const Result<void> saved = authoring::save_profile(file, {.buckle = 1}, Words{"profile.buckle"});
  ASSERT_EQ(seteuid(user), 0);
  fs::permissions(scratch / "", fs::perms::owner_all);
  EXPECT_THAT(refusal(saved), HasSubstr("car.toml: cannot write it: Permission denied"));
  EXPECT_EQ(contents_of(file), "model = 'sedan'");
}

TEST(Outputs, AFileKeepsItsPermissionsAndAReadOnlyOneStays) {
  const Scratch scratch;
  const std::string name(250, 'n');
  const std::string file = scratch.write(name, "first");
  fs::permissions(file, fs::perms{0600});
  scratch.write(name, "second");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms{0600});
  fs::permissions(file, fs::perms{0444});
  EXPECT_THAT(refusal(authoring::write_files(std::array<authoring::OutputFile, 2>{
                  {{scratch / "other", "new"}, {file, "third"}}})),
              HasSubstr("it is read-only"));
  EXPECT_THAT(all_files_in(scratch / ""), ElementsAre(::testing::Pair(file, "second")));
}

TEST(Outputs, NamesFromAModelStayTextInItsVehicleFileAndTheReport) {
  const Scratch scratch;
  const std::string node = "Hood \"A\"\\b\n[profile]\nmodel = 'x\\y' \x1b[2J";
  Sample sample;
  sample.with("/nodes/1", R"({"mesh": 0, "scale": [0.5, 0.2, 0.2], "translation": [0, 1, 3]})")
      .with("/nodes/2", R"({"mesh": 0, "scale": [0, 0, 0], "name": "\u001b[2J"})")
      .with("/scenes/0/nodes", "[0, 1, 2]")
      .json["nodes"][1]["name"] = node;
  const std::string model = scratch / "car/-17\" café $(x) #.gltf";
  fs::rename(sample.write(scratch), model);
  const Outcome first = run_crumple({"fit", model, "--json", "--out", scratch / "car.toml"});
  ASSERT_EQ(first.status, 0) << first.errors;
  EXPECT_THAT(first.errors, HasSubstr("the first is in \"?[2J\""));
  EXPECT_TRUE(nlohmann::json::accept(first.out));
  const authoring::VehicleSettings settings =
      must(authoring::read_vehicle_file(scratch / "car.toml"));
  EXPECT_EQ(settings.model, model);
  EXPECT_THAT(settings.parts.value_or(std::vector<authoring::MeshGroup>{}).at(0).nodes,
              ElementsAre(node));
}

TEST(Outputs, NoVehicleFileIsWrittenWithAPathThatIsNotUtf8) {
  const Scratch scratch;
  const std::string model = scratch / "car/caf\xe9.gltf";
  fs::rename(Sample().write(scratch), model);
  const Outcome outcome = run_crumple({"fit", model, "--out", scratch / "car.toml"});
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("its path is not UTF-8"));
  EXPECT_FALSE(fs::exists(scratch / "car.toml"));
}

TEST(Outputs, FfmpegIsToldThatItsPathsAreFiles) {
  const Scratch scratch;
  const std::string ffmpeg =
      scratch.write("-t:mp/ffmpeg", "#!/bin/sh\necho \"$*\" >>arguments\ncat >/dev/null\n");
  fs::permissions(ffmpeg, fs::perms::owner_all);
  fs::create_symlink(ffmpeg, scratch / "ffmpeg");
  scratch.write("run.toml", "duration = 0.05");
  const Outcome outcome =
      run({"sh", "-c", R"(cd "$1" && PATH="$1:$PATH" TMPDIR=-t:mp "$0" run run.toml --video)",
           CRUMPLE_PROGRAM, scratch / ""});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(contents_of(scratch / "arguments"),
              ::testing::AllOf(HasSubstr("-i file:-t:mp/"), HasSubstr("mp4 file:-t:mp/"),
                               ::testing::Not(HasSubstr(" -t:mp"))));
}

TEST(Outputs, AVehiclesNameCannotLeaveTheOutputFolder) {
  const Scratch scratch;
  Sample().write(scratch);
  const auto run_named = [&](const std::string& name) {
    return run_crumple(
        {"run",
         scratch.write("run.toml",
                       "duration = 0\n[[vehicle]]\nmodel = 'car/car.gltf'\nname = " + name),
         "--no-media", "--json", "--out", scratch / "out"});
  };
  for (const char* name : {"'../car'", "'..\\car'", "'C:car'", R"("a\u0000b")"})
    EXPECT_THAT(run_named(name).errors, HasSubstr("characters that a file's name may have"));
  EXPECT_TRUE(
      nlohmann::json::parse(run_named("'-{} $(é) %s'").out)["bodies"].contains("-{} $(é) %s"));
  EXPECT_TRUE(fs::exists(scratch / "out/-{} $(é) %s.wreck.glb"));
}

}  // namespace
}  // namespace crumple::testing
