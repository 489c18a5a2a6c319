#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "render/gl/driver.h"
#include "render/gl/objects.h"

namespace sunfield::gl {

/// A linked pair of shaders. Setting a uniform that this variant does not use is harmless.
class Program {
public:
    /// Compiles and links two files in `shaders/`, with the GLSL in `defines` placed before each. Throws
    /// Error if the driver rejects them.
    Program(std::string_view vertex, std::string_view fragment, const std::string& defines);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    void use();

    void set(const char* name, int value);
    void set(const char* name, double value);
    void set(const char* name, glm::vec2 value);
    void set(const char* name, glm::vec3 value);
    void set(const char* name, glm::vec4 value);
    void set(const char* name, const glm::mat3& value);
    void set(const char* name, const glm::mat4& value);
    void set(const char* name, std::span<const glm::vec3> values);
    void set(const char* name, std::span<const glm::vec4> values);

    /// Binds the texture to the next free texture unit. `use` frees all the units.
    void set(const char* name, const Texture& texture);

private:
    GLint location(const char* name);

    GLuint name_;
    std::map<std::string, GLint, std::less<>> locations_;
    int next_unit_ = 0;
};

/// A switch that shaders test with #if. A software rasteriser runs both sides of a branch, so whatever a
/// setting can turn off is left out at compile time.
struct Define {
    const char* name;
    int value;

    Define(const char* macro, auto setting) : name(macro), value(static_cast<int>(setting)) {}
};

using Defines = std::vector<Define>;

/// A cache of shader programs, which compiles each variant when it is first needed.
class Programs {
public:
    Program& use(std::string_view vertex, std::string_view fragment, const Defines& defines = {});

    /// Selects the program for a full-screen pass, whose fragment shader `cover_target` runs on every pixel.
    Program& use_on_screen(std::string_view fragment, const Defines& defines = {});

    /// Draws a full-screen triangle at the far end of the depth range. With `behind_all`, the depth test
    /// confines it to the pixels where nothing has been drawn.
    void cover_target(bool behind_all = false) const;

private:
    std::map<std::string, Program> programs_;
    VertexArray no_vertices_;
    bool filters_exactly_ = filters_exactly();
};

[[nodiscard]] inline Defines operator+(Defines some, const Defines& more) {
    some.insert(some.end(), more.begin(), more.end());
    return some;
}

/// Returns the text of a file in `shaders/`, which the build embeds. It is empty if there is no such file.
[[nodiscard]] std::string_view shader_source(std::string_view name);

}  // namespace sunfield::gl
