#include "crashes/crash_list.h"

namespace crumple {

bool Crash::is_against(RigidBodyId body, RigidBodyId other) const {
  if (bodies[1]->id == body) return bodies[0]->id == other;
  return bodies[0]->id == body && (bodies[1]->id == other || std::ranges::count(alike, other) != 0);
}

bool CrashList::is_squeezing(RigidBodyId body) const {
  return std::ranges::any_of(of(body), [](const Crash* each) { return each->solver.is_squeeze(); });
}

bool CrashList::is_folding_against(const Patch& patch) const {
  return std::ranges::any_of(of(patch.own.body), [&](const Crash* crash) {
    return crash->is_against(patch.own.body, patch.other.body) &&
           (crash->bodies[0]->id == patch.own.body || crash->solver.side_count() == 2);
  });
}

SolverBody& CrashList::keep(const SolverBody& body) {
  if (Entry* const* known = entry_of_.find(body.id)) return (*known)->body = body;
  entries_.push_back({body, std::pmr::vector<Crash*>(entries_.get_allocator())});
  entry_of_.set(body.id, &entries_.back());
  return entries_.back().body;
}

Crash& CrashList::add(Crash&& crash) {
  Crash& added = crashes_.emplace_back(std::move(crash));
  for (const SolverBody* body : added.bodies) {
    assert(find_body(body->id) == body);
    (*entry_of_.find(body->id))->crashes.push_back(&added);
  }
  return added;
}

void CrashList::abandon_those_of(RigidBodyId body) {
  for (Crash* crash : of(body)) crash->is_abandoned = true;
}

void CrashList::remove_if(const std::function<bool(Crash&)>& is_over) {
  crashes_.remove_if([&](Crash& crash) {
    if (!is_over(crash)) return false;
    for (const SolverBody* body : crash.bodies)
      std::erase((*entry_of_.find(body->id))->crashes, &crash);
    return true;
  });
}

void CrashList::drop_idle_bodies() {
  entries_.remove_if([&](const Entry& entry) {
    if (entry.crashes.empty()) entry_of_.erase(entry.body.id);
    return entry.crashes.empty();
  });
}

const char* CrashList::fault() const {
  for (const Crash& crash : crashes_) {
    if (crash.folds.size() != crash.solver.side_count()) return "a side of a crash has no dent";
    for (const SolverBody* body : crash.bodies) {
      if (find_body(body->id) != body || std::ranges::count(of(body->id), &crash) != 1)
        return "a crash is not listed once under each of its bodies";
    }
  }
  return nullptr;
}

}  // namespace crumple
