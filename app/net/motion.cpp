#include "net/motion.h"

#include <algorithm>
#include <glm/ext/quaternion_geometric.hpp>

namespace crumple::app {
namespace {

constexpr std::size_t note_head_size = 5;
constexpr std::size_t motion_size = 40;

/// Writes numbers as whole multiples of a unit, the lowest byte first, or reads them back.
struct Scribe {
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

  void all(Note& note) {
    whole(note.kind, 1);
    whole(note.number, 4);
    for (Motion& motion : note.motions) {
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

  Bytes bytes{};  ///< It writes once it has read them all.
  std::size_t at = 0;
};

}  // namespace

Bytes bytes_of(const Note& note) {
  Scribe scribe;
  Note copy = note;
  scribe.all(copy);
  return std::move(scribe.bytes);
}

std::optional<Note> note_in(ByteSpan bytes) {
  if (bytes.size() < note_head_size || (bytes.size() - note_head_size) % motion_size != 0)
    return std::nullopt;
  Note note{.motions = std::vector<Motion>((bytes.size() - note_head_size) / motion_size)};
  Scribe{{bytes.begin(), bytes.end()}}.all(note);
  for (Motion& motion : note.motions) {
    if (glm::length(motion.rotation) < 0.5F) return std::nullopt;
    motion.rotation = glm::normalize(motion.rotation);
    motion.age = std::max(motion.age, 0.0F);
    motion.drive = {std::clamp(motion.drive.steer, -Arena::full_lock, Arena::full_lock),
                    motion.drive.push, std::clamp(motion.drive.brake, 0.0F, 1.0F),
                    std::clamp(motion.drive.handbrake, 0.0F, 1.0F)};
  }
  return note.kind <= Note::Kind::wash ? std::optional(note) : std::nullopt;
}

}  // namespace crumple::app
