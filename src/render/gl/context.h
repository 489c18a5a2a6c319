#pragma once

#include "settings/settings.h"

namespace sunfield::gl {

/// An OpenGL ES 3 context with no window, through EGL.
class Context {
public:
    /// Throws Error, naming the packages to install, if there is no driver of the kind asked for.
    explicit Context(Device device);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// Lends the context to this thread. OpenGL objects are made, used and destroyed under one of these.
    class Current {
    public:
        explicit Current(const Context& context) noexcept;
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current();

    private:
        void* display_;
    };

private:
    bool open(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace sunfield::gl
