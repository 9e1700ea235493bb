#pragma once
/// A `Feedback` whose frames and log are kept, and a physics in which the test makes each contact.

#include <map>

#include "crumple/feedback.h"
#include "support/bodies.h"
#include "support/box_physics.h"

namespace crumple::testing {

inline constexpr float frame_time = 1.0F / 60;

/// All that one `Feedback` has given.
struct Heard {
  std::vector<SoundEvent> sounds;
  std::vector<EffectEvent> effects;
  std::vector<ScrapeEvent> scrapes;
  std::vector<Impact> relays;

  void add(const FeedbackEvents& events) {
    sounds.insert(sounds.end(), events.sounds.begin(), events.sounds.end());
    effects.insert(effects.end(), events.effects.begin(), events.effects.end());
    scrapes.insert(scrapes.end(), events.scrapes.begin(), events.scrapes.end());
    relays.insert(relays.end(), events.relays.begin(), events.relays.end());
  }
};

class StagedPhysics final : public BoxPhysics {
 public:
  std::map<RigidBodyId, RigidBodyState> bodies;
  std::vector<RigidBodyId> watched;
  MaterialId material;  ///< Of everything.

  Result<void> watch(RigidBodyId body, BodyKind /*kind*/) override {
    if (std::ranges::count(watched, body) > 0) return Error{"it is watched already"};
    watched.push_back(body);
    return {};
  }
  void unwatch(RigidBodyId body) override { std::erase(watched, body); }
  std::optional<RigidBodyState> state(RigidBodyId body) const override {
    return bodies.contains(body) ? std::optional(bodies.at(body)) : std::nullopt;
  }
  std::optional<RayHit> cast_world_ray(const Ray&) const override {
    return RayHit{.material = material};
  }
};

class FeedbackTest : public ::testing::Test {
 protected:
  static constexpr RigidBodyId crate{1};
  static constexpr RigidBodyId wall{2};

  FeedbackTest() {
    physics.bodies[crate] = {.inverse_mass = 1.0F / 40};
    physics.bodies[wall] = {};
    restart();
  }

  void restart(FeedbackOptions options = {}) {
    feedback.reset();
    heard = {};
    options.physics = &physics;
    options.log = [this](std::string_view line) { log.emplace_back(line); };
    feedback = std::make_unique<Feedback>(must(Feedback::create(options)));
  }
  void change(const std::function<void(FeedbackSettings&)>& edit) const {
    FeedbackSettings settings = feedback->settings();
    edit(settings);
    must(feedback->set_settings(settings));
  }
  void use(const std::vector<ImpactRow>& rows) const {
    change([&](FeedbackSettings& settings) { settings.impact.set = {rows}; });
  }
  static ImpactRow plain_row(const std::string& tag = "Impact") {
    return {tag, {{"bang"}}, "puff"};
  }

  FeedbackEvents step(const std::vector<Contact>& contacts = {}) {
    feedback->judge(contacts, frame_time);
    feedback->update(frame_time);
    heard.add(feedback->events());
    return feedback->events();
  }
  void wait(int frames) {
    for (int frame = 0; frame < frames; ++frame) step();
  }
  FeedbackEvents play(const Impact& impact) {
    must(feedback->play(impact));
    return step();
  }

  /// The crate meets `other` at `speed`, is pushed along `push`, and stops closing.
  Contact blow(float speed, Vec3 push = backwards, RigidBodyId other = wall, Vec3 slide = {}) {
    physics.bodies[crate].linear_velocity = slide;
    const Vec3 before = slide - push * speed;
    const WorldPoint point(-push);
    return {{crate, point, -push, push, before}, {other, point, -push, -push}, -push, 0.0F, before};
  }
  /// Whether such a blow plays.
  bool hit(float speed) { return !step({blow(speed)}).effects.empty(); }

  StagedPhysics physics;
  std::vector<std::string> log;
  std::unique_ptr<Feedback> feedback;
  Heard heard;
};

}  // namespace crumple::testing
