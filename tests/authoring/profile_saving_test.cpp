#include "crumple/authoring/vehicle.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

const std::vector<std::string> zone_keys{"profile.stiffness_zones", "profile.buckle"};
const Profile tuned{
    .buckle = 1.25F,
    .stiffness_zones = {{{{0, 0, 0}, {1, 1, 1.5F}}, 3.0F, true}, {{{-1, 0, 0}, {0, 1, 1}}, 0.1F}}};

TEST(SaveProfile, ChangesItsKeysAndKeepsAllElseHoweverTheFileIsLaidOut) {
  const std::string head = "# Mine, café\nmodel = 'sedan'  # keep\n";
  const std::string zone = "min = [0, 0, 0]\nmax = [2, 2, 2]\nstiffness = 9\n";
  const std::string heading = "[[profile.stiffness_zones]]";
  const std::string inline_zone = "{min = [0, 0, 0], max = [1, 1, 1], stiffness = 2},";
  const std::vector<std::string> layouts{
      "profile.drag = 0.7 # why",
      "[profile]\ndrag = 0.7\nstiffness_zones = [\n  " + inline_zone + " # why\n]",
      "[profile]\ndrag = 0.7\n" + heading + " # why\n" + zone,
      "profile = {rigid_tags = ['é'], drag = 0.7, buckle = 0, stiffness_zones = []} # why\n",
      "[Profile] # why\nDrag = 0.7\n\n[[part]]\nname = 'door'\nnodes = 'door'\n",
      "[profile]\r\nbuckle = '0,1' # why\r\nstiffness_zones = [\r\n" + inline_zone +
          "\r\n]\r\ndrag = 0.7\r\n",
      "[profile]\ndrag = 0.7\n" + heading + "\n" + zone + "# why\n" + heading + "\n" + zone};
  for (const std::string& profile : layouts) {
    const Scratch scratch;
    const std::string path = scratch.write("car.toml", head + profile);
    EXPECT_EQ(refusal(authoring::save_profile(path, tuned, zone_keys)), "no error") << profile;
    const Profile read = must(authoring::read_vehicle_file(path)).profile;
    EXPECT_EQ(read.stiffness_zones, tuned.stiffness_zones) << profile;
    EXPECT_EQ(read.buckle, 1.25F);
    EXPECT_EQ(read.drag, 0.7F);
    for (const char* kept : {"# Mine, café", "model = 'sedan'  # keep", "# why"})
      EXPECT_THAT(contents_of(path), HasSubstr(kept));
  }
}

TEST(SaveProfile, AddsAProfileAndTakesOutAValueThatIsUnset) {
  const Scratch scratch;
  const std::string path = scratch.write("car.toml", "model = 'sedan'");
  const std::vector<std::string> keys{"profile.bounds"};
  must(authoring::save_profile(path, {.bounds = car_box}, keys));
  EXPECT_EQ(must(authoring::read_vehicle_file(path)).profile.bounds, car_box);
  must(authoring::save_profile(path, {}, keys));
  EXPECT_FALSE(must(authoring::read_vehicle_file(path)).profile.bounds);
}

TEST(SaveProfile, WritesThroughALink) {
  const Scratch scratch;
  const std::string path = scratch.write("car.toml", "model = 'sedan'");
  fs::create_symlink(path, scratch / "link.toml");
  must(authoring::save_profile(scratch / "link.toml", tuned, zone_keys));
  EXPECT_TRUE(fs::is_symlink(scratch / "link.toml"));
  EXPECT_EQ(must(authoring::read_vehicle_file(path)).profile.buckle, 1.25F);
}

TEST(SaveProfile, LeavesABrokenFileAlone) {
  const Scratch scratch;
  const std::string path = scratch.write("car.toml", "model = 'sedan'\nmass = 'heavy'");
  EXPECT_THAT(refusal(authoring::save_profile(path, tuned, zone_keys)),
              HasSubstr("car.toml:2: mass"));
  EXPECT_EQ(contents_of(path), "model = 'sedan'\nmass = 'heavy'");
}

}  // namespace
}  // namespace crumple::testing
