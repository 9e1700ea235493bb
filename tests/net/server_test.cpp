// Real processes, over UDP on the loopback. Each test talks only to the server that it has started.

#include <deque>

#include "crumple/enet.h"
#include "lab/lab.h"
#include "support/processes.h"

namespace crumple::testing {
namespace {

class RealServer : public ::testing::Test {
 protected:
  void serve(const std::vector<std::string>& more = {}) {
    fs::remove(log("server"));
    std::vector<std::string> words{CRUMPLE_PROGRAM, "serve", "--level",  "derby",
                                   "--port",        "0",     "--status", "0.1"};
    words.insert(words.end(), more.begin(), more.end());
    server = std::make_unique<Child>(words, log("server"));
    address = address_in(log("server"));
  }
  std::vector<std::string> bot_words(const std::vector<std::string>& more) const {
    std::vector<std::string> words{CRUMPLE_PROGRAM, "play",      "--level", "derby",
                                   "--join",        address,     "--bot",   "--status",
                                   "0.1",           "--timeout", "120"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }
  void add_bot(const std::vector<std::string>& more) {
    bots.emplace_back(bot_words(more), log(std::to_string(bots.size())));
  }

  std::string log(const std::string& name) const { return scratch / (name + ".log"); }
  /// The last whole line that has this in it.
  std::string last_line(const std::string& name, const std::string& part = "hash ") const {
    std::string text = contents_of(log(name));
    text.resize(text.rfind('\n') + 1);
    const std::size_t at = text.rfind(part);
    if (at == std::string::npos) return "";
    const std::size_t start = text.rfind('\n', at) + 1;
    return text.substr(start, text.find('\n', at) - start);
  }
  std::string hash_of(const std::string& name, const std::string& part = "hash ") const {
    const std::string line = last_line(name, part);
    return line.empty() ? name : line.substr(line.size() - 16);
  }
  /// That which comes before a word in the last status line.
  int number_before(const std::string& name, const std::string& word) const {
    const std::string line = " " + last_line(name, "cars dented");
    const std::size_t end = line.find(" " + word);
    return end == std::string::npos ? 0 : std::stoi(line.substr(line.rfind(' ', end - 1)));
  }

  Scratch scratch;
  std::unique_ptr<Child> server;
  std::string address;
  std::deque<Child> bots;
};

TEST_F(RealServer, ADerbyOfEightBotsWithOneKilledAndOneLateEndsWithEqualHashes) {
  serve({"--password", "sesame", "--timeout", "8"});
  const std::vector<std::string> ramming{"--password", "sesame", "--park-after", "10"};
  for (int bot = 0; bot < 7; ++bot) add_bot(ramming);
  wait_until("all have joined", [&] { return number_before("server", "players") == 7; });
  wait_until("the first bot reports a crash",
             [&] { return number_before("0", "cars") >= 3 && number_before("0", "B/s") > 300; });
  EXPECT_EQ(bots[0].stop(SIGKILL), -1);
  add_bot({"--password", "sesame", "--park-after", "5"});

  std::vector<std::string> names{"server"};
  for (int bot = 1; bot < 8; ++bot) names.push_back(std::to_string(bot));
  wait_until("all agree", [&] {
    return has_line(log("server"), "has left") && number_before("server", "players") == 7 &&
           number_before("7", "s:") >= 8 &&
           std::ranges::all_of(names, [&](const std::string& name) {
             return hash_of(name) == hash_of("server") &&
                    (name == "7" || number_before(name, "s:") >= 13);
           });
  });
  EXPECT_GE(number_before("server", "cars"), 6);
  for (const std::string& name : names) EXPECT_EQ(number_before(name, "healed"), 0) << name;
  EXPECT_EQ(bots[1].stop(SIGINT), 0);
  wait_until("the server has seen it go", [&] { return number_before("server", "players") == 6; });
  EXPECT_EQ(server->stop(SIGTERM), 0);
  EXPECT_THAT(last_line("server"), HasSubstr("stopped"));
}

TEST_F(RealServer, KilledWhileSavingItRestartsFromItsLastWholeSave) {
  const std::string state = scratch.write("world.save", "");
  serve({"--state", state, "--save-interval", "0"});
  add_bot({});
  wait_until("cars are dented", [&] { return number_before("server", "cars") > 1; });
  // A step's status line comes before its save.
  const std::string dented = last_line("server", "cars dented");
  wait_until("that is saved", [&] { return last_line("server", "cars dented") != dented; });
  for (int kills = 0; kills < 3; ++kills) {
    // It is killed as soon as its next save is seen begun. In case that was too late, a torn draft
    // is then put in its place.
    const std::string draft = state + ".partial";
    const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!fs::exists(draft)) ASSERT_LT(std::chrono::steady_clock::now(), end);
    EXPECT_EQ(server->stop(SIGKILL), -1);
    scratch.write("world.save.partial", contents_of(state).substr(0, 40));
    serve({"--state", state, "--save-interval", "0"});
    wait_until("it has run", [&] { return !last_line("server", "cars dented").empty(); });
    EXPECT_GT(number_before("server", "cars"), 0);
  }
  EXPECT_EQ(server->stop(SIGINT), 0);
  const std::string saved = hash_of("server", "stopped and saved");
  serve({"--state", state});
  EXPECT_EQ(hash_of("server", "loaded"), saved);
  EXPECT_FALSE(fs::exists(state + ".kept-1")) << "no load has lost anything";
  bots[0].stop(SIGKILL);
}

TEST_F(RealServer, AStateIsOneServersAndIsNotLostToAnotherLevelModelOrLimit) {
  const std::string state = scratch / "world.save";
  const std::string level = scratch.write("yard.toml", R"(vehicle = [{name = "a"}]
seat = [{at = [9, 0, 0]}]
action = [{do = "hit", target = "a", at = [0, 0.5, 2.1], direction = [0, 0, -1], speed = 15}])");
  const auto serve_again = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"serve", "--port", "0", "--state", state});
    return run_crumple(words);
  };
  serve({"--level", level, "--state", state, "--save-interval", "0.1"});
  wait_until("the dent is saved", [&] { return number_before("server", "s:") >= 1; });
  const Outcome second = serve_again({"--level", level});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.errors, HasSubstr("another server is using it"));
  EXPECT_EQ(server->stop(SIGKILL), -1);

  const std::string saved = contents_of(state);
  for (const auto& [words, part] : std::map<std::vector<std::string>, std::string>{
           {{"--level", "rail"}, R"(of the level "yard", and this is "rail")"},
           {{"--level", level, "trailer"}, "for a, a2 it has the model sedan"}}) {
    const Outcome outcome = serve_again(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, HasSubstr(part));
    EXPECT_EQ(contents_of(state), saved);
  }
  EXPECT_THAT(run_crumple({"check", state}).out,
              HasSubstr(R"("yard", with a (sedan), a2 (sedan))"));

  serve({"--level", level, "--state", state, "--set", "profile.max_displacement=0.05"});
  EXPECT_THAT(last_line("server", "clamped"), HasSubstr("a: the dents"));
  EXPECT_EQ(contents_of(state + ".kept-1"), saved);
}

TEST_F(RealServer, RefusalsAndBadFlagsAreNamedAndNoFileIsLost) {
  serve({"--password", "sesame"});
  const auto refusal_of = [&](const std::vector<std::string>& more) {
    const Outcome outcome = run(bot_words(more));
    EXPECT_EQ(outcome.status, 1);
    return outcome.errors;
  };
  EXPECT_THAT(refusal_of({}), HasSubstr("the password is wrong"));
  EXPECT_THAT(refusal_of({"--password", "sesame", "--set", "profile.buckle=0.2"}),
              HasSubstr("differs from the authority's in profile.buckle"));
  EXPECT_THAT(refusal_of({"--password", "sesame", "--level", "rail"}),
              HasSubstr("the client plays \"rail "));
  const Outcome twice =
      run_crumple({"serve", "--level", "rail", "--port", address.substr(address.find(':') + 1)});
  EXPECT_THAT(twice.errors, HasSubstr("the port is in use"));

  const std::string notes = scratch.write("notes.txt", "not a save");
  for (const auto& [words, part] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"serve", "--level", "rail", "--port", "0", "--state", notes}, "not a Crumple save"},
           {{"serve", "--port", "70000"}, "--port"},
           {{"play", "--bot"}, "--join"},
           {{"play", "--level", "rail", "--bot", "--join", "127.0.0.1:x"},
            "a port from 1 to 65535"}}) {
    const Outcome outcome = run_crumple(words);
    EXPECT_EQ(outcome.status, 2) << part;
    EXPECT_THAT(outcome.errors, HasSubstr(part));
  }
  EXPECT_EQ(contents_of(notes), "not a save");
}

TEST(EnetHost, APostThatCannotGoSaysWhyAndTheLongestArrives) {
  app::Lab authority(app::engine_names().front());
  app::Lab guest(app::engine_names().front(), {}, 2, NetworkRole::client);
  Network& network = guest.go_online();
  enet::Host server =
      must(enet::Host::listen(authority.go_online(), {.address = "127.0.0.1", .port = 0}));
  enet::Host client =
      must(enet::Host::connect(network, "127.0.0.1:" + std::to_string(server.port())));
  Bytes arrived;
  const auto exchange = [&] {
    client.send(0.02F);
    for (const enet::Arrival& arrival : server.receive()) arrived = arrival.bytes;
    server.send(0.02F);
    client.receive();
  };

  const Bytes longest(65536, 7);
  EXPECT_EQ(refusal(client.post({}, longest, true)), "this client has not been let in");
  wait_until("the client is let in", [&] {
    exchange();
    return static_cast<bool>(network.self());
  });
  EXPECT_EQ(refusal(server.post({9}, longest, true)), "peer 9 is not connected");
  EXPECT_EQ(refusal(client.post({}, Bytes(65537), true)),
            "the message has 65537 bytes; allowed: up to 65536");
  must(client.post({}, longest, true));
  wait_until("the message arrives", [&] {
    exchange();
    return !arrived.empty();
  });
  EXPECT_EQ(arrived, longest);
}

}  // namespace
}  // namespace crumple::testing
