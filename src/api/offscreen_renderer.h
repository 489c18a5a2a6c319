#pragma once

#include <functional>
#include <memory>

#include "render/gl/context.h"
#include "render/renderer.h"

namespace sunfield {

/// A renderer with an OpenGL context of its own. It may pass from thread to thread. The context is only ever
/// current on a worker, so the caller keeps any GLX or EGL context that it has.
class OffscreenRenderer {
public:
    /// Also compiles the shaders that `settings` need, so make it while something else is loading.
    explicit OffscreenRenderer(const Settings& settings);
    OffscreenRenderer(const OffscreenRenderer&) = delete;
    OffscreenRenderer& operator=(const OffscreenRenderer&) = delete;
    ~OffscreenRenderer();

    /// Calls `work` with the renderer, and waits for it.
    void use(const std::function<void(Renderer&)>& work);

private:
    std::unique_ptr<gl::Context> context_;
    std::unique_ptr<Renderer> renderer_;
};

}  // namespace sunfield
