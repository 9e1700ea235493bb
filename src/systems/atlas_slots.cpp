#include "systems/atlas_slots.h"

#include "systems/loose_parts.h"

namespace crumple {
namespace {

template <typename Use>
void for_each_lost_part(const BodyTable& bodies, const LooseParts& parts, const Use& use) {
  bodies.for_each([&](const WorldBody& body) {
    for (const LoosePart& part : parts.loose(body)) {
      if (const Body* lost = body.damage.lost_part(part.index()))
        use(AtlasSlots::key_of(body, part.index()), *lost);
    }
  });
}

}  // namespace

bool AtlasSlots::evict_part(const LooseParts& parts) {
  const int before = atlas_.slots_in_use();
  for_each_lost_part(world_.bodies, parts, [&](std::uint64_t key, const Body& /*lost*/) {
    if (atlas_.slots_in_use() == before) atlas_.release(key);
  });
  return atlas_.slots_in_use() < before;
}

void AtlasSlots::pack(const LooseParts& parts) {
  atlas_.begin_frame();
  world_.bodies.for_each([&](const WorldBody& body) {
    Result<void> updated = atlas_.update(body.id.value, body.damage);
    if (!updated && evict_part(parts)) updated = atlas_.update(body.id.value, body.damage);
    if (std::exchange(of(body).is_refused, !updated) || updated) return;
    ++world_.counters.atlas_refusals;
    world_.bodies.warn(body, updated);
  });
  // A part that gets no slot is drawn through its vehicle's.
  for_each_lost_part(world_.bodies, parts, [&](std::uint64_t key, const Body& lost) {
    static_cast<void>(atlas_.update(key, lost));
  });
  world_.counters.atlas_uploads += atlas_.uploads().size();
}

const char* AtlasSlots::fault_of(const WorldBody& body) const {
  for (std::size_t part = 0; part < body.description().parts.size(); ++part) {
    if (body.damage.part(part) == PartState::latched &&
        atlas_.constants(key_of(body, part)).contents != 0.0F)
      return "a latched part has a slot of the atlas";
  }
  return nullptr;
}

}  // namespace crumple
