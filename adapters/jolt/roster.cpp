#include "roster.h"

namespace crumple::jolt {

void Roster::watch(JPH::BodyID body, BodyKind kind) {
  watched_.resize(std::max<std::size_t>(watched_.size(), body.GetIndex() + 1));
  watched_[body.GetIndex()] = {body, kind};
}

void Roster::unwatch(JPH::BodyID body) {
  if (is_watched(body)) watched_[body.GetIndex()] = {};
}

bool Roster::is_watched(JPH::BodyID body) const {
  return body.GetIndex() < watched_.size() && watched_[body.GetIndex()].first == body;
}

bool Roster::is_vehicle(JPH::BodyID body) const {
  return is_watched(body) && watched_[body.GetIndex()].second == BodyKind::vehicle;
}

void Roster::set_made(JPH::BodyID body, const BodySetup* setup) {
  marks_.resize(std::max<std::size_t>(marks_.size(), body.GetIndex() + 1));
  const int mark =
      setup == nullptr ? 0 : static_cast<int>(setup->kind) | (setup->is_hidden ? hidden : 0);
  marks_[body.GetIndex()] = static_cast<std::uint8_t>(mark);
}

BodyKind Roster::kind(const JPH::Body& body) const {
  if (is_made(body.GetID())) return static_cast<BodyKind>(mark_of(body.GetID()) & ~hidden);
  if (kind_of_) return kind_of_(body);
  return is_watched(body.GetID()) ? watched_[body.GetID().GetIndex()].second : BodyKind::world;
}

Response Roster::respond(const JPH::Body& first, const JPH::Body& second) const {
  if (rules == nullptr || (!is_made(first.GetID()) && !is_made(second.GetID())))
    return Response::solid;
  return rules->respond(collider(first), collider(second));
}

bool Roster::blocks(const JPH::Body& body, const Collider& other) const {
  return rules == nullptr || !is_made(body.GetID()) ||
         rules->respond(collider(body), other) == Response::solid;
}

}  // namespace crumple::jolt
