#include "device.h"

#include <AL/alext.h>

#include <vector>

namespace crumple::openal {
namespace {

template <typename Function>
Function extension_function(const char* name) {
  return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

std::unique_ptr<Device> with_context(ALCdevice* device, std::vector<ALCint> attributes,
                                     bool limits) {
  if (device == nullptr) return nullptr;
  if (alcIsExtensionPresent(device, "ALC_SOFT_output_limiter") == ALC_TRUE)
    attributes.insert(attributes.end(), {ALC_OUTPUT_LIMITER_SOFT, limits ? ALC_TRUE : ALC_FALSE});
  attributes.push_back(0);
  if (ALCcontext* context = alcCreateContext(device, attributes.data()))
    return std::make_unique<Device>(device, context);
  alcCloseDevice(device);
  return nullptr;
}

}  // namespace

Device::Use::Use(const Device& device) : before_(alcGetCurrentContext()) {
  alcMakeContextCurrent(device.context_);
}

Device::Use::~Use() { alcMakeContextCurrent(before_); }

std::unique_ptr<Device> Device::open(const std::string& name) {
  return with_context(alcOpenDevice(name.empty() ? nullptr : name.c_str()), {}, true);
}

std::unique_ptr<Device> Device::open_loopback(int rate) {
  if (alcIsExtensionPresent(nullptr, "ALC_SOFT_loopback") != ALC_TRUE) return nullptr;
  const auto open = extension_function<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT");
  // The recording has a limiter of its own, which looks ahead and leaves headroom.
  return with_context(open(nullptr),
                      {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
                       ALC_FLOAT_SOFT, ALC_FREQUENCY, rate},
                      false);
}

Device::~Device() {
  alcDestroyContext(context_);
  alcCloseDevice(device_);
}

void Device::render(std::span<float> samples) const {
  static const auto mix = extension_function<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT");
  mix(device_, samples.data(), static_cast<ALCsizei>(samples.size() / 2));
}

}  // namespace crumple::openal
