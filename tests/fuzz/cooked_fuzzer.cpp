// An input is a cooked file without its checksum. That and its size are put right, so that the
// reader sees it.

#include "../cooked/sample.h"
#include "base/checksum.h"
#include "cooked/layout.h"
#include "small_world.h"

using namespace crumple;
using fuzzing::insist;

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  const auto [vehicles, props, species, tables, sets, version] = testing::sample_cooked();
  Cooked bare{vehicles};
  bare.vehicles[0].model = {};
  std::vector<Bytes> seeds;
  for (const Cooked& cooked :
       {bare, Cooked{vehicles}, {{}, props}, {{}, {}, species, tables, sets}}) {
    Bytes& seed = seeds.emplace_back(write_cooked(cooked).value());
    seed.resize(seed.size() - cooking::word_size);
  }
  fuzzing::write_seeds(*count, *arguments, seeds);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Bytes bytes(data, data + size);
  if (size >= cooking::header_size)
    cooking::set_word(bytes, cooking::size_offset, size + cooking::word_size);
  append_checksum(bytes);
  const Result<Cooked> read = read_cooked(bytes);
  if (!read) return 0;

  const Result<Bytes> written = write_cooked(read.value());
  insist(written.ok(), "what was read can be written");
  const Result<Cooked> again = read_cooked(written.value());
  insist(again && write_cooked(again.value()).value() == written.value(), "and comes back exactly");
  for (const CookedVehicle& vehicle : read->vehicles) {
    const Result<BodyDefinition> definition = BodyDefinition::create(vehicle.description);
    if (!definition) continue;
    Body body(definition.value());
    const auto hit = body.hit({definition->lattice_bounds().centre(), {0, 0, -1}, 9});
    if (!hit) insist(false, hit.error().message.c_str());
  }
  return 0;
}
