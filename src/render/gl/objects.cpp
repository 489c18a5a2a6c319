#include "render/gl/objects.h"

#include <GLES2/gl2ext.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/fail.h"
#include "render/gl/driver.h"

namespace sunfield::gl {

void integer_attribute(int index, int count, GLenum type, std::size_t stride, std::size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribIPointer(index, count, type, static_cast<GLsizei>(stride),
                           std::bit_cast<const void*>(offset));
}

void float_attribute(int index, int count, GLenum type, std::size_t stride, std::size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, GL_TRUE, static_cast<GLsizei>(stride),
                          std::bit_cast<const void*>(offset));
}

void Texture::allocate(GLenum format, glm::ivec2 size, GLint filter, int layers) {
    if (format == format_ && size == size_ && layers == layers_) {
        return;
    }
    if (const int side = std::max(size.x, size.y); side > promised_texture_side && side > largest_texture()) {
        fail(
            "this site needs a texture of {} by {} pixels, and the graphics driver allows {} a side. Show "
            "less of it with --around, or use another device.",
            size.x, size.y, largest_texture());
    }
    object_ = {};
    format_ = format;
    size_ = size;
    layers_ = layers;
    kind_ = layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    bind();
    const bool mipmapped = filter != GL_NEAREST && filter != GL_LINEAR;
    const auto levels =
        static_cast<int>(mipmapped ? std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))) : 1);
    if (layers > 0) {
        glTexStorage3D(kind_, levels, format, size.x, size.y, layers);
    } else {
        glTexStorage2D(kind_, levels, format, size.x, size.y);
    }
    glTexParameteri(kind_, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(kind_, GL_TEXTURE_MAG_FILTER, mipmapped ? GL_LINEAR : filter);
    glTexParameteri(kind_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::load_volume(GLenum format, GLenum channels, glm::ivec3 size, const void* bytes,
                          bool repeats_upward) {
    kind_ = GL_TEXTURE_3D;
    bind();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage3D(kind_, 0, static_cast<GLint>(format), size.x, size.y, size.z, 0, channels, GL_UNSIGNED_BYTE,
                 bytes);
    glTexParameteri(kind_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(kind_, GL_TEXTURE_WRAP_R, repeats_upward ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

void Texture::upload(GLenum channels, GLenum type, const void* values) const {
    bind();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(kind_, 0, 0, 0, size_.x, size_.y, channels, type, values);
}

void Texture::upload_layer(int layer, glm::ivec2 size, GLenum channels, GLenum type,
                           const void* values) const {
    bind();
    glTexSubImage3D(kind_, 0, 0, 0, layer, size.x, size.y, 1, channels, type, values);
}

void Texture::repeat_with_mipmaps() const {
    bind();
    glTexParameteri(kind_, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(kind_, GL_TEXTURE_WRAP_T, GL_REPEAT);
    glGenerateMipmap(kind_);
}

void Target::bind(GLenum format, glm::ivec2 size, GLint filter) {
    texture_.allocate(format, size, filter);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    glViewport(0, 0, size.x, size.y);
}

void Target::stretch_over_window(glm::ivec2 window_px) const {
    const glm::ivec2 size = texture_.size();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    bind_to_read();
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, window_px.x, window_px.y, GL_COLOR_BUFFER_BIT,
                      size == window_px ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Fence::Fence() : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {
    glFlush();
}

bool Fence::is_passed() const {
    return glClientWaitSync(sync_, 0, 0) != GL_TIMEOUT_EXPIRED;
}

Timer::Timer() {
    glBeginQuery(GL_TIME_ELAPSED_EXT, query_.name());
}

double Timer::read_ms() const {
    GLuint nanoseconds = 0;
    glEndQuery(GL_TIME_ELAPSED_EXT);
    glGetQueryObjectuiv(query_.name(), GL_QUERY_RESULT, &nanoseconds);
    return nanoseconds / 1e6;
}

bool Timer::is_offered() {
    return has_extension("GL_EXT_disjoint_timer_query");
}

}  // namespace sunfield::gl
