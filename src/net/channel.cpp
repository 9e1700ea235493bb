#include "net/channel.h"

#include <utility>

#include "base/checksum.h"

namespace crumple {
namespace {

constexpr std::size_t checksum_size = 4;
constexpr std::size_t longest_varint = 9;
constexpr std::size_t most_unreliable = 64;
/// s of budget that may be saved up.
constexpr float longest_burst = 0.05F;

/// Seven bits to a byte, the lowest first.
template <typename Sink>
void append_varint(Sink& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7U) bytes.push_back(static_cast<std::uint8_t>(number | 0x80U));
  bytes.push_back(static_cast<std::uint8_t>(number));
}

/// Takes it off the front of `bytes`, if it is all there.
std::optional<std::uint64_t> take_varint(ByteSpan& bytes) {
  std::uint64_t number = 0;
  for (std::size_t index = 0; index < std::min(bytes.size(), longest_varint); ++index) {
    number |= std::uint64_t{bytes[index] & 0x7fU} << (7 * index);
    if (bytes[index] >= 0x80 && index + 1 < longest_varint) continue;
    bytes = bytes.subspan(index + 1);
    return number;
  }
  return std::nullopt;
}

}  // namespace

void Channel::write(ByteSpan record) {
  append_varint(outgoing_, record.size());
  outgoing_.insert(outgoing_.end(), record.begin(), record.end());
}

void Channel::write_unreliably(wire::Record record) {
  if (unreliable_.size() < most_unreliable) {
    const Bytes bytes = wire::encode(std::move(record));
    unreliable_.emplace_back(bytes.begin(), bytes.end());
  } else {
    ++dropped_;
  }
}

void Channel::add_budget(float seconds, PeerLimits limits) {
  const auto rate = static_cast<float>(limits.bytes_per_second);
  const float most =
      static_cast<float>(limits.max_message_size) + rate * std::max(seconds, longest_burst);
  budget_ = std::min(budget_ + rate * seconds, most);
}

void Channel::emit(PeerId to, PeerLimits limits, std::pmr::vector<Message>& messages,
                   NetworkCounters& counters) {
  const auto largest = static_cast<std::size_t>(limits.max_message_size);
  const auto start_message = [&](bool is_reliable) {
    Message message{to, is_reliable};
    append_varint(message.bytes, 2 * sent_[is_reliable ? 1 : 0] + (is_reliable ? 1 : 0));
    return message;
  };
  const auto fits_budget = [&](const Message& message, std::size_t more) {
    const std::size_t size = message.bytes.size() + more + checksum_size;
    return size <= largest && static_cast<float>(size) <= budget_;
  };
  const auto post = [&](Message& message) {
    append_checksum(message.bytes);
    budget_ -= static_cast<float>(message.bytes.size());
    ++sent_[message.is_reliable ? 1 : 0];
    messages.push_back(std::move(message));
  };

  while (!outgoing_.empty()) {
    Message message = start_message(true);
    const std::size_t count =
        std::min(outgoing_.size(), largest - message.bytes.size() - checksum_size);
    if (!fits_budget(message, count)) break;
    const auto end = outgoing_.begin() + static_cast<std::ptrdiff_t>(count);
    message.bytes.insert(message.bytes.end(), outgoing_.begin(), end);
    outgoing_.erase(outgoing_.begin(), end);
    post(message);
  }
  if (!outgoing_.empty()) ++counters.sends_deferred;
  counters.updates_dropped += std::exchange(dropped_, 0);
  for (const ByteSpan record : unreliable_) {
    Message message = start_message(false);
    if (!outgoing_.empty() || !fits_budget(message, record.size())) {
      ++counters.updates_dropped;
      continue;
    }
    message.bytes.insert(message.bytes.end(), record.begin(), record.end());
    post(message);
  }
  unreliable_.clear();
}

void Channel::take_records(Arrival& arrival, std::size_t longest_record) {
  ByteSpan rest = incoming_;
  for (;;) {
    const auto skipped = static_cast<std::size_t>(std::min<std::uint64_t>(skipping_, rest.size()));
    skipping_ -= skipped;
    rest = rest.subspan(skipped);
    ByteSpan after = rest;
    const std::optional<std::uint64_t> length = take_varint(after);
    if (!length || (*length <= longest_record && *length > after.size())) break;
    rest = after;
    skipping_ = *length;
    if (*length > longest_record) {
      arrival.fault = "a record is longer than any that it may send";
    } else {
      const ByteSpan record = rest.first(static_cast<std::size_t>(*length));
      arrival.records.emplace_back(record.begin(), record.end());
    }
  }
  incoming_.erase(incoming_.begin(), incoming_.end() - static_cast<std::ptrdiff_t>(rest.size()));
}

Channel::Arrival Channel::accept(ByteSpan message, std::size_t longest_record) {
  std::optional<ByteSpan> checked = without_checksum(message);
  if (!checked) return {{}, "a message is damaged or cut short: its checksum is wrong"};
  const std::optional<std::uint64_t> head = take_varint(*checked);
  if (!head) return {{}, "a message has no number"};
  const bool is_reliable = (*head & 1U) != 0;
  const std::uint64_t number = *head / 2;
  std::uint64_t& expected = received_[is_reliable ? 1 : 0];
  if (number < expected) return {};
  if (is_reliable && number > expected)
    return {{}, "a reliable message has come before an earlier one"};
  expected = number + 1;

  Arrival arrival;
  if (is_reliable) {
    incoming_.insert(incoming_.end(), checked->begin(), checked->end());
    take_records(arrival, longest_record);
  } else if (checked->size() <= longest_record) {
    arrival.records.emplace_back(checked->begin(), checked->end());
  }
  return arrival;
}

}  // namespace crumple
