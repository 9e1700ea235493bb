#include "step/step_frame.h"

namespace crumple {
namespace {

/// s. Speeds come of dividing by the step, and travel of multiplying by it.
constexpr float least_seconds = 1e-6F;
constexpr float most_seconds = 10.0F;
/// s: the longest fixed step that an engine is expected to make of short frames.
constexpr float most_overrun = 0.05F;
/// m/s². Gravity, tyres and engines change a speed more gently than this.
constexpr float hardest_pull = 15.0F;
/// m/s. A smaller change of speed in a step may be friction's.
constexpr float least_stop = 1.0F;

float usable(float seconds) {
  return std::isfinite(seconds) && seconds >= least_seconds ? std::min(seconds, most_seconds)
                                                            : 0.0F;
}

}  // namespace

void StepFrame::begin(float seconds, StepKind kind) {
  is_resimulating_ = kind == StepKind::resimulation;
  seconds_ = usable(seconds);
  physics_.open();
}

void StepFrame::gather_starting_motion(const std::function<bool(RigidBodyId)>& is_in_crash,
                                       const std::function<void(const WorldBody&)>& on_return) {
  bodies_.for_each([&](const WorldBody& body) {
    StartingMotion& start = of(body);
    const Vec3 earlier = start.state.linear_velocity;
    const std::optional<RigidBodyState> now = physics_.state(body.rigid_body);
    start.state = now ? *now : RigidBodyState{};
    if (std::exchange(start.is_missing, !now) && now) on_return(body);
    if (std::exchange(start.is_retaken, false) || last_seconds_ == 0.0F) return;
    const Vec3 gain = (start.state.linear_velocity - earlier) / last_seconds_;
    if (glm::length(gain) < hardest_pull && !is_in_crash(body.rigid_body))
      start.acceleration = gain;
  });
}

void StepFrame::look_ahead(const std::function<void()>& work) {
  const float asked = seconds_;
  if (asked > 0.0F) seconds_ += overrun_;
  work();
  seconds_ = asked;
}

void StepFrame::start_engine() {
  physics_.close();
  physics_.before_step(seconds_);
}

void StepFrame::gather_contacts() {
  contacts_ = physics_.after_step();
  patches_ = {};
  physics_.open();
  const float asked = seconds_;
  if (asked > 0.0F) seconds_ = usable(physics_.seconds_stepped(asked));
  overrun_ = std::clamp(seconds_ - asked, overrun_, most_overrun);
  last_seconds_ = seconds_;
  has_stepped_ = seconds_ > 0.0F || asked == 0.0F;
}

/// A loose thing that a body pushes along closes on nothing. When a wall stops the thing, the body
/// runs into it with all the velocity that it has lost, which this returns.
Vec3 StepFrame::velocity_lost_by(const Contact::Side& pushed, Vec3 push) const {
  if (glm::dot(pushed.velocity, push) < least_stop || bodies_.find(pushed.body) != nullptr ||
      bodies_.find_part(pushed.body) != nullptr)
    return Vec3(0.0F);
  const RigidBodyState now = state_of(pushed.body);
  const float lost = glm::dot(pushed.velocity - now.linear_velocity, push);
  return now.inverse_mass != 0.0F && lost > least_stop ? push * lost : Vec3(0.0F);
}

Vec3 StepFrame::unseen_velocity(const WorldBody* body, const Contact::Side& side) const {
  if (body == nullptr || !body->true_motion) return Vec3(0.0F);
  const RigidBodyState state = state_of(side.body);
  return body->true_state(state).velocity_at(side.point) - state.velocity_at(side.point);
}

void StepFrame::gather_patches(int presses) {
  assert(physics_.is_open() && has_stepped_);
  merger_.clear();
  for_each_pair(contacts_, [&](std::span<const Contact> pair) {
    const Contact& first = pair.front();
    const WorldBody* a = bodies_.find(first.a.body);
    const WorldBody* b = bodies_.find(first.b.body);
    if (a == nullptr && b == nullptr) return;
    const Vec3 stopped = a != nullptr ? velocity_lost_by(first.b, first.normal)
                                      : -velocity_lost_by(first.a, -first.normal);
    for (Contact contact : pair) {
      contact.approach += stopped + unseen_velocity(a, contact.a) - unseen_velocity(b, contact.b);
      if (a != nullptr) merger_.add(contact, true);
      if (b != nullptr) merger_.add(contact, false);
    }
  });
  judged_at_ = time_;
  presses_left_ = presses;
  patches_ = merger_.merge(physics_);
}

void StepFrame::advance_clock() {
  const float taken = std::exchange(seconds_, 0.0F);
  if (!is_resimulating_) time_ += static_cast<double>(taken);
}

void StepFrame::replace_contacts(std::pmr::vector<Contact>& contacts) {
  corrected_.swap(contacts);
  contacts_ = corrected_;
}

void StepFrame::add_contact(const Contact& contact) {
  if (contacts_.data() != corrected_.data()) corrected_.assign(contacts_.begin(), contacts_.end());
  corrected_.push_back(contact);
  contacts_ = corrected_;
}

void StepFrame::set_starting_velocity(const WorldBody& body, Vec3 linear, Vec3 angular) {
  of(body).state.linear_velocity = linear;
  of(body).state.angular_velocity = angular;
}

const char* StepFrame::fault() const {
  if (physics_.is_open()) return "rigid states are still cached outside a step";
  return std::isfinite(time_) && judged_at_ <= time_ ? nullptr : "the clock has run backwards";
}

}  // namespace crumple
