// Both ends are in this process, on loopback, and the tests set ENet's clock.

#include "crumple/enet.h"

#include <enet/enet.h>

#include "net/table.h"

namespace crumple::testing {
namespace {

class EnetPair : public ::testing::Test {
 protected:
  static constexpr enet_uint32 tick = 20;  ///< ms.

  void open(float timeout) {
    enet_time_set(now);
    server = std::make_unique<enet::Host>(must(enet::Host::listen(
        authority.go_online(), {.address = "127.0.0.1", .port = 0, .timeout = timeout})));
    client = std::make_unique<enet::Host>(must(enet::Host::connect(
        guest.go_online(), "127.0.0.1:" + std::to_string(server->port()), timeout)));
  }
  /// Whether a peer has gone.
  bool serve(enet::Host& host) {
    enet_time_set(now += tick / 2);
    const bool has_gone = std::ranges::count(host.receive(), enet::Arrival::Kind::disconnected,
                                             &enet::Arrival::kind) != 0;
    host.send(0.001F * tick);
    return has_gone;
  }
  void play(float seconds) {
    for (const float end = time() + seconds; time() < end;)
      ASSERT_FALSE(serve(*client) || serve(*server));
  }
  /// s until `host` drops the other end, which has stopped.
  float time_to_drop(enet::Host& host) {
    const float began = time();
    while (!serve(host) && time() < began + 100) {
    }
    return time() - began;
  }
  float time() const { return 0.001F * static_cast<float>(now); }

  app::Lab authority{app::engine_names().front()};
  app::Lab guest{app::engine_names().front(), {}, 2, NetworkRole::client};
  std::unique_ptr<enet::Host> server;
  std::unique_ptr<enet::Host> client;
  enet_uint32 now = 1000;
};

TEST_F(EnetPair, APasswordNeedsNothingButTheCredentials) {
  authority.go_online().set_credentials({"sesame"});
  guest.go_online().set_credentials({"sesame"});
  open(15);
  play(1);
  EXPECT_EQ(guest.go_online().state(), JoinState::joined);
}

TEST_F(EnetPair, ASilentPeerIsDroppedAfterItsTimeoutAndAQuietOneIsNot) {
  for (const float timeout : {1.0F, 5.0F, 16.0F}) {
    for (const bool is_client_silent : {true, false}) {
      open(timeout);
      play(2 * timeout);
      EXPECT_NEAR(time_to_drop(is_client_silent ? *server : *client), timeout, 0.07F * timeout);
    }
  }
}

TEST_F(EnetPair, AServerThatNeverAnswersIsGivenUpAfterTheTimeout) {
  for (const float timeout : {0.2F, 16.0F}) {
    open(timeout);
    EXPECT_NEAR(time_to_drop(*client), timeout, 0.03F);
  }
}

TEST(EnetCryptography, ItsHashIsHmacSha256) {
  // Test case 2 of RFC 4231.
  const std::string key = "Jefe";
  const std::string message = "what do ya want for nothing?";
  Bytes hash(Cryptography::size);
  ASSERT_TRUE(enet::cryptography().keyed_hash(nullptr, Bytes(key.begin(), key.end()),
                                              Bytes(message.begin(), message.end()), hash.data()));
  hash.resize(8);
  EXPECT_EQ(hash, (Bytes{0x5b, 0xdc, 0xc1, 0x46, 0xbf, 0x60, 0x75, 0x4e}));
}

}  // namespace
}  // namespace crumple::testing
