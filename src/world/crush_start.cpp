// Decides which of a step's blows the metal absorbs, and sets each crash up.

#include "base/inside.h"
#include "base/poses.h"
#include "contact/probe.h"
#include "crush/anvil.h"
#include "world/crushes.h"

namespace crumple {
namespace {

/// What has less than this share of a body's mass is thrown aside before the body folds.
constexpr float lightest_share = 0.1F;
/// What a blow leaves with less than this share of its speed has something behind it.
constexpr float held_share = 0.1F;
/// m between two hitched bodies, and the m/s and m/s² beyond which a change of speed is a jolt.
constexpr float longest_drawbar = 1.5F;
constexpr float least_jolt = 0.5F;
constexpr float hardest_braking = 20.0F;

bool can_fold(const World::State& world, const Member* member) {
  if (member == nullptr) return false;
  const BodyDescription& description = member->body.definition().description();
  const Profile& profile = description.profile;
  // A body must end up where its collision lets it be.
  return profile.crush_model == CrushModel::force && profile.dents &&
         member->body.damage_scale() > 0.0F && world.options.settings.collision.deform &&
         profile.deform_collision && !description.collision.empty();
}

bool is_loose_thing(BodyKind kind) {
  return kind == BodyKind::part || kind == BodyKind::debris || kind == BodyKind::character;
}

bool is_against(const Crush& crush, RigidBodyId body, RigidBodyId other) {
  if (crush.bodies[1] == body) return crush.bodies[0] == other;
  return crush.bodies[0] == body &&
         (crush.bodies[1] == other || std::ranges::count(crush.alike, other) != 0);
}

bool is_folding_against(const Crushes& crushes, const Patch& patch) {
  if (crushes.find_mover(patch.own.body) == nullptr) return false;
  return std::ranges::any_of(crushes.all, [&](const Crush& crush) {
    return is_against(crush, patch.own.body, patch.other.body) &&
           (crush.bodies[0] == patch.own.body || crush.bed.side_count() == 2);
  });
}

bool is_falling_back(const Crushes& crushes, const Patch& patch) {
  const auto [first, last] =
      crushes.aftermaths.equal_range(Crushes::key_of(patch.own.body, patch.other.body));
  return std::any_of(first, last, [&](const auto& entry) {
    const Aftermath& each = entry.second;
    const bool is_own = each.body == patch.own.body && each.other == patch.other.body;
    const bool is_others = each.body == patch.other.body && each.other == patch.own.body;
    return (is_own || is_others) && patch.closing_speed() < each.closing &&
           (each.has_puppet ||
            glm::dot(each.push, (is_own ? patch.own : patch.other).local_push) > 0.7F);
  });
}

void move_back(RigidBodyState& state, float seconds) {
  const WorldPoint travel(state.linear_velocity * seconds);
  state.pose.position -= travel;
  state.centre_of_mass -= travel;
}

class CrushStarter {
 public:
  CrushStarter(World::State& world, std::span<const Contact> contacts)
      : world_(world),
        crushes_(*world.crushes),
        contacts_(contacts),
        rewound_(world.options.memory),
        presses_left_(world.options.settings.dents.presses_per_step) {}

  void weigh(const Patch& patch) {
    Member& member = *world_.find(patch.own.body);
    if (!can_fold(world_, &member) || (member.is_folding && joins_a_crash(patch))) return;
    fall_ = std::min(member.acceleration.y, 0.0F);
    const float least = std::max(member.body.definition().profile().min_delta_v, 0.2F);
    if (patch.closing_speed() <= least || presses_left_ <= 0 || is_falling_back(crushes_, patch))
      return;
    if (!world_.may_dent(member, patch.other.body)) return;

    const std::optional<RigidBodyState> own = world_.physics.state(patch.own.body);
    const std::optional<RigidBodyState> other = world_.physics.state(patch.other.body);
    if (!own || !other || is_loose_thing(other->kind) ||
        own->inverse_mass + other->inverse_mass == 0.0F) {
      return;
    }
    const Loss loss = loss_at(patch, *own, *other, member.mass, world_.step);
    if (loss.speed() < 0.01F) return;
    bool is_held = false;
    if (other->inverse_mass > 0.0F && world_.find(patch.other.body) == nullptr) {
      const bool is_tree = other->kind == BodyKind::tree;
      const float kept = glm::dot(other->velocity_at(patch.other.point), patch.push);
      is_held = ((is_tree || loss.backing > 0.0F) &&
                 std::abs(kept) < held_share * patch.closing_speed()) ||
                stands_against_the_world(world_.physics, patch, *other);
      // A trunk that gives way does so on a joint, which its mass says nothing of.
      if (is_tree && !is_held) return;
    }

    const std::optional<Mover> first = mover_of(patch.own, false);
    std::optional<Mover> second = mover_of(patch.other, is_held);
    if (!first || !second) return;
    if (first->is_rewound && second->is_rewound && world_.find(second->body) == nullptr) {
      // Only a contact tells how such a body was moving. If nothing else has pushed either, the
      // pair's momentum after the engine's step tells it more exactly.
      const Vec3 taken = (first->state.linear_velocity - own->linear_velocity) / own->inverse_mass;
      const Vec3 exact = other->linear_velocity - taken * other->inverse_mass;
      if (glm::distance(exact, second->state.linear_velocity) <
          least_jolt + hardest_braking * world_.step)
        second->state.linear_velocity = exact;
    }
    const float share =
        first->state.inverse_mass / (first->state.inverse_mass + second->state.inverse_mass);
    if (share > lightest_share && patch.closing_speed() * share > least)
      begin(patch, {*first, *second});
  }

  /// What the engine's discarded step pushed on must give that momentum back too.
  bool spread_rewinding(const Patch& patch) {
    const Mover* own = crushes_.find_mover(patch.own.body);
    const Mover* other = crushes_.find_mover(patch.other.body);
    const bool is_own_rewound = own != nullptr && own->is_rewound;
    if (is_own_rewound == (other != nullptr && other->is_rewound) ||
        is_folding_against(crushes_, patch))
      return false;
    const float inverse_mass = (is_own_rewound ? own : other)->state.inverse_mass;
    const Contact::Side& side = is_own_rewound ? patch.other : patch.own;
    if (world_.part_owners.contains(side.body.value)) return false;
    const std::optional<Mover> pushed = mover_of(side, false);
    if (!pushed || !pushed->is_rewound || inverse_mass == 0.0F) return false;
    const BodyKind kind = pushed->state.kind;
    if (is_loose_thing(kind) || kind == BodyKind::tree ||
        pushed->state.inverse_mass * lightest_share > inverse_mass) {
      return false;
    }
    keep(*pushed);
    return true;
  }

  /// The port does not list the game's joints. But a member close by that the step has jolted, with
  /// nothing driving into it, is hitched to a body that was rewound.
  void rewind_if_hitched(const Member& member, std::span<const Patch> patches) {
    const auto size_of = [](const Member& each) {
      return glm::length(Inside::lattice(each.body).grid().bounds.size());
    };
    const auto is_towing = [&](const Mover* mover) {
      const Member* other = world_.find(mover->body);
      return other != nullptr && other != &member &&
             glm::distance(mover->from.centre_of_mass, member.stepped_from.centre_of_mass) <
                 0.5F * (size_of(member) + size_of(*other)) + longest_drawbar;
    };
    const auto is_struck = [&](const Patch& patch) {
      return patch.own.body == member.rigid_body && patch.closing_speed() > least_jolt;
    };
    const Vec3 before = member.stepped_from.linear_velocity;
    const Vec3 now =
        world_.physics.state(member.rigid_body).value_or(RigidBodyState{}).linear_velocity;
    if (glm::distance(before, now) < least_jolt + hardest_braking * world_.step) return;
    if (std::ranges::none_of(rewound_, is_towing) || std::ranges::any_of(patches, is_struck))
      return;
    const std::optional<Mover> mover =
        mover_of({.body = member.rigid_body, .velocity = before}, false);
    if (mover && mover->is_rewound) keep(*mover);
  }

 private:
  /// The body as it was before the engine's step.
  std::optional<Mover> mover_of(const Contact::Side& side, bool is_held) {
    const std::optional<RigidBodyState> now = read_motion(world_, side.body);
    if (!now) return std::nullopt;
    const Mover* known = crushes_.find_mover(side.body);
    if (known != nullptr && (known->is_rewound || known->kind != Mover::Kind::engine))
      return *known;

    Mover mover{side.body, Mover::Kind::engine, *now, *now};
    if (is_held) {
      mover.kind = Mover::Kind::held;
      mover.state = {now->pose, now->centre_of_mass};
      return mover;
    }
    // The discarded step also held gravity and the tyres' grip, for which the last one's stand in.
    Vec3 acceleration(0.0F, fall_, 0.0F);
    if (const Member* member = world_.find(side.body)) {
      acceleration = member->acceleration;
      mover.from = member->stepped_from;
      if (mover.from.inverse_mass == 0.0F) mover.kind = Mover::Kind::ghost;
      // The game may have put it somewhere else since.
      const float furthest =
          (glm::length(side.velocity) + glm::length(now->linear_velocity)) * world_.step + 1.0F;
      if (glm::distance(mover.from.centre_of_mass, now->centre_of_mass) > furthest)
        return std::nullopt;
    } else if (known != nullptr) {
      mover.from = known->from;
    } else if (now->inverse_mass > 0.0F) {
      const Contact::Side first = earliest_contact(side);
      const WorldPoint shift = first.point - now->pose.to_world(first.local_point);
      mover.from.pose.position += shift;
      mover.from.centre_of_mass += shift;
      mover.from.linear_velocity = first.velocity;
      mover.from.angular_velocity = first.spin;
    } else {
      move_back(mover.from, world_.step);
    }
    mover.state.pose = mover.from.pose;
    mover.state.centre_of_mass = mover.from.centre_of_mass;
    mover.is_rewound = mover.kind == Mover::Kind::engine && now->inverse_mass > 0.0F;
    if (mover.is_rewound) {
      mover.state.linear_velocity = mover.from.linear_velocity + acceleration * world_.step;
      mover.state.angular_velocity = mover.from.angular_velocity;
    }
    return mover;
  }

  /// With an engine's own sub-steps, a body has felt some of the blow by its later contacts.
  Contact::Side earliest_contact(const Contact::Side& side) const {
    for (const Contact& contact : contacts_) {
      if (contact.a.body == side.body) return contact.a;
      if (contact.b.body == side.body) return contact.b;
    }
    return side;
  }

  void keep(const Mover& mover) {
    Mover*& known = crushes_.mover_of[mover.body.value];
    if (known == nullptr) known = &crushes_.movers.emplace_back();
    if (mover.is_rewound && !known->is_rewound) rewound_.push_back(known);
    *known = mover;
  }

  /// The collision keeps its old shape while the metal folds, so it also meets what is behind the
  /// face. True if a crash that is under way accounts for the patch.
  bool joins_a_crash(const Patch& patch) {
    for (Crush& crush : crushes_.all) {
      const bool is_known = is_against(crush, patch.own.body, patch.other.body);
      const Mover& second = *crushes_.find_mover(crush.bodies[1]);
      if (is_known && (crush.bed.side_count() == 2 || crush.bodies[0] != patch.own.body))
        return true;
      if (crush.bodies[0] != patch.own.body ||
          !crush.bed.covers(second.state.pose.to_body(patch.other.point))) {
        continue;
      }
      if (is_known) return true;
      const std::optional<RigidBodyState> other = world_.physics.state(patch.other.body);
      if (!other || !is_at_a_standstill(*other) || !is_at_a_standstill(second.state)) continue;
      if (!is_hidden_by(crush.bed, second.state.pose, world_.physics, patch, other->pose)) continue;
      crush.alike.push_back(patch.other.body);
      if (const std::optional<Mover> own = mover_of(patch.own, false)) keep(*own);
      return true;
    }
    return false;
  }

  Folding folding_of(const Mover& mover, Vec3 push, std::optional<Vec3> tangent) const {
    const Member& member = *world_.find(mover.body);
    const Lattice* dents = &Inside::lattice(member.body);
    for (const Crush& crush : crushes_.all) {
      for (std::size_t side = 0; side < crush.bed.side_count() && member.is_folding; ++side) {
        const Folding& other = crush.bed.side(side);
        if (crush.bodies[side] == mover.body && other.definition == member.body.definition() &&
            !crush.bed.is_set()) {
          dents = &other.met;
        }
      }
    }
    const Pose& pose = mover.state.pose;
    const Vec3 inward = pose.direction_to_body(push);
    return {member.body.definition(),
            *dents,
            member.body.damage_scale(),
            1.0F / mover.state.inverse_mass,
            inward,
            tangent ? pose.direction_to_body(*tangent) : any_across(inward),
            world_.options.memory};
  }

  /// The area that a member shows to a push.
  float outline_of(const Contact::Side& side) const {
    const Vec3 size = Inside::lattice(world_.find(side.body)->body).grid().skin_bounds.size();
    return glm::dot(glm::abs(side.local_push), size.x * size.y * size.z / size);
  }

  /// Nothing if it touches outside its lattice.
  std::optional<Vec3> touched_on(const Contact::Side& side) const {
    const Pose pose = world_.physics.state(side.body).value_or(RigidBodyState{}).pose;
    const Vec3 point = touched_point(world_.physics, side, pose);
    if (!world_.find(side.body)->body.decide({point, side.local_push})) return std::nullopt;
    return point;
  }

  float friction_of(const Patch& patch) const {
    const YieldingPair pair{patch.own.body, patch.other.body};
    const auto found = std::ranges::find_if(contacts_, [&](const Contact& contact) {
      return pair.is_of(contact.a.body, contact.b.body);
    });
    return found != contacts_.end() && found->friction > 0.0F ? found->friction : 0.0F;
  }

  void begin(Patch patch, std::array<Mover, 2> movers) {
    std::optional<Vec3> touched = touched_on(patch.own);
    if (!touched) return;
    std::optional<Vec3> other_touched;
    Member* other_member = world_.find(patch.other.body);
    if (can_fold(world_, other_member) && world_.may_dent(*other_member, patch.own.body))
      other_touched = touched_on(patch.other);
    // The columns stand on the smaller face, which they then cover wholly.
    if (other_touched && outline_of(patch.other) < 0.8F * outline_of(patch.own)) {
      patch = {patch.other, patch.own, -patch.push, -patch.approach};
      std::swap(movers[0], movers[1]);
      std::swap(touched, other_touched);
    }

    Memory memory = world_.options.memory;
    std::pmr::vector<RigidBodyId> alike(memory);
    const RigidBodyState& second = movers[1].state;
    const float reach =
        glm::length(Inside::lattice(world_.find(patch.own.body)->body).grid().bounds.size());
    Anvil anvil = other_touched
                      ? Anvil{*other_touched, second.pose.direction_to_body(fold_direction(patch))}
                      : measure_anvil(world_.physics, patch, second, reach, alike);
    anvil.friction = friction_of(patch);
    const Vec3 push = second.pose.rotation * anvil.normal;
    Bed bed(
        folding_of(movers[0], push,
                   other_touched ? std::nullopt
                                 : std::optional(second.pose.rotation * anvil.face.tangent)),
        other_touched ? std::optional(folding_of(movers[1], -push, std::nullopt)) : std::nullopt,
        anvil, touched.value_or(Vec3(0.0F)), memory);
    const float overlap = bed.lay(world_.physics, movers[0], movers[1]);
    if (std::ranges::none_of(bed.columns(), [](const Column& each) { return each.cover > 0.0F; }))
      return;
    back_off(movers, push, overlap);
    bed.seat(movers[0], movers[1]);

    Crush& crush = crushes_.all.emplace_back(Crush{{patch.own.body, patch.other.body},
                                                   std::move(alike),
                                                   std::move(bed),
                                                   std::pmr::vector<FoldedDent>(memory),
                                                   patch.closing_speed()});
    for (const Mover& mover : movers) keep(mover);
    const std::array points{touched, other_touched};
    for (std::size_t side = 0; side < crush.bed.side_count(); ++side) {
      Member& member = *world_.find(crush.bodies[side]);
      member.is_folding = true;
      const RigidBodyId other = crush.bodies[1 - side];
      crush.dents.push_back(
          {{member.party(movers[side].state.kind),
            world_.party_of(other, world_.physics.state(other).value_or(RigidBodyState{})),
            world_.time, patch.other.point, side == 0 ? push : -push,
            points[side].value_or(Vec3(0.0F))},
           member.body.epoch(),
           std::nullopt,
           Lattice(Inside::lattice(member.body).grid(), memory)});
      --presses_left_;
    }
  }

  /// An engine that does not sweep finds a contact up to a step late.
  void back_off(std::array<Mover, 2>& movers, Vec3 push, float overlap) const {
    const auto is_free = [&](const Mover& mover) {
      return std::ranges::none_of(crushes_.all, [&](const Crush& crush) {
        return std::ranges::count(crush.bodies, mover.body) != 0;
      });
    };
    float closing = 0.0F;
    if (is_free(movers[0])) closing -= glm::dot(movers[0].state.linear_velocity, push);
    if (is_free(movers[1])) closing += glm::dot(movers[1].state.linear_velocity, push);
    if (overlap <= 0.0F || closing < 1.0F) return;
    for (Mover& mover : movers) {
      if (is_free(mover)) move_back(mover.state, std::min(overlap / closing, world_.step));
    }
  }

  World::State& world_;
  Crushes& crushes_;
  std::span<const Contact> contacts_;
  std::pmr::vector<const Mover*> rewound_;  ///< In this step.
  int presses_left_;
  float fall_ = 0.0F;  ///< m/s² of the member in hand, with which what it hits is taken to fall.
};

}  // namespace

void begin_crushes(World::State& world, std::span<const Patch> patches,
                   std::span<const Contact> contacts) {
  if (world.step == 0.0F || world.step > Crushes::longest_step) return;
  CrushStarter starter(world, contacts);
  for (const Patch& patch : patches) starter.weigh(patch);
  if (std::ranges::none_of(world.crushes->movers, &Mover::is_rewound)) return;
  world.for_each_member([&](const Member& member) { starter.rewind_if_hitched(member, patches); });
  for (bool spreads = true; spreads;) {
    spreads = false;
    for (const Patch& patch : patches) spreads = starter.spread_rewinding(patch) || spreads;
  }
}

bool is_absorbed(World::State& world, const Patch& patch) {
  const Crushes& crushes = *world.crushes;
  return is_folding_against(crushes, patch) ||
         (is_falling_back(crushes, patch) && can_fold(world, world.find(patch.own.body)));
}

}  // namespace crumple
