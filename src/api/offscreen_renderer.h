#pragma once

#include <functional>
#include <memory>

#include "render/gl/context.h"
#include "render/renderer.h"

namespace sunfield {

/// A renderer with an OpenGL context of its own, which may be passed from thread to thread. The context is
/// only ever current on a worker thread, so the caller keeps any GLX or EGL context that it has.
class OffscreenRenderer {
public:
    /// Creates the context and compiles the shaders that `settings` need. That is slow, so construct it while
    /// something else is loading.
    explicit OffscreenRenderer(const Settings& settings);
    OffscreenRenderer(const OffscreenRenderer&) = delete;
    OffscreenRenderer& operator=(const OffscreenRenderer&) = delete;
    ~OffscreenRenderer();

    /// Calls `work` with the renderer on a worker thread, and waits for it to finish.
    void use(const std::function<void(Renderer&)>& work);

    [[nodiscard]] const gl::Context& context() const { return *context_; }

private:
    std::unique_ptr<gl::Context> context_;
    std::unique_ptr<Renderer> renderer_;
};

}  // namespace sunfield
