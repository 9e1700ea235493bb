#include "lab/arena.h"

#include <fmt/ranges.h>

#include "failure.h"

namespace crumple::app {
namespace {

struct Engine {
  std::string_view name;
  std::unique_ptr<Arena> (*make)();
};

constexpr std::array engines{
#ifdef CRUMPLE_HAS_JOLT
    Engine{"jolt", make_jolt_arena},
#endif
#ifdef CRUMPLE_HAS_BULLET
    Engine{"bullet", make_bullet_arena},
#endif
};

}  // namespace

std::vector<std::string> engine_names() {
  std::vector<std::string> names;
  names.reserve(engines.size());
  for (const Engine& engine : engines) names.emplace_back(engine.name);
  return names;
}

std::unique_ptr<Arena> make_arena(std::string_view engine) {
  for (const Engine& known : engines) {
    if (known.name == engine) return known.make();
  }
  throw BadInput(fmt::format("--physics: this build has no \"{}\"; allowed: {}", engine,
                             fmt::join(engine_names(), ", ")));
}

}  // namespace crumple::app
