#include "effects/particles.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "console.h"
#include "crumple/authoring/typed_text.h"

namespace crumple::app {
namespace {

constexpr std::size_t most_streams = 512;
/// m/s. A wheel that moves faster has been put somewhere else, and leaves no trail on the way.
constexpr float fastest_wheel = 150.0F;
/// Of a layer's count, the share that the weakest impact makes.
constexpr float weakest_burst = 0.05F;
/// Of a layer's speeds, and of its puffs' size and opacity, the share at intensity 0.
constexpr float weakest_vigour = 0.35F;

bool is_tag_under(std::string_view tag, std::string_view ancestor) {
  return authoring::same_name(tag.substr(0, ancestor.size()), ancestor) &&
         (tag.size() == ancestor.size() || tag[ancestor.size()] == '.');
}

/// From 0 at `least` to 1 at intensity 1.
float share_above(float least, float intensity) {
  return intensity > least ? std::min((intensity - least) / (1.0F - least), 1.0F) : 0.0F;
}

Vec3 velocity_near(Vec3 point, std::span<const MovingVehicle> vehicles) {
  Vec3 velocity(0.0F);
  float nearest = std::numeric_limits<float>::max();
  for (const MovingVehicle& vehicle : vehicles) {
    const float distance = glm::distance(point, vehicle.centre);
    if (!(distance <= vehicle.reach && distance < nearest)) continue;
    nearest = distance;
    velocity = vehicle.velocity;
  }
  return velocity;
}

}  // namespace

Particles::Particles(EffectSet effects, std::uint32_t seed)
    : set_(std::move(effects)), random_(seed) {
  // With room for twice the budget, the oldest can go in batches.
  alive_.reserve(2 * set_.budget + 1);
  streams_.reserve(most_streams);
}

void Particles::step(const FeedbackEvents& events, std::span<const RollingEvent> rolling,
                     float seconds, std::span<const MovingVehicle> vehicles) {
  if (!(seconds > 0.0F) || !std::isfinite(seconds)) return;
  for (Particle& particle : alive_) particle.advance(seconds);
  std::erase_if(alive_, [](const Particle& particle) { return particle.is_gone(); });

  for (Stream& stream : streams_) stream.goes_on = false;
  for (std::size_t i = 0; i < rolling.size(); ++i)
    roll(rolling[i], rolling.subspan(i + 1), seconds);
  for (const ScrapeEvent& event : events.scrapes) scrape(event, seconds);
  std::erase_if(streams_, [](const Stream& stream) { return !stream.goes_on; });
  // The strongest comes first, and is born last so that the budget takes it last.
  for (std::size_t i = events.effects.size(); i > 0; --i) burst(events.effects[i - 1], vehicles);
  keep_to_budget();
}

const Effect* Particles::effect_named(std::string_view name) {
  const Effect* effect = set_.find(name);
  if (effect == nullptr && !name.empty() && std::ranges::count(unknown_, name) == 0) {
    unknown_.emplace_back(name);
    warn(fmt::format("there is no effect \"{}\", so it shows nothing", name));
  }
  return effect;
}

Particles::IntensityTargets Particles::driven_by(const Effect& effect, std::string_view parameter) {
  const auto is = [&](std::string_view name) { return authoring::same_name(parameter, name); };
  if (is("") || is("intensity") || is(effect.intensity_parameter)) return {};
  const IntensityTargets driven{.rate = is("rate"), .speed = is("speed"), .size = is("size")};
  if (driven.rate || driven.speed || driven.size) return driven;
  const auto is_this = [&](const auto& known) {
    return known.first == &effect && is(known.second);
  };
  if (std::ranges::none_of(unknown_parameters_, is_this)) {
    unknown_parameters_.emplace_back(&effect, parameter);
    warn(
        fmt::format("the effect \"{}\" has no parameter \"{}\", so intensity stands in; allowed: "
                    "intensity, rate, speed, size, or the effect's own intensity_parameter",
                    effect.name, parameter));
  }
  return {};
}

Particles::Stream* Particles::stream_for(std::uint64_t loop, bool is_rolling, Vec3 point) {
  for (Stream& stream : streams_) {
    if (stream.loop != loop || stream.is_rolling != is_rolling) continue;
    stream.goes_on = true;
    return &stream;
  }
  if (streams_.size() == most_streams) return nullptr;
  Stream& stream = streams_.emplace_back(Stream{loop, is_rolling, true, point});
  // Otherwise all four wheels would puff in time.
  for (float& owed : stream.owed) owed = chance();
  return &stream;
}

void Particles::burst(const EffectEvent& event, std::span<const MovingVehicle> vehicles) {
  const Effect* effect = effect_named(event.name);
  if (effect == nullptr) return;
  const Impact& impact = event.impact;
  const Emitter emitter{Vec3(impact.point), unit_or(impact.normal, {0, 1, 0}), impact.intensity,
                        velocity_near(Vec3(impact.point), vehicles)};
  const auto covers = [&](const std::string& tag) { return is_tag_under(impact.tag, tag); };
  for (const EffectLayer& layer : effect->layers) {
    if (!(impact.intensity >= layer.min_intensity)) continue;
    if (!layer.tags.empty() && std::ranges::none_of(layer.tags, covers)) continue;
    const float share =
        glm::mix(weakest_burst, 1.0F, share_above(layer.min_intensity, impact.intensity));
    const int count = static_cast<int>(std::ceil(share * static_cast<float>(layer.count)));
    for (int i = 0; i < count; ++i) spawn(layer, emitter, 0.0F);
  }
}

void Particles::scrape(const ScrapeEvent& event, float seconds) {
  if (event.kind != ScrapeEvent::Kind::effect || event.phase == ScrapeEvent::Phase::stop) return;
  const Effect* effect = effect_named(event.name);
  if (effect == nullptr) return;
  // The point hops between a body's corners, so only the event's own velocity can be trusted.
  const Emitter emitter{Vec3(event.impact.point), unit_or(event.impact.normal, {0, 1, 0}),
                        event.impact.intensity, event.velocity};
  if (Stream* stream = stream_for(event.loop, false, emitter.point))
    pour(*effect, emitter, *stream, seconds);
}

void Particles::roll(const RollingEvent& event, std::span<const RollingEvent> later,
                     float seconds) {
  if (event.kind != RollingEvent::Kind::effect || event.phase == RollingEvent::Phase::stop) return;
  const Effect* effect = effect_named(event.name);
  if (effect == nullptr) return;
  Emitter emitter{.point = Vec3(event.point),
                  .intensity = event.intensity,
                  .driven = driven_by(*effect, event.parameter)};
  Stream* stream = stream_for(event.loop, true, emitter.point);
  if (stream == nullptr) return;
  const Vec3 velocity = (emitter.point - stream->point) / seconds;
  if (glm::length(velocity) < fastest_wheel) emitter.velocity = velocity;
  stream->point = emitter.point;

  // A body's sound follows its wheels' effects, and is at its middle.
  for (const RollingEvent& next : later) {
    if (next.body.body != event.body.body) break;
    if (next.kind != RollingEvent::Kind::sound || next.phase == RollingEvent::Phase::stop) continue;
    const Vec3 from_middle = across(Vec3(event.point - next.point), emitter.normal);
    emitter.outward = unit_or(across(from_middle, unit_or(emitter.velocity, {})), {});
  }
  pour(*effect, emitter, *stream, seconds);
}

void Particles::pour(const Effect& effect, const Emitter& emitter, Stream& stream, float seconds) {
  for (std::size_t i = 0; i < std::min(effect.layers.size(), stream.owed.size()); ++i) {
    const EffectLayer& layer = effect.layers[i];
    const float least =
        std::max(layer.min_intensity, stream.is_rolling ? effect.min_rolling_intensity : 0.0F);
    const float share = share_above(least, emitter.intensity);
    const float rate = (stream.is_rolling ? layer.rolling_rate : layer.scrape_rate) *
                       (emitter.driven.rate ? share : std::ceil(share));
    // What left longer ago than its life is already gone.
    float& owed = stream.owed[i];
    owed += rate * std::min(seconds, layer.life.most);
    const int count = static_cast<int>(owed);
    for (int left = count; left > 0; --left) {
      owed -= 1.0F;
      spawn(layer, emitter, owed / rate);
    }
  }
}

Vec3 Particles::direction_about(Vec3 axis, FloatRange spread) {
  const float along = chance(
      {std::cos(spread.most * Angle::per_degree), std::cos(spread.least * Angle::per_degree)});
  const float turn = 2.0F * std::numbers::pi_v<float> * chance();
  const Vec3 side = any_across(axis);
  return along * axis + std::sqrt(std::max(1.0F - along * along, 0.0F)) *
                            (std::cos(turn) * side + std::sin(turn) * glm::cross(axis, side));
}

void Particles::spawn(const EffectLayer& layer, const Emitter& emitter, float ago) {
  constexpr Vec3 upwards(0, 1, 0);
  const float vigour = glm::mix(weakest_vigour, 1.0F, std::min(emitter.intensity, 1.0F));
  // One draw to a statement, because compilers order the operands of an expression as they please.
  Vec3 within = direction_about(upwards, {0, 180});
  within *= std::cbrt(chance());
  Vec3 thrown = direction_about(emitter.normal, layer.spread);
  thrown *= chance(layer.speed);
  thrown.y += chance(layer.lift);
  const Vec3 either_side = any_across(unit_or(emitter.velocity, within)) * glm::sign(within.y);
  thrown += (emitter.outward == Vec3(0.0F) ? either_side : emitter.outward) * chance(layer.outward);

  Particle particle{
      .layer = &layer,
      .position = emitter.point - ago * emitter.velocity + layer.offset + within * layer.radius,
      .velocity = (emitter.driven.speed ? vigour : 1.0F) * thrown +
                  emitter.velocity * chance(layer.inherit),
      .life = chance(layer.life),
      .seed = chance()};
  particle.position.y = std::abs(particle.position.y);
  // Whatever breaks up leaves many small bits and few large ones.
  const float largeness = chance();
  particle.size = glm::mix(layer.size.least, layer.size.most, largeness * largeness);
  if (emitter.driven.size &&
      (layer.shape == ParticleShape::puff || layer.shape == ParticleShape::flash)) {
    particle.size *= vigour;
    particle.strength = vigour;
  }
  if (!is_finite(particle.position) || !is_finite(particle.velocity)) return;
  particle.advance(ago);

  ++born_;
  if (particle.is_gone()) return;
  if (alive_.size() == alive_.capacity()) keep_to_budget();
  alive_.push_back(particle);
}

void Particles::keep_to_budget() {
  if (alive_.size() > set_.budget)
    alive_.erase(alive_.begin(), alive_.end() - static_cast<std::ptrdiff_t>(set_.budget));
}

}  // namespace crumple::app
