#include "body/episode_log.h"

#include <algorithm>

#include "body/action_traits.h"

namespace crumple {
namespace {

/// A lost part keeps the dents that began before it came off, so its loss has a place among them.
bool is_ordered_with_dents(const Action& action) {
  return moves_metal(effect_of(action)) || part_lost_by(action);
}

}  // namespace

Command EpisodeLog::stamp(const Action& action, std::uint32_t episode, bool last) const {
  if (starts_epoch(action)) return {0, numbers_.epoch + 1, 1, 1, true, 1, action};

  const std::uint32_t sequence = numbers_.sequence + 1;
  Command command{0, numbers_.epoch, sequence, episode == 0 ? sequence : episode, last, 0, action};
  if (last) {
    const auto open = std::ranges::find_if(entries_, [&](const Entry& entry) {
      return !entry.ended && entry.episode != command.episode;
    });
    command.settled = open == entries_.end() ? sequence : open->episode - 1;
  }
  return command;
}

void EpisodeLog::start_epoch(std::uint32_t epoch) {
  if (current_.allocated()) ++revision_;
  current_.release();
  base_.release();
  denter_.release();
  entries_.clear();
  // Command 1 is the repair that began the epoch, whether or not it has arrived.
  numbers_ = {.epoch = epoch, .sequence = 1, .settled = 1, .counted = 1};
}

void EpisodeLog::copy_from(const EpisodeLog& other) {
  start_epoch(std::max(numbers_.epoch, other.numbers_.epoch) + 1);
  revision_ = std::max(revision_, other.revision_) + 1;
  if (other.current_.allocated()) denter_.resample(other.current_, current_);
}

const Action* EpisodeLog::action_of(std::uint32_t episode) const {
  const auto found = std::ranges::find(entries_, episode, &Entry::episode);
  return found == entries_.end() ? nullptr : &found->action;
}

void EpisodeLog::replace(const Lattice& lattice, bool is_exact) {
  start_epoch(numbers_.epoch + 1);
  if (!lattice.allocated()) return;
  ++revision_;
  if (is_exact) {
    current_ = lattice;
  } else {
    denter_.resample(lattice, current_);
  }
}

void EpisodeLog::resume(const History& history) {
  numbers_ = static_cast<const Numbering&>(history);
  entries_.assign(history.entries.begin(), history.entries.end());
  if (entries_.empty()) return;
  base_ = current_;
  replay();
  losses_.clear();
}

void EpisodeLog::crop_from(const Lattice& whole) {
  const Grid& grid = current_.grid();
  const glm::ivec3 corner(glm::round(whole.grid().coordinates_of(grid.bounds.min)));
  current_.allocate();
  for (std::size_t node = 0; node < grid.node_count; ++node)
    current_.set_steps(node, whole.steps(whole.grid().index_of(corner + grid.node_at(node))));
  if (!current_.is_dented()) current_.release();
  ++revision_;
}

void EpisodeLog::play(const Entry& entry) {
  if (const std::optional<std::size_t> part = part_lost_by(entry.action)) {
    losses_.emplace_back(*part, Lattice(current_.grid(), current_.memory())).second = current_;
  }
  denter_.apply(entry.action, current_);
}

void EpisodeLog::replay() {
  current_ = base_;
  for (const Entry& entry : entries_) play(entry);
  ++revision_;
}

bool EpisodeLog::record(const Command& command) {
  const Entry entry{command.episode, command.sequence, command.last, command.action};
  const auto place = std::ranges::lower_bound(entries_, entry.episode, {}, &Entry::episode);
  if (place == entries_.end()) {
    const bool settles_at_once = command.last && command.settled >= command.episode;
    if (entries_.empty() && !settles_at_once) base_ = current_;
    entries_.push_back(entry);
    play(entry);
    ++revision_;
  } else if (place->episode != entry.episode) {
    entries_.insert(place, entry);
    replay();
  } else {
    if (place->ended || place->sequence >= entry.sequence) return false;
    const bool differs = place->action != entry.action;
    *place = entry;
    if (differs) replay();
  }
  return true;
}

void EpisodeLog::settle(std::uint32_t episode) {
  numbers_.settled = std::max(numbers_.settled, episode);
  const auto open = std::ranges::upper_bound(entries_, numbers_.settled, {}, &Entry::episode);
  if (open != entries_.end()) {
    for (auto entry = entries_.begin(); entry != open; ++entry) denter_.apply(entry->action, base_);
  }
  entries_.erase(entries_.begin(), open);
}

bool EpisodeLog::apply(const Command& command) {
  if (command.epoch < numbers_.epoch) return false;
  const bool is_new_epoch = command.epoch > numbers_.epoch;
  if (is_new_epoch) start_epoch(command.epoch);
  if (!is_ordered_with_dents(command.action)) {
    if (command.sequence <= numbers_.counted) return is_new_epoch;
    numbers_.counted = command.sequence;
  } else if (command.episode <= numbers_.settled || !record(command)) {
    return is_new_epoch;
  }

  numbers_.sequence = std::max(numbers_.sequence, command.sequence);
  if (command.last) settle(command.settled);
  if (entries_.size() > most_entries) settle(entries_.front().episode);
  if (entries_.empty()) {
    // Only open episodes need this memory.
    base_.release();
    denter_.release();
    if (entries_.capacity() > 1) entries_.shrink_to_fit();
  }
  return true;
}

}  // namespace crumple
