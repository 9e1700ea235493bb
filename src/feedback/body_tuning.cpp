#include "feedback/body_tuning.h"

namespace crumple {
namespace {

/// Unlike `value_or`, it copies no text.
std::string_view tag_or(const std::optional<std::string>& own, std::string_view otherwise) {
  return own ? std::string_view(*own) : otherwise;
}

JudgeSettings laid_over(const BodySettings& own, const JudgeSettings& under) {
  return {.min_impulse_per_kg = own.min_impulse_per_kg.value_or(under.min_impulse_per_kg),
          .full_impulse_per_kg = own.full_impulse_per_kg.value_or(under.full_impulse_per_kg),
          .overdrive = own.overdrive.value_or(under.overdrive),
          .contact_gap = own.contact_gap.value_or(under.contact_gap),
          .contact_spike_ratio = own.contact_spike_ratio.value_or(under.contact_spike_ratio),
          .min_relay_interval = own.min_relay_interval.value_or(under.min_relay_interval)};
}

}  // namespace

void BodyTuning::set(RigidBodyId body, const BodySettings& settings) {
  if (settings == none_) return erase(body);
  own_[body.value] = settings;
  // Kept now, so that the first hit allocates nothing.
  for (const auto* tag : {&settings.impact_tag, &settings.slam_closed_tag, &settings.slam_open_tag})
    context_.keep(tag_or(*tag, {}));
}

const BodySettings& BodyTuning::own_of(RigidBodyId body) const {
  if (own_.empty()) return none_;
  const auto found = own_.find(body.value);
  return found == own_.end() ? none_ : found->second;
}

bool BodyTuning::is_vehicle_on(RigidBodyId vehicle) const {
  return own_of(vehicle).impact_feedback.value_or(context_.settings().vehicle.impact_feedback);
}

bool BodyTuning::is_on(const Observed& body) const {
  if (body.is_vehicle) return is_vehicle_on(body.id);
  return own_of(body.id).impact_feedback.value_or(!body.vehicle || is_vehicle_on(body.vehicle));
}

std::string_view BodyTuning::tag_of(const Observed& body) const {
  const std::string_view usual =
      body.is_vehicle ? context_.settings().vehicle.impact_tag : body.tag;
  return context_.keep(tag_or(own_of(body.id).impact_tag, usual));
}

JudgeSettings BodyTuning::judge_of(const Observed& body) const {
  const JudgeSettings& shared = context_.settings().judge;
  if (own_.empty()) return shared;
  return laid_over(own_of(body.id), laid_over(own_of(body.vehicle), shared));
}

Impact BodyTuning::impact_of(const Slam& slam) const {
  const SlamSettings& shared = context_.settings().slam;
  const BodySettings& own = own_of(slam.vehicle);
  const float speed = std::abs(slam.speed);
  const float least = own.slam_min_speed.value_or(shared.min_speed);
  const float full = own.slam_full_speed.value_or(shared.full_speed);
  const std::string_view tag = slam.stop == Slam::Stop::closed
                                   ? tag_or(own.slam_closed_tag, shared.closed_tag)
                                   : tag_or(own.slam_open_tag, shared.open_tag);
  if (speed < least || (slam.vehicle && !is_vehicle_on(slam.vehicle))) return {};
  return {.tag = tag,
          .point = slam.point,
          .normal = slam.normal,
          .intensity = intensity_between(speed, least, full),
          .source = slam.source};
}

}  // namespace crumple
