#include "crumple/feedback.h"

#include "base/message.h"
#include "base/owned.h"
#include "feedback/hit_judge.h"
#include "feedback/scrape_loops.h"

namespace crumple {

struct Feedback::State {
  explicit State(const FeedbackOptions& options) : context(options) {}

  FeedbackContext context;
  std::pmr::vector<Impact> pending_relays = context.make_list<Impact>();  ///< For the next update.
  std::pmr::vector<Impact> relays = context.make_list<Impact>();
  ObservedBodies bodies{context};
  ImpactPlayer player{context};
  HitJudge judge{context, bodies, player, pending_relays};
  ScrapeLoops scrapes{context, bodies};
  double time = 0.0;
};

Result<Feedback> Feedback::create(const FeedbackOptions& options) {
  if (options.memory == nullptr) return Error{"memory is null; allowed: a memory resource"};
  if (!is_finite(options.gravity))
    return error_of("gravity is ", options.gravity, "; allowed: finite numbers");
  if (auto checked = validate(options.settings); !checked) return checked.error();
  return Feedback(make_owned<State>(options.memory, options));
}

Feedback::Feedback(Owned<State> state) : state_(std::move(state)) {}
Feedback::Feedback(Feedback&&) noexcept = default;
Feedback& Feedback::operator=(Feedback&&) noexcept = default;
Feedback::~Feedback() = default;

const FeedbackSettings& Feedback::settings() const { return state_->context.settings(); }

Result<void> Feedback::set_settings(const FeedbackSettings& settings) {
  if (auto checked = validate(settings); !checked) return checked;
  state_->context.adopt(settings);
  return {};
}

void Feedback::set_view_point(std::optional<WorldPoint> point) {
  state_->context.view_point = point;
}

bool Feedback::observe(const Observation& observation) {
  return state_->bodies.observe(observation);
}

bool Feedback::forget(RigidBodyId body) { return state_->bodies.forget(body); }

bool Feedback::is_observed(RigidBodyId body) const { return state_->bodies.find(body) != nullptr; }

Result<void> Feedback::set_body_settings(RigidBodyId body, const BodySettings& settings) {
  return state_->bodies.tune(body, settings);
}

void Feedback::set_remote(RigidBodyId body, bool is_remote) {
  if (Observed* found = state_->bodies.find(body)) found->is_remote = is_remote;
}

void Feedback::judge(std::span<const Contact> contacts, float seconds) {
  if (seconds > 0.0F && std::isfinite(seconds)) state_->judge.step(contacts, seconds);
}

void Feedback::sample(std::span<const Contact> contacts) { state_->judge.sample(contacts); }

Result<void> Feedback::play(const Impact& impact) {
  if (!is_finite(Vec3(impact.point)) || !is_finite(impact.normal) ||
      !std::isfinite(impact.intensity) || !std::isfinite(impact.gain)) {
    return error_of("the impact \"", impact.tag, "\" has the point ", Vec3(impact.point),
                    ", the normal ", impact.normal, ", the intensity ", impact.intensity,
                    " and the gain ", impact.gain, "; allowed: finite numbers");
  }
  state_->player.add(impact);
  return {};
}

Result<void> Feedback::play(const Slam& slam) {
  if (!std::isfinite(slam.speed))
    return error_of("a slam's speed is ", slam.speed, "; allowed: a finite number");
  return play(state_->bodies.impact_of(slam));
}

void Feedback::update(float seconds, bool continues_frame) {
  State& state = *state_;
  state.player.update(state.time, continues_frame);
  state.scrapes.update(state.judge.time());
  state.relays.assign(state.pending_relays.begin(), state.pending_relays.end());
  state.pending_relays.clear();
  if (seconds > 0.0F && std::isfinite(seconds)) state.time += static_cast<double>(seconds);
}

FeedbackEvents Feedback::events() const {
  return {state_->player.sounds(), state_->player.effects(), state_->scrapes.events(),
          state_->relays};
}

const FeedbackCounters& Feedback::counters() const { return state_->player.counters(); }

std::span<const JudgedHit> Feedback::recent_hits() const { return state_->judge.recent_hits(); }

}  // namespace crumple
