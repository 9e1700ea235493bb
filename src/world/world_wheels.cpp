// A world's wheels, and the dirt that they throw.

#include "base/message.h"
#include "base/owned.h"
#include "body/dirt_grid.h"
#include "body/image.h"
#include "body/inside.h"
#include "world/world_state.h"

namespace crumple {
namespace {

/// Changes of a body's dirt grid a second. Between them its wheels only add up what they throw.
constexpr double dirt_rate = 10.0;

void soil(World::State& world, Body& body, std::span<const Spray> sprays, float drying) {
  DirtGrid& dirt = Inside::dirt(body);
  const std::uint64_t before = dirt.revision();
  dirt.borrow(sprays, world.dirt_reserve);
  dirt.soil(sprays, drying);
  dirt.give_back(world.dirt_reserve);
  world.counters.dirt_updates += dirt.revision() != before ? 1 : 0;
}

/// Applies the sprays and the drying that have built up. Another peer's body gets neither.
void settle_dirt(World::State& world, Member& member) {
  const float drying_time = world.options.settings.dirt.drying_time;
  const float waited = std::exchange(member.dirt_waited, 0.0F);
  const float drying =
      drying_time > 0.0F && !member.is_remote ? std::min(waited / drying_time, 1.0F) : 0.0F;
  if (member.is_remote) member.wheels.clear_sprays();
  soil(world, member.body, member.wheels.sprays(), drying);
  member.wheels.clear_sprays();
  for (const LoosePart& part : member.loose) {
    if (Body* lost = Imaging::layer(member.body, part.index() + 1)) soil(world, *lost, {}, drying);
  }
}

/// A fill has its amount in `wash.share`.
Result<void> rinse(World::State& world, BodyId id, std::optional<DirtChannel> filled,
                   const Wash& wash) {
  const Result<Member*> found = governed(world, id, "fill or wash");
  if (!found) return found.error();
  Member& member = *found.value();
  settle_dirt(world, member);
  Result<void> done = filled ? member.body.fill(*filled, wash.share) : member.body.wash(wash);
  if (done && world.replication) world.replication->rinsed(member, filled, wash);
  return done;
}

}  // namespace

void index_surfaces(World::State& world) {
  const SurfaceTable& table = world.options.settings.wheels.surfaces;
  if (!table.failure.empty()) {
    world.surroundings.log(error_of(
        "wheels.surfaces did not load, so wheels are silent and throw no dirt: ", table.failure));
  }
  const auto check_loop = [&](const Surface& row) {
    if (row.sound.empty() || row.sound_loops) return;
    world.surroundings.log(error_of("wheels.surfaces: the rolling sound \"", row.sound, "\" of ",
                                    row.name, " is not marked as a loop"));
  };
  std::ranges::for_each(table.rows, check_loop);
  check_loop(table.default_row);

  Memory memory = world.options.memory;
  SurfaceTable used = table.failure.empty() ? table : SurfaceTable{};
  const auto name_parameter = [&](Surface& row) {
    if (row.intensity_parameter.empty()) {
      row.intensity_parameter = world.options.settings.wheels.intensity_parameter;
    }
  };
  std::ranges::for_each(used.rows, name_parameter);
  name_parameter(used.default_row);
  if (world.surfaces) world.retired_surfaces.push_back(std::move(world.surfaces));
  world.surfaces = make_owned<SurfaceIndex>(memory, std::move(used), memory);
}

WheelContext World::State::wheel_context() {
  return {options.settings,      *surfaces,     time, step, loops_started,
          coming.wheel_surfaces, coming.rolling};
}

void World::State::stop_loops(Member& member) {
  const RigidBodyState state = physics.state(member.rigid_body).value_or(RigidBodyState{});
  member.wheels.stop_loops(member.party(state.kind), wheel_context());
}

void reserve_for_driving(World::State& world, Member& member, std::size_t wheel_count) {
  if (wheel_count <= member.reserved_wheels) return;
  const DirtGrid& dirt = Inside::dirt(member.body);
  const auto most_grids = static_cast<std::size_t>(world.options.settings.dirt.reserved_grids);
  if (member.reserved_wheels == 0 && dirt.can_get_dirty() &&
      world.dirt_reserve.count() < most_grids * dirt_channels.size()) {
    for (std::size_t channel = 0; channel < dirt_channels.size(); ++channel)
      world.dirt_reserve.add(dirt.size());
  }
  member.wheels.reserve(wheel_count);
  world.wheel_scratch.reserve(wheel_count);
  world.reserved_wheels += wheel_count - std::exchange(member.reserved_wheels, wheel_count);
  world.coming.reserve_for_wheels(world.reserved_wheels);
}

void track_wheels(World::State& world) {
  const WheelContext context = world.wheel_context();
  // A dedicated server reads the wheels of its own bodies for their dirt, and for nothing else.
  const bool is_dedicated = world.options.role == NetworkRole::dedicated_server;
  world.for_each_member([&](Member& member) {
    if (is_dedicated && member.is_remote) return;
    const std::optional<RigidBodyState> state = world.physics.state(member.rigid_body);
    const std::span<const WheelContact> wheels =
        state && !state->is_absent
            ? member.wheel_source.read(world.physics, member.rigid_body, *state, member.body,
                                       world.options.settings.wheels, world.wheel_scratch,
                                       world.counters.wheel_rays)
            : std::span<const WheelContact>();
    if (wheels.empty() && member.wheels.is_idle()) return;
    if (wheels.size() != member.wheels.wheels().size()) {
      settle_dirt(world, member);
      reserve_for_driving(world, member, wheels.size());
    }
    member.wheels.step(wheels, member.party(state ? state->kind : BodyKind::vehicle),
                       state ? state->pose : Pose{}, context);
  });
  if (!is_dedicated) return;
  world.coming.wheel_surfaces.clear();
  world.coming.rolling.clear();
}

void update_dirt(World::State& world) {
  // Bodies take turns, so that no step pays for all of them.
  const auto budget = static_cast<double>(world.options.settings.dirt.updates_per_step);
  const double wanted = static_cast<double>(world.step) * dirt_rate;
  const double allowed =
      budget / static_cast<double>(std::max<std::size_t>(world.places.size(), 1));
  if (allowed < std::min(wanted, 1.0)) ++world.counters.dirt_deferred;
  const double before = world.dirt_rounds;
  world.dirt_rounds += std::min(wanted, allowed);
  const auto places = static_cast<double>(std::max<std::size_t>(world.places.size(), 6));
  world.for_each_member([&](Member& member) {
    const double turn = static_cast<double>(member.id.value & 0xffffffffU) / places + 1e-3;
    member.dirt_waited += world.step;
    if (std::floor(world.dirt_rounds + turn) > std::floor(before + turn))
      settle_dirt(world, member);
  });
}

Result<void> World::fill(BodyId id, DirtChannel channel, float amount) {
  return rinse(*state_, id, channel, {amount});
}

Result<void> World::wash(BodyId id, const Wash& wash) { return rinse(*state_, id, {}, wash); }

Result<void> World::set_wheel_contacts(BodyId id, std::span<const WheelContact> wheels) {
  Member* member = state_->find(id);
  if (member == nullptr) return no_such_body(id);
  const std::optional<RigidBodyState> state = state_->physics.state(member->rigid_body);
  if (!state) return Error{"the rigid body does not exist"};
  if (auto given = member->wheel_source.give(wheels, state->pose); !given) return given;
  reserve_for_driving(*state_, *member, wheels.size());
  return {};
}

Result<void> World::set_wheel_centres(BodyId id, std::span<const Vec3> centres) {
  Member* member = state_->find(id);
  if (member == nullptr) return no_such_body(id);
  return member->wheel_source.place(centres, member->body.definition());
}

std::span<const WheelContact> World::wheels(BodyId id) const {
  const Member* member = state_->find(id);
  return member == nullptr ? std::span<const WheelContact>() : member->wheels.wheels();
}

const Surface& World::surface_of(MaterialId material) const {
  return state_->surfaces->row_for(material);
}

}  // namespace crumple
