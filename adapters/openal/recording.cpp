#include "recording.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace crumple::openal {
namespace {

/// Samples over which the limiter's gain moves in a straight line: about 3 ms of stereo.
constexpr std::size_t limiter_block = 256;
constexpr float limiter_ceiling = 0.89F;
/// s in which the gain makes up two thirds of what it lacks.
constexpr float limiter_release = 0.15F;

void append_little_endian(std::string& to, std::uint32_t number, unsigned bytes) {
  for (unsigned i = 0; i < bytes; ++i) to += static_cast<char>(number >> (8U * i) & 0xffU);
}

std::span<const float> first_block(std::span<const float> samples) {
  return samples.first(std::min(samples.size(), limiter_block));
}

float allowed_gain(std::span<const float> samples) {
  float peak = limiter_ceiling;
  for (const float sample : samples) peak = std::max(peak, std::abs(sample));
  return limiter_ceiling / peak;
}

}  // namespace

float Recording::limit(std::span<const float> samples, float gain, std::string& to) const {
  const std::span<const float> block = first_block(samples);
  const float recovery = 0.5F * limiter_block / (limiter_release * static_cast<float>(rate_));
  // Both ends of the line are within what this block allows, so all of it is.
  const float allowed = allowed_gain(block);
  const float from = std::min(gain, allowed);
  const float until = std::min({from + (1.0F - from) * recovery, allowed,
                                allowed_gain(first_block(samples.subspan(block.size())))});
  for (std::size_t i = 0; i < block.size(); ++i) {
    const float share = static_cast<float>(i & ~std::size_t{1}) / limiter_block;
    const long level = std::lround(block[i] * std::lerp(from, until, share) * 32767.0F);
    append_little_endian(to, static_cast<std::uint32_t>(level), 2);
  }
  return until;
}

void Recording::add(std::span<const float> samples) {
  waiting_.insert(waiting_.end(), samples.begin(), samples.end());
  std::span<const float> rest = waiting_;
  for (; rest.size() >= 2 * limiter_block; rest = rest.subspan(limiter_block))
    gain_ = limit(rest, gain_, pcm_);
  waiting_.erase(waiting_.begin(), waiting_.end() - std::ssize(rest));
}

std::string Recording::wav() const {
  constexpr std::uint32_t frame_bytes = 4;
  const auto size = static_cast<std::uint32_t>(pcm_.size() + 2 * waiting_.size());
  const auto rate = static_cast<std::uint32_t>(rate_);
  std::string bytes = "RIFF";
  bytes.reserve(std::size_t{44} + size);
  append_little_endian(bytes, 36 + size, 4);
  bytes += "WAVEfmt ";
  append_little_endian(bytes, 16, 4);
  append_little_endian(bytes, 1, 2);  // PCM.
  append_little_endian(bytes, 2, 2);  // Channels.
  append_little_endian(bytes, rate, 4);
  append_little_endian(bytes, rate * frame_bytes, 4);
  append_little_endian(bytes, frame_bytes, 2);
  append_little_endian(bytes, 16, 2);  // Bits a sample.
  bytes += "data";
  append_little_endian(bytes, size, 4);
  bytes += pcm_;
  float gain = gain_;
  for (std::span<const float> rest = waiting_; !rest.empty();
       rest = rest.subspan(first_block(rest).size())) {
    gain = limit(rest, gain, bytes);
  }
  return bytes;
}

}  // namespace crumple::openal
