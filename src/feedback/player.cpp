#include "feedback/player.h"

#include <tuple>

namespace crumple {

void ImpactPlayer::add(Impact impact) {
  const ImpactSettings& settings = context_.settings().impact;
  if (context_.options.is_dedicated_server || impact.tag.empty()) return;
  if (impact.is_breakable && !settings.map_breakables) return;
  impact.tag = context_.keep(impact.tag);
  impact.normal = unit_or(impact.normal, {0, 1, 0});
  impact.intensity = std::clamp(impact.intensity, 0.0F, 1.0F);
  impact.gain = std::clamp(impact.gain, 0.0F, most_gain);
  arrived_.push_back({impact, arrivals_++, 0.0});
}

void ImpactPlayer::update(double time, bool continues_frame) {
  const ImpactSettings& settings = context_.settings().impact;
  started_earlier_ = continues_frame ? started_earlier_ + sounds_.size() : 0;
  sounds_.clear();
  effects_.clear();
  const auto is_over = [&](const auto& held) { return held.until <= time + clock_slack; };
  std::erase_if(cooldowns_, is_over);
  std::erase_if(voices_, is_over);
  counters_.sounds_dropped += std::erase_if(queue_, [&](const Waiting& sound) {
    return time - sound.since > settings.sound_queue_time + clock_slack;
  });

  const auto strongest_first = [](const Waiting& each) {
    return std::tuple(-each.impact.intensity, -each.impact.gain, each.order);
  };
  // Of one source's impacts in a frame, the strongest is the one to start its cooldown.
  std::ranges::sort(arrived_, {}, strongest_first);
  for (const Waiting& each : arrived_) admit(each.impact, each.order, time);
  arrived_.clear();

  std::ranges::sort(queue_, {}, strongest_first);
  const auto cap = static_cast<std::size_t>(settings.max_sounds_per_frame);
  auto next = queue_.begin();
  for (; next != queue_.end() && (cap == 0 || started_earlier_ + sounds_.size() < cap); ++next)
    start_sound(next->impact, time);
  queue_.erase(queue_.begin(), next);
  counters_.sounds_delayed +=
      static_cast<std::uint64_t>(std::ranges::count(queue_, time, &Waiting::since));
}

void ImpactPlayer::admit(const Impact& impact, std::uint64_t order, double time) {
  const ImpactSettings& settings = context_.settings().impact;
  const ImpactRow* row = settings.set.find(impact.tag);
  if (row == nullptr || impact.intensity < row->min_intensity) return;
  const RowChoice choice(*row, impact.surface);
  const bool is_seen =
      !choice.effect.empty() && context_.is_within(settings.max_effect_distance, impact.point);
  const bool is_audible =
      !choice.sounds.empty() && context_.is_within(settings.max_audible_distance, impact.point);
  const bool is_heard = is_audible && has_free_voice(*row);
  if (is_audible && !is_heard) ++counters_.sounds_dropped;
  if (!(is_seen || is_heard) || !begin_cooldown(impact, *row, time)) return;
  if (is_seen)
    effects_.push_back({impact, context_.keep(row->tag), context_.keep(choice.effect), time});
  if (is_heard) queue_.push_back({impact, order, time});
}

bool ImpactPlayer::begin_cooldown(const Impact& impact, const ImpactRow& row, double time) {
  if (!impact.source || row.cooldown == 0.0F) return true;
  const auto key_of = [](const Cooldown& each) { return std::pair(each.source, each.row); };
  const Cooldown fresh{impact.source, tag_named(row.tag), time + row.cooldown, impact.intensity};
  const auto place = std::ranges::lower_bound(cooldowns_, key_of(fresh), {}, key_of);
  if (place == cooldowns_.end() || key_of(*place) != key_of(fresh)) {
    cooldowns_.insert(place, fresh);
    return true;
  }
  if (impact.intensity - place->intensity <= row.cooldown_break) return false;
  *place = fresh;
  return true;
}

bool ImpactPlayer::has_free_voice(const ImpactRow& row) const {
  return std::ranges::count(voices_, tag_named(row.tag), &Voice::row) < row.max_voices;
}

void ImpactPlayer::start_sound(const Impact& impact, double time) {
  const ImpactSettings& settings = context_.settings().impact;
  // The set may have changed while the sound waited.
  const ImpactRow* row = settings.set.find(impact.tag);
  if (row == nullptr || !has_free_voice(*row)) {
    ++counters_.sounds_dropped;
    return;
  }
  const RowChoice choice(*row, impact.surface);
  if (choice.sounds.empty()) return;

  const ImpactSound& sound = pick(tag_named(row->tag), choice.sounds);
  const float pitch = context_.random_between(row->pitch);
  const float held =
      std::min(std::max(sound.length / pitch, settings.min_voice_time), settings.max_voice_time);
  voices_.push_back({tag_named(row->tag), time + held});
  sounds_.push_back({impact, context_.keep(row->tag), context_.keep(sound.name), time,
                     impact.gain * glm::mix(row->volume[0], row->volume[1], impact.intensity),
                     pitch, row->attenuation});
}

const ImpactSound& ImpactPlayer::pick(TagId row, std::span<const ImpactSound> sounds) {
  auto last = std::ranges::find(last_sounds_, row, &LastSound::row);
  if (last == last_sounds_.end()) last = last_sounds_.insert(last, {row, {}});
  std::size_t index = context_.random_below(sounds.size());
  if (sounds.size() > 1 && sounds[index].name == last->name)
    index = (index + 1 + context_.random_below(sounds.size() - 1)) % sounds.size();
  last->name = context_.keep(sounds[index].name);
  return sounds[index];
}

}  // namespace crumple
