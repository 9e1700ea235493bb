#include <fmt/core.h>

#include "commands/commands.h"
#include "commands/results.h"
#include "crumple/authoring/export.h"
#include "crumple/authoring/files.h"
#include "failure.h"
#include "json.h"
#include "loading/loading.h"
#include "render/prop_picture.h"

namespace crumple::app {
namespace {

Json bake_report(const authoring::Prop& prop) {
  const auto exact = [](float value) { return std::stod(fmt::format("{:.6g}", value)); };
  Json pieces = Json::array();
  for (const authoring::Piece& piece : prop.pieces) {
    pieces.push_back({{"volume", exact(piece.volume)},
                      {"mass", exact(piece.mass)},
                      {"centre_of_mass", list_of(piece.centre_of_mass)},
                      {"hull_corners", piece.hull.size()}});
  }
  return {{"size", list_of(prop.model.bounds().size())},
          {"volume", exact(prop.volume)},
          {"mass", exact(prop.mass)},
          {"pieces", pieces},
          {"warnings", prop.model.warnings}};
}

}  // namespace

void bake_command(const BakeArguments& arguments) {
  const std::filesystem::path out = arguments.out;
  check_folder(out);
  const authoring::Prop prop = load_prop(arguments.definition, {.folders = arguments.folders});
  if (prop.pieces.empty()) {
    throw BadInput(arguments.definition +
                   ": bake: it is missing; allowed: a [bake] table that says how to cut the prop");
  }
  const std::string name = std::filesystem::path(arguments.definition).stem().string();
  std::vector<authoring::OutputFile> files{
      {out / (name + ".pieces.glb"), authoring::glb_bytes(prop)}};
  if (!arguments.no_media)
    files.push_back({out / "picture.png", authoring::encode_png(prop_picture(prop)).bytes});
  or_throw<RunFailed>(authoring::write_files(files));
  if (arguments.json) {
    fmt::print("{}", json_text(bake_report(prop)));
    return;
  }
  const Vec3 size = prop.model.bounds().size();
  fmt::print("{}: {:.2f} by {:.2f} by {:.2f} m, {:.4g} kg, in {} piece{}\n", arguments.definition,
             size.x, size.y, size.z, prop.mass, prop.pieces.size(),
             prop.pieces.size() == 1 ? "" : "s");
  for (const authoring::OutputFile& file : files) fmt::print("wrote {}\n", file.path.string());
}

}  // namespace crumple::app
