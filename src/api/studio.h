#pragma once

#include <memory>

#include "render/gl/context.h"
#include "render/renderer.h"

namespace sunfield {

/// A renderer with an OpenGL context of its own. It may pass from thread to thread.
class Studio {
public:
    /// Also compiles the shaders that `settings` need, so make it while something else is loading.
    explicit Studio(const Settings& settings);
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;
    ~Studio();

    /// Calls `work` with the renderer, and returns its result.
    auto use(auto work) {
        const gl::Context::Current current(context_);
        return work(*renderer_);
    }

private:
    gl::Context context_;
    std::unique_ptr<Renderer> renderer_;
};

}  // namespace sunfield
