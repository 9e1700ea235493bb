#pragma once

#include "call.h"

namespace crumple::c {

/// What the C functions need to know of the port that a table serves.
struct TableState {
  const ContactRules* rules = nullptr;
  std::string fault;  ///< The first malformed answer since this was last cleared.
};

/// Refuses a table that lacks an entry which its others need.
void check_table(Call& call, const crumple_physics& table);
/// The physics port, served by the game's table of functions. `state` must outlive it.
std::unique_ptr<Physics> physics_of(const crumple_physics& table, TableState& state);

}  // namespace crumple::c
