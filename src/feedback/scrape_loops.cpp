#include "feedback/scrape_loops.h"

namespace crumple {
namespace {

/// s. The slip within a single blow is no scrape.
constexpr float least_slide = 0.045F;

}  // namespace

void ScrapeLoops::update(double time) {
  using Phase = ScrapeEvent::Phase;
  const FeedbackSettings& settings = context_.settings();
  events_.clear();
  const auto slides = [](const Observed& each) { return each.sliding.lasted >= least_slide; };
  if (context_.options.is_dedicated_server ||
      (loops_.empty() && std::ranges::none_of(bodies_.all(), slides)))
    return;
  row_ = settings.impact.set.find(settings.scrape.tag);

  for (Loop& loop : loops_) {
    ScrapeEvent& latest = loop.latest;
    const Observed* observed = bodies_.find(loop.body);
    std::optional<ScrapeEvent> next;
    if (observed != nullptr) next = wanted(time, *observed, latest.kind, latest.name);
    if (next && next->name == latest.name) {
      next->phase = Phase::update;
      next->loop = latest.loop;
      latest = *next;
    } else {
      latest.phase = Phase::stop;
      latest.name = {};
      latest.fade = settings.scrape.fade;
    }
    events_.push_back(latest);
  }
  std::erase_if(loops_, [](const Loop& loop) { return loop.latest.phase == Phase::stop; });

  for (const Observed& observed : bodies_.all()) {
    start(time, observed, ScrapeEvent::Kind::sound);
    start(time, observed, ScrapeEvent::Kind::effect);
  }
}

void ScrapeLoops::start(double time, const Observed& observed, ScrapeEvent::Kind kind) {
  if (observed.sliding.lasted < least_slide) return;
  int voices = 0;
  for (const Loop& loop : loops_) {
    if (loop.latest.kind != kind) continue;
    if (loop.body == observed.body) return;
    ++voices;
  }
  std::optional<ScrapeEvent> event = wanted(time, observed, kind, {});
  if (!event || (kind == ScrapeEvent::Kind::sound && voices >= row_->max_voices)) return;
  event->loop = ++started_;
  event->fade = context_.settings().scrape.fade;
  loops_.push_back({observed.body, *event});
  events_.push_back(*event);
}

std::optional<ScrapeEvent> ScrapeLoops::wanted(double time, const Observed& observed,
                                               ScrapeEvent::Kind kind, std::string_view playing) {
  const FeedbackSettings& settings = context_.settings();
  const Sliding& sliding = observed.sliding;
  // A sliding body skips, so the loop outlasts a gap as a contact does.
  if (row_ == nullptr ||
      time - sliding.until > bodies_.judge_of(observed).contact_gap + clock_slack ||
      !observed.scrapes || !bodies_.is_on(observed)) {
    return {};
  }
  const bool is_sound = kind == ScrapeEvent::Kind::sound;
  const float speed = glm::length(sliding.velocity);
  const float intensity =
      intensity_between(speed, settings.scrape.min_speed, settings.scrape.full_speed);
  const float reach =
      is_sound ? settings.impact.max_audible_distance : settings.impact.max_effect_distance;
  if ((playing.empty() && speed < settings.scrape.min_speed) || intensity < row_->min_intensity ||
      !context_.is_within(reach, sliding.point)) {
    return {};
  }

  const RowChoice choice(*row_, sliding.surface);
  std::string_view name = is_sound ? playing : choice.effect;
  if (is_sound && std::ranges::count(choice.sounds, playing, &ImpactSound::name) == 0) {
    if (choice.sounds.empty()) return {};
    name = choice.sounds[context_.random_below(choice.sounds.size())].name;
  }
  if (name.empty()) return {};
  return ScrapeEvent{.kind = kind,
                     .impact = {context_.keep(settings.scrape.tag), sliding.point, sliding.normal,
                                intensity, sliding.surface, observed.source},
                     .name = context_.keep(name),
                     .velocity = sliding.velocity,
                     .volume = glm::mix(row_->volume[0], row_->volume[1], intensity),
                     .pitch = glm::mix(row_->pitch[0], row_->pitch[1], intensity),
                     .attenuation = row_->attenuation};
}

}  // namespace crumple
