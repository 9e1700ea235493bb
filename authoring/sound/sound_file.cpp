#include <sndfile.h>

#include <algorithm>
#include <memory>

#include "crumple/authoring/files.h"
#include "crumple/authoring/impact_set.h"
#include "text/byte_source.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

SoundClip decode_sound(const std::filesystem::path& path) {
  // For its refusals, which name their causes.
  open_file(path, limits::sound_bytes);
  SF_INFO info{};
  // To libsndfile, a bare "-" would be standard input.
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(
      sf_open(std::filesystem::absolute(path).string().c_str(), SFM_READ, &info), sf_close);
  if (!file) refuse("cannot decode it; allowed: WAV, OGG or FLAC");
  if (info.samplerate < 1000 || info.samplerate > 768000)
    refuse("its rate is {} Hz; allowed: 1000 to 768000", info.samplerate);

  // A header's count of frames may be wrong or missing, so the clip grows as they come.
  constexpr std::size_t block_frames = 1024;
  const auto channels = static_cast<std::size_t>(info.channels);
  std::vector<float> block(block_frames * channels);
  SoundClip clip{info.samplerate};
  for (sf_count_t read = 0; (read = sf_readf_float(file.get(), block.data(), block_frames)) > 0;) {
    const std::size_t first = clip.samples.size();
    const auto frames = static_cast<std::size_t>(read);
    if (first + frames > limits::sound_frames)
      refuse("it is too long; allowed: up to {} samples a channel", limits::sound_frames);
    clip.samples.resize(first + frames);
    for (std::size_t i = 0; i < frames * channels; ++i) {
      if (!std::isfinite(block[i])) refuse("it has a sample that is not a number");
      clip.samples[first + i / channels] +=
          std::clamp(block[i], -1.0F, 1.0F) / static_cast<float>(channels);
    }
  }
  if (clip.samples.empty()) refuse("it holds no sound");
  return clip;
}

}  // namespace

bool is_sound_file(std::string_view name) {
  // The last few are not promised, but a name that ends so is surely meant as a file.
  constexpr std::array<std::string_view, 8> extensions{".wav",  ".ogg", ".flac", ".oga",
                                                       ".opus", ".mp3", ".aif",  ".aiff"};
  return std::ranges::count(extensions, extension_of(name)) > 0;
}

Result<SoundClip> read_sound(const std::filesystem::path& path) {
  return guarded(path.string() + ": ", [&] { return decode_sound(path); });
}

}  // namespace crumple::authoring
