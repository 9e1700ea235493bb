#pragma once

#include "systems/atlas_slots.h"
#include "systems/collision.h"
#include "vehicle/loose_part.h"

namespace crumple {

struct BodyImage;

struct BodyParts {
  explicit BodyParts(Memory memory) : loose(memory), rests(memory) {}

  std::pmr::vector<LoosePart> loose;
  std::pmr::vector<PartRest> rests;  ///< Of fallen parts, as the authority has decided. In order.
  LoosePart::Course last_course;     ///< Of the body after the last step, while it has loose parts.
};

/// Owns the rigid bodies and hinges of the parts that swing or have come off, and the places where
/// the fallen ones rest, which are the same for every peer.
class LooseParts final : public SystemOf<BodyParts> {
 public:
  LooseParts(const WorldView& world, BodyTable& bodies, DamageLog& log, const Collision& collision,
             AtlasSlots& atlas, ContactTable& contact_table);

  std::span<const LoosePart> loose(const WorldBody& body) const { return of(body).loose; }
  /// Where a part's meshes are, or with no part the body's.
  RigidBodyState carried_state(const WorldBody& body, std::optional<std::size_t> part) const;
  PartStatus status(const WorldBody& body, std::size_t part) const;

  // In the order of a step.
  void before_step();
  /// A part has touched something. Returns the part.
  const LoosePart& touch(const PartOwner& owner, std::span<const Contact> pair);
  /// Latches and tears off parts by what their hinges felt.
  void decide(const WorldBody& body);
  /// Makes the rigid bodies match the parts' states, with events unless `is_quiet`.
  void show(const WorldBody& body, bool is_quiet);

  void set_state(const WorldBody& body, std::size_t part, PartState state);
  void set_goal(const WorldBody& body, std::size_t part, LoosePart::Goal goal);
  void blast(const WorldBody& body, WorldPoint centre, float radius, float speed);

  // Where fallen parts lie, in part_rests.cpp.
  std::span<const PartRest> rests(const WorldBody& body) const { return of(body).rests; }
  /// The authority notes where fallen parts come to rest, and a client puts them there.
  void follow_fallen(const WorldBody& body);
  void set_rest(const WorldBody& body, const PartRest& rest);
  /// Forgets the rests of parts that are not off in `damage`.
  void prune_rests(const WorldBody& body, const Body& damage);
  /// Puts the parts where they lay when `image` was saved.
  void restore_rests(const WorldBody& body, const BodyImage& image,
                     std::span<const PartRest> saved);

  void removed(const WorldBody& body) override { drop_all(body); }
  void before_reset(const WorldBody& body, const Reset& reset) override;
  const char* fault_of(const WorldBody& body) const override;

 private:
  const LoosePart* find(const WorldBody& body, std::optional<std::size_t> part) const;
  LoosePart* find(const WorldBody& body, std::optional<std::size_t> part) {
    return const_cast<LoosePart*>(std::as_const(*this).find(body, part));
  }
  LoosePart::Owner owner_of(const WorldBody& body, const RigidBodyState& state) const;
  void add_event(const WorldBody& body, std::size_t part, PartEvent::Kind kind, float speed = 0.0F);
  void show_part(const WorldBody& body, const LoosePart::Owner& owner, std::size_t index,
                 bool is_quiet);
  void drop(const WorldBody& body, LoosePart& part);
  void drop_all(const WorldBody& body);
  const PartRest* rest_of(const WorldBody& body, std::size_t part) const;
  void decide_rest(const WorldBody& body, LoosePart& part, const Pose& pose);

  BodyTable& bodies_;
  DamageLog& log_;
  const Collision& collision_;
  AtlasSlots& atlas_;
  ContactTable& contact_table_;
};

}  // namespace crumple
