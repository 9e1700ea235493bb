#pragma once

#include <AL/alc.h>

#include <memory>
#include <span>
#include <string>

namespace crumple::openal {

/// An OpenAL device and its context.
class Device {
 public:
  /// Makes a device's context the current one for a while.
  class Use {
   public:
    explicit Use(const Device& device);
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use();

   private:
    ALCcontext* before_;
  };

  /// Each gives null if it cannot be opened. An empty name is the default device.
  static std::unique_ptr<Device> open(const std::string& name);
  static std::unique_ptr<Device> open_loopback(int rate);

  Device(ALCdevice* device, ALCcontext* context) : device_(device), context_(context) {}
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  /// A loopback device's next samples, left and right in turn. They may pass 1.
  void render(std::span<float> samples) const;

 private:
  ALCdevice* device_;
  ALCcontext* context_;
};

}  // namespace crumple::openal
