#pragma once

#include "base/tag.h"
#include "feedback/context.h"

namespace crumple {

/// Turns each frame's impacts into sounds and effects, through cooldowns, voices and the queue.
class ImpactPlayer {
 public:
  explicit ImpactPlayer(FeedbackContext& context) : context_(context) {}

  /// Takes an impact for the next `update`. The impact's numbers must be finite.
  void add(Impact impact);
  /// Makes the events of the frame that began at `time`.
  void update(double time, bool continues_frame);

  std::span<const SoundEvent> sounds() const { return sounds_; }
  std::span<const EffectEvent> effects() const { return effects_; }
  const FeedbackCounters& counters() const { return counters_; }

 private:
  struct Waiting {
    Impact impact;
    std::uint64_t order;  ///< Of arrival, which settles ties.
    double since;
  };
  struct Cooldown {
    ImpactSource source;
    TagId row;
    double until;
    float intensity;  ///< Of the impact that began the cooldown.
  };
  struct Voice {
    TagId row;
    double until;
  };
  struct LastSound {
    TagId row;
    std::string_view name;
  };

  /// Shows the impact's effect and queues its sound, if its row and its cooldown allow.
  void admit(const Impact& impact, std::uint64_t order, double time);
  /// False if the source is still cooling down.
  bool begin_cooldown(const Impact& impact, const ImpactRow& row, double time);
  bool has_free_voice(const ImpactRow& row) const;
  void start_sound(const Impact& impact, double time);
  /// Picks a sound at random, but not the sound that the row played last.
  const ImpactSound& pick(TagId row, std::span<const ImpactSound> sounds);

  FeedbackContext& context_;
  FeedbackCounters counters_;
  std::uint64_t arrivals_ = 0;
  std::size_t started_earlier_ = 0;  ///< Sounds of this frame's earlier updates.
  std::pmr::vector<Waiting> arrived_ = context_.make_list<Waiting>();
  std::pmr::vector<Waiting> queue_ = context_.make_list<Waiting>();
  std::pmr::vector<Cooldown> cooldowns_ = context_.make_list<Cooldown>();  ///< By source and row.
  std::pmr::vector<Voice> voices_ = context_.make_list<Voice>();  ///< Only the busy voices.
  std::pmr::vector<LastSound> last_sounds_ = context_.make_list<LastSound>();
  std::pmr::vector<SoundEvent> sounds_ = context_.make_list<SoundEvent>();
  std::pmr::vector<EffectEvent> effects_ = context_.make_list<EffectEvent>();
};

}  // namespace crumple
