#pragma once

#include <deque>

#include "crumple/memory.h"
#include "net/records.h"

namespace crumple {

/// The link between two peers, in both directions. Reliable records, each after its length, form
/// one stream, which is cut into messages that fit the limits. A message holds its number, its
/// piece of the stream, and a checksum.
class Channel {
 public:
  explicit Channel(Memory memory) : outgoing_(memory), unreliable_(memory), incoming_(memory) {}

  /// Queues an encoded record on the reliable stream.
  void write(ByteSpan record);
  void write(wire::Record record) { write(wire::encode(std::move(record))); }
  /// The record is sent with the next messages if the budget allows, and is otherwise dropped.
  void write_unreliably(wire::Record record);
  /// Bytes of the stream that wait to be sent.
  std::size_t backlog() const { return outgoing_.size(); }

  void add_budget(float seconds, PeerLimits limits);
  /// Whether the budget covers more than the bytes that are already waiting.
  bool has_room() const { return static_cast<float>(backlog()) < budget_; }
  void emit(PeerId to, PeerLimits limits, std::pmr::vector<Message>& messages,
            NetworkCounters& counters);

  struct Arrival {
    std::vector<Bytes> records;  ///< The records that the message completes.
    std::string_view fault;      ///< Empty if there is none.
  };
  /// Reads one message. A repeated message gives no records and no fault.
  Arrival accept(ByteSpan message, std::size_t longest_record);

 private:
  void take_records(Arrival& arrival, std::size_t longest_record);

  std::pmr::deque<std::uint8_t> outgoing_;
  std::pmr::vector<std::pmr::vector<std::uint8_t>> unreliable_;
  std::pmr::vector<std::uint8_t> incoming_;
  std::uint64_t dropped_ = 0;   ///< Unreliable records dropped since the last `emit`.
  std::uint64_t skipping_ = 0;  ///< What is still to come of a record that is too long.
  /// Counts of unreliable messages, and of reliable ones.
  std::array<std::uint64_t, 2> sent_{};
  std::array<std::uint64_t, 2> received_{};
  float budget_ = 0.0F;  ///< Bytes.
};

}  // namespace crumple
