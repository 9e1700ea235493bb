#include <sndfile.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "crumple/authoring/files.h"
#include "crumple/authoring/impact_set.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

/// A file's bytes, as libsndfile reads them.
struct SoundBytes {
  std::string_view bytes;
  sf_count_t at = 0;

  sf_count_t size() const { return static_cast<sf_count_t>(bytes.size()); }
  static SoundBytes& of(void* self) { return *static_cast<SoundBytes*>(self); }

  static SF_VIRTUAL_IO functions() {
    const auto seek = [](sf_count_t offset, int whence, void* self) {
      SoundBytes& file = of(self);
      const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file.at : file.size();
      return file.at = from + std::clamp(offset, -from, file.size() - from);
    };
    const auto read = [](void* to, sf_count_t wanted, void* self) {
      SoundBytes& file = of(self);
      const sf_count_t count = std::clamp<sf_count_t>(wanted, 0, file.size() - file.at);
      std::memcpy(to, file.bytes.data() + file.at, static_cast<std::size_t>(count));
      file.at += count;
      return count;
    };
    return {[](void* self) { return of(self).size(); }, seek, read, nullptr,
            [](void* self) { return of(self).at; }};
  }
};

SoundClip decode_sound(std::string_view bytes) {
  SoundBytes source{bytes};
  SF_VIRTUAL_IO functions = SoundBytes::functions();
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(
      sf_open_virtual(&functions, SFM_READ, &info, &source), sf_close);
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
  const Result<std::string> bytes = read_file(path, limits::sound_bytes);
  if (!bytes) return bytes.error();
  return guarded(path.string() + ": ", [&] { return decode_sound(bytes.value()); });
}

}  // namespace crumple::authoring
