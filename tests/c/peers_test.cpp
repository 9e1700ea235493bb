// A wreck goes from one world to another: by replication, by commands and in a save.

#include <cstring>

#include "bullet_table.h"

namespace crumple::testing {
namespace {

constexpr std::uint64_t guest_id = 7;

/// Stand-ins, which are no secret to anyone.
crumple_bool toy_hash(void* /*user*/, const std::uint8_t* key, std::uint64_t key_size,
                      const std::uint8_t* message, std::uint64_t message_size, std::uint8_t* hash) {
  for (std::uint64_t index = 0; index < 32; ++index)
    hash[index] = key[index % key_size] ^ message[message_size - 1 - index];
  return 1;
}

crumple_bool toy_random(void* draws, std::uint8_t* bytes, std::uint64_t count) {
  std::memset(bytes, ++*static_cast<int*>(draws), count);
  return 1;
}

class CPeers : public ::testing::Test {
 protected:
  CPeers() {
    for (TableWorld* each : {&host, &guest}) {
      each->add_car();
      each->add_scenery();
    }
  }

  void connect(const char* password) {
    EXPECT_DONE(crumple_network_set_credentials(host.world, "open", "game 1"));
    EXPECT_DONE(crumple_network_set_credentials(guest.world, password, "game 1"));
    EXPECT_FAILS(crumple_network_add_peer(host.world, guest_id), CRUMPLE_ERROR_REFUSED,
                 "set_cryptography");
    const crumple_cryptography functions{sizeof functions, 0, &draws, toy_hash, toy_random};
    for (const TableWorld* each : {&host, &guest})
      EXPECT_DONE(crumple_network_set_cryptography(each->world, &functions));
    EXPECT_DONE(crumple_network_add_peer(host.world, guest_id));
    EXPECT_DONE(crumple_network_set_limits(host.world, guest_id, 300, 100000));
    EXPECT_DONE(crumple_network_join(guest.world));
  }

  void play(int steps, bool is_paused = false) {
    for (int step = 0; step < steps; ++step) {
      for (const auto& [from, to] : {std::pair(&host, &guest), std::pair(&guest, &host)}) {
        if (!is_paused) from->step();
        EXPECT_DONE(crumple_network_send(from->world, Strip::step));
        for (const auto& message :
             all<crumple_message>(crumple_network_get_messages, from->world)) {
          EXPECT_EQ(message.peer, from == &host ? guest_id : 0);
          if (from == &host) EXPECT_LE(message.byte_count, 300U);
          EXPECT_DONE(
              crumple_network_receive(to->world, guest_id, message.bytes, message.byte_count));
        }
        for (const auto& event :
             all<crumple_network_event>(crumple_network_get_events, from->world))
          heard.emplace_back(event.kind, event.body, event.reason);
      }
    }
  }

  crumple_network_status guest_status() const {
    return get<crumple_network_status>(crumple_network_get_status, guest.world);
  }

  int draws = 0;
  TableWorld host{22};
  TableWorld guest{0, {.role = CRUMPLE_ROLE_CLIENT}};
  std::vector<std::tuple<std::uint32_t, crumple_body, std::string>> heard;
};

TEST_F(CPeers, AClientGetsTheAuthoritysWreckAndReportsItsOwnDamage) {
  connect("open");
  const auto cells = all<crumple_cell>(crumple_network_get_cells_around, host.world,
                                       given(crumple_point{}), 30.0F);
  EXPECT_EQ(cells.size(), 4U);
  EXPECT_DONE(crumple_network_set_cells(host.world, guest_id, cells.data(), count_of(cells)));
  play(400);
  // The mud would go on drying.
  EXPECT_DONE(crumple_network_flush(host.world));
  play(30, true);
  const crumple_network_status status = guest_status();
  EXPECT_EQ(flat(status.state, status.self, status.is_idle, status.refusals),
            flat(CRUMPLE_JOIN_JOINED, guest_id, true, 0));
  EXPECT_TRUE(get<crumple_body_info>(crumple_body_get_info, guest.car).is_dented);
  EXPECT_EQ(guest.hash(), host.hash());

  const crumple_hit tail = sized(crumple_hit{0, {0, 0.5F, -2}, {0, 0, 1}, 6});
  EXPECT_FAILS(crumple_body_hit(guest.car, &tail), CRUMPLE_ERROR_REFUSED, "another peer");
  EXPECT_DONE(crumple_network_set_owner(host.car, guest_id));
  play(10);
  EXPECT_THAT(heard,
              ::testing::Contains(std::tuple(CRUMPLE_NETWORK_EVENT_OWNER_CHANGED, guest.car, "")));
  std::uint64_t owner = 0;
  EXPECT_TRUE(get<crumple_bool>(crumple_network_get_owner, guest.car, &owner));
  EXPECT_EQ(owner, guest_id);
  const std::uint64_t before = hash_of(host.car);
  EXPECT_DONE(crumple_body_hit(guest.car, &tail));
  play(30);
  EXPECT_NE(hash_of(host.car), before);
  EXPECT_EQ(hash_of(guest.car), hash_of(host.car));

  EXPECT_DONE(crumple_network_leave(guest.world));
  EXPECT_EQ(guest_status().state, CRUMPLE_JOIN_ALONE);
  EXPECT_DONE(crumple_network_remove_peer(host.world, guest_id));
  EXPECT_TRUE(get<crumple_bool>(crumple_network_get_owner, host.car, &owner));
}

TEST_F(CPeers, ATeleportReachesTheOtherPeer) {
  connect("open");
  play(5);
  EXPECT_DONE(crumple_body_mark_teleport(host.car));
  play(1, true);
  const auto events = all<crumple_network_event>(crumple_network_get_events, guest.world);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(flat(events[0].kind, events[0].body),
            flat(CRUMPLE_NETWORK_EVENT_TELEPORTED, guest.car));
  EXPECT_NEAR(events[0].linear_velocity.z, 22, 1);
  EXPECT_NEAR(events[0].pose.position.z, 22 * 5 * Strip::step, 0.2);
}

TEST_F(CPeers, AWrongPasswordIsNamed) {
  connect("shut");
  play(5);
  EXPECT_EQ(guest_status().state, CRUMPLE_JOIN_TURNED_AWAY);
  EXPECT_THAT(heard,
              ::testing::Contains(std::tuple(CRUMPLE_NETWORK_EVENT_TURNED_AWAY, 0U, "password")));
}

TEST_F(CPeers, CommandsAloneCarryTheWreck) {
  for (int step = 0; step < 100; ++step) {
    host.step();
    for (const auto& command : all<crumple_command>(crumple_events_get_commands, host.world))
      EXPECT_TRUE(get<crumple_bool>(crumple_world_apply, guest.world, &command));
    for (const auto& command :
         all<crumple_scenery_command>(crumple_events_get_scenery_commands, host.world))
      EXPECT_TRUE(get<crumple_bool>(crumple_scenery_apply, guest.world, &command, 0.0F));
  }
  EXPECT_EQ(hash_of(guest.car), hash_of(host.car));
  const auto changes = all<crumple_scenery_command>(crumple_scenery_get_changes, host.world);
  const auto copied = all<crumple_scenery_command>(crumple_scenery_get_changes, guest.world);
  ASSERT_GE(changes.size(), 2U);
  ASSERT_EQ(copied.size(), changes.size());
  EXPECT_EQ(std::memcmp(copied.data(), changes.data(), changes.size() * sizeof changes[0]), 0);
}

TEST_F(CPeers, ASaveCarriesTheWreckAndTheGamesBytes) {
  host.step(100);
  const Bytes own{1, 2, 3};
  const std::uint8_t* bytes = nullptr;
  const std::uint64_t length = make(crumple_world_save, host.world, own.data(), own.size(), &bytes);
  const auto summary = get<crumple_save_summary>(crumple_inspect_save, bytes, length);
  EXPECT_EQ(flat(summary.is_world, summary.bodies, summary.scenery_changes > 0),
            flat(true, 1, true));

  const std::uint64_t untouched = guest.hash();
  EXPECT_EQ(crumple_world_load(guest.world, bytes, length - 1, nullptr, nullptr),
            CRUMPLE_ERROR_REFUSED);
  EXPECT_EQ(guest.hash(), untouched);
  const std::uint8_t* back = nullptr;
  const std::uint64_t back_length = make(crumple_world_load, guest.world, bytes, length, &back);
  EXPECT_EQ(Bytes(back, back + back_length), own);
  EXPECT_NE(guest.hash(), untouched);
  EXPECT_EQ(guest.hash(), host.hash());
}

}  // namespace
}  // namespace crumple::testing
