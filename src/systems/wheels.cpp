#include "systems/wheels.h"

#include "base/owned.h"

namespace crumple {
namespace {

/// Changes of a body's dirt grid a second. Between them its wheels only add up what they throw.
constexpr double dirt_rate = 10.0;

/// The table as it is used. What is wrong with it goes to the log.
SurfaceTable usable_surfaces(const WorldOptions& options) {
  const auto warn = [&](const Error& warning) {
    if (options.log) options.log(warning.message);
  };
  SurfaceTable table = options.settings.wheels.surfaces;
  if (!table.failure.empty()) {
    warn(error_of("wheels.surfaces did not load, so wheels are silent and throw no dirt: ",
                  table.failure));
    table = {};
  }
  const auto prepare = [&](Surface& row) {
    if (!row.sound.empty() && !row.sound_loops) {
      warn(error_of("wheels.surfaces: the rolling sound \"", row.sound, "\" of ", row.name,
                    " is not marked as a loop"));
    }
    if (row.intensity_parameter.empty())
      row.intensity_parameter = options.settings.wheels.intensity_parameter;
  };
  std::ranges::for_each(table.rows, prepare);
  prepare(table.default_row);
  return table;
}

}  // namespace

Wheels::Wheels(const WorldView& world, DamageLog& log, const LooseParts& parts)
    : SystemOf(world), log_(log), parts_(parts) {
  index_surfaces();
}

WheelContext Wheels::context() {
  return {world_.settings(),    *surfaces_,     world_.time(),
          world_.seconds(),     loops_started_, world_.events.wheel_surfaces,
          world_.events.rolling};
}

void Wheels::index_surfaces() {
  world_.bodies.for_each([&](const WorldBody& body) {
    of(body).tracker.stop_loops(world_.party_of(body), context());
  });
  if (surfaces_) retired_surfaces_.push_back(std::move(surfaces_));
  Memory memory = world_.memory();
  surfaces_ = make_owned<SurfaceIndex>(memory, usable_surfaces(world_.options), memory);
}

void Wheels::begin_events() {
  world_.events.reserve_for_wheels(reserved_);
  retired_surfaces_.clear();
}

void Wheels::reserve(const WorldBody& body, std::size_t wheel_count) {
  BodyWheels& own = of(body);
  if (wheel_count <= own.reserved) return;
  const DirtGrid& dirt = *log_.dirt_of(body, 0);
  const auto most_grids = static_cast<std::size_t>(world_.settings().dirt.reserved_grids);
  if (own.reserved == 0 && dirt.can_get_dirty() &&
      dirt_reserve_.count() < most_grids * dirt_channels.size()) {
    for (std::size_t channel = 0; channel < dirt_channels.size(); ++channel)
      dirt_reserve_.add(dirt.size());
  }
  own.tracker.reserve(wheel_count);
  scratch_.reserve(wheel_count);
  reserved_ += wheel_count - std::exchange(own.reserved, static_cast<std::uint32_t>(wheel_count));
  world_.events.reserve_for_wheels(reserved_);
}

void Wheels::track() {
  const WheelContext shared = context();
  // A dedicated server reads the wheels of its own bodies for their dirt, and for nothing else.
  const bool is_dedicated = world_.options.role == NetworkRole::dedicated_server;
  world_.bodies.for_each([&](const WorldBody& body) {
    if (is_dedicated && body.is_remote) return;
    BodyWheels& own = of(body);
    const std::optional<RigidBodyState> state = world_.physics.state(body.rigid_body);
    const std::span<const WheelContact> wheels =
        state && !state->is_absent
            ? own.source.read(world_.physics, body.rigid_body, *state, body.damage,
                              world_.settings().wheels, scratch_, world_.counters.wheel_rays)
            : std::span<const WheelContact>();
    if (wheels.empty() && own.tracker.is_idle()) return;
    if (wheels.size() != own.tracker.wheels().size()) {
      settle_dirt(body);
      reserve(body, wheels.size());
    }
    own.tracker.step(wheels, body.party(state ? state->kind : BodyKind::vehicle),
                     state ? state->pose : Pose{}, shared);
  });
  if (!is_dedicated) return;
  world_.events.wheel_surfaces.clear();
  world_.events.rolling.clear();
}

void Wheels::soil(DirtGrid& dirt, std::span<const Spray> sprays, float drying) {
  const std::uint64_t before = dirt.revision();
  dirt.borrow(sprays, dirt_reserve_);
  dirt.soil(sprays, drying);
  dirt.give_back(dirt_reserve_);
  world_.counters.dirt_updates += dirt.revision() != before ? 1 : 0;
}

void Wheels::settle_dirt(const WorldBody& body) {
  BodyWheels& own = of(body);
  const float drying_time = world_.settings().dirt.drying_time;
  const float waited = std::exchange(own.dirt_waited, 0.0F);
  const float drying =
      drying_time > 0.0F && !body.is_remote ? std::min(waited / drying_time, 1.0F) : 0.0F;
  if (body.is_remote) own.tracker.clear_sprays();
  soil(*log_.dirt_of(body, 0), own.tracker.sprays(), drying);
  own.tracker.clear_sprays();
  for (const LoosePart& part : parts_.loose(body)) {
    if (DirtGrid* lost = log_.dirt_of(body, part.index() + 1)) soil(*lost, {}, drying);
  }
}

void Wheels::update_dirt() {
  // Bodies take turns, so that no step pays for all of them.
  const std::size_t slots = world_.bodies.slot_count();
  const auto budget = static_cast<double>(world_.settings().dirt.updates_per_step);
  const double wanted = static_cast<double>(world_.seconds()) * dirt_rate;
  const double allowed = budget / static_cast<double>(std::max<std::size_t>(slots, 1));
  if (allowed < std::min(wanted, 1.0)) ++world_.counters.dirt_deferred;
  const double before = dirt_rounds_;
  dirt_rounds_ += std::min(wanted, allowed);
  const auto turns = static_cast<double>(std::max<std::size_t>(slots, 6));
  world_.bodies.for_each([&](const WorldBody& body) {
    const double turn = static_cast<double>(body.slot()) / turns + 1e-3;
    of(body).dirt_waited += world_.seconds();
    if (std::floor(dirt_rounds_ + turn) > std::floor(before + turn)) settle_dirt(body);
  });
}

Result<void> Wheels::set_contacts(const WorldBody& body, std::span<const WheelContact> wheels) {
  const std::optional<RigidBodyState> state = world_.physics.state(body.rigid_body);
  if (!state) return Error{"the rigid body does not exist"};
  if (auto given = of(body).source.give(wheels, state->pose); !given) return given;
  reserve(body, wheels.size());
  return {};
}

void Wheels::removed(const WorldBody& body) {
  of(body).tracker.stop_loops(world_.party_of(body), context());
  reserved_ -= of(body).reserved;
}

void Wheels::after_reset(const WorldBody& body, const Reset& reset) {
  if (!reset.keeps_damage()) of(body).tracker.clear_sprays();
  reserve(body, body.description().wheels.size());
}

const char* Wheels::fault_of(const WorldBody& body) const {
  const bool has_room =
      contacts(body).size() <= of(body).reserved && of(body).reserved <= reserved_;
  return has_room ? nullptr : "it has wheels for which no memory is reserved";
}

}  // namespace crumple
