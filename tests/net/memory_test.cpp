#include <malloc.h>

#include "net/table.h"

namespace crumple::testing {
namespace {

class NetworkMemory : public AtTable {};
INSTANTIATE_TEST_SUITE_P(Engines, NetworkMemory, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& info) { return info.param; });

TEST_P(NetworkMemory, WhatAPeerKeepsComesFromTheWorldsResource) {
  // A lab's world takes the default resource. This one never gives anything back to the heap.
  std::pmr::monotonic_buffer_resource worlds(std::pmr::new_delete_resource());
  cars = 48;
  Memory usual = std::pmr::set_default_resource(&worlds);
  begin(steady_link, 1);
  std::pmr::set_default_resource(usual);
  hand(0, client());
  must(client().world().hit(client().car(), front_hit(6)));
  drain();
  EXPECT_TRUE(agree());

  const auto heap_freed_by = [](const auto& action) {
    const std::size_t before = mallinfo2().uordblks;
    action();
    return static_cast<std::ptrdiff_t>(before - mallinfo2().uordblks);
  };
  EXPECT_LT(heap_freed_by([&] { client().network().leave(); }), 256);
  EXPECT_LT(heap_freed_by([&] { server().network().remove_peer(client().id); }), 256);
  seats.clear();
}

}  // namespace
}  // namespace crumple::testing
