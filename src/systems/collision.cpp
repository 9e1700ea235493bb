#include "systems/collision.h"

namespace crumple {

float Collision::urgency(const WorldBody& body) const {
  const std::optional<CollisionBlocks>& made = of(body).blocks;
  return made ? made->urgency() : 0.0F;
}

std::span<const Block> Collision::blocks(const WorldBody& body) const {
  const std::optional<CollisionBlocks>& made = of(body).blocks;
  return made ? made->blocks() : std::span<const Block>();
}

CollisionStatus Collision::status(const WorldBody& body) const {
  const std::optional<CollisionBlocks>& made = of(body).blocks;
  return {blocks(body), made ? made->error() : 0.0F, is_behind(body) || urgency(body) > 0.0F};
}

void Collision::move_wheels(const WorldBody& body) const {
  for (std::size_t wheel = 0; wheel < body.description().wheels.size(); ++wheel) {
    const WheelMount mount = body.damage.wheel_mount(wheel);
    world_.physics.move_wheel(body.rigid_body, wheel, mount.offset, mount.tilt);
  }
}

void Collision::follow(const WorldBody& body) {
  BodyCollision& own = of(body);
  own.followed_revision = body.shape_revision();
  move_wheels(body);
  const CollisionSettings& settings = world_.settings().collision;
  if (settings.deform && body.profile().deform_collision) {
    if (!own.blocks) own.blocks.emplace(body.definition(), settings, world_.memory());
    own.blocks->notice(body.damage);
  }
  if (std::ranges::count(queue_, &body, &Rebuild::body) == 0) queue_.push_back({&body});
}

/// Spends the step's hulls on the worst errors of all the bodies in the queue.
void Collision::build_hulls() {
  const int budget = world_.settings().collision.rebuilds_per_step;
  // A crowd needs the whole budget, but one crash alone is better spread over a few steps. So a
  // body's share starts small, and grows as it waits.
  const int share = std::max(budget / 6, std::min(budget, 6));
  for (Rebuild& each : queue_) each = {each.body, each.waited + 1, 0, urgency(*each.body)};
  // A cut builds two hulls, so the last one of the budget is left unless it is the only one.
  int built = 0;
  while (!queue_.empty() && (built == 0 || built + 2 <= budget)) {
    Rebuild& worst = *std::ranges::max_element(queue_, {}, &Rebuild::urgency);
    std::optional<CollisionBlocks>& made = of(*worst.body).blocks;
    if (!made || worst.urgency == 0.0F) break;
    const int hulls = made->work(worst.body->damage);
    built += hulls;
    worst.hulls += hulls;
    const bool may_go_on = worst.hulls + 2 <= share + 2 * (worst.waited - 1);
    worst.urgency = may_go_on || worst.hulls == 0 ? made->urgency() : 0.0F;
  }
  world_.counters.hulls_built += static_cast<std::uint64_t>(built);
}

void Collision::derive(const std::function<void(const WorldBody&)>& on_change) {
  // A crash is measured against the collision that it met, so hulls wait until the metal stops.
  std::erase_if(queue_, [&](const Rebuild& each) {
    if (!log_.is_folding(*each.body)) return false;
    of(*each.body).followed_revision.reset();
    return true;
  });
  world_.bodies.for_each([&](const WorldBody& body) {
    if (!is_behind(body) || log_.is_mid_blow(body)) return;
    on_change(body);
    follow(body);
  });
  build_hulls();
}

void Collision::write_back() {
  for (const Rebuild& each : queue_) {
    BodyCollision& own = of(*each.body);
    if (!own.blocks || own.handed_revision == own.blocks->revision()) continue;
    own.handed_revision = own.blocks->revision();
    world_.bodies.warn(*each.body,
                       world_.physics.set_blocks(each.body->rigid_body, own.blocks->blocks()));
  }
  std::erase_if(queue_, [&](const Rebuild& each) { return urgency(*each.body) == 0.0F; });
  world_.counters.collision_waits += queue_.size();
}

void Collision::resend(const WorldBody& body) const {
  if (of(body).blocks)
    world_.bodies.warn(body, world_.physics.set_blocks(body.rigid_body, blocks(body)));
  move_wheels(body);
}

void Collision::start_over(const WorldBody& body) {
  BodyCollision& own = of(body);
  own.followed_revision.reset();
  if (!own.blocks) return;
  own.blocks.reset();
  own.handed_revision = 0;
  world_.bodies.warn(body, world_.physics.set_blocks(body.rigid_body, {}));
}

void Collision::removed(const WorldBody& body) {
  std::erase_if(queue_, [&](const Rebuild& each) { return each.body == &body; });
}

void Collision::before_reset(const WorldBody& body, const Reset& reset) {
  // Blocks follow any dents by themselves, but only on the shapes that they were cut from.
  if (reset.cause != Reset::Cause::redefine) return;
  for (std::size_t wheel = 0; wheel < body.description().wheels.size(); ++wheel)
    world_.physics.move_wheel(body.rigid_body, wheel, WheelMount{}.offset, WheelMount{}.tilt);
  start_over(body);
}

const char* Collision::fault_of(const WorldBody& body) const {
  const BodyCollision& own = of(body);
  if (own.blocks && own.handed_revision != own.blocks->revision())
    return "the engine lacks its latest blocks";
  if (urgency(body) > 0.0F && own.followed_revision &&
      std::ranges::count(queue_, &body, &Rebuild::body) != 1)
    return "it needs hulls, and is not in the queue once";
  return nullptr;
}

}  // namespace crumple
