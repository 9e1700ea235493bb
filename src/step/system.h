#pragma once

#include <cassert>

#include "step/body_table.h"

namespace crumple {

/// A body's whole damage is being exchanged.
struct Reset {
  enum class Cause { load, copy, redefine };

  /// Only a change of definition keeps the damage, and with it what has yet to follow from that.
  bool keeps_damage() const { return cause == Cause::redefine; }

  Cause cause;
  const BodyDefinition& definition;  ///< The one that the body has afterwards.
  std::uint32_t epoch;               ///< The one that it had before.
};

/// The owner of one piece of a world's state. The world tells each system when a body is added,
/// removed or reset, so no code needs to know what another system keeps.
class System {
 public:
  System() = default;
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  virtual ~System() = default;

  /// Gives a slot of the body table a blank record: before `added`, and after `removed`.
  virtual void renew(std::uint32_t /*slot*/) {}
  virtual void added(const WorldBody& /*body*/) {}
  virtual void removed(const WorldBody& /*body*/) {}
  virtual void before_reset(const WorldBody& /*body*/, const Reset& /*reset*/) {}
  virtual void after_reset(const WorldBody& /*body*/, const Reset& /*reset*/) {}

  // Each returns the invariant that does not hold at the end of a step, or null.
  virtual const char* fault() const { return nullptr; }
  virtual const char* fault_of(const WorldBody& /*body*/) const { return nullptr; }
};

/// A system that keeps one record for each body, in one array. bench/memory_benchmarks.cpp counts
/// the size of each kind of record.
template <typename Record>
class SystemWithRecords : public System {
 public:
  explicit SystemWithRecords(Memory memory) : records_(memory) {}

  void renew(std::uint32_t slot) final {
    assert(slot <= records_.size());
    Record blank(memory());
    if (slot == records_.size()) return records_.push_back(std::move(blank));
    records_[slot] = std::move(blank);
  }

 protected:
  Memory memory() const { return records_.get_allocator().resource(); }
  Record& of(const WorldBody& body) { return records_[body.slot()]; }
  const Record& of(const WorldBody& body) const { return records_[body.slot()]; }

 private:
  std::pmr::vector<Record> records_;
};

}  // namespace crumple
