#include "render/gl/context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <array>
#include <string_view>
#include <vector>

#include "core/fail.h"
#include "platform/platform.h"
#include "render/gl/driver.h"
#include "render/gl/objects.h"

namespace sunfield::gl {
namespace {

bool lists(const void* extensions, std::string_view name) {
    return extensions != nullptr &&
           std::string_view(static_cast<const char*>(extensions)).find(name) != std::string_view::npos;
}

/// Returns an EGL display for each GPU, or with `software` for each software rasteriser.
std::vector<EGLDisplay> displays(bool software) {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto describe =
        reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    std::vector<EGLDeviceEXT> devices(32);
    EGLint count = 0;
    if (query == nullptr || describe == nullptr ||
        query(static_cast<EGLint>(devices.size()), devices.data(), &count) == EGL_FALSE) {
        return {};
    }
    devices.resize(count);
    std::vector<EGLDisplay> found;
    for (EGLDeviceEXT device : devices) {
        if (lists(describe(device, EGL_EXTENSIONS), "EGL_MESA_device_software") == software) {
            found.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
        }
    }
    return found;
}

EGLContext create_context(EGLDisplay display, EGLenum api, EGLint api_bit,
                          const std::vector<EGLint>& version) {
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, api_bit,
                                       EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (eglBindAPI(api) == EGL_FALSE ||
        eglChooseConfig(display, wanted.data(), &config, 1, &count) == EGL_FALSE || count == 0) {
        return EGL_NO_CONTEXT;
    }
    return eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
}

}  // namespace

Context::Context(Device device) {
    platform::find_opengl_drivers();
    for (const bool software : {false, true}) {
        if (device == (software ? Device::gpu : Device::software)) {
            continue;
        }
        for (EGLDisplay display : displays(software)) {
            if (open(display)) {
                return;
            }
        }
    }
    if (device == Device::gpu) {
        fail(
            "no GPU with OpenGL ES 3 was found. Install its driver, or leave render.device at auto to draw "
            "without one.");
    }
    fail(
        "no OpenGL driver was found. Mesa's works without a GPU or a display: install the packages "
        "libegl-mesa0 and libgl1-mesa-dri, or mesalib from conda-forge.");
}

bool Context::open(void* display) {
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return false;
    }
    display_ = display;
    context_ = create_context(display, EGL_OPENGL_ES_API, EGL_OPENGL_ES3_BIT,
                              {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    if (context_ == EGL_NO_CONTEXT) {
        context_ = create_context(
            display, EGL_OPENGL_API, EGL_OPENGL_BIT,
            {EGL_CONTEXT_MAJOR_VERSION, desktop_major, EGL_CONTEXT_MINOR_VERSION, desktop_minor,
             EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, EGL_NONE});
    }
    if (context_ == EGL_NO_CONTEXT) {
        return false;
    }
    const Current current(*this);
    if (draws_to_floats()) {
        return true;
    }
    passed_over_ = driver_name();
    eglDestroyContext(display_, context_);
    return false;
}

// The display stays initialised: EGL does not count its users, and other projects may share it.
Context::~Context() {
    eglDestroyContext(display_, context_);
}

Context::Current::Current(const Context& context) noexcept : display_(context.display_) {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_);
}

Context::Current::~Current() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

}  // namespace sunfield::gl
