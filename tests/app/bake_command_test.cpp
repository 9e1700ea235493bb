#include <nlohmann/json.hpp>

#include "crumple/authoring/model.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

nlohmann::json bake(const std::string& definition, const Scratch& scratch) {
  const Outcome outcome =
      run_crumple({"bake", definition, "--json", "--no-media", "--out", scratch / "out"});
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  return nlohmann::json::parse(outcome.out);
}

double share_of_volume(const nlohmann::json& report) {
  double sum = 0;
  for (const nlohmann::json& piece : report["pieces"]) sum += piece["volume"].get<double>();
  return sum / report["volume"].get<double>();
}

TEST(BakeCommand, TheShippedPropsBakeIntoTheirPieces) {
  const Scratch scratch;
  for (const auto& [name, count] : {std::pair{"picket_fence", 13U},
                                    {"chain_link_fence", 1U},
                                    {"crate", 22U},
                                    {"window", 28U}}) {
    const nlohmann::json report = bake(name, scratch);
    EXPECT_EQ(report["pieces"].size(), count) << name;
    EXPECT_NEAR(share_of_volume(report), 1.0, 0.001) << name;
    const authoring::Model written =
        must(authoring::read_model(scratch / ("out/" + std::string(name) + ".pieces.glb")));
    EXPECT_NEAR(written.bounds().size().y, report["size"][1].get<float>(), 0.001F);
  }
}

TEST(BakeCommand, OtherPeoplesPropsBakeFromAFewLines) {
  SKIP_WITHOUT_SHARED_MODELS();
  const Scratch scratch;
  for (const char* model :
       {"prop-fence/Fence.glb", "prop-streetlight/streetlight.gltf", "prop-tree/scene.gltf"}) {
    for (const char* cut : {"parts", "voronoi"}) {
      std::ostringstream text;
      text << "[prop]\nmodel = '" << shared_model(model) << "'\nheight = 3\n[bake]\ncut = '" << cut
           << "'";
      const nlohmann::json report = bake(scratch.write("prop.toml", text.str()), scratch);
      EXPECT_NEAR(share_of_volume(report), 1.0, 0.02) << model << cut;
      EXPECT_EQ(report["size"][1], 3.0);
    }
  }
}

TEST(BakeCommand, ThePictureShowsTheCutFaces) {
  const Scratch scratch;
  const auto magenta_pixels = [&](const std::string& cut) {
    const std::string file = scratch.write(
        "prop.toml", "prop.model = 'crate'\n[bake]\ninside = '#ff00ff'\ncut = " + cut);
    EXPECT_EQ(run_crumple({"bake", file, "--out", scratch / "out"}).status, 0);
    const authoring::Pixels picture =
        must(authoring::decode({"", contents_of(scratch / "out/picture.png")}));
    int count = 0;
    for (std::size_t at = 0; at < picture.rgba.size(); at += 4)
      count += picture.rgba[at + 2] > picture.rgba[at + 1] + 80 ? 1 : 0;
    return count;
  };
  EXPECT_EQ(magenta_pixels("'parts'"), 0);
  EXPECT_GT(magenta_pixels("'voronoi'"), 3000);
}

TEST(BakeCommand, CheckSaysThatAPropIsUnbakedAndListsABadOnesProblems) {
  const Scratch scratch;
  const std::string unbaked = scratch.write("unbaked.toml", "[prop]\nmodel = 'crate'");
  EXPECT_THAT(run_crumple({"check", unbaked}).out,
              HasSubstr("not baked, so it breaks with no debris"));
  EXPECT_THAT(run_crumple({"bake", unbaked}).errors, HasSubstr("bake: it is missing"));

  const Outcome bad = run_crumple(
      {"check", scratch.write(
                    "bad.toml",
                    "[prop]\nmodel = 'crate'\nhieght = 2\n[bake]\ncut = 'voronio'\npieces = 900")});
  EXPECT_EQ(bad.status, 2);
  for (const char* problem :
       {"bad.toml:3: prop.hieght", "did you mean \"voronoi\"?", "bad.toml:6: bake.pieces"}) {
    EXPECT_THAT(bad.errors, HasSubstr(problem));
  }
  EXPECT_THAT(run_crumple({"bake", "crat"}).errors, HasSubstr("did you mean \"crate\"?"));
}

}  // namespace
}  // namespace crumple::testing
