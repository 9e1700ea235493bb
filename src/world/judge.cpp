#include "base/packing.h"
#include "body/inside.h"
#include "body/lattice.h"
#include "contact/probe.h"
#include "crush/anvil.h"
#include "world/crushes.h"
#include "world/true_motion.h"
#include "world/world_state.h"

namespace crumple {
namespace {

/// Length units. A dent that others have made to within this is not made again.
constexpr std::uint16_t least_remainder = 5;

/// m/s. A smaller change of speed in a step may be friction's.
constexpr float least_stop = 1.0F;

/// A loose thing that a member pushes along closes on nothing. When a wall stops it, the member
/// runs into it with all the velocity that it has lost, which this returns.
Vec3 velocity_lost_by(World::State& world, const Contact::Side& pushed, Vec3 push) {
  if (glm::dot(pushed.velocity, push) < least_stop || world.find(pushed.body) != nullptr ||
      world.part_owners.find(pushed.body) != nullptr)
    return Vec3(0.0F);
  const std::optional<RigidBodyState> now = world.physics.state(pushed.body);
  if (!now || now->inverse_mass == 0.0F) return Vec3(0.0F);
  const float lost = glm::dot(pushed.velocity - now->linear_velocity, push);
  return lost > least_stop ? push * lost : Vec3(0.0F);
}

class Judge {
 public:
  Judge(World::State& world, int& presses_left) : world_(world), presses_left_(presses_left) {}

  /// A full repair begins another epoch, and the episodes go with the old one.
  void forget_repaired(Member& member) {
    for (auto dent = member.open_dents.begin(); dent != member.open_dents.end();) {
      const std::optional<Command>& command = dent->command;
      const bool is_stale = command && command->epoch != member.body.epoch();
      if (is_stale) report(*dent);
      dent = is_stale ? member.open_dents.erase(dent) : dent + 1;
    }
  }

  void weigh(const Patch& patch) {
    Member& member = *world_.find(patch.own.body);
    auto open = std::ranges::find_if(member.open_dents,
                                     [&](const OpenDent& dent) { return covers(dent, patch); });
    if (open != member.open_dents.end() &&
        open->episode.is_new_blow(patch, world_.time, open->event.depth)) {
      close(member, *open);
      member.open_dents.erase(open);
      open = member.open_dents.end();
    }
    const bool is_new = open == member.open_dents.end();
    if (is_new && !can_dent(member, patch.closing_speed())) return;
    if (is_new && !world_.may_dent(member, patch)) return;

    const std::optional<RigidBodyState> own = world_.physics.state(patch.own.body);
    const std::optional<RigidBodyState> other = world_.physics.state(patch.other.body);
    if (!own || !other) return;
    OpenDent& dent =
        is_new ? member.open_dents.emplace_back(OpenDent{Episode(patch, world_.time), {}}) : *open;
    dent.episode.add(loss_of(member, patch, *own, *other), world_.time);
    if (dent.command) {
      revise(member, dent, *dent.command, false);
    } else if (!dent.is_void && can_dent(member, dent.episode.delta_v())) {
      begin(member, dent, patch, *own, *other);
    }
  }

  /// Reports the blows that are over, and ends the episodes that can grow no more.
  void conclude(Member& member) {
    for (OpenDent& dent : member.open_dents) {
      if (!dent.episode.is_under_way(world_.time)) report(dent);
      if (dent.episode.has_ended(world_.time)) close(member, dent);
    }
    std::erase_if(member.open_dents,
                  [&](const OpenDent& dent) { return dent.episode.has_ended(world_.time); });
  }

 private:
  /// A car that strikes a wall with one end of its side swings round and strikes with the other.
  /// If the first press reaches that end too, it is all one collision.
  static bool covers(const OpenDent& dent, const Patch& patch) {
    if (!dent.episode.is_like(patch)) return false;
    if (dent.episode.is_near(patch)) return true;
    if (!dent.command) return false;
    const auto& press = std::get<DentAction>(dent.command->action);
    const Vec3 push = unpack_direction(press.direction);
    const Vec3 offset = patch.own.local_point - dent.event.body_point;
    const auto is_within = [&](Vec3 axis, std::size_t edge) {
      const float along = glm::dot(offset, axis);
      return std::abs(along) < unpack_length(press.face.distances[along > 0.0F ? edge : edge + 1]);
    };
    const Vec3 tangent = unpack_direction(press.face.tangent);
    return is_within(tangent, 0) && is_within(glm::cross(push, tangent), 2) &&
           glm::dot(offset, push) < 1.5F * dent.event.depth;
  }

  Loss loss_of(const Member& member, const Patch& patch, const RigidBodyState& own,
               const RigidBodyState& other) const {
    const Member* hitter = world_.find(patch.other.body);
    if (!stands_in(&member, own) && !stands_in(hitter, other))
      return loss_at(patch, own, other, member.mass, world_.step);
    return plastic_loss(patch, true_state(&member, own), true_state(hitter, other));
  }

  static std::uint16_t remaining(std::uint16_t depth, const OpenDent& dent) {
    return static_cast<std::uint16_t>(std::max(depth - dent.done_by_others, 0));
  }

  static bool can_dent(const Member& member, float speed) {
    const Profile& profile = member.body.definition().profile();
    return profile.dents && member.body.damage_scale() > 0.0F && speed > profile.min_delta_v;
  }

  void begin(Member& member, OpenDent& dent, const Patch& patch, const RigidBodyState& own,
             const RigidBodyState& other) {
    Hit hit{touched_point(world_.physics, patch.own, own.pose), patch.own.local_push,
            dent.episode.delta_v(), own.pose.direction_to_body(across(patch.approach, patch.push))};
    if (presses_left_ > 0) {
      const float reach = glm::length(member.body.definition().lattice_bounds().size());
      hit.face =
          measure_whole_face(world_.physics, patch, own.pose, other, reach, world_.options.memory);
    }
    const Vec3 touched = hit.point;
    if (dented_ == &member && before_) {
      const Vec3 rest = before_->unwarp(touched);
      const Vec3 moved = Inside::lattice(member.body).warp(rest) - before_->warp(rest);
      hit.point += moved;
      dent.done_by_others = pack_length(std::max(glm::dot(moved, hit.direction), 0.0F));
    }
    Result<DentAction> action = member.body.decide(hit);
    if (!action) {
      dent.is_void = true;
      ++world_.counters.contacts_outside_lattice;
      return;
    }
    if (action->depth == 0) return;
    action->depth = remaining(action->depth, dent);
    dent.is_void = action->depth < least_remainder && dent.done_by_others > 0;
    if (dent.is_void) return;

    if (presses_left_ <= 0) ++world_.counters.presses_over_budget;
    presses_left_ -= hit.face ? 1 : 0;
    ++(hit.face ? world_.counters.presses : world_.counters.point_hits);
    dent.event = {world_.party_of(patch.own.body, own),
                  world_.party_of(patch.other.body, other),
                  dent.episode.began(),
                  patch.other.point,
                  patch.push,
                  touched};
    enact(member, dent, action.value(), 0, false);
  }

  void revise(Member& member, OpenDent& dent, Command latest, bool last) {
    const DentAction before = std::get<DentAction>(latest.action);
    DentAction harder = member.body.with_speed(before, dent.episode.delta_v());
    harder.depth = remaining(harder.depth, dent);
    // A damage scale that has dropped since the blow must not undo it.
    const bool grew = harder.speed > before.speed && harder.depth >= before.depth;
    if (!grew && !last) return;
    enact(member, dent, grew ? harder : before, latest.episode, last);
  }

  void enact(Member& member, OpenDent& dent, const DentAction& action, std::uint32_t episode,
             bool last) {
    if (!last && std::exchange(dented_, &member) != &member) {
      before_.emplace(Inside::lattice(member.body).grid(), world_.options.memory) =
          Inside::lattice(member.body);
    }
    const std::optional<Command> command =
        enact_dent(world_, member, action, episode, last, dent.event.other);
    dent.is_void = !command && !dent.command;
    if (!command) return;
    dent.command = command;
    dent.event.delta_v = dent.episode.delta_v();
    dent.event.energy = dent.episode.energy();
    dent.event.depth = unpack_length(action.depth) + unpack_length(dent.done_by_others);
  }

  void report(OpenDent& dent) {
    if (!dent.command || dent.reported) return;
    dent.reported = true;
    world_.report_dent(dent.event, std::get<DentAction>(dent.command->action), dent.command->epoch);
  }

  void close(Member& member, OpenDent& dent) {
    report(dent);
    if (dent.command) revise(member, dent, *dent.command, true);
  }

  World::State& world_;
  int& presses_left_;
  /// The body last dented in this step, and its lattice before that. The blows of one step all met
  /// that shape, so a wall of many blocks presses no deeper than one of a single piece.
  const Member* dented_ = nullptr;
  std::optional<Lattice> before_;
};

}  // namespace

void renumber_episodes(World::State& world, Member& member,
                       const std::function<std::uint32_t(const Command&)>& next) {
  for (OpenDent& dent : member.open_dents) {
    if (!dent.command) continue;
    dent.command->episode = next(*dent.command);
    dent.command->epoch = member.body.epoch();
    if (dent.command->episode != 0) continue;
    if (!std::exchange(dent.reported, true)) world.coming.dents.push_back(dent.event);
    dent.command.reset();
    dent.is_void = true;
  }
  renumber_folds(world, member, next);
}

std::optional<Command> enact_dent(World::State& world, Member& member, const DentAction& dent,
                                  std::uint32_t episode, bool last, const Party& other) {
  // Metal takes a few steps to give way, in which the other owner's report may come.
  if (episode == 0 && world.replication &&
      world.replication->is_forestalled(member, other.rigid_body, dent))
    return std::nullopt;
  if (last && world.replication)
    last = world.replication->may_end(member, episode, other.rigid_body);
  const Command command = member.body.stamp(dent, episode, last);
  const Result<bool> applied = member.body.apply(command);
  if (!applied) world.warn(member, applied.error());
  if (!applied || !applied.value()) return std::nullopt;
  member.note_decided(command.action);
  world.announce(member, command, other);
  return command;
}

void judge_contacts(World::State& world, std::span<const Contact> contacts) {
  world.merger.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    const Member* a = world.find(pair.front().a.body);
    const Member* b = world.find(pair.front().b.body);
    if (a == nullptr && b == nullptr) return;
    const Contact& first = pair.front();
    const Vec3 stopped = a != nullptr ? velocity_lost_by(world, first.b, first.normal)
                                      : -velocity_lost_by(world, first.a, -first.normal);
    for (Contact contact : pair) {
      contact.approach +=
          stopped + unseen_velocity(world, a, contact.a) - unseen_velocity(world, b, contact.b);
      if (a != nullptr) world.merger.add(contact, true);
      if (b != nullptr) world.merger.add(contact, false);
    }
  });
  world.judged_at = world.time;
  // Crashes and the judge spend one budget.
  int presses_left = world.options.settings.dents.presses_per_step;
  Judge judge(world, presses_left);
  world.for_each_member([&](Member& member) { judge.forget_repaired(member); });
  const std::span<const Patch> patches = world.merger.merge(world.physics);
  begin_crushes(world, patches, contacts, presses_left);
  for (const Patch& patch : patches) {
    if (!is_absorbed(world, patch)) judge.weigh(patch);
  }
  world.for_each_member([&](Member& member) { judge.conclude(member); });
}

}  // namespace crumple
