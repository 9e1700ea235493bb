#include "systems/scrapes.h"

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

/// Whether the patch has jumped so far that a mean of before and after would mark the wrong place.
bool has_jumped(const OpenScrape& open, const Slide& slide, const WorldBody& body, float seconds) {
  const float allowed =
      glm::length(body.definition().cell_size()) + 1.5F * glm::length(slide.velocity) * seconds;
  return glm::distance(open.latest.patch.centre(), slide.patch.centre()) > allowed;
}

}  // namespace

void Scrapes::inflict(const WorldBody& body, const Scrape& scrape) {
  const Result<bool> made = log_.commit(body, [&](Body& damage) { return damage.scrape(scrape); });
  if (!made) ++world_.counters.contacts_outside_lattice;
  if (made && made.value()) ++world_.counters.scrapes;
}

void Scrapes::commit_gathered(const WorldBody& body, OpenScrape& open) {
  const Scrape scrape = std::exchange(open.gathered, {});
  Replication& network = log_.network();
  if (scrape.seconds != 0.0F &&
      network.may_scrape(body, world_.bodies.find(open.latest.other), scrape.seconds) &&
      !network.defer(body, scrape))
    inflict(body, scrape);
}

void Scrapes::find_slides() {
  slides_.clear();
  if (world_.seconds() == 0.0F) return;
  for_each_pair(world_.frame.contacts(), [&](std::span<const Contact> pair) {
    for (const bool from_a : {true, false}) {
      const WorldBody* body = world_.bodies.find((from_a ? pair.front().a : pair.front().b).body);
      if (body == nullptr || !log_.network().judges_slides(*body) || !body->takes_damage())
        continue;
      const float least_speed = std::max(body->profile().min_scrape_speed, resting_speed);
      for (const Contact& contact : pair)
        add_slide(slides_, contact, from_a, world_.seconds(), least_speed);
    }
  });
}

void Scrapes::decide() {
  find_slides();
  for (const Slide& slide : slides_) {
    const WorldBody& body = *world_.bodies.find(slide.body);
    const std::optional<RigidBodyState> state = world_.physics.state(slide.body);
    if (!state) continue;
    auto open = std::ranges::find_if(of(body), [&](const OpenScrape& known) {
      return !known.is_sliding && known.latest.is_like(slide.other, slide.push);
    });
    if (open == of(body).end()) open = of(body).insert(open, {slide});
    if (has_jumped(*open, slide, body, world_.seconds())) commit_gathered(body, *open);
    gather(*open, slide, state->pose, world_.seconds());
  }
  world_.bodies.for_each([&](const WorldBody& body) {
    for (OpenScrape& open : of(body)) {
      if (!open.is_sliding || open.gathered.seconds >= gathering_time - 1e-4F)
        commit_gathered(body, open);
    }
    std::erase_if(of(body), [](const OpenScrape& open) { return !open.is_sliding; });
    for (OpenScrape& open : of(body)) open.is_sliding = false;
  });
}

const char* Scrapes::fault_of(const WorldBody& body) const {
  const bool is_overdue = std::ranges::any_of(
      of(body), [](const OpenScrape& open) { return open.gathered.seconds >= gathering_time; });
  return is_overdue ? "a slide has gathered too long for one command" : nullptr;
}

}  // namespace crumple
