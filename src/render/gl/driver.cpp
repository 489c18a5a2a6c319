#include "render/gl/driver.h"

#include <GLES3/gl3.h>
#ifdef __EMSCRIPTEN__
#include <emscripten/html5_webgl.h>
#endif

#include <algorithm>
#include <array>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield::gl {
namespace {

bool is_desktop() {
    const auto* version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    return version != nullptr && !std::string_view(version).starts_with("OpenGL ES");
}

}  // namespace

bool has_extension(std::string_view name) {
    const auto* all = reinterpret_cast<const char*>(glGetString(GL_EXTENSIONS));
    return all != nullptr && std::string_view(all).find(name) != std::string_view::npos;
}

bool draws_to_floats() {
    return is_desktop() || has_extension("GL_EXT_color_buffer_float");
}

bool has_full_floats() {
    return is_desktop() || (has_extension("EXT_float_blend") && has_extension("OES_texture_float_linear"));
}

bool filters_exactly() {
    return has_full_floats() && driver_name().starts_with("llvmpipe");
}

bool has_first_provoking_vertex() {
#ifdef __EMSCRIPTEN__
    // Newer versions of Emscripten leave the extensions that they do not know out of their list.
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(),
                                             "WEBGL_provoking_vertex");
#else
    return false;
#endif
}

int largest_texture() {
    GLint texture = 0;
    GLint renderbuffer = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &renderbuffer);
    // A lost context answers 0. OpenGL ES 3 promises this much.
    return std::max(std::min(texture, renderbuffer), promised_texture_side);
}

bool is_software(std::string_view driver_name) {
    const std::string lowered = lower(driver_name);
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"},
                               [&](const char* word) { return lowered.find(word) != std::string::npos; });
}

bool is_llvmpipe() {
    return driver_name().starts_with("llvmpipe (");
}

std::string driver_name() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

void check_errors() {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) {
        fail(
            "the graphics driver ran out of memory. Lower shadows.map_size or render.tile, or read less with "
            "--around.");
    }
    if (error != GL_NO_ERROR) {
        fail("the graphics driver refused a command (OpenGL error {:#x}). Try --set render.device=software.",
             error);
    }
}

}  // namespace sunfield::gl
