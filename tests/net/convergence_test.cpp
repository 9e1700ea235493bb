#include "net/table.h"

namespace crumple::testing {
namespace {

class Convergence : public AtTable {
 protected:
  /// What a peer may not do is refused on the spot, and that is part of the mix.
  void act(Dice& dice) {
    Seat& anyone = seats[static_cast<std::size_t>(dice.below(static_cast<int>(seats.size())))];
    const auto car = static_cast<std::size_t>(dice.below(cars));
    const auto thinks_it_owns = [&](Seat& seat) {
      return seat.carrier && seat.id && seat.network().is_local(seat.car(car));
    };
    const auto owner = std::ranges::find_if(seats, thinks_it_owns);
    Seat& doer = owner != seats.end() && dice.below(4) > 0 ? *owner : server();
    World& world = doer.world();
    const BodyId id = doer.car(car);
    const auto part = static_cast<std::size_t>(dice.below(static_cast<int>(sedan().parts.size())));
    const auto unit = static_cast<std::uint64_t>(dice.below(6)) + 1;
    const auto attempt = [](const auto& /*result*/) {};
    switch (dice.below(20)) {
      case 0: return attempt(world.repair(id));
      case 1:
        return attempt(
            world.repair(id, {dice.below(2) == 0 ? 0.5F : 1.0F, dice.in(car_box), 1.5F}));
      case 2:
      case 3: return attempt(server().network().set_owner(server().car(car), anyone.id));
      case 4: return come_or_go(anyone);
      case 5: return attempt(world.detach(id, part));
      case 6: return attempt(dice.below(2) == 0 ? world.open(id, part) : world.close(id, part));
      case 7:
        return attempt(
            world.scrape(id, {.point = dice.in(car_box), .slide = {0, 1, 9}, .seconds = 0.2F}));
      case 8:
        return attempt(
            server().world().fill(server().car(car), DirtChannel::mud, dice.between(0, 1)));
      case 9: return attempt(server().world().wash(server().car(car), {0.6F, dice.in(car_box), 2}));
      case 10:
        return attempt(world.scenery().hit(unit, {3.0 * static_cast<double>(unit - 1), 0.5, -6},
                                           {0, 0, 9}, 900));
      case 11: return attempt(server().world().scenery().respawn(unit));
      case 12:
        return attempt(
            server().network().set_relevant(anyone.id, server().car(car), dice.below(2) == 0));
      case 13:
      case 14:
      case 15:
        // A real crash, whose episode stays open while the rest goes on.
        return doer.lab.arena().launch(doer.lab.cars()[car].rigid_body,
                                       {{10.0 * static_cast<double>(car), 0, 0},
                                        app::rotation_from(dice.between(-0.6F, 0.6F))},
                                       {0, 0, dice.between(3, 14)});
      case 16:
        return attempt(dice.below(4) == 0
                           ? server().world().load(server().car(car),
                                                   must(server().world().save(server().car(0))))
                           : Result<void>());
      default: return attempt(world.hit(id, random_hit(doer.body(car), dice)));
    }
  }

  void come_or_go(Seat& seat) {
    if (!seat.id) return;
    if (seat.carrier) return seat.carrier.reset();
    // It comes back with whatever state it left with.
    seat.id = {last_id++};
    connect(seat);
  }

  void play(unsigned seed) {
    SCOPED_TRACE(seed);
    furnish = [](Seat& seat) {
      seat.lab.add_obstacle("wall", {.size = {40, 3, 2}, .pose = {{5, 1.5, 4.2}}});
      plant(seat, thin_fence(), 1, {0, 0, -6}, 6);
    };
    role = seed % 2 == 0 ? NetworkRole::authority : NetworkRole::dedicated_server;
    begin(poor_link, 3, seed);
    give(0, client(0));
    give(1, client(1));
    Dice dice(seed);
    for (int turn = 0; turn < 120; ++turn) {
      act(dice);
      for (int steps = dice.below(5); steps > 0; --steps) step();
    }
    for (Seat& seat : seats) {
      if (!seat.carrier) come_or_go(seat);
      for (std::size_t car = 0; car < 2; ++car)
        static_cast<void>(server().network().set_relevant(seat.id, server().car(car), true));
    }
    run_for(4);
    drain();
    EXPECT_TRUE(agree());
    EXPECT_EQ(
        refused(Refusal::malformed) + refused(Refusal::too_deep) + refused(Refusal::too_often), 0U)
        << complaints();
    EXPECT_GT(server().lab.dents().size(), 5U);
  }
};
ON_EVERY_ENGINE(Convergence);

unsigned from_environment(const char* name, unsigned otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? static_cast<unsigned>(std::stoi(text)) : otherwise;
}

TEST_P(Convergence, AnyInterleavingUnderLatencyJitterAndLossEndsInEqualState) {
  const unsigned first = from_environment("CRUMPLE_FIRST_SEED", 1);
  const unsigned count = from_environment("CRUMPLE_SEEDS", 4);
  for (unsigned seed = first; seed < first + count; ++seed)
    EXPECT_NO_THROW(play(seed)) << "seed " << seed;
}

// In the first two a client shows a repair that is refused. In the last a door is wedged under a
// car.
TEST_P(Convergence, HardInterleavingsEndInEqualStateAndSilence) {
  for (const unsigned seed : {49U, 64U, 182U}) play(seed);
}

}  // namespace
}  // namespace crumple::testing
