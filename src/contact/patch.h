#pragma once

#include <algorithm>

#include "crumple/memory.h"
#include "crumple/physics.h"

namespace crumple {

/// One step's contacts at which one body pushes another the same way, in one place.
struct Patch {
  Contact::Side own;  ///< The body that is pushed.
  Contact::Side other;
  Vec3 push{0.0F};      ///< The unit direction in which `own` is pushed, in world space.
  Vec3 approach{0.0F};  ///< The velocity of `other` relative to `own`, before the solver ran.
  float friction = 0.0F;

  float closing_speed() const { return glm::dot(approach, push); }
  /// Whether the patches are within `same_place` of each other, across the push.
  bool is_near(const Patch& patch) const;
  /// The same patch, as the other body feels it.
  Patch reversed() const { return {other, own, -push, -approach, friction}; }
};

/// Whether two unit directions of push belong to one face of a collision: within about 25 degrees.
inline bool pushes_alike(Vec3 first, Vec3 second) { return glm::dot(first, second) > 0.9F; }

/// m/s. Resting contact closes, and loses in a step, no more than this.
inline constexpr float resting_speed = 0.05F;
/// m across the push within which two contacts are in one place.
inline constexpr float same_place = 0.4F;

/// m/s at which the bodies of a contact came together. 0 if they were too far apart to touch.
inline float blow_of(const Contact& contact, float seconds) {
  const float closing = glm::dot(contact.approach, contact.normal);
  return contact.depth + closing * seconds > -0.005F ? std::max(closing, 0.0F) : 0.0F;
}

/// One side of a contact at `point`, where the body is pushed along the unit direction `push`.
inline Contact::Side side_of(RigidBodyId body, const RigidBodyState& at, WorldPoint point,
                             Vec3 push) {
  const Vec3 inward = at.pose.direction_to_body(push);
  return {body, point, at.pose.to_body(point), inward, at.linear_velocity, at.angular_velocity};
}

/// Calls `use` with each run of contacts between the same two bodies, so that they are looked up
/// once.
template <typename Use>
void for_each_pair(std::span<const Contact> contacts, const Use& use) {
  while (!contacts.empty()) {
    std::size_t count = 1;
    while (count < contacts.size() && contacts[count].a.body == contacts[0].a.body &&
           contacts[count].b.body == contacts[0].b.body)
      ++count;
    use(contacts.first(count));
    contacts = contacts.subspan(count);
  }
}

/// Merges contacts into patches. A compound shape reports one collision many times over, and
/// counting each would count the same momentum again.
class PatchMerger {
 public:
  /// Takes at once the memory for `capacity` contacts in a step.
  explicit PatchMerger(Memory memory, std::size_t capacity = 0)
      : points_(memory), touches_(memory), level_(memory), patches_(memory) {
    points_.reserve(capacity);
    touches_.reserve(capacity);
    level_.reserve(capacity);
    patches_.reserve(capacity);
  }

  void clear() {
    points_.clear();
    touches_.clear();
  }
  /// Takes a contact as seen from its side `a`, or else from `b`.
  void add(const Contact& contact, bool from_a);
  /// Ordered by body, then by the other body. Valid until the next `merge`.
  std::span<const Patch> merge(const Physics& physics);

 private:
  /// The sorting key of one contact. It is small, so that sorting is fast.
  struct Touch {
    RigidBodyId body;
    RigidBodyId other;
    float depth;
    std::uint32_t index;  ///< In `points_`.
    bool merged;
  };

  /// Adds `level_` as one patch, or as several if the face has a gap.
  void add_patches(const Physics& physics);

  std::pmr::vector<Patch> points_;
  std::pmr::vector<Touch> touches_;
  std::pmr::vector<Patch> level_;  ///< The deepest contacts of the face being merged.
  std::pmr::vector<Patch> patches_;
};

}  // namespace crumple
