#include "crumple/feedback.h"

#include "base/message.h"
#include "base/owned.h"
#include "feedback/player.h"
#include "feedback/scrape_loops.h"

namespace crumple {

struct Feedback::State {
  explicit State(const FeedbackOptions& options)
      : context(options),
        judge(context),
        player(context),
        scrapes(context),
        coming_relays(context.options.memory),
        relays(context.options.memory) {
    coming_relays.reserve(first_room);
    relays.reserve(first_room);
  }

  FeedbackContext context;
  HitJudge judge;
  ImpactPlayer player;
  ScrapeLoops scrapes;
  std::pmr::vector<Impact> coming_relays;
  std::pmr::vector<Impact> relays;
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
  return state_->judge.observe(observation);
}

bool Feedback::forget(RigidBodyId body) { return state_->judge.forget(body); }

bool Feedback::is_observed(RigidBodyId body) const { return state_->judge.find(body) != nullptr; }

Result<void> Feedback::set_body_settings(RigidBodyId body, const BodySettings& settings) {
  return state_->judge.tune(body, settings);
}

void Feedback::set_remote(RigidBodyId body, bool is_remote) {
  state_->judge.set_remote(body, is_remote);
}

void Feedback::judge(std::span<const Contact> contacts, float seconds) {
  if (!(seconds > 0.0F && std::isfinite(seconds))) return;
  for (const HitJudge::Verdict& verdict : state_->judge.step(contacts, seconds)) {
    state_->player.add(verdict.impact);
    if (verdict.is_relayed) state_->coming_relays.push_back(verdict.impact);
  }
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
  return play(state_->judge.tuning().impact_of(slam));
}

void Feedback::update(float seconds, bool continues_frame) {
  State& state = *state_;
  state.player.update(state.time, continues_frame);
  state.scrapes.update(state.judge);
  state.relays.assign(state.coming_relays.begin(), state.coming_relays.end());
  state.coming_relays.clear();
  if (seconds > 0.0F && std::isfinite(seconds)) state.time += static_cast<double>(seconds);
}

FeedbackEvents Feedback::events() const {
  return {state_->player.sounds(), state_->player.effects(), state_->scrapes.events(),
          state_->relays};
}

const FeedbackCounters& Feedback::counters() const { return state_->player.counters(); }

std::span<const JudgedHit> Feedback::recent_hits() const { return state_->judge.log().hits(); }

void Feedback::draw_debug(DebugDrawing& drawing, RigidBodyId body) const {
  state_->judge.log().draw(drawing, body);
}

}  // namespace crumple
