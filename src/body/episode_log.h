#pragma once

#include "body/denter.h"

namespace crumple {

/// A body's lattice, with the episodes that may still be revised and the lattice as it was before
/// them. Once all have ended it keeps the lattice alone.
class EpisodeLog {
 public:
  EpisodeLog(const Grid& grid, const Profile& profile, Memory memory);

  const Lattice& lattice() const { return current_; }
  std::uint64_t revision() const { return revision_; }
  std::uint32_t epoch() const { return epoch_; }

  /// Sets every field but `target`.
  Command stamp(const Action& action, std::uint32_t episode, bool last) const;
  /// False if the command is repeated or stale. A scrape is only counted, as it moves no node.
  bool apply(const Command& command);
  /// Starts an epoch, later than either log's, with the other's dents.
  void copy_from(const EpisodeLog& other);

 private:
  struct Entry {
    std::uint32_t episode;
    std::uint32_t sequence;
    bool ended;
    Action action;
  };

  void start_epoch(std::uint32_t epoch);
  bool record(const Command& command);
  void replay();
  void settle(std::uint32_t episode);

  Denter denter_;
  Lattice base_;  ///< Before the first entry. Meaningless while there is none.
  Lattice current_;
  std::pmr::vector<Entry> entries_;  ///< In the order in which they began.
  std::uint32_t epoch_ = 0;
  std::uint32_t sequence_ = 0;  ///< The highest seen.
  std::uint32_t settled_ = 0;   ///< Episodes up to this one can no longer change.
  std::uint32_t scraped_ = 0;   ///< The sequence number of the latest scrape.
  std::uint64_t revision_ = 0;
};

}  // namespace crumple
