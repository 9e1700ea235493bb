// An input is a save without its checksum, which is added so that the decoder sees it.

#include "base/checksum.h"
#include "crumple/saves.h"
#include "small_world.h"

using namespace crumple;
using fuzzing::insist;

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  fuzzing::SmallWorld world(NetworkRole::authority);
  std::vector<Bytes> seeds{world->save().value()};
  world.wreck();
  seeds.push_back(world->save(Bytes{1, 2}).value());
  seeds.push_back(world->save(world.cars[0]).value());
  for (Bytes& seed : seeds) seed.resize(seed.size() - 4);
  fuzzing::write_seeds(*count, *arguments, seeds);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Bytes saved(data, data + size);
  append_checksum(saved);
  const Result<SaveSummary> summary = inspect_save(saved);
  if (!summary) return 0;

  fuzzing::SmallWorld world(NetworkRole::authority);
  insist(world->hit(world.cars[1], {{0, 0.5F, 2}, {0, 0, -1}, 5}).ok(), "a car can be hit");
  const std::uint64_t before = world->state_hash();
  const bool is_loaded =
      summary->is_world ? world->load(saved).ok() : world->load(world.cars[0], saved).ok();
  insist(is_loaded || world->state_hash() == before, "a refused load changes nothing");
  const std::uint64_t loaded = world->state_hash();
  insist(world->load(world->save().value()).ok() && world->state_hash() == loaded,
         "what was loaded saves and loads exactly");
  world.step_and_check();
  return 0;
}
