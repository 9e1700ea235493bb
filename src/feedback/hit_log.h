#pragma once
/// How the judge explains its hits: as lines of the log, and as markers.

#include "crumple/feedback.h"

namespace crumple {

/// `name`, or else the body's number.
std::string name_in_log(RigidBodyId body, std::string_view name);

/// The line of the log for a hit, given the name and state of each of its bodies.
std::string describe_hit(const JudgedHit& hit, std::string_view own_name, const RigidBodyState& own,
                         std::string_view other_name, const RigidBodyState& other);

}  // namespace crumple
