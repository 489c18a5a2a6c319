#pragma once

#include "settings/settings.h"

namespace sunfield::gl {

/// A headless OpenGL ES 3 context, created through EGL.
class Context {
public:
    /// Throws Error, naming the packages to install, if there is no driver of the kind asked for.
    explicit Context(Device device);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// Makes the context current on this thread while it lives. OpenGL objects must be created, used and
    /// destroyed within such a scope.
    class Current {
    public:
        explicit Current(const Context& context) noexcept;
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current();

    private:
        void* display_;
    };

    /// Returns the name of a GPU that was not used because it cannot draw to float textures, or empty text.
    [[nodiscard]] const std::string& passed_over() const { return passed_over_; }

private:
    bool open(void* display);

    std::string passed_over_;

    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace sunfield::gl
