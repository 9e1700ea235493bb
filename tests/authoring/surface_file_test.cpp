#include "crumple/authoring/settings_text.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

TEST(SurfaceFile, GivesItsRowsAndTheDefaultRow) {
  const Scratch scratch;
  const SurfaceTable table = must(authoring::read_surface_table(scratch.write("roads.toml", R"(
    [[surface]]
    name = "bog"
    materials = ["peat", "marsh"]
    deposit = {mud = 0.4, Wet = "0,2"}
    sound = "squelch"
    sound_loops = true
    [[surface]]
    name = "Default"
    effect = "dust")")));
  EXPECT_EQ(table.rows,
            (std::vector<Surface>{
                {"bog", {"peat", "marsh"}, {.mud = 0.4F, .wet = 0.2F}, {}, "squelch", true}}));
  EXPECT_EQ(table.default_row.effect, "dust");
}

TEST(SurfaceFile, ListsEachBadRow) {
  const Scratch scratch;
  const std::string problems = refusal(authoring::read_surface_table(
      scratch.write("roads.toml",
                    "[[surface]]\nname = 'a'\ndeposit = {mdu = 1}\n[[surface]]\nname = "
                    "'b'\n[[surface]]\nname = 'B'\n[[surface]]\nname = 'c'\nremoval.wet = -1")));
  EXPECT_THAT(problems, HasSubstr("roads.toml:3: surface: \"mdu\" is not a key here"));
  EXPECT_THAT(problems, HasSubstr("roads.toml:6: surface: the table has the material \"B\""));
  EXPECT_THAT(problems, HasSubstr("roads.toml:10: surface: \"-1\" is out of range"));
}

TEST(SettingsText, EveryWorldSettingReadsBackFromItsOwnText) {
  WorldSettings written;
  written.wheels.ground_mask = KindMask::of(BodyKind::vehicle) | KindMask::of(BodyKind{12});
  written.wheels.surfaces.rows[1].materials = {"soil"};
  written.wheels.surfaces.default_row.intensity_parameter = "rate";
  WorldSettings read{.wheels = {.surfaces = {}, .intensity_parameter = ""}};
  const std::vector<Setting> rows = settings_of(written);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    must(authoring::assign(settings_of(read), std::string(rows[index].key) + "=" +
                                                  authoring::toml_value(rows[index])));
    EXPECT_TRUE(settings_of(read)[index].has_value_of(rows[index])) << rows[index].key;
  }
}

}  // namespace
}  // namespace crumple::testing
