#include "render/gl/program.h"

#include <glm/gtc/type_ptr.hpp>

#include <set>

#include "core/fail.h"
#include "core/text.h"
#include "render/gl/driver.h"

namespace sunfield::gl {
namespace {

constexpr std::string_view preamble =
    "#version 300 es\n"
    "#define HOT uniform\n"
    "precision highp float; precision highp int; precision highp sampler2D; precision highp usampler2D;\n"
    "precision highp sampler2DArray; precision highp sampler2DArrayShadow; precision highp sampler3D;\n";

/// Appends a shader file to `text`, expanding its #include lines. Each file is included only once.
void expand(std::string_view name, std::set<std::string_view>& included, std::string& text) {
    if (!included.insert(name).second) {
        return;
    }
    if (shader_source(name).empty()) {
        fail("there is no shader {}.", name);
    }
    for (const std::string_view line : split(shader_source(name), "\n")) {
        if (line.starts_with("#include")) {
            expand(split(line, "\"").at(1), included, text);
        } else {
            text.append(line).push_back('\n');
        }
    }
}

std::string log_of(GLuint object, decltype(glGetShaderInfoLog) read) {
    std::string log(4096, '\0');
    GLsizei length = 0;
    read(object, static_cast<GLsizei>(log.size()), &length, log.data());
    return log.substr(0, length);
}

std::string source_of(std::string_view name) {
    std::string text;
    std::set<std::string_view> included;
    expand(name, included, text);
    return text;
}

/// Which of a fragment shader's uniforms of floats arrive as inputs: all, those marked HOT, or none.
enum class Relay { all, hot, none };

/// Turns uniforms of a fragment shader into flat inputs, and returns the GLSL that the vertex shader needs to
/// feed them. Inputs are faster on llvmpipe, which in Mesa 22 loads a uniform anew for every single pixel.
std::string relay_uniforms(std::string& fragment, Relay relay) {
    std::string rewritten;
    std::string declarations;
    std::string copies;
    for (const std::string_view line : split(fragment, "\n")) {
        if (line.starts_with("#if") || line.starts_with("#el") || line.starts_with("#endif")) {
            declarations.append(line).push_back('\n');
            copies.append(line).push_back('\n');
        }
        const bool is_of_floats = line.starts_with("uniform float") || line.starts_with("uniform vec") ||
                                  line.starts_with("uniform mat");
        if (!line.starts_with("HOT ") && !(relay == Relay::all && is_of_floats)) {
            rewritten.append(line).push_back('\n');
            continue;
        }
        const std::vector<std::string_view> words = split(line, " ;");
        const std::string_view name = split(words.at(2), "[").front();
        rewritten += fmt::format("flat in {0} v{1};\n#define {2} v{2}\n", words[1], words[2], name);
        declarations += fmt::format("uniform {0} {1};\nflat out {0} v{1};\n", words[1], words[2]);
        copies += fmt::format("v{0} = {0};\n", name);
    }
    fragment = rewritten;
    return fmt::format("{}void relay() {{\n{}}}\n", declarations, copies);
}

/// Compiles a shader, attaches it to the program, and returns the compiler's log.
std::string attach(GLuint program, GLenum stage, const std::string& text) {
    const GLuint shader = glCreateShader(stage);
    const char* source = text.c_str();
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    std::string log = log_of(shader, glGetShaderInfoLog);
    glDeleteShader(shader);
    return log;
}

}  // namespace

Program::Program(std::string_view vertex, std::string_view fragment, const std::string& defines) {
    const bool relays = vertex == "screen.vert.glsl" && is_llvmpipe();
    const std::string head = std::string(preamble) + defines;
    // A variant that reads more uniforms than there are varyings fails to link, and is tried with fewer.
    for (Relay relay = relays ? Relay::all : Relay::none;;
         relay = relay == Relay::all ? Relay::hot : Relay::none) {
        std::string fragment_source = source_of(fragment);
        const std::string feeding =
            relay == Relay::none ? "void relay() {}\n" : relay_uniforms(fragment_source, relay);
        name_ = glCreateProgram();
        std::string log = attach(name_, GL_VERTEX_SHADER, head + feeding + source_of(vertex));
        log += attach(name_, GL_FRAGMENT_SHADER, head + fragment_source);
        glLinkProgram(name_);
        GLint linked = GL_FALSE;
        glGetProgramiv(name_, GL_LINK_STATUS, &linked);
        if (linked == GL_TRUE) {
            return;
        }
        log += log_of(name_, glGetProgramInfoLog);
        glDeleteProgram(name_);
        if (relay == Relay::none) {
            fail("the graphics driver could not compile {} and {}. Try --set render.device=software.\n{}",
                 vertex, fragment, log);
        }
    }
}

Program::~Program() {
    glDeleteProgram(name_);
}

void Program::use() {
    glUseProgram(name_);
    next_unit_ = 0;
}

GLint Program::location(const char* name) {
    auto known = locations_.find(name);
    if (known == locations_.end()) {
        known = locations_.emplace(name, glGetUniformLocation(name_, name)).first;
    }
    return known->second;
}

void Program::set(const char* name, int value) {
    glUniform1i(location(name), value);
}

void Program::set(const char* name, double value) {
    glUniform1f(location(name), static_cast<float>(value));
}

void Program::set(const char* name, glm::vec2 value) {
    glUniform2fv(location(name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, glm::vec3 value) {
    glUniform3fv(location(name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, glm::vec4 value) {
    glUniform4fv(location(name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::mat3& value) {
    glUniformMatrix3fv(location(name), 1, GL_FALSE, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::mat4& value) {
    glUniformMatrix4fv(location(name), 1, GL_FALSE, glm::value_ptr(value));
}

void Program::set(const char* name, std::span<const glm::vec3> values) {
    glUniform3fv(location(name), static_cast<GLsizei>(values.size()), glm::value_ptr(values.front()));
}

void Program::set(const char* name, std::span<const glm::vec4> values) {
    glUniform4fv(location(name), static_cast<GLsizei>(values.size()), glm::value_ptr(values.front()));
}

void Program::set(const char* name, const Texture& texture) {
    if (location(name) < 0) {
        return;
    }
    // The limit holds on every driver, so that a shader which phones could not run fails everywhere.
    if (next_unit_ == promised_samplers) {
        fail("a shader reads more than {} textures, the last being {}.", promised_samplers, name);
    }
    glActiveTexture(GL_TEXTURE0 + next_unit_);
    texture.bind();
    set(name, next_unit_++);
    // Leaves a spare unit active, so that making another texture does not displace this one.
    glActiveTexture(GL_TEXTURE0 + next_unit_);
}

Program& Programs::use(std::string_view vertex, std::string_view fragment, const Defines& defines) {
    std::string lines = fmt::format("#define EXACT_FILTERING {:d}\n", filters_exactly_);
    for (const Define& define : defines) {
        lines += fmt::format("#define {} {}\n", define.name, define.value);
    }
    Program& program =
        programs_.try_emplace(fmt::format("{} {}\n{}", vertex, fragment, lines), vertex, fragment, lines)
            .first->second;
    program.use();
    return program;
}

Program& Programs::use_on_screen(std::string_view fragment, const Defines& defines) {
    return use("screen.vert.glsl", fragment, defines);
}

void Programs::cover_target(bool behind_all) const {
    (behind_all ? glEnable : glDisable)(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LESS);
}

}  // namespace sunfield::gl
