#include "render/context.h"

#include <epoxy/egl.h>

#include <array>

#include "failure.h"

namespace crumple::app {

bool HeadlessContext::start(EGLDisplay display) {
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE)
    return false;
  constexpr std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                          3,
                                          EGL_CONTEXT_MINOR_VERSION,
                                          3,
                                          EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                          EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                          EGL_NONE};
  eglBindAPI(EGL_OPENGL_API);
  context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
  if (context_ != EGL_NO_CONTEXT &&
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) {
    display_ = display;
    return true;
  }
  eglTerminate(display);
  return false;
}

HeadlessContext::HeadlessContext() {
  if (epoxy_has_egl()) {
    const auto offers = [](const char* name) {
      return epoxy_has_egl_extension(EGL_NO_DISPLAY, name);
    };
    if (offers("EGL_MESA_platform_surfaceless") &&
        start(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY,
                                       nullptr))) {
      return;
    }
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    if (offers("EGL_EXT_platform_device") && eglQueryDevicesEXT(1, &device, &count) == EGL_TRUE &&
        count > 0 && start(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) {
      return;
    }
    if (start(eglGetDisplay(EGL_DEFAULT_DISPLAY))) return;
  }
  throw RunFailed(
      "cannot start OpenGL 3.3 through EGL; install libegl1, libegl-mesa0 and libgl1-mesa-dri, or "
      "use --no-media");
}

HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  // The display belongs to the whole process, so it is left running.
  eglDestroyContext(display_, context_);
}

}  // namespace crumple::app
