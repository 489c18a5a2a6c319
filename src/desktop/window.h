#pragma once

#include <glm/vec2.hpp>

#include <deque>
#include <string>
#include <vector>

struct GLFWwindow;

namespace sunfield {

struct WindowEvent {
    enum class Kind { move, button, wheel, key, letter, blur, drop, expose };

    Kind kind = Kind::expose;
    int code = 0;  ///< GLFW's button or key, or a letter's code point.
    bool is_down = false;
    int modifiers = 0;
    double notches = 0;
    std::string name{};      ///< Of a key, as a browser gives it but in lower case.
    bool is_repeat = false;  ///< Of a key that is held.
    std::vector<std::string> paths{};
    glm::dvec2 pixel{0};  ///< Where the pointer was.
    double time_s = 0;
};

/// A window whose OpenGL ES 3 context is current on this thread. Its own pixels, which events count in, are
/// as large on every screen, and may each be several of the screen's.
class Window {
public:
    /// Throws Error, which points to the other commands, if there is no display.
    Window(glm::ivec2 size, const std::string& title);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] glm::ivec2 size() const;
    [[nodiscard]] glm::ivec2 screen_pixels() const;
    [[nodiscard]] double density() const;
    [[nodiscard]] bool is_closing() const;

    /// Adds to `events`, after waiting up to this long for one.
    void wait(double seconds) const;

    void set_title(const std::string& title);
    void hide();
    void swap();

    [[nodiscard]] static double now_s();

    std::deque<WindowEvent> events;

private:
    void listen();
    static void add(GLFWwindow* window, WindowEvent event);

    GLFWwindow* window_ = nullptr;
    glm::dvec2 pointer_{-1};
    std::string title_;
};

}  // namespace sunfield
