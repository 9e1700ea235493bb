#include "commands/results.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <cerrno>

#include "console.h"
#include "crumple/authoring/export.h"
#include "crumple/authoring/files.h"
#include "failure.h"
#include "lab/pulse.h"
#include "lab/report.h"
#include "loading/loading.h"
#include "net/match.h"
#include "render/studio.h"
#include "render/video.h"
#include "scenario/soundtrack.h"

namespace crumple::app {
namespace {

namespace fs = std::filesystem;
using authoring::OutputFile;

void add_models(const Lab& lab, const fs::path& out, std::vector<OutputFile>& files) {
  for (const Car& car : lab.cars()) {
    const authoring::Vehicle& vehicle = *car.vehicle;
    const std::vector<authoring::Mesh> dented =
        or_throw<RunFailed>(authoring::dented_meshes(vehicle, lab.body(car)));
    files.push_back(
        {out / (car.name + ".intact.glb"), authoring::glb_bytes(vehicle, vehicle.model.meshes)});
    files.push_back(
        {out / (car.name + ".wreck.glb"),
         authoring::glb_bytes(vehicle, dented, lab.wheel_poses(car), lab.part_poses(car))});
  }
}

std::string summary_of(const Json& body) {
  std::vector<std::string> notes;
  for (const auto& side : body["crush"].items()) {
    const double deepest = side.value()["max"];
    if (deepest == 0.0) continue;
    notes.push_back(fmt::format("{} crushed {:.0f} cm ({:.0f} on average)", side.key(),
                                100 * deepest, 100 * side.value()["mean"].get<double>()));
  }
  if (notes.empty() && body["max_displacement"] != 0.0)
    notes.emplace_back("dented away from its outline");
  if (const double peak = body["pulse"]["peak_g"]; peak >= 1.0 && !notes.empty())
    notes.push_back(fmt::format("{:.0f} g", peak));
  if (body["paint"]["scratch"] != 0.0) notes.emplace_back("scratched");
  for (const char* list : {"parts", "glass"}) {
    for (const auto& each : body[list].items()) {
      if (each.value() != "latched" && each.value() != "intact")
        notes.push_back(fmt::format("{} {}", each.key(), each.value().get<std::string>()));
    }
  }
  if (notes.empty()) notes.emplace_back("undamaged");
  for (const auto& channel : body["dirt"].items()) {
    const double mean = channel.value();
    if (mean >= 0.005) notes.push_back(fmt::format("{} {:.0f}%", channel.key(), 100 * mean));
  }
  return fmt::format("{}", fmt::join(notes, ", "));
}

std::string network_summary(const Json& report) {
  std::vector<std::string> differing;
  for (const auto& peer : report["peers"].items()) {
    if (peer.value()["connected"] == true && peer.value()["state_hash"] != report["state_hash"])
      differing.push_back(peer.key());
  }
  return fmt::format("{} bytes, {} refusals, {}", report["network"]["bytes"].dump(),
                     report["network"]["refusals"].dump(),
                     differing.empty() ? "all peers agree"
                                       : fmt::format("{} DISAGREE", fmt::join(differing, ", ")));
}

}  // namespace

std::string engine_of(const OptionalArgument& physics) {
  constexpr std::array<std::string_view, 2> names{"jolt", "bullet"};
  return physics ? std::string(names[choice("--physics", *physics, names)])
                 : engine_names().front();
}

void check_folder(const fs::path& out) {
  if (out.empty()) throw BadInput("--out: it is empty; allowed: the path of a folder");
  std::error_code ignored;
  fs::path place = out;
  while (place.has_relative_path() && !fs::exists(place, ignored)) place = place.parent_path();
  if (place.empty()) place = ".";
  if (!fs::is_directory(place, ignored)) {
    throw BadInput(
        fmt::format("--out: {} is a file; allowed: the path of a folder", place.string()));
  }
  // An unwritable folder should fail before a long run, and not after it.
  if (access(place.c_str(), W_OK | X_OK) != 0) {
    const std::string cause = std::generic_category().message(errno);
    throw RunFailed(fmt::format("--out: cannot write in {}: {}", place.string(), cause));
  }
}

void run_and_write(Scenario scenario, const OutputArguments& arguments, std::string_view title) {
  std::unique_ptr<Match> match;
  std::unique_ptr<Stage> alone;
  if (scenario.peers.empty()) {
    alone = std::make_unique<Stage>(std::move(scenario), engine_of(arguments.physics));
  } else {
    match = std::make_unique<Match>(scenario, engine_of(arguments.physics));
  }
  Stage& stage = match ? match->server() : *alone;
  Stage& seen = match ? match->reported_stage() : stage;
  const Lab& lab = stage.lab();
  std::optional<Studio> studio;
  std::optional<Video> video;
  std::optional<Soundtrack> soundtrack;
  if (!arguments.no_media) {
    studio.emplace(seen);
    soundtrack.emplace();
  }
  if (arguments.video) video.emplace();
  for (double shown = -1.0; !stage.is_over();) {
    if (video || lab.time() >= shown + 1.0)
      show_progress(fmt::format("Running: {:.1f} s", shown = lab.time()));
    if (match) {
      match->step();
    } else {
      stage.step();
    }
    if (studio) studio->add_step();
    if (soundtrack) soundtrack->add_step(seen);
    while (studio && video && video->duration() < lab.time())
      video->add(studio->film_frame(Video::width, Video::height));
  }

  const fs::path out = arguments.out;
  if (match) match->drain();
  const Json report = match ? match->report() : lab_report(lab);
  std::vector<OutputFile> files{{out / "report.json", json_text(report)}};
  add_models(lab, out, files);
  if (studio) {
    show_progress("Drawing the picture");
    files.push_back({out / "picture.png", authoring::encode_png(studio->picture()).bytes});
  }
  if (const auto plot = studio ? pulse_plot(lab, title) : std::nullopt)
    files.push_back({out / "pulse.svg", *plot});
  if (soundtrack) files.push_back({out / "sound.wav", soundtrack->wav()});
  if (soundtrack && video) files.push_back({out / "video.mp4", video->finish(files.back().bytes)});
  or_throw<RunFailed>(authoring::write_files(files));
  show_progress("");
  if (arguments.json) {
    fmt::print("{}", files.front().bytes);
    return;
  }
  fmt::print("{}, on {}\n", title, lab.engine());
  for (const auto& body : report["bodies"].items())
    fmt::print("  {}: {}\n", body.key(), summary_of(body.value()));
  for (const auto& run : report["props"].items())
    fmt::print("  {}: {} of {} broken\n", run.key(), run.value()["broken"].dump(),
               run.value()["count"].dump());
  for (const auto& stand : report["trees"].items()) {
    const Json& trees = stand.value();
    fmt::print("  {}: {}\n", stand.key(),
               trees["count"] == 1
                   ? trees["state"].get<std::string>()
                   : fmt::format("{} of {} down", trees["down"].dump(), trees["count"].dump()));
  }
  if (match) fmt::print("  network: {}\n", network_summary(report));
  for (const OutputFile& file : files) fmt::print("wrote {}\n", file.path.string());
}

}  // namespace crumple::app
