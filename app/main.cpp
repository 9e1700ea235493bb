#include <CLI/CLI.hpp>
#include <csignal>

#include "commands/commands.h"
#include "commands/cook.h"
#include "console.h"
#include "crumple/content.h"
#include "failure.h"

namespace crumple::app {
namespace {

void add_set_option(CLI::App& command, std::vector<std::string>& to) {
  command.add_option("--set", to, "Changes a setting; repeatable. See crumple defaults")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_text(CLI::App& command, const char* flag, std::string& to, const char* kind,
              const char* help) {
  command.add_option(flag, to, help)->type_name(kind)->capture_default_str();
}

void add_folders_option(CLI::App& command, Folders& to) {
  const auto add = [&to](const std::vector<std::string>& typed) {
    for (const std::string& folder : typed) {
      std::error_code ignored;
      if (!std::filesystem::is_directory(to.emplace_back(folder), ignored))
        throw BadInput("--allow-folder: " + folder + ": there is no such folder");
    }
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--allow-folder", add, "Lets models read buffers and textures from there too; repeatable")
      ->type_name("DIR")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_physics_option(CLI::App& command, OptionalArgument& to) {
  command.add_option("--physics", to, "jolt or bullet. Default: jolt, if this build has it")
      ->type_name("ENGINE");
}

void add_output_options(CLI::App& command, OutputArguments& to) {
  add_physics_option(command, to.physics);
  add_text(command, "--out", to.out, "DIR", "Where the results go");
  command.add_flag("--json", to.json, "Print the report alone");
  CLI::Option* no_media = command.add_flag(
      "--no-media", to.no_media, "Make no picture or sound, and start no OpenGL or audio");
  command.add_flag("--video", to.video, "Also write video.mp4, with sound, through ffmpeg")
      ->excludes(no_media);
}

std::string file_or_one_of(std::span<const content::ShippedFile> files) {
  std::string help = "A .toml file, or one of:";
  for (const content::ShippedFile& file : files) (help += ' ') += file.name;
  return help;
}

void add_vehicle_options(CLI::App& command, VehicleArguments& to) {
  command.add_option("--mass", to.mass, "Such as \"1.5 t\". Default: from the size")
      ->type_name("MASS");
  command.add_option("--length", to.length, "Scales the car to this length")->type_name("LENGTH");
  command.add_option("--forward", to.forward, "The model's forward axis, such as -z")
      ->type_name("AXIS");
  command.add_option("--up", to.up, "The model's up axis, such as +z")->type_name("AXIS");
  add_set_option(command, to.assignments);
  add_folders_option(command, to.folders);
}

void add_crash(CLI::App& program, CrashArguments& to) {
  CLI::App& command = *program.add_subcommand("crash", "Run one crash test");
  add_text(command, "MODEL", to.vehicle.model, "",
           "A .glb, .gltf, .fbx or .obj model, a .toml vehicle file, or sedan");
  add_text(command, "--speed", to.speed, "SPEED", "At contact. A bare number is m/s");
  add_text(command, "--into", to.into, "WHAT", "wall, pole or car");
  add_text(command, "--side", to.side, "SIDE",
           "Which face leads: front, rear, left, right or roof");
  add_text(command, "--angle", to.angle, "DEGREES",
           "Yaw. On a side, positive turns the nose towards the obstacle");
  command
      .add_option("--offset", to.offset,
                  "Moves the obstacle along the car's +X, or +Z on a side. A wall ends there")
      ->type_name("LENGTH");
  add_vehicle_options(command, to.vehicle);
  add_text(command, "--step-rate", to.step_rate, "HZ", "Physics steps a second");
  add_output_options(command, to.output);
  command.callback([&to] { crash_command(to); });
}

void add_run(CLI::App& program, RunArguments& to) {
  CLI::App& command = *program.add_subcommand("run", "Run a scenario without a window");
  command.add_option("SCENARIO", to.scenario, file_or_one_of(content::scenarios()))
      ->type_name("")
      ->required();
  add_set_option(command, to.assignments);
  add_output_options(command, to.output);
  add_folders_option(command, to.folders);
  command.callback([&to] { run_command(to); });
}

void add_level_options(CLI::App& command, LevelArguments& to) {
  command
      .add_option("MODEL", to.model,
                  "A model or a vehicle file. Default: the level's first vehicle")
      ->type_name("");
  add_text(command, "--level", to.level, "SCENARIO", "A scenario to drive in");
  add_set_option(command, to.assignments);
  add_physics_option(command, to.physics);
  add_folders_option(command, to.folders);
  command.add_option("--password", to.password, "That players must give. It is never sent")
      ->type_name("TEXT")
      ->envname("CRUMPLE_PASSWORD");
  add_text(command, "--bind", to.bind, "ADDRESS",
           "Where to listen. 0.0.0.0 lets other machines in");
  add_text(command, "--timeout", to.timeout, "TIME", "After which a silent peer is dropped");
  add_text(command, "--status", to.status, "TIME", "Between a server's or a bot's status lines");
}

void add_serve(CLI::App& program, ServeArguments& to) {
  CLI::App& command = *program.add_subcommand("serve", "Run the Proving Ground's dedicated server");
  add_level_options(command, to);
  add_text(command, "--port", to.port, "PORT", "UDP. 0 takes any that is free");
  command.add_option("--state", to.state, "Keeps the world over restarts")->type_name("FILE");
  add_text(command, "--save-interval", to.save_interval, "TIME", "Between writings of that file");
  command.callback([&to] { serve_command(to); });
}

void add_play(CLI::App& program, PlayArguments& to) {
  CLI::App& command = *program.add_subcommand("play", "Drive in the Proving Ground");
  add_level_options(command, to);
  CLI::Option* host =
      command.add_option("--host", to.host, "Lets others join on this UDP port")->type_name("PORT");
  CLI::Option* join = command.add_option("--join", to.join, "A server or a host, as HOST[:PORT]")
                          ->type_name("ADDRESS")
                          ->excludes(host);
  CLI::Option* bot =
      command.add_flag("--bot", to.bot, "Ram the other cars, with no window")->needs(join);
  command.add_option("--park-after", to.park_after, "How long the bot drives")
      ->type_name("TIME")
      ->needs(bot);
  add_text(command, "--quality", to.quality, "LEVEL",
           "low, high, or auto: low on a software renderer");
  add_text(command, "--size", to.size, "WxH", "Of the window");
  add_text(command, "--out", to.out, "DIR", "Where F12 writes a picture and the report");
  command.callback([&to] { play_command(to); });
}

void add_fit(CLI::App& program, FitArguments& to) {
  CLI::App& command = *program.add_subcommand(
      "fit", "Report what fitting finds in a model, and write its vehicle file");
  command.add_option("MODEL", to.vehicle.model, "A model, a vehicle file, or sedan")
      ->type_name("")
      ->required();
  command.add_option("--out", to.out, "The vehicle file to write")->type_name("FILE");
  add_vehicle_options(command, to.vehicle);
  command.add_flag("--json", to.json, "Print the findings as JSON");
  command.callback([&to] { fit_command(to); });
}

void add_bake(CLI::App& program, BakeArguments& to) {
  CLI::App& command =
      *program.add_subcommand("bake", "Cut a prop into its pieces, with a picture of them");
  command.add_option("DEFINITION", to.definition, file_or_one_of(content::props()))
      ->type_name("")
      ->required();
  add_text(command, "--out", to.out, "DIR", "Where the results go");
  command.add_flag("--json", to.json, "Print the pieces as JSON");
  command.add_flag("--no-media", to.no_media, "Draw nothing, and start no OpenGL");
  add_folders_option(command, to.folders);
  command.callback([&to] { bake_command(to); });
}

void add_cook(CLI::App& program, CookArguments& to) {
  CLI::App& command = *program.add_subcommand(
      "cook", "Turn vehicles, props, species and tables into the one file that a game loads");
  command
      .add_option("FILE", to.inputs,
                  "A model, a .toml file, or a shipped name such as sedan. NAME=FILE renames it")
      ->type_name("")
      ->required()
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  command.add_option("--out", to.out, "The cooked file to write")->type_name("FILE")->required();
  add_set_option(command, to.assignments);
  command.add_flag("--no-models", to.no_models, "Leave out meshes and images, as for a server");
  command.add_flag("--json", to.json, "Print what was cooked as JSON");
  add_folders_option(command, to.folders);
  command.callback([&to] { cook_command(to); });
}

void add_validate(CLI::App& program, ValidateArguments& to) {
  CLI::App& command = *program.add_subcommand(
      "validate", "Run a table of measured crash tests, and compare the crush with theirs");
  command.add_option("TABLE", to.table, "A .csv file; see docs/crumple-zones.md")
      ->type_name("")
      ->required();
  add_text(command, "--model", to.model, "MODEL", "It is given each row's mass and length");
  add_set_option(command, to.assignments);
  add_physics_option(command, to.physics);
  add_text(command, "--out", to.out, "DIR", "Where the results go");
  command.add_flag("--json", to.json, "Print the results as JSON");
  add_folders_option(command, to.folders);
  command.callback([&to] { validate_command(to); });
}

int run(int count, char** arguments) {
  CLI::App program("Crash lab and Proving Ground for Crumple, the vehicle damage library.",
                   "crumple");
  program.set_version_flag("--version", "crumple " CRUMPLE_VERSION);
  program.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)->ignore_case();
  program.ignore_case();
  program.require_subcommand(0, 1);

  CrashArguments crash;
  add_crash(program, crash);
  RunArguments scenario;
  add_run(program, scenario);
  PlayArguments play;
  add_play(program, play);
  ServeArguments serve;
  add_serve(program, serve);
  FitArguments fit;
  add_fit(program, fit);
  BakeArguments bake;
  add_bake(program, bake);
  CookArguments cook;
  add_cook(program, cook);
  ValidateArguments validate;
  add_validate(program, validate);

  std::vector<std::string> files;
  CLI::App& check = *program.add_subcommand(
      "check",
      "Validate models, vehicle files, props, scenarios, tables, sounds, saves and cooked files");
  check.add_option("FILE", files)
      ->type_name("")
      ->required()
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  Folders folders;
  add_folders_option(check, folders);
  check.callback([&] { check_command(files, folders); });

  bool json = false;
  CLI::App& defaults =
      *program.add_subcommand("defaults", "Print every setting, as commented TOML");
  defaults.add_flag("--json", json, "As a flat JSON object instead");
  defaults.callback([&] { defaults_command(json); });

  try {
    program.parse(count, arguments);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  } catch (const CLI::ParseError& problem) {
    const std::vector<CLI::App*> chosen = program.get_subcommands();
    throw BadInput(std::string(problem.what()) + "; see crumple " +
                   (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help");
  }
  if (program.get_subcommands().empty())
    throw BadInput(
        "a command is needed: play, serve, crash, run, fit, bake, cook, validate, check or "
        "defaults; "
        "see crumple --help");
  if (std::fflush(stdout) != 0) throw RunFailed("cannot write to standard output");
  return 0;
}

}  // namespace
}  // namespace crumple::app

int main(int count, char** arguments) {
  // A write past the limit on a file's size must fail as one on a full disk does.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  try {
    return crumple::app::run(count, arguments);
  } catch (const crumple::app::BadInput& problem) {
    crumple::app::report_error(problem.what());
    return 2;
  } catch (const std::exception& problem) {
    crumple::app::report_error(problem.what());
    return 1;
  }
}
