// Turns sliding contacts into scrape commands.

#include "world/world_state.h"

namespace crumple {
namespace {

/// s of sliding that one command gathers, whatever the step rate.
constexpr float gathering_time = 0.1F;

void gather(OpenScrape& open, const Slide& slide, const Pose& pose, float seconds) {
  const Vec3 centre = slide.patch.centre();
  const Vec3 velocity = pose.direction_to_body(slide.velocity);
  // An engine hops between the corners of a flat face, which is no travel over the skin.
  const float furthest = 1.5F * glm::length(velocity) * seconds;
  const Vec3 moved = glm::distance(open.latest.patch.centre(), centre) <= furthest
                         ? centre - open.latest.patch.centre()
                         : Vec3(0.0F);
  Scrape& sum = open.gathered;
  sum.seconds += seconds;
  const float share = seconds / sum.seconds;
  sum.point = glm::mix(sum.point, centre, share);
  sum.reach = glm::mix(sum.reach, 0.5F * slide.patch.size(), share);
  sum.slide =
      glm::mix(sum.slide, glm::dot(sum.slide, velocity) < 0.0F ? -velocity : velocity, share);
  sum.travel += moved;
  open.latest = slide;
  open.is_sliding = true;
}

void spend(World::State& world, Member& member, OpenScrape& open) {
  const Scrape scrape = std::exchange(open.gathered, {});
  if (scrape.seconds == 0.0F ||
      (world.replication &&
       !world.replication->may_scrape(member, world.find(open.latest.other), scrape.seconds)))
    return;
  world.harm(member, [&world, scrape](Member& scraped) {
    const Result<std::optional<Command>> command = scraped.body.scrape(scrape);
    if (!command) {
      ++world.counters.contacts_outside_lattice;
    } else if (const std::optional<Command>& made = command.value()) {
      ++world.counters.scrapes;
      world.announce(scraped, *made);
    }
  });
}

/// Whether the patch has jumped so far that a mean of before and after would mark the wrong place.
bool has_jumped(const OpenScrape& open, const Slide& slide, const Member& member, float seconds) {
  const float allowed = glm::length(member.body.definition().cell_size()) +
                        1.5F * glm::length(slide.velocity) * seconds;
  return glm::distance(open.latest.patch.centre(), slide.patch.centre()) > allowed;
}

}  // namespace

void judge_slides(World::State& world, std::span<const Contact> contacts) {
  world.slides.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    for (const bool from_a : {true, false}) {
      const Member* member = world.find(from_a ? pair.front().a.body : pair.front().b.body);
      if (member == nullptr || world.step == 0.0F ||
          (world.replication && !world.replication->judges_slides(*member)))
        continue;
      const Profile& profile = member->body.definition().profile();
      if (!profile.dents || member->body.damage_scale() == 0.0F) continue;
      for (const Contact& contact : pair)
        add_slide(world.slides, contact, from_a, world.step,
                  std::max(profile.min_scrape_speed, resting_speed));
    }
  });
  for (const Slide& slide : world.slides) {
    Member& member = *world.find(slide.body);
    const std::optional<RigidBodyState> state = world.physics.state(slide.body);
    if (!state) continue;
    auto open = std::ranges::find_if(member.open_scrapes, [&](const OpenScrape& known) {
      return !known.is_sliding && known.latest.is_like(slide.other, slide.push);
    });
    if (open == member.open_scrapes.end()) open = member.open_scrapes.insert(open, {slide});
    if (has_jumped(*open, slide, member, world.step)) spend(world, member, *open);
    gather(*open, slide, state->pose, world.step);
  }
  world.for_each_member([&](Member& member) {
    for (OpenScrape& open : member.open_scrapes) {
      if (!open.is_sliding || open.gathered.seconds >= gathering_time - 1e-4F)
        spend(world, member, open);
    }
    std::erase_if(member.open_scrapes, [](const OpenScrape& open) { return !open.is_sliding; });
    for (OpenScrape& open : member.open_scrapes) open.is_sliding = false;
  });
}

}  // namespace crumple
