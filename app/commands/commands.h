#pragma once
/// The program's commands. Arguments arrive as they were typed; a bad one throws `BadInput`.

#include "loading/arguments.h"

namespace crumple::app {

struct OutputArguments {
  OptionalArgument physics;
  std::string out = "out";
  bool json = false;
  bool no_media = false;
  bool video = false;
};

struct CrashArguments {
  VehicleArguments vehicle;
  std::string speed = "56 km/h";
  std::string into = "wall";
  std::string side = "front";
  std::string angle = "0";
  OptionalArgument offset;
  std::string step_rate = "60";
  OutputArguments output;
};

struct RunArguments {
  std::string scenario;
  std::vector<std::string> assignments;
  OutputArguments output;
  Folders folders{};
};

/// What `play` and `serve` share.
struct LevelArguments {
  OptionalArgument model;
  std::string level = "proving_ground";
  std::vector<std::string> assignments;
  OptionalArgument physics;
  std::string password;
  std::string bind = "127.0.0.1";
  std::string timeout = "15 s";
  std::string status = "10 s";
  Folders folders{};
};

struct ServeArguments : LevelArguments {
  std::string port = "7447";
  OptionalArgument state;
  std::string save_interval = "10 s";
};

struct PlayArguments : LevelArguments {
  OptionalArgument host;
  OptionalArgument join;
  bool bot = false;
  OptionalArgument park_after;
  std::string quality = "auto";
  std::string size = "1280x720";
  std::string out = "out";
};

struct BakeArguments {
  std::string definition;
  std::string out = "out";
  bool json = false;
  bool no_media = false;
  Folders folders{};
};

struct FitArguments {
  VehicleArguments vehicle;
  OptionalArgument out;
  bool json = false;
};

struct ValidateArguments {
  std::string table;
  std::string model = "sedan";
  std::vector<std::string> assignments;
  OptionalArgument physics;
  std::string out = "out";
  bool json = false;
  Folders folders{};
};

void crash_command(const CrashArguments& arguments);
void run_command(const RunArguments& arguments);
void play_command(const PlayArguments& arguments);
void serve_command(const ServeArguments& arguments);
void fit_command(const FitArguments& arguments);
void bake_command(const BakeArguments& arguments);
void validate_command(const ValidateArguments& arguments);
void defaults_command(bool json);
void check_command(const std::vector<std::string>& files, const Folders& folders);

}  // namespace crumple::app
