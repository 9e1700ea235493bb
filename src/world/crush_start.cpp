// Decides which of a step's blows the metal absorbs.

#include "base/poses.h"
#include "crush/anvil.h"
#include "world/crush_laying.h"
#include "world/squeezes.h"

namespace crumple {
namespace {

/// What a blow leaves with less than this share of its speed has something behind it.
constexpr float held_share = 0.1F;

/// m/s at which a steady force crushes. Faster, the mass behind it would carry it too far.
constexpr float squeezing_speed = 0.1F;
constexpr float any_speed = std::numeric_limits<float>::max();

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
  CrushStarter(World::State& world, Rewinder& rewinder, int& presses_left)
      : world_(world), crushes_(*world.crushes), rewinder_(rewinder), presses_left_(presses_left) {}

  void weigh(const Patch& patch) {
    Member& member = *world_.find(patch.own.body);
    if (!can_fold(world_, &member) || (member.is_folding && joins_a_crash(patch))) return;
    rewinder_.fall_with(member);
    const float least = std::max(member.body.definition().profile().min_delta_v, 0.2F);
    if (patch.closing_speed() <= least || presses_left_ <= 0 || is_falling_back(crushes_, patch) ||
        world_.squeezes->accounts_for(patch, world_.time))
      return;
    // A body that is folding between two things must give way to both, whoever tells of each dent.
    const bool is_anothers = !world_.may_dent(member, patch);
    if (is_anothers &&
        (!member.is_folding || world_.scenery.spares(patch.own.body, patch.other.body)))
      return;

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
      // Nothing but the car holds one that has fallen on it, so the engine must keep them apart.
      if (is_tree && (!is_held || world_.scenery.is_toppling(patch.other.body))) return;
    }

    const std::optional<Mover> first = rewinder_.mover_of(patch.own, false);
    std::optional<Mover> second = rewinder_.mover_of(patch.other, is_held);
    if (!first || !second) return;
    rewinder_.refine(*second, *first, *own, *other);
    const float share =
        first->state.inverse_mass / (first->state.inverse_mass + second->state.inverse_mass);
    if (share <= lightest_share || patch.closing_speed() * share <= least) return;
    const int folds = begin(patch, {*first, *second});
    if (folds == 0 || !is_anothers) return;
    for (FoldedDent& dent : crushes_.all.back().dents) dent.is_void = true;
  }

  /// The metal gives way on both sides.
  void squeeze(const Squeeze& squeeze) {
    const RigidBodyId body = squeeze.pressed.own.body;
    Member& member = *world_.find(body);
    if (presses_left_ <= 0 || !crushes_.of(body).empty() ||
        !world_.may_dent(member, squeeze.pressed))
      return world_.squeezes->resume(body);
    rewinder_.fall_with(member);
    const auto give_way = [&](Patch patch, Vec3 way, float speed) {
      std::optional<Mover> first = rewinder_.mover_of(patch.own, !squeeze.backed);
      std::optional<Mover> second = rewinder_.mover_of(patch.other, false);
      if (!first || !second || !world_.may_dent(member, patch)) return;
      if (!squeeze.backed) first->kind = Mover::Kind::pinned;
      // A copy is moved by its corrections, which are no force. It stands on its wheels.
      if (const Member* presser = world_.find(second->body);
          presser != nullptr && presser->is_remote) {
        second->kind = Mover::Kind::ghost;
        second->is_rewound = false;
        second->state.linear_velocity = second->state.angular_velocity = Vec3(0.0F);
        second->state.inverse_inertia = Mat3(0.0F);
      }
      // Bodies at rest have only noise for a velocity, and the metal folds the way it is driven.
      patch.approach = way * squeezing_speed;
      begin(patch, {*first, *second}, speed);
    };
    const Vec3 way = squeeze.backed ? -squeeze.backed->push : -upwards;
    give_way(squeeze.pressed, way, squeeze.is_driven ? any_speed : squeezing_speed);
    if (squeeze.backed) give_way(*squeeze.backed, -way, any_speed);
  }

  /// Begins the crash against what stands behind the face of another, once the body reaches that.
  /// An engine that keeps only a few points for each pair may have none of it.
  void reach_behind(Crush& crush) {
    const Anvil& anvil = crush.bed.anvil();
    if (!anvil.behind || crush.has_reached_behind || crush.bed.is_set() || presses_left_ <= 0)
      return;
    const Member* member = world_.find(crush.bodies[0]);
    if (member == nullptr) return;
    const RigidBodyState& own = member->stepped_from;
    const Pose level = crushes_.find_mover(crush.bodies[1])->state.pose;
    const Vec3 normal = level.rotation * anvil.normal;
    const WorldPoint behind = level.to_world(*anvil.behind);
    const WorldPoint nose = own.pose.to_world(crush.bed.touched());
    const Vec3 velocity = own.velocity_at(nose);
    if (glm::dot(Vec3(nose - behind) + velocity * world_.step, normal) > 0.0F) return;
    crush.has_reached_behind = true;

    const std::optional<RayHit> met =
        world_.physics.cast_world_ray({behind + WorldPoint(normal * 0.05F), -normal, 0.1F,
                                       KindMask::of(BodyKind::world), crush.bodies[0]});
    if (!met || met->body != crush.bodies[1] || glm::dot(met->normal, normal) <= 0.0F) return;
    const Patch patch{
        {crush.bodies[0], nose, crush.bed.touched(), own.pose.direction_to_body(met->normal),
         velocity},
        {met->body, met->point, level.to_body(met->point), level.direction_to_body(-met->normal)},
        met->normal,
        -velocity,
        anvil.friction};
    const std::optional<Mover> first = rewinder_.mover_of(patch.own, false);
    const std::optional<Mover> second = rewinder_.mover_of(patch.other, false);
    if (first && second && !joins_a_crash(patch)) begin(patch, {*first, *second});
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
      if (is_known) {
        const YieldingPair pair = yielding_pair_of({}, {}, crush.bed, second.state.pose);
        if (pair.is_before_face(patch.other.point)) continue;
        return true;
      }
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

  int begin(const Patch& patch, const std::array<Mover, 2>& movers,
            std::optional<float> squeeze_speed = {}) {
    const int folds = lay_crush(world_, rewinder_, patch, movers, squeeze_speed);
    presses_left_ -= folds;
    return folds;
  }

  World::State& world_;
  Crushes& crushes_;
  Rewinder& rewinder_;
  int& presses_left_;
};

}  // namespace

bool can_give_way(const World::State& world, const Member* member) {
  if (member == nullptr) return false;
  const BodyDescription& description = member->body.definition().description();
  // A body must end up where its collision lets it be.
  return description.profile.dents && member->body.damage_scale() > 0.0F &&
         world.options.settings.collision.deform && description.profile.deform_collision &&
         !description.collision.empty() && world.physics.can_yield();
}

bool can_fold(const World::State& world, const Member* member) {
  return can_give_way(world, member) &&
         member->body.definition().profile().crush_model == CrushModel::force;
}

bool take_into_crush(World::State& world, const Member& member, RigidBodyId piece,
                     const RayHit& surface) {
  for (Crush* crush : world.crushes->of(member.rigid_body)) {
    const RigidBodyState& second = world.crushes->find_mover(crush->bodies[1])->state;
    const Anvil& anvil = crush->bed.anvil();
    const float height = glm::dot(second.pose.to_body(surface.point) - anvil.point, anvil.normal);
    if (crush->bodies[0] != member.rigid_body || !is_at_a_standstill(second) ||
        !pushes_alike(second.pose.rotation * anvil.normal, surface.normal) || height > 0.06F) {
      continue;
    }
    if (!is_against(*crush, member.rigid_body, piece)) crush->alike.push_back(piece);
    return true;
  }
  return false;
}

void begin_crushes(World::State& world, std::span<const Patch> patches,
                   std::span<const Contact> contacts, int& presses_left) {
  if (world.step == 0.0F || world.step > Crushes::longest_step) return;
  Rewinder rewinder(world, contacts);
  CrushStarter starter(world, rewinder, presses_left);
  for (const Squeeze& squeeze : world.squeezes->find(world, patches)) starter.squeeze(squeeze);
  for (const Patch& patch : patches) starter.weigh(patch);
  for (Crush& crush : world.crushes->all) starter.reach_behind(crush);
  rewinder.spread(patches);
}

bool is_absorbed(World::State& world, const Patch& patch) {
  const Crushes& crushes = *world.crushes;
  return is_folding_against(crushes, patch) || world.squeezes->accounts_for(patch, world.time) ||
         (is_falling_back(crushes, patch) && can_fold(world, world.find(patch.own.body)));
}

}  // namespace crumple
