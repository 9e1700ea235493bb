// The pool's bodies, and the life of a piece. debris_throw.cpp starts it.

#include "breakable/debris_pool.h"

#include <utility>

#include "base/message.h"
#include "base/poses.h"
#include "base/shape_checks.h"
#include "contact/patch.h"

namespace crumple {
namespace {

/// Under these, in m/s and rad/s, a piece counts as asleep. Engines differ by seconds over that.
constexpr float still_speed = 0.08F;
constexpr float still_spin = 0.5F;
/// s for which a piece still counts as lying on a vehicle, since it may be bouncing.
constexpr double bounce_time = 0.3;
constexpr float last_scale = 0.2F;
/// The body of a piece that is free or sinking.
constexpr BodySetup absent_piece{.kind = BodyKind::debris, .motion = BodySetup::Motion::absent};

}  // namespace

DebrisPool::DebrisPool(Surroundings& world) : world_(world) {
  shards_.profile.lifetime = 6.0F;
  shards_.profile.collides_with_debris = false;
  shards_.tag = tags::glass_shard;
}

DebrisPool::~DebrisPool() {
  destroy_bodies();
  shards_.destroy(world_.physics);
}

void DebrisPool::destroy_bodies() {
  clear();
  for (const Slot& slot : slots_) world_.destroy_bodies({&slot.body, 1});
  slots_.clear();
  slots_by_body_.clear();
}

void DebrisPool::warm_up() {
  if (std::exchange(is_warmed_up_, true) || world_.options.role == NetworkRole::dedicated_server)
    return;
  const DebrisSettings& settings = world_.options.settings.debris;
  const int count = settings.max_live + settings.max_persistent;
  std::pmr::vector<RigidBodyId> bodies(static_cast<std::size_t>(count), world_.options.memory);
  Result<void> made =
      shards_.pieces.empty() ? shards_.build(world_.physics, shards()) : Result<void>{};
  if (made) {
    BodySetup idle = absent_piece;
    idle.shape = shards_.pieces.front().shape;
    idle.mass = 1.0F;
    made = world_.create_bodies(
        std::pmr::vector<BodySetup>(bodies.size(), idle, world_.options.memory), bodies);
  }
  if (!made) return world_.log(error_of("there will be no debris: ", made.error().message));
  std::ranges::sort(bodies);
  slots_.reserve(bodies.size());
  for (const RigidBodyId body : bodies) {
    slots_by_body_.set(body, &slots_.emplace_back(Slot{body}));
    // With a rule from the start, a piece takes no memory when it is thrown.
    world_.contact_table.set_rule(rule_of(slots_.back()));
  }
  live_.reserve(bodies.size());
  shown_.reserve(bodies.size());
}

void DebrisPool::retune(const DebrisSettings& before) {
  const DebrisSettings& now = world_.options.settings.debris;
  if (is_warmed_up_ &&
      (now.max_live != before.max_live || now.max_persistent != before.max_persistent)) {
    destroy_bodies();
    is_warmed_up_ = false;
    warm_up();
  }
  if (now.visible_to_queries == before.visible_to_queries &&
      now.blocks_characters == before.blocks_characters)
    return;
  for (const Slot* slot : live_) {
    const RigidBodyState state = world_.physics.state(slot->body).value_or(RigidBodyState{});
    if (!slot->sinking_since) set_up_body(*slot, state.linear_velocity, state.angular_velocity);
  }
}

BodyRule DebrisPool::rule_of(const Slot& slot) const {
  const auto only_if = [](bool holds, BodyKind kind) {
    return holds ? KindMask::of(kind) : KindMask{};
  };
  const bool meets_debris = slot.set != nullptr && slot.set->profile.collides_with_debris;
  const bool meets_characters = world_.options.settings.debris.blocks_characters;
  return {.body = slot.body,
          .ignored_kinds = KindMask::of(BodyKind::part) | only_if(!meets_debris, BodyKind::debris) |
                           only_if(!meets_characters, BodyKind::character) |
                           only_if(!slot.is_pushed, BodyKind::vehicle),
          .pushed_by = only_if(slot.is_pushed, BodyKind::vehicle)};
}

void DebrisPool::update_rules() {
  for (const Slot* slot : live_) world_.contact_table.set_rule(rule_of(*slot));
}

void DebrisPool::set_up_body(const Slot& slot, Vec3 linear, Vec3 angular) {
  assert(slot.set != nullptr && slot.piece < slot.set->pieces.size());
  const PieceSet::Piece& piece = slot.set->pieces[slot.piece];
  // An adapter may read the rule as it sets the body up.
  world_.contact_table.set_rule(rule_of(slot));
  world_.physics.set_up(slot.body, {.kind = BodyKind::debris,
                                    .motion = BodySetup::Motion::dynamic,
                                    .shape = piece.shape,
                                    .pose = slot.pose,
                                    .linear_velocity = linear,
                                    .angular_velocity = angular,
                                    .mass = piece.mass,
                                    .inertia = inertia_of(piece.bounds.size(), piece.mass),
                                    .restitution = 0.2F,
                                    .drag = 0.25F,
                                    .is_hidden = !world_.options.settings.debris.visible_to_queries,
                                    .may_be_pushed = slot.is_pushed});
}

template <typename Test>
void DebrisPool::end_pieces_if(const Test& has_ended) {
  std::size_t kept = 0;
  for (std::size_t index = 0; index < live_.size(); ++index) {
    Slot& slot = *live_[index];
    if (has_ended(slot)) {
      world_.physics.set_up(slot.body, absent_piece);
      slot = {slot.body};
      continue;
    }
    shown_[kept] = shown_[index];
    live_[kept++] = &slot;
  }
  live_.resize(kept);
  shown_.resize(kept);
}

void DebrisPool::clear() {
  end_pieces_if([](const Slot& /*slot*/) { return true; });
}

void DebrisPool::release(std::uint64_t unit) {
  end_pieces_if([&](const Slot& slot) { return slot.is_persistent && slot.unit == unit; });
}

void DebrisPool::launch(const PieceSet& set, std::size_t piece, const Pose& pose, Vec3 linear,
                        Vec3 angular, std::uint64_t unit) {
  const DebrisSettings& settings = world_.options.settings.debris;
  const bool persists = set.profile.lasts_until_respawn;
  const int budget = persists ? settings.max_persistent : settings.max_live;
  if (budget == 0 || slots_.empty()) return;
  if (std::ranges::count(live_, persists, &Slot::is_persistent) >= budget) {
    ++world_.counters.debris_cut_short;
    const Slot* oldest = *std::ranges::find(live_, persists, &Slot::is_persistent);
    end_pieces_if([&](const Slot& slot) { return &slot == oldest; });
  }
  assert(live_.size() < slots_.size());
  Slot& slot = *std::ranges::find(slots_, nullptr, &Slot::set);
  const bool is_pushed = set.profile.pushed_by_vehicles;
  slot = {slot.body, &set, ++pieces_thrown_, piece, unit, persists, is_pushed, pose, world_.time};
  set_up_body(slot, linear, angular);
  live_.push_back(&slot);
  shown_.push_back(look_of(slot, world_.time));
}

void DebrisPool::take_contact(const Contact& contact, bool from_a) {
  Slot* const* found = slots_by_body_.find(from_a ? contact.a.body : contact.b.body);
  if (found == nullptr || (*found)->set == nullptr) return;
  Slot& slot = **found;
  const auto is_against = [&](KindMask kinds) {
    const auto other = world_.physics.state(from_a ? contact.b.body : contact.a.body);
    return other && kinds.has(other->kind);
  };
  const Vec3 push = from_a ? -contact.normal : contact.normal;
  if (slot.is_pushed && push.y > 0.5F && is_against(KindMask::of(BodyKind::vehicle)))
    slot.on_vehicle_at = world_.time;
  const DebrisSettings& settings = world_.options.settings.debris;
  const float blow = blow_of(contact, world_.step);
  if (blow <= settings.min_impulse_per_kg || slot.hit_at == world_.time ||
      world_.time < slot.hit_at + settings.impact_cooldown) {
    return;
  }
  const KindMask ignored = world_.options.settings.feedback.impact.ignored_kinds;
  if (ignored.bits != 0 && is_against(ignored)) return;
  slot.hit_at = world_.time;
  const float range = std::max(settings.full_impulse_per_kg - settings.min_impulse_per_kg, 1e-3F);
  world_.debris_events.push_back({slot.id, world_.time, contact.a.point, push,
                                  std::min((blow - settings.min_impulse_per_kg) / range, 1.0F),
                                  slot.set->tag});
}

bool DebrisPool::advance_piece(Slot& slot, double now) {
  if (slot.sinking_since) return now < *slot.sinking_since + slot.sink_time - 1e-5;
  const std::optional<RigidBodyState> state = world_.physics.state(slot.body);
  if (!state) return false;
  const DebrisProfile& profile = slot.set->profile;
  slot.pose = state->pose;
  if (glm::length(state->linear_velocity) > still_speed ||
      glm::length(state->angular_velocity) > still_spin)
    slot.still_since = now;
  const bool is_on_vehicle = now < slot.on_vehicle_at + bounce_time;
  // A piece that is asleep reports no contact, and is still where it lay.
  if (is_on_vehicle && state->linear_velocity == Vec3(0.0F)) slot.on_vehicle_at = now;
  if (slot.is_pushed && !is_on_vehicle && profile.vehicle_contact_time > 0.0F &&
      now > slot.born + profile.vehicle_contact_time) {
    slot.is_pushed = false;
    world_.contact_table.set_rule(rule_of(slot));
  }
  if (slot.is_persistent) return true;

  const auto left = static_cast<float>(slot.born + profile.lifetime - now);
  const bool has_rested = now > slot.still_since && now >= slot.still_since + profile.rest_time;
  if (!has_rested && left > std::min(profile.sink_time, 0.25F * profile.lifetime)) return true;
  slot.sinking_since = now;
  slot.sink_time = std::min(profile.sink_time, left);
  world_.physics.set_up(slot.body, absent_piece);
  return slot.sink_time > 1e-5F;
}

DebrisPiece DebrisPool::look_of(const Slot& slot, double now) const {
  DebrisPiece look{slot.id, slot.set->type, slot.piece, slot.pose, 1.0F, slot.body};
  if (!slot.sinking_since) return look;
  const PieceSet::Piece& piece = slot.set->pieces[slot.piece];
  const Vec3 edges = piece.bounds.size();
  const float share = static_cast<float>(now - *slot.sinking_since) / slot.sink_time;
  const float depth = std::max({edges.x, edges.y, edges.z}) + 0.1F;
  look.scale = glm::mix(1.0F, last_scale, share);
  look.pose.position = slot.pose.to_world(piece.centre_of_mass * (1.0F - look.scale)) -
                       WorldPoint(upwards * (depth * share));
  return look;
}

void DebrisPool::after_step(std::span<const Contact> contacts) {
  if (live_.empty()) return;
  for (const Contact& contact : contacts) {
    take_contact(contact, true);
    take_contact(contact, false);
  }
  const double now = world_.time + world_.step;
  end_pieces_if([&](Slot& slot) { return !advance_piece(slot, now); });
  for (std::size_t index = 0; index < live_.size(); ++index)
    shown_[index] = look_of(*live_[index], now);
}

}  // namespace crumple
