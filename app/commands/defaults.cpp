#include <fmt/core.h>

#include "commands/commands.h"
#include "crumple/authoring/settings_text.h"
#include "loading/loading.h"

namespace crumple::app {

void defaults_command(bool json) {
  Profile profile;
  WorldSettings world;
  Overrides others;
  const std::vector<Setting> rows = all_settings(profile, world, others);
  fmt::print("{}", json ? authoring::settings_json(rows) : authoring::settings_toml(rows));
}

}  // namespace crumple::app
