// The list of crashes, and which bodies are in them.

#include "world/crushes.h"

namespace crumple {

Mover& Crushes::keep(const Mover& mover) {
  if (Mover* known = find_mover(mover.body)) return *known = mover;
  riders.push_back({mover, std::pmr::vector<Crush*>(riders.get_allocator())});
  rider_of_.set(mover.body, &riders.back());
  return riders.back().mover;
}

Crush& Crushes::add(Crush&& crush) {
  Crush& added = all.emplace_back(std::move(crush));
  for (const RigidBodyId body : added.bodies) (*rider_of_.find(body))->crushes.push_back(&added);
  return added;
}

void Crushes::remove_if(const std::function<bool(Crush&)>& is_over) {
  all.remove_if([&](Crush& crush) {
    if (!is_over(crush)) return false;
    for (const RigidBodyId body : crush.bodies)
      std::erase((*rider_of_.find(body))->crushes, &crush);
    return true;
  });
}

void Crushes::drop_idle_movers() {
  riders.remove_if([&](const Rider& rider) {
    if (rider.crushes.empty()) rider_of_.erase(rider.mover.body);
    return rider.crushes.empty();
  });
}

bool is_against(const Crush& crush, RigidBodyId body, RigidBodyId other) {
  if (crush.bodies[1] == body) return crush.bodies[0] == other;
  return crush.bodies[0] == body &&
         (crush.bodies[1] == other || std::ranges::count(crush.alike, other) != 0);
}

bool is_folding_against(const Crushes& crushes, const Patch& patch) {
  return std::ranges::any_of(crushes.of(patch.own.body), [&](const Crush* crush) {
    return is_against(*crush, patch.own.body, patch.other.body) &&
           (crush->bodies[0] == patch.own.body || crush->bed.side_count() == 2);
  });
}

}  // namespace crumple
