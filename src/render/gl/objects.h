#pragma once

#include <GLES3/gl3.h>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sunfield::gl {

/// Owns the name of one OpenGL object.
template <auto generate, auto release>
class Object {
public:
    Object() { generate(1, &name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { release(1, &name_); }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;

template <class Value>
void fill(GLenum kind, const Buffer& buffer, const std::vector<Value>& values) {
    glBindBuffer(kind, buffer.name());
    glBufferData(kind, static_cast<GLsizeiptr>(values.size() * sizeof(Value)), values.data(), GL_STATIC_DRAW);
}

/// Enables a vertex attribute of unsigned integers, read from the bound buffer.
void integer_attribute(int index, int count, GLenum type, std::size_t stride, std::size_t offset);

/// Enables a vertex attribute of floats, read from the bound buffer. Integer types are normalized.
void float_attribute(int index, int count, GLenum type, std::size_t stride, std::size_t offset);

/// An OpenGL texture. By default it is clamped at its edges, and it has mipmaps only if its filter uses them.
class Texture {
public:
    /// Allocates storage, unless the texture already has this format and shape. If `layers` is positive, the
    /// texture is an array.
    void allocate(GLenum format, glm::ivec2 size, GLint filter = GL_NEAREST, int layers = 0);

    /// Makes this a 3D texture of bytes, which repeats horizontally, and vertically too if `repeats_upward`.
    void load_volume(GLenum format, GLenum channels, glm::ivec3 size, const void* bytes, bool repeats_upward);

    /// Fills the whole texture from tightly packed rows.
    void upload(GLenum channels, GLenum type, const void* values) const;

    /// Fills the lower left corner of one layer of an array.
    void upload_layer(int layer, glm::ivec2 size, GLenum channels, GLenum type, const void* values) const;

    void repeat_with_mipmaps() const;

    void bind() const { glBindTexture(kind_, object_.name()); }
    [[nodiscard]] GLuint name() const { return object_.name(); }
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] int layers() const { return layers_; }

private:
    Object<glGenTextures, glDeleteTextures> object_;
    GLenum kind_ = GL_TEXTURE_2D;
    GLenum format_ = GL_NONE;
    glm::ivec2 size_{0};
    int layers_ = 0;
};

/// A render target: a texture and the framebuffer that draws into it.
class Target {
public:
    /// Allocates the texture if needed, binds it for drawing and reading, and sets the viewport.
    void bind(GLenum format, glm::ivec2 size, GLint filter = GL_NEAREST);

    void bind_to_read() const { glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name()); }

    /// Blits the texture over the whole window, and leaves the window bound for further drawing.
    void stretch_over_window(glm::ivec2 window_px) const;

    [[nodiscard]] const Texture& texture() const { return texture_; }

private:
    Texture texture_;
    Framebuffer framebuffer_;
};

/// A sync object that tells when the driver has finished all the commands issued before it.
class Fence {
public:
    Fence();
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence() { glDeleteSync(sync_); }

    /// Returns whether those commands have finished, without waiting.
    [[nodiscard]] bool is_passed() const;

private:
    GLsync sync_;
};

/// A timer query, which measures the GPU time of everything drawn between its construction and `read_ms`.
class Timer {
public:
    Timer();

    /// Ends the query, waits for the GPU, and returns the elapsed time.
    [[nodiscard]] double read_ms() const;

    [[nodiscard]] static bool is_offered();

private:
    Object<glGenQueries, glDeleteQueries> query_;
};

}  // namespace sunfield::gl
