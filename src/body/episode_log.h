#pragma once

#include "body/denter.h"

namespace crumple {

/// A body's lattice, the episodes that may still be revised, and the lattice as it was before them.
/// A revised episode is applied by replaying all of them. Once every episode has ended, only the
/// current lattice is kept.
class EpisodeLog {
 public:
  /// An episode that is never ended is settled as it stands once this many have begun after it,
  /// which bounds the cost of a replay.
  static constexpr std::size_t most_entries = 64;

  struct Entry {
    std::uint32_t episode = 0;
    std::uint32_t sequence = 0;
    bool ended = false;
    Action action{};
  };
  struct Numbering {
    std::uint32_t epoch = 0;
    std::uint32_t sequence = 0;  ///< The highest sequence number seen.
    std::uint32_t settled = 0;   ///< Episodes up to this one can no longer change.
    std::uint32_t counted = 0;   ///< The sequence number of the latest command that was not logged.
  };
  /// With `settled_lattice`, all that another log needs to go on from here.
  struct History : Numbering {
    std::vector<Entry> entries{};
  };

  EpisodeLog(const Grid& grid, const Profile& profile, Memory memory)
      : denter_(grid, profile, memory), base_(grid, memory), current_(grid, memory) {}

  const Lattice& lattice() const { return current_; }
  std::uint64_t revision() const { return revision_; }
  std::uint32_t epoch() const { return numbers_.epoch; }

  /// Numbers an action as the next command. Sets every field but `target`.
  Command stamp(const Action& action, std::uint32_t episode, bool last) const;
  /// Returns false if the command is repeated or stale. One that moves no node is not logged.
  bool apply(const Command& command);
  /// Starts an epoch, later than either log's, with the other's dents.
  void copy_from(const EpisodeLog& other);
  /// Copies this log's nodes out of `whole`, the lattice that this one was cropped from.
  void crop_from(const Lattice& whole);

  const Lattice& settled_lattice() const { return entries_.empty() ? current_ : base_; }
  History history() const { return {numbers_, {entries_.begin(), entries_.end()}}; }
  /// The latest version of an episode that is not settled, or null.
  const Action* action_of(std::uint32_t episode) const;
  /// Starts an epoch with these dents: as they are, or else resampled.
  void replace(const Lattice& lattice, bool is_exact);
  /// Reopens a history's episodes. Call `replace` first, with the history's settled lattice.
  void resume(const History& history);
  /// Changes the epoch's number, and keeps the dents and the open episodes.
  void renumber_epoch(std::uint32_t epoch) { numbers_.epoch = epoch; }

  /// Calls `use` with each part whose loss has been applied or replayed since the last call, and
  /// the lattice at that point among the episodes.
  template <typename Use>
  void take_losses(const Use& use) {
    for (const auto& [part, lattice] : losses_) use(part, lattice);
    losses_.clear();
  }

 private:
  void start_epoch(std::uint32_t epoch);
  bool record(const Command& command);
  void play(const Entry& entry);
  void replay();
  void settle(std::uint32_t episode);

  Denter denter_;
  Lattice base_;  ///< The lattice before the first entry. Unused while there are no entries.
  Lattice current_;
  std::pmr::vector<Entry> entries_{current_.memory()};  ///< In the order in which they began.
  std::pmr::vector<std::pair<std::size_t, Lattice>> losses_{current_.memory()};
  Numbering numbers_;
  std::uint64_t revision_ = 0;
};

}  // namespace crumple
