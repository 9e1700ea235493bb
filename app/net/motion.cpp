#include "net/motion.h"

#include <algorithm>
#include <glm/ext/quaternion_geometric.hpp>

namespace crumple::app {
namespace {

constexpr std::size_t message_header_size = 5;
constexpr std::size_t motion_size = 40;

/// Writes numbers as whole multiples of a unit, the lowest byte first, or reads them back.
struct MessageCoder {
  template <typename Number>
  void scaled(Number& value, double unit, unsigned size) {
    const double most = std::ldexp(1.0, static_cast<int>(8 * size - 1)) - 1.0;
    const double units = std::round(static_cast<double>(value) / unit);
    auto bits = static_cast<std::uint64_t>(
        static_cast<std::int64_t>(std::isfinite(units) ? std::clamp(units, -most, most) : 0.0));
    whole(bits, size);
    const unsigned spare = 64 - 8 * size;
    value = static_cast<Number>(
        static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare) * unit);
  }

  template <typename Whole>
  void whole(Whole& value, unsigned size) {
    std::uint64_t read = 0;
    for (unsigned byte = 0; byte < size; ++byte, ++at) {
      if (at == bytes.size())
        bytes.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> (8 * byte)));
      read |= std::uint64_t{bytes[at]} << (8 * byte);
    }
    value = static_cast<Whole>(read);
  }

  void all(GameMessage& message) {
    whole(message.kind, 1);
    whole(message.number, 4);
    for (Motion& motion : message.motions) {
      whole(motion.car, 2);
      scaled(motion.age, 0.005, 1);
      for (int axis = 0; axis < 3; ++axis) {
        scaled(motion.centre[axis], 0.0001, 4);
        scaled(motion.velocity[axis], 0.005, 2);
        scaled(motion.spin[axis], 0.001, 2);
      }
      for (int part = 0; part < 4; ++part) scaled(motion.rotation[part], 1.0 / 32767, 2);
      scaled(motion.surge, 0.1, 1);
      scaled(motion.drive.push, 0.1, 1);
      for (float* share : {&motion.drive.steer, &motion.drive.brake, &motion.drive.handbrake})
        scaled(*share, 1.0 / 127, 1);
    }
  }

  Bytes bytes{};  ///< Read from while any are left, and appended to after that.
  std::size_t at = 0;
};

}  // namespace

Bytes bytes_of(const GameMessage& message) {
  MessageCoder coder;
  GameMessage copy = message;
  coder.all(copy);
  return std::move(coder.bytes);
}

std::optional<GameMessage> decode_game_message(ByteSpan bytes) {
  if (bytes.size() < message_header_size || (bytes.size() - message_header_size) % motion_size != 0)
    return std::nullopt;
  GameMessage message{.motions =
                          std::vector<Motion>((bytes.size() - message_header_size) / motion_size)};
  MessageCoder{{bytes.begin(), bytes.end()}}.all(message);
  for (Motion& motion : message.motions) {
    if (glm::length(motion.rotation) < 0.5F) return std::nullopt;
    motion.rotation = glm::normalize(motion.rotation);
    motion.age = std::max(motion.age, 0.0F);
    motion.drive = {std::clamp(motion.drive.steer, -Arena::full_lock, Arena::full_lock),
                    motion.drive.push, std::clamp(motion.drive.brake, 0.0F, 1.0F),
                    std::clamp(motion.drive.handbrake, 0.0F, 1.0F)};
  }
  return message.kind <= GameMessage::Kind::wash ? std::optional(message) : std::nullopt;
}

}  // namespace crumple::app
