#pragma once

#include <deque>

#include "crumple/memory.h"
#include "net/records.h"

namespace crumple {

/// Both directions between two peers. Reliable records form one stream, each after its length, and
/// that is cut into messages wherever the limits say. A message is its number, its share of the
/// stream, and a checksum.
class Channel {
 public:
  explicit Channel(Memory memory) : outgoing_(memory), incoming_(memory) {}

  /// An encoded record.
  void write(ByteSpan record);
  void write(wire::Record record) { write(wire::encode(std::move(record))); }
  /// It goes with the next messages, if the budget allows, or never.
  void write_unreliably(wire::Record record);
  /// Bytes of the stream that wait to be sent.
  std::size_t backlog() const { return outgoing_.size(); }

  void earn(float seconds, PeerLimits limits);
  /// Whether the budget covers more than waits already.
  bool has_room() const { return static_cast<float>(backlog()) < budget_; }
  void emit(PeerId to, PeerLimits limits, std::vector<Message>& messages,
            NetworkCounters& counters);

  struct Arrival {
    std::vector<Bytes> records;  ///< Those that the message completes.
    std::string_view fault;      ///< Empty if there is none.
  };
  /// A message that has come before gives nothing.
  Arrival accept(ByteSpan message, std::size_t longest_record);

 private:
  void take_records(Arrival& arrival, std::size_t longest_record);

  std::pmr::deque<std::uint8_t> outgoing_;
  std::vector<Bytes> unreliable_;
  std::pmr::vector<std::uint8_t> incoming_;
  std::uint64_t turned_down_ =
      0;                        ///< Unreliable records that found no room, since the last `emit`.
  std::uint64_t skipping_ = 0;  ///< What is still to come of a record that is too long.
  /// Counts of unreliable messages, and of reliable ones.
  std::array<std::uint64_t, 2> sent_{};
  std::array<std::uint64_t, 2> received_{};
  float budget_ = 0.0F;  ///< Bytes.
};

}  // namespace crumple
