// The same commands give the same bits with every compiler, processor and SIMD width. It uses whole
// numbers only, so that nothing depends on how this file is compiled, and no test framework, so
// that it builds wherever the core does.

#include <hwy/targets.h>

#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include "base/checksum.h"
#include "crumple/saves.h"
#include "net/fingerprint.h"
#include "support/dice.h"

namespace crumple::testing {
namespace {

template <typename T>
T must(Result<T> result) {
  if (!result) {
    std::puts(result.error().message.c_str());
    std::exit(1);
  }
  if constexpr (!std::is_void_v<T>) return std::move(result).value();
}

BodyDefinition box_car(const Profile& profile = {}) {
  const Box box{{-0.9F, 0.2F, -2.25F}, {0.9F, 1.4F, 2.25F}};
  return must(
      BodyDefinition::create({profile, {CollisionShape::box(box)}, {{{0.8F, 0.35F, 1.6F}}}}));
}

void dent(Body& body) {
  Dice dice(7);
  const auto triple = [&](int x, int y, int z) {
    const auto within = [&](int most) {
      return static_cast<std::int16_t>(dice.below(2 * most + 1) - most);
    };
    return PackedVec3{within(x), within(y), within(z)};
  };
  for (std::uint32_t i = 0; i < 60; ++i) {
    DentAction action{triple(900, 500, 2200),
                      triple(999, 999, 999),
                      2000,
                      static_cast<std::uint16_t>(dice.below(300)),
                      i % 3 != 0,
                      {triple(99, 99, 99), {60000, 60000, 64, 200}, {32768, 32768, 4096, 32768}},
                      triple(2000, 2000, 2000),
                      i};
    action.anchor[1] += 800;
    must(body.apply(body.stamp(action)));
  }
  must(body.apply(body.stamp(CrushAction{{0, 1100, 0}, {100, -900, 50}})));
  must(body.apply(body.stamp(RepairAction{2048, {0, 600, 1500}, 500})));
}

void scrape(Body& body) {
  for (std::int16_t index = 0; index < 20; ++index) {
    const auto along = static_cast<std::int16_t>(150 * index - 1500);
    must(body.apply(body.stamp(
        ScrapeAction{{920, 700, along}, {0, 40, 200}, {0, 90, 700}, {0, index, 30}, 1280, 150})));
  }
}

int count_misses() {
  int misses = 0;
  const auto expect = [&](const char* what, std::uint64_t found, std::uint64_t pinned) {
    if (found == pinned) return;
    std::printf("  %s: found 0x%" PRIx64 ", pinned 0x%" PRIx64 "\n", what, found, pinned);
    ++misses;
  };
  Body wreck(box_car({.stiffness_zones = {{{{-0.5F, 0, -1}, {0.5F, 1, 1}}, 3.0F}}}));
  dent(wreck);
  expect("dents", wreck.hash(), 0x230f4f525b5cc5eU);
  expect("the nose's rise, in mm", std::lround(1000 * wreck.displacement_at({0, 0.6F, 2.25F}).y),
         165);
  Body scraped(box_car());
  scrape(scraped);
  expect("scrapes", scraped.hash(), 11859311066879682504U);
  expect("wear, in thousandths", std::lround(1000 * scraped.max_paint().wear), 53);

  // Peers on different platforms must accept each other's definitions and snapshots.
  expect("the definition", digest_of(fingerprint_of(wreck.definition())), 0x60c5b94bU);
  scrape(wreck);
  must(wreck.fill(DirtChannel::mud, 0.375F));
  const Bytes saved = save(wreck);
  expect("the save", checksum_of(ByteSpan(saved).first(saved.size() - 4)), 0xade949c5U);
  Body loaded(wreck.definition());
  must(load(loaded, saved));
  expect("the loaded save", loaded.hash(), wreck.hash());
  Body resampled(box_car({.resolution = {12, 8, 4}}));
  must(load(resampled, saved));
  expect("the resampled save", resampled.hash(), 0xec20121da2f4f1d1U);
  return misses;
}

}  // namespace
}  // namespace crumple::testing

int main() {
  const std::int64_t unbuilt = HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV;
  const std::int64_t supported = hwy::SupportedTargets() & ~unbuilt;
  int misses = (supported & (HWY_SCALAR | HWY_EMU128)) != 0 ? 0 : 1;
  for (std::int64_t left = supported; left != 0; left &= left - 1) {
    const std::int64_t target = left & -left;
    hwy::SetSupportedTargetsForTest(target);
    std::puts(hwy::TargetName(target));
    misses += crumple::testing::count_misses();
  }
  return misses == 0 ? 0 : 1;
}
