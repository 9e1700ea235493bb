// Decides which of a step's blows the metal absorbs, and sets each crash up.

#include "base/poses.h"
#include "body/inside.h"
#include "contact/probe.h"
#include "crush/anvil.h"
#include "world/rewinder.h"

namespace crumple {
namespace {

/// What a blow leaves with less than this share of its speed has something behind it.
constexpr float held_share = 0.1F;

bool can_fold(const World::State& world, const Member* member) {
  if (member == nullptr) return false;
  const BodyDescription& description = member->body.definition().description();
  const Profile& profile = description.profile;
  // A body must end up where its collision lets it be.
  return profile.crush_model == CrushModel::force && profile.dents &&
         member->body.damage_scale() > 0.0F && world.options.settings.collision.deform &&
         profile.deform_collision && !description.collision.empty() && world.physics.can_yield();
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

class CrushStarter {
 public:
  CrushStarter(World::State& world, std::span<const Contact> contacts, Rewinder& rewinder)
      : world_(world),
        crushes_(*world.crushes),
        contacts_(contacts),
        rewinder_(rewinder),
        presses_left_(world.options.settings.dents.presses_per_step) {}

  void weigh(const Patch& patch) {
    Member& member = *world_.find(patch.own.body);
    if (!can_fold(world_, &member) || (member.is_folding && joins_a_crash(patch))) return;
    rewinder_.fall_with(member);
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

    const std::optional<Mover> first = rewinder_.mover_of(patch.own, false);
    std::optional<Mover> second = rewinder_.mover_of(patch.other, is_held);
    if (!first || !second) return;
    rewinder_.refine(*second, *first, *own, *other);
    const float share =
        first->state.inverse_mass / (first->state.inverse_mass + second->state.inverse_mass);
    if (share > lightest_share && patch.closing_speed() * share > least)
      begin(patch, {*first, *second});
  }

 private:
  /// The collision keeps its old shape while the metal folds, so it also meets what is behind the
  /// face. True if a crash that is under way accounts for the patch.
  bool joins_a_crash(const Patch& patch) {
    for (Crush* each : crushes_.of(patch.own.body)) {
      Crush& crush = *each;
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
      if (const std::optional<Mover> own = rewinder_.mover_of(patch.own, false))
        rewinder_.keep(*own);
      return true;
    }
    return false;
  }

  Folding folding_of(const Mover& mover, Vec3 push, std::optional<Vec3> tangent) const {
    const Member& member = *world_.find(mover.body);
    const Lattice* dents = &Inside::lattice(member.body);
    for (const Crush* each : crushes_.of(mover.body)) {
      const Crush& crush = *each;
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

    for (const Mover& mover : movers) rewinder_.keep(mover);
    Crush& crush = crushes_.add({{patch.own.body, patch.other.body},
                                 std::move(alike),
                                 std::move(bed),
                                 std::pmr::vector<FoldedDent>(memory),
                                 patch.closing_speed()});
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
    const auto is_free = [&](const Mover& mover) { return crushes_.of(mover.body).empty(); };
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
  Rewinder& rewinder_;
  int presses_left_;
};

}  // namespace

void begin_crushes(World::State& world, std::span<const Patch> patches,
                   std::span<const Contact> contacts) {
  if (world.step == 0.0F || world.step > Crushes::longest_step) return;
  Rewinder rewinder(world, contacts);
  CrushStarter starter(world, contacts, rewinder);
  for (const Patch& patch : patches) starter.weigh(patch);
  rewinder.spread(patches);
}

bool is_absorbed(World::State& world, const Patch& patch) {
  const Crushes& crushes = *world.crushes;
  return is_folding_against(crushes, patch) ||
         (is_falling_back(crushes, patch) && can_fold(world, world.find(patch.own.body)));
}

}  // namespace crumple
