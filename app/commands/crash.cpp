#include <fmt/ranges.h>

#include "commands/loading.h"
#include "console.h"
#include "crumple/authoring/export.h"
#include "crumple/authoring/files.h"
#include "failure.h"
#include "lab/crash_test.h"
#include "lab/report.h"
#include "render/studio.h"
#include "render/video.h"

namespace crumple::app {
namespace {

namespace fs = std::filesystem;
using authoring::OutputFile;

CrashTest test_of(const CrashArguments& arguments) {
  CrashTest test{quantity("--speed", arguments.speed, Unit::metres_per_second, 0, 150),
                 static_cast<Target>(choice("--into", arguments.into, target_names)),
                 static_cast<Side>(choice("--side", arguments.side, side_names)),
                 glm::radians(quantity("--angle", arguments.angle, Unit::degrees, -180, 180))};
  if (arguments.offset)
    test.offset = quantity("--offset", *arguments.offset, Unit::metres, -20, 20);
  test.step_rate = quantity("--step-rate", arguments.step_rate, Unit::hertz, 20, 2000);
  return test;
}

std::string engine_of(const CrashArguments& arguments) {
  constexpr std::array<std::string_view, 2> names{"jolt", "bullet"};
  return arguments.physics ? std::string(names[choice("--physics", *arguments.physics, names)])
                           : engine_names().front();
}

void check_folder(const fs::path& out) {
  if (out.empty()) throw BadInput("--out: it is empty; allowed: the path of a folder");
  std::error_code ignored;
  for (fs::path place = out; place.has_relative_path(); place = place.parent_path()) {
    if (fs::exists(place, ignored) && !fs::is_directory(place, ignored)) {
      throw BadInput(
          fmt::format("--out: {} is a file; allowed: the path of a folder", place.string()));
    }
  }
}

void add_models(const Lab& lab, const fs::path& out, std::vector<OutputFile>& files) {
  for (const Car& car : lab.cars()) {
    const authoring::Vehicle& vehicle = *car.vehicle;
    const std::vector<authoring::Mesh> dented =
        or_throw<RunFailed>(authoring::dented_meshes(vehicle, lab.body(car)));
    files.push_back(
        {out / (car.name + ".intact.glb"), authoring::glb_bytes(vehicle, vehicle.model.meshes)});
    files.push_back({out / (car.name + ".wreck.glb"),
                     authoring::glb_bytes(vehicle, dented, lab.wheel_poses(car))});
  }
}

void print_summary(const CrashArguments& arguments, const CrashTest& test, const Json& report,
                   std::span<const OutputFile> files) {
  fmt::print("{}, {} first, into a {} at {:.4g} km/h, on {}\n", arguments.vehicle.model,
             side_names[static_cast<std::size_t>(test.side)],
             target_names[static_cast<std::size_t>(test.into)], test.speed * 3.6F,
             report["physics"].get<std::string>());
  for (const auto& body : report["bodies"].items()) {
    std::vector<std::string> sides;
    for (const auto& side : body.value()["crush"].items()) {
      const double deepest = side.value()["max"];
      if (deepest == 0.0) continue;
      sides.push_back(fmt::format("{} crushed {:.0f} cm ({:.0f} on average)", side.key(),
                                  100 * deepest, 100 * side.value()["mean"].get<double>()));
    }
    if (sides.empty())
      sides.emplace_back(body.value()["max_displacement"] == 0.0 ? "undamaged"
                                                                 : "dented away from its outline");
    fmt::print("  {}: {}\n", body.key(), fmt::join(sides, ", "));
  }
  for (const OutputFile& file : files) fmt::print("wrote {}\n", file.path.string());
}

}  // namespace

void crash_command(const CrashArguments& arguments) {
  const CrashTest test = test_of(arguments);
  const std::string engine = engine_of(arguments);
  const fs::path out = arguments.out;
  check_folder(out);
  WorldSettings settings;
  const authoring::Vehicle vehicle = load_vehicle(arguments.vehicle, settings);
  Lab lab(engine, settings);

  // Drawing starts with the first step, once the set-up has been found sound.
  std::optional<Studio> studio;
  std::optional<Video> video;
  run_crash_test(lab, vehicle, test, [&] {
    show_progress(fmt::format("Crashing: {:.1f} s", lab.time()));
    if (!studio && !arguments.no_media) studio.emplace(lab);
    if (!video && arguments.video) video.emplace();
    while (studio && video && video->duration() < lab.time())
      video->add(studio->film_frame(Video::width, Video::height));
  });

  const Json report = lab_report(lab);
  std::vector<OutputFile> files{{out / "report.json", json_text(report)}};
  add_models(lab, out, files);
  if (studio) {
    show_progress("Drawing the picture");
    files.push_back({out / "picture.png", authoring::encode_png(studio->picture()).bytes});
  }
  if (video) files.push_back({out / "video.mp4", video->finish()});
  or_throw<RunFailed>(authoring::write_files(files));
  show_progress("");
  if (arguments.json) {
    fmt::print("{}", files.front().bytes);
  } else {
    print_summary(arguments, test, report, files);
  }
}

}  // namespace crumple::app
