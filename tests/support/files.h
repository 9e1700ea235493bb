#pragma once
/// Scratch folders, other people's models, and the program itself.

#include <filesystem>

#include "support/bodies.h"

namespace crumple::testing {

namespace fs = std::filesystem;

/// A new folder that goes when the test ends.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string operator/(const std::string& name) const { return (path_ / name).string(); }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string bytes) const;

 private:
  fs::path path_;
};

std::string contents_of(const fs::path& path);

struct Outcome {
  int status;
  std::string out;
  std::string errors;
};

/// Runs a program, with no shell's reading of its arguments.
Outcome run(const std::vector<std::string>& words);
Outcome run_crumple(std::vector<std::string> arguments);

/// In the folder `shared/models` beside the project, which a clone does not have.
std::string shared_model(const std::string& name);

}  // namespace crumple::testing

#define SKIP_WITHOUT_SHARED_MODELS() \
  if (!std::filesystem::exists(shared_model(""))) GTEST_SKIP() << "there is no ../shared/models"
