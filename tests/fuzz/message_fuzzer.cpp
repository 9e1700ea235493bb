// An input's first byte says who gets it, and how. The rest is records, each after two bytes of
// length. They are sent by a peer that has joined, with sound checksums.

#include "base/checksum.h"
#include "net/channel.h"
#include "net/plane_coding.h"
#include "small_world.h"

using namespace crumple;
using fuzzing::insist;

namespace {

constexpr std::uint8_t to_client = 1;
/// Each record is taken for a whole message instead, and only its checksum is added.
constexpr std::uint8_t unframed = 2;
constexpr PeerId stranger{7};

void deliver(Channel& channel, Network& to) {
  std::pmr::vector<Message> messages;
  channel.add_budget(1, {1200, 100000000});
  NetworkCounters counters;
  channel.emit({}, {1200, 100000000}, messages, counters);
  for (const Message& message : messages) to.receive(stranger, message.bytes);
}

wire::Hello sound_hello() { return {.wants = {{{1, 2}, fingerprint_of(fuzzing::small_car())}}}; }

wire::Snapshot snapshot_of(const Body& body, PeerId owner) {
  return {{body.stable_id(), owner},
          digest_of(fingerprint_of(body.definition())),
          {},
          {body.stable_id(), BodySerializer::capture(body, DirtDetail::shared, true)}};
}

Bytes input_of(std::uint8_t mode, const std::vector<wire::Record>& records) {
  Bytes input{mode};
  for (const wire::Record& record : records) {
    const Bytes bytes = wire::encode(record);
    input.push_back(static_cast<std::uint8_t>(bytes.size()));
    input.push_back(static_cast<std::uint8_t>(bytes.size() >> 8U));
    input.insert(input.end(), bytes.begin(), bytes.end());
  }
  return input;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  using namespace wire;
  fuzzing::SmallWorld world(NetworkRole::authority);
  const Body& car = *world->body(world.cars[0]);
  const DentAction press =
      car.decide({{0, 0.5F, 2}, {0, 0, -1}, 5, {}, ContactFace::pole(0.1F)}).value();
  const DentAction bowl = car.decide({{1, 0.5F, 0}, {-1, 0, 0}, 5}).value();
  const ScrapeAction scrape{press.anchor, {9, 9, 9}, {}, {0, 0, 99}, 900, 900};
  world.wreck();
  insist(world->apply(car.stamp(press, 0, false)).ok(), "an episode can be left open");
  Snapshot snapshot = snapshot_of(car, stranger);
  snapshot.body.rests = {PartRest::of(0, {{1, 0, 1}})};
  Snapshot tuned = snapshot;
  BodyDescription description = car.definition().description();
  description.profile.buckle = 0.2F;
  tuned.profile = write_settings(settings_of(description.profile));
  tuned.fittings = write_settings(fitting_settings_of(description));
  tuned.definition = digest_of(fingerprint_of(BodyDefinition::create(description).value()));
  Species species;
  const DirtUpdate coat{1, 0, 0, 15,
                        compress(BodySerializer::dirt_of(car, DirtDetail::shared), {4, 4, 8})};
  const SceneryBatch batch{{{{1, 0, SceneryState::broken}, true},
                            {{2, 0, SceneryState::yielded, {}, {0, 0, 900}}, true}}};
  const SceneryBatch settled{{{{2, 0, SceneryState::settled, {}, {}, {1, 2, 3}, {1, 0, 0, 1}}}}};
  const ImpactMessage bang{1, "Impact.Hit", {}, {0, 127, 0}, 200, 16};
  const Trajectory course{{{1, 0, 0}}, {9, 0, 0}};
  const CollisionClaim encounter{1, 2, 1.0, course, {{{4, 0, 0}}}};
  fuzzing::write_seeds(
      *count, *arguments,
      {input_of(0, {DamageReport{1, 1, 1, 1, false, {press, false, 2}},
                    DamageReport{2, 2, 2, 0, true, {bowl, false, 1}},
                    DamageReport{1, 3, 1, 1, true, {press, true}}}),
       input_of(0, {DamageReport{1, 1, 1, 1, true, {scrape}},
                    DamageReport{1, 2, 2, 1, true, {PartAction{0, PartState::off}}},
                    DamageReport{1, 3, 3, 1, true, {GlassAction{}}},
                    DamageReport{1, 4, 4, 1, true, {RepairAction{4096}}}}),
       input_of(0, {coat, batch, bang, ResyncRequest{}, BodyRemoval{2}, sound_hello().wants[0],
                    sound_hello()}),
       input_of(to_client, {snapshot, HashCheck{{{1, true, 5}}, 9}, ResyncRequest{}}),
       input_of(to_client,
                {tuned, SceneryTuning{"definition 2", write_settings(settings_of(species))}}),
       input_of(to_client,
                {CommandMessage{{1, 0, 1, 1, false}, {press, false, 2}},
                 CommandMessage{{1, 0, 2, 1, true, 2}, {press, true}},
                 CommandMessage{{1, 0, 3, 3, true, 3}, {PartAction{0, PartState::off}}, 1},
                 ReportDenial{1, 2}, PartRestMessage{1, PartRest::of(0, {})},
                 CommandMessage{{2, 0, 1, 1}, {CrushAction{{}, {0, -9, 0}}}}}),
       input_of(to_client, {coat, batch, settled, bang, WashRequest{1, 1}, BodyStatus{1, {}, 1},
                            Refused{true}}),
       input_of(0, {Ping{0.1}, Teleport{1, 0.9, course}, encounter,
                    DamageReport{1, 1, 1, 1, true, {press, false, 2}}, CollisionRuling{1, 2, false},
                    PasswordProof{}}),
       input_of(to_client, {Pong{1, 1, 0.1}, Teleport{2, 0.9, course},
                            CollisionClaim{2, 1, 1.0, course, {}, true},
                            CommandMessage{{1, 0, 1, 1, false}, {press, false, 2}},
                            CollisionRuling{2, 1, false}, Challenge{}}),
       Bytes{unframed, 4, 0, 3, 2, 3, 0}});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const bool is_client = (data[0] & to_client) != 0;
  fuzzing::SmallWorld world(is_client ? NetworkRole::client : NetworkRole::authority);
  Network& network = world->network();
  Channel channel(default_memory());
  if (is_client) {
    insist(network.join().ok(), "a client joins");
    channel.write(wire::Welcome{stranger});
    channel.write(snapshot_of(*world->body(world.cars[0]), stranger));
    channel.write(snapshot_of(*world->body(world.cars[1]), {}));
    deliver(channel, network);
    insist(
        world->hit(world.cars[0], {{0, 0.5F, 2}, {0, 0, -1}, 5}) && world->detach(world.cars[0], 0),
        "it has predictions");
  } else {
    insist(network.add_peer(stranger).ok(), "a peer is added");
    channel.write(sound_hello());
    deliver(channel, network);
    insist(network.set_owner(world.cars[0], stranger).ok(), "it has joined");
  }
  network.send(1);

  for (ByteSpan rest(data + 1, size - 1); rest.size() >= 2;) {
    const std::size_t length = std::min<std::size_t>(rest[0] + 256U * rest[1], rest.size() - 2);
    Bytes record(rest.begin() + 2, rest.begin() + 2 + static_cast<std::ptrdiff_t>(length));
    rest = rest.subspan(2 + length);
    if ((data[0] & unframed) != 0) {
      append_checksum(record);
      network.receive(stranger, record);
    } else {
      channel.write(record);
      deliver(channel, network);
    }
  }
  for (const float seconds : {0.2F, 5.0F}) {
    network.send(seconds);
    world.step_and_check();
  }
  network.remove_peer(stranger);
  network.leave();
  return 0;
}
